#include "diff/lines.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "run/build.h"
#include "run/languages/languages.h"
#include "run/lexer.h"

struct nesting {
    int braces, brackets;
    struct lexeme before, callee;
    const char *function;
};

/* Branches of an #if may each open a brace, so one at the start of a line closes them all. */
static void follow(struct nesting *nesting, struct lexeme at, bool starts_line) {
    if (lexeme_is(at, "(") && nesting->brackets++ == 0)
        nesting->callee = nesting->before;
    nesting->brackets -= nesting->brackets > 0 && lexeme_is(at, ")");
    if (lexeme_is(at, "{") && nesting->before.kind != LEXEME_QUOTED && nesting->braces++ == 0 &&
        lexeme_is(nesting->before, ")")) {
        g_autofree char *name = g_strndup(nesting->callee.start, (size_t)nesting->callee.length);
        nesting->function = g_intern_string(name);
    }
    if (lexeme_is(at, "}") && (starts_line || --nesting->braces <= 0))
        *nesting = (struct nesting){.callee = {.start = ""}};
    nesting->before = at;
}

/* Returns how many there are, with line 0. */
static int split_lines(const char *text, struct line **lines, struct buffer *all_tokens) {
    struct nesting nesting = {.before = {.start = ""}, .callee = {.start = ""}};
    struct lexeme at = lexeme_at(&braces_lexicon, text);
    AUTO_BUFFER tokens = {0};
    bool is_directive = false;
    int count = 1;
    *lines = allocate(((size_t)line_at(text, strlen(text)) + 1) * sizeof **lines);
    (*lines)[0].tokens = "";
    for (const char *start = text; *start; count++) {
        const char *end = strchrnul(start, '\n');
        const char *function = nesting.function;
        const bool is_in_braces = nesting.braces > 0;
        bool is_continued = false;
        for (buffer_clear(&tokens); at.kind && at.start < end;
             at = lexeme_after(&braces_lexicon, at)) {
            follow(&nesting, at, at.start == start);
            function = function ? function : nesting.function;
            is_directive |= tokens.length == 0 && lexeme_is(at, "#");
            is_continued = lexeme_is(at, "\\");
            if (is_continued)
                continue;
            buffer_format(&tokens, " %.*s", at.length, at.start);
            /* In a directive a space can matter, as before the bracket of a macro. */
            buffer_format(
                all_tokens, "%c%.*s",
                is_directive && at.start > text && !strchr(" \t\r\n/", at.start[-1]) ? '\1' : ' ',
                at.length, at.start);
        }
        g_strdelimit(tokens.data ? tokens.data : (char[]){""}, "\n", ' ');
        (*lines)[count] = (struct line){.tokens = g_intern_string(buffer_text(&tokens)),
                                        .function = function,
                                        .is_in_braces = is_in_braces || function};
        buffer_add_text(all_tokens, is_directive && !is_continued ? "\n" : "");
        is_directive &= is_continued || nesting.before.start + nesting.before.length > end;
        start = end + (*end != '\0');
    }
    return count;
}

static bool mark_changes(const struct project *project, struct comparison_of_lines *comparison,
                         struct error *error) {
    struct command_line command = {0};
    struct launch launch;
    struct run run = {0};
    bool is_well = true;
    STRINGS_ADD(&command.arguments, "diff", "--text",
                "--unchanged-line-format=", "--old-line-format=0 %dn ", "--new-line-format=1 %dn ");
    for (enum side side = NEW; side < SIDES; side++) {
        AUTO_BUFFER text = {0};
        for (int i = 1; i < comparison->count[side]; i++)
            buffer_format(&text, "%s\n", comparison->lines[side][i].tokens);
        strings_format(&command.arguments, "%s/tokens-%d", project->folder, side);
        is_well &= write_file(command.arguments.items[command.arguments.count - 1],
                              buffer_text(&text), WRITE_QUICKLY, error);
    }
    launch_start(&launch, &command, NULL, NULL);
    launch_finish(&launch, TOOL_LIMITS, &run);
    for (char *at = run.output.data; at && *at; at++) {
        const enum side side = strtol(at, &at, 10) ? OLD : NEW;
        struct line *line = &comparison->lines[side][strtol(at, &at, 10)];
        line->is_changed = *line->tokens != '\0';
    }
    is_well = is_well &&
              (run.output.length > 0 || ended_well(&run) ||
               fail(error, "diff, of the package diffutils, failed: %s", buffer_text(&run.errors)));
    run_free(&run);
    command_line_free(&command);
    return is_well;
}

const struct comparison_of_lines *compare_lines(const struct project *project, const char *path,
                                                const char *old_path, struct error *error) {
    static GHashTable *known;
    const char *const paths[SIDES] = {path, old_path};
    g_autofree char *key = format_text("%s\n%s", path ? path : "", old_path ? old_path : "");
    known = known ? known : g_hash_table_new(g_str_hash, g_str_equal);
    struct comparison_of_lines *comparison = g_hash_table_lookup(known, key);
    if (comparison)
        return comparison;
    AUTO_BUFFER tokens = {0};
    AUTO_BUFFER old_tokens = {0};
    g_hash_table_insert(known, g_steal_pointer(&key), comparison = allocate(sizeof *comparison));
    for (enum side side = NEW; side < SIDES; side++) {
        AUTO_BUFFER text = {0};
        if (paths[side] && !read_file(paths[side], LARGE_FILE_BYTES, &text, error))
            return NULL;
        comparison->count[side] = split_lines(buffer_text(&text), &comparison->lines[side],
                                              side == NEW ? &tokens : &old_tokens);
    }
    comparison->has_other_tokens = strcmp(buffer_text(&tokens), buffer_text(&old_tokens)) != 0;
    return !comparison->has_other_tokens || mark_changes(project, comparison, error) ? comparison
                                                                                     : NULL;
}

bool mentions_any(const char *tokens, const json_t *names) {
    g_auto(GStrv) words = g_strsplit(tokens, " ", 0);
    for (char **word = words; *word; word++)
        if (json_object_get(names, *word))
            return true;
    return false;
}

void add_changed_names(const json_t *index, const json_t *old_index, json_t *names) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (json_object_get(index, "constants"), name, value)
        if (!json_equal(value, look_up(old_index, "constants", name)))
            json_object_set_new(names, name, json_true());
    for (size_t count = SIZE_MAX; count != json_object_size(names);) {
        count = json_object_size(names);
        json_object_foreach (json_object_get(index, "macros"), name, value)
            if (strcmp(text_at(value, "text"),
                       text_at(look_up(old_index, "macros", name), "text")) != 0 ||
                mentions_any(text_at(value, "text"), names))
                json_object_set_new(names, name, json_true());
    }
}
