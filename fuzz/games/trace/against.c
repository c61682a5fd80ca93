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
    if (strcmp(words[1], "row") != 0)
        return fail(reader->error,
                    "%s:%d: a line of names starts with the step, `row` and `column`", reader->path,
                    reader->line);
    for (int i = PLACE_WORDS; i < count; i++)
        for (int other = PLACE_WORDS; other < i; other++)
            if (strcmp(words[i], words[other]) == 0)
                return fail(reader->error, "%s:%d: it names \"%.40s\" twice", reader->path,
                            reader->line, words[i]);
    for (int i = PLACE_WORDS; i < count && reader->field_count < MAX_CELL_FIELDS; i++)
        if ((reader->fields[reader->field_count++] = field_named(stepper, words[i])) < 0)
            return fail(
                reader->error,
                "%s:%d: there is no column \"%.40s\"; 'sharkfuzz trace --json' has their names",
                reader->path, reader->line, words[i]);
    return true;
}

static bool is_left_out(const char *word) {
    return strcmp(word, "-") == 0;
}

static bool read_values(struct reader *reader, char *const *words, int count) {
    struct track *track = &reader->trace->wrong;
    long numbers[MAX_WORDS];
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        errno = 0;
        numbers[i] = strtol(words[i], &end, 10);
        if ((*end || errno) && (i < PLACE_WORDS || !is_left_out(words[i])))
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
        if (is_left_out(words[PLACE_WORDS + i]))
            continue;
        track->printed = grow(track->printed, track->printed_count, sizeof *track->printed);
        track->printed[track->printed_count++] =
            (struct printed_value){.step = (int)numbers[0],
                                   .cell = (int)((numbers[1] - 1) * reader->side + numbers[2] - 1),
                                   .field = reader->fields[i],
                                   .line = reader->line,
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
    if (count > PLACE_WORDS && (strcmp(words[1], "row") == 0 || strcmp(words[2], "row") == 0))
        return read_names(reader, words, count);
    return count == 0 || read_values(reader, words, count);
}

static int by_place(const void *a, const void *b) {
    const struct printed_value *x = a;
    const struct printed_value *y = b;
    if (x->step != y->step)
        return x->step - y->step;
    if (x->cell != y->cell)
        return x->cell - y->cell;
    return x->field != y->field ? x->field - y->field : x->line - y->line;
}

static bool is_consistent(const struct reader *reader) {
    const struct track *track = &reader->trace->wrong;
    const struct stepper *stepper = game_of(reader->trace->problem)->stepper;
    for (const struct printed_value *at = track->printed + 1;
         at < track->printed + track->printed_count; at++)
        if (at->step == at[-1].step && at->cell == at[-1].cell && at->field == at[-1].field &&
            at->value != at[-1].value)
            return fail(reader->error,
                        "%s: lines %d and %d both print %s %d, and give cell (%d, %d) %s %ld and "
                        "%ld. Print each step once, at its end",
                        reader->path, at[-1].line, at->line, stepper->step_name, at->step,
                        at->cell / reader->side + 1, at->cell % reader->side + 1,
                        stepper->cell_fields[at->field], at[-1].value, at->value);
    return true;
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
    if (!is_consistent(&reader))
        return false;
    const int last_step = trace_reference(trace);
    const int last_printed = last_printed_step(&trace->wrong);
    SET_TEXT(trace->wrong.name, "%s", reader.path);
    if (last_printed > last_step)
        SET_TEXT(trace->wrong.ending, "It did not stop after %s %d, and printed up to %d.",
                 stepper->step_name, last_step, last_printed);
    if (last_printed < last_step)
        SET_TEXT(trace->wrong.ending, "Its prints end at %s %d, and the run goes on to %d.",
                 stepper->step_name, last_printed, last_step);
    return true;
}
