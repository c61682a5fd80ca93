/* C and C++: a plain and a sanitized build, made side by side, each with the fork server in it. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "languages/languages.h"
#include "program/build.h"

#define HERE "fuzz/languages/native/"
#define TESTLIB "fuzz/choices/runtime/"
#define JUDGE_MACROS "-DONLINE_JUDGE", "-DBOJ"
#define PLAIN_BINARY "./.sharkfuzz-plain"
#define SANITIZED_BINARY "./.sharkfuzz-sanitized"
#define SUPPORT ".sharkfuzz/"

struct attempt {
    const char *compiler, *standard;
    const char *header; /* for sources that lean on another library's indirect includes; or NULL */
    bool is_static;     /* which halves the cost of a fork */
};

static bool is_plain_c(const struct program *program) {
    return program->request.language == &c_language;
}

/* Compiles a file that is linked into programs, and adds it to `objects`. */
static bool build_support(struct program *program, const char *compiler, const char *asset,
                          struct strings *objects, struct error *error) {
    char *source = format_text(SUPPORT "%s", file_name(asset));
    char *object = format_text("%s.o", source);
    struct build_step step = {scratch_command(program), object, .ignores_text = true};
    STRINGS_ADD(&step.command.arguments, compiler, "-O2", "-w", "-fPIC", "-x", "c", "-c", source,
                "-o", object);
    const bool built =
        write_scratch_asset(program, SUPPORT, asset, error) && build_now(program, &step, error);
    strings_add(objects, object);
    build_cancel(&step);
    free(source);
    free(object);
    return built;
}

static bool build_all_support(struct program *program, const char *compiler,
                              struct strings *objects, struct error *error) {
    const char *const *extra = kit_of(program)->support;
    bool built = build_support(program, compiler, HERE "fork_server.c", objects, error);
    for (; built && extra && *extra; extra++)
        built = has_suffix(*extra, ".h") ? write_scratch_asset(program, "", *extra, error) &&
                                               write_scratch_asset(program, SUPPORT, *extra, error)
                                         : build_support(program, compiler, *extra, objects, error);
    return built;
}

/* The folder of the source, if it includes a header from there. The caller frees it. */
static char *folder_of_local_headers(const struct program *program) {
    char *folder = realpath(program->name, NULL);
    bool is_needed = false;
    if (folder)
        strrchr(folder, '/')[1] = '\0';
    for (const char *at = program->text; folder && !is_needed && (at = strstr(at, "include"));) {
        at += strlen("include");
        at += strspn(at, " \t");
        char *path = format_text("%s%.*s", folder, *at == '"' ? (int)strcspn(at + 1, "\"\n") : 0,
                                 at + (*at != '\0'));
        is_needed = *at == '"' && access(path, R_OK) == 0 && !has_suffix(path, "/testlib.h");
        free(path);
    }
    if (is_needed)
        return folder;
    free(folder);
    return NULL;
}

