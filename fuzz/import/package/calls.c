/* Finds how a package calls its generators. One that nothing calls is left alone, since it may do
 * anything but print an input. */
#include <glib.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/terminal.h"
#include "import/package/readers.h"
#include "run/languages/languages.h"

enum { MAX_CALLS = 12, SMALL_NUMBER = 8 };

/* Such as 100000, or n=1e5. Large ones keep their order, so that k <= n still holds. */
static char *made_small(const char *argument) {
    const char *value = strchr(argument, '=') ? strchr(argument, '=') + 1 : argument;
    char *end = NULL;
    const double number = g_ascii_strtod(value, &end);
    return g_ascii_isdigit(*value) && number > SMALL_NUMBER && number < 1e19 && !*end
               ? format_text("%.*s%.0f", (int)(value - argument), argument,
                             SMALL_NUMBER + 2 * floor(log10(number)))
               : g_strdup(argument);
}

static char *without_digits(const char *call) {
    AUTO_BUFFER text = {0};
    for (; *call; call++)
        if (!g_ascii_isdigit(*call))
            buffer_add_char(&text, *call);
    return g_strdup(buffer_text(&text));
}

/* Of calls that differ only in their numbers, the last is kept, which is usually the largest. */
void add_generator_call(struct problem_parts *parts, const char *path, char *const *arguments) {
    struct strings *calls = &parts->generators;
    AUTO_BUFFER call = {0};
    AUTO_BUFFER small_call = {0};
    add_shell_word(&call, path);
    add_shell_word(&small_call, path);
    for (; *arguments; arguments++) {
        g_autofree char *small = made_small(*arguments);
        add_shell_word(&call, *arguments);
        add_shell_word(&small_call, small);
    }
    g_autofree char *kind = without_digits(call.data);
    size_t place = 0;
    for (; place < calls->count; place += 2) {
        g_autofree char *other = without_digits(calls->items[place]);
        if (strcmp(kind, other) == 0)
            break;
    }
    if (place == calls->count && place < MAX_CALLS) {
        STRINGS_ADD(calls, call.data, small_call.data);
        return;
    }
    if (place == calls->count) /* later calls tend to be the more telling */
        place = 2 * (hash_bytes(kind, strlen(kind)) % (MAX_CALLS / 2));
    free(calls->items[place]);
    free(calls->items[place + 1]);
    calls->items[place] = g_strdup(call.data);
    calls->items[place + 1] = g_strdup(small_call.data);
}

/* The name may lack its suffix. */
static void add_named_call(struct problem_parts *parts, const char *folder, char *const *words) {
    AUTO_STRINGS entries = entries_of(folder, "");
    for (size_t i = 0; *words && i < entries.count; i++) {
        const char *name = file_name(entries.items[i]);
        if (language_of(name) && has_prefix(name, *words) && strchr(".", name[strlen(*words)])) {
            add_generator_call(parts, entries.items[i], words + 1);
            return;
        }
    }
}

/* Lines such as: tc big gen n=100000. The script adds the seed. */
static void read_script(struct problem_parts *parts, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    AUTO_BUFFER text = {0};
    struct error ignored;
    if (!has_suffix(path, ".sh") || !require_regular_file(path, &ignored) ||
        !read_file(path, SMALL_FILE_BYTES, &text, &ignored))
        return;
    g_auto(GStrv) lines = g_strsplit_set(buffer_text(&text), "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = NULL;
        if (has_prefix(g_strstrip(*line), "tc ") && !strpbrk(*line, "$`") &&
            g_shell_parse_argv(*line, NULL, &words, NULL) && g_strv_length(words) > 2)
            add_named_call(parts, folder, words + 2);
    }
}

/* Texts such as: gen.py 100 {seed} */
static void read_commands(struct problem_parts *parts, const char *folder, json_t *value) {
    g_auto(GStrv) words = NULL;
    const char *key = NULL;
    json_t *inner = NULL;
    int count = 0;
    json_object_foreach (value, key, inner)
        read_commands(parts, folder, inner);
    for (size_t i = 0; i < json_array_size(value); i++)
        read_commands(parts, folder, json_array_get(value, i));
    if (!json_is_string(value) || !strstr(json_string_value(value), "{seed") ||
        !g_shell_parse_argv(json_string_value(value), &count, &words, NULL))
        return;
    if (!has_prefix(words[count - 1], "{seed")) {
        add_note(&parts->package.notes,
                 "generators.yaml calls %s with a seed that is not its last argument, so those "
                 "calls make no inputs.",
                 *words);
        return;
    }
    g_clear_pointer(&words[count - 1], free);
    add_named_call(parts, folder, words);
}

bool read_generator_calls(struct problem_parts *parts, struct error *error) {
    static const char *const folders[] = {"data", "generators"};
    g_autofree char *generators = g_build_filename(parts->folder, "generators", NULL);
    g_autofree char *path = g_build_filename(generators, "generators.yaml", NULL);
    json_auto_t *commands = access(path, F_OK) == 0 ? read_yaml(path, error) : json_object();
    read_commands(parts, generators, commands);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        AUTO_STRINGS entries = entries_of(parts->folder, folders[i]);
        for (size_t entry = 0; entry < entries.count; entry++)
            read_script(parts, entries.items[entry]);
    }
    return commands != NULL;
}
