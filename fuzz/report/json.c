/* Findings and summaries as JSON. docs/commands.md lists the keys, and none may be taken away. */
#include <inttypes.h>
#include <stdlib.h>

#include "report/findings.h"

static json_t *text_or_null(const char *text) {
    return json_text(*text ? text : NULL);
}

static json_t *feature_names(const struct problem *problem, feature_set features) {
    json_t *names = json_array();
    for (; features; features &= features - 1)
        json_array_append_new(names,
                              json_string(problem->features[__builtin_ctzll(features)].name));
    return names;
}

static void add_diagnosis(json_t *object, const struct finding *finding) {
    const struct mistake *catalogue = finding->problem->mistakes;
    const struct mistake *first =
        finding->mistakes ? &catalogue[finding->mistake.id] : &(struct mistake){0};
    json_t *names = json_array();
    for (uint64_t left = finding->mistakes; left; left &= left - 1)
        json_array_append_new(names, json_string(catalogue[__builtin_ctzll(left)].name));
    json_object_set_new(object, "mistake", json_text(first->name));
    json_object_set_new(object, "mistakes", names);
    json_object_set_new(object, "explanation", json_text(first->explanation));
    json_object_set_new(object, "rule", json_text(first->rule));
    json_object_set_new(object, "situations", feature_names(finding->problem, finding->situations));
}

static json_t *finding_json(const struct finding *finding) {
    const struct outcome *outcome = &finding->trial.outcome;
    const struct divergence *divergence = &outcome->divergence;
    char *input = case_text(finding->problem, &finding->trial.input);
    json_t *object = json_object();
    json_object_set_new(object, "problem", json_string(finding->problem->name));
    json_object_set_new(object, "kind", json_string(verdict_name(outcome->verdict)));
    json_object_set_new(object, "input", json_string(input));
    json_object_set_new(object, "expected", json_sprintf("%ld", outcome->expected));
    json_object_set_new(object, "actual", json_text(outcome->actual));
    json_object_set_new(object, "other_actual", text_or_null(outcome->other_actual));
    json_object_set_new(object, "subject", json_text(finding->subject));
    json_object_set_new(object, "solver", json_text(outcome->solver));
    json_object_set_new(object, "fault", json_sprintf("%016" PRIx64, fault_signature(outcome)));
    json_object_set_new(object, "detail", text_or_null(outcome->detail));
    json_object_set_new(object, "line", json_integer_if(outcome->line, outcome->line));
    json_object_set_new(object, "step", json_integer_if(divergence->is_known, divergence->step));
    json_object_set_new(object, "cell",
                        divergence->row ? json_pack("[ii]", divergence->row, divergence->column)
                                        : json_null());
    json_object_set_new(object, "divergence", text_or_null(divergence->text));
    add_diagnosis(object, finding);
    json_object_set_new(object, "path", json_text(finding->path));
    json_object_set_new(object, "save_error", json_text(finding->save_error));
    json_object_set_new(object, "reproduce", json_text(finding->reproduce));
    json_object_set_new(object, "trace", json_text(finding->trace));
    free(input);
    return object;
}

json_t *report_json(uint64_t cases, const struct findings *findings) {
    json_t *list = json_array();
    for (size_t i = 0; i < findings->count; i++)
        json_array_append_new(list, finding_json(&findings->items[i]));
    return json_pack("{sI so}", "cases", (json_int_t)cases, "findings", list);
}

json_t *tally_json(const struct problem *problem, const struct tally *tally) {
    return json_pack("{ss sI sI sf so so so}", "problem", problem->name, "cases",
                     (json_int_t)tally->cases, "failing_cases", (json_int_t)tally->failures,
                     "seconds", tally->seconds, "digest",
                     json_sprintf("%016" PRIx64, tally->digest), "features_reached",
                     feature_names(problem, tally->reached), "features_missed",
                     feature_names(problem, all_features(problem) & ~tally->reached));
}
