#include "engine/merge.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "engine/campaign.h"
#include "problems/builtin.h"
#include "problems/stored.h"
#include "problems/target/target.h"
#include "subject/solvers.h"

struct incoming {
    struct test_case *input; /* NULL for a user's problem, which is not opened */
    struct buffer text, answer;
    json_t *metadata;
};

/* Of two findings of one fault, a wrong answer wins, and then the simpler one. */
static bool gives_way(const struct problem *problem, const struct incoming *one,
                      const struct incoming *other) {
    const json_t *solutions = json_object_get(one->metadata, "solutions");
    if (!*text_at(one->metadata, "fault") ||
        strcmp(text_at(one->metadata, "fault"), text_at(other->metadata, "fault")) != 0 ||
        (solutions && !json_equal(solutions, json_object_get(other->metadata, "solutions"))))
        return false;
    int order = (strcmp(text_at(other->metadata, "kind"), "wrong-answer") == 0) -
                (strcmp(text_at(one->metadata, "kind"), "wrong-answer") == 0);
    if (order == 0)
        order = problem ? problem->compare(one->input, other->input)
                        : (int)one->text.length - (int)other->text.length;
    return order > 0 || (order == 0 && other < one);
}

static void free_incoming(struct incoming *finding) {
    free(finding->input);
    buffer_free(&finding->text);
    buffer_free(&finding->answer);
    json_decref(finding->metadata);
}

static bool read_finding(const struct merge *merge, const struct problem *problem, const char *path,
                         struct incoming *finding, struct error *error) {
    g_autofree char *root = root_of(path);
    *finding = (struct incoming){problem ? read_case_file(path, false, &problem, error) : NULL};
    if (finding->input)
        finding->text = case_text(problem, finding->input);
    const bool is_read = (problem ? finding->input != NULL
                                  : require_regular_file(path, error) &&
                                        read_file(path, LARGE_FILE_BYTES, &finding->text, error)) &&
                         read_stored_answer(path, &finding->answer, error) != REPLY_TROUBLE &&
                         ((finding->metadata = read_metadata(path, error)) || !*error->text);
    if (is_read)
        move_metadata(finding->metadata, root, merge->root);
    else
        free_incoming(finding);
    return is_read;
}

static void store_finding(struct merge *merge, const char *name, const struct incoming *finding) {
    g_autofree char *folder = regressions_folder(merge->root, name);
    g_autofree char *there = stored_path(folder, &finding->text);
    json_auto_t *metadata = json_deep_copy(finding->metadata);
    add_earlier_solutions(metadata, there);
    g_autofree char *dump = metadata ? json_dumps(metadata, JSON_INDENT(2)) : NULL;
    struct error error;
    g_autofree char *path = store_case(
        folder,
        (struct stored_case){&finding->text, finding->answer.data ? &finding->answer : NULL, NULL,
                             dump, json_object_get(metadata, "solutions") != NULL},
        &error);
    strings_add(path ? &merge->findings : &merge->errors, path ? path : error.text);
}

static void merge_findings(struct merge *merge, const char *name) {
    const struct problem *problem = fuzzed_problem_named(name);
    AUTO_STRINGS paths = {0};
    struct error error;
    for (int i = 0; i < merge->source_count; i++) {
        g_autofree char *folder = regressions_folder(merge->sources[i], name);
        if (is_folder(folder) && !find_files(folder, ".in", &paths, &error))
            strings_add(&merge->errors, error.text);
    }
    g_autofree struct incoming *findings = allocate(paths.count * sizeof *findings);
    size_t count = 0;
    problem = problem && strcmp(problem->name, name) == 0 ? problem : NULL;
    for (size_t i = 0; i < paths.count; i++)
        if (read_finding(merge, problem, paths.items[i], &findings[count], &error))
            count++;
        else
            strings_add(&merge->errors, error.text);
    for (size_t i = 0; i < count; i++) {
        bool is_wanted = true;
        for (size_t other = 0; other < count && merge->takes_one_a_fault; other++)
            is_wanted &= !gives_way(problem, &findings[i], &findings[other]);
        if (is_wanted)
            store_finding(merge, name, &findings[i]);
    }
    for (size_t i = 0; i < count; i++)
        free_incoming(&findings[i]);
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
        merge->kept += solvers.sanitize || solvers.subject.draws
                           ? distil_learned(&(struct campaign_plan){
                                 .subject = &solvers.subject, .known = cases, .learned = target})
                           : cases.count;
    }
    case_list_free(&cases);
    free(target);
}

/* For a C target whose sources were not given, so that nothing can be distilled. */
static void copy_learned(struct merge *merge, const char *name) {
    g_autofree char *target = learned_folder(merge->root, name);
    AUTO_STRINGS paths = {0};
    AUTO_BUFFER text = {0};
    struct error error;
    for (int i = 0; i < merge->source_count; i++) {
        g_autofree char *folder = learned_folder(merge->sources[i], name);
        if (is_folder(folder) && !find_files(folder, LEARNED_SUFFIX, &paths, &error))
            strings_add(&merge->errors, error.text);
    }
    for (size_t i = 0; i < paths.count; i++)
        if (require_regular_file(paths.items[i], &error) &&
            read_file(paths.items[i], LARGE_FILE_BYTES, &text, &error) &&
            store_learned(target, &text, &error) != REPLY_TROUBLE)
            merge->kept++;
        else
            strings_add(&merge->errors, error.text);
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
    AUTO_STRINGS names = {0};
    for (const struct problem *const *problem = builtin_problems; *problem; problem++)
        strings_add(&names, (*problem)->name);
    strings_add(&names, reader_problem.name);
    const size_t builtin_count = names.count;
    for (size_t i = 0; target_at(i); i++)
        strings_add(&names, target_at(i)->name);
    for (int i = 0; i < merge->source_count; i++) {
        g_autoptr(GDir) folder = g_dir_open(merge->sources[i], 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));)
            if (!strings_contain(&names, name))
                strings_add(&names, name);
    }
    for (size_t i = 0; i < names.count; i++) {
        merge_findings(merge, names.items[i]);
        const struct problem *problem =
            i < builtin_count ? fuzzed_problem_named(names.items[i]) : target_named(names.items[i]);
        if (problem)
            merge_learned(merge, problem);
        else
            copy_learned(merge, names.items[i]);
    }
}
