#include "targets/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/watchdog.h"
#include "engine/slot.h"
#include "problems/builtin.h"
#include "subject/sanitized_core.h"
#include "subject/worker.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room) __attribute__((weak));

static struct slot_worker worker;
static struct solver_subject solvers;
static bool is_supervised;
static unsigned job;

static const struct problem *problem_called(const char *name) {
    const struct problem *problem = problem_named(name);
    return problem ? problem : &reader_problem;
}

static void open_own_slot(void) {
    const char *chosen = getenv("SHARKFUZZ_PROBLEM");
    const char *names = getenv("SHARKFUZZ_MISTAKE");
    const struct problem *problem = problem_called(chosen ? chosen : default_problem);
    struct campaign_state *state = allocate_shared(sizeof *state + slot_bytes(problem));
    const struct problem *owner =
        names && *names ? find_mistakes(names, &state->mistakes) : problem;
    if (!owner || (owner != problem && owner != problem->twin)) {
        fprintf(stderr, "%s has no mistake \"%s\"\n", problem->name, names);
        _Exit(EXIT_TROUBLE);
    }
    SET_TEXT(state->problem, "%s", problem->name);
    state->jobs = 1;
    state->sanitize_every = 1;
    worker = (struct slot_worker){state, slot_at(state, 0)};
}

static void open_slot(void) {
    const char *number = getenv(SLOT_VARIABLE);
    job = number ? (unsigned)strtoul(number, NULL, 10) : 0;
    struct stat status;
    if ((is_supervised = number && fstat(CAMPAIGN_FD, &status) == 0)) {
        struct campaign_state *state = map_shared_file(CAMPAIGN_FD, (size_t)status.st_size);
        worker = (struct slot_worker){state, slot_at(state, (int)job)};
        watchdog_start();
    } else {
        open_own_slot();
    }
    solvers = solver_subject(problem_called(worker.state->problem), worker.state->mistakes);
    worker.subject = &solvers.subject;
}

/* Under AFL++ a target that has died is simply replaced, so its successor breaks the news. */
static void take_turn(void) {
    if (worker.slot->is_judging)
        worker_leave(WORKER_DIED);
    if (!slot_may_go_on(&worker))
        worker_leave(WORKER_FINISHED);
}

static void prepare_judging(void) {
    struct error ignored; /* the supervisor has tried it, and said so */
    if (!worker.state)
        open_slot();
    if (is_supervised && *worker.state->sanitized_core)
        attach_sanitized_core(&solvers, worker.state->sanitized_core, &ignored);
    worker.sanitize = solvers.sanitize;
    worker.counters = engine_counters(&worker.counter_count);
    worker.counter_count = min_size(worker.counter_count, COVERAGE_BYTES);
}

static void report_failure(void) {
    const struct outcome *outcome = &worker.slot->outcome;
    if (is_supervised) {
        worker_pause();
        return;
    }
    fprintf(stderr, "%s in %s: got %s; %s%s\n", verdict_name(outcome->verdict),
            outcome->fault.solver, outcome->answers.actual, outcome->divergence.text,
            outcome->fault.detail);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool is_prepared;
    if (!is_prepared)
        prepare_judging();
    is_prepared = true;
    take_turn();
    const struct problem *problem = solvers.subject.problem;
    struct error error;
    if (!case_parse(&problem, (const char *)data, size, "input", slot_input(worker.slot), &error))
        return 0;
    worker.slot->position = worker.state->draws++;
    if (worker.state->max_cases && worker.slot->position >= worker.state->max_cases)
        worker_leave(WORKER_FINISHED);

    /* A nudge costs a whole run, so only some cases try the features that are still missing. */
    struct observation observation = {0};
    const feature_set reached =
        slot_observe(&worker, worker.slot->position % 4 ? 0 : ~(feature_set)0, &observation);
    report_features(observation.is_heavy ? 0 : observation.seen);
    slot_judge(&worker, reached, 0);
    if (observation.is_heavy) /* the slot keeps it; an engine would run it over and over */
        memset(worker.counters, 0, worker.counter_count);
    if (slot_has_failure(worker.slot))
        report_failure();
    return 0;
}

/* Each job takes its own share of the stream. Unsupervised, the engine's seed picks the stream. */
static void prepare_stream(unsigned seed) {
    if (!worker.state)
        open_slot();
    struct stream_plan plan = worker.state->stream;
    const unsigned jobs = (unsigned)worker.state->jobs;
    plan.shard = plan.shard * jobs + job;
    plan.shard_count = (plan.shard_count ? plan.shard_count : 1) * jobs;
    plan.seed = is_supervised ? plan.seed : seed;
    stream_open(&worker.slot->stream, solvers.subject.problem, plan);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static struct test_case *parent;
    static struct buffer text;
    if (!parent) {
        prepare_stream(seed);
        parent = case_new(solvers.subject.problem);
    }
    take_turn();
    const struct problem *problem = solvers.subject.problem;
    struct error error;
    if (!problem->guide && LLVMFuzzerMutate && seed % 2)
        return LLVMFuzzerMutate(data, size, room);
    const bool has_parent = stream_wants_parent(&worker.slot->stream) &&
                            !worker.state->stream.is_small &&
                            case_parse(&problem, (const char *)data, size, "input", parent, &error);
    slot_generate(&worker, has_parent ? parent : NULL);
    buffer_clear(&text);
    problem->print(slot_input(worker.slot), &text);
    if (text.length > room || text.length == 0)
        return size;
    memcpy(data, text.data, text.length);
    return text.length;
}
