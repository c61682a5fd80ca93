#include "run/languages/languages.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "run/build.h"

static const char *find_node_exception(const char *errors) {
    const char *frame = strstr(errors, "\n    at ");
    return frame ? line_start(errors, frame) : NULL;
}

/* A language that only builds and runs is one row. */
static const struct language *const LANGUAGES[] = {
    &c_language,
    &cpp_language,
    &python_language,
    &java_language,
    &(const struct language){
        .suffixes = {".py2"},
        .codes = "python2",
        .allowance = {.time_factor = 3, .extra_seconds = 2, .memory_factor = 2, .variant = "pypy"},
        .runtime = {"SHARKFUZZ_PYTHON2", {"python2", "pypy"}, "python2"},
        .compile = {"RUNTIME", "-m", "py_compile", "SOURCE"},
        .run = {"RUNTIME", "-E", "-B", "SOURCE"},
        .lexicon = &python_lexicon,
        .importers = "import from"},
    &(const struct language){
        .suffixes = {".cs"},
        .codes = "csharp",
        .allowance = {.time_factor = 2, .extra_seconds = 1, .memory_factor = 2, .runtime_mb = 256},
        .compiler = {"SHARKFUZZ_MCS", {"mcs"}, "mono-mcs"},
        .runtime = {"SHARKFUZZ_MONO", {"mono"}, "mono-runtime"},
        .compile = {"COMPILER", "-optimize+", "-warn:0", "-r:System.Numerics", "-out:main.exe",
                    "SOURCE"},
        .run = {"RUNTIME", "PRODUCT"},
        .product = "main.exe",
        .lexicon = &braces_lexicon,
        .importers = "",
        .crash_style = &(const struct crash_style){.out_of_memory = "OutOfMemoryException",
                                                   .report_mark = "Unhandled Exception:"}},
    &(const struct language){
        .suffixes = {".hs"},
        .codes = "haskell",
        .allowance = {.time_factor = 1, .memory_factor = 1},
        .compiler = {"SHARKFUZZ_GHC", {"ghc"}, "ghc"},
        .compile = {"COMPILER", "-O2", "-v0", "-w", "-outputdir", ".", "-o", "main", "SOURCE"},
        .run = {"PRODUCT"},
        .product = "main",
        .lexicon = &(const struct lexicon){.comments = {{"{-", "-}"}, {"--", "\n"}},
                                           .quotes = {{"\"", "\""}}},
        .importers = "import qualified"},
    &(const struct language){
        .suffixes = {".js"},
        .codes = "javascript",
        .allowance = {3, 2, 2},
        .runtime = {"SHARKFUZZ_NODE", {"node", "nodejs"}, "nodejs"},
        .compile = {"RUNTIME", "--check", "SOURCE"},
        .run = {"RUNTIME", "--stack-size=65500", "SOURCE"},
        .lexicon = &braces_lexicon,
        .importers = "require from import",
        .file_openers = "readFileSync createReadStream",
        .crash_style =
            &(const struct crash_style){"heap out of memory", find_node_exception,
                                        .own_frames = "node:internal", .report_mark = ".js:"}},
    &(const struct language){
        .suffixes = {".kt"},
        .codes = "kotlin",
        JVM_ALLOWANCE,
        {"SHARKFUZZ_KOTLINC", {"kotlinc"}, "kotlin"},
        JVM_TOOL,
        .compile = {"COMPILER", "-nowarn", "-include-runtime", "-d", "main.jar", "SOURCE"},
        .run = {"RUNTIME", "HEAP", JVM_FLAGS, "-jar", "PRODUCT"},
        .product = "main.jar",
        .lexicon = &braces_lexicon,
        .importers = "",
        .file_openers = JVM_OPENERS,
        .crash_style = &jvm_crashes},
    &(const struct language){
        .suffixes = {".rs"},
        .codes = "rust",
        {1, 0, 1},
        {"SHARKFUZZ_RUSTC", {"rustc"}, "rustc"},
        .compile = {"COMPILER", "-O", "--edition=2021", "--cap-lints=allow", "--crate-name=main",
                    "-o", "main", "SOURCE"},
        .run = {"PRODUCT"},
        .product = "main",
        .lexicon = &braces_lexicon,
        .importers = "mod",
        .crash_style =
            &(const struct crash_style){"memory allocation of ", .report_mark = "' panicked at "}},
    &(const struct language){.suffixes = {".go"},
                             .codes = "go",
                             {1, 2, 1, 512},
                             {"SHARKFUZZ_GO", {"go"}, "golang-go"},
                             .compile = {"COMPILER", "build", "-o", "main", "SOURCE"},
                             .run = {"PRODUCT"},
                             .product = "main",
                             .lexicon = &braces_lexicon,
                             .importers = "",
                             .crash_style = &(const struct crash_style){"runtime: out of memory",
                                                                        .report_mark = "panic: "}},
};

