#include <glib.h>
#include <stdio.h>

#include "base/process.h"
#include "commands/cli.h"
#include "games/triage.h"
#include "search/triage/triage.h"
#include "store/store.h"

static void shrink_and_save(const struct gate *gate, struct entry *entry,
                            const struct trial *failure) {
    const struct options *options = gate->context;
    const struct subject *subject = gate->replayer.subject;
    g_autofree char *own_corpus =
        subject->describe && !options->corpus ? root_of(entry->name) : NULL;
    const struct triage triage = {
        .subject = subject, .mode = MODE_SANITIZE, .deadline = seconds_now() + options->seconds};
    struct trial trial = trial_clone(subject->problem, failure);
    catch_interrupts();
    if (confirm(&triage, &trial) && is_failure(&trial.outcome)) {
        findings_free(&entry->findings);
        finding_save(triage_and_diagnose(&triage, &trial, &entry->findings), subject,
                     own_corpus ? own_corpus : solver_corpus(options));
    }
    present_finding(options, last_finding(&entry->findings));
    free(trial.input);
}

static void run(const struct options *options, struct ledger *ledger) {
    struct gate gate = gate_for(options, ledger);
    gate.replayer.makes_inputs = true;
    gate.on_failure = shrink_and_save;
    gate_file(&gate, options->operand_count ? options->operands[0] : "-", true);
    publish(options, ledger, json_pack("{sI}", "cases", count_cases(ledger)));
    if (!wants_json(options) && has_passed(ledger))
        printf("The input passes with %s, so there is nothing to minimize.\n",
               gate.replayer.subject->name);
    replayer_close(&gate.replayer);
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
