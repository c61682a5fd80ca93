#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/process.h"
#include "cli/cli.h"
#include "store/store.h"
#include "triage/replay.h"
#include "triage/triage.h"

static int shrink_and_save(const struct options *options, const char *path,
                           const struct subject *subject, struct trial *trial) {
    g_autofree char *own_corpus = subject->describe && !options->corpus ? root_of(path) : NULL;
    struct findings findings = {0};
    struct triage triage = {subject, MODE_SANITIZE};
    struct error error;
    const bool fails = confirm(&triage, trial);
    if (trial->outcome.verdict == VERDICT_UNJUDGED) {
        fail(&error, "%s", trial->outcome.fault.detail);
        return give_up(options, &error);
    }
    if (fails) {
        catch_interrupts();
        triage.deadline = seconds_now() + options->seconds;
        struct finding *finding = triage_failure(&triage, trial, &findings);
        finding_save(finding, subject, own_corpus ? own_corpus : solver_corpus(options));
        present_finding(options, finding);
    } else if (!wants_json(options)) {
        printf("The input passes with %s, so there is nothing to minimize.\n", subject->name);
    }
    if (wants_json(options))
        print_json(report_json(1, &findings));
    findings_free(&findings);
    return fails ? EXIT_FOUND : EXIT_CLEAN;
}

static int run(const struct options *options) {
    const char *path = options->operand_count ? options->operands[0] : "-";
    AUTO_STRINGS notes = {0};
    struct replayer replayer = {
        options->target_sources.count ? target_for(options, path) : options->problem,
        planted_by(options), .makes_inputs = true, options->command, &notes};
    struct error error;
    struct trial trial = {open_stored(&replayer, path, true, 0, &error)};
    const int status = trial.input ? shrink_and_save(options, path, replayer.subject, &trial)
                                   : give_up(options, &error);
    replayer_close(&replayer);
    free(trial.input);
    return status;
}

const struct command minimize_command = {
    .name = "minimize",
    .operands = "[PROBLEM | SOURCE...] FILE [-- FLAG...]",
    .summary = "Shrink one failing input, and save it.",
    .details =
        "FILE may be a finding of check, or a libFuzzer or AFL++ artifact. The failure stays of "
        "the same kind. "
        "When time runs out, or "
        "on Ctrl-C, the best case so far is saved, beside that finding or where fuzz would put it.",
    .options = WITH(TIME) | WITH(CORPUS) | WITH(MISTAKE) | WITH(COMMAND) | WITH(TARGET),
    .problem = PROBLEM_OPTIONAL,
    .takes_reader = true,
    .takes_targets = true,
    .max_operands = 1,
    .run = run,
};
