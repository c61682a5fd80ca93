/* Keeps bits/stdc++.h precompiled for GCC, which spends two thirds of a short build on it. Making
 * that costs as much as three builds save, so it is made once so many have gone without. */
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "run/build.h"
#include "run/languages/native/native.h"

enum { BUILDS_WITHOUT = 3 };
static const double SECONDS_TO_SPARE = 20;

static void precompile(struct program *program, struct build_step *step, const char *header) {
    g_autofree char *draft = format_text("%s.draft", header);
    g_autofree char *product = format_text("%s.gch", header);
    struct error ignored;
    STRINGS_ADD(&step->command.arguments, "-x", "c++-header", header, "-o", draft);
    if (!write_file(header, "#include_next <" WHOLE_LIBRARY ">\n", WRITE_QUICKLY, &ignored) ||
        !build_now(program, step, &ignored) || rename(draft, product) != 0)
        unlink(draft);
}

/* The tally has a hash of each text that was built, since one that comes again is cached. Whoever
 * holds its lock makes the header. */
static bool is_due(const struct program *program, int tally) {
    const double deadline = program->request.deadline;
    const uint64_t own = hash_bytes(program->text, strlen(program->text));
    uint64_t built[BUILDS_WITHOUT] = {0};
    const ssize_t bytes = pread(tally, built, sizeof built, 0);
    return !memmem(built, sizeof built, &own, sizeof own) && write(tally, &own, sizeof own) > 0 &&
           bytes == sizeof built &&
           (deadline == 0 || deadline > seconds_now() + SECONDS_TO_SPARE) &&
           flock(tally, LOCK_EX | LOCK_NB) == 0 && ftruncate(tally, 0) == 0;
}

bool starts_with_library(const char *text) {
    const char *library = strstr(text, WHOLE_LIBRARY);
    return library && !g_strstr_len(text, library - text, "#if") &&
           !g_strstr_len(text, library - text, "define");
}

void add_precompiled(struct program *program, const struct strings *compiler, const char *standard,
                     const char *const *flags, struct strings *arguments) {
    if (program->request.language != &cpp_language ||
        strstr(file_name(*compiler->items), "clang") ||
        !(program->header || code_has(&braces_lexicon, program->text, WHOLE_LIBRARY)))
        return;
    struct build_step step = {.command = scratch_command(program), .key = KEY_COMMAND};
    strings_add_all(&step.command.arguments, (const char *const *)compiler->items);
    STRINGS_ADD(&step.command.arguments, standard, "-w", JUDGE_FLAGS, "-pthread");
    strings_add_all(&step.command.arguments, flags);
    g_autofree char *folder = cache_entry(program, &step);
    g_autofree char *header = format_text("%s/" WHOLE_LIBRARY, folder);
    g_autofree char *product = format_text("%s.gch", header);
    g_autofree char *tally_path = format_text("%s/builds", folder);
    strings_format(arguments, "-I%s", folder);
    if (access(product, R_OK) != 0 && make_folder(folder)) {
        const int tally = open(tally_path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        if (is_due(program, tally))
            precompile(program, &step, header);
        if (tally >= 0)
            close(tally);
    }
    utimensat(AT_FDCWD, folder, NULL, 0);
    build_cancel(&step);
}
