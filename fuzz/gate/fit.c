/* Runs one stored case, and finds out whether a pass of it would mean anything. */
#include <string.h>
#include <sys/stat.h>

#include "base/terminal.h"
#include "gate/gate.h"
#include "import/stored.h"
#include "search/campaign/engine.h"

/* For a flaky finding that does not say how many it takes. */
enum { USUAL_FLAKY_RUNS = 1000 };

/* Any finding may be flaky without its having shown, so it runs again while that is cheap. */
enum { SPARE_RUNS = 100, MAX_RENAMINGS = 32 };
static const double SPARE_SECONDS = 0.05;

/* A solution's record speaks for it, if it has the key. */
static const char *recorded(const struct stored *stored, const char *key) {
    return text_at(json_object_get(stored->solution, key) ? stored->solution : stored->metadata,
                   key);
}

static bool is_of_kind(const struct stored *stored, enum verdict verdict) {
    return strcmp(recorded(stored, "kind"), verdict_name(verdict)) == 0;
}

/* A case that passes without what its finding needs has not been tested. */
static bool honour_needs(const struct replayer *replayer, const struct stored *stored,
                         struct trial *trial, struct error *error) {
    const struct solver_subject *solvers = &replayer->solvers;
    const char *needs = recorded(stored, "needs");
    const struct engine *engine = engine_named(needs);
    struct error cause = {"this sharkfuzz does not know what that is"};
    bool is_met = !*needs;
    if (engine && engine->command) {
        const enum reply reply = engine_replay(engine, &solvers->subject, trial->input, &cause);
        is_met = reply != REPLY_TROUBLE;
        trial->outcome.verdict = reply == REPLY_NO ? VERDICT_CRASH : VERDICT_PASSED;
        SET_TEXT(trial->outcome.fault.detail, "In the build for %s: %.2000s", engine->title,
                 cause.text);
    } else if (strcmp(needs, "sanitizers") == 0) {
        is_met = (replayer->subject == &solvers->subject
                      ? solvers->subject.sanitize != NULL
                      : program_is_sanitized(&replayer->solution.program)) &&
                 !(trial->outcome.circumstances.notices & NOTICE_UNSANITIZED);
        fail(&cause, "they did not run");
    }
    for (size_t i = 0; i < solvers->count; i++)
        if (strcmp(needs, solvers->solvers[i].name) == 0)
            is_met =
                !solvers->solvers[i].is_unavailable || fail(&cause, "this processor cannot run it");
    return is_met ||
           fail(error, "%s: the finding needs %s, but %s", stored->path, needs, cause.text);
}

static bool judge_once(struct replayer *replayer, struct trial *trial) {
    const unsigned mode = MODE_THOROUGH | MODE_SANITIZE | MODE_FRESH | MODE_RECORD;
    const struct subject *subject = replayer->subject;
    if (replayer->is_in_process) {
        subject->judge(subject, trial->input, mode, &trial->outcome);
        return true;
    }
    /* The core's warm helper is quick, but only a fresh one gives a report its lines. */
    const bool starts_warm = !subject->source && !subject->is_isolated;
    if (starts_warm &&
        !execute(&replayer->executor, trial->input, mode & ~(unsigned)MODE_FRESH, &trial->outcome))
        return false;
    return (starts_warm && !trial->outcome.fault.needs_sanitizers) ||
           execute(&replayer->executor, trial->input, mode, &trial->outcome);
}

/* An earlier case's state could hide its fault. But learned inputs are many, and so are the files
 * of a folder for code that is slow to set up. */
static bool needs_new_process(const struct replayer *replayer, const struct stored *stored) {
    return replayer->subject->problem->domain.history.add &&
           (stored->metadata || stored->is_named ||
            !(replayer->is_slow_to_set_up || is_in_corpus(stored->path)));
}

/* Runs a copy, since a case may change as it runs. Where the user vouches for a finding, its values
 * follow their new names. */
static bool judge_copy(struct replayer *replayer, const struct stored *stored,
                       struct test_case *input, struct trial *run) {
    const struct problem *problem = replayer->subject->problem;
    for (int renamings = 0;; renamings++) {
        if (needs_new_process(replayer, stored))
            executor_close(&replayer->executor);
        case_copy(problem, run->input, input);
        if (!judge_once(replayer, run))
            return false;
        replayer->is_slow_to_set_up |=
            run->outcome.circumstances.setup_seconds > SLOW_SETUP_SECONDS;
        if (!stored->is_trusted || !problem->domain.fitting.adapt || renamings == MAX_RENAMINGS ||
            !problem->domain.fitting.adapt(input, run->input))
            return true;
    }
}

static bool judge_again(struct replayer *replayer, const struct stored *stored,
                        struct trial *trial) {
    const json_t *runs = json_object_get(stored->solution, "runs");
    const bool is_flaky = is_of_kind(stored, VERDICT_FLAKY);
    const json_int_t flaky_runs = runs ? json_integer_value(runs) : USUAL_FLAKY_RUNS;
    const double deadline = is_flaky ? FOR_EVER : seconds_now() + SPARE_SECONDS;
    struct outcome again;
    if (!stored->metadata || replayer->is_in_process || (replayer->subject->is_costly && !is_flaky))
        return true;
    for (json_int_t left = is_flaky ? flaky_runs : SPARE_RUNS;
         left > 0 && !trial->outcome.verdict && seconds_now() < deadline; left--) {
        if (trial->outcome.circumstances.has_worn_process)
            executor_close(&replayer->executor);
        if (!execute(&replayer->executor, trial->input, MODE_FRESH, &again))
            return false;
        if (is_failure(&again))
            make_flaky(&trial->outcome, &again);
        else if (again.verdict)
            trial->outcome = again;
    }
    return true;
}

