/* Directed adult-shark cases. Random boards nearly all answer -1, which hides faults, so most
 * recipes put every shark on one colour and search with the core for a game that ends. */
#include "games/adult/adult.h"

enum { LIMIT = SF_ADULT_TIME_LIMIT };

/* What a recipe looks for. */
struct goal {
    int least_smell, most_smell;
    int finish_from; /* and before the limit */
    int tries;
    void (*arrange)(struct rng *rng, struct sf_adult_case *adult); /* may be NULL */
};

static void roll_smell(struct rng *rng, struct sf_adult_case *adult, int least, int most) {
    adult->smell_seconds = (uint16_t)rng_between(rng, least, most);
}

/* Leaves the case with the latest finish if none meets the goal. */
static void search(struct rng *rng, struct size size, struct sf_adult_case *adult,
                   struct goal goal) {
    struct sf_adult_case best;
    int best_finish = SF_ADULT_NEVER - 1;
    for (int tries = 0; tries == 0 || (tries < goal.tries && best_finish < goal.finish_from);
         tries++) {
        if (tries % 4 == 0 || goal.arrange) {
            adult_scatter_one_colour(rng, size, adult);
        } else {
            adult_copy(adult, &best);
            adult_roll_habits(rng, &adult->sharks[rng_below(rng, min_int(adult->shark_count, 4))]);
        }
        roll_smell(rng, adult, goal.least_smell, goal.most_smell);
        if (goal.arrange)
            goal.arrange(rng, adult);
        const int finish = sf_adult_solve(adult);
        if (tries == 0 || finish >= best_finish) {
            best_finish = finish;
            adult_copy(&best, adult);
        }
    }
    adult_copy(adult, &best);
}

static void make_any_finish(struct rng *rng, struct size size, void *input) {
    search(rng, size, input,
           (struct goal){.least_smell = 1, .most_smell = 6, .finish_from = 1, .tries = 4});
}

static void make_short_smell(struct rng *rng, struct size size, void *input) {
    search(rng, size, input,
           (struct goal){.least_smell = 1, .most_smell = 12, .finish_from = 8, .tries = 40});
}

static void make_medium_smell(struct rng *rng, struct size size, void *input) {
    search(rng, size, input,
           (struct goal){.least_smell = 13, .most_smell = 70, .finish_from = 70, .tries = 40});
}

static void make_long_smell(struct rng *rng, struct size size, void *input) {
    const int smell = rng_between(rng, 100, 950);
    search(rng, size, input,
           (struct goal){
               .least_smell = smell, .most_smell = smell, .finish_from = smell, .tries = 60});
}

static void make_extreme_smell(struct rng *rng, struct size size, void *input) {
    const int smell = rng_one_in(rng, 3) ? 1 : SF_ADULT_MAX_SMELL;
    search(rng, size, input,
           (struct goal){.least_smell = smell, .most_smell = smell, .finish_from = 6, .tries = 60});
}

static void make_late_finish(struct rng *rng, struct size size, void *input) {
    search(rng, size, input,
           (struct goal){.least_smell = 6, .most_smell = 23, .finish_from = 600, .tries = 120});
}

/* Sends as many sharks as there are, up to four, into one inner cell in the first second. */
static void aim_at_one_cell(struct rng *rng, struct sf_adult_case *adult) {
    const int side = adult->side;
    const int row = rng_between(rng, 1, max_int(1, side - 2));
    int column = rng_between(rng, 1, max_int(1, side - 2));
    column -= (row + column + adult->sharks[0].row + adult->sharks[0].column + 1) % 2;
    uint16_t ids[MAX_CELLS];
    bool is_aimed[SF_ADULT_MAX_SHARKS] = {false};
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int from = neighbour(side, row * side + column, direction);
        if (from == OFF_BOARD)
            continue;
        adult_fill_grid(adult, ids);
        const int index = ids[from] ? ids[from] - 1 : rng_below(rng, adult->shark_count);
        if (is_aimed[index])
            continue;
        is_aimed[index] = true;
        adult_place(adult, index, from);
        adult_prefer(adult->sharks[index].priority[adult->sharks[index].facing],
                     opposite(direction));
    }
}

static void make_pile_up(struct rng *rng, struct size size, void *input) {
    search(rng, size, input,
           (struct goal){.least_smell = 1,
                         .most_smell = 10,
                         .finish_from = 1,
                         .tries = 20,
                         .arrange = aim_at_one_cell});
}

/* Puts the highest id alone in a corner, so that it may outlive most others. */
static void promote_a_loner(struct rng *rng, struct sf_adult_case *adult) {
    const int corner_distance = rng_between(rng, 3, 5);
    for (int i = adult->shark_count - 1; i > 0; i--)
        if (adult->sharks[i].row + adult->sharks[i].column < corner_distance &&
            adult->shark_count > 2)
            adult_drop(adult, i, 1);
    const int colour = (adult->sharks[0].row + adult->sharks[0].column) % 2;
    if (start_cell(adult, 0) != colour)
        adult_place(adult, adult->shark_count - 1, colour);
}

