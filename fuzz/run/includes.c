#include "run/includes.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"

static char *found_in(const char *folder, const char *name) {
    g_autofree char *path = strcmp(folder, ".") == 0 || *name == '/'
                                ? g_strdup(name)
                                : g_build_filename(folder, name, NULL);
    return require_regular_file(path, &(struct error){""}) && access(path, R_OK) == 0
               ? g_steal_pointer(&path)
               : NULL;
}

char *included_by(const char *line, const char *own_path, const struct strings *flags) {
    static GRegex *directive;
    g_autoptr(GMatchInfo) match = NULL;
    directive = directive
                    ? directive
                    : g_regex_new("^\\s*#\\s*include\\s*([\"<])([^\">]+)", G_REGEX_RAW, 0, NULL);
    if (!g_regex_match(directive, line, 0, &match))
        return NULL;
    g_autofree char *opener = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    g_autofree char *own_folder = g_path_get_dirname(own_path);
    if (has_prefix(name, "sharkfuzz/target"))
        return NULL;
    char *path = *opener == '"' ? found_in(own_folder, name) : NULL;
    for (char **flag = flags->items; !path && flag && *flag; flag++) {
        const char *given = strcmp(*flag, "-I") == 0 ? flag[1] : *flag + min_size(2, strlen(*flag));
        g_autofree char *folder = has_prefix(*flag, "-I") && given && !has_prefix(given, "/usr/")
                                      ? relative_path(".", given)
                                      : NULL;
        path = folder ? found_in(folder, name) : NULL;
    }
    return path;
}
