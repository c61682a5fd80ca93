#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/process.h"
#include "commands/cli.h"
#include "domain/target/target.h"
#include "gate/merge.h"
#include "import/stored.h"
#include "repair/targets.h"
#include "run/languages/native/hosts.h"
#include "search/triage/investigation.h"

static const double TURN_SECONDS = 0.5;

/* One problem on one engine. */
struct round {
    struct solver_subject solvers;
    struct investigation_plan plan;
    struct investigation *investigation; /* NULL until its first turn */
    struct entry *entry;
    char *learned;
    bool is_over;
};

struct session {
    const struct options *options;
    struct ledger *ledger;
    struct round rounds[3 * MAX_TARGETS];
    size_t count;
    struct case_list given; /* the user's seeds, for the one target */
    uint8_t covered[COVERAGE_BYTES];
};

static bool is_repeatable(const struct options *options) {
    return (options->given & WITH(SEED)) && (options->given & WITH(CASES));
}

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

static void leave_out_kernels(struct ledger *ledger, const struct subject *subject) {
    AUTO_STRINGS names = {0};
    if (subject->add_kernels)
        subject->add_kernels(subject, false, &names);
    for (size_t i = 0; i < names.count; i++)
        entry_leave_out(ledger_owe(ledger, subject->problem->name, names.items[i]),
                        "This processor cannot run the %s kernel.", names.items[i]);
}

