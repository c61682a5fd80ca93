/* The runs that a trace can show: the model's, the reference's and a kernel's. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/watchdog.h"
#include "games/trace/trace.h"
#include "search/worker.h"

enum { MAX_STATES = 1100, STATE_BYTES = 4096, CALL_MS = 5000 };

/* Shared with the worker that records it, since the core may crash or hang. */
struct recorded_states {
    const struct trace *trace;
    struct solver stepping, answering;
    int count;
    bool has_stopped;
    long answer;
    _Alignas(16) unsigned char states[MAX_STATES][STATE_BYTES];
};

static void ignore_frame(struct frame_sink *sink, const struct frame *frame) {
    (void)sink;
    (void)frame;
}

static const char *narrate(const struct trace *trace, const struct track *track,
                           struct frame_sink *sink) {
    const struct model *model = game_of(trace->problem)->model;
    return model->narrate(both_mistakes(model->rules, track->mistakes), trace->input, sink);
}

static void describe_model(const struct trace *trace, struct track *track) {
    const struct prediction prediction = predict(trace->problem, track->mistakes, trace->input);
    SET_TEXT(track->ending, "%s", narrate(trace, track, &(struct frame_sink){ignore_frame}));
    if (prediction.effect == EFFECT_ANSWER)
        SET_TEXT(track->result, "%ld", prediction.answer);
    else
        SET_TEXT(track->result, "a %s", prediction.effect == EFFECT_CRASH ? "crash" : "hang");
}

void trace_model(struct trace *trace, struct mistake_set mistakes) {
    g_autofree char *names = mistake_names(trace->problem, mistakes);
    trace->wrong.mistakes = mistakes;
    SET_TEXT(trace->wrong.name, "%s", names);
    describe_model(trace, &trace->right);
    describe_model(trace, &trace->wrong);
}

static void record_states(void *context) {
    struct recorded_states *record = context;
    const struct trace *trace = record->trace;
    const struct solver *solver = &record->stepping;
    struct solver_run run;
    watchdog_allow(CALL_MS);
    solver->start(&run, solver, trace->input);
    do {
        memcpy(record->states[record->count], solver->state(&run),
               game_of(trace->problem)->stepper->state_bytes(trace->input));
        watchdog_allow(solver->finish ? CALL_MS : CALL_MS / 5);
    } while (++record->count < MAX_STATES && solver->step(&run));
    record->has_stopped = true;
    record->answer =
        restated(trace->problem, solver->finish
                                     ? solver->finish(&run)
                                     : record->answering.answer(&record->answering, trace->input));
}

static void record_solver(const struct trace *trace, const struct solver *stepping,
                          const struct solver *answering, struct track *track) {
    struct recorded_states *record = track->states = allocate_shared(sizeof *record);
    struct worker worker;
    struct outcome death = {0};
    record->trace = trace;
    record->stepping = *stepping;
    record->answering = *answering;
    worker_start(&worker, record_states, record);
    const bool has_died = worker_wait(&worker, FOR_EVER, &death) == WORKER_DIED;
    const char *fate = death.verdict == VERDICT_TIMEOUT ? "hang" : "crash";
    if (has_died)
        SET_TEXT(track->result, "a %s", fate);
    else
        SET_TEXT(track->result, "%ld", record->answer);
    if (record->has_stopped)
        SET_TEXT(track->ending, "It plays no %s after %d%s%s.",
                 game_of(trace->problem)->stepper->step_name, record->count - 1,
                 has_died ? ", and its answer-only call ends in a " : "", has_died ? fate : "");
    else
        SET_TEXT(track->ending, "The run ends in a %s in %s %d. %s", fate,
                 game_of(trace->problem)->stepper->step_name, record->count, death.fault.site);
}

int trace_reference(struct trace *trace) {
    const struct solver *reference = game_of(trace->problem)->stepper->reference;
    record_solver(trace, reference, reference, &trace->right);
    describe_model(trace, &trace->right);
    trace->wrong.states = trace->right.states;
    return trace->right.states->count - 1;
}

bool trace_kernel(struct trace *trace, const char *name, struct error *error) {
    struct solver solvers[MAX_SOLVERS];
    const size_t count = game_of(trace->problem)->stepper->core_solvers(solvers);
    for (const struct solver *solver = solvers; solver < solvers + count; solver++)
        if (strcmp(solver->name, name) == 0 && !solver->is_unavailable) {
            trace_reference(trace);
            SET_TEXT(trace->wrong.name, "%s", name);
            record_solver(trace, solver->step ? solver : &solvers[solver->kernel], solver,
                          &trace->wrong);
            return true;
        }
    return fail(error, "%s has no kernel \"%s\" that this processor can run", trace->problem->name,
                name);
}

