#include "games/sanitized_core.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "base/terminal.h"
#include "domain/target/target.h"
#include "run/languages/native/hosts.h"
#include "run/symbols.h"

static struct executable address_helper, memory_helper;

static void run_helper(struct executable *helper, const struct buffer *input, const char *argument,
                       double more_seconds, unsigned mode, struct outcome *outcome) {
    static struct run run;
    const struct limits limits = {.cpu_seconds = 10 + more_seconds, .memory_bytes = 4L << 30};
    executable_run(helper,
                   (struct request){.input = input,
                                    .argument = argument,
                                    .limits = limits,
                                    .way = mode & MODE_FRESH ? WAY_FRESH : WAY_FORKED},
                   &run);
    if (ended_well(&run))
        return;
    if (helper == &memory_helper && (mode & MODE_FRESH))
        name_frames(&run.errors);
    if (!take_sanitizer_report(outcome, buffer_text(&run.errors), NULL))
        outcome->circumstances.notices |= NOTICE_UNSANITIZED;
}

static void sanitize_target(const struct problem *problem, const struct test_case *input,
                            unsigned mode, struct outcome *outcome) {
    char argument[REQUEST_BYTES];
    const struct subject subject = target_subject(problem);
    SET_TEXT(argument, "%td", target_of(problem) - sf_host.targets);
    run_helper(&memory_helper,
               &(struct buffer){.data = (char *)input, .length = problem->domain.bytes_used(input)},
               argument, subject.time_limit + subject.setup_limit, mode, outcome);
}

static void sanitize_core(const struct problem *problem, const struct test_case *input,
                          unsigned mode, struct outcome *outcome) {
    AUTO_BUFFER text = case_text(problem, input);
    char argument[REQUEST_BYTES];
    SET_TEXT(argument, "%u %s", mode, problem->name);
    outcome->coverage = executable_shared(&address_helper);
    run_helper(&address_helper, &text, argument, 0, mode, outcome);
    if (!outcome->verdict && game_of(problem)->stepper && executable_exists(&memory_helper))
        run_helper(
            &memory_helper,
            &(struct buffer){.data = (char *)input, .length = problem->domain.bytes_used(input)},
            game_of(problem)->stepper->step_name, 0, mode, outcome);
    if (outcome->verdict)
        SET_TEXT(outcome->answers.actual, "%ld", outcome->answers.value);
}

static bool start(struct executable *helper, const char *name, const char *packages,
                  struct error *error) {
    g_autofree char *path = find_helper(name);
    if (executable_exists(helper))
        return true;
    if (!path)
        return fail(error, "this sharkfuzz was built without that; install %s, and rebuild",
                    packages);
    strings_add(&helper->plain.arguments, path);
    strings_add(&helper->warm.arguments, path);
    return executable_sanitize(helper, error);
}

void attach_sanitizers(struct solver_subject *solvers, struct strings *notes) {
    const char *excuse = getenv(MEMORY_EXCUSE);
    const bool is_users = is_target(solvers->subject.problem);
    struct error cause;
    if (solvers->mistakes.ids || (is_users && excuse && strcmp(excuse, MEMORY_UNWANTED) == 0))
        return;
    if (!is_users &&
        !start(&address_helper, "sanitized-core",
               "the compiler's ASan and UBSan runtimes (libasan and libubsan, or libclang-rt-dev)",
               &cause)) {
        if (notes)
            add_note(notes,
                     "Sanitizers are off, so undefined behaviour in the core may go unseen: %s.",
                     cause.text);
        return;
    }
    const bool checks_memory = is_users && excuse && *excuse
                                   ? fail(&cause, "%s", excuse)
                                   : start(&memory_helper, is_users ? MEMORY_TARGET : "memory-core",
                                           "clang and libclang-rt-dev", &cause);
    if (!checks_memory && notes)
        add_note(notes,
                 "MemorySanitizer is off, so reads of uninitialized memory may go unseen: %s.",
                 cause.text);
    if (!is_users)
        solvers->subject.sanitize = sanitize_core;
    else if (checks_memory)
        solvers->subject.sanitize = sanitize_target;
}

struct solver_subject chosen_solvers(const struct problem *problem, struct planted planted,
                                     struct strings *notes) {
    const bool is_planted =
        planted.mistakes.ids && game_of(problem)->model &&
        game_of(planted.problem)->model->mistakes == game_of(problem)->model->mistakes;
    struct solver_subject solvers =
        solver_subject(problem, is_planted ? planted.mistakes : NO_MISTAKE);
    attach_sanitizers(&solvers, notes);
    return solvers;
}
