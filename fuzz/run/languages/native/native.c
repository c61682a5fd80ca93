/* C and C++: a plain and a sanitized build, made side by side, each with the fork server in it. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "run/build.h"
#include "run/languages/native/native.h"

#define HERE "fuzz/run/languages/native/"
#define TESTLIB "fuzz/domain/runtime/"
#define PLAIN_BINARY ".sharkfuzz-plain"
#define SANITIZED_BINARY ".sharkfuzz-sanitized"
#define SUPPORT ".sharkfuzz/"

struct attempt {
    const struct strings *compiler, *flags; /* the user's */
    const char *standard;
    const char *header; /* for sources that lean on another library's indirect includes; or NULL */
    bool is_static;     /* which halves the cost of a fork */
    bool is_doubtful;   /* so the sanitized build waits for the plain one */
};

static bool is_plain_c(const struct program *program) {
    return program->request.language == &c_language;
}

/* Compiles a file that is linked into programs, and adds it to `objects`. */
static bool build_support(struct program *program, const struct strings *compiler,
                          const char *asset, struct strings *objects, struct error *error) {
    g_autofree char *source = format_text(SUPPORT "%s", file_name(asset));
    g_autofree char *object = format_text("%s.o", source);
    struct build_step step = {
        .command = scratch_command(program), .product = object, .key = KEY_COMMAND};
    strings_add_all(&step.command.arguments, (const char *const *)compiler->items);
    STRINGS_ADD(&step.command.arguments, "-O2", "-w", "-fPIC", "-x", "c", "-c", source, "-o",
                object);
    const bool built =
        write_scratch_asset(program, SUPPORT, asset, error) && build_now(program, &step, error);
    strings_format(objects, "%s/%s", program->scratch, object);
    build_cancel(&step);
    return built;
}

static bool build_all_support(struct program *program, const struct strings *compiler,
                              struct strings *objects, struct error *error) {
    const char *const *extra = kit_of(program)->support;
    bool built = build_support(program, compiler, HERE "fork_server.c", objects, error) &&
                 build_support(program, compiler, HERE "screening.c", objects, error);
    for (; built && extra && *extra; extra++)
        built = has_suffix(*extra, ".h") ? write_scratch_asset(program, "", *extra, error) &&
                                               write_scratch_asset(program, SUPPORT, *extra, error)
                                         : build_support(program, compiler, *extra, objects, error);
    return built;
}

/* A header or a library could then turn up in a place that the last build did not list; or the
 * build could suit this processor alone. */
static bool has_unlisted_inputs(const struct program *program, const struct strings *flags) {
    AUTO_STRINGS others = {0};
    add_other_sources(program, &others);
    bool has_any =
        others.count > 0 || program->folder || getenv("CPATH") || getenv("C_INCLUDE_PATH") ||
        getenv("CPLUS_INCLUDE_PATH") ||
        g_regex_match_simple("__has_include\\s*\\(\\s*\"|incbin", program->text, G_REGEX_RAW, 0);
    for (size_t i = 0; i < flags->count; i++)
        has_any |= *flags->items[i] != '-' || !strchr("DUOmsgw", flags->items[i][1]) ||
                   has_suffix(flags->items[i], "=native");
    return has_any;
}

/* Those that point at a fault, and not at a style. */
#define WARNINGS                                                                                   \
    LIST("-Wall", "-Wno-unused", "-Wno-unused-result", "-Wno-parentheses", "-Wno-sign-compare",    \
         "-Wno-misleading-indentation", "-Wno-char-subscripts", "-Wno-dangling-else")

/* int a[0] is common, and harmless. */
#define SANITIZER_FLAGS                                                                            \
    "-O1", "-g1", "-fno-omit-frame-pointer", "-fsanitize=address,undefined",                       \
        "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-fno-sanitize=vla-bound"

/* A precompiled header must come before the switchboard's. */
static void add_library(struct program *program, struct attempt attempt, bool sanitizes,
                        struct strings *arguments) {
    const enum purpose purpose = program->request.purpose;
    if (attempt.flags->count > 0 || purpose == FOR_CHECKED_MUTANTS)
        return;
    const char *const *plain = purpose == FOR_MUTANTS ? LIST("-O0") : LIST("-O2", "-g1");
    add_precompiled(program, attempt.compiler, attempt.standard,
                    sanitizes ? LIST(SANITIZER_FLAGS) : plain, arguments);
    if (purpose == FOR_MUTANTS && !is_plain_c(program) && starts_with_library(program->text))
        STRINGS_ADD(arguments, "-include", WHOLE_LIBRARY);
}

