#include "judge/revisions.h"

#include <errno.h>

#include "judge/targets.h"
#include "run/surroundings.h"
#include "search/executor.h"
#include "store/store.h"

enum { FEWEST_STEPS = 1 << 15, MOST_STEPS = 1 << 24, STACK_BYTES = 1 << 19 };

/* Workers share it. */
static struct old_values {
    bool are_known;
    uint64_t values[DRAWN_BYTES / 8];
} * kept;

static uint64_t observed[DRAWN_BYTES / 8], redrawn[DRAWN_BYTES / 8];
static uint64_t exhaustions;

static void give_up(enum case_ending how) {
    sf_host.give_up = NULL;
    end_case(how);
}

/* Twice the steps are allowed half as often, so inputs that never end cost little, and code that
 * always needs many gets them. */
static int64_t usual_steps(void) {
    return (int64_t)FEWEST_STEPS << __builtin_ctzll((exhaustions + 1) | MOST_STEPS / FEWEST_STEPS);
}

static void run_side(const struct target *target, enum observing observing,
                     const struct drawn_case *given, struct drawn_case *record,
                     struct target_result *result) {
    sf_host.observing = observing;
    errno = 0;
    if (sf_host.restart_rand)
        sf_host.restart_rand();
    run_target(target, given, record, result);
    sf_host.observing = OBSERVING_NOTHING;
}

/* So that a fault only ends the case. */
static void run_guarded(const struct target *target, enum observing observing, int64_t steps,
                        const struct drawn_case *given, struct drawn_case *record,
                        struct target_result *result) {
    sf_host.steps_left = steps;
    sf_host.deepest_frame = (uintptr_t)__builtin_frame_address(0) - STACK_BYTES;
    sf_host.give_up = give_up;
    run_side(target, observing, given, record, result);
    sf_host.give_up = NULL;
}

static bool is_fault(enum case_ending ending) {
    return ending == CASE_FAULTS || ending == CASE_DIFFERS || ending == CASE_OVERRUNS ||
           ending == CASE_CLOBBERS;
}

static bool drew_alike(const struct drawn_case *a, const struct drawn_case *b) {
    const struct choice *other = first_choice(b);
    if (a->choices.end != b->choices.end)
        return false;
    FOR_CHOICES (draw, a) {
        if (draw->site != other->site || draw->value != other->value)
            return false;
        other = choice_after(other);
    }
    return true;
}

static void compare_courses(const struct target *target, const struct drawn_case *record,
                            struct target_result *result) {
    const bool is_dropped = result->ending == CASE_ASSUMED_AWAY ||
                            result->ending == CASE_LACKS_VALUE || result->ending == CASE_TOO_LARGE;
    if (!is_dropped && (result->ending != CASE_PASSED || drew_alike(record, (void *)redrawn)))
        return;
    *result = (struct target_result){.ending = CASE_DIFFERS,
                                     .file = target->file,
                                     .text = OTHER_COURSE,
                                     .plain = "a whole case"};
    SET_TEXT(result->fast, is_dropped ? "a case that is dropped" : "other draws");
}

static struct target old_side_of(const struct target *target) {
    struct target old = *target;
    old.body = target->old_body;
    old.index = target->old_index;
    return old;
}

/* A stray access that ASan misses gives what the heap happens to hold, which each run alters. */
static bool is_steady(const struct target *old, const struct drawn_case *record) {
    enum { RUNS = 4 };
    static struct target_result again;
    for (int i = 0; i < RUNS; i++) {
        sf_host.restore_variables();
        run_guarded(old, OBSERVING_NEW, MOST_STEPS, record, (void *)redrawn, &again);
        if (again.ending != CASE_PASSED)
            return false;
    }
    return true;
}

