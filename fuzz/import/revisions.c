#include "import/revisions.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "run/build.h"
#include "run/languages/languages.h"

static const struct tool GIT = {.variable = "SHARKFUZZ_GIT", .names = {"git"}, .package = "git"};

static bool have_same_bytes(const char *a, const char *b) {
    g_autoptr(GMappedFile) first = g_mapped_file_new(a, false, NULL);
    g_autoptr(GMappedFile) second = g_mapped_file_new(b, false, NULL);
    g_autoptr(GBytes) first_bytes = first ? g_mapped_file_get_bytes(first) : NULL;
    g_autoptr(GBytes) second_bytes = second ? g_mapped_file_get_bytes(second) : NULL;
    return first && second && g_bytes_equal(first_bytes, second_bytes);
}

static void add_altered(struct revisions *revisions, const char *path, const char *old_path,
                        bool is_apart) {
    revisions->altered =
        grow(revisions->altered, revisions->altered_count, sizeof *revisions->altered);
    revisions->altered[revisions->altered_count++] = (struct altered_file){
        .path = full_path(path), .old_path = g_strdup(old_path), .is_apart = is_apart};
}

const struct altered_file *altered_at(const struct revisions *revisions, const char *path) {
    g_autofree char *real = full_path(path);
    for (size_t i = 0; i < revisions->altered_count; i++)
        if (strcmp(revisions->altered[i].path, real) == 0)
            return &revisions->altered[i];
    return NULL;
}

/* Only its plumbing is used, which writes nothing, not even the index. */
static bool ask_git(const char *const *words, struct buffer *output, struct error *error) {
    struct command_line command = {0};
    struct launch launch;
    struct run run = {0};
    bool is_answered = add_tool(&GIT, &command.arguments, NULL, error);
    strings_add_all(&command.arguments, words);
    buffer_clear(output);
    if (is_answered) {
        launch_start(&launch, &command, NULL, NULL);
        launch_finish(&launch, TOOL_LIMITS, &run);
        buffer_add(output, buffer_text(&run.output), run.output.length);
        is_answered = ended_well(&run) ||
                      fail(error, "git %s failed: %.*s", *words,
                           (int)strcspn(buffer_text(&run.errors), "\n"), buffer_text(&run.errors));
    }
    run_free(&run);
    command_line_free(&command);
    return is_answered;
}

#define FOR_WORDS(word, list)                                                                      \
    for (const char *(word) = buffer_text(list); (word) < buffer_text(list) + (list)->length;      \
         (word) += strlen(word) + 1)

/* A record is ":OLD_MODE NEW_MODE OLD_HASH NEW_HASH STATUS". A link and a submodule keep what git
 * has for them as their text. */
static bool take_record(const char *record, const char *name, const char *scratch,
                        struct revisions *revisions, struct error *error) {
    g_auto(GStrv) fields = g_strsplit(record + 1, " ", 0);
    g_autofree char *path = g_build_filename(revisions->root, name, NULL);
    g_autofree char *old_path = g_build_filename(scratch, "old", name, NULL);
    AUTO_BUFFER text = {0};
    if (g_strv_length(fields) < 5)
        return fail(error, "git diff-index printed \"%s\"", record);
    if (strcmp(fields[0], "000000") == 0) {
        add_altered(revisions, path, NULL, false);
        return true;
    }
    const bool is_file = has_prefix(fields[0], "100");
    if (is_file && !ask_git(LIST("cat-file", "blob", fields[2]), &text, error))
        return false;
    if (!is_file && has_prefix(fields[0], "120") && is_folder(path))
        return fail(error, "the link %s has changed, so its revisions cannot be told apart", name);
    if (has_prefix(fields[0], "120"))
        buffer_add_text(&text, "#error this was a link\n");
    if (!write_bytes(old_path, &text, WRITE_QUICKLY, error))
        return false;
    if (!have_same_bytes(path, old_path))
        add_altered(revisions, path, old_path, false);
    return true;
}

static bool lies_in_build_folder(const char *path, const char *root) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *cmake = g_build_filename(folder, "CMakeCache.txt", NULL);
    g_autofree char *meson = g_build_filename(folder, "meson-info", NULL);
    return strlen(folder) > strlen(root) && (access(cmake, F_OK) == 0 || access(meson, F_OK) == 0 ||
                                             lies_in_build_folder(folder, root));
}

