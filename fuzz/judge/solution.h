/* A user's program in the role of a subject. */
#ifndef SHARKFUZZ_JUDGE_SOLUTION_H
#define SHARKFUZZ_JUDGE_SOLUTION_H

#include "run/program.h"
#include "search/subject.h"

/* For a run, in place of the problem's limits and the language's allowance; 0 leaves one as it is.
 */
struct chosen_limits {
    double seconds;
    long memory_mb;
};

struct solution {
    struct subject subject;
    struct program program;
    struct chosen_limits chosen;
    struct limits limits;
    bool is_reference; /* which cannot judge itself, so only a stored answer is compared */
    const struct solution *pacer; /* that it may not be far slower than, for one answer; or NULL */
};

bool request_solution(const struct problem *problem, const char *path,
                      struct program_request *request, struct error *error);

/* Close it whether or not this succeeds. */
bool solution_open(struct solution *solution, const struct problem *problem,
                   struct program_request request, struct chosen_limits chosen,
                   struct error *error);

/* An edited form of `original`, with its limits. `request` comes from edited_request. */
bool solution_open_edited(struct solution *solution, const struct solution *original,
                          const struct program_request *request, struct error *error);

/* The verdict on a run. `expected` is NULL if the oracle had no answer. */
void judge_run(const struct solution *solution, const struct test_case *input,
               const struct run *run, const struct buffer *expected, unsigned mode,
               struct outcome *outcome);

#endif
