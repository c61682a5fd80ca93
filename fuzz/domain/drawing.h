/* Runs the programs that draw or read choices: validators, generators and checkers. */
#ifndef SHARKFUZZ_DOMAIN_DRAWING_H
#define SHARKFUZZ_DOMAIN_DRAWING_H

#include "domain/case.h"
#include "run/program.h"

/* What says which inputs are valid. */
struct validator {
    struct program program; /* that runs both ways; it may not be open */
    bool is_filter_too;     /* with each group's flags, so its own no decides nothing */
    bool is_guess;          /* so that program only draws, and the filters alone judge */

    /* These only judge. An input must pass all of one group: the first, unless it was given. */
    struct program *filters;
    size_t group_size, group_count;
};

/* The memory that the program's next run starts with. */
struct exchange *clear_exchange(const struct program *program, enum action action, uint64_t seed);

/* From then on, this process cuts its runs of parts short, and the more so the more of them
 * overrun. */
void set_parts_deadline(double deadline);

/* Whether that ended the last one, which is then no fault of the part. */
bool was_cut_short(void);

/* The request needs no limits. */
const struct run *run_in_time(const struct program *program, struct request request,
                              double seconds);

/* The same in the quickest way. `input` and `argument` may be NULL. */
const struct run *run_part(const struct program *program, const struct buffer *input,
                           const char *argument, double seconds);

struct limits part_limits(const struct program *program, double seconds);

/* What this process's calls of run_part should have cost, in seconds, going by their sizes. */
double estimated_work(void);

/* Says how the program's last run failed, and returns false. */
bool blame_part(const struct program *program, const char *occasion, struct error *error);

bool passes_filters(const struct validator *validator, const struct buffer *input, size_t group);

/* Runs a validator forwards, if there is one. The case takes its choices unless it has some. */
bool validate_in_group(const struct validator *validator, struct text_case *input, size_t group);
bool validate(const struct validator *validator, struct text_case *input);

/* The program that last turned an input down. */
const struct program *last_objector(void);

/* Takes what a backward run wrote. Returns false if that does not read the same forwards. */
bool take_written(const struct validator *validator, struct text_case *input);

#define PART_SECONDS 10

#endif
