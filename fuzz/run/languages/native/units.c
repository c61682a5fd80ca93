#include "run/languages/native/units.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "run/build.h"
#include "run/includes.h"
#include "run/languages/languages.h"
#include "run/lexer.h"

struct unit *add_unit(struct units *units, const char *path, struct strings flags) {
    units->items = grow(units->items, units->count, sizeof *units->items);
    units->items[units->count] = (struct unit){.path = g_strdup(path), .flags = flags};
    return &units->items[units->count++];
}

void units_free(struct units *units) {
    for (size_t i = 0; i < units->count; i++) {
        free(units->items[i].path);
        strings_free(&units->items[i].flags);
    }
    free(units->items);
    *units = (struct units){0};
}

bool is_prebuilt(const char *path) {
    return g_regex_match_simple("\\.(a|o|so(\\.\\d+)*)$", path, 0, 0);
}

bool is_paired_flag(const char *flag) {
    return is_word_of(flag, "-Xclang -Xassembler -Xpreprocessor -mllvm -target");
}

bool is_assembly(const char *path) {
    return has_suffix(path, ".s");
}

bool is_target_source(const char *path) {
    return language_of(path) == &c_language || language_of(path) == &cpp_language ||
           is_assembly(path) || is_prebuilt(path);
}

/* Lower is nearer: by language, then by folder, and then by having few flags of its own. */
static size_t distance(const struct unit *unit, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *way = relative_path(folder, unit->path);
    size_t steps = language_of(unit->path) == language_of(path) ? 0 : 1000;
    for (const char *slash = way; (slash = strchr(slash, '/')); slash++)
        steps++;
    return 1000 * steps + unit->flags.count;
}

static bool is_in_all(const struct units *units, size_t known, const char *flag) {
    for (size_t i = 0; i < known; i++)
        if (language_of(units->items[i].path) && !strings_contain(&units->items[i].flags, flag))
            return false;
    return true;
}

static void add_once(struct strings *flags, const char *flag) {
    if (!strings_contain(flags, flag))
        strings_add(flags, flag);
}

/* The nearest unit's, less the instructions that only some have; and every folder of headers. */
static struct strings flags_like_others(const struct units *units, size_t known, const char *path) {
    const struct unit *nearest = NULL;
    struct strings flags = {0};
    for (size_t i = 0; i < known; i++)
        if (language_of(units->items[i].path) &&
            (!nearest || distance(&units->items[i], path) < distance(nearest, path)))
            nearest = &units->items[i];
    for (size_t i = 0; nearest && i < nearest->flags.count; i++) {
        const char *flag = nearest->flags.items[i];
        if (is_paired_flag(flag) && i + 1 < nearest->flags.count)
            STRINGS_ADD(&flags, flag, nearest->flags.items[++i]);
        else if ((!has_prefix(flag, "-m") || is_in_all(units, known, flag)) &&
                 (!has_prefix(flag, "-std=") || language_of(nearest->path) == language_of(path)))
            strings_add(&flags, flag);
    }
    for (size_t i = 0; i < known; i++) {
        const struct unit *unit = &units->items[i];
        g_autofree char *full = g_canonicalize_filename(unit->path, NULL);
        g_autofree char *folder = g_path_get_dirname(full);
        g_autofree char *last_resort = format_text("-idirafter%s", folder);
        for (size_t place = 0; place < unit->flags.count; place++)
            if (g_regex_match_simple("^-(I|isystem|iquote)", unit->flags.items[place], G_REGEX_RAW,
                                     0))
                add_once(&flags, unit->flags.items[place]);
        add_once(&flags, last_resort);
    }
    return flags;
}

static bool includes(const char *text, const char *own_path, const char *other) {
    const struct strings here = {.items = (char *[]){"-I.", NULL}, .count = 1};
    for (const char *at = text; (at = strstr(at, "#include")); at++) {
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        g_autofree char *path =
            strstr(line, file_name(other)) ? included_by(line, own_path, &here) : NULL;
        if (is_same_file(path, other))
            return true;
    }
    return false;
}

struct strings flags_for(const struct units *units, size_t known, const char *path) {
    struct strings flags = {0};
    AUTO_BUFFER text = {0};
    const struct unit *unit = NULL;
    if (is_prebuilt(path))
        return flags;
    for (size_t i = 0; i < known && !unit; i++)
        unit = is_same_file(units->items[i].path, path) ? &units->items[i] : NULL;
    if (!unit && known > 0)
        read_file(path, LARGE_FILE_BYTES, &text, &(struct error){""});
    for (size_t i = 0; i < known && !unit; i++)
        unit = includes(buffer_text(&text), path, units->items[i].path) ? &units->items[i] : NULL;
    if (!unit)
        return flags_like_others(units, known, path);
    strings_add_all(&flags, (const char *const *)unit->flags.items);
    return flags;
}

/* A target that checks by assert would check nothing under a release build's NDEBUG. */
static bool asserts(const char *path) {
    AUTO_BUFFER text = {0};
    return read_file(path, LARGE_FILE_BYTES, &text, &(struct error){""}) &&
           g_regex_match_simple("SF_TARGET|LLVMFuzzerTestOneInput", buffer_text(&text), G_REGEX_RAW,
                                0) &&
           g_regex_match_simple("\\bassert\\s*\\(", buffer_text(&text), G_REGEX_RAW, 0);
}

void take_source(struct units *units, size_t known, const char *path) {
    struct unit *unit = NULL;
    for (size_t i = 0; i < known && !unit; i++)
        unit = is_same_file(units->items[i].path, path) ? &units->items[i] : NULL;
    if (!unit)
        unit = add_unit(units, path, flags_for(units, known, path));
    if (unit->flags.count > 0 && asserts(path))
        strings_add(&unit->flags, "-UNDEBUG");
    unit->is_taken = true;
}

static void ask_for_lacking(struct command_line *command, struct strings *lacking) {
    g_autoptr(GRegex) complaint =
        g_regex_new("(?:unknown argument:?|unsupported option|optimization flag) '([^']+)'",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    struct launch launch;
    struct run run = {.keeps_all_errors = true};
    launch_start(&launch, command, NULL, NULL);
    launch_finish(&launch, TOOL_LIMITS, &run);
    for (g_regex_match(complaint, buffer_text(&run.errors), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *flag = g_match_info_fetch(match, 1);
        add_once(lacking, flag);
    }
    run_free(&run);
}

void drop_lacking_flags(struct units *units, const struct strings *compiler,
                        struct strings *lacking) {
    struct command_line command = {0};
    strings_add_all(&command.arguments, (const char *const *)compiler->items);
    STRINGS_ADD(&command.arguments, "-fsyntax-only", "-ferror-limit=0", "-xc", "/dev/null");
    const size_t ours = command.arguments.count;
    for (size_t i = 0; i < units->count; i++)
        for (char **flag = units->items[i].flags.items; flag && *flag; flag++)
            if (is_paired_flag(*flag) && flag[1])
                flag++;
            else if (g_regex_match_simple("^-(?![DUIiOx]|std=)", *flag, G_REGEX_RAW, 0))
                add_once(&command.arguments, *flag);
    if (command.arguments.count > ours)
        ask_for_lacking(&command, lacking);
    command_line_free(&command);
    for (size_t i = 0; i < units->count; i++) {
        AUTO_STRINGS all = units->items[i].flags;
        units->items[i].flags = (struct strings){0};
        for (char **flag = all.items; flag && *flag; flag++)
            if (!strings_contain(lacking, *flag))
                strings_add(&units->items[i].flags, *flag);
    }
}
