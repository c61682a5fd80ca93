#include "engine/corpus.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/encoding.h"

void case_list_add(struct case_list *list, const struct test_case *input) {
    if ((list->count & (list->count - 1)) == 0)
        list->items = reallocate(list->items, (2 * list->count + 1) * sizeof *input);
    list->items[list->count++] = *input;
}

void case_list_free(struct case_list *list) {
    free(list->items);
    *list = (struct case_list){0};
}

void add_seeds(const struct problem *problem, struct case_list *list) {
    char *folder = format_text("corpus/%s/seeds/", problem->name);
    for (const struct asset *asset = assets; asset->path; asset++) {
        struct test_case input;
        struct error error;
        if (strncmp(asset->path, folder, strlen(folder)) != 0)
            continue;
        if (!case_parse(&problem, asset->text, strlen(asset->text), asset->path, &input, &error))
            abort(); /* the tests replay every seed */
        case_list_add(list, &input);
    }
    free(folder);
}

char *regressions_folder(const char *root, const struct problem *problem) {
    return format_text("%s%s%s/regressions", root, has_suffix(root, "/") ? "" : "/", problem->name);
}

static int by_simplicity(const void *a, const void *b, void *problem) {
    return (*(const struct problem **)problem)->compare(a, b);
}

bool add_regressions(const struct problem *problem, const char *root, struct case_list *list,
                     struct error *error) {
    char *folder = regressions_folder(root, problem);
    struct strings paths = {0};
    bool readable = !is_folder(folder) || find_files(folder, ".in", &paths, error);
    const size_t first = list->count;
    for (size_t i = 0; readable && i < paths.count; i++) {
        struct test_case input;
        readable = case_read(&problem, paths.items[i], &input, error);
        if (readable)
            case_list_add(list, &input);
    }
    if (list->count > first)
        qsort_r(list->items + first, list->count - first, sizeof *list->items, by_simplicity,
                &problem);
    strings_free(&paths);
    free(folder);
    return readable;
}

static bool write_files(char *const paths[3], const char *const texts[3],
                        enum durability durability, struct error *error) {
    for (int i = 0; i < 3; i++)
        if (texts[i] && !write_file(paths[i], texts[i], durability, error)) {
            while (i-- > 0)
                unlink(paths[i]);
            return false;
        }
    return true;
}

char *store_case(const struct problem *problem, const char *folder, struct stored_case stored,
                 struct error *error) {
    char *text = case_text(problem, stored.input);
    char *stem = format_text("%s/%s%016" PRIx64, folder, stored.prefix ? stored.prefix : "",
                             hash_bytes(text, strlen(text)));
    char answer[32];
    SET_TEXT(answer, "%ld\n", stored.answer);
    char *paths[] = {format_text("%s.out", stem), format_text("%s.json", stem),
                     format_text("%s.in", stem)};
    const char *const texts[] = {answer, stored.metadata, text};
    if (access(paths[2], F_OK) != 0 &&
        !write_files(paths, texts, stored.metadata ? WRITE_DURABLY : WRITE_QUICKLY, error)) {
        free(paths[2]);
        paths[2] = NULL;
    }
    free(paths[0]);
    free(paths[1]);
    free(stem);
    free(text);
    return paths[2];
}

static bool read_answer(const char *path, long *answer, struct error *error) {
    struct buffer bytes = {0};
    struct buffer text = {0};
    int value = 0;
    bool is_read = read_file(path, &bytes, error);
    if (is_read) {
        struct numbers numbers;
        decode_text(buffer_text(&bytes), bytes.length, &text);
        numbers_open(&numbers, buffer_text(&text), text.length, path, error);
        is_read = numbers_take(&numbers, "the answer", 0, -1, INT_MAX, &value) &&
                  numbers_expect_end(&numbers);
    }
    *answer = value;
    buffer_free(&bytes);
    buffer_free(&text);
    return is_read;
}

bool read_stored_answer(const char *input_path, bool *exists, long *answer, struct error *error) {
    *exists = false;
    if (!has_suffix(input_path, ".in"))
        return true;
    char *path = format_text("%.*s.out", (int)(strlen(input_path) - strlen(".in")), input_path);
    *exists = access(path, F_OK) == 0;
    bool is_read = !*exists || read_answer(path, answer, error);
    free(path);
    return is_read;
}
