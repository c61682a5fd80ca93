#include "triage/finding.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "problems/stored.h"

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
    if ((failure->outcome.circumstances.notices & NOTICE_NO_ORACLE) ||
        problem->answer(problem, failure->input, EFFORT_FINAL, &finding->expected, &ignored) !=
            REPLY_YES)
        buffer_free(&finding->expected);
    else if (!answers->has_expected)
        show_excerpt(finding->expected.data, finding->expected.length, answers->expected);
    answers->has_expected |= finding->expected.data != NULL;
    const char *remark = problem->remark ? problem->remark(problem, failure->input) : NULL;
    finding->test = problem->as_test ? problem->as_test(problem, failure->input) : NULL;
    if (remark)
        add_detail(&finding->trial.outcome, remark);
    return finding;
}

void note_twin(struct finding *finding, const struct problem *twin) {
    g_autofree char *sentence =
        format_text("It is right for %s, the twin of this problem on another judge. If that is the "
                    "one you mean, check it as %s.",
                    twin->name, twin->name);
    finding->twin = twin;
    finding->diagnosis.situations = 0;
    add_detail(&finding->trial.outcome, sentence);
}

void findings_free(struct findings *findings) {
    for (struct finding *finding = findings->items; findings->count-- > 0; finding++) {
        free(finding->subject);
        free(finding->trial.input);
        buffer_free(&finding->expected);
        free(finding->diff);
        free(finding->partial.diff);
        free(finding->partial.input);
        free(finding->partial.expected);
        free(finding->apply);
        free(finding->test);
        strings_free(&finding->operators);
        free(finding->path);
        free(finding->save_error);
        free(finding->reproduce);
        free(finding->trace);
    }
    free(findings->items);
    *findings = (struct findings){0};
}

void add_setup(json_t *metadata, const struct subject *subject, const char *root) {
    if (subject->problem->describe)
        json_object_set_new(metadata, "parts", subject->problem->describe(subject->problem, root));
    if (!subject->describe)
        return;
    json_t *solution = subject->describe(subject, root);
    const char *source = text_at(solution, "source");
    json_object_set_new(metadata, "subject",
                        json_string(*source ? file_name(source) : "a command"));
    json_object_set_new(metadata, "solutions", json_pack("[o]", solution));
}

static json_t *metadata_of(const struct finding *finding) {
    const struct outcome *outcome = &finding->trial.outcome;
    return json_pack("{si so ss so ss? so so ss? so so}", "format", CORPUS_FORMAT, "problem",
                     json_text(finding->problem->name), "kind", verdict_name(outcome->verdict),
                     "subject", json_text(finding->subject), "solver",
                     *outcome->fault.solver ? outcome->fault.solver : NULL, "step",
                     json_integer_if(outcome->divergence.is_known, outcome->divergence.step),
                     "seed", json_integer_if(finding->engine != NULL, (json_int_t)finding->seed),
                     "engine", finding->engine ? finding->engine->name : NULL, "fault",
                     json_sprintf("%016" PRIx64, fault_signature(outcome)), "needs",
                     json_text(*finding->needs ? finding->needs : NULL));
}

void finding_save(struct finding *finding, const struct subject *subject, const char *root) {
    g_autofree char *folder = regressions_folder(root, finding->problem->name);
    AUTO_BUFFER text = case_text(finding->problem, finding->trial.input);
    g_autofree char *path = stored_path(folder, &text);
    json_auto_t *metadata = metadata_of(finding);
    add_setup(metadata, subject, root);
    add_earlier_solutions(metadata, path);
    g_autofree char *dump = json_dumps(metadata, JSON_INDENT(2));
    struct error error;
    finding->path =
        store_case(folder,
                   (struct stored_case){&text, finding->expected.data ? &finding->expected : NULL,
                                        NULL, dump, subject->describe != NULL},
                   &error);
    if (!finding->path)
        finding->save_error = format_text("%s", error.text);
}
