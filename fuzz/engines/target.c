#include "engines/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>
#include <sys/stat.h>

#include "base/watchdog.h"
#include "domain/target/target.h"
#include "games/builtin.h"
#include "games/sanitized_core.h"
#include "search/campaign/slot.h"
#include "search/worker.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room) __attribute__((weak));

static struct slot_worker worker;
static struct solver_subject solvers;
static bool is_supervised;
static unsigned job;

static const struct problem *problem_called(const char *name) {
    const struct problem *problem = fuzzed_problem_named(name);
    return problem ? problem : &reader_problem;
}

static void open_own_slot(void) {
    const char *chosen = getenv("SHARKFUZZ_PROBLEM");
    const char *names = getenv("SHARKFUZZ_MISTAKE");
    const struct problem *problem = problem_called(chosen ? chosen : default_problem);
    struct campaign_state *state = allocate_shared(sizeof *state + slot_bytes(problem));
    const struct problem *owner =
        names && *names ? find_mistakes(names, &(struct mistake_set){0}) : problem;
    if (!owner || (owner != problem && owner != game_of(problem)->twin)) {
        fprintf(stderr, "%s has no mistake \"%s\"\n", problem->name, names);
        _Exit(EXIT_TROUBLE);
    }
    SET_TEXT(state->problem, "%s", problem->name);
    state->jobs = 1;
    SET_TEXT(state->variant, "%s", names ? names : "");
    worker = (struct slot_worker){.state = state, .slot = slot_at(state, 0)};
}

static void open_slot(void) {
    const char *number = getenv(SLOT_VARIABLE);
    job = number ? (unsigned)strtoul(number, NULL, 10) : 0;
    struct stat status;
    if ((is_supervised = number && fstat(CAMPAIGN_FD, &status) == 0)) {
        struct campaign_state *state = map_shared_file(CAMPAIGN_FD, (size_t)status.st_size);
        worker = (struct slot_worker){.state = state, .slot = slot_at(state, (int)job)};
        watchdog_start();
    } else {
        open_own_slot();
    }
    const bool only_mutates =
        strcmp(worker.state->host, any_target.domain.engine_form.host) == 0 && !target_at(0);
    struct mistake_set mistakes = NO_MISTAKE;
    find_mistakes(worker.state->variant, &mistakes);
    solvers = solver_subject(only_mutates ? &any_target : problem_called(worker.state->problem),
                             mistakes);
    worker.subject = &solvers.subject;
    if (is_supervised) {
        solvers.subject.time_limit = worker.state->time_limit;
        solvers.subject.memory_bytes = worker.state->memory_bytes;
    }
    if (*worker.state->dictionary) /* the command has read it already */
        solvers.subject.problem->domain.engine_form.load_dictionary(worker.state->dictionary,
                                                                    &(struct error){""});
}

/* Under AFL++ a target that has died is simply replaced, so its successor breaks the news. */
static void take_turn(void) {
    if (worker.slot->is_judging)
        worker_leave(WORKER_DIED);
    if (!slot_may_go_on(&worker))
        worker_leave(WORKER_FINISHED);
}