static void run_both(const struct target *target, const struct drawn_case *given,
                     struct drawn_case *record, struct target_result *result,
                     struct outcome *outcome) {
    const struct target old = old_side_of(target);
    const int64_t steps = is_plan(given) || sf_host.ranks ? usual_steps() : MOST_STEPS;
    sf_host.observed = (void *)observed;
    outcome->circumstances.drop_at_death = DROP_OLD_FAILS;
    sf_host.restore_variables();
    run_guarded(&old, OBSERVING_OLD, steps, given, record, result);
    exhaustions += result->ending == CASE_TOO_LONG;
    if (is_fault(result->ending)) {
        run_guarded(target, OBSERVING_OLD, steps, record, (void *)redrawn, result);
        result->ending = result->ending == CASE_PASSED ? CASE_MENDED : CASE_FAULTS;
    }
    if (result->ending != CASE_PASSED)
        return;
    outcome->circumstances.drop_at_death = DROP_NONE;
    run_guarded(target, OBSERVING_NEW, MOST_STEPS, record, (void *)redrawn, result);
    compare_courses(target, record, result);
    if (result->ending == CASE_PASSED)
        return;
    outcome->circumstances.drop_at_death = DROP_UNSTEADY;
    if (!is_steady(&old, record)) {
        result->ending = CASE_UNSTEADY;
        return;
    }
    /* This time a fault gets its report. */
    outcome->circumstances.drop_at_death = DROP_NONE;
    sf_host.restore_variables();
    run_side(target, OBSERVING_NEW, record, (void *)redrawn, result);
    compare_courses(target, record, result);
}

void run_on_revisions(const struct target *target, const struct drawn_case *given,
                      struct drawn_case *record, struct target_result *result,
                      struct outcome *outcome) {
    static const char *const always_made[] = {PRINTED_OUTPUT, PRINTED_ERRORS, OTHER_COURSE};
    if (target->old_body) {
        run_both(target, given, record, result, outcome);
        outcome->circumstances.drop_at_death = DROP_NONE;
    } else if (kept && kept->are_known) {
        outcome->circumstances.has_worn_process = true; /* nothing restores its variables */
        sf_host.observed = (void *)kept->values;
        run_side(target, OBSERVING_NEW, given, record, result);
        for (size_t i = 0; i < COUNT_OF(always_made) && result->reached_count < MAX_REACHED; i++)
            result->reached[result->reached_count++] =
                (struct comparison_made){.text = always_made[i]};
    } else {
        run_target(target, given, record, result);
    }
}

static void keep_old_values(const struct subject *subject, const struct test_case *input,
                            unsigned mode, struct outcome *outcome) {
    static struct target_result result;
    const struct target old = old_side_of(target_of(subject->problem));
    (void)mode;
    outcome_reset(outcome);
    enter_users_code();
    sf_host.observed = (void *)kept->values;
    sf_host.names_observations = true;
    run_guarded(&old, OBSERVING_OLD, MOST_STEPS, (const void *)input, (void *)redrawn, &result);
    kept->are_known = result.ending == CASE_PASSED;
}

static enum reply answer(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *text, struct error *error) {
    struct outcome ignored;
    (void)effort, (void)error;
    if (target_of(problem)->old_body) {
        kept->are_known = false;
        execute_once(&(struct subject){.problem = problem, .judge = keep_old_values}, input, 0,
                     &ignored);
    }
    if (!kept->are_known)
        return REPLY_NO;
    buffer_clear(text);
    print_draws(problem, kept->values, text);
    buffer_add_text(text, text->length > 0 ? "" : "\n");
    return REPLY_YES;
}

void set_up_revisions(void) {
    kept = allocate_shared(sizeof *kept);
    set_oracle_of_targets((struct oracle){.answer = answer});
}

bool recall_old_values(const char *path, struct error *error) {
    AUTO_BUFFER text = {0};
    const enum reply reply = read_stored_answer(path, &text, error);
    kept->are_known = reply == REPLY_YES && read_draws(&any_target, buffer_text(&text), text.length,
                                                       "its .out file", kept->values, error);
    return kept->are_known || reply == REPLY_NO;
}
