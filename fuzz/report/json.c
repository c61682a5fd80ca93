/* Findings as JSON. docs/commands.md lists the keys, and none may be taken away. */
#include <inttypes.h>

#include "check/cost.h"
#include "games/triage.h"
#include "report/findings.h"

static json_t *text_or_null(const char *text) {
    return json_text(*text ? text : NULL);
}

json_t *feature_names(const struct problem *problem, feature_set features) {
    json_t *names = json_array();
    for (; features; features &= features - 1)
        json_array_append_new(
            names, json_string(problem->domain.features.items[__builtin_ctzll(features)].name));
    return names;
}

static json_t *mistakes_json(const struct problem *problem, uint64_t ids) {
    json_t *names = json_array();
    for (; ids; ids &= ids - 1)
        json_array_append_new(
            names, json_string(game_of(problem)->model->mistakes[__builtin_ctzll(ids)].name));
    return names;
}

static void add_diagnosis(json_t *object, const struct finding *finding) {
    const struct diagnosis diagnosis = diagnosis_of(finding);
    const struct problem *problem = finding->problem;
    const struct mistake *first =
        diagnosis.alike ? &game_of(problem)->model->mistakes[__builtin_ctzll(diagnosis.alike)]
                        : &(struct mistake){0};
    json_object_set_new(object, "mistake", json_text(first->name));
    json_object_set_new(object, "mistakes", mistakes_json(problem, diagnosis.alike));
    json_object_set_new(object, "combined_mistakes",
                        mistakes_json(problem, diagnosis.alike ? 0 : diagnosis.mistakes.ids));
    json_object_set_new(object, "explanation", json_text(first->explanation));
    json_object_set_new(object, "rule", json_text(first->rule));
    json_object_set_new(object, "situations", feature_names(problem, diagnosis.situations));
    json_object_set_new(object, "twin", json_text(diagnosis.twin ? diagnosis.twin->name : NULL));
}

static json_t *cost_json(const struct cost *cost) {
    if (!cost || (!*cost->account && !cost->point_count && !cost->hottest_line))
        return json_null();
    json_t *points = json_array();
    for (const struct cost_point *point = cost->points; point < cost->points + cost->point_count;
         point++)
        json_array_append_new(points,
                              json_pack("{sI sf}", "size", (json_int_t)point->size,
                                        cost->is_counted ? "steps" : "microseconds", point->work));
    return json_pack("{so so so so so}", "input", text_or_null(cost->account), "growth", points,
                     "power", cost->point_count ? json_real(cost->power) : json_null(),
                     "hottest_line", json_integer_if(cost->hottest_line, cost->hottest_line),
                     "hottest_share",
                     cost->hottest_line ? json_real(cost->hottest_share) : json_null());
}

static void add_explanation(json_t *object, const struct finding *finding) {
    json_t *suspects = json_array();
    for (const struct suspect *suspect = finding->suspects;
         suspect < finding->suspects + finding->suspect_count; suspect++)
        json_array_append_new(suspects, json_pack("{si so so so}", "line", suspect->line, "file",
                                                  text_or_null(suspect->file), "text",
                                                  json_text(suspect->text), "reason",
                                                  json_text(suspect->reason)));
    json_object_set_new(object, "suspects", suspects);
    json_object_set_new(object, "unset_variable", json_text(finding->unset_variable));
    json_object_set_new(object, "cost", cost_json(finding->cost));
    const struct partial_fix *partial = &finding->partial;
    json_object_set_new(object, "ran_out_of_time", json_boolean(finding->ran_out_of_time));
    json_object_set_new(object, "partial_fix",
                        partial->diff
                            ? json_pack("{so si si so so}", "diff", json_text(partial->diff),
                                        "mended", partial->mended, "failing", partial->failing,
                                        "input", json_text(partial->input), "expected",
                                        json_text(partial->expected))
                            : json_null());
    json_object_set_new(object, "untested_edit",
                        finding->untested_diff
                            ? json_pack("{so so}", "diff", json_text(finding->untested_diff),
                                        "reason", json_text(finding->untested_reason))
                            : json_null());
    json_object_set_new(object, "explain_seconds", json_real(finding->explain_seconds));
    json_object_set_new(object, "fix",
                        finding->diff
                            ? json_pack("{so so so sI sb}", "diff", json_text(finding->diff),
                                        "apply", json_text(finding->apply), "operators",
                                        strings_json(&finding->operators), "cases",
                                        (json_int_t)finding->fix_cases, "only_given_inputs",
                                        !finding->problem->domain.generate)
                            : json_null());
}

json_t *finding_json(const struct finding *finding) {
    const struct outcome *outcome = &finding->trial.outcome;
    const struct divergence *divergence = &outcome->divergence;
    AUTO_BUFFER input = case_text(finding->problem, finding->trial.input);
    json_t *object = json_object();
    json_object_set_new(object, "problem", json_text(finding->problem->name));
    json_object_set_new(object, "kind", json_string(verdict_name(outcome->verdict)));
    json_object_set_new(object, "input", json_text(input.data));
    json_object_set_new(
        object, "expected",
        json_text(outcome->answers.has_expected ? outcome->answers.expected : NULL));
    json_object_set_new(object, "actual", json_text(outcome->answers.actual));
    json_object_set_new(object, "other_actual", text_or_null(outcome->answers.other_actual));
    json_object_set_new(object, "subject", json_text(finding->subject));
    json_object_set_new(object, "solver", text_or_null(outcome->fault.solver));
    json_object_set_new(object, "fault", json_sprintf("%016" PRIx64, fault_signature(outcome)));
    json_object_set_new(object, "site", text_or_null(outcome->fault.site));
    json_object_set_new(object, "detail", text_or_null(outcome->fault.detail));
    json_object_set_new(object, "line", json_integer_if(outcome->fault.line, outcome->fault.line));
    json_object_set_new(object, "step", json_integer_if(divergence->is_known, divergence->step));
    json_object_set_new(object, "cell",
                        divergence->row ? json_pack("[ii]", divergence->row, divergence->column)
                                        : json_null());
    json_object_set_new(object, "divergence", text_or_null(divergence->text));
    add_diagnosis(object, finding);
    add_explanation(object, finding);
    json_object_set_new(object, "engine",
                        json_text(finding->engine ? finding->engine->name : NULL));
    json_object_set_new(object, "first_hit",
                        finding->engine
                            ? json_pack("{sf sI}", "seconds", finding->first_hit_seconds, "cases",
                                        (json_int_t)finding->first_hit_cases)
                            : json_null());
    json_object_set_new(object, "test", json_text(finding->test));
    json_object_set_new(object, "needs", text_or_null(finding->needs));
    json_object_set_new(object, "path", json_text(finding->path));
    json_object_set_new(object, "save_error", json_text(finding->save_error));
    json_object_set_new(object, "reproduce", json_text(finding->reproduce));
    json_object_set_new(object, "trace", json_text(finding->trace));
    return object;
}
