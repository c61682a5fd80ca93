#include "report/reread.h"

#include <glib.h>
#include <string.h>

#include "domain/target/target.h"

/* It can read and print the target's cases, but has none of its code. */
static const struct problem *problem_called(const char *name) {
    static GHashTable *problems;
    problems = problems ? problems : g_hash_table_new(g_str_hash, g_str_equal);
    struct problem *problem = g_hash_table_lookup(problems, name);
    if (!problem) {
        problem = g_memdup2(&any_target, sizeof any_target);
        problem->name = g_intern_string(name);
        problem->files.remark = NULL;
        g_hash_table_insert(problems, (void *)problem->name, problem);
    }
    return problem;
}

static void take_finding(struct entry *entry, const json_t *reported) {
    const struct problem *problem = problem_called(text_at(reported, "problem"));
    const char *input = text_at(reported, "input");
    struct trial trial = {.input = case_new(problem), .outcome.verdict = VERDICT_WRONG_ANSWER};
    struct outcome *outcome = &trial.outcome;
    case_parse(problem, input, strlen(input), entry->name, trial.input, &(struct error){""});
    while (outcome->verdict < VERDICT_FLAKY &&
           strcmp(verdict_name(outcome->verdict), text_at(reported, "kind")) != 0)
        outcome->verdict++;
    outcome->answers.has_expected = json_is_string(json_object_get(reported, "expected"));
    SET_TEXT(outcome->answers.expected, "%s", text_at(reported, "expected"));
    SET_TEXT(outcome->answers.actual, "%s", text_at(reported, "actual"));
    SET_TEXT(outcome->answers.other_actual, "%s", text_at(reported, "other_actual"));
    SET_TEXT(outcome->fault.detail, "%s", text_at(reported, "detail"));
    SET_TEXT(outcome->fault.site, "%s", text_at(reported, "site"));
    outcome->fault.line = (int)json_integer_value(json_object_get(reported, "line"));
    struct finding *finding = findings_add(
        &entry->findings,
        &(struct subject){.problem = problem, .name = text_at(reported, "subject")}, &trial);
    SET_TEXT(finding->needs, "%s", text_at(reported, "needs"));
    finding->path = g_strdup(entry->name);
    finding->test = g_strdup(json_string_value(json_object_get(reported, "test")));
    free(trial.input);
}

void reread_entry(const json_t *reported, const json_t *findings, struct entry *entry) {
    const char *standing = text_at(reported, "standing");
    entry_set_group(entry, text_at(reported, "group"));
    entry->tally.cases = (uint64_t)json_integer_value(json_object_get(reported, "cases"));
    entry->tally.compared = (uint64_t)json_integer_value(json_object_get(reported, "compared"));
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (strcmp(text_at(json_array_get(findings, i), "path"), text_at(reported, "name")) == 0)
            take_finding(entry, json_array_get(findings, i));
    if (strcmp(standing, "passed") == 0)
        entry->demand = entry->tally.compared > 0 ? DEMAND_AGREEMENT : DEMAND_NOTHING;
    else if (strcmp(standing, "left-out") == 0)
        entry_leave_out(entry, "%s", text_at(reported, "reason"));
    else if (entry->findings.count == 0)
        entry_skip(entry, "%s", text_at(reported, "reason"));
    entry_settle(entry);
}
