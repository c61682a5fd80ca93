/* Java: compiled under the name that its public class needs, together with the warm server. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "runner/build.h"
#include "runner/source.h"

#define LAUNCHER "SharkfuzzMain"

/* What a compact source may use without saying so. All of it goes on one line. */
#define COMPACT_IMPORTS                                                                            \
    "import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; "      \
    "import java.util.stream.*; import java.nio.file.*; "
#define IO_CLASS                                                                                   \
    "final class IO { private static java.io.BufferedReader in;\n"                                 \
    "static void print(Object o) { System.out.print(o); System.out.flush(); }\n"                   \
    "static void println(Object o) { System.out.println(o); }\n"                                   \
    "static void println() { System.out.println(); }\n"                                            \
    "static String readln(String prompt) { print(prompt); return readln(); }\n"                    \
    "static String readln() { try { if (in == null) in = new java.io.BufferedReader(\n"            \
    "new java.io.InputStreamReader(System.in)); return in.readLine(); }\n"                         \
    "catch (java.io.IOException e) { throw new java.io.IOError(e); } } }\n"

struct command_line java_command(const struct program *program, const char *java) {
    struct command_line command = scratch_command(program);
    strings_add(&command.arguments, java);
    strings_format(&command.arguments, "-Xmx%ldm", program->memory_limit_mb);
    STRINGS_ADD(&command.arguments, "-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp", "classes");
    if (program->request.runtime_flags)
        strings_add_all(&command.arguments, program->request.runtime_flags);
    return command;
}

/* Spells out what Java 25 lets a source leave unsaid, so that any JDK takes it. Lines keep their
 * numbers. The caller frees the text. */
static char *in_classic_form(const char *text, struct java_names *names) {
    struct buffer classic = {0};
    buffer_add(&classic, text, names->body_start);
    for (char *module = classic.data; (module = strstr(module, "import module "));)
        memset(module, ' ', strcspn(module, ";") + (strchr(module, ';') != NULL));
    if (names->is_compact || strstr(text, "import module "))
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

static bool add_source(struct program *program, const char *asset, struct build_step *step,
                       struct error *error) {
    strings_format(&step->command.arguments, "server/%s", file_name(asset));
    return write_scratch_asset(program, "server/", asset, error);
}

static bool compile(struct program *program, const char *javac, struct error *error) {
    struct build_step step = {scratch_command(program), "classes"};
    STRINGS_ADD(&step.command.arguments, javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                "-J-XX:-UsePerfData", "-J-Xss64m", "-encoding", "UTF-8", "-nowarn", "-proc:none",
                "-d", "classes", program->source_name);
    /* So that one compile names every error. */
    STRINGS_ADD(&step.command.arguments, "-Xmaxerrs", "5000", "-XDshould-stop.ifError=FLOW");
    bool is_ready = add_source(program, "fuzz/runner/servers/SharkfuzzServer.java", &step, error);
    for (const char *const *extra = program->request.support; is_ready && extra && *extra; extra++)
        is_ready = add_source(program, *extra, &step, error);
    if (!is_ready)
        build_cancel(&step);
    return is_ready && build_now(program, &step, error);
}

bool build_java(struct program *program, struct error *error) {
    char *code = without_comments(program->text, false);
    struct java_names names = find_java_names(code);
    char *text = in_classic_form(program->text, &names);
    char *javac = find_tool(&program->language->compiler, error);
    char *java = javac ? find_tool(&program->language->runtime, error) : NULL;
    program->source_name = format_text("%s.java", names.file);
    const bool built =
        java && write_scratch_file(program, program->source_name, text, error) &&
        compile(program, javac, error) &&
        (*names.main_class || fail(error, "%s: no class has a main method", program->name));
    if (built) {
        struct executable *executable = &program->builds->plain;
        executable->plain = java_command(program, java);
        executable->warm = java_command(program, java);
        strings_add(&executable->plain.arguments, names.main_class);
        STRINGS_ADD(&executable->warm.arguments, "sharkfuzz.SharkfuzzServer", names.main_class);
    }
    free(code);
    free(text);
    free(javac);
    free(java);
    return built;
}
