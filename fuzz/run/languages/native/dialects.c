/* How C and C++ are read and edited. */
#include <glib.h>

#include "base/files.h"
#include "run/build.h"
#include "run/languages/native/native.h"
#include "run/neighbours.h"

void add_dialect_flags(const struct program *program, const char *standard, const char *header,
                       struct strings *arguments) {
    g_autofree char *folder = program->has_neighbours ? folder_of(program) : NULL;
    if (!program->request.is_of_library)
        STRINGS_ADD(arguments, JUDGE_FLAGS);
    STRINGS_ADD(arguments, standard, folder ? "-iquote" : NULL, folder);
    STRINGS_ADD(arguments, header ? "-include" : NULL, header);
}

static char *kept_header(const struct program *program, const char *helper) {
    struct build_step step = {.key = KEY_COMMAND};
    STRINGS_ADD(&step.command.arguments, helper, program->standard);
    char *path = cache_entry(program, &step);
    build_cancel(&step);
    return path;
}

static bool parse(const struct program *program, const struct buffer *text, struct run *run,
                  struct error *error) {
    g_autofree char *helper = find_helper("outline-clang");
    AUTO_STRINGS compiler = {0};
    AUTO_STRINGS flags = {0};
    struct executable parser = {0};
    if (!helper)
        return fail(
            error,
            "this sharkfuzz was built without libclang. Install libclang-dev, and build it again");
    if (!add_compiler(program, &compiler, &flags, error))
        return false;
    const bool is_c = program->request.language == &c_language;
    g_autofree char *header = !is_c && flags.count == 0 && starts_with_library(text->data)
                                  ? kept_header(program, helper)
                                  : NULL;
    STRINGS_ADD(&parser.plain.arguments, helper, header ? header : "", "-w",
                is_c ? "-xc" : "-xc++");
    add_dialect_flags(program, program->standard, program->header, &parser.plain.arguments);
    strings_add_all(&parser.plain.arguments, (const char *const *)flags.items);
    executable_run(&parser, (struct request){.input = text, .limits = PARSER_LIMITS}, run);
    executable_free(&parser);
    return true;
}

static const char *const WIDER_TYPES[][2] = {
    {"int", "long long"}, {"float", "double"}, {"short", "int"}, {NULL}};

#define SHARED_WORDS                                                                               \
    .is_typed = true, .tests_numbers = true, BRACES_WORDS, .widened = "1LL * $1",                  \
    .made_real = "1.0 * $1", .zeroed = "memset($1, 0, sizeof($1))", .wider_types = WIDER_TYPES,    \
    .scanner = "scanf", .printers = "printf puts putchar", .print_word = "puts(\"$1\")",           \
    .conversions = LIST("(long long)$1", "abs($1)", "(int)$1", "-$1"), .has_includes = true

const struct dialect c_dialect = {
    .parse = parse,
    .switching =
        &(const struct switching){
            .calls = "sharkfuzz_",
            .joint = ", ",
            .truth = "!!",
            .start = {"__attribute__((constructor)) static void sharkfuzz_start(void) {", "}"},
            .type_of = "__typeof__",
            .max_variants = 5500,
            .function_bytes = 250000},
    SHARED_WORDS,
    .yes = "1",
    .no = "0",
    /* C compiles a call of a function that is nowhere, and the linker then blames no line. */
    .library =
        "floor ceil round fmin fmax abs fabs llabs tolower toupper INT_MAX INT_MIN true false"};

const struct dialect cpp_dialect = {
    .parse = parse,
    .switching =
        &(const struct switching){.calls = "sharkfuzz_",
                                  .joint = ", ",
                                  .truth = "!!",
                                  .start = {"static int sharkfuzz_start = [] {", "return 0; }();"},
                                  .type_of = "__typeof__",
                                  .max_variants = 3600,
                                  .function_bytes = 250000},
    SHARED_WORDS,
    .yes = "true",
    .no = "false",
    .extremes = LIST("std::max($1, $2)", "std::min($1, $2)"),
    .parts = LIST("0, $1", "$1, 1"),
    .length = "$1.size()",
    .reference = "&",
    .collection_mark = '<'};
