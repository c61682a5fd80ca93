#include "triage/replay.h"

#include <glib.h>
#include <string.h>

#include "base/terminal.h"
#include "engine/engine.h"
#include "languages/languages.h"
#include "problems/builtin.h"
#include "problems/stored.h"
#include "problems/target/target.h"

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
static bool honour_needs(const struct replayer *replayer, const char *path, const char *needs,
                         struct trial *trial, struct error *error) {
    const struct solver_subject *solvers = &replayer->solvers;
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
        is_met = (replayer->subject == &solvers->subject
                      ? solvers->sanitize != NULL
                      : program_is_sanitized(&replayer->solution.program)) &&
                 !(trial->outcome.circumstances.notices & NOTICE_UNSANITIZED);
        fail(&cause, "they did not run");
    }
    for (size_t i = 0; i < solvers->count; i++)
        if (strcmp(needs, solvers->solvers[i].name) == 0)
            is_met =
                !solvers->solvers[i].is_unavailable || fail(&cause, "this processor cannot run it");
    return is_met || fail(error, "%s: the finding needs %s, but %s", path, needs, cause.text);
}

static const struct problem *open_problem(struct replayer *replayer, json_t *record,
                                          const char *root, struct error *error) {
    json_auto_t *key = json_pack("[so]", root, json_deep_copy(record));
    json_object_del(json_array_get(key, 1), "fingerprints");
    struct opened_problem *opened = replayer->opened;
    while (opened && opened < replayer->opened + replayer->opened_count &&
           !json_equal(opened->key, key))
        opened++;
    if (!opened || opened == replayer->opened + replayer->opened_count) {
        struct problem_request request = {.parts = recorded_parts(record, root),
                                          .gives_answers = true,
                                          .judges = true,
                                          .jobs = usable_cores(""),
                                          .corpus = root};
        request.makes_inputs = replayer->makes_inputs && request.parts.reference &&
                               (has_validator(&request.parts) || request.parts.generators.count ||
                                request.parts.folder);
        replayer->opened = grow(replayer->opened, replayer->opened_count, sizeof *opened);
        opened = &replayer->opened[replayer->opened_count++];
        opened->key = json_incref(key);
        opened->problem = problem_open(request, NULL, replayer->notes, &opened->error);
        problem_parts_free(&request.parts);
    }
    *error = opened->error;
    return opened->problem;
}

static bool open_solution(struct replayer *replayer, const struct problem *problem, json_t *record,
                          const char *root, struct error *error) {
    json_auto_t *key =
        json_pack("[sOI]", root, record ? record : json_null(), (json_int_t)(intptr_t)problem);
    if (!json_equal(key, replayer->solution_key)) {
        const struct chosen_limits limits = {
            json_number_value(json_object_get(record, "time_limit")),
            (long)json_integer_value(json_object_get(record, "memory_limit"))};
        struct error *cause = &replayer->build_error;
        struct program_request request =
            replayer->command ? request_command(replayer->command) : (struct program_request){0};
        executor_close(&replayer->executor);
        program_close(&replayer->solution.program);
        json_decref(replayer->solution_key);
        replayer->solution_key = json_incref(key);
        free(replayer->source);
        replayer->source = recorded_path(root, json_object_get(record, "source"));
        const bool is_known =
            replayer->command ||
            (replayer->source ? request_source(replayer->source, FOR_SOLVING, &request, cause)
                              : fail(cause, "it is a finding of a command, which a corpus does not "
                                            "hold: give it with --command"));
        request.sanitizing = SANITIZED;
        if (is_known && solution_open(&replayer->solution, problem, request, limits, cause))
            *cause->text = '\0';
        add_notes(replayer->notes, &replayer->solution.program.notes);
    }
    replayer->subject = &replayer->solution.subject;
    *error = replayer->build_error;
    return !*error->text;
}

static void open_solvers(struct replayer *replayer, const struct problem *problem) {
    if (replayer->subject != &replayer->solvers.subject || problem != replayer->subject->problem) {
        executor_close(&replayer->executor);
        replayer->solvers = chosen_solvers(problem, replayer->planted, replayer->notes);
    }
    replayer->subject = &replayer->solvers.subject;
}

/* A planted mistake, or a debugger, is for the solvers. */
static json_t *solutions_in(const struct replayer *replayer, const json_t *metadata) {
    const bool wants_solvers = (replayer->planted.mistakes.ids || replayer->is_in_process) &&
                               !json_object_get(metadata, "parts");
    return wants_solvers ? NULL : json_object_get(metadata, "solutions");
}

size_t count_subjects(const struct replayer *replayer, const char *path) {
    struct error ignored;
    json_auto_t *metadata = read_metadata(path, &ignored);
    return replayer->command
               ? 1
               : (size_t)max_int(1, (int)json_array_size(solutions_in(replayer, metadata)));
}

