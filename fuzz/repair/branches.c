#include "repair/branches.h"

#include <math.h>

static const double LEAST_EVIDENCE = 0.6, FULL_EVIDENCE = 128, SHARE_OF_COST = 0.3;

/* So that many branches get a look, and none but the first keeps the search for long. */
static const double COST_A_SECOND = 0.12;

void branches_open(struct branches *branches, const struct marks *original) {
    for (branches->count = 0; branches->count < FIRST_LEAD; branches->count++)
        branches->items[branches->count] = (struct branch){{.marks = *original}, -1};
}

static const struct edit *last_edit(const struct branch *branch) {
    return branch->lineup.base.edits[branch->lineup.base.count - 1];
}

static bool is_known(const struct branches *branches, const struct combination *combination) {
    for (int i = FIRST_LEAD; i < branches->count; i++) {
        const struct combination *other = &branches->items[i].lineup.base;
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

/* What a lead's own merits add to its handicap. Cases are much alike, so their evidence adds up to
 * less than it seems, and cannot make up for a far-fetched edit. */
static double doubt_of(const struct edit *edit, double evidence) {
    return 0.25 * max_double(log2(FULL_EVIDENCE / evidence), 0) +
           SHARE_OF_COST * max_double(edit->cost - 1.2, 0);
}

/* A new one, or else the most doubtful that has had no turn; or NULL. */
static struct branch *find_room(struct branches *branches, double doubt) {
    struct branch *room = NULL;
    if (branches->count < MOST_BRANCHES)
        return &branches->items[branches->count++];
    for (struct branch *lead = branches->items + FIRST_LEAD; lead < branches->items + MOST_BRANCHES;
         lead++)
        if (lead->lineup.count == 0 && lead->seconds == 0 &&
            lead->doubt > (room ? room->doubt : doubt))
            room = lead;
    return room;
}

void note_lead(struct branches *branches, int parent, const struct edit *edit,
               const struct score *score) {
    const struct combination base = combined(&branches->items[parent].lineup.base, edit);
    const double evidence = evidence_for(edit, score);
    if (evidence < LEAST_EVIDENCE || base.count == MOST_FAULTS || is_known(branches, &base))
        return;
    const bool is_helper = is_among(branches->helpers, branches->helper_count, edit);
    struct branch *lead = is_helper || branches->helper_count < MOST_HELPERS
                              ? find_room(branches, doubt_of(edit, evidence))
                              : NULL;
    if (!lead)
        return;
    *lead = (struct branch){
        {base, score->marks}, parent < FIRST_LEAD ? 0 : parent, doubt_of(edit, evidence)};
    if (!is_helper)
        branches->helpers[branches->helper_count++] = edit;
}

/* Many edits of one line have much the same effect, so only its best counts in full. */
static double rank_among_siblings(const struct branches *branches, const struct branch *branch) {
    double rank = 0;
    for (const struct branch *other = branches->items + FIRST_LEAD;
         other < branches->items + branches->count; other++)
        if (other->parent == branch->parent &&
            (other->doubt < branch->doubt || (other->doubt == branch->doubt && other < branch)))
            rank += last_edit(other)->line == last_edit(branch)->line ? 2 : 1;
    return rank;
}

static const struct branch *best_lead(const struct branches *branches) {
    const struct branch *best = NULL;
    for (const struct branch *lead = branches->items + FIRST_LEAD;
         lead < branches->items + branches->count; lead++)
        if (lead->parent == 0 && (!best || lead->doubt < best->doubt))
            best = lead;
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
    const struct branch *best = best_lead(branches);
    const double neglect = cost_of_neglect(branches);
    for (int aim = 1; aim < FIRST_LEAD; aim++)
        branches->items[aim].handicap = neglect + 0.3 + 0.25 * aim +
                                        (best ? max_double(0.9 - 0.6 * best->doubt, 0) : 0) +
                                        COST_A_SECOND * branches->items[aim].seconds;
    for (int depth = 1; depth < MOST_FAULTS; depth++)
        for (struct branch *branch = branches->items + FIRST_LEAD;
             branch < branches->items + branches->count; branch++)
            if (branch->lineup.base.count == depth)
                branch->handicap =
                    (branch->parent ? branches->items[branch->parent].handicap : neglect) + 0.05 +
                    0.25 * log2(1 + rank_among_siblings(branches, branch)) +
                    COST_A_SECOND * branch->seconds + branch->doubt;
}

/* Whether the case is like one that an earlier aim has. */
static bool is_taken(const struct branches *branches, int aim, const struct pool *pool, int index) {
    const struct probe *probe = &pool->probes[index];
    for (const struct branch *other = branches->items; other < branches->items + aim; other++) {
        const struct probe *target = &pool->probes[other->lineup.probes[0]];
        if (other->lineup.count > 0 && target->result == probe->result &&
            have_one_answer(target, probe))
            return true;
    }
    return false;
}

/* The aims go by simplicity and by speed in turn, and pass over what the best lead mends. Returns
 * -1 if no case is left. */
static int choose_target(const struct branches *branches, int aim, const struct pool *pool) {
    const struct branch *lead = best_lead(branches);
    const struct marks *marks = &branches->items[aim].lineup.marks;
    for (int i = 0; i < (aim % 2 ? pool->count : pool->ordered); i++) {
        const int index = aim % 2 ? i : pool->order[i];
        if (marks->of[index] == MARK_FAILS && !is_taken(branches, aim, pool, index) &&
            (!lead || lead->lineup.marks.of[index] != MARK_PASSES))
            return index;
    }
    return -1;
}

void aim_branch(struct branches *branches, int index, const struct pool *pool) {
    struct lineup *lineup = &branches->items[index].lineup;
    const bool is_aim = index < FIRST_LEAD;
    const int target = lineup->count > 0 ? lineup->probes[0]
                       : is_aim          ? choose_target(branches, index, pool)
                                         : -1;
    if (target >= 0 || !is_aim)
        line_up(lineup, pool, target);
}
