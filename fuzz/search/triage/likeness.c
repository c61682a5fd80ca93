#include "search/triage/likeness.h"

static int count_like(const struct finding *finding, const struct outcome *outcome,
                      struct likenesses *likenesses) {
    likenesses->has_its_fault |= is_same_fault(outcome, &finding->trial.outcome);
    return fault_signature(outcome) == fault_signature(&finding->trial.outcome);
}

struct likenesses likenesses_among(const struct findings *findings, const struct ledger *ledger,
                                   const struct problem *problem, const struct outcome *outcome) {
    struct likenesses likenesses = {0};
    for (size_t i = 0; i < findings->count; i++)
        likenesses.own += count_like(&findings->items[i], outcome, &likenesses);
    for (size_t i = 0; ledger && i < ledger->count; i++) {
        const struct finding *finding = last_finding(&ledger->entries[i]->findings);
        if (finding && !finding->engine && finding->problem == problem)
            likenesses.stored += count_like(finding, outcome, &likenesses);
    }
    return likenesses;
}