static struct test_case *read_own_finding(struct replayer *replayer, json_t *parts,
                                          const char *path, const char *root,
                                          const struct problem **problem, struct error *error) {
    struct error cause;
    if (!(*problem = open_problem(replayer, parts, root, &cause))) {
        fail(error, "%s: %s", path, cause.text);
        return NULL;
    }
    g_autofree struct test_case *input = case_new(*problem);
    return (*problem)->takes_finding(*problem, path, true, input, error) == REPLY_YES
               ? g_steal_pointer(&input)
               : NULL;
}

struct test_case *open_stored(struct replayer *replayer, const char *path, bool is_named,
                              size_t index, struct error *error) {
    struct error cause;
    json_auto_t *metadata = read_metadata(path, &cause);
    json_t *parts = json_object_get(metadata, "parts");
    json_t *solution = json_array_get(solutions_in(replayer, metadata), index);
    g_autofree char *root = root_of(path);
    const char *owner = text_at(metadata, "problem");
    const struct problem *problem = replayer->problem;
    if (json_integer_value(json_object_get(metadata, "format")) > CORPUS_FORMAT) {
        fail(error, "%s: it was stored by a later release of sharkfuzz", path);
        return NULL;
    }
    if (!problem && !*owner && target_at(0)) {
        fail(error, "%s: its place does not say which of the targets it is for: give --target",
             path);
        return NULL;
    }
    if (!parts && !problem && *owner && !(problem = fuzzed_problem_named(owner))) {
        fail(error,
             strcmp(text_at(metadata, "subject"), TARGET_SUBJECT) == 0
                 ? "%s: it belongs to the C target %s, which no source that was given has"
                 : "%s: it belongs to %s, a problem of your own, and does not name its files. Run "
                   "check on it once, which adds them",
             path, owner);
        return NULL;
    }
    g_autofree struct test_case *input =
        parts ? read_own_finding(replayer, parts, path, root, &problem, error)
              : read_case_file(path, is_named, &problem, error);
    if (!input)
        return NULL;
    if (!parts && !solution && !replayer->command)
        open_solvers(replayer, problem);
    else if (!open_solution(replayer, problem, solution, root, &cause) &&
             !fail(error, "%s: %s", path, cause.text))
        return NULL;
    replayer->executor.subject = replayer->subject;
    return g_steal_pointer(&input);
}

static bool judge_case(struct replayer *replayer, struct trial *trial) {
    const unsigned mode = MODE_THOROUGH | MODE_SANITIZE | MODE_FRESH;
    const struct subject *subject = replayer->subject;
    if (replayer->is_in_process) {
        subject->judge(subject, trial->input, mode, &trial->outcome);
        return true;
    }
    /* The core's warm helper is quick, but only a fresh one gives a report its lines. */
    const bool starts_warm = !subject->is_isolated && !subject->draws;
    if (starts_warm &&
        !execute(&replayer->executor, trial->input, mode & ~(unsigned)MODE_FRESH, &trial->outcome))
        return false;
    return (starts_warm && !trial->outcome.fault.needs_sanitizers) ||
           execute(&replayer->executor, trial->input, mode, &trial->outcome);
}

bool replay_file(struct replayer *replayer, const char *path, bool is_named, size_t index,
                 struct trial *trial, struct error *error) {
    struct error damage;
    json_auto_t *metadata = read_metadata(path, &damage);
    g_autofree char *answer = companion_of(path, ".out");
    const char *needs = text_at(metadata, "needs");
    const struct outcome *outcome = &trial->outcome;
    if (!(trial->input = open_stored(replayer, path, is_named, index, error)))
        return false;
    if (!judge_case(replayer, trial))
        return fail(error, "interrupted at %s", display_path(path));
    if (outcome->verdict == VERDICT_UNJUDGED)
        return fail(error, "%s: %s", path, outcome->fault.detail);
    if (!hold_against_stored(path, replayer->subject->problem, trial, error))
        return false;
    if (outcome->verdict || replayer->subject->mistakes.ids)
        return true;
    if (replayer->subject->draws && outcome->circumstances.was_not_compared &&
        *text_at(metadata, "kind"))
        return fail(error, "%s: the target now drops this case, so nothing was compared", path);
    if (answer && (outcome->circumstances.notices & NOTICE_NO_ORACLE))
        return fail(error, "%s: the reference gave no answer in time", path);
    return *damage.text ? fail(error, "%s, so what the finding needs is not known", damage.text)
                        : !*needs || honour_needs(replayer, path, needs, trial, error);
}

void replayer_close(struct replayer *replayer) {
    executor_close(&replayer->executor);
    program_close(&replayer->solution.program);
    json_decref(replayer->solution_key);
    free(replayer->source);
    for (size_t i = 0; i < replayer->opened_count; i++) {
        problem_close(replayer->opened[i].problem);
        json_decref(replayer->opened[i].key);
    }
    free(replayer->opened);
}