/* A source that git has yet to be told of is new. Any other such file may have been generated. */
static bool read_tree(const char *kind, struct revisions *revisions, struct error *error) {
    const bool are_tracked = strcmp(kind, "--cached") == 0;
    AUTO_BUFFER text = {0};
    if (!ask_git(LIST("ls-files", "-z", kind, "--exclude-standard"), &text, error))
        return false;
    FOR_WORDS (name, &text) {
        g_autofree char *path = full_path(name);
        if (access(path, F_OK) != 0 ||
            (!are_tracked && lies_in_build_folder(path, revisions->root)))
            continue;
        strings_add(&revisions->tree, path);
        if (!are_tracked && has_suffix(path, ".c") && !altered_at(revisions, path))
            add_altered(revisions, path, NULL, false);
    }
    return true;
}

bool read_git_revision(const char *revision, const char *scratch, struct revisions *revisions,
                       struct error *error) {
    g_autofree char *wanted = format_text("%s^{tree}", revision);
    AUTO_BUFFER text = {0};
    struct error cause;
    if (!ask_git(LIST("rev-parse", "--show-toplevel"), &text, &cause))
        return fail(error,
                    "\"%s\" is no file or folder, and this folder is in no git repository (%s)",
                    revision, cause.text);
    revisions->root = full_path(g_strchomp(text.data));
    if (!ask_git(LIST("rev-parse", "--verify", "--end-of-options", wanted), &text, &cause))
        return fail(error,
                    "\"%s\" is neither a file, a folder nor a revision of this repository. A "
                    "shallow clone has to fetch it first",
                    revision);
    g_autofree char *tree = g_strdup(g_strchomp(text.data));
    if (!ask_git(LIST("diff-index", "--raw", "-z", "--no-renames", "--no-abbrev", tree), &text,
                 error))
        return false;
    FOR_WORDS (record, &text) {
        const char *name = record + strlen(record) + 1;
        if (!take_record(record, name, scratch, revisions, error))
            return false;
        record = name;
    }
    return read_tree("--cached", revisions, error) && read_tree("--others", revisions, error);
}

static bool read_folders(const char *old, struct revisions *revisions, struct error *error) {
    AUTO_STRINGS old_tree = {0};
    if (!find_files(revisions->root, "", &revisions->tree, error) ||
        !find_files(old, "", &old_tree, error))
        return false;
    for (size_t i = 0; i < old_tree.count; i++) {
        g_autofree char *path =
            format_text("%s%s", revisions->root, old_tree.items[i] + strlen(old));
        if (!have_same_bytes(path, old_tree.items[i]))
            add_altered(revisions, path, old_tree.items[i], false);
    }
    for (char **path = revisions->tree.items; path && *path; path++) {
        g_autofree char *old_path = format_text("%s%s", old, *path + strlen(revisions->root));
        if (access(old_path, F_OK) != 0)
            add_altered(revisions, *path, NULL, false);
    }
    return true;
}

bool read_paths(const char *old, const char *new, struct revisions *revisions,
                struct error *error) {
    g_autofree char *real_old = full_path(old);
    g_autofree char *real_new = full_path(new);
    if (access(new, F_OK) == 0 && is_folder(old) != is_folder(new))
        return fail(error, "%s and %s must be two files, or two folders", old, new);
    if (is_folder(new)) {
        revisions->root = g_steal_pointer(&real_new);
        return read_folders(real_old, revisions, error);
    }
    if (!require_regular_file(old, error) || !require_regular_file(new, error))
        return false;
    revisions->root = g_path_get_dirname(real_new);
    strings_add(&revisions->tree, real_new);
    if (!is_same_file(old, new))
        add_altered(revisions, new, real_old, true);
    return true;
}

void revisions_free(struct revisions *revisions) {
    for (size_t i = 0; i < revisions->altered_count; i++) {
        free(revisions->altered[i].path);
        free(revisions->altered[i].old_path);
    }
    free(revisions->altered);
    free(revisions->root);
    strings_free(&revisions->tree);
}
