/* The engine seam: where a campaign's cases come from, after the known ones. */
#ifndef SHARKFUZZ_SEARCH_CAMPAIGN_ENGINE_H
#define SHARKFUZZ_SEARCH_CAMPAIGN_ENGINE_H

#include "search/campaign/slot.h"

struct assignment;
struct campaign_plan;

struct engine {
    const char *name, *title;

    /* The rest are NULL for the built-in engine, which runs in the worker itself. */
    const char *package;
    bool keeps_to_one_core; /* since each case passes between two processes */
    const char *program;    /* that must be on PATH; may be NULL */

    /* The command that runs the target with the seeds in `folder`/seeds. */
    void (*command)(const struct campaign_plan *plan, const char *target, const char *folder,
                    int job, struct strings *arguments);
};

/* For a domain's settings. The first leaves signals to the harness, and the second keeps AFL++ from
 * mutating the bytes for itself. */
#define SIGNALS_ARE_OURS "UBSAN_OPTIONS=handle_segv=0:handle_sigbus=0:handle_sigfpe=0"
#define MUTATIONS_ARE_OURS "AFL_CUSTOM_MUTATOR_ONLY=1"

/* Ends with NULL; the built-in one is first. */
extern const struct engine *const engines[];

const struct engine *engine_named(const char *name);

/* The error names the package to install. */
bool engine_is_available(const struct engine *engine, const struct problem *problem,
                         struct error *error);

/* Makes the scratch folder with the engine's seeds. The caller frees the path. */
char *engine_prepare(const struct campaign_plan *plan, struct error *error);

/* Turns the worker into the engine. */
_Noreturn void engine_become(const struct assignment *assignment);

/* Runs one case in the engine's own build of the core. Says no, with what it printed, if it fails.
 */
enum reply engine_replay(const struct engine *engine, const struct subject *subject,
                         const struct test_case *input, struct error *error);

#endif
