/* The calls of target.h. */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "draws.h"

struct sf_host sf_host;

static const struct draw *next, *end;
static struct drawn_case *made;
static struct target_result *result;
static bool invents;
static jmp_buf ending;

void sf_register(const char *name, void (*body)(void), const char *file) {
    if (sf_host.target_count < MAX_TARGETS)
        sf_host.targets[sf_host.target_count] = (struct target){name, file, body};
    sf_host.target_count++;
}

void run_target(void (*body)(void), const struct drawn_case *given, struct drawn_case *record,
                struct target_result *outcome) {
    next = given->draws;
    end = draws_end(given);
    made = record;
    result = outcome;
    *made = (struct drawn_case){DRAWN_MAGIC, .alignment = given->alignment};
    result->ending = CASE_PASSED;
    *result->detail = '\0';
    invents = given->seed != 0;
    start_inventing(given->seed);
    if (_setjmp(ending) == 0)
        body();
    release_buffers(result);
}

void end_case(int how) {
    result->ending = (unsigned)how;
    _longjmp(ending, 1);
}

/* It does not count until it is finished. A name is one word of the case's text. */
static struct draw *begin_draw(enum draw_kind kind, const char *name, size_t bytes) {
    struct draw *draw = draws_end(made);
    if (bytes > DRAWN_BYTES || sizeof *made + made->draw_bytes + sizeof *draw + bytes + 8 +
                                       MAX_HINTS * sizeof(struct hint) >
                                   DRAWN_BYTES)
        end_case(CASE_TOO_LARGE);
    *draw = (struct draw){.kind = (uint8_t)kind, .name = "_"};
    for (size_t i = 0; name[i] && i + 1 < sizeof draw->name; i++)
        draw->name[i] = (char)(name[i] > ' ' && name[i] <= '~' && name[i] != '=' ? name[i] : '_');
    return draw;
}

static void finish_draw(const struct draw *draw) {
    made->draw_bytes += (uint32_t)draw_size(draw);
    if (invents)
        remember_draw(draw);
}

static bool are_alike(const struct draw *a, const struct draw *b) {
    size_t same = 0;
    while (a->name[same] && a->name[same] == b->name[same])
        same++;
    return a->kind == b->kind && a->name[same] == b->name[same] &&
           (!a->loop || !b->loop || a->loop == b->loop);
}

/* A value is sought only within its step, so that a changed step leaves the later ones alone. */
static const struct draw *recall(const struct draw *wanted) {
    for (const struct draw *draw = next; draw < end; draw = draw_after(draw)) {
        if (are_alike(draw, wanted)) {
            next = draw_after(draw);
            return draw->is_redrawn ? NULL : draw;
        }
        if (draw->kind == DRAW_MORE && wanted->kind != DRAW_MORE)
            break;
    }
    return NULL;
}

int64_t sf_int(const char *name, int64_t low, int64_t high) {
    sf_assume(low <= high);
    struct draw *draw = begin_draw(DRAW_INTEGER, name, 0);
    const struct draw *given = recall(draw);
    const int64_t value = given ? given->value : invents ? invent_integer(low, high) : 0;
    draw->value = value < low ? low : value > high ? high : value;
    finish_draw(draw);
    return draw->value;
}

int sf_pick(const char *name, int count) {
    return (int)sf_int(name, 0, (int64_t)count - 1);
}

double sf_real(const char *name, double low, double high) {
    sf_assume(low <= high);
    struct draw *draw = begin_draw(DRAW_REAL, name, 0);
    const struct draw *given = recall(draw);
    const double value = given ? given->real : invents ? invent_real(low, high) : 0;
    draw->real = value > high ? high : value >= low ? value : low;
    finish_draw(draw);
    return draw->real;
}

bool sf_more_of(int loop) {
    struct draw *draw = begin_draw(DRAW_MORE, "more", 0);
    draw->loop = (uint16_t)loop;
    const struct draw *given = recall(draw);
    draw->value = given ? given->value != 0 : invents && invent_more();
    finish_draw(draw);
    return draw->value;
}

