/* Finds the line and the fix behind a C target's finding, by making the target a solution. */
#include <glib.h>

#include "base/process.h"
#include "base/terminal.h"
#include "check/check.h"
#include "languages/languages.h"
#include "languages/native/hosts.h"
#include "problems/target/target.h"

/* All of the sources in one, so that an edit of any of them is one build. */
static struct program_request request_whole(const struct host_plan *host, const char *target,
                                            struct buffer *text) {
    const struct language *language = &c_language;
    for (size_t i = 0; i < host->sources.count; i++) {
        const struct language *own = language_of(host->sources.items[i]);
        language = own == &cpp_language ? own : language;
        if (own)
            buffer_format(text, "#include \"%s\"\n", host->sources.items[i]);
    }
    buffer_format(text, "#define SF_TRANSCRIBED \"%s\"\n#include <transcript_main.c>\n", target);
    build_as_in_host(host, language);
    return (struct program_request){language, "the target", .text = text->data, FOR_SOLVING,
                                    SANITIZED};
}

static void explain_as_solution(struct submission *submission, struct finding *finding) {
    const struct problem *problem = submission->check->problem;
    const struct problem *target = finding->problem;
    finding->problem = problem;
    look_for_fix(submission, finding, submission->check->plan.explain_seconds);
    finding->problem = target;
}

void explain_target(const struct host_plan *host, const struct check_plan *plan,
                    struct finding *finding, struct strings *notes) {
    if (finding->trial.outcome.verdict != VERDICT_WRONG_ANSWER || plan->explain_seconds <= 0 ||
        was_interrupted())
        return;
    struct check check = {*plan, .notes = *notes};
    struct submission submission = {&check, .mode = MODE_SANITIZE};
    const struct problem problem = transcribed(finding->problem, &submission.solution.program);
    AUTO_BUFFER text = {0};
    struct error error;
    check.problem = &problem;
    check.plan.keeps_paths = true;
    if (solution_open(&submission.solution, &problem, request_whole(host, problem.name, &text),
                      (struct chosen_limits){0}, &error))
        explain_as_solution(&submission, finding);
    else
        add_note(&check.notes, "No edits were tried for %s: its sources do not build as one file.",
                 problem.name);
    *notes = check.notes;
    program_close(&submission.solution.program);
}
