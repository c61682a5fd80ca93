/* The problems that are built in, and the callbacks that they share. */
#ifndef SHARKFUZZ_GAMES_BUILTIN_H
#define SHARKFUZZ_GAMES_BUILTIN_H

#include "games/game.h"
#include "games/numbers.h"
#include "judge/answers.h"
#include "search/campaign/engine.h"

enum { BUILTIN_CASE_BYTES = 7680 };

/* The two that the core solves; and those with their twins. Each list ends with NULL. */
extern const struct problem *const core_problems[], *const builtin_problems[];

/* Not a contest problem: its cases are raw bytes, for fuzzing the readers of the others. */
extern const struct problem reader_problem;

/* By name or alias; NULL if there is none. */
const struct problem *problem_named(const char *name);
/* The same, or the reader problem. */
const struct problem *fuzzed_problem_named(const char *name);

/* Takes NAME, NAME:2 for its second form, or several with commas between. Returns their problem,
 * or NULL if there is none. */
const struct problem *find_mistakes(const char *names, struct mistake_set *mistakes);

/* seeds.c: adds a game's seeds, small and strong ones first, and its twin's that are valid for it.
 */
void add_seeds(const struct problem *problem, struct case_list *list);

bool read_builtin(const struct problem *problem, const char *bytes, size_t size, const char *source,
                  void *input, struct error *error);

/* Reads a case of whichever of the core's problems the numbers fit. */
bool read_any_builtin(const struct problem **problem, const char *bytes, size_t size,
                      const char *source, void *input, struct error *error);

/* The reference has the last word. Until then the model, which is tested against it, stands in. */
enum reply answer_builtin(const struct problem *problem, const void *input, enum effort effort,
                          struct buffer *answer, struct error *error);

bool hold_to_stored_number(const char *path, struct outcome *outcome, struct error *error);
bool check_stored_answer(const struct problem *problem, const char *path, void *input,
                         struct error *error);

/* prints.c: for an output that should be one whole number, among any debug prints. */
void judge_number(const struct problem *problem, const void *input, const struct buffer *expected,
                  const struct buffer *output, unsigned mode, struct outcome *outcome);

extern const char *const game_engine_settings[];

#define BUILTIN_CALLBACKS                                                                          \
    .domain.read = read_builtin, .domain.max_text_bytes = SMALL_FILE_BYTES,                        \
    .domain.distribution = &game_distribution, .domain.observe = observe_game,                     \
    .domain.shrinker.propose = propose_by_recipe, .domain.sampling.cases = 480,                    \
    .domain.sampling.max_alike = 20, .domain.sampling.max_cuts = 48,                               \
    .domain.engine_form = {.host = "core", .settings = game_engine_settings},                      \
    .oracle = {.answer = answer_builtin,                                                           \
               .accepts = accept_by_tokens,                                                        \
               .hold_to_stored = hold_to_stored_number,                                            \
               .judge = judge_number,                                                              \
               .take_answer = check_stored_answer,                                                 \
               .is_instant = true}

#endif
