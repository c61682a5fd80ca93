/* The problems that are built in, and the callbacks that they share. */
#ifndef SHARKFUZZ_GAMES_BUILTIN_H
#define SHARKFUZZ_GAMES_BUILTIN_H

#include "games/game.h"
#include "games/numbers.h"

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

/* The context of a built-in problem. */
struct input_format {
    int first_line_numbers;
    bool (*parse)(struct numbers *numbers, void *input);
};

bool read_builtin(const struct problem *problem, const char *bytes, size_t size, const char *source,
                  void *input, struct error *error);

/* Reads a case of whichever of the core's problems the numbers fit. */
bool read_any_builtin(const struct problem **problem, const char *bytes, size_t size,
                      const char *source, void *input, struct error *error);

/* The reference has the last word. Until then the model, which is tested against it, stands in. */
enum reply answer_builtin(const struct problem *problem, const void *input, enum effort effort,
                          struct buffer *answer, struct error *error);

enum reply accept_builtin(const struct problem *problem, const void *input,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why);
bool check_stored_answer(const struct problem *problem, const char *path, void *input,
                         struct error *error);

#define BUILTIN_CALLBACKS                                                                          \
    .read = read_builtin, .take_answer = check_stored_answer, .answer = answer_builtin,            \
    .accepts = accept_builtin, .answers_with_a_number = true

/* The number in the .out file beside an .in file. Says no if there is none. */
enum reply read_stored_number(const char *input_path, long *number, struct error *error);

#endif
