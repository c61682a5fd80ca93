/* What the files that mutate choices give each other. */
#ifndef SHARKFUZZ_MUTATORS_H
#define SHARKFUZZ_MUTATORS_H

#include "domain/choices/choices.h"

#define OF_KIND(kind) (1U << (kind))
#define OF_NUMBERS (OF_KIND(CHOICE_INTEGER) | OF_KIND(CHOICE_CHARACTER))

struct mutator {
    const char *name;
    void (*apply)(struct rng *rng, void *input, struct choice *choice);
    unsigned kinds; /* of choice that it takes */
    int weight;
};

#define MUTATOR(function, of_kinds, its_weight)                                                    \
    { .name = #function, .apply = (function), .kinds = (of_kinds), .weight = (its_weight) }

/* Each ends with a row that has no name. */
extern const struct mutator value_mutators[], series_mutators[];

enum { MAX_SERIES = 128 };

/* The values of a row or a text; or, of one that stands alone, those of its column. */
struct series {
    int64_t values[MAX_SERIES];
    size_t count;
};

/* series.c: a text takes the length too. A row keeps its own, and the values come round again. */
void replace_series(void *input, struct choice *member, const struct series *series);

/* hints.c */
static inline int count_hints(const void *input) {
    return (int)(((const struct choices *)input)->tail / sizeof(struct hint));
}

void follow_hint(struct rng *rng, void *input);

#endif
