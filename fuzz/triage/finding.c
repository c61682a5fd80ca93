#include "triage/finding.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "store/corpus.h"

/* The first kernel, and the default, run everywhere. */
static bool is_special_kernel(const struct problem *problem, const char *name) {
    struct solver solvers[MAX_SOLVERS];
    const size_t count = problem->stepper ? problem->stepper->core_solvers(solvers) : 0;
    for (size_t i = 1; i + 1 < count; i++)
        if (strcmp(solvers[i].name, name) == 0)
            return true;
    return false;
}

struct finding *findings_add(struct findings *findings, const struct subject *subject,
                             const struct trial *failure) {
    const struct problem *problem = subject->problem;
    findings->items = grow(findings->items, findings->count, sizeof *findings->items);
    struct finding *finding = &findings->items[findings->count++];
    *finding = (struct finding){.problem = problem,
                                .subject = format_text("%s", subject->name),
                                .trial = {case_clone(problem, failure->input), failure->outcome},
                                .diagnosis = named_diagnosis(subject->mistakes)};
    if (failure->outcome.fault.needs_sanitizers)
        SET_TEXT(finding->needs, "sanitizers");
    else if (is_special_kernel(problem, failure->outcome.fault.solver))
        SET_TEXT(finding->needs, "%s", failure->outcome.fault.solver);
    struct answers *answers = &finding->trial.outcome.answers;
    struct error ignored;
    if ((!answers->has_expected && subject->is_program) ||
        problem->answer(problem, failure->input, EFFORT_FINAL, &finding->expected, &ignored) !=
            REPLY_YES)
        buffer_free(&finding->expected);
    else if (!answers->has_expected)
        show_answer(finding->expected.data, finding->expected.length, answers->expected);
    answers->has_expected |= finding->expected.data != NULL;
    return finding;
}

void findings_free(struct findings *findings) {
    for (struct finding *finding = findings->items; findings->count-- > 0; finding++) {
        free(finding->subject);
        free(finding->trial.input);
        buffer_free(&finding->expected);
        free(finding->diff);
        free(finding->path);
        free(finding->save_error);
        free(finding->reproduce);
        free(finding->trace);
    }
    free(findings->items);
    *findings = (struct findings){0};
}

static char *metadata_text(const struct finding *finding) {
    const struct outcome *outcome = &finding->trial.outcome;
    json_t *metadata =
        json_pack("{si so ss so ss? so so ss? so so}", "format", CORPUS_FORMAT, "problem",
                  json_text(finding->problem->name), "kind", verdict_name(outcome->verdict),
                  "subject", json_text(finding->subject), "solver",
                  *outcome->fault.solver ? outcome->fault.solver : NULL, "step",
                  json_integer_if(outcome->divergence.is_known, outcome->divergence.step), "seed",
                  json_integer_if(finding->engine != NULL, (json_int_t)finding->seed), "engine",
                  finding->engine ? finding->engine->name : NULL, "fault",
                  json_sprintf("%016" PRIx64, fault_signature(outcome)), "needs",
                  json_text(*finding->needs ? finding->needs : NULL));
    char *json = json_dumps(metadata, JSON_INDENT(2));
    char *text = format_text("%s\n", json);
    free(json);
    json_decref(metadata);
    return text;
}

void finding_save(struct finding *finding, const char *root) {
    char *folder = regressions_folder(root, finding->problem);
    char *metadata = metadata_text(finding);
    const struct stored_case stored = {
        finding->trial.input, finding->expected.data ? &finding->expected : NULL, NULL, metadata};
    struct error error;
    finding->path = store_case(finding->problem, folder, stored, &error);
    if (!finding->path)
        finding->save_error = format_text("%s", error.text);
    free(metadata);
    free(folder);
}
