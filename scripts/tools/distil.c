/* Distils one problem's seeds: sharkfuzz-distil PROBLEM SEED FOLDER
 *
 * A target is a feature that must decide an answer, or a form of a mistake that must change one.
 * From many directed cases it picks, greedily, the one that hits most open targets for its size.
 * Once all are hit it fills the remaining places in the same way with pairs of targets, since
 * faults that nobody listed tend to need two things at once. Light cases are written first. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/builtin.h"
#include "import/stored.h"
#include "search/campaign/stream.h"

enum { OPENINGS = 24, MAX_SEEDS = 64, MAX_HEAVY = 12, MAX_TARGETS = 128 };

struct candidate {
    struct test_case *input;
    bool hits[MAX_TARGETS];
    bool is_heavy, is_picked;
    double bulk;
};

struct distillery {
    const struct problem *problem;
    struct candidate *candidates;
    size_t count;
    const char *names[MAX_TARGETS];
    size_t target_count;
    int supply[MAX_TARGETS];
    bool covered[MAX_TARGETS][MAX_TARGETS]; /* pairs; a target with itself stands for it alone */
    const struct candidate *picked[MAX_SEEDS];
    int picked_count, heavy_count;
};

static void add_target(struct distillery *distillery, struct candidate *candidate, const char *name,
                       bool is_hit) {
    const size_t target = distillery->target_count++;
    if (target == MAX_TARGETS)
        abort();
    distillery->names[target] = name;
    distillery->supply[target] += is_hit;
    candidate->hits[target] = is_hit;
}

static void assess(struct distillery *distillery, struct candidate *candidate) {
    const struct problem *problem = distillery->problem;
    const struct test_case *input = candidate->input;
    const struct observation observation = game_of(problem)->guide->observe(input, NO_NUDGE);
    const feature_set decisive =
        decisive_features(problem, input, &observation, all_features(problem));
    distillery->target_count = 0;
    for (size_t i = 0; i < problem->domain.features.count; i++)
        add_target(distillery, candidate, problem->domain.features.items[i].name,
                   decisive & FEATURE(i));
    for (int id = 0; id < (int)game_of(problem)->model->mistake_count; id++)
        for (int form = 0; form <= game_of(problem)->model->mistakes[id].extra_forms; form++)
            add_target(distillery, candidate, game_of(problem)->model->mistakes[id].name,
                       exposes(problem, one_mistake(id, form), input, observation.answer));
    const struct size size = problem->domain.shrinker.size_of(input);
    candidate->is_heavy = observation.is_heavy;
    candidate->bulk = 4 + size.major + size.minor / 4.0 + (observation.is_heavy ? 20 : 0);
}

static void gather(struct distillery *distillery, uint64_t seed) {
    g_autofree struct stream *stream = allocate(sizeof *stream);
    distillery->candidates = allocate(sizeof(struct candidate) * OPENINGS * BLOCK_CASES);
    for (unsigned opening = 0; opening < OPENINGS; opening++) {
        stream_open(
            stream, distillery->problem,
            (struct stream_plan){
                .seed = seed, .shard = opening, .shard_count = OPENINGS, .is_small = false});
        for (int i = 0; i < BLOCK_CASES; i++) {
            struct candidate *candidate = &distillery->candidates[distillery->count++];
            candidate->input = case_new(distillery->problem);
            stream_next(stream, NULL, candidate->input, NULL);
            assess(distillery, candidate);
        }
    }
}

/* Rare targets are worth more, so that one seed tends to carry several of them. */
static double worth_alone(const struct distillery *distillery, const struct candidate *candidate) {
    double total = 0;
    for (size_t target = 0; target < distillery->target_count; target++)
        if (candidate->hits[target] && !distillery->covered[target][target])
            total += 1 + 200.0 / (50 + distillery->supply[target]);
    return total / candidate->bulk;
}

static double worth_in_pairs(const struct distillery *distillery,
                             const struct candidate *candidate) {
    int pairs = 0;
    for (size_t a = 0; a < distillery->target_count; a++)
        if (candidate->hits[a])
            for (size_t b = 0; b < MAX_TARGETS; b++)
                pairs += candidate->hits[b] & !distillery->covered[a][b];
    return pairs / (candidate->bulk + 20);
}

/* Returns false if no candidate is worth anything, or there is no room. */
static bool pick(struct distillery *distillery,
                 double (*worth)(const struct distillery *, const struct candidate *)) {
    struct candidate *best = NULL;
    double best_worth = 0;
    for (size_t i = 0; i < distillery->count; i++) {
        struct candidate *candidate = &distillery->candidates[i];
        if (candidate->is_picked || (candidate->is_heavy && distillery->heavy_count == MAX_HEAVY))
            continue;
        const double value = worth(distillery, candidate);
        if (value > best_worth) {
            best = candidate;
            best_worth = value;
        }
    }
    if (!best || distillery->picked_count == MAX_SEEDS)
        return false;
    for (size_t i = 0; i < distillery->count; i++)
        distillery->candidates[i].is_picked |=
            distillery->problem->domain.shrinker.compare(distillery->candidates[i].input,
                                                         best->input) == 0;
    for (size_t a = 0; a < distillery->target_count; a++)
        for (size_t b = 0; b < distillery->target_count; b++)
            distillery->covered[a][b] |= best->hits[a] && best->hits[b];
    distillery->picked[distillery->picked_count++] = best;
    distillery->heavy_count += best->is_heavy;
    return true;
}

static bool write_seeds(const struct distillery *distillery, const char *folder) {
    int number = 0;
    for (int heavy = 0; heavy <= 1; heavy++)
        for (int i = 0; i < distillery->picked_count; i++) {
            const struct test_case *input = distillery->picked[i]->input;
            if (distillery->picked[i]->is_heavy != heavy)
                continue;
            char prefix[16];
            struct error error;
            SET_TEXT(prefix, "%02d-", ++number);
            AUTO_BUFFER answer = {0};
            distillery->problem->oracle.answer(distillery->problem, input, EFFORT_FINAL, &answer,
                                               &error);
            AUTO_BUFFER text = case_text(distillery->problem, input);
            char *path = store_numbered(
                folder, prefix, (struct stored_case){.input = &text, .answer = &answer}, &error);
            if (!path) {
                fprintf(stderr, "%s\n", error.text);
                return false;
            }
            free(path);
        }
    return true;
}

int main(int argc, char **argv) {
    static struct distillery distillery;
    distillery.problem = argc == 4 ? problem_named(argv[1]) : NULL;
    if (!distillery.problem) {
        fputs("usage: sharkfuzz-distil PROBLEM SEED FOLDER\n", stderr);
        return EXIT_TROUBLE;
    }
    gather(&distillery, strtoull(argv[2], NULL, 10));
    while (pick(&distillery, worth_alone))
        continue;
    int missed = 0;
    for (size_t target = 0; target < distillery.target_count; target++)
        if (!distillery.covered[target][target]) {
            fprintf(stderr, "no seed hits %s\n", distillery.names[target]);
            missed++;
        }
    for (int lap = 0; lap < MAX_SEEDS && distillery.picked_count < MAX_SEEDS; lap++) {
        while (pick(&distillery, worth_in_pairs))
            continue;
        memset(distillery.covered, 0, sizeof distillery.covered);
    }
    printf("%s: %d seeds, %d of them heavy; %d of %zu targets missed\n", distillery.problem->name,
           distillery.picked_count, distillery.heavy_count, missed, distillery.target_count);
    if (!write_seeds(&distillery, argv[3]))
        return EXIT_TROUBLE;
    return missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
