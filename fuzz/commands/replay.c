#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands/cli.h"
#include "domain/target/target.h"
#include "import/stored.h"

/* For a libFuzzer entry point, each file of a folder that is no corpus of ours is an input. */
static bool has_raw_inputs(const struct options *options, const char *folder) {
    const struct problem *target = only_target(options->target_pattern);
    AUTO_STRINGS files = {0};
    if (!target || !is_raw_target(target) || !find_files(folder, "", &files, &(struct error){""}))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (is_in_corpus(files.items[i]))
            return false;
    return true;
}

/* A folder's learned inputs count for C targets, and where it has no others. */
static bool list_folder(const struct options *options, const char *folder, struct strings *paths,
                        struct error *error) {
    const size_t before = paths->count;
    AUTO_STRINGS texts = {0};
    if (has_raw_inputs(options, folder))
        return find_files(folder, "", paths, error) &&
               (paths->count > before || fail(error, "%s: the folder holds no files", folder));
    if (!find_findings(folder, paths, error) ||
        ((paths->count == before || options->target_sources.count > 0) &&
         !find_files(folder, LEARNED_SUFFIX, &texts, error)))
        return false;
    for (size_t i = 0; i < texts.count; i++)
        if (is_in_corpus(texts.items[i]))
            strings_add(paths, texts.items[i]);
    return paths->count > before ||
           fail(error, "%s: the folder holds no cases (files named *.in)", folder);
}

static bool list_stored(const struct options *options, struct strings *paths, struct error *error) {
    if (options->operand_count == 0)
        strings_add(paths, "-");
    for (int i = 0; i < options->operand_count; i++)
        if (!is_folder(options->operands[i]))
            strings_add(paths, options->operands[i]);
        else if (!list_folder(options, options->operands[i], paths, error))
            return false;
    return true;
}

static void summarize(const struct ledger *ledger) {
    const size_t skipped = ledger_count(ledger, STANDING_SKIPPED);
    const size_t left_out = ledger_count(ledger, STANDING_LEFT_OUT);
    size_t updated = 0;
    for (size_t i = 0; i < ledger->count; i++)
        updated += ledger->entries[i]->demand == DEMAND_NOTHING &&
                   standing_of(ledger->entries[i]) == STANDING_PASSED;
    printf("%s%zu passed, %zu failed", style_of(ledger),
           ledger_count(ledger, STANDING_PASSED) - updated, ledger_count(ledger, STANDING_FAILED));
    if (skipped)
        printf(", %zu not run", skipped);
    if (updated)
        printf(", %zu updated or retired", updated);
    if (left_out)
        printf(", %zu left out", left_out);
    printf("%s\n", style(STYLE_PLAIN));
}

static bool is_running_in_process;

/* The code under test must not choose the status. */
static void refuse_its_exit(void) {
    if (!is_running_in_process)
        return;
    tell("sharkfuzz: the code under test called exit");
    _exit(EXIT_TROUBLE);
}

static void run(const struct options *options, struct ledger *ledger) {
    AUTO_STRINGS paths = {0};
    struct error error;
    if (!list_stored(options, &paths, &error)) {
        give_up(options, ledger, &error);
        return;
    }
    struct gate gate = gate_for(options, ledger);
    /* A tree may mix problems, so a mistake does not decide how a file is read. */
    gate.replayer.problem = options->is_problem_named ? options->problem : NULL;
    if (options->target_sources.count == 0 && !gate.replayer.is_in_process)
        replay_by_invocations(options, &gate, &paths);
    is_running_in_process = gate.replayer.is_in_process && atexit(refuse_its_exit) == 0;
    for (size_t i = 0; i < paths.count; i++)
        gate_file(&gate, paths.items[i], is_operand(options, paths.items[i]));
    is_running_in_process = false;
    publish(options, ledger, json_pack("{sI}", "cases", count_cases(ledger)));
    if (!wants_json(options))
        summarize(ledger);
    replayer_close(&gate.replayer);
}

const struct command replay_command = {
    .name = "replay",
    .operands = "[PROBLEM | SOURCE...] [PATH...] [-- FLAG...]",
    .summary = "Rerun saved cases against the code as it is now, also under sanitizers.",
    .details = "A PATH is a file, or a folder tree of *.in files; with none, or -, it reads "
               "standard input. "
               "A finding of check is run on its solution, or on the one that --command gives, and "
               "any other case on the core. "
               "Where NAME.out lies beside NAME.in, the answer must match it too.",
    .options = WITH(MISTAKE) | WITH(JUNIT) | WITH(IN_PROCESS) | WITH(COMMAND) | WITH(TARGET) |
               WITH(BISECT) | WITH(UPDATE),
    .problem = PROBLEM_UNLESS_A_PATH,
    .takes_reader = true,
    .takes_targets = true,
    .max_operands = INT_MAX,
    .run = run,
};
