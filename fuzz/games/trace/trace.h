/* The ways to show a run step by step, alone or beside the right one. */
#ifndef SHARKFUZZ_REPORT_TRACE_H
#define SHARKFUZZ_REPORT_TRACE_H

#include "games/game.h"
#include "search/cases.h"

/* A number that a user's program printed for one field of one cell. */
struct printed_value {
    int step, cell, field, line;
    long value;
};

/* One run. The model plays it phase by phase, unless it has states: one for each step. */
struct track {
    char name[256];
    char result[32];  /* "14", "a crash" or "a hang"; may be empty */
    char ending[200]; /* why the run ends where it does */
    struct mistake_set mistakes;
    struct recorded_states *states;
    struct printed_value *printed; /* shown in place of the states; in order of step */
    size_t printed_count;
};

struct trace {
    const struct problem *problem;
    const struct test_case *input;
    struct track right, wrong; /* the second has no name if there is nothing to compare */
    bool has_range;
    int first_step, last_step; /* both included */
};

#define LEGEND_OF_PRINTS                                                                           \
    "a dot marks a cell that was not printed · a printed number is shown as it is, even where "   \
    "the game has none such"

static inline int last_printed_step(const struct track *track) {
    return track->printed[track->printed_count - 1].step;
}

static inline bool has_comparison(const struct trace *trace) {
    return *trace->wrong.name != '\0';
}

/* tracks.c: each sets both tracks. */
void trace_model(struct trace *trace, struct mistake_set mistakes);
bool trace_kernel(struct trace *trace, const char *name, struct error *error);
void trace_free(struct trace *trace);

/* tracks.c: the reference's states, for both tracks. Returns the last step. */
int trace_reference(struct trace *trace);
int count_states(const struct track *track);
const void *state_at(const struct track *track, int step);

/* tracks.c: sends the frames in order. */
void play_track(const struct trace *trace, const struct track *track, struct frame_sink *sink);

/* against.c: a program's own prints in the layout of print_trace_plain. */
bool trace_prints(struct trace *trace, const char *path, struct error *error);

/* trace_terminal.c: boards; in a comparison, right and wrong side by side. */
void draw_trace(const struct trace *trace);

/* trace_data.c: the state after each step; in a comparison, the wrong one. */
void print_trace_plain(const struct trace *trace);
void print_trace_json(const struct trace *trace);

/* trace_html.c: a self-contained page. The caller frees it. */
char *trace_html(const struct trace *trace);

/* recording.c: frames kept for later, and where two runs diverge. */
struct recording {
    struct frame_sink sink;
    int first_step, last_step; /* of the frames to keep */
    size_t count;              /* of all frames */
    struct recorded_frame {
        uint64_t hash;
        int step;
        struct frame *frame; /* NULL if not kept */
    } * frames;
};

struct recording record_track(const struct trace *trace, const struct track *track, int first_step,
                              int last_step);
void recording_free(struct recording *recording);

bool same_view(const struct cell_view *a, const struct cell_view *b);

bool cells_differ(const struct cell_view *right, const struct cell_view *wrong);

/* The first frame that differs, or that only one run has. */
struct first_difference {
    bool exists;
    size_t frame;
    int step, row, column; /* no row if no cell differs */
    char text[512];        /* a sentence, also if there is none */
};

struct first_difference find_first_difference(const struct trace *trace);

#endif
