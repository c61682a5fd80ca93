/* The forms of a trace that users can print from their own program, and diff. */
#include <stdio.h>

#include "base/json.h"
#include "report/trace.h"

struct listing {
    struct story story;
    const struct trace *trace;
    json_t *events; /* of the step so far */
    int steps;      /* printed so far */
};

static bool is_in_range(const struct trace *trace, const struct frame *frame) {
    return frame->step >= trace->first_step && frame->step <= trace->last_step;
}

static void list_plain(struct story *story, const struct frame *frame) {
    const struct trace *trace = ((const struct listing *)story)->trace;
    if (!frame->state || !is_in_range(trace, frame))
        return;
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        long values[MAX_CELL_FIELDS];
        trace->problem->read_cell(frame->state, cell, values);
        printf("%d %d %d", frame->step, cell / frame->side + 1, cell % frame->side + 1);
        for (int field = 0; trace->problem->cell_fields[field]; field++)
            printf(" %ld", values[field]);
        putchar('\n');
    }
}

void print_trace_plain(const struct trace *trace) {
    struct listing listing = {.story = {list_plain}, .trace = trace};
    trace->problem->narrate(trace->mistake, trace->input, &listing.story);
}

static json_t *cells_json(const struct problem *problem, const struct frame *frame) {
    json_t *cells = json_array();
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        long values[MAX_CELL_FIELDS];
        problem->read_cell(frame->state, cell, values);
        json_t *object =
            json_pack("{si si}", "row", cell / frame->side + 1, "column", cell % frame->side + 1);
        for (int field = 0; problem->cell_fields[field]; field++)
            json_object_set_new(object, problem->cell_fields[field], json_integer(values[field]));
        json_array_append_new(cells, object);
    }
    return cells;
}

static void list_json(struct story *story, const struct frame *frame) {
    struct listing *listing = (struct listing *)story;
    if (!is_in_range(listing->trace, frame))
        return;
    json_array_append_new(listing->events, json_text(frame->event));
    if (!frame->state)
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
    const bool has_mistake = trace->mistake.id >= 0;
    const struct parting parting = has_mistake ? find_parting(trace) : (struct parting){0};
    char expected[32];
    char actual[32];
    describe_result(trace, NO_MISTAKE, expected);
    describe_result(trace, trace->mistake, actual);
    json_t *head =
        json_pack("{ss ss ss ss? so}", "problem", problem->name, "expected", expected, "actual",
                  actual, "mistake", has_mistake ? problem->mistakes[trace->mistake.id].name : NULL,
                  "first_difference", json_integer_if(parting.exists, parting.step));
    putchar('{');
    json_dumpf(head, stdout, JSON_EMBED);
    json_decref(head);

    struct listing listing = {.story = {list_json}, .trace = trace, .events = json_array()};
    puts(", \"steps\": [");
    problem->narrate(trace->mistake, trace->input, &listing.story);
    puts("]}");
    json_decref(listing.events);
}
