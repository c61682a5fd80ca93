/* Reads a program's own prints of its state. A line is a step, a row, a column and then fields: the
 * first few of the --plain layout, or those that a line of their names has listed. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "games/numbers.h"
#include "games/trace/trace.h"

enum { PLACE_WORDS = 3, MAX_WORDS = PLACE_WORDS + MAX_CELL_FIELDS + 1 };

struct reader {
    struct trace *trace;
    const char *path;
    int line, side;
    int fields[MAX_CELL_FIELDS], field_count;
    bool has_names;
    struct error *error;
};

static int field_named(const struct stepper *stepper, const char *name) {
    for (int field = 0; stepper->cell_fields[field]; field++)
        if (strcmp(stepper->cell_fields[field], name) == 0)
            return field;
    return -1;
}

static bool read_names(struct reader *reader, char *const *words, int count) {
    const struct stepper *stepper = game_of(reader->trace->problem)->stepper;
    reader->has_names = true;
    reader->field_count = 0;
    for (int i = PLACE_WORDS; i < count && reader->field_count < MAX_CELL_FIELDS; i++)
        if ((reader->fields[reader->field_count++] = field_named(stepper, words[i])) < 0)
            return fail(
                reader->error,
                "%s:%d: there is no column \"%.40s\"; 'sharkfuzz trace --json' has their names",
                reader->path, reader->line, words[i]);
    return true;
}

static bool read_values(struct reader *reader, char *const *words, int count) {
    struct track *track = &reader->trace->wrong;
    long numbers[MAX_WORDS];
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        errno = 0;
        numbers[i] = strtol(words[i], &end, 10);
        if (*end || errno)
            return fail(
                reader->error,
                "%s:%d: \"%.40s\" is no whole number; the file must hold only the state's lines",
                reader->path, reader->line, words[i]);
    }
    const int given = count - PLACE_WORDS;
    if (given < 1 || given > reader->field_count ||
        (reader->has_names && given < reader->field_count))
        return fail(reader->error,
                    "%s:%d: a line needs a step, a row, a column and %s%d more numbers, but this "
                    "one has %s%d in all",
                    reader->path, reader->line, reader->has_names ? "" : "1 to ",
                    reader->field_count, count == MAX_WORDS ? "at least " : "", count);
    if (numbers[0] < 0 || numbers[0] > 1000000)
        return fail(reader->error, "%s:%d: there is no step %ld; the start is step 0", reader->path,
                    reader->line, numbers[0]);
    if (numbers[1] < 1 || numbers[1] > reader->side || numbers[2] < 1 || numbers[2] > reader->side)
        return fail(reader->error,
                    "%s:%d: cell (%ld, %ld) is off the board; rows and columns count from 1 to %d",
                    reader->path, reader->line, numbers[1], numbers[2], reader->side);
    for (int i = 0; i < given; i++) {
        track->printed = grow(track->printed, track->printed_count, sizeof *track->printed);
        track->printed[track->printed_count++] =
            (struct printed_value){.step = (int)numbers[0],
                                   .cell = (int)((numbers[1] - 1) * reader->side + numbers[2] - 1),
                                   .field = reader->fields[i],
                                   .value = numbers[PLACE_WORDS + i]};
    }
    return true;
}

static bool read_line(struct reader *reader, char *line, bool is_last) {
    char *words[MAX_WORDS];
    int count = 0;
    for (char *rest = NULL, *word = strtok_r(line, " \t,", &rest); word && count < MAX_WORDS;
         word = strtok_r(NULL, " \t,", &rest))
        words[count++] = word;
    if (count == 1 && is_last && strspn(words[0], "-0123456789") == strlen(words[0])) {
        SET_TEXT(reader->trace->wrong.result, "%s", words[0]); /* the program's answer */
        return true;
    }
    if (count > PLACE_WORDS && strcmp(words[1], "row") == 0)
        return read_names(reader, words, count);
    return count == 0 || read_values(reader, words, count);
}

static int by_place(const void *a, const void *b) {
    const struct printed_value *x = a;
    const struct printed_value *y = b;
    if (x->step != y->step)
        return x->step - y->step;
    return x->cell != y->cell ? x->cell - y->cell : x->field - y->field;
}

bool trace_prints(struct trace *trace, const char *path, struct error *error) {
    const struct stepper *stepper = game_of(trace->problem)->stepper;
    struct reader reader = {.trace = trace,
                            .path = display_path(path),
                            .line = 0,
                            .side = stepper->board_side(trace->input),
                            .error = error};
    AUTO_BUFFER bytes = {0};
    AUTO_BUFFER text = {0};
    for (; stepper->cell_fields[reader.field_count]; reader.field_count++)
        reader.fields[reader.field_count] = reader.field_count;
    bool is_read = read_file(path, LARGE_FILE_BYTES, &bytes, error);
    if (is_read) {
        decode_numbers(bytes.data, bytes.length, &text);
    }
    for (char *rest = text.data, *line; is_read && (line = strsep(&rest, "\n"));) {
        reader.line++;
        is_read = read_line(&reader, line, !rest || !rest[strspn(rest, " \t\n")]);
    }
    if (!is_read || trace->wrong.printed_count == 0)
        return is_read && fail(error, "%s: it holds no line of state", reader.path);
    qsort(trace->wrong.printed, trace->wrong.printed_count, sizeof *trace->wrong.printed, by_place);
    const int last_step = trace_reference(trace);
    const int last_printed = trace->wrong.printed[trace->wrong.printed_count - 1].step;
    SET_TEXT(trace->wrong.name, "%s", reader.path);
    if (last_printed > last_step)
        SET_TEXT(trace->wrong.ending, "It did not stop after %s %d, and printed up to %d.",
                 stepper->step_name, last_step, last_printed);
    return true;
}
