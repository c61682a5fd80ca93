#include "search/campaign/slot.h"

#include <string.h>
#include <unistd.h>

#include "base/watchdog.h"
#include "search/worker.h"
#include "store/store.h"

size_t slot_bytes(const struct problem *problem) {
    const size_t case_bytes = (problem->domain.max_case_bytes + 63) / 64 * 64;
    return sizeof(struct slot) + (problem->domain.history.add ? 2 : 1) * case_bytes;
}

void slot_remember(const struct slot_worker *worker, const struct test_case *input) {
    const struct problem *problem = worker->subject->problem;
    if (problem->domain.history.add)
        problem->domain.history.add(slot_history(worker->slot, problem), input);
}

bool slot_may_go_on(const struct slot_worker *worker) {
    const struct campaign_state *state = worker->state;
    while (state->is_resting && !state->is_over)
        usleep(3000);
    const struct slot *slot = worker->slot;
    if (slot->is_worn)
        worker_leave(WORKER_DIED);
    const uint64_t next = slot->next < slot->end ? slot->next : state->claims;
    /* However short the time, a campaign tries something. */
    return !state->is_over ||
           (next < state->required && (slot->next < slot->end || next <= state->known)) ||
           (worker->slot == slot_at(worker->state, 0) && slot->cases + slot->unjudged == 0 &&
            slot->end == 0);
}

static void note_trouble(struct slot *slot, const char *cause) {
    if (slot->unjudged++ == 0)
        SET_TEXT(slot->trouble, "%s", cause);
}

bool slot_generate(const struct slot_worker *worker, const struct test_case *parent) {
    struct slot *slot = worker->slot;
    struct error error;
    slot->stream.plan.avoids_core = worker->state->avoids_core;
    atomic_store_explicit(&slot->is_generating, true, memory_order_release);
    watchdog_allow(GENERATOR_MS);
    const enum reply reply = stream_next(&slot->stream, parent, slot_input(slot), &error);
    watchdog_allow(INT_MAX);
    atomic_store_explicit(&slot->is_generating, false, memory_order_release);
    if (reply == REPLY_TROUBLE)
        note_trouble(slot, error.text);
    return reply == REPLY_YES;
}

struct observation slot_observe(const struct slot_worker *worker, feature_set wanted) {
    return case_observe(worker->subject->problem, slot_input(worker->slot),
                        wanted & ~worker->state->reached);
}

/* The ranges of hit counts that AFL and libFuzzer tell apart: from 1, 2, 3, 4, 8, 16, 32 and 128.
 */
static uint8_t range_bit(uint8_t count) {
    static const uint8_t by_width[] = {0, 1, 0, 8, 16, 32, 64, 64, 128};
    return count < 4 ? (uint8_t)(1U << count >> 1) : by_width[32 - __builtin_clz(count)];
}

/* Returns whether the counts add anything. */
static bool merge_coverage(uint8_t *known, const uint8_t *counts, size_t count) {
    bool is_novel = false;
    for (size_t start = 0; start < count; start += sizeof(uint64_t)) {
        uint64_t word = 1;
        if (start + sizeof word <= count)
            memcpy(&word, counts + start, sizeof word);
        for (size_t i = start; word && i < min_size(start + sizeof word, count); i++)
            if (range_bit(counts[i]) & ~known[i % COVERAGE_BYTES]) {
                __atomic_fetch_or(&known[i % COVERAGE_BYTES], range_bit(counts[i]),
                                  __ATOMIC_RELAXED);
                is_novel = true;
            }
    }
    return is_novel;
}

static void keep(const struct slot_worker *worker) {
    struct campaign_state *state = worker->state;
    struct error error;
    state->novelties++;
    if (!*state->learned || state->kept >= MAX_LEARNED)
        return;
    AUTO_BUFFER text = case_text(worker->subject->problem, slot_input(worker->slot));
    const enum reply reply = store_learned(state->learned, &text, &error);
    state->kept += reply == REPLY_YES;
    if (reply == REPLY_TROUBLE)
        SET_TEXT(worker->slot->keep_error, "%s", error.text);
}

/* A slot has one writer at a time, so this needs no lock. */
static void add_to(_Atomic uint64_t *total, uint64_t amount) {
    atomic_store_explicit(total, *total + amount, memory_order_relaxed);
}

/* Once the table is crowded, an input is taken to be a repeat: a count may fall short, but never
 * overstates the evidence. */
bool is_new_input(const struct slot_worker *worker, unsigned heading) {
    enum { PROBES = 16 };
    struct campaign_state *state = worker->state;
    const uint64_t hash =
        case_identity(worker->subject->problem, slot_input(worker->slot)) + heading;
    const uint32_t mark = ((uint32_t)(hash >> 32) ^ heading << 1) | 1;
    for (uint64_t i = 0; i < PROBES; i++) {
        _Atomic uint32_t *place = &state->counted[(hash + i) % COUNTED_INPUTS];
        uint32_t found = *place;
        if (found == 0 && atomic_compare_exchange_strong(place, &found, mark))
            return true;
        if (found == mark)
            return false;
    }
    state->has_lost_count = true;
    return false;
}

