/* Java: compiled under the name that its public class needs, together with the warm server. */
#include <stdlib.h>

#include "base/assets.h"
#include "base/files.h"
#include "runner/language.h"
#include "runner/source.h"

#define SERVER_SOURCE "server/SharkfuzzServer.java"

static struct command_line java_command(const struct program *program, const char *java) {
    struct command_line command = scratch_command(program);
    char *heap = format_text("-Xmx%ldm", program->memory_limit_mb);
    STRINGS_ADD(&command.arguments, java, heap, "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp", "classes");
    free(heap);
    return command;
}

static bool compile(const struct program *program, const struct source *source,
                    struct error *error) {
    const char *javac = find_tool("SHARKFUZZ_JAVAC", (const char *const[]){"javac", NULL},
                                  "default-jdk-headless", error);
    if (!javac || !write_scratch_file(program, program->source_name, source->text, error) ||
        !write_scratch_file(program, SERVER_SOURCE,
                            asset_text("fuzz/runner/servers/SharkfuzzServer.java"), error))
        return false;
    struct command_line command = scratch_command(program);
    STRINGS_ADD(&command.arguments, javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d",
                "classes", program->source_name, SERVER_SOURCE);
    return run_tool(&command, source, NULL, error);
}

static bool build(struct program *program, const struct source *source, struct error *error) {
    const struct java_names names = find_java_names(source->code);
    program->source_name = format_text("%s.java", names.file);
    if (!compile(program, source, error))
        return false;
    if (!*names.main_class)
        return fail(error, "%s: no class has a main method", source->path);
    const char *java = find_tool("SHARKFUZZ_JAVA", (const char *const[]){"java", NULL},
                                 "default-jdk-headless", error);
    if (!java)
        return false;
    struct executable *executable = &program->builds->plain;
    executable->plain = java_command(program, java);
    executable->warm = java_command(program, java);
    strings_add(&executable->plain.arguments, names.main_class);
    STRINGS_ADD(&executable->warm.arguments, "sharkfuzz.SharkfuzzServer", names.main_class);
    return true;
}

/* The heap has the problem's limit to itself. */
const struct language java_language = {
    .time_factor = 2, .extra_seconds = 1, .extra_memory_mb = 256, .build = build};
