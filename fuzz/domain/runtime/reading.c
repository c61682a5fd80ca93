/* testlib's reads. A validator's are strict and are recorded as choices; run backwards, they go to
 * writing.c. A checker's skip blanks. */
#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "exchange.h"
#include "runtime.h"

enum { END = -1, MAX_TOKEN = 32 << 20 };

static const struct sf_stream *validated;
static bool has_ended;

static bool writes(const struct sf_stream *stream) {
    const bool is_backwards = stream == validated && sf_exchange()->action != ACTION_READ;
    if (is_backwards && has_ended)
        sf_exchange()->result |= RESULT_NEEDS_READING;
    return is_backwards;
}

static void record(const struct sf_stream *stream, uint32_t site, int64_t value,
                   enum choice_kind kind) {
    if (stream == validated)
        sf_record(site, value, kind);
}

void sf_waive_ending(void) {
    has_ended = true;
}

static void require_ending(void) {
    if (has_ended)
        return;
    fputs(validated ? "a validator must end with readEof\n"
                    : "a checker must end with a verdict, from quitf\n",
          stderr);
    _exit(SF_FAIL);
}

void sf_open_validator(struct sf_stream *input) {
    struct exchange *exchange = sf_exchange();
    *input =
        (struct sf_stream){.data = exchange->text, .is_strict = true, .maxTokenLength = MAX_TOKEN};
    validated = input;
    atexit(require_ending);
    for (long size = exchange->action == ACTION_READ; size > 0;
         input->size += size > 0 ? (size_t)size : 0)
        size = syscall(SYS_pread64, 0, exchange->text + input->size, MAX_TEXT - input->size,
                       input->size);
}

void sf_open_checker(int count, char **arguments, struct sf_stream *const streams[3]) {
    if (count < 4)
        sf_quit(NULL, SF_FAIL, "a checker takes three files: the input, the output and the answer");
    for (int i = 0; i < 3; i++) {
        const int fd = (int)syscall(SYS_openat, AT_FDCWD, arguments[i + 1], O_RDONLY);
        const long size = syscall(SYS_lseek, fd, 0, SEEK_END);
        const char *data = size == 0 ? "" : mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fd, 0);
        if (data == MAP_FAILED)
            sf_quit(NULL, SF_FAIL, "a file of the checker cannot be read");
        *streams[i] = (struct sf_stream){
            .data = data, .size = (size_t)size, .is_subjects = i == 1, .maxTokenLength = MAX_TOKEN};
        if (i > 0 && size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0)
            streams[i]->at = 3;
    }
    atexit(require_ending);
}

void sf_quit(const struct sf_stream *stream, int result, const char *message) {
    int line = 1;
    sf_exchange()->result |= RESULT_HAS_VERDICT;
    if (validated && result != SF_OK && writes(validated)) {
        fprintf(stderr, "%s\n", message);
        sf_reject();
    }
    for (size_t i = 0; validated && i + 1 < validated->at; i++)
        line += validated->data[i] == '\n';
    if (validated)
        fprintf(stderr, "line %d: ", line);
    fprintf(stderr, "%s\n", message);
    _exit(stream && !stream->is_subjects && result != SF_OK ? SF_FAIL : result);
}

_Noreturn static void expected(const struct sf_stream *stream, const char *what, const char *found,
                               size_t length) {
    char message[256];
    if (length == 0 && stream->at >= stream->size)
        snprintf(message, sizeof message, "expected %.150s, but the text ends", what);
    else if (length == 0)
        snprintf(message, sizeof message, "expected %.150s, but %s", what,
                 stream->data[stream->at] == '\n' ? "the line ends" : "found a blank");
    else
        snprintf(message, sizeof message, "expected %.150s, but found \"%.*s\"", what,
                 length < 40 ? (int)length : 40, found);
    sf_quit(stream, SF_MALFORMED, message);
}

int sf_peek(struct sf_stream *stream) {
    if (writes(stream)) {
        sf_leave_some_out();
        sf_quit(stream, SF_FAIL, "it looks ahead in the input, which is not written yet");
    }
    return stream->at < stream->size ? (unsigned char)stream->data[stream->at] : END;
}

