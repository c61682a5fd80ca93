/* Mutates and shrinks any case that starts with a `struct choices`: see runtime/choice.h. */
#ifndef SHARKFUZZ_CHOICES_H
#define SHARKFUZZ_CHOICES_H

#include "base/rng.h"
#include "domain/runtime/choice.h"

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

/* mutate.c: changes one value or step, if there is any. */
void mutate_choices(struct rng *rng, void *input);

/* shrink.c. Each pass leaves an edit for the domain to complete. The biggest moves come first. */
bool lower_leading(void *input, int index);
bool delete_spans(void *input, int index);
bool lower_together(void *input, int index);
bool lower_equals(void *input, int index);
bool lower_each(void *input, int index);
#define CHOICE_PASSES                                                                              \
    {PASS(lower_leading)}, {PASS(delete_spans)}, {PASS(lower_together)}, {PASS(lower_equals)}, {   \
        PASS(lower_each)                                                                           \
    }

/* buffers.c: the passes for choices of bytes. */
bool zero_bytes(void *input, int index);
bool delete_bytes(void *input, int index);
bool lower_bytes(void *input, int index);

#endif
