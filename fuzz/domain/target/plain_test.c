/* Rewrites a target's body as a test in plain C, with a case's values in place of its draws. */
#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "domain/target/target.h"
#include "run/lexer.h"

struct rewriting {
    const struct drawn_case *input;
    struct buffer tables, body;
    struct strings names;
    size_t placed; /* draws */
};

static struct lexeme next(struct lexeme lexeme) {
    return lexeme_after(&braces_lexicon, lexeme);
}

/* The next comma or closing bracket that is outside any brackets from here on. */
static struct lexeme end_of_part(struct lexeme at) {
    for (int depth = 0; at.kind && (depth > 0 || !lexeme_is(at, ", ) ] }")); at = next(at))
        depth += lexeme_is(at, "( [ {") - lexeme_is(at, ") ] }");
    return at;
}

static struct lexeme closer_of(struct lexeme opener) {
    do
        opener = end_of_part(next(opener));
    while (lexeme_is(opener, ","));
    return opener;
}

static void add_literal(const struct choice *draw, struct buffer *text) {
    buffer_add_text(text, draw->kind == CHOICE_BYTES ? "(const uint8_t *)" : "");
    add_draw_value(draw, text);
}

/* A name that was drawn more than once gets a table. */
static void add_values(struct rewriting *test, const char *name, enum choice_kind kind) {
    static const char *const types[] = {[CHOICE_INTEGER] = "const int64_t ",
                                        [CHOICE_REAL] = "const double ",
                                        "const uint8_t *const ",
                                        "const bool "};
    g_autofree char *variable =
        g_strcanon(format_text("next_%s", name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    AUTO_BUFFER values = {0};
    size_t count = 0;
    FOR_CHOICES (draw, test->input)
        if (draw->kind == kind && strncmp(choice_name(draw), name, NAME_BYTES - 1) == 0) {
            buffer_add_text(&values, count++ ? ", " : "");
            add_literal(draw, &values);
        }
    if (count > 1)
        buffer_format(&test->body, "*%s++", variable);
    else
        buffer_add_text(&test->body, count ? values.data : "0");
    if (strings_contain(&test->names, name))
        return;
    strings_add(&test->names, name);
    test->placed += count;
    if (count > 1)
        buffer_format(&test->tables, "\n    %sall_%s[] = {%s};\n    %s*%s = all_%s;", types[kind],
                      variable + strlen("next_"), values.data, types[kind], variable,
                      variable + strlen("next_"));
}

static void rewrite(struct rewriting *test, struct lexeme at, const char *end);

/* In a form, $1 to $3 are the call's arguments. */
static void add_call(struct rewriting *test, const char *form, struct lexeme opener) {
    for (; *form; form++) {
        if (*form != '$') {
            buffer_add_char(&test->body, *form);
            continue;
        }
        struct lexeme start = next(opener);
        for (int skipped = *++form - '1'; skipped > 0; skipped--)
            start = next(end_of_part(start));
        rewrite(test, start, end_of_part(start).start);
    }
}

/* Returns false if the word is none of target.h's. */
static bool rewrite_call(struct rewriting *test, struct lexeme word) {
    static const char *const draws[] = {
        [CHOICE_INTEGER] = "sf_int sf_pick", [CHOICE_REAL] = "sf_real", "sf_bytes", "sf_more"};
    static const char *const forms[][2] = {
        {"SF_SAME", "assert(($1) == ($2))"},
        {"SF_NEAR", "assert(fabs(($1) - ($2)) <= ($3) * fmax(1, fabs($2)))"},
        {"SF_SAME_BYTES", "assert(memcmp($1, $2, $3) == 0)"},
        {"SF_CHECK", "assert($1)"},
        {"sf_out", "memset(malloc($1), ++filling, $1)"},
        {"sf_assume", "(void)($1)"}};
    const struct lexeme first = next(next(word));
    for (enum choice_kind kind = CHOICE_INTEGER; kind <= CHOICE_MORE; kind++)
        if (lexeme_is(word, draws[kind])) {
            g_autofree char *name = first.kind == LEXEME_QUOTED
                                        ? g_strndup(first.start + 1, (size_t)first.length - 2)
                                        : g_strdup("more");
            add_values(test, name, kind);
            return true;
        }
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (lexeme_is(word, forms[i][0])) {
            add_call(test, forms[i][1], next(word));
            return true;
        }
    return false;
}

static void rewrite(struct rewriting *test, struct lexeme at, const char *end) {
    for (const char *copied = at.start; at.kind && at.start < end; at = next(at)) {
        buffer_add(&test->body, copied, (size_t)(at.start - copied));
        if (lexeme_is(next(at), "(") && rewrite_call(test, at))
            at = closer_of(next(at));
        else
            buffer_add(&test->body, at.start, (size_t)at.length);
        copied = at.start + at.length;
    }
}

static struct lexeme body_of(const char *text, const char *name) {
    struct lexeme at = lexeme_at(&braces_lexicon, text);
    while (at.kind && !(lexeme_is(at, "SF_TARGET") && lexeme_is(next(next(at)), name)))
        at = next(at);
    return next(next(next(next(at))));
}

/* There is none if some draw is made outside the body, or under a name that is no literal. */
char *as_plain_test(const struct problem *problem, const void *input) {
    static const char raw_body[] =
        "{\n    LLVMFuzzerTestOneInput(sf_bytes(\"data\"), sf_int(\"size\"));\n}";
    const char *file = target_of(problem)->file;
    g_autofree char *name = g_strdelimit(g_strdup(problem->name), "-", '_');
    struct rewriting test = {.input = input};
    AUTO_BUFFER source = {0};
    struct error ignored;
    if (file && !read_file(file, SMALL_FILE_BYTES, &source, &ignored))
        return NULL;
    const struct lexeme opener =
        file ? body_of(source.data, problem->name) : lexeme_at(&braces_lexicon, raw_body);
    if (lexeme_is(opener, "{"))
        rewrite(&test, opener, closer_of(opener).start + 1);
    char *text =
        test.body.data && test.placed == count_choices(input, ANY_CHOICE)
            ? format_text("static void test_%s(void) {%s%s%s\n", name, buffer_text(&test.tables),
                          strstr(test.body.data, "++filling") ? "\n    int filling = 0xA4;" : "",
                          test.body.data + 1)
            : NULL;
    buffer_free(&test.tables);
    buffer_free(&test.body);
    strings_free(&test.names);
    return text;
}
