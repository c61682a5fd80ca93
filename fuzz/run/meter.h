/* Measures a program's work by counting it, which a busy machine does not upset. It takes a build
 * of its own, which each process makes when it first asks. */
#ifndef SHARKFUZZ_RUN_METER_H
#define SHARKFUZZ_RUN_METER_H

#include "run/meter_memory.h"
#include "run/program.h"

struct measurement {
    double work;            /* in steps; or with no counts, in microseconds of processor time */
    const uint32_t *counts; /* METER_PLACES of them, until the next run; NULL if it cannot count */
    bool has_ended;         /* if not, the work is that of the time that it had */
};

/* Makes that build unless it has been tried. Returns whether the program can count. */
bool program_can_count(const struct program *program, double deadline);

struct measurement program_measure(const struct program *program, const struct buffer *input,
                                   struct limits limits);

enum {
    NEARNESS_LEVELS = 16,
    METERED_COVERAGE = METER_PLACES + NEARNESS_LEVELS * METER_COMPARISONS
};

/* Adds METERED_COVERAGE hit counts of a short run: of its places, and of each level of nearness
 * that a comparison reached. `hints` gets METER_COMPARISONS of them. */
void program_add_coverage(const struct program *program, const struct buffer *input,
                          struct limits limits, uint8_t *coverage, struct hint *hints);

/* The line with the most work on this input, and its share of the whole; or 0. */
int program_hottest_line(const struct program *program, const struct buffer *input,
                         struct limits limits, double *share);

#endif
