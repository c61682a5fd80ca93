/* Ranks the lines of a source by what coverage and edits say of them. */
#ifndef SHARKFUZZ_REPAIR_SUSPECTS_H
#define SHARKFUZZ_REPAIR_SUSPECTS_H

#include "repair/score.h"
#include "repair/whole.h"
#include "search/triage/finding.h"

struct suspicion {
    double by_coverage, by_edits;
    int failing_runs, passing_runs;
    char reason[160];
};

struct suspicions {
    const struct whole *source;
    struct source_line *places; /* of its lines */
    int crash_line;             /* or 0 */
    struct suspicion *lines;    /* from 1 */
    int line_count, failing, passing;
};

struct suspicions suspicions_for(const struct whole *source, const struct finding *finding);
void suspicions_free(struct suspicions *suspicions);
void weigh_coverage(struct suspicions *suspicions, const struct pool *pool);
void weigh_edit(struct suspicions *suspicions, const struct outline *outline,
                const struct edit *edit, const struct score *score);

/* For each line, what its edits' costs should come down by, since others of them have helped. The
 * caller frees them. */
double *line_discounts(const struct suspicions *suspicions);

/* Likewise by coverage, where each is a surcharge or nothing. */
double *coverage_discounts(const struct suspicions *suspicions);

/* Says more for its lines than any edit that is no fix can. */
void weigh_fix(struct suspicions *suspicions, const struct outline *outline,
               const struct combination *fix, bool is_tested);

void name_suspects(const struct suspicions *suspicions, struct finding *finding);

#endif
