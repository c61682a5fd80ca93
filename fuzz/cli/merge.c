#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "store/corpus.h"

struct incoming {
    struct test_case *input;
    json_t *metadata;
    struct buffer answer;
};

struct merge {
    const struct options *options;
    const char *root;
    struct strings findings, errors, notes;
    size_t kept;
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

static bool read_finding(const struct merge *merge, const struct problem *problem, const char *path,
                         struct incoming *finding, struct error *error) {
    *finding = (struct incoming){read_input(merge->options, path, &problem, error)};
    if (finding->input && read_stored_answer(path, &finding->answer, error) != REPLY_TROUBLE &&
        ((finding->metadata = read_metadata(path, error)) || !*error->text))
        return true;
    free(finding->input);
    buffer_free(&finding->answer);
    return false;
}

static void store_finding(struct merge *merge, const struct problem *problem,
                          const struct incoming *finding) {
    char *folder = regressions_folder(merge->root, problem);
    char *json = finding->metadata ? json_dumps(finding->metadata, JSON_INDENT(2)) : NULL;
    char *metadata = json ? format_text("%s\n", json) : NULL;
    struct error error;
    char *path = store_case(problem, folder,
                            (struct stored_case){finding->input,
                                                 finding->answer.data ? &finding->answer : NULL,
                                                 NULL, metadata},
                            &error);
    strings_add(path ? &merge->findings : &merge->errors, path ? path : error.text);
    free(path);
    free(metadata);
    free(json);
    free(folder);
}

static void merge_findings(struct merge *merge, const struct problem *problem) {
    const struct options *options = merge->options;
    struct strings paths = {0};
    struct error error;
    for (int i = 0; i < options->operand_count; i++) {
        char *folder = regressions_folder(options->operands[i], problem);
        if (is_folder(folder) && !find_files(folder, ".in", &paths, &error))
            strings_add(&merge->errors, error.text);
        free(folder);
    }
    struct incoming *findings = allocate(paths.count * sizeof *findings);
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++)
        if (read_finding(merge, problem, paths.items[i], &findings[count], &error))
            count++;
        else
            strings_add(&merge->errors, error.text);
    for (size_t i = 0; i < count; i++) {
        bool is_wanted = true;
        for (size_t other = 0; other < count && (options->given & WITH(ONE_PER_FAULT)); other++)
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
    char *target = learned_folder(merge->root, problem);
    struct case_list cases = {0};
    struct error error;
    for (int i = 0; i < merge->options->operand_count; i++) {
        char *folder = learned_folder(merge->options->operands[i], problem);
        add_stored_cases(problem, folder, LEARNED_SUFFIX, &cases, &merge->errors);
        free(folder);
    }
    for (size_t i = 0; i < cases.count; i++)
        if (store_learned(problem, target, cases.items[i], &error) == REPLY_TROUBLE) {
            strings_add(&merge->errors, error.text);
            break;
        }
    case_list_free(&cases);
    add_stored_cases(problem, target, LEARNED_SUFFIX, &cases, &merge->errors);
    if (cases.count > 0) {
        const struct solver_subject solvers =
            chosen_solvers(merge->options, problem, &merge->notes);
        /* Without the sanitized core there is no coverage to tell what an input adds. */
        merge->kept += solvers.sanitize
                           ? distil_learned(&(struct campaign_plan){
                                 .subject = &solvers.subject, .known = cases, .learned = target})
                           : cases.count;
    }
    case_list_free(&cases);
    free(target);
}

static int run(const struct options *options) {
    struct merge merge = {options, solver_corpus(options)};
    struct error error;
    for (int i = 0; i < options->operand_count; i++)
        if (!is_folder(options->operands[i])) {
            fail(&error, "%s: there is no such folder", options->operands[i]);
            return give_up(options, &error);
        }
    for (const struct problem *const *problem = builtin_problems;; problem++) {
        merge_findings(&merge, *problem ? *problem : &reader_problem);
        merge_learned(&merge, *problem ? *problem : &reader_problem);
        if (!*problem)
            break;
    }
    for (size_t i = 0; i < merge.errors.count; i++)
        tell("sharkfuzz: %s", merge.errors.items[i]);
    if (wants_json(options))
        print_json(json_pack("{so sI so so}", "findings", strings_json(&merge.findings), "kept",
                             (json_int_t)merge.kept, "notes", strings_json(&merge.notes), "errors",
                             strings_json(&merge.errors)));
    else
        printf("%zu findings merged; %zu learned inputs kept\n", merge.findings.count, merge.kept);
    const int status = merge.errors.count ? EXIT_TROUBLE : EXIT_CLEAN;
    strings_free(&merge.findings);
    strings_free(&merge.errors);
    strings_free(&merge.notes);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .operands = "[CORPUS...]",
    .summary = "Merge corpora into one, and distil what the engines have learned.",
    .details = "It copies the findings and the learned inputs of the built-in problems into the "
               "corpus that fuzz would use, "
               "and then drops each learned input that adds no feature and no coverage to the "
               "simpler ones. "
               "With no CORPUS it only distils.",
    .options = WITH(CORPUS) | WITH(ONE_PER_FAULT),
    .max_operands = INT_MAX,
    .run = run,
};