void sf_skip(struct sf_stream *stream, const char *characters) {
    if (writes(stream)) {
        sf_exchange()->result |= RESULT_NEEDS_READING;
        sf_leave_some_out();
    }
    while (stream->at < stream->size && stream->data[stream->at] &&
           strchr(characters, stream->data[stream->at]))
        stream->at++;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static const char *take_token(struct sf_stream *stream, const char *what, size_t *length) {
    if (!stream->is_strict)
        sf_skip(stream, " \t\r\n");
    const char *token = stream->data + stream->at;
    while (stream->at < stream->size && !is_blank(stream->data[stream->at]))
        stream->at++;
    *length = (size_t)(stream->data + stream->at - token);
    if (*length == 0 || *length > stream->maxTokenLength)
        expected(stream, *length ? "a token within maxTokenLength" : what, token, *length);
    return token;
}

int64_t sf_to_integer(const struct sf_stream *stream, const char *text, size_t length) {
    const size_t sign = length > 1 && *text == '-';
    uint64_t size = 0;
    bool is_plain = length > 0 && length - sign < 20 && (text[sign] != '0' || length == 1);
    for (size_t i = sign; is_plain && i < length; i++) {
        is_plain = isdigit((unsigned char)text[i]);
        size = 10 * size + (uint64_t)(text[i] - '0');
    }
    if (!is_plain || size > (uint64_t)INT64_MAX + sign)
        expected(stream, "an integer", text, length);
    return (int64_t)(sign ? -size : size);
}

static void note_bounds(uint32_t site, const char *name, int64_t value, int64_t low, int64_t high) {
    struct bounds *bounds = &sf_exchange()->bounds;
    struct bound *bound = bounds->items;
    while (bound < bounds->items + bounds->count && bound->site != site)
        bound++;
    if (bound == bounds->items + MAX_BOUNDS)
        return;
    if (bound == bounds->items + bounds->count) {
        *bound = (struct bound){.site = site, .limits = {low, high}};
        snprintf(bound->name, sizeof bound->name, "%.*s", (int)strcspn(name, "["), name);
        bounds->count++;
    }
    bound->limits[0] = low < bound->limits[0] ? low : bound->limits[0];
    bound->limits[1] = high > bound->limits[1] ? high : bound->limits[1];
    for (int side = 0; side < 2; side++)
        if (!bound->is_reached[side] && value == (side ? high : low)) {
            bound->is_reached[side] = true;
            bounds->reached++;
        }
}

int64_t sf_read_integer(struct sf_stream *stream, const void *site, int64_t low, int64_t high,
                        const char *name) {
    if (writes(stream))
        return sf_write_integer(sf_site(site), low, high);
    size_t length = 0;
    const char *token = take_token(stream, "an integer", &length);
    const int64_t value = sf_to_integer(stream, token, length);
    if (value < low || value > high) {
        char what[160];
        snprintf(what, sizeof what, "%.60s from %" PRId64 " to %" PRId64,
                 *name ? name : "an integer", low, high);
        expected(stream, what, token, length);
    }
    if (stream == validated && sf_exchange()->notes_bounds)
        note_bounds(sf_site(site), name, value, low, high);
    record(stream, sf_site(site), value, CHOICE_INTEGER);
    return value;
}

/* A choice has 63 bits, so the top one is a choice of its own. */
uint64_t sf_read_unsigned(struct sf_stream *stream, const void *site, uint64_t low, uint64_t high) {
    char digits[24] = "";
    size_t length = 0;
    if (high <= INT64_MAX)
        return (uint64_t)sf_read_integer(stream, site, (int64_t)low, (int64_t)high, "");
    if (writes(stream)) {
        const uint64_t top = (uint64_t)sf_draw(sf_site(site) + 1, (int64_t)(low >> 63), 1) << 63;
        const uint64_t value =
            top + (uint64_t)sf_draw(sf_site(site), low > top ? (int64_t)(low - top) : 0,
                                    top ? (int64_t)(high - top) : INT64_MAX);
        sf_write(digits, (size_t)snprintf(digits, sizeof digits, "%" PRIu64, value), true);
        return value;
    }
    const char *token = take_token(stream, "an unsigned integer", &length);
    memcpy(digits, token, length < sizeof digits ? length : 0);
    const uint64_t value = strtoull(digits, NULL, 10);
    if ((size_t)snprintf(digits, sizeof digits, "%" PRIu64, value) != length ||
        memcmp(digits, token, length) != 0 || value < low || value > high)
        expected(stream, "an unsigned integer within its bounds", token, length);
    record(stream, sf_site(site) + 1, (int64_t)(value >> 63), CHOICE_INTEGER);
    record(stream, sf_site(site), (int64_t)(value & INT64_MAX), CHOICE_INTEGER);
    return value;
}

double sf_to_real(const struct sf_stream *stream, const char *text, size_t length) {
    char copy[1024] = "";
    char *end = copy;
    memcpy(copy, text, length < sizeof copy ? length : 0);
    const double value = strspn(copy, "0123456789+-.eE") == length ? strtod(copy, &end) : 0;
    if (end == copy || *end || isinf(value))
        expected(stream, "a real number", text, length);
    return value;
}

static bool is_strictly_spelt(const char *token, size_t length, double value, const char *point) {
    const char *digits = token + (*token == '-');
    const char *whole_end = point ? point : token + length;
    for (const char *at = digits; at < token + length; at++)
        if (at != point && !isdigit((unsigned char)*at))
            return false;
    return digits < whole_end && (*digits != '0' || digits + 1 == whole_end) &&
           point != token + length - 1 && (digits == token || value < 0);
}

double sf_read_real(struct sf_stream *stream, const void *site, double low, double high,
                    int min_digits, int max_digits) {
    if (writes(stream))
        return sf_write_real(sf_site(site), low, high, min_digits, max_digits);
    size_t length = 0;
    const char *token = take_token(stream, "a real number", &length);
    const char *point = memchr(token, '.', length);
    const int digits = point ? (int)(token + length - point) - 1 : 0;
    const double value = sf_to_real(stream, token, length);
    if (value < low || value > high ||
        (max_digits >= 0 && (digits < min_digits || digits > max_digits ||
                             !is_strictly_spelt(token, length, value, point))))
        expected(stream, "a real number within its bounds and digits", token, length);
    record(stream, sf_site(site) + 1, digits, CHOICE_INTEGER);
    record(stream, sf_site(site), llround(fmax(-1e18, fmin(1e18, value * pow(10, digits)))),
           CHOICE_INTEGER);
    return value;
}

static const char *take_line(struct sf_stream *stream, size_t *length) {
    const char *line = stream->data + stream->at;
    while (stream->at < stream->size && stream->data[stream->at] != '\n')
        stream->at++;
    *length = (size_t)(stream->data + stream->at - line);
    *length -= !stream->is_strict && *length > 0 && line[*length - 1] == '\r';
    return line;
}

const char *sf_read_text(struct sf_stream *stream, const void *site, const char *pattern,
                         enum sf_extent extent, size_t *length) {
    const bool is_line = extent == SF_LINE;
    const char *text = stream->data + stream->at;
    if (writes(stream)) {
        text = sf_write_text(sf_site(site), pattern ? sf_pattern(pattern) : NULL, extent, length);
    } else {
        if (is_line)
            text = take_line(stream, length);
        else if (extent == SF_WORD && (stream->at == stream->size || is_blank(*text)))
            *length = 0;
        else
            text = take_token(stream, "a token", length);
        if (pattern && !sf_matches(sf_pattern(pattern), text, *length))
            expected(stream, pattern, text, *length);
        if (stream == validated)
            sf_record_text(sf_site(site), text, *length);
    }
    if (is_line && (stream->is_strict || stream->at < stream->size))
        sf_read_character(stream, site, '\n');
    return text;
}

int sf_read_character(struct sf_stream *stream, const void *site, int wanted) {
    const char character = (char)wanted;
    if (writes(stream) && wanted < 0)
        return sf_write_character(sf_site(site));
    if (writes(stream)) {
        sf_write(&character, 1, false);
        if (wanted == '\n')
            sf_recall(LINE_END);
    } else {
        if (wanted == '\n' && !stream->is_strict)
            sf_skip(stream, "\r");
        const int found = sf_peek(stream);
        const char *name = wanted == ' ' ? "a space" : (char[]){character, '\0'};
        if (wanted >= 0 && found != wanted && (stream->is_strict || wanted != '\n' || found != END))
            expected(stream, wanted == '\n' ? "the end of the line" : name,
                     stream->data + stream->at, found != END && !is_blank((char)found));
        stream->at += found != END;
        if (wanted < 0) {
            record(stream, sf_site(site), found, CHOICE_CHARACTER);
            return found;
        }
    }
    if (wanted == '\n')
        record(stream, LINE_END, 0, CHOICE_LINE_END);
    return wanted;
}

int sf_at_end(struct sf_stream *stream, const void *site) {
    if (writes(stream))
        return has_ended = has_ended || sf_write_stops(sf_site(site));
    record(stream, sf_site(site), stream->at < stream->size, CHOICE_INTEGER);
    return stream->at >= stream->size;
}

int sf_take_line_end(struct sf_stream *stream, const void *site) {
    bool ends = false;
    if (writes(stream)) {
        ends = sf_write_stops(sf_site(site));
    } else {
        const int found = sf_peek(stream);
        ends = found == '\n' || (!stream->is_strict && (found == END || found == '\r'));
        record(stream, sf_site(site), !ends, CHOICE_INTEGER);
    }
    if (ends)
        sf_read_character(stream, site, '\n');
    return ends;
}

void sf_read_end(struct sf_stream *stream) {
    has_ended |= stream == validated;
    if (stream->at < stream->size)
        expected(stream, "the end of the text", stream->data + stream->at,
                 !is_blank(stream->data[stream->at]));
}
