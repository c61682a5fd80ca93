/* Java: compiled under the name that its public class needs, together with the warm server. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/files.h"
#include "run/build.h"
#include "run/languages/java/names.h"
#include "run/languages/languages.h"
#include "run/neighbours.h"

#define HERE "fuzz/run/languages/java/"
#define LAUNCHER "SharkfuzzMain"

/* What a compact source may use without saying so. All of it goes on one line. */
#define COMPACT_IMPORTS                                                                            \
    "import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; "      \
    "import java.util.stream.*; import java.util.regex.*; import java.util.concurrent.*; "         \
    "import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*; "                  \
    "import java.util.zip.*; import java.nio.*; import java.nio.channels.*; "                      \
    "import java.nio.charset.*; import java.nio.file.*; import java.text.*; import java.time.*; "  \
    "import java.time.format.*; import java.time.temporal.*; import java.lang.reflect.*; "         \
    "import java.lang.invoke.*; import java.lang.ref.*; import java.lang.annotation.*; "           \
    "import java.net.*; import java.security.*; "
#define IO_CLASS                                                                                   \
    "final class IO { private static java.io.BufferedReader in;\n"                                 \
    "static void print(Object o) { System.out.print(o); System.out.flush(); }\n"                   \
    "static void println(Object o) { System.out.println(o); }\n"                                   \
    "static void println() { System.out.println(); }\n"                                            \
    "static String readln(String prompt) { print(prompt); return readln(); }\n"                    \
    "static String readln() { try { if (in == null) in = new java.io.BufferedReader(\n"            \
    "new java.io.InputStreamReader(System.in)); return in.readLine(); }\n"                         \
    "catch (java.io.IOException e) { throw new java.io.IOError(e); } } }\n"

static struct command_line java_command(const struct program *program, const struct strings *java) {
    struct command_line command = scratch_command(program);
    strings_add_all(&command.arguments, (const char *const *)java->items);
    strings_format(&command.arguments, "-Xmx%ldm", program->request.heap_mb);
    STRINGS_ADD(&command.arguments, JVM_FLAGS, "-cp");
    strings_format(&command.arguments, "%s/%s", program->scratch, java_language.product);
    strings_add_all(&command.arguments, kit_of(program)->runtime_flags);
    return command;
}

/* Spells out what Java 25 lets a source leave unsaid, so that any JDK takes it. Lines keep their
 * numbers. The caller frees the text. */
static char *in_classic_form(const char *text, struct java_names *names) {
    struct buffer classic = {0};
    buffer_add(&classic, text, names->body_start);
    for (char *module = classic.data; (module = strstr(module, "import module "));)
        memset(module, ' ', strcspn(module, ";") + (strchr(module, ';') != NULL));
    if (names->is_compact || code_has(&braces_lexicon, text, "import module "))
        buffer_add_text(&classic, COMPACT_IMPORTS);
    buffer_format(&classic, names->is_compact ? "final class Main { %s\n}\n" : "%s\n",
                  text + names->body_start);
    if (names->uses_io_class)
        buffer_add_text(&classic, IO_CLASS);
    if (names->has_classic_main || !*names->main_class)
        return classic.data;
    char *dot = strrchr(names->main_class, '.');
    char *simple_name = dot ? dot + 1 : names->main_class;
    for (char *dollar = simple_name; (dollar = strchr(dollar, '$'));)
        *dollar = '.';
    buffer_format(&classic,
                  "class " LAUNCHER " { public static void main(String[] a) throws Throwable { "
                  "%s%s%s.main(%s); } }\n",
                  names->main_is_static ? "" : "new ", simple_name,
                  names->main_is_static ? "" : "()", names->main_takes_arguments ? "a" : "");
    format_into(simple_name, sizeof names->main_class - (size_t)(simple_name - names->main_class),
                LAUNCHER);
    return classic.data;
}

/* Kept for as long as the process. The request is as Tools.java says. */
static const struct run *ask_tools(const struct buffer *request, double deadline,
                                   struct error *error) {
    static struct program tools;
    const struct program_request wanted = {.language = &java_language,
                                           .source = HERE "Tools.java",
                                           .text = asset_text(HERE "Tools.java"),
                                           .purpose = FOR_PARSING,
                                           .heap_mb = 1024};
    if (!program_is_open(&tools) && !program_open(&tools, &wanted, error)) {
        program_close(&tools);
        return NULL;
    }
    struct limits limits = PARSER_LIMITS;
    limits.deadline = deadline;
    tools.builds->run.keeps_all_errors = true;
    return program_run(&tools, (struct request){.input = request, .limits = limits});
}

