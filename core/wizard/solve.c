/* Drives a kernel through whole cases: one step at a time, or several cases side by side. */
#include <string.h>

#include "kernel.h"

/* A round is one long chain of dependent instructions; the processor overlaps those of lanes. */
enum { LANES = 4 };

/* Smell repeats every three rounds and the shark's colour every two, so most cycles last six. */
enum { USUAL_CYCLE = 6 };

struct lane {
    struct sf_wizard_run run;
    uint64_t checkpoint;
    int32_t *answer;
};

static inline void load_case(struct sf_wizard_run *run, const struct sf_wizard_case *input) {
#pragma GCC unroll 8
    for (int d = 0; d < SF_WIZARD_DIRECTIONS;
         d++) /* one large memset compiles to a slow rep stos */
        memset(run->fish[d], 0, sizeof run->fish[d]);
    for (int i = 0; i < input->fish_count; i++) {
        const struct sf_wizard_fish *fish = &input->fish[i];
        run->fish[fish->direction][fish->row * SF_WIZARD_SIDE + fish->column]++;
    }
    run->fresh_smell = run->stale_smell = run->round = 0;
    run->shark = (uint32_t)(input->shark_row * SF_WIZARD_SIDE + input->shark_column);
    run->population = input->fish_count;
    run->last_round = input->rounds;
}

static inline bool is_over(const struct sf_wizard_run *run) {
    return run->round == run->last_round || run->population > SF_WIZARD_MAX_POPULATION;
}

void sf_wizard_start(struct sf_wizard_run *run, enum sf_kernel kernel,
                     const struct sf_wizard_case *input) {
    sf_wizard_prepare_tables();
    load_case(run, input);
    run->kernel = kernel;
}

bool sf_wizard_step(struct sf_wizard_run *run) {
    if (is_over(run))
        return false;
    sf_wizard_kernel(run->kernel)(run);
    run->round++;
    return true;
}

void sf_wizard_snapshot(const struct sf_wizard_run *run, struct sf_wizard_state *state) {
    memcpy(state->fish, run->fish, sizeof state->fish);
    for (int cell = 0; cell < SF_WIZARD_CELLS; cell++) {
        uint32_t bit = sf_wizard_tables.cell_bit[cell];
        state->smell[cell] = (run->fresh_smell & bit) ? 2 : (run->stale_smell & bit) != 0;
    }
    state->shark = run->shark;
    state->population = run->population;
    state->round = run->round;
}

/* No count ever falls, so an equal population means equal fish. If the shark and the smell repeat
 * too, the board is in a cycle and the population is final. */
static inline bool repeats(struct lane *lane) {
    const struct sf_wizard_run *run = &lane->run;
    uint64_t board = (uint64_t)run->population << 36 | (uint64_t)run->shark << 32 |
                     run->fresh_smell << 16 | run->stale_smell;
    bool seen = board == lane->checkpoint;
    lane->checkpoint = run->round % USUAL_CYCLE ? lane->checkpoint : board;
    return seen;
}

static inline void fill(struct lane *lane, const struct sf_wizard_case *input, int32_t *answer) {
    load_case(&lane->run, input);
    lane->checkpoint = 0;
    lane->answer = answer;
}

void sf_wizard_solve_batch(enum sf_kernel kernel, const struct sf_wizard_case *inputs, size_t count,
                           int32_t *answers) {
    wizard_kernel *play_round = sf_wizard_kernel(kernel);
    struct lane lanes[LANES];
    size_t busy = 0;
    size_t next = 0;

    sf_wizard_prepare_tables();
    for (; busy < LANES && next < count; busy++, next++)
        fill(&lanes[busy], &inputs[next], &answers[next]);
    while (busy > 0) {
        for (size_t i = 0; i < busy; i++)
            play_round(&lanes[i].run);
        for (size_t i = busy; i-- > 0;) {
            struct lane *lane = &lanes[i];
            lane->run.round++;
            if (!repeats(lane) && !is_over(&lane->run))
                continue;
            *lane->answer = lane->run.population > SF_WIZARD_MAX_POPULATION
                                ? SF_WIZARD_OVERPOPULATED
                                : (int32_t)lane->run.population;
            if (next < count) {
                fill(lane, &inputs[next], &answers[next]);
                next++;
            } else if (i != --busy) {
                *lane = lanes[busy];
            }
        }
    }
}

int32_t sf_wizard_solve(const struct sf_wizard_case *input) {
    int32_t answer = 0;
    sf_wizard_solve_batch(sf_kernel_fastest(), input, 1, &answer);
    return answer;
}
