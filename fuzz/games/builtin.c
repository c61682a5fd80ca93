#include "games/builtin.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

#include "base/encoding.h"
#include "domain/target/target.h"
#include "search/subject.h"
#include "store/store.h"

extern const struct problem adult_problem, wizard_problem, monopoly_problem, pac_man_problem;

const struct problem *const core_problems[] = {&adult_problem, &wizard_problem, NULL};
const struct problem *const builtin_problems[] = {&adult_problem, &wizard_problem,
                                                  &monopoly_problem, &pac_man_problem, NULL};

const char *const game_engine_settings[] = {SIGNALS_ARE_OURS, MUTATIONS_ARE_OURS, NULL};

const struct game *game_of(const struct problem *problem) {
    static const struct game none;
    return problem->domain.read == read_builtin ? problem->context : &none;
}

const struct problem *problem_named(const char *name) {
    for (const struct problem *const *problem = builtin_problems; *problem; problem++)
        if (strcmp((*problem)->name, name) == 0 || g_strcmp0(game_of(*problem)->alias, name) == 0)
            return *problem;
    return NULL;
}

const struct problem *fuzzed_problem_named(const char *name) {
    if (target_named(name))
        return target_named(name);
    return strcmp(name, reader_problem.name) == 0 ? &reader_problem : problem_named(name);
}

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

static bool add_mistake(const struct model *model, const char *name, size_t length,
                        struct mistake_set *mistakes) {
    for (int id = 0; id < (int)model->mistake_count; id++)
        for (int form = 0; form <= model->mistakes[id].extra_forms; form++) {
            char with_form[64];
            SET_TEXT(with_form, "%s:%d", model->mistakes[id].name, form + 1);
            if (!(mistakes->ids >> id & 1) && (is_word(name, length, model->mistakes[id].name) ||
                                               is_word(name, length, with_form))) {
                *mistakes = both_mistakes(*mistakes, one_mistake(id, form));
                return true;
            }
        }
    return false;
}

const struct problem *find_mistakes(const char *names, struct mistake_set *mistakes) {
    for (const struct problem *const *problem = core_problems; *problem; problem++) {
        *mistakes = NO_MISTAKE;
        for (const char *name = names;
             add_mistake(game_of(*problem)->model, name, strcspn(name, ","), mistakes); name++)
            if (*(name += strcspn(name, ",")) == '\0')
                return *problem;
    }
    return NULL;
}

/* No text is valid for two problems. For an invalid one, the error comes from the problem whose
 * first line it has, or else from the one that reads furthest. */
static bool parse_any(const struct problem **problem, const struct numbers *start, void *input) {
    const int first_line = numbers_on_line(start);
    long best_fit = -1;
    for (const struct problem *const *candidate = core_problems; *candidate; candidate++) {
        const struct game *game = game_of(*candidate);
        struct error error;
        struct numbers numbers = *start;
        numbers.error = &error;
        if (game->parse(&numbers, input)) {
            *problem = *candidate;
            return true;
        }
        long fit = game->first_line_numbers == first_line ? start->end - start->next + 1
                                                          : numbers.next - start->next;
        if (fit > best_fit) {
            best_fit = fit;
            fail(start->error, "%s (read as %s)", error.text, (*candidate)->name);
        }
    }
    return false;
}

bool read_any_builtin(const struct problem **problem, const char *bytes, size_t size,
                      const char *source, void *input, struct error *error) {
    struct buffer text = {0};
    struct numbers numbers;
    if (!require_declared(bytes, size, source, error))
        return false;
    decode_numbers(bytes, size, &text);
    numbers_open(&numbers, buffer_text(&text), text.length, source, error);
    bool parsed = false;
    if (numbers_on_line(&numbers) == 0)
        numbers_fail(&numbers, 1, "the input is empty: it holds no numbers");
    else if (*problem)
        parsed = game_of(*problem)->parse(&numbers, input);
    else
        parsed = parse_any(problem, &numbers, input);
    buffer_free(&text);
    return parsed;
}

bool read_builtin(const struct problem *problem, const char *bytes, size_t size, const char *source,
                  void *input, struct error *error) {
    return read_any_builtin(&problem, bytes, size, source, input, error);
}

enum reply answer_builtin(const struct problem *problem, const void *input, enum effort effort,
                          struct buffer *answer, struct error *error) {
    (void)error;
    buffer_clear(answer);
    buffer_format(answer, "%ld\n",
                  effort == EFFORT_FINAL ? reference_answer(problem, input)
                                         : predict(problem, NO_MISTAKE, input).answer);
    return REPLY_YES;
}

/* The number in the .out file beside an .in file. Says no if there is none. */
static enum reply read_stored_number(const char *input_path, long *number, struct error *error) {
    AUTO_BUFFER stored = {0};
    AUTO_BUFFER text = {0};
    struct numbers numbers;
    int value = 0;
    const enum reply reply =
        has_suffix(input_path, ".in") ? read_stored_answer(input_path, &stored, error) : REPLY_NO;
    if (reply != REPLY_YES)
        return reply;
    g_autofree char *source =
        format_text("%.*s.out", (int)(strlen(input_path) - strlen(".in")), input_path);
    decode_numbers(stored.data, stored.length, &text);
    numbers_open(&numbers, text.data, text.length, source, error);
    const bool is_read = numbers_take(&numbers, "the answer", 0, -1, INT_MAX, &value) &&
                         numbers_expect_end(&numbers);
    *number = value;
    return is_read ? REPLY_YES : REPLY_TROUBLE;
}

bool hold_to_stored_number(const char *path, struct outcome *outcome, struct error *error) {
    long stored = 0;
    const enum reply reply = read_stored_number(path, &stored, error);
    if (reply != REPLY_YES || outcome->verdict != VERDICT_PASSED ||
        stored == outcome->answers.value)
        return reply != REPLY_TROUBLE;
    *outcome = (struct outcome){
        .verdict = VERDICT_WRONG_ANSWER,
        .answers = {.has_expected = true, .value = outcome->answers.value},
        .fault = {.solver = "reference",
                  .detail = "The solvers agree with each other, but not with the .out file."}};
    SET_TEXT(outcome->answers.expected, "%ld", stored);
    SET_TEXT(outcome->answers.actual, "%ld", outcome->answers.value);
    return true;
}

bool check_stored_answer(const struct problem *problem, const char *path, void *input,
                         struct error *error) {
    long stored = 0;
    const enum reply reply = read_stored_number(path, &stored, error);
    if (reply != REPLY_YES)
        return reply == REPLY_NO;
    const long answer = reference_answer(problem, input);
    return stored == answer ||
           fail(error, "%s: its .out file says %ld, but the right answer is %ld", path, stored,
                answer);
}