static void prepare_judging(void) {
    if (!worker.state)
        open_slot();
    slot_remember(&worker, NULL);
    if (worker.state->has_sanitizers)
        attach_sanitizers(&solvers, NULL);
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

static bool take_case(const uint8_t *data, size_t size, struct test_case *input) {
    const struct problem *problem = solvers.subject.problem;
    struct error ignored;
    return (problem->domain.engine_form.unpack &&
            problem->domain.engine_form.unpack(data, size, input)) ||
           case_parse(problem, (const char *)data, size, "input", input, &ignored);
}

/* An engine keeps the bytes that it sent, which may be only a plan. So it is shown no coverage for
 * those, and what is novel is sent again as it was drawn. Observing a feature costs a whole run, so
 * only some seeds try those that are still missing; the stream has seen to the cases that it made.
 */
static void judge(bool is_just_made) {
    const struct engine_form *form = &solvers.subject.problem->domain.engine_form;
    const bool is_plan = form->is_plan && form->is_plan(slot_input(worker.slot));
    const struct stream *stream = &worker.slot->stream;
    const feature_set wanted = worker.slot->position % 4 == 0 ? ~(feature_set)0 : 0;
    const struct observation observation =
        is_just_made ? stream->last_observation : slot_observe(&worker, wanted);
    const feature_set reached = is_just_made ? stream->reached : observation.decisive;
    report_features(observation.is_heavy ? 0 : observation.seen);
    worker.slot->wants_echo =
        slot_judge(&worker, reached, 0) && is_plan && !slot_has_failure(worker.slot);
    if (is_plan)
        memset(sf_host.counters, 0, sf_host.counter_count);
    if (observation.is_heavy) /* the slot keeps it; an engine would run it over and over */
        memset(worker.counters, 0, worker.counter_count);
}

int sharkfuzz_test_one(const uint8_t *data, size_t size) {
    static bool is_prepared;
    static uint64_t last_hash;
    static uint8_t last_counters[COVERAGE_BYTES];
    if (!is_prepared)
        prepare_judging();
    is_prepared = true;
    take_turn();
    struct slot *slot = worker.slot;
    const uint64_t hash = hash_bytes(data, size);
    const bool is_just_made = hash == slot->made_hash;
    slot->made_hash = 0;
    if (is_supervised && hash == last_hash && !is_just_made &&
        worker.counters) { /* AFL++ calibrates */
        memcpy(worker.counters, last_counters, worker.counter_count);
        return 0;
    }
    if (!is_just_made && !take_case(data, size, slot_input(slot)))
        return 0;
    slot->is_rerun = (hash == last_hash && !is_just_made) || slot->wants_echo;
    last_hash = hash;
    if (!slot->is_rerun)
        slot->position = worker.state->draws++;
    if (worker.state->max_cases && slot->position >= worker.state->max_cases)
        worker_leave(WORKER_FINISHED);
    judge(is_just_made);
    if (worker.counters)
        memcpy(last_counters, worker.counters, worker.counter_count);
    if (slot_has_failure(slot))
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
    plan.seed = is_supervised ? plan.seed + (uint64_t)worker.slot->engine_starts - 1 : seed;
    stream_open(&worker.slot->stream, solvers.subject.problem, plan);
}

/* Reading a case takes a run of the reference, and AFL++ offers one parent many times over. */
static bool take_parent(const uint8_t *data, size_t size, struct test_case *parent) {
    static uint64_t taken;
    const uint64_t hash = hash_bytes(data, size);
    if (hash != taken)
        taken = take_case(data, size, parent) ? hash : 0;
    return hash == taken;
}

size_t sharkfuzz_next_case(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static struct test_case *parent;
    static struct buffer text;
    if (!parent) {
        prepare_stream(seed);
        parent = case_new(solvers.subject.problem);
    }
    take_turn();
    const struct problem *problem = solvers.subject.problem;
    if (problem->domain.engine_form.takes_any_bytes && LLVMFuzzerMutate && seed % 2)
        return LLVMFuzzerMutate(data, size, room);
    if (!worker.slot->wants_echo) {
        const bool has_parent =
            (problem->domain.engine_form.pack
                 ? problem->domain.engine_form.unpack(data, size, parent)
                 : stream_wants_parent(&worker.slot->stream) && !worker.state->stream.is_small &&
                       take_parent(data, size, parent));
        slot_generate(&worker, has_parent ? parent : NULL);
    }
    if (problem->domain.engine_form.pack)
        return problem->domain.engine_form.pack(slot_input(worker.slot), data, room);
    buffer_clear(&text);
    problem->domain.print(problem, slot_input(worker.slot), &text);
    if (text.length > min_size(room, max_engine_bytes(problem)) || text.length == 0)
        return size;
    memcpy(data, text.data, text.length);
    worker.slot->made_hash = is_supervised ? hash_bytes(text.data, text.length) : 0;
    return text.length;
}

void sharkfuzz_release_afl_segments(void) {
    const char *const ids[] = {getenv("__AFL_SHM_ID"), getenv("__AFL_SHM_FUZZ_ID")};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (ids[i])
            shmctl((int)strtol(ids[i], NULL, 10), IPC_RMID, NULL);
}
