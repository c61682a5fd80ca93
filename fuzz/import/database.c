#include "import/database.h"

#include <fnmatch.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/files.h"
#include "base/json.h"
#include "run/languages/languages.h"
#include "run/lexer.h"

#define PATH_FLAGS "-I -isystem -iquote -idirafter -include -imacros -isysroot"
#define JOINED_FLAGS PATH_FLAGS " -D -U -x -o -MF -MT -MQ -L -l --param"

/* Those that are about messages, outputs, linking or instrumentation, and not about the code. */
#define OTHER_FLAGS                                                                                \
    "^-(c|pipe|pedantic.*|shared|static|rdynamic|-coverage|-param.*|[gMLlo].*|W(?![ap],).*|"       \
    "Wp,-M.*|fno-pi[ce]|fno-PI[CE]|f(lto|sanitize|profile|test-coverage|(no-)?diagnostics|"        \
    "(no-)?color|(no-)?fat-lto|use-l|\\w+-prefix-map|omit-frame-pointer).*)$"

enum { MAX_RESPONSE_FILES = 16 };

static bool add_words(const char *line, const char *folder, int depth, struct strings *words,
                      struct error *error);

/* @FILE stands for the words in that. */
static bool add_word(const char *word, const char *folder, int depth, struct strings *words,
                     struct error *error) {
    if (*word != '@') {
        strings_add(words, word);
        return true;
    }
    g_autofree char *path = g_canonicalize_filename(word + 1, folder);
    AUTO_BUFFER text = {0};
    if (depth == MAX_RESPONSE_FILES)
        return fail(error, "%s: response files nest over %d deep", path, MAX_RESPONSE_FILES);
    return require_regular_file(path, error) && read_text(path, SMALL_FILE_BYTES, &text, error) &&
           (is_blank(&text) || add_words(text.data, folder, depth + 1, words, error));
}

static bool add_words(const char *line, const char *folder, int depth, struct strings *words,
                      struct error *error) {
    g_auto(GStrv) split = NULL;
    bool is_read = g_shell_parse_argv(line, NULL, &split, NULL) ||
                   fail(error, "its command is not quoted as for a shell");
    for (char **word = split; is_read && word && *word; word++)
        is_read = add_word(*word, folder, depth, words, error);
    return is_read;
}

static bool read_command(const json_t *entry, const char *folder, struct strings *words,
                         struct error *error) {
    const json_t *arguments = json_object_get(entry, "arguments");
    if (!arguments)
        return (*text_at(entry, "command") ||
                fail(error, "it has neither \"arguments\" nor a \"command\"")) &&
               add_words(text_at(entry, "command"), folder, 0, words, error);
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return fail(error, "one of its \"arguments\" is no string");
        if (!add_word(word, folder, 0, words, error))
            return false;
    }
    return words->count > 0 || fail(error, "its \"arguments\" are no list of words");
}

/* A forced header may lie anywhere along the search path. */
static char *with_full_path(const char *flag, const char *folder) {
    g_auto(GStrv) names = g_strsplit(PATH_FLAGS " --sysroot=", " ", 0);
    for (char **name = names; *name; name++) {
        g_autofree char *path =
            has_prefix(flag, *name) ? g_canonicalize_filename(flag + strlen(*name), folder) : NULL;
        if (path && (access(path, F_OK) == 0 || !is_word_of(*name, "-include -imacros")))
            /* The driver would take another compiler's precompiled form in a header's place. */
            return format_text("%s%s", strcmp(*name, "-include") == 0 ? "-Wp,-include," : *name,
                               path);
    }
    return g_strdup(flag);
}

/* A word that is no flag is the compiler, or a file that it is given. Returns the object's path. */
static char *take_flags(const struct strings *words, const char *folder, struct strings *flags) {
    char *object = NULL;
    for (char **word = words->items; word && *word; word++) {
        const char *name = *word;
        if (word[1] && strcmp(word[1], "-include-pch") == 0 && word[2] && word[3]) {
            word += 3; /* its header is included too */
            continue;
        }
        if (word[1] && is_paired_flag(name)) {
            STRINGS_ADD(flags, name, *++word);
            continue;
        }
        g_autofree char *flag =
            g_strconcat(name, word[1] && is_word_of(name, JOINED_FLAGS) ? *++word : NULL, NULL);
        g_autofree char *full = with_full_path(flag, folder);
        if (has_prefix(flag, "-o") && !object)
            object = g_canonicalize_filename(flag + 2, folder);
        if (*flag == '-' && !g_regex_match_simple(OTHER_FLAGS, flag, G_REGEX_RAW, 0))
            strings_add(flags, full);
    }
    return object;
}

