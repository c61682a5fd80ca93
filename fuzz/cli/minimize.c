#include <stdio.h>

#include "base/process.h"
#include "cli/cli.h"
#include "engine/examiner.h"

static int run(const struct options *options) {
    const char *path = options->operand_count ? options->operands[0] : "-";
    const struct problem *problem = NULL;
    struct trial trial;
    struct error error;
    if (!read_input(options, path, &problem, &trial.input, &error))
        return give_up(options, &error);

    const struct solver_subject solvers = chosen_solvers(options, problem);
    struct findings findings = {0};
    examine_once(&solvers.subject, &trial.input, 0, &trial.outcome);
    catch_interrupts();
    if (trial.outcome.verdict != VERDICT_PASSED) {
        shrink_solver_failure(&solvers, options->seconds, &trial);
        struct finding *finding = add_solver_finding(&findings, &solvers, &trial);
        finding_save(finding, solver_corpus(options, problem));
        present_finding(options, finding);
    } else if (!wants_json(options)) {
        printf("The input passes with %s, so there is nothing to minimize.\n",
               solvers.subject.name);
    }
    if (wants_json(options))
        print_json(report_json(1, &findings));
    const int status = findings.count ? EXIT_FOUND : EXIT_CLEAN;
    findings_free(&findings);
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
    .most_operands = 1,
    .run = run,
};
