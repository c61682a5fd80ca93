#include "run/languages/native/hosts.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/personality.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/terminal.h"
#include "run/build.h"
#include "run/languages/languages.h"
#include "run/scratch.h"

#define RUNTIME "fuzz/domain/target/runtime/"
#define GLUE "fuzz/run/languages/native/host/"
#define HOST "sharkfuzz-host"
#define HARNESS "libsharkfuzz-harness.so"
#define CHECKS "-fsanitize=address,undefined"
#define PLAIN_FLAG "^-([DUIO].*|[fgmwW][\\w.-]*|(std|f(no-)?sanitize)=.*|pthread|lm)$"
#define WRAP(name) ",--wrap=__sanitizer_cov_" name

static const struct tool CLANG = {
    .variable = "SHARKFUZZ_CLANG", .names = {"clang"}, .package = "clang libclang-rt-dev"};
static const struct tool AFL_CLANG = {
    .variable = "SHARKFUZZ_AFL_CLANG", .names = {"afl-clang-fast"}, .package = "afl++"};

/* Every block gets a counter, or a line could be left with only those of UBSan's reports. */
static const char *const CHECKED_FLAGS[] = {
    "-O2",
    CHECKS,
    "-fno-sanitize-recover=all",
    "-fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp,no-prune",
    "-fno-builtin-memcmp",
    "-fno-builtin-strcmp",
    "-fno-builtin-strncmp",
    NULL};
static const char *const MEMORY_FLAGS[] = {"-O1", "-fsanitize=memory", NULL};
static const char *const TO_ASSEMBLY[] = {"-O1", "-fsanitize=memory", "-S", NULL};
static const char WRAPS[] =
    "-Wl,--wrap=memcmp,--wrap=strcmp,--wrap=strncmp" WRAP("8bit_counters_init") WRAP("pcs_init")
        WRAP("trace_switch") WRAP("trace_cmp1") WRAP("trace_cmp2") WRAP("trace_cmp4")
            WRAP("trace_cmp8") WRAP("trace_const_cmp1") WRAP("trace_const_cmp2")
                WRAP("trace_const_cmp4") WRAP("trace_const_cmp8");

struct host_build {
    const struct host_plan *plan;
    struct program program; /* for its folder and its messages */
    struct strings clang;
    char *library;
    bool has_cpp;
    bool has_plain_flags; /* which name no file that a key would miss */
    struct build_step *steps;
    size_t started, finished;
};

static bool is_prebuilt(const char *path) {
    return g_regex_match_simple("\\.(a|o|so(\\.\\d+)*)$", path, 0, 0);
}

bool is_target_source(const char *path) {
    return language_of(path) == &c_language || language_of(path) == &cpp_language ||
           has_suffix(path, ".s") || is_prebuilt(path);
}

bool is_host(void) {
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    return self && strcmp(file_name(self), HOST) == 0;
}

/* The first failure is the one to report, and stops the rest. */
static bool finish_steps(struct host_build *build, size_t left, struct error *error) {
    bool is_well = true;
    for (; build->started - build->finished > (is_well ? left : 0); build->finished++)
        if (is_well)
            is_well = build_finish(&build->program, &build->steps[build->finished], error);
        else
            build_cancel(&build->steps[build->finished]);
    return is_well;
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
    return finish_steps(build, (size_t)build->plan->jobs - 1, error);
}

static void add_users_flags(const struct host_plan *plan, bool is_cpp, struct strings *arguments) {
    for (char *const *flag = plan->flags; flag && *flag; flag++)
        if (!has_prefix(*flag, "-std=") || is_cpp == (strstr(*flag, "++") != NULL))
            strings_add(arguments, *flag);
}

static bool compile_sources(struct host_build *build, const char *const *flags, const char *suffix,
                            struct strings *objects, struct error *error) {
    const struct strings *sources = &build->plan->sources;
    for (size_t i = 0; i < sources->count; i++) {
        const char *source = sources->items[i];
        g_autofree char *object = format_text("%zu%s", i, suffix);
        if (is_prebuilt(source))
            continue;
        struct strings *arguments =
            add_step(build, &build->clang, object,
                     build->has_plain_flags && language_of(source) ? KEY_PREPROCESSED : KEY_NONE);
        strings_add_all(arguments, flags);
        STRINGS_ADD(arguments, "-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION",
                    "-DLLVMFuzzerTestOneInput=sf_users_test",
                    "-DLLVMFuzzerInitialize=sf_users_initialize",
                    "-DLLVMFuzzerCustomMutator=sf_users_mutator",
                    "-DLLVMFuzzerCustomCrossOver=sf_users_crossover", "-c");
        strings_format(arguments, "%s%s", strchr("-@", *source) ? "./" : "", source);
        add_users_flags(build->plan, language_of(source) == &cpp_language, arguments);
        strings_format(objects, "%s/%s", build->program.scratch, object);
        if (!start_step(build, error))
            return false;
    }
    return true;
}

