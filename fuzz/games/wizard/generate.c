/* Makes and mutates wizard-shark cases. Random ones either explode past the fish limit or settle
 * into a dull steady state, so the recipes climb, with the core, toward what lies between. */
#include "games/wizard/model.h"

enum { CAP = SF_WIZARD_MAX_POPULATION };

static struct sf_wizard_fish random_fish(struct rng *rng) {
    int pick = rng_below(rng, CELLS * DIRECTIONS);
    return (struct sf_wizard_fish){.row = (uint8_t)(pick % SIDE),
                                   .column = (uint8_t)(pick / SIDE % SIDE),
                                   .direction = (uint8_t)(pick / CELLS)};
}

static void place_shark(struct rng *rng, struct sf_wizard_case *wizard) {
    wizard->shark_row = (uint8_t)rng_below(rng, SIDE);
    wizard->shark_column = (uint8_t)rng_below(rng, SIDE);
}

static void scatter(struct rng *rng, struct size size, struct sf_wizard_case *wizard) {
    *wizard =
        (struct sf_wizard_case){.rounds = (uint8_t)size.major,
                                .fish_count = (uint8_t)min_int(size.minor, SF_WIZARD_MAX_FISH)};
    for (int i = 0; i < wizard->fish_count; i++)
        wizard->fish[i] = random_fish(rng);
    place_shark(rng, wizard);
}

static void tweak(struct rng *rng, struct sf_wizard_case *wizard) {
    struct sf_wizard_fish *fish = &wizard->fish[rng_below(rng, wizard->fish_count)];
    switch (rng_below(rng, 6)) {
    case 0:
        place_shark(rng, wizard);
        break;
    case 1:
        fish->direction = (uint8_t)rng_below(rng, DIRECTIONS);
        break;
    case 2:
        *fish = wizard->fish[rng_below(rng, wizard->fish_count)];
        break;
    default:
        *fish = random_fish(rng);
    }
}

/* How a case unfolds, up to the last round that keeps it valid. */
struct course {
    int valid_rounds, population;
    int last_growth;   /* the round */
    int longest_pause; /* in growth, among those that end */
    int largest_group, largest_catch;
};

static struct course follow(const struct sf_wizard_case *wizard, bool sizes_groups) {
    struct course course = {.population = wizard->fish_count};
    int group = 0;
    struct sf_wizard_run run;
    struct sf_wizard_state state;
    sf_wizard_start(&run, sf_kernel_fastest(), wizard);
    while (sf_wizard_step(&run)) {
        sf_wizard_snapshot(&run, &state);
        const int population = (int)state.population;
        if (population > CAP)
            break;
        course.valid_rounds++;
        course.largest_catch = max_int(course.largest_catch, 2 * course.population - population);
        if (population > course.population) {
            course.longest_pause =
                max_int(course.longest_pause, course.valid_rounds - course.last_growth - 1);
            course.last_growth = course.valid_rounds;
        } else if (course.valid_rounds - course.last_growth > 12) {
            course.valid_rounds =
                wizard->rounds; /* taken as steady; cut_to_valid has the last word */
            break;
        }
        course.population = population;
        course.largest_group = max_int(course.largest_group, group); /* it has moved once */
        for (int i = 0; sizes_groups && population > 30000 && i < CELLS * DIRECTIONS; i++)
            group = max_int(group, (int)state.fish[i / CELLS][i % CELLS]);
    }
    return course;
}

/* The model decides, so that a case is valid even if the core is wrong. */
static void cut_to_valid(struct sf_wizard_case *wizard) {
    const int round = wizard_overflow_round(wizard);
    if (round > 0)
        wizard->rounds = (uint8_t)(round - 1);
}

/* A goal scores a case in thousandths; 1000 or more means that it is met. */
typedef int goal(const struct sf_wizard_case *wizard);

static void climb(struct rng *rng, struct size size, struct sf_wizard_case *wizard, goal *score_of,
                  int tries) {
    scatter(rng, size, wizard);
    struct sf_wizard_case best = *wizard;
    for (int best_score = score_of(wizard); best_score < 1000 && tries > 0; tries--) {
        if (rng_one_in(rng, 3))
            scatter(rng, size, wizard);
        else
            tweak(rng, wizard);
        int score = score_of(wizard);
        if (score >= best_score) {
            best = *wizard;
            best_score = score;
        }
        *wizard = best;
    }
    cut_to_valid(wizard);
}

static int nears_cap(const struct sf_wizard_case *wizard) {
    return sf_wizard_solve(wizard) / (CAP / 1000 * 99 / 100);
}

static int has_large_group(const struct sf_wizard_case *wizard) {
    return follow(wizard, true).largest_group / 132;
}

static int has_large_catch(const struct sf_wizard_case *wizard) {
    return follow(wizard, false).largest_catch / 525;
}

static int has_huge_group(const struct sf_wizard_case *wizard) {
    return follow(wizard, true).largest_group / 525;
}

static int grows_to_the_end(const struct sf_wizard_case *wizard) {
    struct sf_wizard_case earlier = *wizard;
    earlier.rounds--;
    const int population = sf_wizard_solve(wizard);
    return earlier.rounds > 0 && population > wizard->fish_count &&
                   population > sf_wizard_solve(&earlier)
               ? 1000
               : 0;
}

static int stays_large(const struct sf_wizard_case *wizard) {
    struct course course = follow(wizard, false);
    return course.valid_rounds * min_int(course.population, 200000) / (wizard->rounds * 200);
}

