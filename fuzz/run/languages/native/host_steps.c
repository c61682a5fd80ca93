#include "run/languages/native/host_steps.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "run/languages/languages.h"

#define HARNESS "libsharkfuzz-harness.so"

/* One that names no file but headers, and means the same on any machine. */
#define PLAIN_FLAG                                                                                 \
    "^-(([DUIO]|isystem|iquote|idirafter).*|[fgmwW][\\w.-]*|pthread|lm|"                           \
    "(std|f(no-)?sanitize|ftrivial-auto-var-init|fvisibility|ffp-contract|march|mtune|mfpmath)=(?" \
    "!native).*)$"

static const struct tool CLANG = {
    .variable = "SHARKFUZZ_CLANG", .names = {"clang"}, .package = "clang libclang-rt-dev"};

bool host_build_open(struct host_build *build, struct error *error) {
    if (!(build->library = find_helper(HARNESS)))
        return fail(error, "this sharkfuzz lacks its helper " HARNESS ", which C targets need");
    return add_tool(&CLANG, &build->clang, NULL, error);
}

void host_build_close(struct host_build *build) {
    finish_steps(build, &(struct error){""});
    strings_free(&build->clang);
    buffer_free(&build->program.diagnostics);
    free(build->program.scratch);
    free(build->library);
    free(build->steps);
}

/* The first failure is the one to report, and stops the rest. */
static bool finish_all_but(struct host_build *build, size_t left, struct error *error) {
    bool is_well = true;
    for (; build->started - build->finished > (is_well ? left : 0); build->finished++) {
        struct build_step *step = &build->steps[build->finished];
        if (!is_well)
            build_cancel(step);
        else if (!build_finish(&build->program, step, error) && (is_well = build->is_tolerant) &&
                 !*build->tolerated.text)
            build->tolerated = *error;
    }
    return is_well;
}

bool finish_steps(struct host_build *build, struct error *error) {
    return finish_all_but(build, 0, error);
}

static struct strings *add_step(struct host_build *build, const struct strings *compiler,
                                const char *product, enum cache_key key) {
    build->steps = grow(build->steps, build->started, sizeof *build->steps);
    struct command_line *command = &build->steps[build->started].command;
    build->steps[build->started] = (struct build_step){.command = scratch_command(&build->program),
                                                       .product = g_intern_string(product),
                                                       .key = key};
    command->folder = NULL;
    STRINGS_ADD(&command->settings, "AFL_QUIET=1", "AFL_DONT_OPTIMIZE=1");
    strings_add_all(&command->arguments, (const char *const *)compiler->items);
    STRINGS_ADD(&command->arguments, "-w", "-Qunused-arguments", "-gdwarf-4",
                "-fno-omit-frame-pointer");
    strings_format(&command->arguments, "-I%s", build->program.scratch);
    strings_format(&command->arguments, "-o%s/%s", build->program.scratch, product);
    return &command->arguments;
}

static bool start_step(struct host_build *build, struct error *error) {
    build_start(&build->program, &build->steps[build->started++]);
    return finish_all_but(build, (size_t)build->plan->jobs - 1, error);
}

static bool are_plain(char *const *flags) {
    for (; flags && *flags; flags++)
        if (!g_regex_match_simple(PLAIN_FLAG, *flags, G_REGEX_RAW, 0))
            return false;
    return true;
}

static void add_users_flags(const struct host_plan *plan, bool is_cpp, struct strings *arguments) {
    for (char *const *flag = plan->flags; flag && *flag; flag++)
        if (!has_prefix(*flag, "-std=") || is_cpp == (strstr(*flag, "++") != NULL))
            strings_add(arguments, *flag);
}

void add_flags_of(const struct host_plan *plan, const struct unit *unit, struct strings *flags) {
    strings_add_all(flags, (const char *const *)unit->flags.items);
    add_users_flags(plan, language_of(unit->path) == &cpp_language, flags);
}

char *object_of(const struct host_build *build, size_t unit, const struct flavour *flavour) {
    const char *path = build->plan->units.items[unit].path;
    if (is_prebuilt(path))
        return g_canonicalize_filename(path, NULL);
    return format_text("%s/%zu%s", build->program.scratch, unit, flavour->suffix);
}

bool compile_unit(struct host_build *build, size_t unit, const struct flavour *flavour,
                  struct error *error) {
    const struct unit *own = &build->plan->units.items[unit];
    g_autofree char *object = object_of(build, unit, flavour);
    if (is_prebuilt(own->path))
        return true;
    const bool is_cached =
        language_of(own->path) && are_plain(own->flags.items) && are_plain(build->plan->flags);
    struct strings *arguments =
        add_step(build, &build->clang, file_name(object), is_cached ? KEY_PREPROCESSED : KEY_NONE);
    strings_add_all(arguments, flavour->flags);
    add_flags_of(build->plan, own, arguments);
    strings_add_all(arguments, flavour->last_flags);
    strings_add_all(arguments, flavour->own_flags);
    strings_add(arguments, "-c");
    strings_format(arguments, "%s%s", strchr("-@", *own->path) ? "./" : "", own->path);
    return start_step(build, error);
}

bool compile_ours(struct host_build *build, const char *name, const struct flavour *flavour,
                  const char *macro, struct strings *objects, struct error *error) {
    g_autofree char *object = format_text("%s%s", name, flavour->suffix);
    struct strings *arguments = add_step(build, &build->clang, object, KEY_COMMAND);
    strings_add_all(arguments, flavour->flags);
    STRINGS_ADD(arguments, "-O2", "-g0", "-D_GNU_SOURCE", "-c", macro);
    strings_format(arguments, "%s/%s", build->program.scratch, name);
    strings_format(objects, "%s/%s", build->program.scratch, object);
    return start_step(build, error);
}

void add_objects(const struct host_build *build, const struct flavour *flavour,
                 struct strings *objects) {
    const struct units *units = &build->plan->units;
    for (int wants_prebuilt = 0; wants_prebuilt < 2; wants_prebuilt++)
        for (size_t i = 0; i < units->count; i++) {
            g_autofree char *object = object_of(build, i, flavour);
            if (units->items[i].is_taken && is_prebuilt(units->items[i].path) == wants_prebuilt)
                strings_add(objects, object);
        }
}

bool has_cpp(const struct units *units) {
    for (size_t i = 0; i < units->count; i++)
        if (units->items[i].is_taken && language_of(units->items[i].path) == &cpp_language)
            return true;
    return false;
}

bool link_program(struct host_build *build, const struct strings *compiler, const char *name,
                  const char *const *flags, const struct strings *objects, struct error *error) {
    const struct units *units = &build->plan->units;
    const bool is_cached = are_plain(build->plan->flags) && compiler == &build->clang;
    struct strings *arguments =
        add_step(build, compiler, name, is_cached ? KEY_ARGUMENTS : KEY_NONE);
    strings_add_all(arguments, flags);
    strings_add_all(arguments, (const char *const *)objects->items);
    for (size_t i = 0; i < units->count; i++) {
        if (!units->items[i].is_taken || !is_prebuilt(units->items[i].path))
            continue;
        g_autofree char *path = g_canonicalize_filename(units->items[i].path, NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        STRINGS_ADD(arguments, "-Xlinker", "-rpath", "-Xlinker", folder);
        build->steps[build->started].key = KEY_NONE; /* it may be a thin archive, or a script */
    }
    add_users_flags(build->plan, false, arguments);
    STRINGS_ADD(arguments, "-pthread", "-lm", has_cpp(units) ? "-lstdc++" : NULL,
                "-fsanitize-link-c++-runtime");
    return start_step(build, error);
}
