#include "engine/finding.h"

#include <stdlib.h>

#include "base/json.h"
#include "engine/corpus.h"

struct finding *findings_add(struct findings *findings, const struct subject *subject,
                             const struct trial *failure) {
    findings->items = reallocate(findings->items, (findings->count + 1) * sizeof *findings->items);
    struct finding *finding = &findings->items[findings->count++];
    *finding = (struct finding){.problem = subject->problem,
                                .subject = subject->name,
                                .trial = *failure,
                                .mistake = NO_MISTAKE};
    return finding;
}

void findings_free(struct findings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        free(findings->items[i].path);
        free(findings->items[i].save_error);
        free(findings->items[i].reproduce);
        free(findings->items[i].trace);
    }
    free(findings->items);
    *findings = (struct findings){0};
}

static char *metadata_text(const struct finding *finding) {
    const struct outcome *outcome = &finding->trial.outcome;
    json_t *metadata =
        json_pack("{si ss ss so ss? so so}", "format", CORPUS_FORMAT, "problem",
                  finding->problem->name, "kind", verdict_name(outcome->verdict), "subject",
                  json_text(finding->subject), "solver", outcome->solver, "step",
                  json_integer_if(outcome->divergence.is_known, outcome->divergence.step), "seed",
                  json_integer_if(finding->has_seed, (json_int_t)finding->seed));
    char *json = json_dumps(metadata, JSON_INDENT(2));
    char *text = format_text("%s\n", json);
    free(json);
    json_decref(metadata);
    return text;
}

void finding_save(struct finding *finding, const char *root) {
    char *folder = regressions_folder(root, finding->problem);
    char *metadata = metadata_text(finding);
    struct stored_case stored = {&finding->trial.input, finding->trial.outcome.expected, NULL,
                                 metadata};
    struct error error;
    finding->path = store_case(finding->problem, folder, stored, &error);
    if (!finding->path)
        finding->save_error = format_text("%s", error.text);
    free(metadata);
    free(folder);
}
