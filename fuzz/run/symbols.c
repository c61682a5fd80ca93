#include "run/symbols.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/files.h"
#include "run/executable.h"

static char **ask_addr2line(const char *program, const char *const *options,
                            const uintptr_t *offsets, size_t count) {
    struct executable tool = {0};
    struct run run = {0};
    AUTO_BUFFER input = {0};
    for (size_t i = 0; i < count; i++)
        buffer_format(&input, "%" PRIxPTR "\n", offsets[i]);
    STRINGS_ADD(&tool.plain.arguments, "addr2line", "--exe", program);
    strings_add_all(&tool.plain.arguments, options);
    executable_run(
        &tool,
        (struct request){.input = &input, .limits = {.cpu_seconds = 30, .memory_bytes = 4L << 30}},
        &run);
    /* Under ASan, g_strsplit measures the whole rest of the text for each line. */
    char **lines = g_strsplit_set(buffer_text(&run.output), "\n", 0);
    run_free(&run);
    executable_free(&tool);
    return lines;
}

int *lines_in_source(const char *program, const char *source_name, const uintptr_t *addresses,
                     size_t count) {
    g_auto(GStrv) places = ask_addr2line(
        program, (const char *const[]){"--addresses", "--inlines", "--basenames", NULL}, addresses,
        count);
    g_autofree char *ours = format_text("%s:", source_name);
    int *lines = allocate((count + 1) * sizeof *lines);
    size_t seen = 0;
    for (char **place = places; *place; place++)
        if (seen > 0 && has_prefix(*place, ours) && !lines[seen - 1])
            lines[seen - 1] = (int)strtol(*place + strlen(ours), NULL, 10);
        else if (seen < count && has_prefix(*place, "0x") && !strchr(*place, ':'))
            seen++;
    return lines;
}

void name_places(const char *program, const uintptr_t *offsets, size_t count,
                 struct strings *places) {
    g_autofree char *here = g_get_current_dir();
    g_auto(GStrv) lines = ask_addr2line(
        program, (const char *const[]){"--functions", "--demangle", NULL}, offsets, count);
    const size_t known = g_strv_length(lines) / 2;
    for (size_t i = 0; i < count; i++) {
        char *place = i < known ? lines[2 * i + 1] : "";
        const char *colon = strrchr(place, ':');
        if (!colon || *place == '?' || strtol(colon + 1, NULL, 10) == 0) {
            strings_add(places, "");
            continue;
        }
        g_autofree char *file = g_strndup(place, (size_t)(colon - place));
        g_autofree char *shown =
            has_prefix(file, here) ? relative_path(here, file) : g_strdup(file);
        strings_format(places, "%s:%ld in %s", shown, strtol(colon + 1, NULL, 10), lines[2 * i]);
    }
}

void name_frames(struct buffer *report) {
    g_autoptr(GRegex) frame = g_regex_new("^ +#\\d+ 0x\\w+ +\\((.+)\\+0x(\\w+)\\)", 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit_set(buffer_text(report), "\n", 0);
    g_autofree uintptr_t *offsets = allocate((g_strv_length(lines) + 1) * sizeof *offsets);
    g_autofree char *program = NULL;
    AUTO_STRINGS places = {0};
    size_t count = 0;
    for (char **line = lines; *line; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(frame, *line, 0, &match))
            continue;
        g_autofree char *module = g_match_info_fetch(match, 1);
        g_autofree char *offset = g_match_info_fetch(match, 2);
        if (!program && !strstr(file_name(module), ".so"))
            program = g_strdup(module);
        offsets[count++] = g_strcmp0(module, program) == 0 ? strtoull(offset, NULL, 16) : 0;
        **line = '\1';
    }
    if (!program)
        return;
    name_places(program, offsets, count, &places);
    buffer_clear(report);
    for (char **line = lines, **place = places.items; *line; line++)
        if (**line != '\1')
            buffer_format(report, "%s\n", *line);
        else if (**place++ && !strstr(place[-1], "/command_main.c:")) /* which is ours */
            buffer_format(report, "    at %s\n", place[-1]);
}
