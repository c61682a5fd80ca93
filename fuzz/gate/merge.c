#include "gate/merge.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "domain/target/target.h"
#include "games/builtin.h"
#include "games/solvers.h"
#include "import/stored.h"
#include "search/campaign/campaign.h"

struct incoming {
    char *owner;
    struct finding_files files;
    const struct problem *problem; /* NULL for a user's own, which is not opened */
    struct test_case *input;
    struct entry *entry;
};

/* Of two findings of one fault, a wrong answer wins, and then the simpler one. An overrun of a
 * user's code needs its larger input too, and one comparison of a target may hide several faults.
 */
static bool gives_way(const struct incoming *one, const struct incoming *other) {
    const json_t *own = one->files.metadata;
    const json_t *others = other->files.metadata;
    const json_t *solutions = json_object_get(own, "solutions");
    const bool is_overrun =
        strcmp(text_at(own, "kind"), "timeout") == 0 || strcmp(text_at(own, "kind"), "memory") == 0;
    if ((other->entry->excuse && !other->entry->is_left_out) ||
        strcmp(one->owner, other->owner) != 0 || !*text_at(own, "fault") ||
        strcmp(text_at(own, "fault"), text_at(others, "fault")) != 0 || (is_overrun && solutions) ||
        (json_object_get(own, "target") && strcmp(text_at(own, "kind"), "crash") != 0) ||
        (solutions && !json_equal(solutions, json_object_get(others, "solutions"))))
        return false;
    int order = (strcmp(text_at(others, "kind"), "wrong-answer") == 0) -
                (strcmp(text_at(own, "kind"), "wrong-answer") == 0);
    if (order == 0)
        order = one->problem ? one->problem->domain.shrinker.compare(one->input, other->input)
                             : (int)one->files.input.length - (int)other->files.input.length;
    return order > 0 || (order == 0 && other < one);
}

static void read_incoming(const struct merge *merge, const char *path, struct incoming *finding) {
    g_autofree char *root = root_of(path);
    struct error error;
    finding->owner = owner_of_finding(path);
    finding->entry = ledger_owe(merge->ledger, finding->owner, path);
    finding->entry->demand = DEMAND_NOTHING;
    if (!read_finding_files(path, &finding->files, &error)) {
        entry_skip(finding->entry, "%s", error.text);
        return;
    }
    if (!finding->files.metadata && is_stored_finding(path))
        entry_skip(finding->entry, "%s: its .json file is missing", path);
    finding->problem = json_object_get(finding->files.metadata, "parts")
                           ? NULL
                           : fuzzed_problem_named(finding->owner);
    if (finding->problem &&
        !(finding->input = read_case_file(path, false, &finding->problem, &error)))
        entry_skip(finding->entry, "%s", error.text);
    move_metadata(finding->files.metadata, root, merge->root);
}

static void store_incoming(struct merge *merge, const struct incoming *finding) {
    g_autofree char *folder = regressions_folder(merge->root, finding->owner);
    struct error error;
    g_autofree char *path = store_finding(folder, &finding->files, &error);
    if (path)
        strings_add(&merge->findings, path);
    else
        entry_skip(finding->entry, "%s", error.text);
    entry_settle(finding->entry);
}

static void merge_findings(struct merge *merge) {
    AUTO_STRINGS paths = {0};
    struct error error;
    for (int i = 0; i < merge->source_count; i++) {
        g_autofree char *own = g_build_filename(merge->sources[i], "regressions", NULL);
        const bool is_listed =
            is_folder(own) || has_suffix(merge->sources[i], "regressions")
                ? fail(&error, "%s: it is a part of a corpus; give the whole", merge->sources[i])
                : list_findings(merge->sources[i], &paths, &error);
        ledger_record(merge->ledger, "corpus", merge->sources[i], is_listed ? NULL : error.text);
    }
    g_autofree struct incoming *findings = allocate(paths.count * sizeof *findings);
    struct incoming *end = findings + paths.count;
    for (size_t i = 0; i < paths.count; i++)
        read_incoming(merge, paths.items[i], &findings[i]);
    for (struct incoming *each = findings; each < end; each++) {
        for (const struct incoming *other = findings; other < end && merge->takes_one_a_fault;
             other++)
            if (!each->entry->excuse && gives_way(each, other))
                entry_leave_out(each->entry,
                                "--one-per-fault leaves out the lesser findings of a fault.");
        if (!each->entry->excuse)
            store_incoming(merge, each);
    }
    for (struct incoming *each = findings; each < end; each++) {
        free(each->owner);
        free(each->input);
        finding_files_free(&each->files);
    }
}