static bool ran_as_stored(const struct replayer *replayer, const struct stored *stored,
                          const struct test_case *input, const struct test_case *run,
                          struct error *why_not) {
    const struct problem *problem = replayer->subject->problem;
    AUTO_STRINGS added = {0};
    if (problem->domain.fitting.ran_as_stored &&
        !problem->domain.fitting.ran_as_stored(input, run, &added, why_not))
        return false;
    for (size_t i = 0; i < added.count && !has_suffix(stored->path, LEARNED_SUFFIX); i++)
        add_note(replayer->notes,
                 "A stored case of %s has no draw `%s`, which took its simplest value.",
                 problem->name, added.items[i]);
    return true;
}

static bool is_untouched(const struct replayer *replayer, const struct stored *stored,
                         const struct test_case *input, struct error *why_not) {
    const struct subject *subject = replayer->subject;
    const json_t *record =
        stored->solution ? stored->solution : json_object_get(stored->metadata, "target");
    if (!replayer->command && !has_build(record, subject->flags, why_not))
        return false;
    if (!is_stored_finding(stored->path))
        return true;
    if (!stored->metadata)
        return fail(why_not, "its .json file is missing, so what it takes to see it is not known");
    return is_unedited(subject->problem, stored->path, input) ||
           fail(why_not, "it has been edited, and is no longer the case that failed");
}

bool was_watched(const struct stored *stored, const struct outcome *outcome,
                 struct error *why_not) {
    const char *fault = text_at(stored->metadata, "fault");
    if (!*fault || outcome->watched_count == 0 || !is_of_kind(stored, VERDICT_WRONG_ANSWER))
        return true;
    for (size_t i = 0; i < outcome->watched_count; i++)
        if (outcome->watched[i] == strtoull(fault, NULL, 16))
            return true;
    return fail(why_not, "the comparison that it failed has changed, or is no longer reached");
}

static enum fit vouch_for_pass(const struct replayer *replayer, const struct stored *stored,
                               const struct entry *entry, const struct test_case *input,
                               const struct trial *run, struct error *error) {
    const enum drop drop = drop_of(&run->outcome);
    struct error change;
    if (!ran_as_stored(replayer, stored, input, run->input, &change) ||
        (!stored->is_trusted && !(is_untouched(replayer, stored, input, &change) &&
                                  was_watched(stored, &run->outcome, &change))))
        fail(error, "%s: %s", stored->path, change.text);
    else if (!has_evidence(entry))
        fail(error, "%s: nothing was compared: it %s", stored->path, drop_phrase(drop));
    else
        return FIT_FULLY;
    /* A slow reference may have the answer next time. */
    return !has_evidence(entry) && drop >= DROP_NO_ANSWER &&
                   replayer->subject->problem->oracle.program && !replayer->solution.is_reference
               ? FIT_UNKNOWN
               : FIT_OUTDATED;
}

static enum fit judge_stored(struct replayer *replayer, const struct stored *stored,
                             struct entry *entry, struct test_case *input, struct trial *run,
                             struct error *error) {
    const struct subject *subject = replayer->subject;
    struct outcome *outcome = &run->outcome;
    const bool is_judged =
        judge_copy(replayer, stored, input, run) && judge_again(replayer, stored, run);
    if (!is_judged || outcome->verdict == VERDICT_UNJUDGED) {
        fail(error, "%s: %s", display_path(stored->path),
             is_judged ? outcome->fault.detail : "interrupted");
        return FIT_UNKNOWN;
    }
    /* The answer beside a reference's crash is its own, from before it was mended. */
    if (subject == &replayer->solution.subject && replayer->solution.is_reference &&
        entry->demand == DEMAND_ENDING && outcome->verdict == VERDICT_WRONG_ANSWER)
        outcome->verdict = VERDICT_PASSED;
    const struct oracle *oracle = &subject->problem->oracle;
    if ((oracle->hold_to_stored && !oracle->hold_to_stored(stored->path, outcome, error)) ||
        (!outcome->verdict && !subject->variant && !honour_needs(replayer, stored, run, error)))
        return FIT_UNKNOWN;
    tally_add(&entry->tally, outcome);
    return outcome->verdict ? FIT_FULLY
                            : vouch_for_pass(replayer, stored, entry, input, run, error);
}

enum fit try_stored(struct replayer *replayer, const struct stored *stored, struct entry *entry,
                    struct trial *trial, struct error *error) {
    struct stat status;
    if (is_stored_finding(stored->path) && stored->metadata && lstat(stored->path, &status) != 0) {
        fail(error, "%s: the input of this finding is missing", stored->path);
        return FIT_OUTDATED;
    }
    enum fit fit = open_stored(replayer, stored, &trial->input, error);
    if (fit != FIT_FULLY)
        return fit;
    const bool did_not_end = is_of_kind(stored, VERDICT_CRASH) ||
                             is_of_kind(stored, VERDICT_TIMEOUT) ||
                             is_of_kind(stored, VERDICT_MEMORY);
    entry->demand = did_not_end ? DEMAND_ENDING : DEMAND_AGREEMENT;
    struct trial run = trial_clone(replayer->subject->problem, trial);
    fit = judge_stored(replayer, stored, entry, trial->input, &run, error);
    trial->outcome = run.outcome;
    free(run.input);
    return fit;
}
