#include "run/neighbours.h"

#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

char *folder_of(const struct program *program) {
    if (program->folder)
        return g_strdup(program->folder);
    g_autofree char *full = realpath(program->name, NULL);
    return full ? g_path_get_dirname(full) : NULL;
}

static bool is_neighbour(const struct program *program, const char *folder, struct lexeme before,
                         struct lexeme name) {
    const int quotes = name.kind == LEXEME_QUOTED;
    const struct language *language = program->request.language;
    if (name.length <= 2 * quotes ||
        (language->importers && !lexeme_is(before, language->importers)))
        return false;
    g_autofree char *path =
        format_text("%s/%.*s", folder, name.length - 2 * quotes, name.start + quotes);
    g_autofree char *module = format_text("%s%s", path, *language->suffixes);
    return (access(module, R_OK) == 0 &&
            strcmp(file_name(module), file_name(program->name)) != 0) ||
           (language->importers && access(path, R_OK) == 0 && !has_suffix(path, "/testlib.h"));
}

bool names_a_neighbour(const struct program *program) {
    const struct lexicon *lexicon = program->request.language->lexicon;
    if (program->request.original)
        return program->request.original->has_neighbours;
    if (!lexicon)
        return false;
    g_autofree char *folder = folder_of(program);
    struct lexeme before = {.kind = LEXEME_END};
    for (struct lexeme at = lexeme_at(lexicon, program->text); folder && at.kind;
         at = lexeme_after(lexicon, at)) {
        if (at.kind <= LEXEME_QUOTED && is_neighbour(program, folder, before, at))
            return true;
        before = lexeme_is(at, "(") ? before : at;
    }
    return false;
}

bool put_constants_in_neighbours(struct program *program, struct error *error) {
    const struct strings *constants = program->request.constants;
    if (!constants || constants->count == 0 ||
        !(program->has_neighbours || program->request.is_of_folder))
        return true;
    g_autofree char *folder = folder_of(program);
    g_autofree char *copy = g_build_filename(program->scratch, ".with-constants", NULL);
    AUTO_STRINGS files = {0};
    bool has_any = false;
    if (!find_files(folder, "", &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        g_autofree char *path = g_build_filename(copy, files.items[i] + strlen(folder), NULL);
        AUTO_BUFFER bytes = {0};
        if (!require_regular_file(files.items[i], error) ||
            !read_file(files.items[i], LARGE_FILE_BYTES, &bytes, error))
            return false;
        g_autofree char *text = with_constants(buffer_text(&bytes), constants);
        if (strlen(buffer_text(&bytes)) == bytes.length && strcmp(text, buffer_text(&bytes)) != 0) {
            has_any |= !is_same_file(files.items[i], program->name) || !*program->text;
            buffer_clear(&bytes);
            buffer_add_text(&bytes, text);
        }
        if (!write_bytes(path, &bytes, WRITE_QUICKLY, error))
            return false;
        chmod(path, 0700);
    }
    program->folder = has_any ? g_steal_pointer(&copy) : NULL;
    return true;
}

void link_neighbours(const struct program *program) {
    const struct language *language = program->request.language;
    g_autofree char *folder = program->has_neighbours ? folder_of(program) : NULL;
    g_autoptr(GDir) entries = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *target = g_build_filename(folder, name, NULL);
        g_autofree char *link = g_build_filename(program->scratch, name, NULL);
        if (*name != '.' && g_strcmp0(name, language->product) != 0 &&
            (is_folder(target) || has_suffix(name, *language->suffixes)) &&
            symlink(target, link) != 0)
            continue; /* the name is taken by a file of ours */
    }
}
