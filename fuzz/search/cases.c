#include "search/cases.h"

#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "games/builtin.h"

struct test_case *case_new(const struct problem *problem) {
    return allocate(problem ? problem->max_case_bytes : BUILTIN_CASE_BYTES);
}

struct test_case *case_clone(const struct problem *problem, const struct test_case *input) {
    /* The built-in problems pass their cases by value, so those are never cut short. */
    struct test_case *clone =
        problem->stepper ? case_new(problem) : allocate(problem->bytes_used(input));
    case_copy(problem, clone, input);
    return clone;
}

void case_copy(const struct problem *problem, struct test_case *to, const struct test_case *from) {
    memmove(to, from, problem->bytes_used(from));
}

bool case_parse(const struct problem **problem, const char *bytes, size_t size, const char *source,
                struct test_case *input, struct error *error) {
    return *problem ? (*problem)->read(*problem, bytes, size, source, input, error)
                    : read_any_builtin(problem, bytes, size, source, input, error);
}

bool case_read(const struct problem **problem, const char *path, struct test_case *input,
               struct error *error) {
    struct buffer bytes = {0};
    const bool parsed =
        read_file(path, *problem ? (*problem)->max_text_bytes : SMALL_FILE_BYTES, &bytes, error) &&
        case_parse(problem, buffer_text(&bytes), bytes.length, display_path(path), input, error);
    buffer_free(&bytes);
    return parsed;
}

struct buffer case_text(const struct problem *problem, const struct test_case *input) {
    struct buffer text = {0};
    buffer_add_text(&text, "");
    problem->print(problem, input, &text);
    return text;
}

struct case_preview case_preview(const struct problem *problem, const struct test_case *input) {
    struct buffer text = case_text(problem, input);
    struct buffer line = {0};
    struct case_preview preview;
    add_printable(&line, text.data, min_size(strcspn(text.data, "\n"), 32));
    SET_TEXT(preview.text, "\"%.48s ...\"", buffer_text(&line));
    buffer_free(&text);
    buffer_free(&line);
    return preview;
}

uint64_t case_hash(const struct problem *problem, const struct test_case *input) {
    return hash_bytes(input, problem->bytes_used(input));
}

uint64_t case_identity(const struct problem *problem, const struct test_case *input) {
    if (problem->identify)
        return problem->identify(input);
    AUTO_BUFFER text = case_text(problem, input);
    return hash_bytes(text.data, text.length);
}

void case_list_add(struct case_list *list, const struct problem *problem,
                   const struct test_case *input) {
    list->items = grow(list->items, list->count, sizeof(void *));
    list->items[list->count++] = case_clone(problem, input);
}

void case_list_add_all(struct case_list *list, const struct problem *problem,
                       const struct case_list *others) {
    for (size_t i = 0; i < others->count; i++)
        case_list_add(list, problem, others->items[i]);
}

static int by_simplicity(const void *a, const void *b, void *problem) {
    return (*(const struct problem **)problem)->compare(*(void *const *)a, *(void *const *)b);
}

void case_list_sort(struct case_list *list, const struct problem *problem, size_t first) {
    if (list->count > first)
        qsort_r(list->items + first, list->count - first, sizeof(void *), by_simplicity, &problem);
}

void case_list_free(struct case_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct case_list){0};
}