/* What every engine has learned is loaded once, before any of them adds to it. */
static void add_round(struct session *session, const struct engine *engine,
                      const struct problem *problem, struct entry *entry, uint64_t cases) {
    const struct options *options = session->options;
    struct round *round = &session->rounds[session->count++];
    struct investigation_plan *plan = &round->plan;
    AUTO_STRINGS skipped = {0};
    round->entry = entry;
    round->solvers = chosen_solvers(problem, planted_by(options), &session->ledger->notes);
    round->learned =
        is_repeatable(options) ? NULL : learned_folder(solver_corpus(options), problem->name);
    *plan = (struct investigation_plan){.campaign = {.subject = &round->solvers.subject,
                                                     .engine = engine,
                                                     .stream = options->stream,
                                                     .cases = cases,
                                                     .jobs = options->jobs,
                                                     .mode = MODE_SANITIZE,
                                                     .covered = session->covered,
                                                     .learned = round->learned,
                                                     .dictionary = options->dictionary,
                                                     .required = session->given.count,
                                                     .show_progress = show_tally},
                                        .goal = GOAL_EVERY_FAULT,
                                        .corpus = solver_corpus(options),
                                        .stored = session->ledger,
                                        .on_finding = present,
                                        .context = session};
    add_seeds(problem, &plan->seeds);
    /* In a drill the engine has to find the mistake for itself. */
    if (!options->mistakes.ids && !options->stream.is_small)
        plan->campaign.seeds = plan->seeds;
    struct case_list learned =
        round->learned ? resume_learned(&round->solvers.subject, round->learned, &skipped)
                       : (struct case_list){0};
    case_list_add_all(&plan->campaign.known, problem, &session->given);
    case_list_add_all(&plan->campaign.known, problem, &learned);
    case_list_free(&learned);
    plan->campaign.stream.ancestors = plan->campaign.known;
    add_notes(&session->ledger->notes, &skipped);
    if (engine == (options->engine ? options->engine : engines[0]))
        leave_out_kernels(session->ledger, &round->solvers.subject);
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

/* Returns whether it is to run. */
static bool enter_target(struct session *session, const struct problem *target) {
    const bool is_chosen = is_chosen_target(session->options->target_pattern, target->name);
    if (!is_chosen || !target_of(target)->can_run)
        entry_leave_out(ledger_owe(session->ledger, target->name, target->name),
                        is_chosen ? "This processor cannot run %s." : "--target leaves out %s.",
                        target->name);
    return is_chosen && target_of(target)->can_run;
}

static bool plan_rounds(struct session *session, struct error *error) {
    const struct options *options = session->options;
    const struct problem *problems[MAX_TARGETS] = {
        options->problem ? options->problem : core_problems[0], core_problems[1]};
    const uint64_t games = options->problem ? 1 : 2;
    uint64_t count = target_at(0) ? 0 : games;
    for (size_t i = 0; target_at(i); i++)
        if (enter_target(session, target_at(i)))
            problems[count++] = target_at(i);
    for (const struct engine *const *engine = engines; *engine; engine++) {
        if (options->engine && options->engine != *engine)
            continue;
        if (!engine_is_available(*engine, problems[0], error))
            return false;
        for (uint64_t i = 0; i < count; i++) {
            const uint64_t share = options->cases / count + (i < options->cases % count);
            g_autofree char *name = format_text("%s on %s", problems[i]->name, (*engine)->title);
            struct entry *entry = ledger_owe(session->ledger, problems[i]->name, name);
            if (share > 0 || options->cases == 0)
                add_round(session, *engine, problems[i], entry, share);
            else
                entry_skip(entry, "%s: --cases leaves no case for it", name);
        }
    }
    for (size_t i = 0; i < session->count; i++)
        session->rounds[i].plan.seconds = options->seconds / (double)session->count;
    return true;
}

static bool is_stopped(const struct session *session) {
    return (session->options->given & WITH(STOP_ON_FINDING)) &&
           ledger_count(session->ledger, STANDING_FAILED) > 0;
}

static void take_turns(struct session *session) {
    for (bool any_left = true; any_left;) {
        any_left = false;
        for (struct round *round = session->rounds; round < session->rounds + session->count;
             round++) {
            if (round->is_over || is_stopped(session) || was_interrupted())
                continue;
            if (!round->investigation)
                round->investigation = investigation_start(&round->plan, round->entry);
            round->is_over = !investigation_take_turn(round->investigation, TURN_SECONDS);
            any_left = true;
        }
    }
}

static void end_round(struct session *session, struct round *round) {
    struct strings *notes = &session->ledger->notes;
    const struct tally *tally = &round->entry->tally;
    if (round->investigation)
        investigation_finish(round->investigation);
    if (tally->core_failed && round->solvers.mistakes.ids)
        add_note(notes, "The real core failed in the generator; run a campaign without --mistake.");
    if (tally->notices & NOTICE_UNSANITIZED)
        add_note(notes,
                 "Some sanitized runs failed with no report, so those cases went unsanitized.");
    if (*tally->keep_error)
        add_note(notes, "What was learned could not be kept: %s.", tally->keep_error);
    if (is_stopped(session) && tally->cases == 0 && !*tally->trouble)
        entry_leave_out(round->entry,
                        "--stop-on-finding ended the campaign before every turn was taken.");
    entry_settle(round->entry);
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
    const struct ledger *ledger = session->ledger;
    size_t found = 0;
    for (size_t i = 0; i < ledger->count; i++)
        found += ledger->entries[i]->findings.count;
    for (const struct round *round = session->rounds; round < session->rounds + session->count;
         round++)
        if (round->investigation)
            print_tally(&round->plan.campaign, round->entry);
    if (coverage)
        print_coverage(coverage);
    printf("%s%zu finding%s%s in %lld cases from seed %" PRIu64 "%s%s\n", style_of(ledger), found,
           found == 1 ? "" : "s", style(STYLE_PLAIN), count_cases(ledger),
           session->options->stream.seed, was_interrupted() ? " (interrupted)" : "",
           ledger_count(ledger, STANDING_SKIPPED) > 0 ? ", but not all of it ran" : "");
}

static void conclude(struct session *session) {
    const struct options *options = session->options;
    json_auto_t *coverage = NULL;
    json_t *tallies = json_array();
    uint64_t resumed = 0;
    for (struct round *round = session->rounds; round < session->rounds + session->count; round++) {
        end_round(session, round);
        json_array_append_new(tallies, tally_json(&round->plan.campaign, &round->entry->tally));
        resumed += round->entry->tally.resumed;
    }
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
    publish(options, session->ledger,
            json_pack("{sI sI sb sI so sO*}", "cases", count_cases(session->ledger), "seed",
                      (json_int_t)options->stream.seed, "interrupted", was_interrupted(), "resumed",
                      (json_int_t)resumed, "problems", tallies, "coverage", coverage));
    if (!wants_json(options))
        print_summary(session, coverage);
}

static void run(const struct options *options, struct ledger *ledger) {
    g_autofree struct session *session = allocate(sizeof *session);
    struct gate gate = gate_for(options, ledger);
    struct error error;
    session->options = options;
    session->ledger = ledger;
    catch_interrupts();
    if (read_seeds(session, &error) && plan_rounds(session, &error)) {
        if (target_at(0))
            gate_on_findings(&gate, solver_corpus(options));
        executor_close(&gate.replayer.executor);
        tell("Fuzzing with seed %" PRIu64 " on %d job%s", options->stream.seed, options->jobs,
             options->jobs == 1 ? "" : "s");
        take_turns(session);
        conclude(session);
    } else {
        give_up(options, ledger, &error);
    }
    replayer_close(&gate.replayer);
    case_list_free(&session->given);
    for (struct round *round = session->rounds; round < session->rounds + session->count; round++) {
        case_list_free(&round->plan.seeds);
        case_list_free(&round->plan.campaign.known);
        free(round->learned);
    }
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
