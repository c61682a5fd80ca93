/* A program that is a folder: of sources, one of which has the start; or with scripts of its own.
 */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/files.h"
#include "run/build.h"
#include "run/languages/languages.h"
#include "run/neighbours.h"

/* The scripts run in a copy, so that they change nothing of the user's. */
static bool build_with_scripts(struct program *program, struct error *error) {
    g_autofree char *folder = folder_of(program);
    g_autofree char *copy = format_text("%s/program", program->scratch);
    g_autofree char *run = format_text("%s/run", copy);
    struct build_step step = {.command = scratch_command(program)};
    program->source_name = g_strdup("run");
    const char *script = "cp -RL \"$0\" program; cd program; chmod -R u+wX .; "
                         "if [ -f build ]; then chmod u+x build; ./build; fi; chmod u+x run";
    STRINGS_ADD(&step.command.arguments, "sh", "-ec", script, folder);
    program->builds->plain.plain = scratch_command(program);
    STRINGS_ADD(&program->builds->plain.plain.arguments, "sh", "-c", "exec \"$0\" \"$@\"", run);
    free(program->folder);
    program->folder = g_strdup(copy);
    return build_now(program, &step, error);
}

static const struct language scripted_language = {
    .lexicon = &braces_lexicon,
    .allowance = {.time_factor = 1, .memory_factor = 1},
    .build = build_with_scripts};

/* How surely a source is the one that the program starts in; 0 if it is not. */
static int claim_to_start(const char *path, const char *start) {
    const char *name = file_name(path);
    AUTO_BUFFER text = {0};
    struct error ignored;
    if (start) {
        g_autofree char *stem = g_strndup(name, strcspn(name, "."));
        g_autofree char *of_kotlin = g_strconcat(stem, "Kt", NULL);
        g_autofree char *in_folder = g_strconcat("/", start, NULL);
        return g_str_has_suffix(path, in_folder) || strcmp(stem, start) == 0 ||
               g_ascii_strcasecmp(of_kotlin, start) == 0;
    }
    if (has_prefix(name, "__main__."))
        return 3;
    if (g_ascii_strncasecmp(name, "main.", strlen("main.")) == 0)
        return 2;
    const struct lexicon *lexicon = language_of(path)->lexicon;
    return read_text(path, SMALL_FILE_BYTES, &text, &ignored) &&
           (code_has(lexicon, buffer_text(&text), "main(") ||
            code_has(lexicon, buffer_text(&text), "main (") ||
            code_has(lexicon, buffer_text(&text), "__main__"));
}

void add_other_sources(const struct program *program, struct strings *paths) {
    g_autofree char *folder = program->request.is_of_folder ? folder_of(program) : NULL;
    AUTO_STRINGS files = {0};
    struct error ignored; /* it came up when the folder was first read */
    if (folder)
        find_files(folder, "", &files, &ignored);
    for (size_t i = 0; i < files.count; i++) {
        const char *name = file_name(files.items[i]);
        g_autofree char *included = g_strconcat(name, "\"", NULL);
        if (language_of(name) && language_of(name)->counts_machine_code &&
            strcmp(name, file_name(program->name)) != 0 &&
            !code_has(&braces_lexicon, program->text, included))
            strings_add(paths, files.items[i]);
    }
}

bool request_folder(const char *folder, const char *start, struct program_request *request,
                    struct error *error) {
    static const char *const scripts[] = {"run", "build"};
    AUTO_STRINGS files = {0};
    AUTO_STRINGS sources = {0};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        g_autofree char *path = g_build_filename(folder, scripts[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            *request = (struct program_request){.language = &scripted_language,
                                                .source = g_intern_string(path),
                                                .text = "",
                                                .purpose = request->purpose,
                                                .is_of_folder = true};
            return true;
        }
    }
    if (!find_files(folder, "", &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (language_of(files.items[i]) && require_regular_file(files.items[i], error))
            strings_add(&sources, files.items[i]);
    int best = 0;
    for (size_t i = 0; i < sources.count; i++) {
        const int claim = claim_to_start(sources.items[i], start) + (sources.count == 1 && !start);
        if (claim > best)
            request->source = g_intern_string(sources.items[i]);
        best = max_int(best, claim);
    }
    request->language = language_of(request->source);
    request->is_of_folder = true;
    if (start && best == 0)
        return fail(error, "%s: the folder has no source for its entry point, %s", folder, start);
    return best > 0 ||
           fail(error,
                "%s: the folder has no source with a main function in a language that is built, "
                "and no run script",
                folder);
}
