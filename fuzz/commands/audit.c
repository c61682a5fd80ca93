#include <glib.h>
#include <limits.h>
#include <string.h>

#include "base/process.h"
#include "commands/cli.h"
#include "report/holes.h"

/* An audit shares out its time, so even one that counts cases needs some to share. */
static const double USUAL_SECONDS = 60, SECONDS_FOR_CASES = 86400;

static double seconds_of(const struct options *options) {
    if (options->given & WITH(TIME))
        return options->seconds;
    return options->cases ? SECONDS_FOR_CASES : USUAL_SECONDS;
}

static bool can_write_there(const struct options *options, struct error *error) {
    if (!options->out)
        return fail(error, "audit needs --out, the folder for the tests that it writes");
    g_autofree char *way =
        options->parts.folder ? relative_path(options->parts.folder, options->out) : NULL;
    if (way && strcmp(way, "..") != 0 && !has_prefix(way, "../"))
        return fail(error, "--out must lie outside %s, in which an audit changes nothing",
                    options->parts.folder);
    return seconds_of(options) < FOR_EVER || fail(error, "audit needs a --time above 0");
}

static void ignore_finding(const struct submission *submission, struct finding *finding) {
    (void)submission, (void)finding;
}

static void run(const struct options *options, struct ledger *ledger) {
    struct check_plan plan = {
        .problem = problem_request_of(options),
        .limits = {.seconds = options->time_limit, .memory_mb = options->memory_limit_mb},
        .stream = options->stream,
        .cases = options->cases,
        .seconds = seconds_of(options),
        .exceptions = options->exceptions,
        .is_table = true,
        .on_finding = ignore_finding};
    struct audit audit = {.check.ledger = ledger};
    struct error error;
    for (int i = 0; i < options->operand_count; i++)
        strings_add(&plan.sources, options->operands[i]);
    catch_interrupts();
    const bool has_run = can_write_there(options, &error) && audit_run(&audit, &plan, &error) &&
                         audit_write_tests(&audit, options->out, &error);
    if (has_run)
        publish(options, ledger, audit_json(&audit));
    else
        give_up(options, ledger, &error);
    if (has_run && !wants_json(options))
        print_audit(&audit, (options->given & WITH(IDLE)) != 0);
    audit_close(&audit);
    strings_free(&plan.sources);
}

const struct command audit_command = {
    .name = "audit",
    .operands = "[PROBLEM] [SOURCE...] --out DIR",
    .summary =
        "Find wrong solutions that a problem's tests let through, and write tests that stop them.",
    .details = "PROBLEM is a package or a folder; or give --reference, --input, and --format, "
               "--validator or --generator. Its right solutions, or each SOURCE, are mutated. A "
               "mutant that passes the tests and fails another valid input is a hole. It takes 60 "
               "s unless --time or --cases is given, and exits with 1 if it finds a hole.",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(OUT) | WITH(TIME_LIMIT) |
               WITH(MEMORY_LIMIT) | WITH(JUNIT) | WITH(REFERENCE) | WITH(FORMAT) | WITH(VALIDATOR) |
               WITH(GENERATOR) | WITH(CHECKER) | WITH(INPUT) | WITH(TOLERANCE) | WITH(COMPARE) |
               WITH(IGNORE_CASE) | WITH(INPUT_FILE) | WITH(OUTPUT_FILE) | WITH(EXCEPT) | WITH(IDLE),
    .problem = PROBLEM_REQUIRED,
    .max_operands = INT_MAX,
    .run = run,
};
