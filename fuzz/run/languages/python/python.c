/* Python: checked for syntax, then run by the interpreter itself and not through a slow shim. */
#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/files.h"
#include "run/build.h"
#include "run/languages/languages.h"
#include "run/neighbours.h"

#define HERE "fuzz/run/languages/python/"
#define SERVER ".sharkfuzz/fork_server.py"

#define TEXT ".sharkfuzz/source/text"

/* Python looks for modules beside the file that a link leads to. So a solution called copy.py is a
 * link, and does not hide the library's module. */
static bool write_source(const struct program *program, const char *text, struct error *error) {
    g_autofree char *link = g_build_filename(program->scratch, program->source_name, NULL);
    return write_scratch_file(program, TEXT, text, error) &&
           (symlink(TEXT, link) == 0 || fail(error, "%s: %s", link, strerror(errno)));
}

/* With no `action`, it runs without the server. */
static struct command_line python_command(const struct program *program,
                                          const struct strings *python, const char *action,
                                          const char *plug_in) {
    struct command_line command = scratch_command(program);
    strings_add_all(&command.arguments, (const char *const *)python->items);
    STRINGS_ADD(&command.arguments, "-E", "-B");
    if (action) {
        strings_format(&command.arguments, "%s/" SERVER, program->scratch);
        strings_add(&command.arguments, action);
    }
    strings_format(&command.arguments, "%s/%s", program->scratch, program->source_name);
    STRINGS_ADD(&command.arguments, action ? file_name(plug_in ? plug_in : "") : NULL);
    return command;
}

/* The first support file, if any, is a plug-in of the server. */
static bool build(struct program *program, struct error *error) {
    struct executable *executable = &program->builds->plain;
    const char *plug_in = kit_of(program)->support ? *kit_of(program)->support : NULL;
    g_autofree char *text = format_text("%s", program->text);
    AUTO_STRINGS python = {0};
    AUTO_BUFFER interpreter = {0};
    program->source_name = format_text("%s", file_name(program->name));
    mask_comments(python_language.lexicon, text);
    if (!add_tool(&python_language.runtime, &python, NULL, error) ||
        !write_source(program, text, error) ||
        !write_scratch_asset(program, ".sharkfuzz/", HERE "fork_server.py", error) ||
        (plug_in && !write_scratch_asset(program, ".sharkfuzz/", plug_in, error)))
        return false;
    struct build_step check = {.command = python_command(program, &python, "check", NULL),
                               .output = &interpreter};
    if (!build_now(program, &check, error))
        return false;
    if (interpreter.length > 0 && python.count == 1) {
        strings_free(&python);
        strings_add(&python, interpreter.data);
    }
    link_neighbours(program);
    executable->plain = python_command(program, &python,
                                       plug_in || program->has_neighbours ? "run" : NULL, plug_in);
    executable->warm = python_command(program, &python, "serve", plug_in);
    if (!program->has_neighbours) /* which would keep their globals */
        executable->screening = python_command(program, &python, "screen", plug_in);
    return true;
}

/* It is the first line after the last traceback's indented ones. */
static const char *find_exception(const char *errors) {
    const char *line = g_strrstr(errors, "Traceback (most recent call last)");
    while (line && (line = strchr(line, '\n')) && *++line == ' ')
        continue;
    return line;
}

static bool parse(const struct program *program, const struct buffer *text, struct run *run,
                  struct error *error) {
    const struct program_request request = {.language = program->request.language,
                                            .source = HERE "outline.py",
                                            .text = asset_text(HERE "outline.py"),
                                            .purpose = FOR_PARSING};
    struct program parser;
    const bool is_open = program_open(&parser, &request, error);
    if (is_open)
        executable_run(&parser.builds->plain,
                       (struct request){.input = text, .limits = PARSER_LIMITS, .way = WAY_FRESH},
                       run);
    program_close(&parser);
    return is_open;
}

static const struct kit KITS[PURPOSES] = {[FOR_GENERATING] = {LIST(HERE "record_random.py")},
                                          [FOR_MUTANTS] = {LIST(HERE "switchboard.py")},
                                          [FOR_CHECKED_MUTANTS] = {LIST(HERE "switchboard.py")},
                                          [FOR_METERING] = {LIST(HERE "meter.py")}};

static const struct dialect DIALECT = {
    .parse = parse,
    .is_indented = true,
    .both = "and",
    .either = "or",
    .negation = "not ",
    .yes = "True",
    .no = "False",
    .quotient = "//",
    .ending = "",
    .nothing = "pass",
    .else_if = "elif",
    .if_form = "if $1:",

    .separate_rows = "[$1 for _ in range($2)]",
    .copies = LIST("set($1)", "sorted($1)", "$1[::-1]", "$1[:]", "$1[1:]", "$1[:-1]",
                   "[row[:] for row in $1]", "[[cell[:] for cell in row] for row in $1]"),
    .conversions = LIST("int($1)", "abs($1)", "max($1, 0)", "-$1"),
    .extremes = LIST("max($1, $2)", "min($1, $2)"),
    .printings =
        LIST("*$1", "*$1, sep=\"\"", "*$1, sep=\"\\n\"", "len($1)", "$1, sep=\"\"", "$1.upper()"),
    .parts = LIST(":$1", ":$1 + 1", "$1:"),
    .length = "len($1)",
    .printers = "print",
    .print_word = "print(\"$1\")",
    .print_value = "print($1)",
    .range = "range",
    .reversed = "reversed($1)",
    .collection_mark = '['};

const struct lexicon python_lexicon = {
    .comments = {{"#", "\n"}},
    .quotes = {{"'''", "'''"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}}};

static const struct crash_style CRASHES = {.out_of_memory = "MemoryError",
                                           .find_exception = find_exception,
                                           .in_thread = "Exception in thread ",
                                           .line_mark = "\", line ",
                                           .report_mark = "Traceback (most recent call last)"};

const struct language python_language = {
    .suffixes = {".py", ".py3"},
    .codes = "python3 python3numpy",
    .allowance = {.time_factor = 3,
                  .extra_seconds = 2,
                  .memory_factor = 2,
                  .extra_memory_mb = 32,
                  .variant = "pypy",
                  .variant_memory_mb = 128},
    .runtime = {.variable = "SHARKFUZZ_PYTHON",
                .names = {"python3", "python", "pypy3"},
                .package = "python3"},
    .build = build,
    .kits = KITS,
    .screens_loosely = true,
    .lexicon = &python_lexicon,
    .importers = "import from",
    .file_changers =
        "open FileIO os shutil subprocess pathlib tempfile logging sqlite3 shelve ctypes exec eval "
        "__import__ save savetxt tofile",
    .file_openers = "open",
    .crash_style = &CRASHES,
    .dialect = &DIALECT};