static int pauses_briefly(const struct sf_wizard_case *wizard) {
    return follow(wizard, false).longest_pause * 334;
}

static int pauses_long(const struct sf_wizard_case *wizard) {
    return follow(wizard, false).longest_pause * 200;
}

static void make_scattered(struct rng *rng, struct size size, void *input) {
    scatter(rng, size, input);
    cut_to_valid(input);
}

/* Fish share a few cells, often the shark's. */
static void make_huddled(struct rng *rng, struct size size, void *input) {
    struct sf_wizard_case *wizard = input;
    scatter(rng, size, wizard);
    if (rng_one_in(rng, 3)) {
        wizard->shark_row = wizard->fish[0].row;
        wizard->shark_column = wizard->fish[0].column;
    }
    for (int cells = rng_between(rng, 1, 3), i = cells; i < wizard->fish_count; i++) {
        const struct sf_wizard_fish *host = &wizard->fish[rng_below(rng, cells)];
        wizard->fish[i].row = host->row;
        wizard->fish[i].column = host->column;
    }
    cut_to_valid(wizard);
}

static void make_near_cap(struct rng *rng, struct size size, void *input) {
    climb(rng, size, input, nears_cap, 2000);
}

static void make_large_group(struct rng *rng, struct size size, void *input) {
    climb(rng, size, input, has_large_group, 200);
}

static void make_large_catch(struct rng *rng, struct size size, void *input) {
    climb(rng, size, input, has_large_catch, 2000);
}

/* Only pairs of fish are known to pile up so. */
static void make_huge_group(struct rng *rng, struct size size, void *input) {
    climb(rng, (struct size){size.major, 2}, input, has_huge_group, 3000);
}

static void make_late_growth(struct rng *rng, struct size size, void *input) {
    /* Growth that is slow enough to last is all but unknown with more than two kinds of fish. Equal
     * numbers of each behave the same, though. */
    struct sf_wizard_case *wizard = input;
    climb(rng, (struct size){size.major, 2}, wizard, grows_to_the_end, 20000);
    const struct sf_wizard_case pair = *wizard;
    for (; wizard->fish_count < min_int(size.minor, SF_WIZARD_MAX_FISH) / 2 * 2;
         wizard->fish_count++)
        wizard->fish[wizard->fish_count] = pair.fish[wizard->fish_count % 2];
    if (!wizard_is_valid(wizard))
        *wizard = pair;
}

static void make_long_and_large(struct rng *rng, struct size size, void *input) {
    climb(rng, size, input, stays_large, 4000);
}

static void make_brief_pause(struct rng *rng, struct size size, void *input) {
    climb(rng, size, input, pauses_briefly, 60);
}

static void make_long_pause(struct rng *rng, struct size size, void *input) {
    climb(rng, size, input, pauses_long, 1000);
}

const struct recipe wizard_recipes[WIZARD_RECIPES] = {
    {make_scattered, {1, 1}, {4, 10}, .weight = 8},
    {make_scattered, {5, 1}, {13, 10}, .weight = 24},
    {make_huddled, {2, 2}, {12, 10}, .weight = 8},
    {make_huddled, {2, 10}, {12, 10}, .weight = 3},
    {make_brief_pause, {5, 1}, {14, 3}, .weight = 3},
    {make_long_pause, {8, 1}, {20, 2}, .weight = 2, .is_heavy = true},
    {make_scattered, {14, 1}, {100, 10}, .weight = 2, .is_heavy = true},
    {make_near_cap, {19, 3}, {28, 10}, .weight = 2, .is_heavy = true},
    {make_large_group, {17, 1}, {30, 10}, .weight = 1, .is_heavy = true},
    {make_huge_group, {59, 2}, {61, 2}, .weight = 1, .is_heavy = true},
    {make_large_catch, {21, 2}, {34, 10}, .weight = 1, .is_heavy = true},
    {make_late_growth, {33, 2}, {88, 10}, .weight = 1, .is_heavy = true},
    {make_late_growth, {100, 2}, {100, 10}, .weight = 2, .is_heavy = true},
    {make_long_and_large, {51, 2}, {58, 2}, .weight = 1, .is_heavy = true},
};

void wizard_generate_uniform(struct rng *rng, struct size largest, void *input) {
    do
        scatter(rng, size_between(rng, (struct size){1, 1}, largest), input);
    while (!wizard_is_valid(input));
}

static void resize(struct rng *rng, struct sf_wizard_case *wizard, int most_rounds) {
    if (rng_one_in(rng, 2)) {
        int reach = rng_one_in(rng, 16) ? most_rounds : 3;
        int rounds = wizard->rounds + rng_between(rng, -reach, reach);
        wizard->rounds = (uint8_t)max_int(1, min_int(rounds, most_rounds));
    } else if (wizard->fish_count < SF_WIZARD_MAX_FISH && rng_one_in(rng, 2)) {
        wizard->fish[wizard->fish_count++] = random_fish(rng);
    } else if (wizard->fish_count > 1) {
        int dropped = rng_below(rng, wizard->fish_count--);
        wizard->fish[dropped] = wizard->fish[wizard->fish_count];
    }
}

void wizard_mutate(struct rng *rng, void *input, bool may_resize, int most_rounds) {
    if (may_resize && rng_one_in(rng, 2))
        resize(rng, input, most_rounds);
    else
        tweak(rng, input);
    cut_to_valid(input);
}
