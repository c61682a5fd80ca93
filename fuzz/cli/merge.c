#include <limits.h>
#include <stdio.h>

#include "cli/cli.h"
#include "engine/merge.h"

static int run(const struct options *options) {
    struct merge merge = {options->operands, options->operand_count, solver_corpus(options),
                          options->given & WITH(ONE_PER_FAULT)};
    struct error error;
    for (int i = 0; i < options->operand_count; i++)
        if (!is_folder(options->operands[i])) {
            fail(&error, "%s: there is no such folder", options->operands[i]);
            return give_up(options, &error);
        }
    merge_corpora(&merge);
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
    .operands = "[SOURCE...] [CORPUS...] [-- FLAG...]",
    .summary = "Merge corpora into one, and distil what the engines have learned.",
    .details = "It copies the findings and the learned inputs into the "
               "corpus that fuzz would use, "
               "and then drops each learned input that adds no feature and no coverage to the "
               "simpler ones. "
               "With no CORPUS it only distils.",
    .options = WITH(CORPUS) | WITH(ONE_PER_FAULT),
    .max_operands = INT_MAX,
    .takes_targets = true,
    .run = run,
};
