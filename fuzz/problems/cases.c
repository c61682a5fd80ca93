#include "problems/cases.h"

#include <string.h>

#include "base/encoding.h"
#include "base/files.h"

/* No text is valid for two problems. For an invalid one, the error comes from the problem whose
 * first line it has, or else from the one that reads furthest. */
static bool parse_any(const struct problem **problem, const struct numbers *start,
                      struct test_case *input) {
    const int first_line = numbers_on_line(start);
    long best_fit = -1;
    for (const struct problem *const *candidate = problems; *candidate; candidate++) {
        struct error error;
        struct numbers numbers = *start;
        numbers.error = &error;
        if ((*candidate)->parse(&numbers, input)) {
            *problem = *candidate;
            return true;
        }
        long fit = (*candidate)->first_line_numbers == first_line ? start->end - start->next + 1
                                                                  : numbers.next - start->next;
        if (fit > best_fit) {
            best_fit = fit;
            fail(start->error, "%s (read as %s)", error.text, (*candidate)->name);
        }
    }
    return false;
}

bool case_parse(const struct problem **problem, const char *bytes, size_t size, const char *source,
                struct test_case *input, struct error *error) {
    struct buffer text = {0};
    struct numbers numbers;
    decode_text(bytes, size, &text);
    numbers_open(&numbers, buffer_text(&text), text.length, source, error);
    bool parsed = false;
    if (numbers_on_line(&numbers) == 0)
        numbers_fail(&numbers, 1, "the input is empty: it holds no numbers");
    else
        parsed =
            *problem ? (*problem)->parse(&numbers, input) : parse_any(problem, &numbers, input);
    buffer_free(&text);
    return parsed;
}

bool case_read(const struct problem **problem, const char *path, struct test_case *input,
               struct error *error) {
    struct buffer bytes = {0};
    bool parsed =
        read_file(path, &bytes, error) &&
        case_parse(problem, buffer_text(&bytes), bytes.length, display_path(path), input, error);
    buffer_free(&bytes);
    return parsed;
}

char *case_text(const struct problem *problem, const struct test_case *input) {
    struct buffer text = {0};
    problem->print(input, &text);
    return text.data;
}

void case_copy(const struct problem *problem, struct test_case *to, const struct test_case *from) {
    memmove(to, from, problem->bytes_used(from));
}

uint64_t case_hash(const struct problem *problem, const struct test_case *input) {
    return hash_bytes(input, problem->bytes_used(input));
}

feature_set decisive_features(const struct problem *problem, const struct test_case *input,
                              const struct observation *observation, feature_set wanted) {
    feature_set decisive = 0;
    for (feature_set left = wanted & observation->seen; left; left &= left - 1) {
        int feature = __builtin_ctzll(left);
        if (problem->features[feature].is_fact ||
            (!observation->is_dull &&
             problem->observe(input, feature).answer != observation->answer))
            decisive |= FEATURE(feature);
    }
    return decisive;
}

feature_set all_features(const struct problem *problem) {
    return ~(feature_set)0 >> (MAX_FEATURES - problem->feature_count);
}

bool exposes(const struct problem *problem, struct variant mistake, const struct test_case *input,
             long answer) {
    struct prediction prediction = problem->predict(mistake, input);
    return prediction.effect != EFFECT_ANSWER || prediction.answer != answer;
}

struct cell_difference first_cell_difference(const struct problem *problem, int side,
                                             const void *expected, const void *actual) {
    for (int cell = 0; cell < side * side; cell++) {
        long right[MAX_CELL_FIELDS];
        long wrong[MAX_CELL_FIELDS];
        problem->read_cell(expected, cell, right);
        problem->read_cell(actual, cell, wrong);
        for (int field = 0; problem->cell_fields[field]; field++)
            if (right[field] != wrong[field])
                return (struct cell_difference){cell / side + 1, cell % side + 1,
                                                problem->cell_fields[field], right[field],
                                                wrong[field]};
    }
    return (struct cell_difference){0};
}
