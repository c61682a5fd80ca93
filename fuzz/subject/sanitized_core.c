#include "subject/sanitized_core.h"

#include <glib.h>

#include "base/files.h"
#include "base/terminal.h"

static const struct limits LIMITS = {10, 4L << 30};

static struct executable helper;

static void sanitize(const struct problem *problem, const struct test_case *input, unsigned mode,
                     struct outcome *outcome) {
    static struct run run;
    struct buffer text = case_text(problem, input);
    char argument[REQUEST_BYTES];
    const uint8_t *coverage = executable_shared(&helper);
    SET_TEXT(argument, "%u %s", mode, problem->name);
    executable_run(&helper, (struct request){&text, argument, LIMITS, mode & MODE_FRESH}, &run);
    buffer_free(&text);
    outcome->coverage = coverage;
    if (ended_well(&run))
        return;
    SET_TEXT(outcome->answers.actual, "%ld", outcome->answers.value);
    if (!take_sanitizer_report(outcome, buffer_text(&run.errors), NULL))
        outcome->circumstances.notices |= NOTICE_UNSANITIZED;
}

bool attach_sanitized_core(struct solver_subject *solvers, const char *path, struct error *error) {
    if (solvers->subject.mistakes.ids)
        return true;
    if (!path)
        return fail(error,
                    "this sharkfuzz was built without them; install the compiler's ASan and "
                    "UBSan runtimes (libasan and libubsan, or libclang-rt-dev), and rebuild");
    if (!executable_exists(&helper)) {

        strings_add(&helper.plain.arguments, path);
        strings_add(&helper.warm.arguments, path);
        if (!executable_sanitize(&helper, error))
            return false;
    }
    solvers->sanitize = sanitize;
    return true;
}

struct solver_subject chosen_solvers(const struct problem *problem, struct planted planted,
                                     struct strings *notes) {
    const bool is_planted = planted.mistakes.ids && problem->model &&
                            planted.problem->model->mistakes == problem->model->mistakes;
    struct solver_subject solvers =
        solver_subject(problem, is_planted ? planted.mistakes : NO_MISTAKE);
    g_autofree char *path = find_helper(SANITIZED_CORE);
    struct error cause;
    if (!attach_sanitized_core(&solvers, path, &cause))
        add_note(notes, "Sanitizers are off, so undefined behaviour in the core may go unseen: %s.",
                 cause.text);
    return solvers;
}