/* The user's search paths are relative to the current folder, so with those it runs there. */
static void start_compiler(struct program *program, struct attempt attempt,
                           const struct strings *objects, bool sanitizes, struct build_step *step) {
    const bool is_c = is_plain_c(program);
    const bool is_uncached = has_unlisted_inputs(program, attempt.flags);
    const char *binary = sanitizes ? SANITIZED_BINARY : PLAIN_BINARY;
    *step = (struct build_step){.command = scratch_command(program),
                                .product = binary,
                                .key = is_uncached ? KEY_NONE : KEY_LISTED};
    step->command.folder = is_uncached ? NULL : program->scratch;
    struct strings *arguments = &step->command.arguments;
    strings_add_all(arguments, (const char *const *)attempt.compiler->items);
    add_dialect_flags(program, attempt.standard, attempt.header, arguments);
    strings_add_all(arguments, program->request.warns ? WARNINGS : LIST("-w"));
    add_library(program, attempt, sanitizes, arguments);
    strings_format(arguments, "-I%s/" SUPPORT, program->scratch);
    strings_format(arguments, "-o%s/%s", program->scratch, binary);
    strings_format(arguments, "-MF%s/%s.d", program->scratch, binary);
    strings_format(arguments, "-fdebug-prefix-map=%s=.", program->scratch);
    strings_add(arguments, "-MD");
    if (is_c) /* newer compilers refuse what the judge's only warns of */
        STRINGS_ADD(arguments, "-fpermissive", "-Wno-implicit-function-declaration",
                    "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
                    "-Wno-return-type");
    if (sanitizes)
        STRINGS_ADD(arguments, SANITIZER_FLAGS);
    else
        STRINGS_ADD(arguments, "-O2", program->request.purpose == FOR_METERING ? "-g1" : "-s",
                    attempt.is_static ? "-static" : NULL);
    if (sanitizes && program->request.sanitizing == SANITIZED_WITH_COVERAGE)
        strings_add(arguments, "-fsanitize-coverage=trace-pc");
    strings_add_all(arguments, (const char *const *)objects->items);
    add_other_sources(program, arguments);
    STRINGS_ADD(arguments, "-x", is_c ? "c" : "c++");
    if (is_uncached || strchr("-@", *program->source_name)) /* which would start an option */
        strings_format(arguments, "%s/%s", is_uncached ? program->scratch : ".",
                       program->source_name);
    else
        strings_add(arguments, program->source_name);
    STRINGS_ADD(arguments, "-x", "none");
    strings_add_all(arguments, (const char *const *)attempt.flags->items);
    strings_add_all(arguments, kit_of(program)->compiler_flags);
    STRINGS_ADD(arguments, "-pthread", "-lm");
    build_start(program, step);
}

static void describe_build(const struct program *program, struct executable *executable,
                           const char *binary) {
    g_autofree char *path = format_text("%s/%s", program->scratch, binary);
    describe_served(program, executable, path, NULL);
}

static bool compile(struct program *program, struct attempt attempt, const struct strings *objects,
                    struct error *error) {
    struct builds *builds = program->builds;
    struct build_step steps[2] = {0};
    struct error cause;
    start_compiler(program, attempt, objects, false, &steps[0]);
    if (program->request.sanitizing && !attempt.is_doubtful)
        start_compiler(program, attempt, objects, true, &steps[1]);
    if (!build_finish(program, &steps[0], error)) {
        build_cancel(&steps[1]);
        return false;
    }
    describe_build(program, &builds->plain, PLAIN_BINARY);
    if (!program->request.sanitizing)
        return true;
    if (attempt.is_doubtful)
        start_compiler(program, attempt, objects, true, &steps[1]);
    if (build_finish(program, &steps[1], &cause)) {
        describe_build(program, &builds->sanitized, SANITIZED_BINARY);
        if (executable_sanitize(&builds->sanitized, &cause))
            return true;
    } else {
        fail(&cause, "the sanitized build failed");
    }
    strings_format(&program->notes, "Sanitizers were off, so memory errors may go unseen: %s.",
                   cause.text);
    return true;
}

static bool compile_either_way(struct program *program, struct attempt attempt,
                               const struct strings *objects, struct error *error) {
    attempt.is_static = !program->request.is_of_library;
    if (compile(program, attempt, objects, error))
        return true;
    if (!attempt.is_static)
        return false;
    attempt.is_static = false;
    const char *messages = buffer_text(&program->diagnostics);
    return (strstr(messages, "-static") || strstr(messages, "ld returned") ||
            strstr(messages, "linker command")) &&
           compile(program, attempt, objects, error);
}