static void merge_learned(struct merge *merge, const struct problem *problem,
                          struct strings *errors) {
    g_autofree char *target = learned_folder(merge->root, problem->name);
    struct case_list cases = {0};
    struct error error;
    for (int i = 0; i < merge->source_count; i++) {
        g_autofree char *folder = learned_folder(merge->sources[i], problem->name);
        add_stored_cases(problem, folder, LEARNED_SUFFIX, &cases, errors);
    }
    for (size_t i = 0; i < cases.count; i++) {
        AUTO_BUFFER text = case_text(problem, cases.items[i]);
        if (store_learned(target, &text, &error) == REPLY_TROUBLE) {
            strings_add(errors, error.text);
            break;
        }
    }
    case_list_free(&cases);
    add_stored_cases(problem, target, LEARNED_SUFFIX, &cases, errors);
    if (cases.count > 0) {
        const struct solver_subject solvers =
            chosen_solvers(problem, (struct planted){0}, &merge->ledger->notes);
        /* Without the sanitized core there is no coverage to tell what an input adds. */
        merge->kept += solvers.subject.sanitize || solvers.subject.source
                           ? distil_learned(&(struct campaign_plan){
                                 .subject = &solvers.subject, .known = cases, .learned = target})
                           : cases.count;
    }
    case_list_free(&cases);
}

/* For a C target whose sources were not given, so that nothing can be distilled. */
static void copy_learned(struct merge *merge, const char *name, struct strings *errors) {
    g_autofree char *target = learned_folder(merge->root, name);
    AUTO_STRINGS paths = {0};
    AUTO_BUFFER text = {0};
    struct error error;
    for (int i = 0; i < merge->source_count; i++) {
        g_autofree char *folder = learned_folder(merge->sources[i], name);
        if (is_folder(folder) && !find_files(folder, LEARNED_SUFFIX, &paths, &error))
            strings_add(errors, error.text);
    }
    for (size_t i = 0; i < paths.count; i++)
        if (require_regular_file(paths.items[i], &error) &&
            read_file(paths.items[i], LARGE_FILE_BYTES, &text, &error) &&
            store_learned(target, &text, &error) != REPLY_TROUBLE)
            merge->kept++;
        else
            strings_add(errors, error.text);
}

struct case_list resume_learned(const struct subject *subject, const char *learned,
                                struct strings *skipped) {
    struct case_list cases = {0};
    add_stored_cases(subject->problem, learned, LEARNED_SUFFIX, &cases, skipped);
    if (cases.count > 3 * MAX_LEARNED / 4) {
        distil_learned(
            &(struct campaign_plan){.subject = subject, .known = cases, .learned = learned});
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
    AUTO_STRINGS errors = {0};
    struct entry *learned = ledger_owe(merge->ledger, "learned", merge->root);
    learned->demand = DEMAND_NOTHING;
    merge_findings(merge);
    for (size_t i = 0; i < names.count; i++) {
        const struct problem *problem =
            i < builtin_count ? fuzzed_problem_named(names.items[i]) : target_named(names.items[i]);
        if (problem)
            merge_learned(merge, problem, &errors);
        else
            copy_learned(merge, names.items[i], &errors);
    }
    for (size_t i = 0; i < errors.count; i++)
        ledger_record(merge->ledger, "learned", merge->root, errors.items[i]);
    entry_settle(learned);
}