/* A raw target is named for the first source. */
static bool compile_ours(struct host_build *build, const char *name, const char *flag,
                         struct strings *objects, struct error *error) {
    g_autofree char *object = format_text("%s%s.o", name, flag);
    const char *first = file_name(*build->plan->sources.items);
    g_autofree char *stem = g_strndup(first, strcspn(first, "."));
    struct strings *arguments = add_step(build, &build->clang, object, KEY_COMMAND);
    STRINGS_ADD(arguments, "-O2", "-g0", "-D_GNU_SOURCE", "-c", flag);
    strings_format(arguments, "-DRAW_NAME=\"%s\"",
                   g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_'));
    strings_format(arguments, "%s/%s", build->program.scratch, name);
    strings_format(objects, "%s/%s", build->program.scratch, object);
    return start_step(build, error);
}

static bool link_program(struct host_build *build, const struct strings *compiler, const char *name,
                         const char *const *flags, const struct strings *objects,
                         struct error *error) {
    struct strings *arguments =
        add_step(build, compiler, name,
                 build->has_plain_flags && compiler == &build->clang ? KEY_ARGUMENTS : KEY_NONE);
    strings_add_all(arguments, flags);
    strings_add_all(arguments, (const char *const *)objects->items);
    for (size_t i = 0; i < build->plan->sources.count; i++) {
        g_autofree char *path = g_canonicalize_filename(build->plan->sources.items[i], NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        if (is_prebuilt(path))
            STRINGS_ADD(arguments, path, "-Xlinker", "-rpath", "-Xlinker", folder);
        if (is_prebuilt(path)) /* it may be a thin archive, or a script */
            build->steps[build->started].key = KEY_NONE;
    }
    add_users_flags(build->plan, false, arguments);
    STRINGS_ADD(arguments, "-pthread", "-lm", build->has_cpp ? "-lstdc++" : NULL,
                "-fsanitize-link-c++-runtime");
    return start_step(build, error);
}

void add_unmeasured(const struct host_plan *plan, struct strings *names) {
    for (size_t i = 0; i < plan->sources.count; i++)
        if (is_prebuilt(plan->sources.items[i]) || has_suffix(plan->sources.items[i], ".s"))
            strings_add(names, plan->sources.items[i]);
    for (char *const *flag = plan->flags; flag && *flag; flag++)
        if (is_prebuilt(*flag) ||
            (has_prefix(*flag, "-l") &&
             !is_listed(*flag, (int)strlen(*flag), "-lm -lpthread -ldl -lrt")))
            strings_add(names, *flag);
}

/* MemorySanitizer takes whatever code it has not seen to have written nothing. */
static const char *memory_excuse(const struct host_build *build) {
    AUTO_STRINGS unseen = {0};
    add_unmeasured(build->plan, &unseen);
    if (unseen.count > 0)
        return "it cannot be trusted with prebuilt libraries or assembly";
    return build->has_cpp ? "it cannot be trusted with the prebuilt C++ library" : NULL;
}

/* Compilers mark inline assembly in their output. One operand in memory is enough. */
static bool has_unseen_stores(const struct strings *listings) {
    AUTO_BUFFER text = {0};
    struct error ignored;
    for (size_t i = 0; i < listings->count; i++)
        if (!read_file(listings->items[i], SIZE_MAX, &text, &ignored) ||
            g_regex_match_simple("(#|//)APP\\n((?!NO_APP)[^([])*+[([]", text.data, G_REGEX_RAW, 0))
            return true;
    return false;
}

/* Returns why there is none, or an empty text. */
static const char *build_for_memory(struct host_build *build) {
    static const char *const ours[] = {"run.c",       "comparisons.c", "buffers.c",
                                       "invention.c", "raw_target.c",  "memory_main.c"};
    AUTO_STRINGS objects = {0};
    struct error ignored;
    bool is_built = compile_sources(build, TO_ASSEMBLY, "-memory.s", &objects, &ignored) &&
                    finish_steps(build, 0, &ignored);
    if (is_built && has_unseen_stores(&objects))
        return "it cannot be trusted with inline assembly that touches memory";
    for (size_t i = 0; is_built && i < COUNT_OF(ours); i++)
        is_built = compile_ours(build, ours[i], MEMORY_FLAGS[1], &objects, &ignored);
    return is_built && finish_steps(build, 0, &ignored) &&
                   link_program(build, &build->clang, MEMORY_TARGET, MEMORY_FLAGS, &objects,
                                &ignored) &&
                   finish_steps(build, 0, &ignored)
               ? ""
               : "its build failed";
}

static bool link_hosts(struct host_build *build, const struct strings *objects,
                       struct error *error) {
    g_autofree char *command = format_text("%s/command_main.c", build->program.scratch);
    g_autofree char *afl_main = format_text("%s/afl_main.c", build->program.scratch);
    AUTO_STRINGS afl = {0};
    return link_program(build, &build->clang, HOST, LIST(CHECKS, WRAPS, command), objects, error) &&
           (!build->plan->wants_libfuzzer ||
            link_program(build, &build->clang, "libfuzzer-target",
                         LIST(CHECKS, WRAPS, "-fsanitize=fuzzer"), objects, error)) &&
           (!build->plan->wants_afl ||
            (add_tool(&AFL_CLANG, &afl, NULL, error) &&
             link_program(build, &afl, "afl-target",
                          LIST(CHECKS, WRAPS, afl_main, "-Wl,--defsym=afl_counters=__afl_area_ptr",
                               "-Wl,--defsym=sf_add_guards=__sanitizer_cov_trace_pc_guard_init"),
                          objects, error))) &&
           finish_steps(build, 0, error);
}

static bool prepare(struct host_build *build, struct error *error) {
    struct program *program = &build->program;
    if (!(build->library = find_helper(HARNESS)))
        return fail(error, "this sharkfuzz lacks its helper " HARNESS ", which C targets need");
    if (!add_tool(&CLANG, &build->clang, NULL, error) ||
        !(program->scratch = scratch_folder(error)))
        return false;
    for (const struct asset *asset = assets; asset->path; asset++)
        for (const char *const *folder = LIST(RUNTIME, GLUE); *folder; folder++)
            if (has_prefix(asset->path, *folder) &&
                !write_scratch_file(program, asset->path + strlen(*folder), asset->text, error))
                return false;
    if (!write_scratch_asset(program, "domain/runtime/", "fuzz/domain/runtime/choice.h", error) ||
        !write_scratch_asset(program, "run/", "fuzz/run/hint.h", error))
        return false;
    build->has_plain_flags = true;
    for (char *const *flag = build->plan->flags; flag && *flag; flag++)
        build->has_plain_flags &= g_regex_match_simple(PLAIN_FLAG, *flag, G_REGEX_RAW, 0) != 0;
    for (size_t i = 0; i < build->plan->sources.count; i++)
        build->has_cpp |= language_of(build->plan->sources.items[i]) == &cpp_language;
    g_autofree char *helpers = g_path_get_dirname(build->library);
    g_autofree char *link = format_text("%s/libexec", program->scratch);
    return symlink(helpers, link) == 0 || fail(error, "cannot make %s: %s", link, strerror(errno));
}

const char *compiler_of_host(const struct host_plan *plan, const struct language *language) {
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : ".");
    g_autofree char *library = find_helper(HARNESS);
    AUTO_STRINGS words = {0};
    AUTO_BUFFER line = {0};
    add_tool(&CLANG, &words, NULL, &(struct error){""}); /* it has built this host */
    STRINGS_ADD(&words, "-I.", "-I", folder, "-Xlinker", library,
                language == &cpp_language ? "-lstdc++" : NULL);
    for (size_t i = 0; i < plan->sources.count; i++)
        if (!language_of(plan->sources.items[i]))
            STRINGS_ADD(&words, "-Xlinker", plan->sources.items[i]);
    add_users_flags(plan, language == &cpp_language, &words);
    for (size_t i = 0; i < words.count; i++)
        add_shell_word(&line, words.items[i]);
    return g_intern_string(buffer_text(&line));
}

/* Naming a stack's lines takes a tenth of a second, so it is left to the report. */
static void set_sanitizer_options(bool is_debugged) {
    g_autofree char *options = format_text(
        "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:verify_asan_"
        "link_order=0:quarantine_size_mb=16:hard_rss_limit_mb=4096:print_legend=0:symbolize=%d",
        is_debugged);
    setenv("ASAN_OPTIONS", options, 1);
    setenv("UBSAN_OPTIONS", "print_stacktrace=1", 1);
    unsetenv("LSAN_OPTIONS");
    personality(ADDR_NO_RANDOMIZE); /* older runtimes die of wide randomization */
}

void become_host(const struct host_plan *plan, char **argv, struct error *error) {
    struct host_build build = {.plan = plan, .program = {.name = *plan->sources.items}};
    AUTO_STRINGS objects = {0};
    show_stage("Building");
    bool is_built = prepare(&build, error) &&
                    compile_sources(&build, CHECKED_FLAGS, ".o", &objects, error) &&
                    compile_ours(&build, "hooks.c", "-fno-builtin", &objects, error) &&
                    compile_ours(&build, "raw_target.c", "-fno-builtin", &objects, error) &&
                    finish_steps(&build, 0, error);
    if (is_built)
        strings_add(&objects, build.library);
    if (is_built && link_hosts(&build, &objects, error)) {
        g_autofree char *host = format_text("%s/" HOST, build.program.scratch);
        const char *excuse = memory_excuse(&build);
        setenv(MEMORY_EXCUSE, excuse ? excuse : build_for_memory(&build), 1);
        show_stage(NULL);
        set_sanitizer_options(plan->is_debugged);
        scratch_hand_over();
        execv(host, argv);
        fail(error, "cannot run the targets: %s", strerror(errno));
    }
    show_stage(NULL);
    finish_steps(&build, 0, &(struct error){""});
    strings_free(&build.clang);
    buffer_free(&build.program.diagnostics);
    free(build.program.scratch);
    free(build.library);
    free(build.steps);
}