/* From the current folder, if it lies there, since reports name it. */
static char *shown_path(const char *full) {
    char *path = relative_path(".", full);
    if (!has_prefix(path, "../"))
        return path;
    free(path);
    return g_strdup(full);
}

/* A copy of a project keeps a database that names the original's files. The caller frees it. */
static char *original_of(const json_t *entry, const char *file, const char *base) {
    g_autofree char *folder = g_canonicalize_filename(text_at(entry, "directory"), base);
    g_autofree char *source = g_canonicalize_filename(text_at(entry, "file"), folder);
    g_autofree char *way = relative_path(base, source);
    for (char *end = strchr(folder, '\0'); end && has_prefix(way, "../");
         end = strrchr(folder, '/')) {
        *end = '\0';
        g_autofree char *own = format_text("%s/compile_commands.json", folder);
        if (access(own, F_OK) == 0)
            return is_same_file(own, file) ? NULL : g_steal_pointer(&own);
    }
    return NULL;
}

static bool read_entry(const json_t *entry, const char *base, const char *pattern,
                       struct units *units, struct error *error) {
    g_autofree char *folder = g_canonicalize_filename(text_at(entry, "directory"), base);
    g_autofree char *source = g_canonicalize_filename(text_at(entry, "file"), folder);
    AUTO_STRINGS words = {0};
    struct strings flags = {0};
    if (!*text_at(entry, "directory") || !*text_at(entry, "file"))
        return fail(error, "it lacks its \"directory\" or its \"file\"");
    if (!read_command(entry, folder, &words, error))
        return false;
    if (language_of(source) == &cpp_language) /* g++ has it by default, and an older clang not */
        strings_add(&flags, "-std=gnu++17");
    g_autofree char *object = take_flags(&words, folder, &flags);
    const char *input = is_target_source(source) ? source : object;
    g_autofree char *path = input && is_target_source(input) ? shown_path(input) : NULL;
    if (path && (fnmatch(pattern, source, 0) == 0 || (object && fnmatch(pattern, object, 0) == 0)))
        add_unit(units, path, flags);
    else
        strings_free(&flags);
    return true;
}

bool read_database(const char *path, const struct strings *patterns, struct units *units,
                   struct error *error) {
    g_autofree char *file =
        g_build_filename(path, is_folder(path) ? "compile_commands.json" : NULL, NULL);
    g_autofree char *full = g_canonicalize_filename(file, NULL);
    g_autofree char *base = g_path_get_dirname(full);
    AUTO_BUFFER text = {0};
    struct error cause;
    json_error_t syntax;
    if (!read_text(file, LARGE_FILE_BYTES, &text, &cause))
        return fail(error,
                    "%s. CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, Meson always, "
                    "and Make under bear",
                    cause.text);
    json_auto_t *entries = json_loads(buffer_text(&text), 0, &syntax);
    if (!entries)
        return fail(error, "%s:%d: %s", file, syntax.line, syntax.text);
    if (!json_is_array(entries))
        return fail(error, "%s: it is no list of commands", file);
    g_autofree char *original = original_of(json_array_get(entries, 0), file, base);
    if (original)
        return fail(
            error, "%s names the files of another tree, as %s does. Configure the build again here",
            file, original);
    for (char *const *pattern = patterns->count ? patterns->items : (char *[]){"*", NULL}; *pattern;
         pattern++) {
        const size_t before = units->count;
        for (size_t i = 0; i < json_array_size(entries); i++)
            if (!read_entry(json_array_get(entries, i), base, *pattern, units, &cause))
                return fail(error, "%s: entry %zu: %s", file, i + 1, cause.text);
        if (units->count == before)
            return fail(error, "%s: no entry for C, C++ or assembly matches \"%s\"", file,
                        *pattern);
    }
    return true;
}