/* A standard and a header. */
static const char *const C_WAYS[][2] = {
    {"-std=gnu11"}, {"-std=gnu11", "stdbool.h"}, {"-std=gnu2x"}, {"-std=gnu89"}, {NULL}};
static const char *const CPP_WAYS[][2] = {{"-std=gnu++17"},
                                          {"-std=gnu++17", WHOLE_LIBRARY},
                                          {"-std=gnu++14"},
                                          {"-std=gnu++2b", WHOLE_LIBRARY},
                                          {"-std=gnu++20", WHOLE_LIBRARY},
                                          {"-std=gnu++98"},
                                          {NULL}};

static bool adds_header(const struct program *program, const char *const *way) {
    return way[1] && !code_has(&braces_lexicon, program->text, way[1]);
}

static bool compile_this_way(struct program *program, struct attempt attempt,
                             const char *const way[2], const struct strings *objects,
                             struct error *error) {
    program->standard = attempt.standard = way[0];
    program->header = attempt.header = adds_header(program, way) ? way[1] : NULL;
    return compile_either_way(program, attempt, objects, error);
}

static bool is_another_way(const struct program *program, const char *const *way,
                           const char *tried_standard) {
    return strcmp(*way, tried_standard) != 0 || adds_header(program, way);
}

/* If so, the error says that in place of the linker's words. */
static bool lacks_main(const struct program *program, struct error *error) {
    if (!g_regex_match_simple("undefined (reference to .|symbol: )main\\b",
                              buffer_text(&program->diagnostics), G_REGEX_RAW, 0))
        return false;
    fail(error,
         "%s has no main function. A solution reads standard input and prints its answer; one that "
         "is only a function or a class is not supported",
         program->name);
    return true;
}

/* -1 if it names none. */
static int way_named(const char *memo) {
    return memo && *memo >= '0' && *memo < '0' + (int)COUNT_OF(C_WAYS) - 1 ? *memo - '0' : -1;
}

/* The first message is the one that the user can act on, so `error` keeps it. Failed tries are
 * slow, so the way that worked is kept beside the builds. */
static bool compile_somehow(struct program *program, struct attempt attempt,
                            const struct strings *objects, struct error *error) {
    const char *const(*ways)[2] = is_plain_c(program) ? C_WAYS : CPP_WAYS;
    const struct program *original = program->request.original;
    const char *chosen = kit_of(program)->standard;
    const char *standard = chosen ? chosen : **ways;
    const char *const first[2] = {original ? original->standard : standard,
                                  original ? original->header : NULL};
    g_autofree char *memo =
        cache_entry(program, &(struct build_step){.command = {.arguments = *attempt.compiler},
                                                  .key = KEY_LISTED});
    g_autofree char *kept = NULL;
    if (!original && attempt.flags->count == 0 && require_regular_file(memo, &(struct error){""}))
        g_file_get_contents(memo, &kept, NULL, NULL);
    struct error later;
    int way = way_named(kept);
    if (way < 0 || !compile_this_way(program, attempt, ways[way], objects, &later)) {
        if (compile_this_way(program, attempt, first, objects, error))
            return true;
        attempt.is_doubtful = true;
        const bool is_hopeless = original || lacks_main(program, error);
        for (way = 0; !is_hopeless && *ways[way] && !was_interrupted(); way++)
            if (is_another_way(program, ways[way], *first) &&
                compile_this_way(program, attempt, ways[way], objects, &later))
                break;
        if (is_hopeless || !*ways[way] || was_interrupted())
            return false;
        write_file(memo, (char[]){(char)('0' + way), '\0'}, WRITE_QUICKLY, &later);
    }
    strings_format(&program->notes, "It compiles only with %s%s%s; a judge may refuse it.",
                   program->standard, program->header ? " -include " : "",
                   program->header ? program->header : "");
    return true;
}

static bool build(struct program *program, struct error *error) {
    AUTO_STRINGS compiler = {0};
    struct strings *flags = &program->flags;
    AUTO_STRINGS objects = {0};
    program->source_name = format_text("%s", file_name(program->name));
    return add_compiler(program, &compiler, flags, error) &&
           write_scratch_file(program, program->source_name, program->text, error) &&
           build_all_support(program, &compiler, &objects, error) &&
           compile_somehow(program, (struct attempt){.compiler = &compiler, .flags = flags},
                           &objects, error);
}

