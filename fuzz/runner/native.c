/* C and C++: a plain and a sanitized build, made side by side, each with the fork server in it. */
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/files.h"
#include "runner/language.h"

#define SERVER_SOURCE ".sharkfuzz-server.c"
#define PLAIN_BINARY "./.sharkfuzz-plain"
#define SANITIZED_BINARY "./.sharkfuzz-sanitized"
#define ASAN_SETTING                                                                               \
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1"

struct dialect {
    const char *name, *variable, *package;
    const char *compilers[4];
    const char *standards[3];  /* to try in turn */
    const char *common_header; /* for sources that lean on another library's indirect includes */
};

struct attempt {
    const char *compiler, *language, *standard, *header;
};

static void start_compiler(struct launch *launch, const struct program *program,
                           const struct source *source, struct attempt attempt, bool sanitizes) {
    struct command_line command = scratch_command(program);
    struct strings *arguments = &command.arguments;
    STRINGS_ADD(arguments, attempt.compiler, attempt.standard, "-w", "-DONLINE_JUDGE", "-DBOJ");
    char *short_paths = format_text("-fdebug-prefix-map=%s=.", program->scratch);
    if (sanitizes)
        STRINGS_ADD(arguments, "-O1", "-g1", short_paths, "-fno-omit-frame-pointer",
                    "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                    "-D_GLIBCXX_ASSERTIONS", "-o", SANITIZED_BINARY);
    else
        STRINGS_ADD(arguments, "-O2", "-o", PLAIN_BINARY);
    if (attempt.header)
        STRINGS_ADD(arguments, "-include", attempt.header);
    char *original = realpath(source->path, NULL);
    if (original) {
        *strrchr(original, '/') = '\0';
        STRINGS_ADD(arguments, "-iquote", *original ? original : "/");
    }
    /* A compiler would take a name that starts with - or @ for an option. */
    char *name =
        format_text("%s%s", strchr("-@", *program->source_name) ? "./" : "", program->source_name);
    STRINGS_ADD(arguments, "-x", attempt.language, name, SERVER_SOURCE, "-pthread", "-lm");
    launch_start(launch, &command, "", NULL);
    command_line_free(&command);
    free(short_paths);
    free(original);
    free(name);
}

static void describe_build(const struct program *program, struct executable *executable,
                           const char *binary) {
    executable->plain = scratch_command(program);
    executable->warm = scratch_command(program);
    strings_add(&executable->plain.arguments, binary);
    strings_add(&executable->warm.arguments, binary);
    STRINGS_ADD(&executable->plain.settings, ASAN_SETTING, "UBSAN_OPTIONS=print_stacktrace=1");
    /* Only a confirmed report needs its lines, and finding them takes a tenth of a second. */
    STRINGS_ADD(&executable->warm.settings, "SHARKFUZZ_SERVE=1", "LD_BIND_NOW=1",
                (ASAN_SETTING ":symbolize=0"), "UBSAN_OPTIONS=symbolize=0");
}

static bool compile(struct program *program, const struct source *source, struct attempt attempt,
                    struct error *error) {
    struct launch plain;
    struct launch sanitized;
    struct error sanitized_error;
    start_compiler(&plain, program, source, attempt, false);
    start_compiler(&sanitized, program, source, attempt, true);
    if (!finish_tool(&plain, source, NULL, error)) {
        launch_kill(&sanitized);
        return false;
    }
    describe_build(program, &program->builds->plain, PLAIN_BINARY);
    if (finish_tool(&sanitized, source, NULL, &sanitized_error))
        describe_build(program, &program->builds->sanitized, SANITIZED_BINARY);
    else
        strings_add(&program->notes, "The sanitized build failed, so memory errors may go unseen.");
    return true;
}

static bool build(struct program *program, const struct source *source,
                  const struct dialect *dialect, struct error *error) {
    const char *compiler =
        find_tool(dialect->variable, dialect->compilers, dialect->package, error);
    program->source_name = format_text("%s", file_name(source->path));
    if (!compiler || !write_scratch_file(program, program->source_name, source->text, error) ||
        !write_scratch_file(program, SERVER_SOURCE, asset_text("fuzz/runner/servers/fork_server.c"),
                            error))
        return false;
    if (compile(program, source,
                (struct attempt){compiler, dialect->name, dialect->standards[0], NULL}, error))
        return true;
    /* The first message is the one that the user can act on. */
    for (const char *const *standard = dialect->standards; *standard && !was_interrupted();
         standard++) {
        struct error later;
        if (compile(program, source,
                    (struct attempt){compiler, dialect->name, *standard, dialect->common_header},
                    &later)) {
            char *note = format_text("It compiles only with %s -include %s; a judge may refuse it.",
                                     *standard, dialect->common_header);
            strings_add(&program->notes, note);
            free(note);
            return true;
        }
    }
    return false;
}

static bool build_c(struct program *program, const struct source *source, struct error *error) {
    static const struct dialect c = {
        "c", "SHARKFUZZ_CC", "gcc", {"gcc", "clang", "cc"}, {"-std=gnu11"}, "stdbool.h"};
    return build(program, source, &c, error);
}

static bool build_cpp(struct program *program, const struct source *source, struct error *error) {
    static const struct dialect cpp = {"c++",
                                       "SHARKFUZZ_CXX",
                                       "g++",
                                       {"g++", "clang++", "c++"},
                                       {"-std=gnu++17", "-std=gnu++20"},
                                       "bits/stdc++.h"};
    return build(program, source, &cpp, error);
}

const struct language c_language = {.time_factor = 1, .build = build_c};
const struct language cpp_language = {.time_factor = 1, .build = build_cpp};
