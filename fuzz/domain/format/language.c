/* A format as a program: the interpreter, with a copy of its text. */
#include "domain/format/language.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "domain/format/format.h"
#include "run/build.h"

static bool build(struct program *program, struct error *error) {
    g_autofree struct format *format = allocate(sizeof *format);
    g_autofree char *interpreter = find_helper("format");
    program->source_name =
        format_text(is_checktestdata(program->name) ? "format.ctd" : "format.txt");
    if (!parse_format(program->text, program->name, format, error) ||
        !write_scratch_file(program, program->source_name, program->text, error))
        return false;
    if (!interpreter)
        return fail(error, "the helper that runs formats is missing: install sharkfuzz again");
    g_autofree char *path = format_text("%s/%s", program->scratch, program->source_name);
    describe_served(program, &program->builds->plain, interpreter, path);
    return true;
}

static const struct language format_language = {.build = build};

bool is_format_text(const char *format) {
    return strpbrk(format, ":(\"") && access(format, F_OK) != 0;
}

struct program_request request_format(const char *format) {
    const bool is_text = is_format_text(format);
    return (struct program_request){.language = &format_language,
                                    .source = is_text ? "--format" : format,
                                    .text = is_text ? format : NULL,
                                    .purpose = FOR_READING};
}
