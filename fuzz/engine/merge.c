#include "engine/merge.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "engine/campaign.h"
#include "problems/builtin.h"
#include "problems/stored.h"
#include "subject/solvers.h"

struct incoming {
    struct test_case *input;
    json_t *metadata;
    struct buffer answer;
};

static const char *text_at(const json_t *metadata, const char *key) {
    const char *text = json_string_value(json_object_get(metadata, key));
    return text ? text : "";
}

/* Of two findings of one fault, a wrong answer wins, and then the simpler one. */
static bool gives_way(const struct problem *problem, const struct incoming *one,
                      const struct incoming *other) {
    if (!*text_at(one->metadata, "fault") ||
        strcmp(text_at(one->metadata, "fault"), text_at(other->metadata, "fault")) != 0)
        return false;
    int order = (strcmp(text_at(other->metadata, "kind"), "wrong-answer") == 0) -
                (strcmp(text_at(one->metadata, "kind"), "wrong-answer") == 0);
    order = order ? order : problem->compare(one->input, other->input);
    return order > 0 || (order == 0 && other < one);
}

static bool read_finding(const struct problem *problem, const char *path, struct incoming *finding,
                         struct error *error) {
    *finding = (struct incoming){read_case_file(path, false, &problem, error)};
    if (finding->input && read_stored_answer(path, &finding->answer, error) != REPLY_TROUBLE &&
        ((finding->metadata = read_metadata(path, error)) || !*error->text))
        return true;
    free(finding->input);
    buffer_free(&finding->answer);
    return false;
}

static void store_finding(struct merge *merge, const struct problem *problem,
                          const struct incoming *finding) {
    g_autofree char *folder = regressions_folder(merge->root, problem->name);
    g_autofree char *metadata =
        finding->metadata ? json_dumps(finding->metadata, JSON_INDENT(2)) : NULL;
    AUTO_BUFFER text = case_text(problem, finding->input);
    struct error error;
    g_autofree char *path = store_case(
        folder,
        (struct stored_case){&text, finding->answer.data ? &finding->answer : NULL, NULL, metadata},
        &error);
    strings_add(path ? &merge->findings : &merge->errors, path ? path : error.text);
}

static void merge_findings(struct merge *merge, const struct problem *problem) {
    struct strings paths = {0};
    struct error error;
    for (int i = 0; i < merge->source_count; i++) {
        char *folder = regressions_folder(merge->sources[i], problem->name);
        if (is_folder(folder) && !find_files(folder, ".in", &paths, &error))
            strings_add(&merge->errors, error.text);
        free(folder);
    }
    struct incoming *findings = allocate(paths.count * sizeof *findings);
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++)
        if (read_finding(problem, paths.items[i], &findings[count], &error))
            count++;
        else
            strings_add(&merge->errors, error.text);
    for (size_t i = 0; i < count; i++) {
        bool is_wanted = true;
        for (size_t other = 0; other < count && merge->takes_one_a_fault; other++)
            is_wanted &= !gives_way(problem, &findings[i], &findings[other]);
        if (is_wanted)
            store_finding(merge, problem, &findings[i]);
    }
    for (size_t i = 0; i < count; i++) {
        free(findings[i].input);
        json_decref(findings[i].metadata);
        buffer_free(&findings[i].answer);
    }
    free(findings);
    strings_free(&paths);
}

static void merge_learned(struct merge *merge, const struct problem *problem) {
    char *target = learned_folder(merge->root, problem->name);
    struct case_list cases = {0};
    struct error error;
    for (int i = 0; i < merge->source_count; i++) {
        char *folder = learned_folder(merge->sources[i], problem->name);
        add_stored_cases(problem, folder, LEARNED_SUFFIX, &cases, &merge->errors);
        free(folder);
    }
    for (size_t i = 0; i < cases.count; i++) {
        AUTO_BUFFER text = case_text(problem, cases.items[i]);
        if (store_learned(target, &text, &error) == REPLY_TROUBLE) {
            strings_add(&merge->errors, error.text);
            break;
        }
    }
    case_list_free(&cases);
    add_stored_cases(problem, target, LEARNED_SUFFIX, &cases, &merge->errors);
    if (cases.count > 0) {
        const struct solver_subject solvers =
            chosen_solvers(problem, (struct planted){0}, &merge->notes);
        /* Without the sanitized core there is no coverage to tell what an input adds. */
        merge->kept += solvers.sanitize
                           ? distil_learned(&(struct campaign_plan){
                                 .subject = &solvers.subject, .known = cases, .learned = target})
                           : cases.count;
    }
    case_list_free(&cases);
    free(target);
}

struct case_list resume_learned(const struct subject *subject, const char *learned,
                                struct strings *skipped) {
    struct case_list cases = {0};
    add_stored_cases(subject->problem, learned, LEARNED_SUFFIX, &cases, skipped);
    if (cases.count > 3 * MAX_LEARNED / 4) {
        distil_learned(&(struct campaign_plan){subject, .known = cases, .learned = learned});
        case_list_free(&cases);
        add_stored_cases(subject->problem, learned, LEARNED_SUFFIX, &cases, skipped);
    }
    return cases;
}

void merge_corpora(struct merge *merge) {
    for (const struct problem *const *problem = builtin_problems;; problem++) {
        merge_findings(merge, *problem ? *problem : &reader_problem);
        merge_learned(merge, *problem ? *problem : &reader_problem);
        if (!*problem)
            break;
    }
}
