/* A batch of edited programs, ready to run one after another in a warm server. */
#ifndef SHARKFUZZ_MUTATION_MUTANTS_H
#define SHARKFUZZ_MUTATION_MUTANTS_H

#include "judge/solution.h"
#include "mutation/schema.h"

/* On a short input, a timeout is more likely a hang than a slow method, and little can overflow. */
enum { SHORT_INPUT = 200 };

/* A case that mutants are tried on. */
struct probe {
    struct test_case *input;
    struct buffer text, expected;
    bool is_essential; /* it has been a counterexample */
    bool is_killer;    /* it has caught an edit that many others let pass */
    double surprise;   /* in bits: a common answer is easily hit by luck, and so says little */

    /* How the unedited program does on it. */
    bool passes;
    uint64_t result; /* a hash of its output, or 0 if it did not end well */
    int steps;
    int right_steps; /* that a right run should take, at a guess */
    double seconds;
    bool *lines; /* that ran */
};

void probe_free(struct probe *probe);

/* What all the searches for one fix share. */
struct mutant_setup {
    const struct solution *solution; /* the original */
    unsigned mode;
    bool needs_sanitizers; /* to fail at all */
    bool is_clean;         /* under sanitizers, as far as is known */
    bool may_hang;
    int jobs;
    bool keeps_paths; /* since leaving the work to the plain path would pass, and mend nothing */
};

/* How an edit comes to run. */
enum method {
    METHOD_SWITCHED,    /* as a variant in a schema */
    METHOD_INTERPRETED, /* the server is handed the edited text */
    METHOD_REBUILT      /* with a build of its own */
};

struct mutants {
    const struct mutant_setup *setup;
    const struct outline *outline;
    enum method method;
    double deadline;
    struct schema schema;
    struct solution solution;
    bool *is_reached; /* each site, by the last traced run */
};

enum method method_for(const struct outline *outline, const struct edit *edit);

/* The edits, if there are any, share a method. Close the mutants whether or not this succeeds. */
bool mutants_open(struct mutants *mutants, const struct mutant_setup *setup,
                  const struct outline *outline, const struct edit *const *edits, size_t count,
                  double deadline);
void mutants_close(struct mutants *mutants);

/* Runs the unedited program, and fills in how the case goes. Returns false if it takes too long to
 * be of use. */
bool run_original(struct mutants *mutants, struct probe *probe);

/* Finds out what the case comes by, once the edits of `base` are made. */
void trace_reach(struct mutants *mutants, const struct combination *base,
                 const struct probe *probe);
bool is_within_reach(const struct mutants *mutants, const struct edit *edit);

/* Whether the edits move much of the work on the probes to other statements. */
bool changes_paths(struct mutants *mutants, const struct combination *combination,
                   const struct probe *probes, int count);

/* Whether the edits were all among those that the mutants were opened with, or need not be. */
bool mutants_hold(const struct mutants *mutants, const struct combination *combination);

/* Makes the edits ready for run_mutant. Returns false if they do not compile, or clash. */
bool select_mutant(struct mutants *mutants, const struct combination *combination);

enum { MAX_PATIENCE = 16 };
enum reaction { REACTION_NONE, REACTION_OVERRUNS, REACTION_DIFFERS, REACTION_PASSES };

/* `patience` multiplies how long it may run. */
enum reaction run_mutant(struct mutants *mutants, const struct probe *probe, int patience);

#endif
