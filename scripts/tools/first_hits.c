/* Prints a Markdown table of how many cases it takes to expose each mistake by the answer alone,
 * for the directed generator and a uniform one: sharkfuzz-first-hits
 * Exits with 1 if any seed's first 500 directed cases miss a mistake. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include "games/builtin.h"
#include "search/campaign/stream.h"

enum { SEEDS = 20, DIRECTED_CASES = 500, UNIFORM_CASES = 2000, MAX_MISTAKES = 64 };

/* By mistake and seed; one more than the number of cases for a miss. */
typedef int first_hits[MAX_MISTAKES][SEEDS];

static void measure(const struct problem *problem, bool is_directed, int cases, first_hits hits) {
    static struct stream stream;
    g_autofree struct test_case *input = case_new(problem);
    for (int seed = 0; seed < SEEDS; seed++) {
        struct rng rng = rng_for((uint64_t)seed + 1, 0);
        stream_open(&stream, problem, (struct stream_plan){.seed = (uint64_t)seed + 1});
        for (size_t id = 0; id < game_of(problem)->model->mistake_count; id++)
            hits[id][seed] = cases + 1;
        for (int number = 1; number <= cases; number++) {
            if (is_directed)
                stream_next(&stream, NULL, input, NULL);
            else
                problem->domain.generate(problem, &rng, 1, input, NULL);
            const long answer = predict(problem, NO_MISTAKE, input).answer;
            for (int id = 0; id < (int)game_of(problem)->model->mistake_count; id++)
                if (hits[id][seed] > cases && exposes(problem, one_mistake(id, 0), input, answer))
                    hits[id][seed] = number;
        }
    }
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void print_cell(int hit, int cases) {
    printf(hit > cases ? " > %d |" : " %d |", min_int(hit, cases));
}

/* Returns whether every seed hit. */
static bool print_median_and_worst(int hits[SEEDS], int cases) {
    qsort(hits, SEEDS, sizeof *hits, ascending);
    print_cell(hits[SEEDS / 2], cases);
    print_cell(hits[SEEDS - 1], cases);
    return hits[SEEDS - 1] <= cases;
}

int main(void) {
    static first_hits directed;
    static first_hits uniform;
    bool all_hit = true;
    puts("| Problem | Mistake | `gen` median | `gen` worst | Uniform median | Uniform worst |");
    puts("|---|---|--:|--:|--:|--:|");
    for (const struct problem *const *problem = core_problems; *problem; problem++) {
        measure(*problem, true, DIRECTED_CASES, directed);
        measure(*problem, false, UNIFORM_CASES, uniform);
        for (size_t id = 0; id < game_of(*problem)->model->mistake_count; id++) {
            printf("| %s | `%s` |", (*problem)->name, game_of(*problem)->model->mistakes[id].name);
            all_hit &= print_median_and_worst(directed[id], DIRECTED_CASES);
            print_median_and_worst(uniform[id], UNIFORM_CASES);
            putchar('\n');
        }
    }
    return all_hit ? EXIT_SUCCESS : EXIT_FAILURE;
}
