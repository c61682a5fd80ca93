/* Keeps builds. An entry holds the product, the paths of its inputs, and a seal over both. */
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/files.h"
#include "run/build.h"
#include "run/scratch.h"

enum { MAX_CACHED = 256, CLOCK_TICK_MICROSECONDS = 10000 };

static uint64_t hash_of_assets(void) {
    static uint64_t hash;
    for (const struct asset *asset = hash ? NULL : assets; asset && asset->path; asset++)
        hash = 31 * hash + hash_bytes(asset->text, strlen(asset->text));
    return hash;
}

/* Returns when the file last changed, in microseconds. */
static int64_t add_stamp(struct buffer *text, const char *path) {
    struct stat file = {0};
    stat(path, &file);
    buffer_format(text, "%ld %ld %ld.%ld\n", (long)file.st_ino, (long)file.st_size,
                  (long)file.st_ctime, file.st_ctim.tv_nsec);
    return (int64_t)file.st_ctime * G_USEC_PER_SEC + file.st_ctim.tv_nsec / 1000;
}

/* No list of inputs shows a header that has appeared since, but this does. */
static bool add_preprocessed(const struct build_step *step, struct buffer *key) {
    struct command_line command = step->command;
    struct launch launch;
    struct run run = {0};
    g_autofree char *here = g_get_current_dir(); /* which its debug information names */
    command.arguments = (struct strings){0};
    strings_add_all(&command.arguments, (const char *const *)step->command.arguments.items);
    STRINGS_ADD(&command.arguments, "-E", "-frewrite-includes", "-o-");
    launch_start(&launch, &command, NULL, NULL);
    launch_finish(&launch, TOOL_LIMITS, &run);
    const bool is_whole =
        ended_well(&run) && run.output.length > 0 && strlen(run.output.data) == run.output.length &&
        !g_regex_match_simple("incbin|\\.include|#\\s*embed", run.output.data, G_REGEX_RAW, 0);
    buffer_format(key, "%s\n%s", here, buffer_text(&run.output));
    strings_free(&command.arguments);
    run_free(&run);
    return is_whole;
}

static void add_contents(const char *path, struct buffer *key) {
    AUTO_BUFFER bytes = {0};
    struct error ignored;
    if (require_regular_file(path, &ignored) && read_file(path, SIZE_MAX, &bytes, &ignored))
        buffer_format(key, "%" PRIx64 "\n", hash_bytes(bytes.data, bytes.length));
}

