#include "triage/replay.h"

#include <string.h>

#include "engine/engine.h"
#include "problems/builtin.h"
#include "problems/stored.h"

static bool hold_against_stored(const char *path, const struct problem *problem,
                                struct trial *trial, struct error *error) {
    struct outcome *outcome = &trial->outcome;
    long stored = 0;
    const enum reply reply =
        problem->answers_with_a_number ? read_stored_number(path, &stored, error) : REPLY_NO;
    if (reply != REPLY_YES || outcome->verdict != VERDICT_PASSED ||
        stored == outcome->answers.value)
        return reply != REPLY_TROUBLE;
    *outcome = (struct outcome){
        VERDICT_WRONG_ANSWER,
        {.has_expected = true, .value = outcome->answers.value},
        {.solver = "reference",
         .detail = "The solvers agree with each other, but not with the .out file."}};
    SET_TEXT(outcome->answers.expected, "%ld", stored);
    SET_TEXT(outcome->answers.actual, "%ld", outcome->answers.value);
    return true;
}

/* A case that passes without what its finding needs has not been tested. */
static bool honour_needs(const struct solver_subject *solvers, const char *path, const char *needs,
                         struct trial *trial, struct error *error) {
    const struct engine *engine = engine_named(needs);
    struct error cause = {"this sharkfuzz does not know what that is"};
    bool is_met = false;
    if (engine && engine->command) {
        const enum reply reply = engine_replay(engine, &solvers->subject, trial->input, &cause);
        is_met = reply != REPLY_TROUBLE;
        trial->outcome.verdict = reply == REPLY_NO ? VERDICT_CRASH : VERDICT_PASSED;
        SET_TEXT(trial->outcome.fault.detail, "In the build for %s: %.2000s", engine->title,
                 cause.text);
    } else if (strcmp(needs, "sanitizers") == 0) {
        is_met = solvers->sanitize && !(trial->outcome.circumstances.notices & NOTICE_UNSANITIZED);
        fail(&cause, "they did not run");
    }
    for (size_t i = 0; i < solvers->count; i++)
        if (strcmp(needs, solvers->solvers[i].name) == 0)
            is_met =
                !solvers->solvers[i].is_unavailable || fail(&cause, "this processor cannot run it");
    return is_met || fail(error, "%s: the finding needs %s, but %s", path, needs, cause.text);
}

static bool judge_case(struct replayer *replayer, const struct problem *problem,
                       struct trial *trial) {
    const unsigned mode = MODE_THOROUGH | MODE_SANITIZE | MODE_FRESH;
    const struct subject *subject = replayer->executor.subject = &replayer->solvers.subject;
    if (problem != subject->problem) {
        executor_close(&replayer->executor);
        replayer->solvers = chosen_solvers(problem, replayer->planted, replayer->notes);
    }
    if (replayer->is_in_process) {
        subject->judge(subject, trial->input, mode, &trial->outcome);
        return true;
    }
    /* The warm helper is quick, but only a fresh one gives a report its lines. */
    return execute(&replayer->executor, trial->input, mode & ~(unsigned)MODE_FRESH,
                   &trial->outcome) &&
           (!trial->outcome.fault.needs_sanitizers ||
            execute(&replayer->executor, trial->input, mode, &trial->outcome));
}

bool replay_file(struct replayer *replayer, const char *path, bool is_named, struct trial *trial,
                 struct error *error) {
    struct error damage;
    json_auto_t *metadata = read_metadata(path, &damage);
    const char *owner = json_string_value(json_object_get(metadata, "problem"));
    const char *needs = json_string_value(json_object_get(metadata, "needs"));
    const struct problem *problem = replayer->problem;
    if (!problem && owner && !(problem = fuzzed_problem_named(owner)))
        return fail(error, "%s: it belongs to %s, a problem of your own; run check on it", path,
                    owner);
    if (!(trial->input = read_case_file(path, is_named, &problem, error)))
        return false;
    if (!judge_case(replayer, problem, trial))
        return fail(error, "interrupted at %s", display_path(path));
    if (!hold_against_stored(path, problem, trial, error))
        return false;
    if (trial->outcome.verdict || replayer->solvers.subject.mistakes.ids)
        return true;
    return *damage.text ? fail(error, "%s, so what the finding needs is not known", damage.text)
                        : !needs || honour_needs(&replayer->solvers, path, needs, trial, error);
}

void replayer_close(struct replayer *replayer) {
    executor_close(&replayer->executor);
}
