#include "gate/replayer.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/terminal.h"
#include "domain/target/target.h"
#include "games/builtin.h"
#include "import/open.h"
#include "import/stored.h"
#include "run/languages/languages.h"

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
        json_pack("[sO?O?O?I]", root, json_object_get(record, "source"),
                  json_object_get(record, "time_limit"), json_object_get(record, "memory_limit"),
                  (json_int_t)(intptr_t)problem);
    if (!json_equal(key, replayer->solution_key)) {
        const struct chosen_limits limits = {
            .seconds = json_number_value(json_object_get(record, "time_limit")),
            .memory_mb = (long)json_integer_value(json_object_get(record, "memory_limit"))};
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
            (replayer->source ? request_solution(problem, replayer->source, &request, cause)
                              : fail(cause, "it is a finding of a command, which a corpus does not "
                                            "hold: give it with --command"));
        replayer->solution.is_reference =
            problem->oracle.program && !replayer->command &&
            is_same_file(replayer->source, problem->oracle.program->request.source);
        if (replayer->solution.is_reference)
            request = problem->oracle.program->request;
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
        replayer->usual = replayer->solvers.subject;
    }
    replayer->subject = &replayer->solvers.subject;
}

/* Those that the finding was met under, unless the user has chosen others. */
static bool take_limits(struct replayer *replayer, const struct stored *stored,
                        struct error *error) {
    struct subject *subject = &replayer->solvers.subject;
    const json_t *record = json_object_get(stored->metadata, "target");
    const json_t *seconds = json_object_get(record, "time_limit");
    const json_t *megabytes = json_object_get(record, "memory_limit");
    if ((seconds && !(json_number_value(seconds) > 0 && json_number_value(seconds) <= 1e9)) ||
        (megabytes &&
         (json_integer_value(megabytes) < 1 || json_integer_value(megabytes) > 1 << 20)))
        return fail(error, "%s: a limit in its .json file is out of range", stored->path);
    const double time_limit = seconds && replayer->limits.seconds == 0 ? json_number_value(seconds)
                                                                       : replayer->usual.time_limit;
    const long memory_bytes = megabytes && !replayer->limits.memory_mb
                                  ? (long)json_integer_value(megabytes) << 20
                                  : replayer->usual.memory_bytes;
    if (time_limit != subject->time_limit || memory_bytes != subject->memory_bytes)
        executor_close(&replayer->executor);
    subject->time_limit = time_limit;
    subject->memory_bytes = memory_bytes;
    return true;
}

/* A planted mistake, or a debugger, is for the solvers. */
json_t *solutions_in(const struct replayer *replayer, const json_t *metadata) {
    const bool wants_solvers = (replayer->planted.mistakes.ids || replayer->is_in_process) &&
                               !json_object_get(metadata, "parts");
    return wants_solvers ? NULL : json_object_get(metadata, "solutions");
}

bool is_for_other_sources(const struct replayer *replayer, const struct stored *stored) {
    g_autofree char *root = root_of(stored->path);
    g_autofree char *owner = owner_of_finding(stored->path);
    g_autofree char *source =
        recorded_path(root, json_object_get(json_object_get(stored->metadata, "target"), "source"));
    const json_t *invocation =
        json_object_get(json_object_get(stored->metadata, "target"), "invocation");
    AUTO_BUFFER text = {0};
    if (json_object_get(invocation, "targets"))
        return !target_named(owner) ||
               !read_file(target_subject(target_named(owner)).source, LARGE_FILE_BYTES, &text,
                          &(struct error){""}) ||
               strcmp(buffer_text(&text), text_at(invocation, "targets")) != 0;
    if (!source || target_named(owner) ||
        !read_file(source, LARGE_FILE_BYTES, &text, &(struct error){""}))
        return false;
    for (size_t i = 0; target_at(i); i++)
        if (is_same_file(source, target_subject(target_at(i)).source))
            return false;
    for (size_t i = 0; i < replayer->target_sources.count; i++)
        if (is_same_file(source, replayer->target_sources.items[i]))
            return false;
    g_autofree char *name = g_regex_escape_string(owner, (int)strcspn(owner, "."));
    g_autofree char *definition =
        format_text("SF_TARGET(_EACH)?\\s*\\(\\s*%s\\s*[,)]|LLVMFuzzerTestOneInput", name);
    return g_regex_match_simple(definition, text.data, G_REGEX_RAW, 0);
}

