#include <stdlib.h>
#include <string.h>

#include "games/trace/trace.h"

static uint64_t hash_frame(const struct frame *frame) {
    uint64_t hash = 0;
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        const struct cell_view *view = &frame->cells[cell];
        const uint64_t parts[] = {hash, hash_bytes(view->words, strlen(view->words)),
                                  (uint64_t)view->smell_left, (uint64_t)view->smell_owner,
                                  hash_bytes(view->odd_smell, strlen(view->odd_smell))};
        hash = hash_bytes(parts, sizeof parts);
    }
    return hash;
}

bool same_view(const struct cell_view *a, const struct cell_view *b) {
    return a->smell_left == b->smell_left && a->smell_owner == b->smell_owner &&
           strcmp(a->words, b->words) == 0 && strcmp(a->odd_smell, b->odd_smell) == 0 &&
           a->printing == b->printing && a->printed_fields == b->printed_fields &&
           memcmp(a->printed, b->printed, sizeof a->printed) == 0;
}

bool cells_differ(const struct cell_view *right, const struct cell_view *wrong) {
    return wrong->printing ? wrong->printing == PRINT_DIFFERS : !same_view(right, wrong);
}

static void add_frame(struct frame_sink *sink, const struct frame *frame) {
    struct recording *recording = (struct recording *)sink;
    recording->frames = grow(recording->frames, recording->count, sizeof *recording->frames);
    struct recorded_frame *entry = &recording->frames[recording->count++];
    *entry = (struct recorded_frame){.hash = hash_frame(frame), .step = frame->step};
    if (frame->step >= recording->first_step && frame->step <= recording->last_step)
        entry->frame = memcpy(allocate(sizeof *frame), frame, sizeof *frame);
}

struct recording record_track(const struct trace *trace, const struct track *track, int first_step,
                              int last_step) {
    struct recording recording = {
        .sink = {add_frame}, .first_step = first_step, .last_step = last_step};
    play_track(trace, track, &recording.sink);
    return recording;
}

void recording_free(struct recording *recording) {
    for (size_t i = 0; i < recording->count; i++)
        free(recording->frames[i].frame);
    free(recording->frames);
}

static void name_cells(const struct frame *right, const struct frame *wrong,
                       struct first_difference *difference, struct buffer *text) {
    enum { MAX_NAMED = 4 };
    AUTO_BUFFER cells = {0};
    int count = 0;
    for (int cell = 0; cell < right->side * right->side; cell++) {
        if (same_view(&right->cells[cell], &wrong->cells[cell]) || ++count > MAX_NAMED)
            continue;
        buffer_format(&cells, "%s(%d, %d)", count > 1 ? ", " : "", cell / right->side + 1,
                      cell % right->side + 1);
        if (count == 1) {
            difference->row = cell / right->side + 1;
            difference->column = cell % right->side + 1;
        }
    }
    buffer_format(text, "in cell%s %s", count > 1 ? "s" : "", buffer_text(&cells));
    buffer_format(text, count > MAX_NAMED ? " and %d more." : ".", count - MAX_NAMED);
}

static void describe(const struct trace *trace, struct first_difference *difference) {
    struct recording right = record_track(trace, &trace->right, difference->step, difference->step);
    struct recording wrong = record_track(trace, &trace->wrong, difference->step, difference->step);
    AUTO_BUFFER text = {0};
    const size_t at = difference->frame;
    buffer_format(&text, "The runs first differ in %s %d, ",
                  game_of(trace->problem)->stepper->step_name, difference->step);
    if (at < right.count && at < wrong.count)
        name_cells(right.frames[at].frame, wrong.frames[at].frame, difference, &text);
    else
        buffer_format(&text, "where the %s run has ended. %s", at < right.count ? "wrong" : "right",
                      (at < right.count ? &trace->wrong : &trace->right)->ending);
    SET_TEXT(difference->text, "%s", text.data);
    recording_free(&right);
    recording_free(&wrong);
}

/* Prints are compared by their numbers, since a picture may not show every one. */
static struct first_difference find_misprint(const struct trace *trace) {
    const struct stepper *stepper = game_of(trace->problem)->stepper;
    const int side = stepper->board_side(trace->input);
    for (size_t i = 0; i < trace->wrong.printed_count; i++) {
        const struct printed_value *printed = &trace->wrong.printed[i];
        const void *state = state_at(&trace->right, printed->step);
        struct first_difference difference = {
            .exists = true, .frame = (size_t)printed->step, .step = printed->step};
        long values[MAX_CELL_FIELDS];
        if (!state) {
            difference.frame = (size_t)count_states(&trace->right);
            SET_TEXT(difference.text,
                     "The first difference: %s %d is played, though the game is over.",
                     stepper->step_name, printed->step);
            return difference;
        }
        stepper->read_cell(state, printed->cell, values);
        if (values[printed->field] == printed->value)
            continue;
        difference.row = printed->cell / side + 1;
        difference.column = printed->cell % side + 1;
        SET_TEXT(difference.text,
                 "The first difference: after %s %d, cell (%d, %d) has %s %ld in place of %ld.",
                 stepper->step_name, printed->step, difference.row, difference.column,
                 stepper->cell_fields[printed->field], printed->value, values[printed->field]);
        return difference;
    }
    return (struct first_difference){0};
}

static struct first_difference find_differing_frame(const struct trace *trace) {
    struct recording right = record_track(trace, &trace->right, 0, -1);
    struct recording wrong = record_track(trace, &trace->wrong, 0, -1);
    const struct recording *longer = right.count > wrong.count ? &right : &wrong;
    struct first_difference difference = {0};
    size_t frame = 0;
    while (frame < right.count && frame < wrong.count &&
           right.frames[frame].hash == wrong.frames[frame].hash)
        frame++;
    if (frame < longer->count) {
        difference = (struct first_difference){
            .exists = true, .frame = frame, .step = longer->frames[frame].step};
        describe(trace, &difference);
    }
    recording_free(&right);
    recording_free(&wrong);
    return difference;
}

static struct first_difference compare_tracks(const struct trace *trace) {
    struct first_difference difference =
        trace->wrong.printed ? find_misprint(trace) : find_differing_frame(trace);
    if (difference.exists)
        return difference;
    if (*trace->wrong.result && strcmp(trace->right.result, trace->wrong.result) != 0)
        SET_TEXT(difference.text,
                 "The boards never differ. Only the answer does: %s in place of %s.",
                 trace->wrong.result, trace->right.result);
    else
        SET_TEXT(difference.text, "%s",
                 trace->wrong.printed
                     ? "Every number in the file is right."
                     : "The boards never differ on this input, and nor does the answer.");
    return difference;
}

struct first_difference find_first_difference(const struct trace *trace) {
    if (!has_comparison(trace))
        return (struct first_difference){0};
    struct first_difference difference = compare_tracks(trace);
    const size_t used = strlen(difference.text);
    if (trace->wrong.printed && state_at(&trace->right, last_printed_step(&trace->wrong) + 1))
        format_into(difference.text + used, sizeof difference.text - used, " %s",
                    trace->wrong.ending);
    return difference;
}
