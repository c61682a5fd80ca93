/* The ways to show a run step by step. */
#ifndef SHARKFUZZ_TRACE_H
#define SHARKFUZZ_TRACE_H

#include "problems/cases.h"

struct trace {
    const struct problem *problem;
    const struct test_case *input;
    struct variant mistake;
    bool has_range;
    int first_step, last_step; /* both included */
};

/* trace_terminal.c: boards; with a mistake, right and wrong side by side. */
void draw_trace(const struct trace *trace);

/* trace_data.c: the state after each step; with a mistake, the mistaken one. */
void print_trace_plain(const struct trace *trace);
void print_trace_json(const struct trace *trace);

/* trace_html.c: a self-contained page. The caller frees it. */
char *trace_html(const struct trace *trace);

/* film.c: frames kept for later, and where two runs part. */
struct film {
    struct story story;
    int first_step, last_step; /* of the frames to keep */
    size_t count;              /* of all frames */
    struct shot {
        uint64_t hash;
        int step;
        struct frame *frame; /* NULL if not kept */
    } * shots;
};

struct film film_shoot(const struct trace *trace, struct variant mistake, int first_step,
                       int last_step);
void film_free(struct film *film);

bool same_view(const struct cell_view *a, const struct cell_view *b);

/* The first frame in which the mistake shows, or in which one run is over. */
struct parting {
    bool exists;
    size_t frame;
    int step;
};

struct parting find_parting(const struct trace *trace);

/* "14", "a crash" or "a hang". */
void describe_result(const struct trace *trace, struct variant mistake, char text[32]);

#endif