static void count_input(const struct slot_worker *worker) {
    const enum drop drop = drop_of(&worker->slot->outcome);
    const struct problem *problem = worker->subject->problem;
    struct slot *slot = worker->slot;
    const struct circumstances *circumstances = &slot->outcome.circumstances;
    const bool is_new = is_new_input(worker, drop);
    add_to(&slot->inputs[drop], is_new);
    slot->run_seconds += circumstances->run_seconds;
    slot->oracle_seconds += circumstances->oracle_seconds;
    if (is_new && !drop && circumstances->input_bytes > 0)
        spread_add(&slot->spread, circumstances->input_bytes, slot->outcome.answers.expected);
    if (slot->position >= worker->state->required)
        return;
    add_to(&slot->required_run, 1);
    const char *path = case_path(problem, slot_input(slot));
    if (path && lacks_answer(drop) && !*slot->unanswered)
        SET_TEXT(slot->unanswered, "%s", path);
}

void slot_count_case(const struct slot_worker *worker) {
    struct slot *slot = worker->slot;
    const struct outcome *outcome = &slot->outcome;
    add_to(&slot->cases, 1);
    add_to(&slot->digest, case_hash(worker->subject->problem, slot_input(slot)));
    add_to(&slot->steps, (uint64_t)outcome->divergence.step);
    if (outcome->verdict != VERDICT_TIMEOUT && outcome->circumstances.cpu_seconds > slot->slowest)
        slot->slowest = outcome->circumstances.cpu_seconds;
    if (outcome->circumstances.notices)
        slot->notices |= outcome->circumstances.notices;
    count_input(worker);
}

static void judge_in(const struct slot_worker *worker, unsigned mode) {
    struct slot *slot = worker->slot;
    slot->overlooked = worker->state->overlooked;
    atomic_store_explicit(&slot->is_judging, true, memory_order_release);
    worker->subject->judge(worker->subject, slot_input(slot), mode | slot->overlooked | MODE_RECORD,
                           &slot->outcome);
    atomic_store_explicit(&slot->is_judging, false, memory_order_release);
    slot_remember(worker, slot_input(slot));
    slot->building_seconds += slot->outcome.circumstances.setup_seconds;
    slot->is_worn = slot->outcome.circumstances.has_worn_process;
}

void slot_meter(const struct slot_worker *worker) {
    judge_in(worker, MODE_METER);
}

static void make_parent(const struct slot_worker *worker, unsigned mode, bool covers_more) {
    const struct subject *subject = worker->subject;
    const struct distribution *distribution = subject->problem->domain.distribution;
    struct slot *slot = worker->slot;
    if (subject->parent_mode && !slot->outcome.verdict)
        judge_in(worker, mode | subject->parent_mode);
    if (distribution->reward && !worker->counters) /* an engine has its own pool */
        distribution->reward(&slot->stream, subject->problem, slot_input(slot), covers_more);
}

static bool is_due_for_sanitizers(const struct slot_worker *worker) {
    enum { OPENING = 512, LONG_CASE = 1000 };
    const struct subject *subject = worker->subject;
    const struct sanitizing_schedule every = subject->sanitize_every;
    struct slot *slot = worker->slot;
    if (every.long_ones &&
        subject->problem->domain.shrinker.size_of(slot_input(slot)).major > LONG_CASE)
        return case_hash(subject->problem, slot_input(slot)) % every.long_ones == 0;
    const uint64_t period = every.later && slot->position > OPENING ? every.later : every.at_first;
    return period && slot->position % period == 0;
}

bool slot_judge(const struct slot_worker *worker, feature_set reached, unsigned extra_mode) {
    const struct subject *subject = worker->subject;
    struct campaign_state *state = worker->state;
    struct slot *slot = worker->slot;
    struct outcome *outcome = &slot->outcome;
    const struct test_case *input = slot_input(slot);
    const unsigned mode = state->mode;
    bool is_novel = reached & ~state->reached;
    if (is_novel)
        state->reached |= reached;
    const bool sanitizes = (is_novel && !subject->is_costly) || (extra_mode & MODE_SANITIZE) ||
                           is_due_for_sanitizers(worker);
    judge_in(worker, (mode | (extra_mode & (MODE_FRESH | MODE_UNSCREENED | MODE_COVER))) &
                         ~(sanitizes ? 0U : MODE_SANITIZE));

    if (merge_coverage(state->engine_coverage, worker->counters, worker->counter_count)) {
        is_novel = true;
        if (!sanitizes && (mode & MODE_SANITIZE) && subject->sanitize && !outcome->verdict)
            subject->sanitize(subject->problem, input, mode, outcome);
    }
    const bool covers_more = outcome->coverage && merge_coverage(state->coverage, outcome->coverage,
                                                                 outcome->coverage_bytes);
    is_novel |= covers_more;
    if (covers_more || outcome->circumstances.is_rare || slot->cases < subject->opening_parents)
        make_parent(worker, mode, covers_more);
    if (is_novel && !(outcome->verdict && subject->learns_only_passes))
        keep(worker);
    if (outcome->verdict == VERDICT_UNJUDGED) {
        count_input(worker);
        note_trouble(slot, outcome->fault.detail);
    } else if (!slot->is_rerun) {
        slot_count_case(worker);
    }
    return is_novel;
}
