#include <limits.h>
#include <stdio.h>

#include "commands/cli.h"
#include "gate/merge.h"

static void run(const struct options *options, struct ledger *ledger) {
    struct merge merge = {.sources = options->operands,
                          .source_count = options->operand_count,
                          .root = solver_corpus(options),
                          .takes_one_a_fault = options->given & WITH(ONE_PER_FAULT),
                          .ledger = ledger};
    struct error error;
    for (int i = 0; i < options->operand_count; i++)
        if (!is_folder(options->operands[i])) {
            fail(&error, "%s: there is no such folder", options->operands[i]);
            give_up(options, ledger, &error);
            return;
        }
    merge_corpora(&merge);
    publish(options, ledger,
            json_pack("{so sI}", "findings", strings_json(&merge.findings), "kept",
                      (json_int_t)merge.kept));
    if (!wants_json(options))
        printf("%zu findings merged; %zu learned inputs kept\n", merge.findings.count, merge.kept);
    strings_free(&merge.findings);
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
