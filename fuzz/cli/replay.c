#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "problems/stored.h"
#include "triage/replay.h"

struct replay {
    const struct options *options;
    struct replayer replayer;
    struct findings findings;
    struct junit junit;
    struct strings errors, notes;
    uint64_t cases;
};

static bool has_shown(const struct findings *findings, const struct finding *finding) {
    for (const struct finding *earlier = findings->items; earlier < finding; earlier++)
        if (earlier->problem == finding->problem &&
            strcmp(earlier->subject, finding->subject) == 0 &&
            same_failure(&earlier->trial.outcome, &finding->trial.outcome))
            return true;
    return false;
}

static const struct finding *report(struct replay *replay, const char *path,
                                    const struct trial *failure) {
    struct finding *finding = findings_add(&replay->findings, replay->replayer.subject, failure);
    if (strcmp(path, "-") != 0)
        finding->path = format_text("%s", path);
    add_commands(replay->options, finding);
    if (wants_json(replay->options))
        return finding;
    if (has_shown(&replay->findings, finding))
        print_finding_briefly(finding);
    else
        print_finding(finding);
    return finding;
}

static void replay_path(struct replay *replay, const char *path, size_t index) {
    const double started = seconds_now();
    struct junit_test test = {.group = "unreadable", .name = display_path(path)};
    struct trial trial = {0};
    struct error error;
    if (replay_file(&replay->replayer, path, is_operand(replay->options, path), index, &trial,
                    &error)) {
        test.group = replay->replayer.subject->problem->name;
        test.failure = trial.outcome.verdict ? report(replay, path, &trial) : NULL;
        replay->cases++;
    } else {
        tell("sharkfuzz: %s", error.text);
        strings_add(&replay->errors, error.text);
        test.error = error.text;
    }
    test.seconds = seconds_now() - started;
    junit_add(&replay->junit, test);
    free(trial.input);
}

static void replay_all_subjects(struct replay *replay, const char *path) {
    const struct options *options = replay->options;
    g_autofree char *owner = owner_of_finding(path);
    if (options->target_sources.count > 0) {
        if (is_in_corpus(path) && !is_chosen_target(options, owner))
            return;
        replay->replayer.problem = target_for(options, path);
    }
    for (size_t index = 0; index < count_subjects(&replay->replayer, path); index++)
        replay_path(replay, path, index);
}

static void summarize(const struct replay *replay) {
    const size_t failed = replay->findings.count;
    const size_t errors = replay->errors.count;
    if (wants_json(replay->options)) {
        json_t *report = report_json(replay->cases, &replay->findings);
        json_object_set_new(report, "errors", strings_json(&replay->errors));
        json_object_set_new(report, "notes", strings_json(&replay->notes));
        print_json(report);
        return;
    }
    printf("%s%zu passed, %zu failed", style(failed || errors ? STYLE_BAD : STYLE_GOOD),
           (size_t)replay->cases - failed, failed);
    if (errors)
        printf(", %zu not run", errors);
    printf("%s\n", style(STYLE_PLAIN));
}

/* A folder's learned inputs count for C targets, and where it has no others. */
static bool list_stored(const struct options *options, struct strings *paths, struct error *error) {
    if (options->operand_count == 0)
        strings_add(paths, "-");
    for (int i = 0; i < options->operand_count; i++) {
        const char *path = options->operands[i];
        const size_t before = paths->count;
        AUTO_STRINGS texts = {0};
        const bool has_cases = add_input_paths(path, paths, error);
        if (is_folder(path) && (!has_cases || options->target_sources.count > 0) &&
            !find_files(path, LEARNED_SUFFIX, &texts, error))
            return false;
        for (size_t text = 0; text < texts.count; text++)
            if (is_in_corpus(texts.items[text]))
                strings_add(paths, texts.items[text]);
        if (paths->count == before)
            return false;
    }
    return true;
}

static int run(const struct options *options) {
    struct strings paths = {0};
    struct error error;
    if (!list_stored(options, &paths, &error)) {
        strings_free(&paths);
        return give_up(options, &error);
    }
    /* A tree may mix problems, so a mistake does not decide how a file is read. */
    struct replay replay = {options,
                            {options->is_problem_named ? options->problem : NULL,
                             planted_by(options), options->given & WITH(IN_PROCESS),
                             .command = options->command, &replay.notes}};
    for (size_t i = 0; i < paths.count; i++)
        replay_all_subjects(&replay, paths.items[i]);
    if (replay.cases + replay.errors.count == 0) {
        strings_add(&replay.errors, "no stored case belongs to those targets");
        tell("sharkfuzz: %s", *replay.errors.items);
    }
    summarize(&replay);

    int status = replay.errors.count     ? EXIT_TROUBLE
                 : replay.findings.count ? EXIT_FOUND
                                         : EXIT_CLEAN;
    if (!junit_finish(&replay.junit, "sharkfuzz replay", options->junit, &error)) {
        tell("sharkfuzz: %s", error.text);
        status = EXIT_TROUBLE;
    }
    strings_free(&replay.errors);
    strings_free(&replay.notes);
    findings_free(&replay.findings);
    replayer_close(&replay.replayer);
    strings_free(&paths);
    return status;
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
               WITH(BISECT),
    .problem = PROBLEM_UNLESS_A_PATH,
    .takes_reader = true,
    .takes_targets = true,
    .max_operands = INT_MAX,
    .run = run,
};
