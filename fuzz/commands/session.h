/* The campaigns of one command. Each problem or target takes turns on each engine. */
#ifndef SHARKFUZZ_COMMANDS_SESSION_H
#define SHARKFUZZ_COMMANDS_SESSION_H

#include "commands/cli.h"
#include "domain/target/target.h"
#include "search/triage/investigation.h"

/* One problem on one engine. */
struct round {
    struct solver_subject solvers;
    struct investigation_plan plan;
    struct investigation *investigation; /* NULL until its first turn */
    struct entry *entry;
    char *learned;
    bool is_over;
};

/* Allocate it, and set those up to `given`. */
struct session {
    const struct options *options;
    struct ledger *ledger;
    void (*present)(struct finding *finding, void *session);
    bool learns_nothing;
    bool has_spare_targets; /* which the user did not write, and other entries answer for */
    struct case_list given; /* the user's seeds, for the one target */

    struct round rounds[3 * MAX_TARGETS];
    size_t count;
    uint8_t covered[COVERAGE_BYTES];
};

/* Enters the rounds in the ledger. */
bool session_plan(struct session *session, struct error *error);
void session_search(struct session *session);

/* Settles them, and returns the keys that they have in a report. */
json_t *session_end(struct session *session);

void print_last_line(const struct session *session);
void session_free(struct session *session);

#endif