static bool compile_in_tools(struct program *program, const struct strings *arguments,
                             struct error *error) {
    AUTO_BUFFER request = {0};
    buffer_add_text(&request, "compile");
    for (size_t i = 0; i < arguments->count; i++)
        buffer_format(&request, "%c%s", '\0', arguments->items[i]);
    const struct run *run = ask_tools(&request, program->request.deadline, error);
    if (!run)
        return false;
    buffer_add_text(&program->diagnostics, buffer_text(&run->errors));
    hide_scratch(program, &program->diagnostics);
    return (ended_well(run) && strcmp(buffer_text(&run->output), "0") == 0) ||
           fail(error, "%s does not compile:\n%s", program->name,
                buffer_text(&program->diagnostics));
}

static bool add_source(struct program *program, const char *asset, const char *folder,
                       struct strings *arguments, struct error *error) {
    strings_format(arguments, "%s.sharkfuzz/%s", folder, file_name(asset));
    return write_scratch_asset(program, ".sharkfuzz/", asset, error);
}

/* A search compiles many edited forms, one after another. */
static bool compile(struct program *program, const struct strings *javac, struct error *error) {
    const bool is_warm =
        program->request.original && program->request.purpose != FOR_METERING && javac->count == 1;
    g_autofree char *folder = is_warm ? format_text("%s/", program->scratch) : g_strdup("");
    AUTO_STRINGS arguments = {0};
    STRINGS_ADD(&arguments, "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp",
                *folder ? folder : ".", "-d");
    strings_format(&arguments, "%s%s", folder, java_language.product);
    strings_format(&arguments, "%s%s", folder, program->source_name);
    /* So that one compile names every error. */
    STRINGS_ADD(&arguments, "-Xmaxerrs", "5000", "-XDshould-stop.ifError=FLOW");
    strings_add_all(&arguments, kit_of(program)->compiler_flags);
    bool is_ready = add_source(program, HERE "SharkfuzzServer.java", folder, &arguments, error) &&
                    add_source(program, HERE "KeptClasses.java", folder, &arguments, error);
    for (const char *const *extra = kit_of(program)->support; is_ready && extra && *extra; extra++)
        is_ready = add_source(program, *extra, folder, &arguments, error);
    link_neighbours(program);
    if (!is_ready || is_warm)
        return is_ready && compile_in_tools(program, &arguments, error);
    struct build_step step = {.command = scratch_command(program),
                              .product = java_language.product};
    strings_add_all(&step.command.arguments, (const char *const *)javac->items);
    STRINGS_ADD(&step.command.arguments, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                "-J-XX:-UsePerfData", "-J-Xss64m");
    strings_add_all(&step.command.arguments, (const char *const *)arguments.items);
    return build_now(program, &step, error);
}

static bool build(struct program *program, struct error *error) {
    struct executable *executable = &program->builds->plain;
    struct java_names names = find_java_names(program->text);
    g_autofree char *text = in_classic_form(program->text, &names);
    AUTO_STRINGS javac = {0};
    AUTO_STRINGS java = {0};
    program->source_name = format_text("%s.java", names.file);
    mask_comments(java_language.lexicon, text);
    if (!add_tool(&java_language.compiler, &javac, NULL, error) ||
        !add_tool(&java_language.runtime, &java, NULL, error) ||
        !write_scratch_file(program, program->source_name, text, error) ||
        !compile(program, &javac, error))
        return false;
    executable->plain = java_command(program, &java);
    executable->warm = java_command(program, &java);
    strings_add(&executable->plain.arguments, names.main_class);
    STRINGS_ADD(&executable->warm.arguments, "sharkfuzz.SharkfuzzServer", names.main_class);
    executable->screening = java_command(program, &java);
    STRINGS_ADD(&executable->screening.arguments, "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:-PrintWarnings", "-Xverify:none", "-XX:TieredStopAtLevel=1",
                "-Dsharkfuzz.loading=sharkfuzz.KeptClasses", "sharkfuzz.SharkfuzzServer",
                names.main_class);
    return *names.main_class || fail(error, "%s: no class has a main method", program->name);
}

