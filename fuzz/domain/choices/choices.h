/* Mutates and shrinks any case that starts with a `struct choices`: see runtime/choice.h. */
#ifndef SHARKFUZZ_CHOICES_H
#define SHARKFUZZ_CHOICES_H

#include "base/rng.h"
#include "domain/runtime/choice.h"
#include "run/hint.h"

/* edits.c */
size_t count_choices(const void *input, enum choice_kind kind);
struct choice *any_choice(struct rng *rng, const void *input, enum choice_kind kind); /* or NULL */
/* The choice that ends so many spans from `first` on; or NULL. */
struct choice *span_end(const void *input, const struct choice *first, size_t spans);
/* Puts `added` bytes, which are not set, in place of `removed` ones. Fails if there is no room. */
bool splice_choices(void *input, void *place, size_t removed, size_t added);
/* The same within a buffer. The number that gave its size changes with it. */
bool splice_bytes(void *input, struct choice *buffer, size_t at, size_t removed, size_t added);

static inline size_t bytes_between(const void *start, const void *end) {
    return (size_t)((const char *)end - (const char *)start);
}

/* For a pass, which has a candidate only if something has changed. */
static inline bool mark_edit(void *input, bool has_changed) {
    ((struct choices *)input)->edit = has_changed ? EDIT_CHOICES : EDIT_VOID;
    return true;
}

/* hints.c: they become the case's tail, for its mutants to follow. */
void take_hints(void *input, const struct hint *logged, size_t count);

/* mutate.c: makes one change, if there is anything to change. */
void mutate_choices(struct rng *rng, void *input);

/* shrink.c. Each pass leaves an edit for the domain to complete. The biggest moves come first. */
bool lower_leading(void *input, int index);
bool delete_spans(void *input, int index);
bool lower_together(void *input, int index);
bool zero_runs(void *input, int index);
bool lower_equals(void *input, int index);
bool lower_each(void *input, int index);
/* pairs.c */
bool keep_sum(void *input, int index);
bool keep_difference(void *input, int index);
bool swap_neighbours(void *input, int index);

enum { CHOICE_PASS_COUNT = 9 };
/* clang-format off */
#define CHOICE_PASSES                                                                              \
    {PASS(lower_leading)}, {PASS(delete_spans)}, {PASS(lower_together)}, {PASS(zero_runs)},        \
    {PASS(lower_equals)}, {PASS(lower_each)}, {PASS(keep_difference)},                             \
    {PASS(keep_sum), .is_cosmetic = true}, {PASS(swap_neighbours), .is_cosmetic = true}
/* clang-format on */

/* The fewest significant digits that read back as it. */
int digits_of(double real);

/* buffers.c: the passes for choices of bytes. */
bool zero_bytes(void *input, int index);
bool drop_leading_bytes(void *input, int index);
bool delete_bytes(void *input, int index);
bool lower_bytes(void *input, int index);

#endif
