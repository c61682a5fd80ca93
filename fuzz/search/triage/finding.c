#include "search/triage/finding.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "store/findings.h"

static const char *needs_of(const struct subject *subject, const struct fault *fault) {
    const char *needs = subject->needs ? subject->needs(subject, fault) : NULL;
    if (fault->needs_sanitizers)
        return "sanitizers";
    return needs ? needs : "";
}

struct finding *findings_add(struct findings *findings, const struct subject *subject,
                             const struct trial *failure) {
    const struct problem *problem = subject->problem;
    findings->items = grow(findings->items, findings->count, sizeof *findings->items);
    struct finding *finding = &findings->items[findings->count++];
    *finding = (struct finding){
        .problem = problem,
        .subject = format_text("%s", subject->name),
        .trial = {.input = case_clone(problem, failure->input), .outcome = failure->outcome},
        .variant = subject->variant};
    SET_TEXT(finding->needs, "%s", needs_of(subject, &failure->outcome.fault));

    if (subject->widen_path && failure->outcome.fault.path.is_known)
        subject->widen_path(&finding->trial.outcome.fault.path);
    struct answers *answers = &finding->trial.outcome.answers;
    struct error ignored;
    if ((failure->outcome.circumstances.drop && !answers->has_expected) ||
        case_answer(problem, failure->input, EFFORT_FINAL, &finding->expected, &ignored) !=
            REPLY_YES)
        buffer_free(&finding->expected);
    else if (!answers->has_expected)
        show_excerpt(finding->expected.data, finding->expected.length, answers->expected);
    answers->has_expected |= finding->expected.data != NULL;
    const char *remark =
        problem->files.remark ? problem->files.remark(problem, failure->input) : NULL;
    if (remark)
        add_detail(&finding->trial.outcome, remark);
    return finding;
}

void finding_forget_explanation(struct finding *finding) {
    free(finding->diff);
    free(finding->untested_diff);
    free(finding->untested_reason);
    free(finding->partial.diff);
    free(finding->partial.input);
    free(finding->partial.expected);
    free(finding->apply);
    strings_free(&finding->operators);
}

void findings_drop_last(struct findings *findings) {
    struct finding *finding = &findings->items[--findings->count];
    free(finding->subject);
    free(finding->trial.input);
    buffer_free(&finding->expected);
    free(finding->unshrunk);
    free(finding->diagnosis);
    free(finding->cost);
    free(finding->unset_variable);
    finding_forget_explanation(finding);
    free(finding->test);
    free(finding->path);
    free(finding->save_error);
    free(finding->reproduce);
    free(finding->trace);
}

void findings_free(struct findings *findings) {
    while (findings->count > 0)
        findings_drop_last(findings);
    g_clear_pointer(&findings->items, free);
}

void add_setup(json_t *metadata, const struct subject *subject, const char *root) {
    if (subject->problem->files.describe)
        json_object_set_new(metadata, "parts",
                            subject->problem->files.describe(subject->problem, root));
    if (!subject->describe && !subject->source)
        return;
    json_t *record = json_pack("{so*}", "source", path_record(root, subject->source));
    add_build(record, subject->flags);
    if (!subject->describe) {
        if (subject->add_invocation)
            subject->add_invocation(subject, record, root);
        json_object_set_new(metadata, "target", record);
        return;
    }
    json_object_update_new(record, subject->describe(subject));
    json_object_set_new(metadata, "subject",
                        json_text(subject->source ? file_name(subject->source) : "a command"));
    json_object_set_new(metadata, "solutions", json_pack("[o]", record));
}

json_t *plain_metadata(const struct subject *subject) {
    return json_pack("{si so sn so}", "format", CORPUS_FORMAT, "problem",
                     json_text(subject->problem->name), "kind", "subject",
                     json_text(subject->name));
}

/* One input may show other faults in other solutions, so each has its own kind. */
static json_t *metadata_of(const struct finding *finding, const struct subject *subject,
                           const char *root) {
    const struct outcome *outcome = &finding->trial.outcome;
    json_t *metadata = plain_metadata(subject);
    json_auto_t *failure = json_pack("{ss so}", "kind", verdict_name(outcome->verdict), "needs",
                                     json_text(*finding->needs ? finding->needs : NULL));
    json_object_update_new(
        metadata,
        json_pack("{ss? so so ss? so}", "solver",
                  *outcome->fault.solver ? outcome->fault.solver : NULL, "step",
                  json_integer_if(outcome->divergence.is_known, outcome->divergence.step), "seed",
                  json_integer_if(finding->engine != NULL, (json_int_t)finding->seed), "engine",
                  finding->engine ? finding->engine->name : NULL, "fault",
                  json_sprintf("%016" PRIx64, fault_signature(outcome))));
    json_object_update(metadata, failure);
    add_setup(metadata, subject, root);
    json_t *solution = json_array_get(json_object_get(metadata, "solutions"), 0);
    json_object_update(solution, failure);
    if (finding->runs > 0)
        json_object_set_new(solution, "runs", json_integer(finding->runs));
    return metadata;
}

static struct finding_files files_of(const struct finding *finding, const struct subject *subject,
                                     const struct test_case *input, const char *root) {
    const struct problem *problem = subject->problem;
    const char *given = case_path(problem, input);
    struct finding_files files = {.input = case_text(problem, input),
                                  .metadata = metadata_of(finding, subject, root)};
    if (given && strcmp(given, "-") != 0)
        json_object_set_new(files.metadata, "given", path_record(root, given));
    if (finding->expected.data && input == finding->trial.input)
        buffer_add(&files.answer, finding->expected.data, finding->expected.length);
    return files;
}

static char *save_input(const struct finding *finding, const struct subject *subject,
                        const struct test_case *input, const char *root, struct error *error) {
    g_autofree char *folder = regressions_folder(root, subject->problem->name);
    struct finding_files files = files_of(finding, subject, input, root);
    char *path = store_finding(folder, &files, error);
    finding_files_free(&files);
    return path;
}

void finding_save(struct finding *finding, const struct subject *subject, const char *root) {
    struct error error;
    g_autofree char *unshrunk =
        finding->unshrunk ? save_input(finding, subject, finding->unshrunk, root, &error) : NULL;
    if (!finding->unshrunk || unshrunk)
        finding->path = save_input(finding, subject, finding->trial.input, root, &error);
    if (!finding->path)
        finding->save_error = format_text("%s", error.text);
}

bool is_saved(const struct subject *subject, const struct trial *failure, const char *root) {
    g_autofree char *folder = regressions_folder(root, subject->problem->name);
    struct finding finding = {.trial = *failure};
    SET_TEXT(finding.needs, "%s", needs_of(subject, &failure->outcome.fault));
    struct finding_files files = files_of(&finding, subject, failure->input, root);
    const bool is_held = holds_finding(folder, &files);
    finding_files_free(&files);
    return is_held;
}
