#include <stdio.h>
#include <stdlib.h>

#include "base/process.h"
#include "cli/cli.h"
#include "triage/triage.h"

static int run(const struct options *options) {
    const struct problem *problem = options->problem;
    struct error error;
    struct trial trial = {
        read_input(options, options->operand_count ? options->operands[0] : "-", &problem, &error)};
    if (!trial.input)
        return give_up(options, &error);

    struct strings notes = {0};
    struct findings findings = {0};
    const struct solver_subject solvers = chosen_solvers(problem, planted_by(options), &notes);
    struct triage triage = {&solvers.subject, MODE_SANITIZE};
    if (confirm(&triage, &trial)) {
        catch_interrupts();
        triage.deadline = seconds_now() + options->seconds;
        struct finding *finding = triage_failure(&triage, &trial, &findings);
        finding_save(finding, solver_corpus(options));
        present_finding(options, finding);
    } else if (!wants_json(options)) {
        printf("The input passes with %s, so there is nothing to minimize.\n",
               solvers.subject.name);
    }
    if (wants_json(options))
        print_json(report_json(1, &findings));
    const int status = findings.count ? EXIT_FOUND : EXIT_CLEAN;
    findings_free(&findings);
    strings_free(&notes);
    free(trial.input);
    return status;
}

const struct command minimize_command = {
    .name = "minimize",
    .operands = "[PROBLEM] FILE",
    .summary = "Shrink one failing input, and save it.",
    .details = "FILE may be a libFuzzer or AFL++ artifact. The failure stays of the same kind. "
               "When time runs out, or "
               "on Ctrl-C, the best case so far is saved, in the same place as by fuzz.",
    .options = WITH(TIME) | WITH(CORPUS) | WITH(MISTAKE),
    .problem = PROBLEM_OPTIONAL,
    .takes_reader = true,
    .max_operands = 1,
    .run = run,
};
