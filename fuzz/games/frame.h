/* A picture of the board after one phase of a step, in a form that any problem can fill in. */
#ifndef SHARKFUZZ_GAMES_FRAME_H
#define SHARKFUZZ_GAMES_FRAME_H

#include <stdbool.h>

enum { MAX_FRAME_CELLS = 400, MAX_CELL_FIELDS = 10, ALL_FIELDS = (1 << MAX_CELL_FIELDS) - 1 };

enum highlight { HIGHLIGHT_NONE, HIGHLIGHT_SHARK, HIGHLIGHT_PATH, HIGHLIGHT_COLLISION };

/* Of a cell of a user's own prints, which is compared by its numbers and not by its picture. */
enum printing { NOT_A_PRINT, PRINT_IS_ABSENT, PRINT_AGREES, PRINT_DIFFERS };

struct cell_view {
    char words[224]; /* what stands here; a drawing may break lines at the spaces */
    int smell_left;
    int smell_owner; /* 0 where smell has no owner */
    enum highlight highlight;
    char odd_smell[48]; /* drawn in place of those numbers, for smell that does not just count down
                         */
    enum printing printing;
    unsigned printed_fields; /* a bit for each */
    long printed[MAX_CELL_FIELDS];
};

struct frame {
    int step; /* 0 is the start */
    const char *phase;
    bool ages_smell;   /* all smell has one step less to go than in the frame before */
    const void *state; /* only in the last frame of a step */
    char event[256];   /* what happened, in a sentence */
    int side;
    struct cell_view cells[MAX_FRAME_CELLS];
};

/* Receives the frames of a run, in order. */
struct frame_sink {
    void (*add)(struct frame_sink *sink, const struct frame *frame);
};

#endif
