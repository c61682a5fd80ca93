/* The forms of a trace that users can print from their own program, and diff. */
#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "games/trace/trace.h"

struct listing {
    struct frame_sink sink;
    const struct trace *trace;
    json_t *events; /* of the step so far */
    int steps;      /* printed so far */
};

static const struct track *shown_track(const struct trace *trace) {
    return has_comparison(trace) ? &trace->wrong : &trace->right;
}

static bool is_in_range(const struct trace *trace, const struct frame *frame) {
    return frame->step >= trace->first_step && frame->step <= trace->last_step;
}

static bool ends_step(const struct frame *frame) {
    return frame->state || frame->cells->printing;
}

/* Returns a bit for each field that has a value: of a program's prints, only those that it gave. */
static unsigned read_fields(const struct stepper *stepper, const struct frame *frame, int cell,
                            long values[MAX_CELL_FIELDS]) {
    const struct cell_view *view = &frame->cells[cell];
    if (!view->printing) {
        stepper->read_cell(frame->state, cell, values);
        return ALL_FIELDS;
    }
    memcpy(values, view->printed, sizeof view->printed);
    return view->printed_fields;
}

static void list_plain(struct frame_sink *sink, const struct frame *frame) {
    const struct trace *trace = ((const struct listing *)sink)->trace;
    const struct stepper *stepper = game_of(trace->problem)->stepper;
    if (!ends_step(frame) || !is_in_range(trace, frame))
        return;
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        long values[MAX_CELL_FIELDS];
        const unsigned fields = read_fields(stepper, frame, cell, values);
        if (!fields)
            continue;
        printf("%d %d %d", frame->step, cell / frame->side + 1, cell % frame->side + 1);
        for (int field = 0; stepper->cell_fields[field]; field++)
            if (fields >> field & 1)
                printf(" %ld", values[field]);
            else
                fputs(" -", stdout);
        putchar('\n');
    }
}

void print_trace_plain(const struct trace *trace) {
    struct listing listing = {.sink = {list_plain}, .trace = trace};
    play_track(trace, shown_track(trace), &listing.sink);
}

static json_t *cells_json(const struct problem *problem, const struct frame *frame) {
    json_t *cells = json_array();
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        long values[MAX_CELL_FIELDS];
        const unsigned fields = read_fields(game_of(problem)->stepper, frame, cell, values);
        json_t *object =
            json_pack("{si si}", "row", cell / frame->side + 1, "column", cell % frame->side + 1);
        for (int field = 0; game_of(problem)->stepper->cell_fields[field]; field++)
            json_object_set_new(object, game_of(problem)->stepper->cell_fields[field],
                                json_integer_if(fields >> field & 1, values[field]));
        json_array_append_new(cells, object);
    }
    return cells;
}

static void list_json(struct frame_sink *sink, const struct frame *frame) {
    struct listing *listing = (struct listing *)sink;
    if (!is_in_range(listing->trace, frame))
        return;
    json_array_append_new(listing->events, json_text(frame->event));
    if (!ends_step(frame))
        return;
    if (listing->steps++ > 0)
        putchar(',');
    print_json(json_pack("{si so so}", "step", frame->step, "events", listing->events, "cells",
                         cells_json(listing->trace->problem, frame)));
    listing->events = json_array();
}

/* A step at a time: 400,000 cells would be too many to hold as one value. */
void print_trace_json(const struct trace *trace) {
    const struct problem *problem = trace->problem;
    const struct first_difference first = find_first_difference(trace);
    const uint64_t ids = trace->wrong.mistakes.ids;
    json_t *head = json_pack(
        "{ss ss ss? ss? so so so}", "problem", problem->name, "expected", trace->right.result,
        "actual", *shown_track(trace)->result ? shown_track(trace)->result : NULL, "mistake",
        ids ? game_of(problem)->model->mistakes[__builtin_ctzll(ids)].name : NULL,
        "first_difference", json_integer_if(first.exists, first.step), "cell",
        first.row ? json_pack("[ii]", first.row, first.column) : json_null(), "divergence",
        json_text(*first.text ? first.text : NULL));
    putchar('{');
    json_dumpf(head, stdout, JSON_EMBED);
    json_decref(head);

    struct listing listing = {.sink = {list_json}, .trace = trace, .events = json_array()};
    puts(", \"steps\": [");
    play_track(trace, shown_track(trace), &listing.sink);
    puts("]}");
    json_decref(listing.events);
}