/* The id of the last shark to be expelled, or 0 if the game does not end. */
static int last_rival(const struct sf_adult_case *adult) {
    const int finish = sf_adult_solve(adult);
    if (finish == SF_ADULT_NEVER)
        return 0;
    struct sf_adult_run run;
    struct sf_adult_state state;
    sf_adult_start(&run, adult);
    for (int second = 1; second < finish && sf_adult_step(&run); second++)
        continue;
    sf_adult_snapshot(&run, &state);
    int highest = 0;
    for (int cell = 0; cell < adult->side * adult->side; cell++)
        highest = max_int(highest, state.cells[cell].shark);
    return highest;
}

static void make_high_rival(struct rng *rng, struct size size, void *input) {
    const struct goal goal = {.least_smell = 4,
                              .most_smell = 30,
                              .finish_from = 1,
                              .tries = 4,
                              .arrange = promote_a_loner};
    int tries = 0;
    do
        search(rng, size, input, goal);
    while (++tries < 100 && last_rival(input) <= 127);
}

/* With long smell, sharks wait for it to clear and then repeat the same few moves, so the finish is
 * a whole number of waits plus a constant. That makes k a dial for it. */
bool adult_tune_finish(struct sf_adult_case *adult, int second) {
    const int finish = sf_adult_solve_within(adult, SF_ADULT_MAX_LIMIT);
    const int waits = finish / adult->smell_seconds;
    if (finish == second || waits <= 0 || (second - finish) % waits != 0)
        return finish == second;
    const int smell = adult->smell_seconds + (second - finish) / waits;
    if (smell < 1 || smell > SF_ADULT_MAX_SMELL)
        return false;
    adult->smell_seconds = (uint16_t)smell;
    return sf_adult_solve_within(adult, SF_ADULT_MAX_LIMIT) == second;
}

static void finish_at(struct rng *rng, struct size size, struct sf_adult_case *adult, int second) {
    for (int tries = 0; tries < 400; tries++) {
        adult_scatter_one_colour(rng, size, adult);
        roll_smell(rng, adult, 60, 400);
        if (adult_tune_finish(adult, second))
            return;
    }
}

static void make_just_in_time(struct rng *rng, struct size size, void *input) {
    finish_at(rng, size, input, LIMIT - 1);
}

static void make_on_the_limit(struct rng *rng, struct size size, void *input) {
    finish_at(rng, size, input, LIMIT);
}

static void make_just_too_late(struct rng *rng, struct size size, void *input) {
    finish_at(rng, size, input, LIMIT + 1 + rng_one_in(rng, 5));
}

/* Where the limits on k and on time meet: the game ends on a start cell as soon as its
 * smell has gone, which takes an even second. */
static void make_longest_wait(struct rng *rng, struct size size, void *input) {
    struct sf_adult_case *adult = input;
    roll_smell(rng, adult, SF_ADULT_MAX_SMELL - 1, SF_ADULT_MAX_SMELL);
    for (int tries = 0; tries < 400; tries++) {
        adult_scatter_one_colour(rng, size, adult);
        if (sf_adult_solve_within(adult, SF_ADULT_MAX_LIMIT) == (adult->smell_seconds + 2) / 2 * 2)
            return;
    }
}

static void roll_any_smell(struct rng *rng, struct sf_adult_case *adult) {
    roll_smell(rng, adult, 1, rng_one_in(rng, 2) ? 12 : SF_ADULT_MAX_SMELL);
}

static void make_one_colour(struct rng *rng, struct size size, void *input) {
    adult_scatter_one_colour(rng, size, input);
    roll_any_smell(rng, input);
}

static void make_both_colours(struct rng *rng, struct size size, void *input) {
    adult_scatter_anywhere(rng, size, input);
    roll_any_smell(rng, input);
}

/* A board takes as many of the sharks as fit. */
const struct recipe adult_recipes[ADULT_RECIPES] = {
    {make_any_finish, {2, 2}, {4, 5}, .weight = 4},
    {make_short_smell, {3, 2}, {7, 12}, .weight = 16},
    {make_short_smell, {8, 2}, {19, 60}, .weight = 3},
    {make_medium_smell, {3, 2}, {9, 12}, .weight = 4},
    {make_long_smell, {3, 2}, {8, 10}, .weight = 4},
    {make_extreme_smell, {3, 2}, {7, 6}, .weight = 3},
    {make_pile_up, {3, 3}, {6, 12}, .weight = 5},
    {make_just_in_time, {3, 2}, {6, 6}, .weight = 1},
    {make_on_the_limit, {3, 2}, {6, 6}, .weight = 2},
    {make_just_too_late, {3, 2}, {6, 6}, .weight = 2},
    {make_one_colour, {2, 2}, {7, 12}, .weight = 2},
    {make_both_colours, {2, 2}, {7, 24}, .weight = 2},
    {make_longest_wait, {3, 2}, {4, 5}, .weight = 2, .is_heavy = true},
    {make_late_finish, {10, 2}, {20, 40}, .weight = 2, .is_heavy = true},
    {make_short_smell, {20, 2}, {20, 200}, .weight = 3, .is_heavy = true},
    {make_short_smell, {20, 200}, {20, 200}, .weight = 2, .is_heavy = true},
    {make_high_rival, {17, 135}, {20, 170}, .weight = 1, .is_heavy = true},
    {make_long_smell, {9, 2}, {20, 200}, .weight = 2, .is_heavy = true},
    {make_both_colours, {8, 2}, {20, 280}, .weight = 1, .is_heavy = true},
    {make_both_colours, {20, 280}, {20, 400}, .weight = 2, .is_heavy = true},
};