#define SWITCHBOARD LIST(HERE "switchboard.h", HERE "switchboard.c")
#define SCHEMA_FLAGS "-O0", "-fno-diagnostics-show-option", "-include", "switchboard.h"
/* Traps stand in for the sanitizers, whose forks are slow. */
#define MUTANT_KITS                                                                                \
    [FOR_MUTANTS] = {SWITCHBOARD, LIST(SCHEMA_FLAGS)},                                             \
    [FOR_CHECKED_MUTANTS] = {SWITCHBOARD, LIST("-fsanitize=bounds,signed-integer-overflow,shift",  \
                                               "-fsanitize-undefined-trap-on-error",               \
                                               "-D_GLIBCXX_ASSERTIONS", SCHEMA_FLAGS)}
#define METER_KIT                                                                                  \
    [FOR_METERING] = {                                                                             \
        LIST("fuzz/run/hint.h", "fuzz/run/meter_memory.h", HERE "metering.c"),                     \
        LIST("-O1", "-no-pie", "-fsanitize-coverage=trace-pc,trace-cmp", "-fno-builtin-memset",    \
             "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=memcmp,--wrap=strlen")}
/* gcc's propagation of constants would hide that a flag is only ever cleared. */
#define UNSET_KIT(filling)                                                                         \
    { .compiler_flags = LIST("-O1", "-fno-tree-ccp", ("-ftrivial-auto-var-init=" filling)) }
#define UNSET_KITS [FOR_ZEROS] = UNSET_KIT("zero"), [FOR_PATTERNS] = UNSET_KIT("pattern")
/* At -O1 a call stays one call, and so one site of choices. */
#define TESTLIB_KIT                                                                                \
    {                                                                                              \
        LIST(TESTLIB "choice.h", TESTLIB "exchange.h", TESTLIB "runtime.h", TESTLIB "testlib.h",   \
             TESTLIB "testlib_random.h", TESTLIB "testlib_options.h", TESTLIB "testlib_text.h",    \
             TESTLIB "choices.c", TESTLIB "styles.c", TESTLIB "edges.c", TESTLIB "pattern.c",      \
             TESTLIB "writing.c", TESTLIB "reading.c", TESTLIB "borrowing.c"),                     \
            LIST("-O1"), .standard = "-std=gnu++20"                                                \
    }

static const struct kit C_KITS[PURPOSES] = {MUTANT_KITS, METER_KIT, UNSET_KITS};
static const struct kit CPP_KITS[PURPOSES] = {
    MUTANT_KITS, METER_KIT, UNSET_KITS, [FOR_ANSWERING] = {.standard = "-std=gnu++20"},
    /* Its library takes longer to optimize than that would save. */
    [FOR_VALIDATING] = {.compiler_flags = LIST("-Og"), .standard = "-std=gnu++20"},
    [FOR_READING] = TESTLIB_KIT, [FOR_GENERATING] = TESTLIB_KIT};

#define NATIVE_TRAITS                                                                              \
    .importers = "include __has_include", .counts_machine_code = true,                             \
    .file_openers = "freopen freopen_s fopen fopen_s open ifstream fstream",                       \
    .file_changers =                                                                               \
        "freopen fopen fopen64 open openat creat ofstream fstream filebuf filesystem remove "      \
        "unlink unlinkat rmdir rename truncate system popen syscall execl execlp execv execvp "    \
        "chmod fchmod fchmodat chown fchown lchown utime utimes utimensat futimens setxattr"

const struct language c_language = {
    .suffixes = {".c"},
    .codes = "c",
    .allowance = {.time_factor = 1, .memory_factor = 1},
    .compiler = {.variable = "SHARKFUZZ_CC", .names = {"gcc", "clang", "cc"}, .package = "gcc"},
    .build = build,
    .kits = C_KITS,
    .lexicon = &braces_lexicon,
    NATIVE_TRAITS,
    .dialect = &c_dialect};

const struct language cpp_language = {
    .suffixes = {".cpp", ".cc", ".cxx", ".c++"},
    .codes = "cpp",
    .allowance = {.time_factor = 1, .memory_factor = 1},
    .compiler = {.variable = "SHARKFUZZ_CXX", .names = {"g++", "clang++", "c++"}, .package = "g++"},
    .build = build,
    .kits = CPP_KITS,
    .lexicon = &braces_lexicon,
    NATIVE_TRAITS,
    .crash_style = &(const struct crash_style){.out_of_memory = "std::bad_alloc"},
    .dialect = &cpp_dialect};
