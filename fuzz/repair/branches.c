#include "repair/branches.h"

#include <math.h>

static const double MIN_EVIDENCE = 0.6, FULL_EVIDENCE = 128, SHARE_OF_COST = 0.3;

/* So that many branches get a look, and none but the first keeps the search for long. */
static const double COST_A_SECOND = 0.12;

void branches_open(struct branches *branches, const struct marks *original) {
    for (branches->count = 0; branches->count < ROOTS; branches->count++)
        branches->items[branches->count] =
            (struct branch){.schedule = {.marks = *original}, .parent = -1};
}

static const struct edit *last_edit(const struct branch *branch) {
    return branch->schedule.base.edits[branch->schedule.base.count - 1];
}

static bool is_known(const struct branches *branches, const struct combination *combination) {
    for (int i = ROOTS; i < branches->count; i++) {
        const struct combination *other = &branches->items[i].schedule.base;
        bool is_same = other->count == combination->count;
        for (int edit = 0; is_same && edit < other->count; edit++)
            is_same = is_among(combination->edits, (size_t)combination->count, other->edits[edit]);
        if (is_same)
            return true;
    }
    return false;
}

/* Each bit of surprise that an edit mends makes luck less likely. */
static double evidence_for(const struct edit *edit, const struct score *score) {
    return score->gain - score->loss - 2 * (edit->cost - 1);
}

/* What a partial fix's own merits add to its penalty. Cases are much alike, so their evidence adds
 * up to less than it seems, and cannot make up for a far-fetched edit. */
static double uncertainty_of(const struct edit *edit, double evidence) {
    return 0.25 * max_double(log2(FULL_EVIDENCE / evidence), 0) +
           SHARE_OF_COST * max_double(edit->cost - 1.2, 0);
}

/* A new one, or else the least certain that has had no turn; or NULL. */
static struct branch *find_room(struct branches *branches, double uncertainty) {
    struct branch *room = NULL;
    if (branches->count < MAX_BRANCHES)
        return &branches->items[branches->count++];
    for (struct branch *partial = branches->items + ROOTS; partial < branches->items + MAX_BRANCHES;
         partial++)
        if (partial->schedule.count == 0 && partial->seconds == 0 &&
            partial->uncertainty > (room ? room->uncertainty : uncertainty))
            room = partial;
    return room;
}

void note_partial_fix(struct branches *branches, int parent, const struct edit *edit,
                      const struct score *score) {
    const struct combination base = combined(&branches->items[parent].schedule.base, edit);
    const double evidence = evidence_for(edit, score);
    if (evidence < MIN_EVIDENCE || base.count == MAX_FAULTS || is_known(branches, &base))
        return;
    const bool is_helper = is_among(branches->helpers, branches->helper_count, edit);
    struct branch *partial = is_helper || branches->helper_count < MAX_HELPERS
                                 ? find_room(branches, uncertainty_of(edit, evidence))
                                 : NULL;
    if (!partial)
        return;
    *partial = (struct branch){.schedule = {.base = base, .marks = score->marks},
                               .parent = parent < ROOTS ? 0 : parent,
                               .uncertainty = uncertainty_of(edit, evidence)};
    if (!is_helper)
        branches->helpers[branches->helper_count++] = edit;
}

/* Many edits of one line have much the same effect, so only its best counts in full. */
static double rank_among_siblings(const struct branches *branches, const struct branch *branch) {
    double rank = 0;
    for (const struct branch *other = branches->items + ROOTS;
         other < branches->items + branches->count; other++)
        if (other->parent == branch->parent &&
            (other->uncertainty < branch->uncertainty ||
             (other->uncertainty == branch->uncertainty && other < branch)))
            rank += last_edit(other)->line == last_edit(branch)->line ? 2 : 1;
    return rank;
}

static const struct branch *best_partial_fix(const struct branches *branches) {
    const struct branch *best = NULL;
    for (const struct branch *partial = branches->items + ROOTS;
         partial < branches->items + branches->count; partial++)
        if (partial->parent == 0 && (!best || partial->uncertainty < best->uncertainty))
            best = partial;
    return best;
}

/* Most programs have one fault, so the first branch should get about half of the time. */
static double cost_of_neglect(const struct branches *branches) {
    double excess = -branches->items->seconds;
    for (int i = 1; i < branches->count; i++)
        excess += branches->items[i].seconds;
    return COST_A_SECOND * max_double(excess, 0);
}

/* Where hardly an edit mends anything, the target is likely to meet several faults. */
void rank_branches(struct branches *branches) {
    const struct branch *best = best_partial_fix(branches);
    const double neglect = cost_of_neglect(branches);
    for (int root = 1; root < ROOTS; root++)
        branches->items[root].penalty = neglect + 0.3 + 0.25 * root +
                                        (best ? max_double(0.9 - 0.6 * best->uncertainty, 0) : 0) +
                                        COST_A_SECOND * branches->items[root].seconds;
    for (int depth = 1; depth < MAX_FAULTS; depth++)
        for (struct branch *branch = branches->items + ROOTS;
             branch < branches->items + branches->count; branch++)
            if (branch->schedule.base.count == depth)
                branch->penalty =
                    (branch->parent ? branches->items[branch->parent].penalty : neglect) + 0.05 +
                    0.25 * log2(1 + rank_among_siblings(branches, branch)) +
                    COST_A_SECOND * branch->seconds + branch->uncertainty;
}

/* Whether the case is like one that an earlier root has. */
static bool is_taken(const struct branches *branches, int root, const struct pool *pool,
                     int index) {
    const struct probe *probe = &pool->probes[index];
    for (const struct branch *other = branches->items; other < branches->items + root; other++) {
        const struct probe *target = &pool->probes[other->schedule.probes[0]];
        if (other->schedule.count > 0 && target->result == probe->result &&
            have_one_answer(target, probe))
            return true;
    }
    return false;
}

/* The roots go by simplicity and by speed in turn, and pass over what the best partial fix mends.
 * Returns -1 if no case is left. */
static int choose_target(const struct branches *branches, int root, const struct pool *pool) {
    const struct branch *partial = best_partial_fix(branches);
    const struct marks *marks = &branches->items[root].schedule.marks;
    for (int i = 0; i < (root % 2 ? pool->count : pool->ordered); i++) {
        const int index = root % 2 ? i : pool->order[i];
        if (marks->of[index] == MARK_FAILS && !is_taken(branches, root, pool, index) &&
            (!partial || partial->schedule.marks.of[index] != MARK_PASSES))
            return index;
    }
    return -1;
}

void schedule_branch(struct branches *branches, int index, const struct pool *pool) {
    struct schedule *schedule = &branches->items[index].schedule;
    const bool is_root = index < ROOTS;
    int target = schedule->count > 0 ? schedule->probes[0] : -1;
    if (schedule->count == 0 && is_root)
        target = choose_target(branches, index, pool);
    if (target >= 0 || !is_root)
        schedule_probes(schedule, pool, target);
}
