#include <fnmatch.h>
#include <string.h>

#include "domain/choices/enumerate.h"
#include "domain/target/target.h"
#include "search/campaign/engine.h"

/* The draws are invented as the target asks for them. */
static enum reply generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error) {
    (void)problem;
    (void)number;
    (void)error;
    const uint32_t alignment = rng_one_in(rng, 3) ? 0 : (uint32_t)rng_below(rng, 1 << 24);
    *(struct drawn_case *)input = empty_case(alignment, rng_next(rng) | 1);
    return REPLY_YES;
}

static bool mutate(const struct problem *problem, struct rng *rng, void *edited, bool may_resize) {
    struct drawn_case *input = edited;
    (void)problem, (void)may_resize;
    input->seed = rng_next(rng) | 1;
    if (input->has_mutator || put_word(rng, input))
        return true;
    struct choice *number = rng_one_in(rng, 48) ? any_choice(rng, input, CHOICE_INTEGER) : NULL;
    if (number) /* no coverage leads to the sizes at which a fast path changes its way */
        number->value = (1 << rng_between(rng, 3, 13)) + rng_between(rng, -1, 1);
    else if (rng_one_in(rng, 16))
        input->alignment = (uint32_t)rng_below(rng, 1 << 24);
    else
        mutate_choices(rng, input);
    return true;
}

static enum enumerated enumerate(const struct problem *problem, void *state, void *input,
                                 bool *is_partial) {
    (void)problem;
    *(struct drawn_case *)input = empty_case(0, 0);
    sf_host.ranks = next_ranks(state, is_partial);
    return sf_host.ranks ? ENUMERATED_CASE : ENUMERATED_ALL;
}

static bool complete(const struct problem *problem, void *input) {
    (void)problem;
    struct choices *choices = input;
    const bool is_void = choices->edit == EDIT_VOID;
    *choices = (struct choices){.start = choices->start, .end = choices->end};
    return !is_void;
}

/* Every case has an alignment, but only buffers show it. */
static uint64_t identify(const void *input) {
    return hash_bytes(first_choice(input), bytes_between(first_choice(input), choices_end(input)));
}

/* A mutant that has been made needs its parent's hints no more. */
static size_t pack(const void *input, void *bytes, size_t room) {
    const struct drawn_case *drawn = input;
    const bool keeps_hints = !drawn->seed || drawn->has_mutator;
    const size_t size = keeps_hints ? drawn_bytes(input) : drawn->choices.end;
    if (size > room)
        return 0;
    memcpy(bytes, input, size);
    ((struct choices *)bytes)->tail *= keeps_hints;
    return size;
}

static bool unpack(const void *bytes, size_t size, void *input) {
    const struct drawn_case *drawn = bytes;
    return size >= sizeof *drawn && size <= DRAWN_BYTES && drawn->magic == DRAWN_MAGIC &&
           drawn_bytes(drawn) == size && memcpy(input, bytes, size);
}

/* It starts anew while it still fits the processor's cache. */
static void add_to_history(void *history, const void *input) {
    enum { HISTORY_BYTES = 1 << 18 };
    struct drawn_case *runs = history;
    if (!input || runs->choices.end > HISTORY_BYTES || !add_run(runs, input)) {
        *runs = empty_case(0, 0);
        if (input)
            add_run(runs, input);
    }
}

static const char *remark_on_history(const struct problem *problem, const void *input) {
    (void)problem;
    return has_earlier_runs(input) ? "The last case fails only after the earlier ones, so the code "
                                     "keeps state from call to call."
                                   : NULL;
}

const struct problem any_target = {
    .name = "a C target",
    .files.remark = remark_on_history,
    .domain = {.max_text_bytes = 5 * (size_t)DRAWN_BYTES,
               .max_case_bytes = DRAWN_BYTES,
               .bytes_used = drawn_bytes,
               .read = read_draws,
               .print = print_draws,
               .generate = generate,
               .mutate = mutate,
               .distribution = &mostly_mutants,
               .shrinker = {.passes = draw_passes,
                            .pass_count = DRAW_PASSES,
                            .complete = complete,
                            .size_of = size_of_draws,
                            .compare = compare_draws,
                            .overtime = USUAL_OVERTIME},
               .identify = identify,
               .enumeration = {.state_bytes = sizeof(struct enumerator), .next = enumerate},
               .engine_form = {.host = "target",
                               .settings = (const char *const[]){MUTATIONS_ARE_OURS, NULL},
                               .pack = pack,
                               .unpack = unpack,
                               .is_plan = is_plan,
                               .load_dictionary = load_dictionary},
               .fitting = {.ran_as_stored = drew_as_stored, .adapt = rename_draws},
               .history = {.add = add_to_history, .is_history = has_earlier_runs}}};

static struct oracle oracle;

void set_oracle_of_targets(struct oracle chosen) {
    oracle = chosen;
}

const struct problem *target_at(size_t index) {
    static struct problem problems[MAX_TARGETS];
    if (index >= min_size(count_targets(), MAX_TARGETS))
        return NULL;
    problems[index] = any_target;
    problems[index].name = sf_host.targets[index].name;
    problems[index].oracle = oracle;
    problems[index].context = &sf_host.targets[index];
    if (sf_host.targets[index].old_body) /* each of its cases starts from the same variables */
        problems[index].domain.history = (struct history){0};
    if (has_own_mutator(&problems[index])) /* it may count on getting only what that makes */
        problems[index].domain.enumeration = (struct enumeration){0};
    return &problems[index];
}

bool is_chosen_target(const char *pattern, const char *name) {
    return !pattern || fnmatch(pattern, name, 0) == 0;
}

const struct problem *only_target(const char *pattern) {
    const struct problem *only = NULL;
    size_t count = 0;
    for (size_t i = 0; target_at(i); i++)
        if (is_chosen_target(pattern, target_at(i)->name) && count++ == 0)
            only = target_at(i);
    return count == 1 ? only : NULL;
}

const struct problem *target_named(const char *name) {
    size_t index = 0;
    while (target_at(index) && strcmp(target_at(index)->name, name) != 0)
        index++;
    return target_at(index);
}
