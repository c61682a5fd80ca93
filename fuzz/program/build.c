#include "program/build.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/files.h"
#include "program/scratch.h"

static const struct limits TOOL_LIMITS = {120, 4L << 30};

enum { MAX_CACHED = 256 };

char *find_tool(const struct tool *tool, struct error *error) {
    const char *chosen = getenv(tool->variable);
    char *path = NULL;
    if (chosen && *chosen) {
        if (!(path = find_executable(chosen)))
            fail(error, "%s is set to %s: command not found", tool->variable, chosen);
        return path;
    }
    for (const char *const *name = tool->names; *name && !path; name++)
        path = find_executable(*name);
    if (!path)
        fail(error,
             "%s: command not found. Install it (on Debian or Ubuntu: apt install %s), or set %s",
             tool->names[0], tool->package, tool->variable);
    return path;
}

bool write_scratch_file(const struct program *program, const char *name, const char *text,
                        struct error *error) {
    char *path = format_text("%s/%s", program->scratch, name);
    const bool written = write_file(path, text, WRITE_QUICKLY, error);
    free(path);
    return written;
}

bool write_scratch_asset(const struct program *program, const char *prefix, const char *path,
                         struct error *error) {
    char *name = format_text("%s%s", prefix, file_name(path));
    const bool written = write_scratch_file(program, name, asset_text(path), error);
    free(name);
    return written;
}

struct command_line scratch_command(const struct program *program) {
    struct command_line command = {.folder = program->scratch};
    strings_format(&command.settings, "TMPDIR=%s", program->scratch);
    strings_add(&command.settings, "LC_ALL=C.UTF-8"); /* for Korean class and file names */
    return command;
}

static uint64_t hash_of_assets(void) {
    static uint64_t hash;
    for (const struct asset *asset = hash ? NULL : assets; asset && asset->path; asset++)
        hash = 31 * hash + hash_bytes(asset->text, strlen(asset->text));
    return hash;
}

static char *cache_entry(const struct program *program, const struct build_step *step) {
    const struct strings *arguments = &step->command.arguments;
    struct buffer key = {0};
    struct stat tool = {0};
    stat(arguments->items[0], &tool);
    buffer_format(&key, "%" PRIx64 " %ld %ld\n%s", hash_of_assets(), (long)tool.st_mtime,
                  (long)tool.st_size, step->ignores_text ? "" : program->text);
    for (size_t i = 0; i < arguments->count; i++)
        if (!strstr(arguments->items[i], program->scratch))
            buffer_add(&key, arguments->items[i], strlen(arguments->items[i]) + 1);
    char *path = format_text("%s/%016" PRIx64, cache_folder(), hash_bytes(key.data, key.length));
    buffer_free(&key);
    return path;
}

/* Returns the entry that was used longest ago, if there are too many. */
static char *surplus_entry(void) {
    DIR *folder = opendir(cache_folder());
    char *oldest = NULL;
    time_t oldest_use = 0;
    int count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat status;
        if (*entry->d_name == '.' || fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
            continue;
        if (count++ == 0 || status.st_mtime < oldest_use) {
            free(oldest);
            oldest = format_text("%s/%s", cache_folder(), entry->d_name);
            oldest_use = status.st_mtime;
        }
    }
    if (folder)
        closedir(folder);
    if (count > MAX_CACHED)
        return oldest;
    free(oldest);
    return NULL;
}

/* An entry appears whole or not at all. */
static void store_product(const char *product, const char *entry) {
    char *draft = format_text("%s.%d", entry, (int)getpid());
    if (!copy_tree(product, draft) || rename(draft, entry) != 0)
        remove_tree(draft);
    char *surplus = surplus_entry();
    if (surplus)
        remove_tree(surplus);
    free(surplus);
    free(draft);
}

void build_start(const struct program *program, struct build_step *step) {
    step->launch.pid = 0;
    step->cached = step->product && (step->ignores_text || !program->request.original)
                       ? cache_entry(program, step)
                       : NULL;
    if (step->cached) {
        char *product = format_text("%s/%s", program->scratch, step->product);
        const bool is_restored = copy_tree(step->cached, product);
        if (!is_restored)
            remove_tree(product);
        free(product);
        if (is_restored && utimensat(AT_FDCWD, step->cached, NULL, 0) == 0)
            return;
    }
    launch_start(&step->launch, &step->command, NULL, NULL);
}

void build_cancel(struct build_step *step) {
    if (step->launch.pid)
        launch_kill(&step->launch);
    command_line_free(&step->command);
    free(step->cached);
    step->cached = NULL;
}

bool build_finish(struct program *program, struct build_step *step, struct error *error) {
    struct run run = {.keeps_all_errors = true};
    const bool was_cached = !step->launch.pid;
    struct limits limits = TOOL_LIMITS;
    limits.deadline = program->request.deadline;
    if (!was_cached)
        launch_finish(&step->launch, limits, &run);
    const bool succeeded = ended_well(&run);
    if (was_interrupted())
        fail(error, "interrupted");
    else if (run.ending != ENDED_BY_ITSELF)
        fail(error, "%s: the compiler ran out of time or memory", program->name);
    else if (!succeeded)
        fail(error, "%s does not compile:\n%s%s", program->name, buffer_text(&run.errors),
             buffer_text(&run.output));
    buffer_clear(&program->diagnostics);
    buffer_add_text(&program->diagnostics, buffer_text(&run.errors));
    if (step->output)
        buffer_add_text(step->output, buffer_text(&run.output));
    if (succeeded && !was_cached && step->cached) {
        char *product = format_text("%s/%s", program->scratch, step->product);
        store_product(product, step->cached);
        free(product);
    }
    run_free(&run);
    build_cancel(step);
    return succeeded;
}

bool build_now(struct program *program, struct build_step *step, struct error *error) {
    build_start(program, step);
    return build_finish(program, step, error);
}

const struct kit *kit_of(const struct program *program) {
    static const struct kit none;
    const struct kit *kits = program->request.language->kits;
    return kits ? &kits[program->request.purpose] : &none;
}

static bool fill_in(const struct program *program, const char *const *words,
                    struct command_line *command, struct error *error) {
    const struct language *language = program->request.language;
    *command = scratch_command(program);
    for (; *words; words++) {
        const bool is_compiler = strcmp(*words, "COMPILER") == 0;
        if (is_compiler || strcmp(*words, "RUNTIME") == 0) {
            char *tool = find_tool(is_compiler ? &language->compiler : &language->runtime, error);
            if (!tool)
                return false;
            strings_add(&command->arguments, tool);
            free(tool);
        } else if (strcmp(*words, "SOURCE") == 0) {
            strings_format(&command->arguments, "./%s", program->source_name);
        } else if (strcmp(*words, "HEAP") == 0) {
            strings_format(&command->arguments, "-Xmx%ldm", program->request.heap_mb);
        } else {
            strings_add(&command->arguments, *words);
        }
    }
    return true;
}

bool build_from_row(struct program *program, struct error *error) {
    const struct language *language = program->request.language;
    const char *name = file_name(program->name);
    struct build_step step = {.product = language->product};
    program->source_name =
        format_text("%.*s%s", (int)(strrchr(name, '.') - name), name, language->suffixes[0]);
    if (!write_scratch_file(program, program->source_name, program->text, error) ||
        !fill_in(program, language->compile, &step.command, error)) {
        command_line_free(&step.command);
        return false;
    }
    return build_now(program, &step, error) &&
           fill_in(program, language->run, &program->builds->plain.plain, error);
}