/* Those that compilers, linkers and their drivers read. */
static void add_settings(struct buffer *key) {
    static const char *const prefixes[] = {
        "AFL_",   "CCC_",          "CGO_", "CLANG",       "CLASSPATH=", "COMPILER_PATH=", "CPATH=",
        "CPLUS_", "C_INCLUDE",     "GCC_", "GO",          "JAVA",       "JDK_",           "KOTLIN",
        "LD_",    "LIBRARY_PATH=", "RUST", "SOURCE_DATE", "_JAVA"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        for (char **setting = environ; *setting; setting++)
            if (has_prefix(*setting, prefixes[i]))
                buffer_add(key, *setting, strlen(*setting) + 1);
}

char *cache_entry(const struct program *program, const struct build_step *step) {
    const struct strings *arguments = &step->command.arguments;
    AUTO_BUFFER key = {0};
    if (step->key == KEY_NONE || (step->key == KEY_TEXT && program->has_neighbours))
        return NULL;
    add_stamp(&key, arguments->items[0]);
    add_settings(&key);
    for (size_t i = 0; i < arguments->count; i++) {
        buffer_add(&key, arguments->items[i], strlen(arguments->items[i]) + 1);
        if (step->key == KEY_ARGUMENTS && i > 0 && *arguments->items[i] == '/')
            add_contents(arguments->items[i], &key);
    }
    if (step->key == KEY_PREPROCESSED && !add_preprocessed(step, &key))
        return NULL;
    hide_scratch(program, &key);
    buffer_format(&key, "%" PRIx64 "\n%s", hash_of_assets(),
                  step->key <= KEY_LISTED ? program->text : "");
    return format_text("%s/%016" PRIx64, cache_folder(), hash_bytes(key.data, key.length));
}

/* `inputs` has a path a line. Returns when the latest of them changed. */
static int64_t make_seal(const char *product, const char *inputs, char seal[20]) {
    AUTO_STRINGS files = {0};
    AUTO_BUFFER facts = {0};
    g_auto(GStrv) paths = g_strsplit_set(inputs, "\n", 0);
    struct error ignored;
    int64_t latest = 0;
    if (!is_folder(product) || !find_files(product, "", &files, &ignored))
        strings_add(&files, product);
    for (size_t i = 0; i < files.count; i++) {
        buffer_add_text(&facts, files.items[i] + strlen(product));
        add_contents(files.items[i], &facts);
    }
    for (char **path = paths; *path; path++) {
        const int64_t changed = add_stamp(&facts, *path);
        latest = changed > latest ? changed : latest;
    }
    format_into(seal, 20, "%016" PRIx64 "\n", hash_bytes(buffer_text(&facts), facts.length));
    return latest;
}

bool cache_restore(const struct program *program, const struct build_step *step) {
    g_autofree char *kept = format_text("%s/product", step->cached);
    g_autofree char *record_path = format_text("%s/record", step->cached);
    g_autofree char *product = format_text("%s/%s", program->scratch, step->product);
    AUTO_BUFFER record = {0};
    struct error ignored;
    char seal[20] = "none";
    if (require_regular_file(record_path, &ignored) &&
        read_file(record_path, SMALL_FILE_BYTES, &record, &ignored) && strchr(record.data, '\n') &&
        copy_tree(kept, product))
        make_seal(product, strchr(record.data, '\n') + 1, seal);
    if (has_prefix(buffer_text(&record), seal) && chmod(product, 0700) == 0 &&
        utimensat(AT_FDCWD, step->cached, NULL, 0) == 0)
        return true;
    remove_tree(product);
    remove_tree(step->cached);
    return false;
}

/* The scratch folder's files are in the entry's name already. */
static bool read_inputs(const struct program *program, const char *product, struct buffer *inputs) {
    g_autofree char *path = format_text("%s.d", product);
    AUTO_BUFFER rule = {0};
    g_auto(GStrv) words = NULL;
    struct error ignored;
    if (!read_file(path, SMALL_FILE_BYTES, &rule, &ignored) ||
        !g_shell_parse_argv(rule.data, NULL, &words, NULL))
        return false;
    for (char **word = words + 1; *word; word++) {
        if (**word != '/' || has_prefix(*word, program->scratch))
            continue;
        if (access(*word, R_OK) != 0)
            return false;
        buffer_format(inputs, "%s\n", *word);
    }
    return true;
}

static void drop_oldest_if_full(void) {
    g_autoptr(GDir) folder = g_dir_open(cache_folder(), 0, NULL);
    g_autofree char *oldest = NULL;
    time_t oldest_use = 0;
    int count = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(cache_folder(), name, NULL);
        struct stat status;
        if (stat(path, &status) == 0 && (count++ == 0 || status.st_mtime < oldest_use)) {
            free(oldest);
            oldest = g_steal_pointer(&path);
            oldest_use = status.st_mtime;
        }
    }
    if (count > MAX_CACHED)
        remove_tree(oldest);
}

/* An entry appears whole or not at all, and not if an input changed during the build. */
void cache_store(const struct program *program, const struct build_step *step) {
    g_autofree char *product = format_text("%s/%s", program->scratch, step->product);
    g_autofree char *draft = format_text("%s.%d", step->cached, (int)getpid());
    g_autofree char *kept = format_text("%s/product", draft);
    g_autofree char *record_path = format_text("%s/record", draft);
    AUTO_BUFFER inputs = {0};
    struct error ignored;
    char seal[20];
    g_autofree char *entry = cache_entry(program, step);
    if (g_strcmp0(entry, step->cached) != 0 ||
        (step->key == KEY_LISTED && !read_inputs(program, product, &inputs)) ||
        make_seal(product, buffer_text(&inputs), seal) + CLOCK_TICK_MICROSECONDS > step->started)
        return;
    g_autofree char *record = format_text("%s%s", seal, buffer_text(&inputs));
    if (!write_file(record_path, record, WRITE_QUICKLY, &ignored) || !copy_tree(product, kept) ||
        rename(draft, step->cached) != 0)
        remove_tree(draft);
    drop_oldest_if_full();
}
