#include "store/findings.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/encoding.h"

static bool read_regular_file(const char *path, struct buffer *bytes, struct error *error) {
    return require_regular_file(path, error) && read_file(path, LARGE_FILE_BYTES, bytes, error);
}

bool read_finding_files(const char *path, struct finding_files *files, struct error *error) {
    const char *name = file_name(path);
    *files = (struct finding_files){.name = g_strndup(name, strlen(name) - strlen(".in"))};
    return read_regular_file(path, &files->input, error) &&
           read_stored_answer(path, &files->answer, error) != REPLY_TROUBLE &&
           ((files->metadata = read_metadata(path, error)) || !*error->text);
}

void finding_files_free(struct finding_files *files) {
    buffer_free(&files->input);
    buffer_free(&files->answer);
    json_decref(files->metadata);
    free(files->name);
}

static bool are_equal(const struct buffer *a, const struct buffer *b) {
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

/* A checkout may have changed its line ends. */
static bool holds_text(const char *path, const struct buffer *text) {
    AUTO_BUFFER bytes = {0};
    AUTO_BUFFER decoded = {0};
    if (!read_regular_file(path, &bytes, &(struct error){""}))
        return false;
    decode_text(bytes.data, bytes.length, &decoded);
    return are_equal(&bytes, text) || are_equal(&decoded, text);
}

/* Nothing is lost by writing there. */
static bool is_vacant(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0);
}

static json_t *fingerprints_in(const json_t *metadata) {
    return json_object_get(json_object_get(metadata, "parts"), "fingerprints");
}

/* What storing a finding under one name would write. Each may be NULL. */
struct changes {
    const struct buffer *input, *answer;
    json_t *metadata;
};

/* Returns false if the name is another's. */
static bool plan_changes(const char *stem, const struct finding_files *files,
                         struct changes *changes) {
    g_autofree char *input = format_text("%s.in", stem);
    g_autofree char *answer = format_text("%s.out", stem);
    g_autofree char *metadata = format_text("%s.json", stem);
    json_auto_t *there = read_metadata(input, &(struct error){""});
    json_auto_t *joined = json_deep_copy(there ? there : files->metadata);
    const bool has_input = holds_text(input, &files->input);
    const bool has_answer = !files->answer.data || holds_text(answer, &files->answer);
    if ((!has_input && !is_vacant(input)) || (!there && !is_vacant(metadata)) ||
        (there && files->metadata && !join_metadata(joined, files->metadata)))
        return false;
    /* Only another reference may give the same input another answer. */
    const bool is_renewed = there && fingerprints_in(files->metadata) && files->answer.data &&
                            !json_equal(fingerprints_in(there), fingerprints_in(files->metadata));
    if (!has_answer && !is_vacant(answer) && !is_renewed)
        return false;
    if (is_renewed && !has_answer)
        json_object_set(joined, "parts", json_object_get(files->metadata, "parts"));
    *changes = (struct changes){.input = has_input ? NULL : &files->input,
                                .answer = has_answer ? NULL : &files->answer,
                                .metadata = json_equal(joined, there) ? NULL : json_incref(joined)};
    return true;
}

/* The caller frees the path, and the changes' metadata. */
static char *find_place(const char *folder, const struct finding_files *files,
                        struct changes *changes) {
    g_autofree char *name = files->name ? g_strdup(files->name) : name_for(&files->input);
    for (int number = 1;; number++) {
        g_autofree char *stem = number == 1 ? format_text("%s/%s", folder, name)
                                            : format_text("%s/%s-%d", folder, name, number);
        if (plan_changes(stem, files, changes))
            return g_steal_pointer(&stem);
    }
}

char *store_finding(const char *folder, const struct finding_files *files, struct error *error) {
    struct changes changes;
    g_autofree char *stem = find_place(folder, files, &changes);
    g_autofree char *dump = changes.metadata ? json_dumps(changes.metadata, JSON_INDENT(2)) : NULL;
    AUTO_BUFFER text = {0};
    buffer_format(&text, "%s\n", dump ? dump : "");
    json_decref(changes.metadata);
    return store_case(stem,
                      (struct stored_case){.input = changes.input,
                                           .answer = changes.answer,
                                           .metadata = dump ? &text : NULL},
                      error);
}

bool holds_finding(const char *folder, const struct finding_files *files) {
    struct changes changes;
    free(find_place(folder, files, &changes));
    json_auto_t *metadata = changes.metadata;
    return !changes.input && !changes.answer && !metadata;
}

bool is_stored_finding(const char *path) {
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    return g_regex_match_simple("/regressions/[0-9a-f]{16}(-\\d+)*\\.in$", full, G_REGEX_RAW, 0);
}

bool find_findings(const char *folder, struct strings *paths, struct error *error) {
    AUTO_STRINGS records = {0};
    struct stat status;
    if (!find_files(folder, ".in", paths, error) || !find_files(folder, ".json", &records, error))
        return false;
    for (size_t i = 0; i < records.count; i++) {
        const char *record = records.items[i];
        g_autofree char *input =
            format_text("%.*s.in", (int)(strlen(record) - strlen(".json")), record);
        if (is_stored_finding(input) && lstat(input, &status) != 0)
            strings_add(paths, input);
    }
    return true;
}

bool is_named_for(const char *path, const struct buffer *text) {
    AUTO_BUFFER decoded = {0};
    decode_text(buffer_text(text), text->length, &decoded);
    g_autofree char *name = name_for(text);
    g_autofree char *plain_name = name_for(&decoded);
    return has_prefix(file_name(path), name) || has_prefix(file_name(path), plain_name);
}

/* The folder is hidden, so no walk of a corpus enters it. */
bool retire_finding(const char *path, struct strings *moved, struct error *error) {
    static const char *const suffixes[] = {".json", ".out", ".in"};
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *retired = g_build_filename(folder, ".retired", NULL);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        g_autofree char *from = companion_of(path, suffixes[i]);
        if (!from)
            continue;
        g_autofree char *to = g_build_filename(retired, file_name(from), NULL);
        for (int number = 2; !is_vacant(to); number++) {
            free(to);
            to = format_text("%s/%s.%d", retired, file_name(from), number);
        }
        if (!make_folder(retired) || rename(from, to) != 0)
            return fail(error, "cannot move %s to %s: %s", from, retired, strerror(errno));
        STRINGS_ADD(moved, from, to);
    }
    return true;
}

char *owner_of_finding(const char *path) {
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(full);
    g_autofree char *owner = g_path_get_dirname(folder);
    return g_path_get_basename(owner);
}

bool list_findings(const char *root, struct strings *paths, struct error *error) {
    struct dirent **owners = NULL;
    struct stat status;
    const int count = scandir(root, &owners, NULL, alphasort);
    bool is_listed =
        count >= 0 || fail(error, "%s: %s", root, strerror(errno)) || lstat(root, &status) != 0;
    for (int i = 0; i < count; i++) {
        g_autofree char *folder = regressions_folder(root, owners[i]->d_name);
        if (is_listed && *owners[i]->d_name != '.' &&
            (lstat(folder, &status) == 0 || errno == EACCES))
            is_listed = find_findings(folder, paths, error);
        free(owners[i]);
    }
    free(owners);
    return is_listed;
}

bool is_in_corpus(const char *path) {
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(full);
    return has_suffix(folder, "/regressions") || has_suffix(folder, "/learned");
}