static const char *find_exception(const char *errors) {
    const char *thread = strstr(errors, "Exception in thread \"");
    return thread && (thread = strstr(thread, "\" ")) ? thread + strlen("\" ") : NULL;
}

const struct crash_style jvm_crashes = {.out_of_memory = "OutOfMemoryError",
                                        .find_exception = find_exception,
                                        .in_thread = "Exception in thread "};

static bool parse(const struct program *program, const struct buffer *text, struct run *run,
                  struct error *error) {
    (void)program;
    AUTO_BUFFER request = {0};
    buffer_format(&request, "outline%c%s", '\0', buffer_text(text));
    const struct run *answer = ask_tools(&request, 0, error);
    if (answer) {
        *run = (struct run){.ending = answer->ending, .status = answer->status};
        buffer_add_text(&run->output, buffer_text(&answer->output));
    }
    return answer != NULL;
}

#define MUTANT_KIT                                                                                 \
    {                                                                                              \
        LIST(HERE "Switchboard.java"),                                                             \
            .runtime_flags = LIST("-XX:MaxJavaStackTraceDepth=1", "-XX:CompileCommand=quiet",      \
                                  "-XX:CompileCommand=dontinline,sharkfuzz*::at",                  \
                                  "-XX:-DontCompileHugeMethods")                                   \
    }

/* The compiler's tree API gives no tokens, so the outline takes them from its scanner. */
#define OPENED(package) ("--add-exports=jdk.compiler/com.sun.tools.javac." package "=ALL-UNNAMED")
#define SCANNER OPENED("api"), OPENED("parser"), OPENED("util")
/* The JDK's own library for class files. Where one lacks it, work is not counted but timed. */
#define ASM "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED"

static const struct kit KITS[PURPOSES] = {
    [FOR_MUTANTS] = MUTANT_KIT,
    [FOR_CHECKED_MUTANTS] = MUTANT_KIT,
    [FOR_METERING] = {LIST(HERE "Meter.java"), LIST(ASM),
                      LIST(ASM, "-Dsharkfuzz.rewriting=sharkfuzz.Meter")},
    [FOR_PARSING] = {LIST(HERE "Outline.java", HERE "Types.java"), LIST(SCANNER),
                     LIST(SCANNER, "-XX:TieredStopAtLevel=1")}};

static const struct dialect DIALECT = {
    .parse = parse,
    .switching = &(const struct switching){.calls = "sharkfuzz.Switchboard.",
                                           .joint = " && ",
                                           .truth = "",
                                           .max_variants = 5500,
                                           .function_bytes = 75000,
                                           .too_large = "code too large",
                                           .starts_slowly = true},
    .is_typed = true,
    BRACES_WORDS,
    .yes = "true",
    .no = "false",

    .copies = LIST("$1.clone()"),
    .conversions = LIST("(int)$1", "(long)$1", "Math.abs($1)", "Math.max($1, 0)", "-$1"),
    .extremes = LIST("Math.max($1, $2)", "Math.min($1, $2)"),
    .widened = "(long)$1",
    .made_real = "(double)$1",
    .printings = LIST("$1 + \" \"", "$1.toUpperCase()"),
    .parts = LIST("0, $1", "$1, $1 + 1"),
    .length = "$1.length()",
    .printers = "print println printf",
    .print_word = "System.out.println(\"$1\")",
    .print_value = "System.out.println($1)",
    .inferred = "var",
    .sameness = "$1.equals($2)",
    .wider_types =
        (const char *const[][2]){{"int", "long"}, {"float", "double"}, {"short", "int"}, {NULL}},
    .collection_mark = '<'};

const struct language java_language = {.suffixes = {".java"},
                                       .codes = "java",
                                       .allowance = JVM_ALLOWANCE,
                                       .compiler = {.variable = "SHARKFUZZ_JAVAC",
                                                    .names = {"javac"},
                                                    .package = "default-jdk-headless"},
                                       .runtime = JVM_TOOL,
                                       .product = "classes",
                                       .build = build,
                                       .kits = KITS,
                                       .screens_loosely = true,
                                       .lexicon = &braces_lexicon,
                                       .file_changers =
                                           "File Files FileWriter FileOutputStream "
                                           "RandomAccessFile FileChannel PrintStream PrintWriter "
                                           "Formatter Runtime ProcessBuilder",
                                       .file_openers = JVM_OPENERS,
                                       .crash_style = &jvm_crashes,
                                       .dialect = &DIALECT};