static enum fit refuse_lost_target(const struct replayer *replayer, const struct stored *stored,
                                   const char *owner, struct error *error) {
    if (target_at(0) && !is_for_other_sources(replayer, stored)) {
        fail(error,
             "%s: its target, %s, is no longer in the sources. If that was renamed, add --target "
             "and its new name to the command below",
             stored->path, owner);
        return FIT_OUTDATED;
    }
    fail(error, "%s: it belongs to the C target %s, which no source that was given has",
         stored->path, owner);
    return FIT_UNKNOWN;
}

/* Leaves `*problem` NULL if the file's numbers are to decide. */
static enum fit choose_problem(const struct replayer *replayer, const struct stored *stored,
                               const struct problem **problem, struct error *error) {
    const bool is_placed = is_in_corpus(stored->path);
    g_autofree char *owner =
        is_placed ? owner_of_finding(stored->path) : g_strdup(text_at(stored->metadata, "problem"));
    *problem = replayer->problem;
    if (!*problem && !is_placed)
        *problem = only_target(replayer->target_pattern);
    if (!*problem)
        *problem = fuzzed_problem_named(owner);
    if (!*problem)
        *problem = problem_named(text_at(stored->metadata, "problem"));
    if (!*problem && stored->is_trusted)
        *problem = only_target(replayer->target_pattern);
    if (*problem || (!stored->metadata && !target_at(0) && !is_stored_finding(stored->path)))
        return FIT_FULLY;
    if (strcmp(text_at(stored->metadata, "subject"), TARGET_SUBJECT) == 0)
        return refuse_lost_target(replayer, stored, owner, error);
    if (stored->metadata)
        fail(error,
             "%s: it belongs to %s, a problem of your own, and does not name its files. Run check "
             "on it once, which adds them",
             stored->path, owner);
    else if (is_stored_finding(stored->path))
        fail(error, "%s: its .json file is missing, so what it is a finding of is not known",
             stored->path);
    else
        fail(error, "%s: its place does not say which of the targets it is for: give --target",
             stored->path);
    return !stored->metadata && is_stored_finding(stored->path) ? FIT_OUTDATED : FIT_UNKNOWN;
}

static enum fit read_own_finding(struct replayer *replayer, const struct stored *stored,
                                 const char *root, const struct problem **problem,
                                 struct test_case **input, struct error *error) {
    struct error cause;
    if (!(*problem =
              open_problem(replayer, json_object_get(stored->metadata, "parts"), root, &cause))) {
        fail(error, "%s: %s", stored->path, cause.text);
        return FIT_UNKNOWN;
    }
    if (stored->is_trusted)
        json_object_set_new(stored->metadata, "parts", (*problem)->files.describe(*problem, root));
    *input = case_new(*problem);
    return (*problem)->files.takes_finding(*problem, stored->path, stored->metadata, true, *input,
                                           error);
}

static bool has_its_files(const struct replayer *replayer, const struct stored *stored,
                          const char *root, struct error *error) {
    const json_t *parts = json_object_get(stored->metadata, "parts");
    g_autofree char *lost = lost_part(parts, root);
    g_autofree char *source =
        replayer->command ? NULL : recorded_path(root, json_object_get(stored->solution, "source"));
    const char *path = lost ? lost : source;
    return !path || access(path, F_OK) == 0 ||
           fail(error,
                "%s: it needs %s, which is gone. If that has only moved, correct its path in "
                "the finding's .json file",
                stored->path, path);
}

enum fit open_stored(struct replayer *replayer, const struct stored *stored,
                     struct test_case **input, struct error *error) {
    const bool has_parts = json_object_get(stored->metadata, "parts") != NULL;
    g_autofree char *root = root_of(stored->path);
    const struct problem *problem = NULL;
    struct error cause;
    if (!has_its_files(replayer, stored, root, error))
        return FIT_OUTDATED;
    const enum fit fit = has_parts
                             ? read_own_finding(replayer, stored, root, &problem, input, error)
                             : choose_problem(replayer, stored, &problem, error);
    if (fit != FIT_FULLY)
        return fit;
    if (!has_parts && !(*input = read_case_file(stored->path, stored->is_named, &problem, error)))
        return FIT_UNKNOWN;
    if (!has_parts && !stored->solution && !replayer->command) {
        open_solvers(replayer, problem);
        if (!take_limits(replayer, stored, error) ||
            (replayer->subject->recall && !replayer->subject->recall(stored->path, error)))
            return FIT_UNKNOWN;
    } else if (!open_solution(replayer, problem, stored->solution, root, &cause)) {
        fail(error, "%s: %s", stored->path, cause.text);
        return FIT_UNKNOWN;
    }
    replayer->executor.subject = replayer->subject;
    return FIT_FULLY;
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
