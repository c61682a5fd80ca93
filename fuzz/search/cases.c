#include "search/cases.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"

struct test_case *case_new(const struct problem *problem) {
    return allocate(problem->domain.max_case_bytes);
}

struct test_case *case_clone(const struct problem *problem, const struct test_case *input) {
    enum {
        BY_VALUE_BYTES = 8192
    }; /* a type this small may be copied whole, so it is not cut short */
    struct test_case *clone = problem->domain.max_case_bytes <= BY_VALUE_BYTES
                                  ? case_new(problem)
                                  : allocate(problem->domain.bytes_used(input));
    case_copy(problem, clone, input);
    return clone;
}

void case_copy(const struct problem *problem, struct test_case *to, const struct test_case *from) {
    memmove(to, from, problem->domain.bytes_used(from));
}

bool case_parse(const struct problem *problem, const char *bytes, size_t size, const char *source,
                struct test_case *input, struct error *error) {
    return problem->domain.read(problem, bytes, size, source, input, error);
}

bool case_read(const struct problem *problem, const char *path, struct test_case *input,
               struct error *error) {
    AUTO_BUFFER bytes = {0};
    return read_file(path, problem->domain.max_text_bytes, &bytes, error) &&
           case_parse(problem, buffer_text(&bytes), bytes.length, display_path(path), input, error);
}

struct buffer case_text(const struct problem *problem, const struct test_case *input) {
    struct buffer text = {0};
    buffer_add_text(&text, "");
    problem->domain.print(problem, input, &text);
    return text;
}

struct case_preview case_preview(const struct problem *problem, const struct test_case *input) {
    AUTO_BUFFER text = case_text(problem, input);
    AUTO_BUFFER line = {0};
    struct case_preview preview;
    add_printable(&line, text.data, min_size(strcspn(text.data, "\n"), 32));
    SET_TEXT(preview.text, "\"%.48s ...\"", buffer_text(&line));
    return preview;
}

uint64_t case_hash(const struct problem *problem, const struct test_case *input) {
    return hash_bytes(input, problem->domain.bytes_used(input));
}

uint64_t case_identity(const struct problem *problem, const struct test_case *input) {
    if (problem->domain.identify)
        return problem->domain.identify(input);
    AUTO_BUFFER text = case_text(problem, input);
    return hash_bytes(text.data, text.length);
}

bool case_is_small(const struct problem *problem, const struct test_case *input) {
    const struct size small = problem->domain.sampling.small;
    return small.major == 0 || size_fits(problem->domain.shrinker.size_of(input), small);
}

struct observation case_observe(const struct problem *problem, const struct test_case *input,
                                feature_set asked) {
    return problem->domain.observe ? problem->domain.observe(problem, input, asked)
                                   : (struct observation){0};
}

feature_set all_features(const struct problem *problem) {
    const struct features *features = &problem->domain.features;
    return features->count
               ? ~(feature_set)0 >> (MAX_FEATURES - features->count) & ~features->out_of_reach
               : 0;
}

enum reply case_answer(const struct problem *problem, const void *input, enum effort effort,
                       struct buffer *answer, struct error *error) {
    return problem->oracle.answer ? problem->oracle.answer(problem, input, effort, answer, error)
                                  : REPLY_NO;
}

const char *case_path(const struct problem *problem, const void *input) {
    return problem->files.path_of ? problem->files.path_of(problem, input) : NULL;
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
    return (*(const struct problem **)problem)
        ->domain.shrinker.compare(*(void *const *)a, *(void *const *)b);
}

void case_list_sort(struct case_list *list, const struct problem *problem, size_t first) {
    if (list->count > first)
        qsort_r(list->items + first, list->count - first, sizeof(void *), by_simplicity, &problem);
}

void add_stored_cases(const struct problem *problem, const char *folder, const char *suffix,
                      struct case_list *list, struct strings *skipped) {
    AUTO_STRINGS paths = {0};
    struct error error;
    g_autofree struct test_case *input = case_new(problem);
    const size_t first = list->count;
    if (is_folder(folder) && !find_files(folder, suffix, &paths, &error))
        strings_format(skipped, "Some stored cases were skipped: %s", error.text);
    for (size_t i = 0; i < paths.count; i++)
        if (require_regular_file(paths.items[i], &error) &&
            case_read(problem, paths.items[i], input, &error))
            case_list_add(list, problem, input);
        else
            strings_format(skipped, "A stored case was skipped: %s", error.text);
    case_list_sort(list, problem, first);
}

void case_list_free(struct case_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct case_list){0};
}
