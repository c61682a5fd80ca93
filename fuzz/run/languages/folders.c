/* A program that is a folder: of sources, one of which has the start; or with scripts of its own.
 */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/files.h"
#include "run/build.h"
#include "run/languages/languages.h"

/* The scripts run in a copy, so that they change nothing of the user's. */
static bool build_with_scripts(struct program *program, struct error *error) {
    g_autofree char *full = g_canonicalize_filename(program->name, NULL);
    g_autofree char *folder = g_path_get_dirname(full);
    g_autofree char *copy = format_text("%s/program", program->scratch);
    g_autofree char *run = format_text("%s/run", copy);
    struct build_step step = {.command = scratch_command(program)};
    program->source_name = g_strdup("run");
    const char *script = "cp -RL \"$0\" program; cd program; chmod -R u+wX .; "
                         "if [ -f build ]; then chmod u+x build; ./build; fi; chmod u+x run";
    STRINGS_ADD(&step.command.arguments, "sh", "-ec", script, folder);
    program->builds->plain.plain = scratch_command(program);
    STRINGS_ADD(&program->builds->plain.plain.arguments, "sh", "-c", "exec \"$0\" \"$@\"", run);
    return build_now(program, &step, error);
}

static const struct language scripted_language = {
    .lexicon = &braces_lexicon,
    .allowance = {.time_factor = 1, .memory_factor = 1},
    .build = build_with_scripts};

static bool has_start(const char *path) {
    AUTO_BUFFER text = {0};
    struct error ignored;
    return g_regex_match_simple("^(__main__|main)\\.", file_name(path),
                                G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
           (read_text(path, SMALL_FILE_BYTES, &text, &ignored) &&
            g_regex_match_simple("\\bmain\\s*\\(|__main__", buffer_text(&text), 0, 0));
}

/* C and C++ get their other sources by including them. */
static bool add_other_sources(struct program_request *request, const struct strings *sources,
                              struct error *error) {
    AUTO_BUFFER text = {0};
    if (sources->count == 1 || !request->language->counts_machine_code)
        return true;
    if (!read_text(request->source, SMALL_FILE_BYTES, &text, error))
        return false;
    for (size_t i = 0; i < sources->count; i++)
        if (strcmp(sources->items[i], request->source) != 0 &&
            language_of(sources->items[i])->counts_machine_code &&
            !strstr(text.data, file_name(sources->items[i])))
            buffer_format(&text, "\n#include \"%s\"\n", file_name(sources->items[i]));
    request->text = g_intern_string(text.data);
    return true;
}

bool request_folder(const char *folder, struct program_request *request, struct error *error) {
    static const char *const scripts[] = {"run", "build"};
    AUTO_STRINGS files = {0};
    AUTO_STRINGS sources = {0};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        g_autofree char *path = g_build_filename(folder, scripts[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            *request = (struct program_request){.language = &scripted_language,
                                                .source = g_intern_string(path),
                                                .text = "",
                                                .purpose = request->purpose};
            return true;
        }
    }
    if (!find_files(folder, "", &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (language_of(files.items[i]) && require_regular_file(files.items[i], error))
            strings_add(&sources, files.items[i]);
    for (size_t i = 0; i < sources.count; i++)
        if (sources.count == 1 || has_start(sources.items[i])) {
            request->source = g_intern_string(sources.items[i]);
            request->language = language_of(request->source);
            return add_other_sources(request, &sources, error);
        }
    return fail(error,
                "%s: the folder has no source with a main function in a language that is built, "
                "and no run script",
                folder);
}