void trace_free(struct trace *trace) {
    if (trace->wrong.states && trace->wrong.states != trace->right.states)
        free_shared(trace->wrong.states, sizeof *trace->wrong.states);
    if (trace->right.states)
        free_shared(trace->right.states, sizeof *trace->right.states);
    free(trace->wrong.printed);
}

const void *state_at(const struct track *track, int step) {
    return step < track->states->count ? track->states->states[step] : NULL;
}

int count_states(const struct track *track) {
    return track->states->count;
}

static void draw_state(const struct stepper *stepper, struct frame *frame) {
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        long values[MAX_CELL_FIELDS];
        stepper->read_cell(frame->state, cell, values);
        stepper->view_cell(values, ALL_FIELDS, &frame->cells[cell]);
    }
    SET_TEXT(frame->event, "The whole board.");
}

/* Moves past the cell's prints. */
static void draw_printed_cell(const struct stepper *stepper, const struct printed_value **next,
                              const struct printed_value *end, struct frame *frame) {
    const int cell = (*next)->cell;
    struct cell_view *view = &frame->cells[cell];
    long printed[MAX_CELL_FIELDS] = {0};
    long right[MAX_CELL_FIELDS] = {0};
    bool differs = false;
    unsigned fields = 0;
    if (frame->state)
        stepper->read_cell(frame->state, cell, right);
    for (; *next < end && (*next)->step == frame->step && (*next)->cell == cell; ++*next) {
        printed[(*next)->field] = (*next)->value;
        differs |= frame->state && (*next)->value != right[(*next)->field];
        fields |= 1U << (*next)->field;
    }
    stepper->view_cell(printed, fields, view);
    memcpy(view->printed, printed, sizeof printed);
    view->printed_fields = fields;
    view->printing = differs ? PRINT_DIFFERS : PRINT_AGREES;
}

static void describe_prints(const struct stepper *stepper, const struct track *track,
                            struct frame *frame) {
    AUTO_BUFFER absent = {0};
    unsigned fields = 0;
    unsigned everywhere = ALL_FIELDS;
    for (const struct cell_view *view = frame->cells;
         view < frame->cells + frame->side * frame->side; view++) {
        fields |= view->printed_fields;
        everywhere &= view->printed_fields ? view->printed_fields : ALL_FIELDS;
    }
    const char *start = fields == everywhere ? " Not printed: " : " Not printed in some cells: ";
    for (int field = 0; stepper->cell_fields[field]; field++)
        if (!(everywhere >> field & 1))
            buffer_format(&absent, "%s%s", absent.length ? ", " : start,
                          stepper->cell_fields[field]);
    if (fields)
        SET_TEXT(frame->event, "%s%s%s",
                 frame->state ? "What it printed."
                              : "It printed this step, though the game is over.",
                 buffer_text(&absent), absent.length ? "." : "");
    else if (frame->step > last_printed_step(track))
        SET_TEXT(frame->event, "It printed nothing after %s %d.", stepper->step_name,
                 last_printed_step(track));
    else
        SET_TEXT(frame->event, "It printed nothing for this step.");
}

/* Once the game is over, only the steps that it printed get a frame. */
static void play_prints(const struct trace *trace, const struct track *track, struct frame *frame,
                        struct frame_sink *sink) {
    const struct printed_value *next = track->printed;
    const struct printed_value *end = next + track->printed_count;
    for (; (frame->state = state_at(track, frame->step)) || next < end; frame->step++) {
        frame->step = frame->state ? frame->step : next->step;
        frame->phase = frame->step ? "at its end" : "start";
        for (int cell = 0; cell < frame->side * frame->side; cell++)
            frame->cells[cell] = (struct cell_view){.printing = PRINT_IS_ABSENT};
        while (next < end && next->step == frame->step)
            draw_printed_cell(game_of(trace->problem)->stepper, &next, end, frame);
        describe_prints(game_of(trace->problem)->stepper, track, frame);
        sink->add(sink, frame);
    }
}

void play_track(const struct trace *trace, const struct track *track, struct frame_sink *sink) {
    if (!track->states) {
        narrate(trace, track, sink);
        return;
    }
    g_autofree struct frame *frame = allocate(sizeof *frame);
    frame->side = game_of(trace->problem)->stepper->board_side(trace->input);
    if (track->printed)
        play_prints(trace, track, frame, sink);
    for (; !track->printed && (frame->state = state_at(track, frame->step)); frame->step++) {
        frame->phase = frame->step ? "at its end" : "start";
        frame->ages_smell = frame->step > 0;
        draw_state(game_of(trace->problem)->stepper, frame);
        sink->add(sink, frame);
    }
}