static void start_compiler(struct program *program, struct attempt attempt,
                           const struct strings *objects, bool sanitizes, struct build_step *step) {
    const bool is_c = is_plain_c(program);
    char *local_headers = folder_of_local_headers(program);
    const char *binary = sanitizes ? SANITIZED_BINARY : PLAIN_BINARY;
    *step = (struct build_step){scratch_command(program), local_headers ? NULL : binary};
    struct strings *arguments = &step->command.arguments;
    STRINGS_ADD(arguments, attempt.compiler, attempt.standard, "-w", JUDGE_MACROS, ("-I" SUPPORT),
                "-o", binary);
    if (is_c) /* newer compilers refuse what the judge's only warns of */
        STRINGS_ADD(arguments, "-fpermissive", "-Wno-implicit-function-declaration",
                    "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
                    "-Wno-return-type");
    if (sanitizes) {
        strings_format(arguments, "-fdebug-prefix-map=%s=.", program->scratch);
        STRINGS_ADD(arguments, "-O1", "-g1", "-fno-omit-frame-pointer",
                    "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                    "-D_GLIBCXX_ASSERTIONS");
        strings_add(arguments, "-fno-sanitize=vla-bound"); /* int a[0] is common, and harmless */
    } else {
        STRINGS_ADD(arguments, "-O2", "-s", attempt.is_static ? "-static" : NULL);
    }
    if (sanitizes && program->request.sanitizing == SANITIZED_WITH_COVERAGE)
        strings_add(arguments, "-fsanitize-coverage=trace-pc");
    strings_add_all(arguments, kit_of(program)->compiler_flags);
    if (attempt.header)
        STRINGS_ADD(arguments, "-include", attempt.header);
    if (local_headers)
        STRINGS_ADD(arguments, "-iquote", local_headers);
    for (size_t i = 0; i < objects->count; i++)
        strings_add(arguments, objects->items[i]);
    /* A compiler would take a name that starts with - or @ for an option. */
    STRINGS_ADD(arguments, "-x", is_c ? "c" : "c++");
    strings_format(arguments, "%s%s", strchr("-@", *program->source_name) ? "./" : "",
                   program->source_name);
    STRINGS_ADD(arguments, "-pthread", "-lm");
    build_start(program, step);
    free(local_headers);
}

static void describe_build(const struct program *program, struct executable *executable,
                           const char *binary) {
    executable->plain = scratch_command(program);
    executable->warm = scratch_command(program);
    strings_add(&executable->plain.arguments, binary);
    STRINGS_ADD(&executable->warm.arguments, binary,
                program->request.purpose == FOR_GENERATING ? "0" : NULL);
    STRINGS_ADD(&executable->warm.settings, "SHARKFUZZ_SERVE=1", "LD_BIND_NOW=1");
}

static bool compile(struct program *program, struct attempt attempt, const struct strings *objects,
                    struct error *error) {
    struct builds *builds = program->builds;
    struct build_step steps[2] = {0};
    struct error cause;
    start_compiler(program, attempt, objects, false, &steps[0]);
    if (program->request.sanitizing)
        start_compiler(program, attempt, objects, true, &steps[1]);
    if (!build_finish(program, &steps[0], error)) {
        build_cancel(&steps[1]);
        return false;
    }
    describe_build(program, &builds->plain, PLAIN_BINARY);
    if (!program->request.sanitizing)
        return true;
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
    attempt.is_static = true;
    if (compile(program, attempt, objects, error))
        return true;
    attempt.is_static = false;
    const char *messages = buffer_text(&program->diagnostics);
    return (strstr(messages, "ld returned") || strstr(messages, "linker command")) &&
           compile(program, attempt, objects, error);
}

/* The first message is the one that the user can act on, so `error` keeps it. */
static bool compile_somehow(struct program *program, const char *compiler,
                            const struct strings *objects, struct error *error) {
    const bool is_c = is_plain_c(program);
    const struct program *original = program->request.original;
    const char *chosen = original ? original->standard : kit_of(program)->standard;
    const char *first = chosen ? chosen : is_c ? "-std=gnu11" : "-std=gnu++17";
    const char *header = is_c ? "stdbool.h" : "bits/stdc++.h";
    const struct attempt attempts[] = {
        {compiler, first, original ? original->header : NULL},
        {compiler, first, header},
        {compiler, chosen ? "-std=gnu++14" : "-std=gnu++20", header}};
    const size_t count = original ? 1 : is_c ? 2 : 3;
    for (size_t i = 0; i < count && (i == 0 || !was_interrupted()); i++) {
        struct error later;
        if (!compile_either_way(program, attempts[i], objects, i ? &later : error))
            continue;
        program->standard = attempts[i].standard;
        program->header = attempts[i].header;
        if (i > 0)
            strings_format(&program->notes,
                           "It compiles only with %s -include %s; a judge may refuse it.",
                           attempts[i].standard, header);
        return true;
    }
    return false;
}

static bool build(struct program *program, struct error *error) {
    g_autofree char *compiler = find_tool(&program->request.language->compiler, error);
    AUTO_STRINGS objects = {0};
    program->source_name = format_text("%s", file_name(program->name));
    return compiler && write_scratch_file(program, program->source_name, program->text, error) &&
           build_all_support(program, compiler, &objects, error) &&
           compile_somehow(program, compiler, &objects, error);
}

static bool parse(const struct program *program, const struct buffer *text, struct run *run,
                  struct error *error) {
    g_autofree char *helper = find_helper("outline-clang");
    struct executable parser = {0};
    if (!helper)
        return fail(
            error,
            "this sharkfuzz was built without libclang. Install libclang-dev, and build it again");
    STRINGS_ADD(&parser.plain.arguments, helper, is_plain_c(program) ? "-xc" : "-xc++",
                program->standard, JUDGE_MACROS, "-w", program->header ? "-include" : NULL,
                program->header);
    executable_run(&parser, (struct request){text, NULL, PARSER_LIMITS}, run);
    executable_free(&parser);
    return true;
}

#define SWITCHBOARD LIST(HERE "switchboard.h", HERE "switchboard.c")
#define SCHEMA_FLAGS "-O0", "-fno-diagnostics-show-option", "-include", "switchboard.h"
/* Traps stand in for the sanitizers, whose forks are slow. */
#define MUTANT_KITS                                                                                \
    [FOR_MUTANTS] = {SWITCHBOARD, LIST(SCHEMA_FLAGS)},                                             \
    [FOR_CHECKED_MUTANTS] = {SWITCHBOARD, LIST("-fsanitize=bounds,signed-integer-overflow,shift",  \
                                               "-fsanitize-undefined-trap-on-error",               \
                                               "-D_GLIBCXX_ASSERTIONS", SCHEMA_FLAGS)}
/* At -O1 a call stays one call, and so one site of choices. */
#define TESTLIB_KIT                                                                                \
    {                                                                                              \
        LIST(TESTLIB "exchange.h", TESTLIB "runtime.h", TESTLIB "testlib.h",                       \
             TESTLIB "testlib_random.h", TESTLIB "choices.c", TESTLIB "styles.c",                  \
             TESTLIB "pattern.c", TESTLIB "writing.c", TESTLIB "reading.c"),                       \
            LIST("-O1"), .standard = "-std=gnu++20"                                                \
    }

static const struct kit C_KITS[PURPOSES] = {MUTANT_KITS};
static const struct kit CPP_KITS[PURPOSES] = {
    MUTANT_KITS, [FOR_ANSWERING] = {.standard = "-std=gnu++20"}, [FOR_READING] = TESTLIB_KIT,
    [FOR_GENERATING] = TESTLIB_KIT};

static const char *const WIDER_TYPES[][2] = {
    {"int", "long long"}, {"float", "double"}, {"short", "int"}, {NULL}};

#define SHARED_WORDS                                                                               \
    .is_typed = true, .tests_numbers = true, BRACES_WORDS, .widened = "1LL * $1",                  \
    .made_real = "1.0 * $1", .zeroed = "memset($1, 0, sizeof($1))", .wider_types = WIDER_TYPES,    \
    .scanner = "scanf"

static const struct dialect C_DIALECT = {
    parse,
    &(const struct switching){
        "sharkfuzz_",
        ", ",
        "!!",
        {"__attribute__((constructor)) static void sharkfuzz_start(void) {", "}"},
        .max_variants = 5500,
        .function_bytes = 250000},
    SHARED_WORDS, .yes = "1", .no = "0",
    /* C compiles a call of a function that is nowhere, and the linker then blames no line. */
    .library = "floor ceil fmin fmax abs fabs llabs tolower toupper INT_MAX INT_MIN true false"};

static const struct dialect CPP_DIALECT = {
    parse,
    &(const struct switching){"sharkfuzz_",
                              ", ",
                              "!!",
                              {"static int sharkfuzz_start = [] {", "return 0; }();"},
                              .max_variants = 3600,
                              .function_bytes = 250000},
    SHARED_WORDS,
    .yes = "true",
    .no = "false",
    .reference = "&",
    .collection_mark = '<'};

#define OPENERS "freopen freopen_s fopen fopen_s open ifstream fstream"

const struct language c_language = {
    {".c"},         {1, 0, 1}, {"SHARKFUZZ_CC", {"gcc", "clang", "cc"}, "gcc"},
    .build = build, C_KITS,    &braces_lexicon,
    OPENERS,        NULL,      &C_DIALECT};

const struct language cpp_language = {{".cpp", ".cc", ".cxx", ".c++"},
                                      {1, 0, 1},
                                      {"SHARKFUZZ_CXX", {"g++", "clang++", "c++"}, "g++"},
                                      .build = build,
                                      CPP_KITS,
                                      &braces_lexicon,
                                      OPENERS,
                                      &(const struct crash_style){"std::bad_alloc"},
                                      &CPP_DIALECT};