const uint8_t *sf_bytes(const char *name, size_t size) {
    struct draw *draw = begin_draw(DRAW_BYTES, name, size);
    const struct draw *given = recall(draw);
    const size_t kept = !given ? 0 : (size_t)given->value < size ? (size_t)given->value : size;
    draw->value = (int64_t)size;
    if (size % 8 != 0)
        ((uint64_t *)(void *)bytes_of(draw))[size / 8] = 0;
    if (kept > 0)
        memcpy(bytes_of(draw), bytes_of(given), kept);
    if (kept < size && invents)
        invent_bytes(bytes_of(draw) + kept, size - kept);
    else if (kept < size)
        memset(bytes_of(draw) + kept, 0, size - kept);
    finish_draw(draw);
    return memcpy(guarded_buffer(size, made->alignment, draw->name), bytes_of(draw), size);
}

void *sf_out(size_t size) {
    return guarded_buffer(size, made->alignment, NULL);
}

void sf_assume(bool condition) {
    if (!condition)
        end_case(CASE_DROPPED);
}

_Noreturn static void differ(const char *file, int line, const char *text) {
    result->file = file;
    result->line = line;
    result->text = text;
    end_case(CASE_DIFFERS);
}

/* What may be an address is left out, since it differs from run to run. */
static void tell_witness(long double fast, long double plain, bool agree) {
    const bool may_be_address = plain > 0x1p40L && plain < 0x1p48L;
    char sides[2][48] = {""};
    snprintf(sides[0], sizeof *sides, "%La", may_be_address ? fast - plain : fast);
    snprintf(sides[1], sizeof *sides, "%La", may_be_address ? 0 : plain);
    sf_host.witness(sides[0], sides[1], sizeof *sides, agree);
}

void sf_near(const char *file, int line, const char *text, long double fast, long double plain,
             double tolerance) {
    const bool agree =
        fast == plain || (isnan(fast) && isnan(plain)) ||
        (isfinite(plain) && fabsl(fast - plain) <= tolerance * fmaxl(1, fabsl(plain)));
    if (sf_host.witness)
        tell_witness(fast, plain, agree);
    if (agree || sf_host.witness)
        return;
    snprintf(result->fast, sizeof result->fast, "%.*Lg", fast == floorl(fast) ? 20 : 17, fast);
    snprintf(result->plain, sizeof result->plain, "%.*Lg", plain == floorl(plain) ? 20 : 17, plain);
    differ(file, line, text);
}

static void show_bytes(const uint8_t *bytes, size_t size, size_t odd, char *text) {
    enum { BEFORE = 4, SHOWN = 16 };
    const size_t first = odd > BEFORE ? odd - BEFORE : 0;
    text += sprintf(text, "%s", first ? "... " : "");
    for (size_t i = first; i < size && i < first + SHOWN; i++)
        text += sprintf(text, i == odd ? "[%02x] " : "%02x ", bytes[i]);
    sprintf(text - 1, "%s", first + SHOWN < size ? " ..." : "");
}

void sf_same_bytes(const char *file, int line, const char *text, const void *fast,
                   const void *plain, size_t size) {
    const uint8_t *a = fast;
    const uint8_t *b = plain;
    size_t odd = 0;
    const bool agree = size == 0 || memcmp(fast, plain, size) == 0;
    if (sf_host.witness)
        sf_host.witness(fast, plain, size, agree);
    if (agree || sf_host.witness)
        return;
    while (a[odd] == b[odd])
        odd++;
    show_bytes(a, size, odd, result->fast);
    show_bytes(b, size, odd, result->plain);
    snprintf(result->detail, sizeof result->detail, "Byte %zu of %zu differs.%s%s", odd, size,
             is_unwritten(a + odd) ? " The first side seems to have left it unwritten." : "",
             is_unwritten(b + odd) ? " The second side seems to have left it unwritten." : "");
    differ(file, line, text);
}
