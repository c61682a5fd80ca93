#include <glib.h>
#include <inttypes.h>

#include "base/escape.h"
#include "base/process.h"
#include "commands/session.h"
#include "import/stored.h"
#include "repair/targets.h"
#include "run/languages/native/hosts.h"

/* For a failure that only the campaign itself brings back. */
static char *campaign_command(const struct options *options, const struct finding *finding) {
    struct buffer line = {0};
    add_shell_word(&line, options->self);
    buffer_format(&line, " fuzz %s --engine %s --seed %" PRIu64 " --cases %" PRIu64 "%s",
                  finding->problem->name, finding->engine->name, finding->seed,
                  4 * (finding->first_hit_cases + BLOCK_CASES),
                  options->stream.is_small ? " --small" : "");
    return line.data;
}

static void present(struct finding *finding, void *context) {
    const struct session *session = context;
    if (finding->trial.outcome.circumstances.was_generating)
        finding->reproduce = campaign_command(session->options, finding);
    present_finding(session->options, finding);
}

/* A corpus may also hold the findings of other commands, and of other sources' targets. */
static void gate_on_findings(struct gate *gate, const char *root) {
    AUTO_STRINGS paths = {0};
    struct error error;
    if (!list_findings(root, &paths, &error))
        ledger_record(gate->ledger, "corpus", root, error.text);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        g_autofree char *owner = owner_of_finding(path);
        json_auto_t *metadata = read_metadata(path, &error);
        if (is_for_other_sources(&gate->replayer,
                                 &(struct stored){.path = path, .metadata = metadata}))
            entry_leave_out(
                ledger_owe(gate->ledger, owner, path),
                "The findings of %s were left out, since it is a target of other sources.", owner);
        else if (target_named(owner) || *error.text ||
                 strcmp(text_at(metadata, "subject"), TARGET_SUBJECT) == 0)
            gate_file(gate, path, false);
    }
}

static bool read_seeds(struct session *session, struct error *error) {
    const struct options *options = session->options;
    const struct problem *target = only_target(options->target_pattern);
    AUTO_STRINGS paths = {0};
    if (options->operand_count == 0)
        return true;
    if (!target)
        return fail(error, "%s: seeds are for one target, so choose that with --target",
                    *options->operands);
    for (int i = 0; i < options->operand_count; i++)
        if (!is_folder(options->operands[i]))
            strings_add(&paths, options->operands[i]);
        else if (!find_files(options->operands[i], "", &paths, error))
            return false;
    g_autofree struct test_case *input = case_new(target);
    for (size_t i = 0; i < paths.count; i++) {
        if (!require_regular_file(paths.items[i], error) ||
            !case_read(target, paths.items[i], input, error))
            return false;
        case_list_add(&session->given, target, input);
    }
    return true;
}

static gboolean is_of_fault(const void *earlier, const void *later) {
    const struct finding *known = earlier;
    const struct finding *finding = later;
    return known->problem == finding->problem &&
           is_same_fault(&finding->trial.outcome, &known->trial.outcome);
}

/* Many stored findings may be of one fault, which is explained once. */
static void explain_findings(struct session *session, struct host_plan *host) {
    const struct options *options = session->options;
    const struct ledger *ledger = session->ledger;
    g_autoptr(GPtrArray) explained = g_ptr_array_new();
    for (size_t i = 0; i < ledger->count; i++)
        for (size_t number = 0; number < ledger->entries[i]->findings.count; number++) {
            struct finding *finding = &ledger->entries[i]->findings.items[number];
            if (g_ptr_array_find_with_equal_func(explained, finding, is_of_fault, NULL))
                continue;
            g_ptr_array_add(explained, finding);
            explain_target(host, options->stream.seed, options->explain_seconds,
                           solver_corpus(options), finding, &session->ledger->notes);
            if (!wants_json(options))
                print_explanation(finding);
        }
}

static void print_summary(const struct session *session, const json_t *coverage) {
    for (const struct round *round = session->rounds; round < session->rounds + session->count;
         round++)
        if (round->investigation)
            print_tally(&round->plan.campaign, round->entry);
    if (coverage)
        print_coverage(coverage);
    print_last_line(session);
}

static void conclude(struct session *session) {
    const struct options *options = session->options;
    json_auto_t *coverage = NULL;
    json_t *keys = session_end(session);
    if (target_at(0)) {
        struct host_plan host = host_plan_of(options);
        AUTO_STRINGS unmeasured = {0};
        add_unmeasured(&host, &unmeasured);
        explain_findings(session, &host);
        coverage = coverage_json(session->covered, &unmeasured, options->given & WITH(UNCOVERED));
        json_t *sources = json_array();
        for (size_t i = 0; i < host.units.count; i++)
            json_array_append_new(sources, json_text(host.units.items[i].path));
        json_object_set_new(coverage, "sources", sources);
    }
    json_object_set(keys, "coverage", coverage);
    publish(options, session->ledger, keys);
    if (!wants_json(options))
        print_summary(session, coverage);
}

static void run(const struct options *options, struct ledger *ledger) {
    struct session *session = allocate(sizeof *session);
    struct gate gate = gate_for(options, ledger);
    struct error error;
    session->options = options;
    session->ledger = ledger;
    session->present = present;
    catch_interrupts();
    if (read_seeds(session, &error) && session_plan(session, &error)) {
        if (target_at(0))
            gate_on_findings(&gate, solver_corpus(options));
        executor_close(&gate.replayer.executor);
        session_search(session);
        conclude(session);
    } else {
        give_up(options, ledger, &error);
    }
    replayer_close(&gate.replayer);
    session_free(session);
}

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "[PROBLEM | SOURCE... [SEED...] [-- FLAG...]]",
    .summary = "Run a campaign of the core, or of your own C targets, against the plain code.",
    .details =
        "A SOURCE is a C or C++ file with targets or the code that they test, or a prebuilt "
        "library; FLAGs go to clang. A SEED is an input, or a folder of them, to start from. "
        "With neither, wizard-shark and adult-shark take turns, and so do the engines; the "
        "problem "
        "'reader' is raw bytes for the input readers. Findings, and what the engines learn, go "
        "under ./corpus in a checkout, and otherwise, or with --mistake, under ./" FINDINGS_FOLDER
        ". The next campaign resumes from there, unless it has both --seed and --cases.",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(SHARD) | WITH(SMALL) |
               WITH(CORPUS) | WITH(MISTAKE) | WITH(ENGINE) | WITH(STOP_ON_FINDING) | WITH(JUNIT) |
               WITH(TARGET) | WITH(DICT) | WITH(UNCOVERED) | WITH(EXPLAIN_TIME),
    .problem = PROBLEM_OPTIONAL,
    .takes_reader = true,
    .takes_targets = true,
    .takes_seeds = true,
    .run = run,
};
