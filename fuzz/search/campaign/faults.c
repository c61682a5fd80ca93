#include "search/campaign/faults.h"

/* A rare fault hides little, and overlooking it would hide others of its kind. */
enum { REPEATS_TO_OVERLOOK = 8, LOOKS_AN_OCTAVE = 16 };

/* The first so many, then every second for as many again, every fourth, and so on. */
static bool is_sampled(uint64_t repeat) {
    const int octave = 63 - __builtin_clzll(repeat / LOOKS_AN_OCTAVE | 1);
    return repeat % ((uint64_t)1 << octave) == 0;
}

enum novelty weigh_failure(struct faults_met *faults, const struct outcome *outcome,
                           unsigned *overlooked) {
    const uint64_t signature = fault_signature(outcome);
    const struct code_path *path = &outcome->fault.path;
    struct fault_met *fault = faults->items;
    while (fault < faults->items + faults->count && fault->signature != signature)
        fault++;
    if (fault == faults->items + faults->count)
        return faults->count == MAX_FAULTS_MET ? FAILURE_REPEATED : FAILURE_NEW;
    if (++fault->repeats >= REPEATS_TO_OVERLOOK)
        *overlooked |= fault->mode_past;
    if (!path->is_known || !(is_sampled(fault->repeats) || path_leaves(path, &fault->paths)))
        return FAILURE_REPEATED;
    path_join(&fault->paths, path);
    return FAILURE_WORTH_A_LOOK;
}

void add_fault(struct faults_met *faults, const struct outcome *outcome) {
    faults->items[faults->count++] = (struct fault_met){.signature = fault_signature(outcome),
                                                        .mode_past = outcome->fault.mode_past,
                                                        .paths.is_known = true};
}