const struct language *language_of(const char *path) {
    const char *dot = strrchr(path, '.');
    if (dot && strcmp(dot, ".C") == 0) /* as compilers have it */
        return &cpp_language;
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++)
        for (const char *const *suffix = LANGUAGES[i]->suffixes; *suffix; suffix++)
            if (has_suffix(path, *suffix))
                return LANGUAGES[i];
    return NULL;
}

bool is_installed(const struct language *language) {
    AUTO_STRINGS words = {0};
    struct error ignored;
    return (!language->compiler.variable ||
            add_tool(&language->compiler, &words, NULL, &ignored)) &&
           (!language->runtime.variable || add_tool(&language->runtime, &words, NULL, &ignored));
}

static bool take_language(const char *path, const char *code, struct program_request *request,
                          struct error *error) {
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++)
        if (is_word_of(code, LANGUAGES[i]->codes)) {
            request->language = LANGUAGES[i];
            return true;
        }
    return fail(error, "%s: the language `%s` is not one that is built", path, code);
}

bool request_source(const char *path, struct source_hints hints, enum purpose purpose,
                    struct program_request *request, struct error *error) {
    AUTO_BUFFER suffixes = {0};
    *request =
        (struct program_request){.language = language_of(path), .source = path, .purpose = purpose};
    if (is_folder(path) && !request_folder(path, hints.start, request, error))
        return false;
    if (hints.language)
        return take_language(path, hints.language, request, error);
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        const char *separator = i + 1 < COUNT_OF(LANGUAGES) ? ", " : " and ";
        buffer_format(&suffixes, "%s%s", i == 0 ? "" : separator, *LANGUAGES[i]->suffixes);
    }
    return request->language ||
           fail(error, "%s: only %s sources are built; give anything else as a command after --",
                path, suffixes.data);
}

struct program_request request_command(char *const *command) {
    const char *runtime = file_name(*command);
    const size_t length = strcspn(runtime, "0123456789");
    const struct language *of_script = language_of(runtime);
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++)
        for (const char *const *name = LANGUAGES[i]->runtime.names; *name; name++)
            if (length == strcspn(*name, "3") && strncmp(runtime, *name, length) == 0)
                return (struct program_request){.language = LANGUAGES[i], .command = command};
    return (struct program_request){.language = of_script ? of_script : &c_language,
                                    .command = command};
}

const struct crash_style *crash_style_of(const struct program *program, const char *errors) {
    for (size_t i = 0; !program->text && i < COUNT_OF(LANGUAGES); i++) {
        const struct crash_style *style = LANGUAGES[i]->crash_style;
        if (style &&
            (style->find_exception
                 ? style->find_exception(errors)
                 : strstr(errors, style->report_mark ? style->report_mark : style->out_of_memory)))
            return style;
    }
    return program->request.language->crash_style;
}

bool runs_variant(const struct program_request *request) {
    const struct language *language = request->language;
    const char *variant = language->allowance.variant;
    const char *chosen = language->runtime.variable ? getenv(language->runtime.variable) : NULL;
    const char *runtime = request->command ? *request->command : chosen;
    g_autofree char *path = runtime ? find_executable(runtime) : NULL;
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    return runtime && variant && strstr(real ? file_name(real) : runtime, variant);
}

struct allowance allowance_of(const struct program_request *request) {
    struct allowance allowance = request->language->allowance;
    if (runs_variant(request))
        allowance.extra_memory_mb = allowance.variant_memory_mb;
    return allowance;
}

const struct limits PARSER_LIMITS = {.cpu_seconds = 20, .memory_bytes = 2L << 30};
