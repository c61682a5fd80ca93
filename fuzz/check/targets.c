/* Finds the line and the fix behind a C target's finding, by making the target a solution. */
#include <glib.h>

#include "base/process.h"
#include "base/terminal.h"
#include "check/check.h"
#include "domain/target/target.h"
#include "import/stored.h"
#include "repair/repair.h"
#include "run/languages/languages.h"
#include "run/languages/native/hosts.h"

/* All of the sources in one, so that an edit of any of them is one build. */
static struct program_request request_whole(const struct host_plan *host, struct buffer *text) {
    const struct language *language = &c_language;
    for (size_t i = 0; i < host->sources.count; i++) {
        const struct language *own = language_of(host->sources.items[i]);
        language = own == &cpp_language ? own : language;
        if (own)
            buffer_format(text, "#include \"%s\"\n", host->sources.items[i]);
    }
    buffer_add_text(text, "#include <transcript_main.c>\n");
    build_as_in_host(host, language);
    return (struct program_request){.language = language,
                                    .source = "the target",
                                    .text = text->data,
                                    .purpose = FOR_SOLVING,
                                    .sanitizing = SANITIZED};
}

/* Each of the other targets, with the inputs that the corpus has for it. */
static struct bystanders other_targets(const struct check *check, const struct program *unedited) {
    struct bystanders others = {.items = allocate(MAX_TARGETS * sizeof *others.items)};
    AUTO_STRINGS skipped = {0};
    for (size_t i = 0; target_at(i); i++) {
        const struct problem *target = target_at(i);
        if (target->context == check->problem->context)
            continue;
        struct bystander *other = &others.items[others.count++];
        g_autofree char *findings = regressions_folder(check->plan.corpus, target->name);
        g_autofree char *learned = learned_folder(check->plan.corpus, target->name);
        other->problem = transcribed(target, unedited, true);
        add_stored_cases(target, findings, ".in", &other->known, &skipped);
        add_stored_cases(target, learned, LEARNED_SUFFIX, &other->known, &skipped);
    }
    return others;
}

static void explain_as_solution(struct submission *submission, struct finding *finding) {
    const struct check *check = submission->check;
    const struct problem *target = finding->problem;
    const struct bystanders others = other_targets(check, &submission->solution.program);
    finding->problem = check->problem;
    look_for_fix(submission, finding, &others, check->plan.explain_seconds);
    finding->problem = target;
    for (size_t i = 0; i < others.count; i++)
        case_list_free(&others.items[i].known);
    free(others.items);
}

void explain_target(const struct host_plan *host, const struct check_plan *plan,
                    struct finding *finding, struct ledger *ledger) {
    if (finding->trial.outcome.verdict != VERDICT_WRONG_ANSWER || plan->explain_seconds <= 0 ||
        was_interrupted())
        return;
    struct check check = {.ledger = ledger, .plan = *plan};
    struct submission submission = {
        .check = &check, .entry = &(struct entry){0}, .mode = MODE_SANITIZE};
    const struct problem problem =
        transcribed(finding->problem, &submission.solution.program, false);
    AUTO_BUFFER text = {0};
    struct error error;
    check.problem = &problem;
    check.plan.keeps_paths = true;
    if (solution_open(&submission.solution, &problem, request_whole(host, &text),
                      (struct chosen_limits){0}, &error))
        explain_as_solution(&submission, finding);
    else
        add_note(&ledger->notes,
                 "No edits were tried for %s: its sources do not build as one file.", problem.name);
    program_close(&submission.solution.program);
}
