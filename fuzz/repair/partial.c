#include "repair/partial.h"

/* One case is easily mended by luck. */
enum { LEAST_MENDED = 2 };

void consider_partial(struct partial *best, const struct combination *combination,
                      struct mutants *mutants, const struct score *score,
                      const struct marks *original) {
    double worth = 0;
    for (int i = 0; score->mended > 0 && i < MAX_PROBES; i++) {
        if (original->of[i] == MARK_PASSES && score->marks.of[i] == MARK_FAILS)
            return;
        worth += original->of[i] == MARK_FAILS && score->marks.of[i] == MARK_PASSES;
    }
    for (int i = 0; i < combination->count; i++)
        worth -= combination->edits[i]->cost / 4;
    if (worth > best->worth)
        *best = (struct partial){.combination = *combination, .mutants = mutants, .worth = worth};
}

char *settle_partial(const struct partial *best, const struct pool *pool,
                     const struct marks *original, double deadline, struct partial_fix *report) {
    const struct probe *left = NULL;
    int mended = 0;
    int failing = 0;
    if (!best->mutants || !mutants_hold(best->mutants, &best->combination) ||
        !select_mutant(best->mutants, &best->combination))
        return NULL;
    for (int i = 0; i < pool->count; i++) {
        if (original->of[i] == MARK_UNKNOWN)
            continue;
        const bool passes =
            run_mutant(best->mutants, &pool->probes[i], MAX_PATIENCE) == REACTION_PASSES;
        if (seconds_now() > deadline || (!passes && original->of[i] == MARK_PASSES))
            return NULL;
        failing += original->of[i] == MARK_FAILS;
        mended += original->of[i] == MARK_FAILS && passes;
        left = passes || left ? left : &pool->probes[i];
    }
    if (!left || mended < LEAST_MENDED)
        return NULL;
    *report = (struct partial_fix){.input = g_strdup(buffer_text(&left->text)),
                                   .expected = g_strdup(buffer_text(&left->expected)),
                                   .mended = mended,
                                   .failing = failing};
    return edited_text(best->mutants->outline, &best->combination);
}
