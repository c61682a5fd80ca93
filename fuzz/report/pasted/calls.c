/* Puts plain C in place of each call of target.h. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "judge/targets.h"
#include "report/pasted/pasted.h"

/* In a form, $1 to $7 are the call's arguments. $v is its next value, and $t the table of them all.
 * $b is the helper that makes a buffer, $o the offset of that one, and $g what watches its gaps. */
static const struct call {
    const char *name, *form;
    int name_place; /* among its arguments, from 1, if it draws */
    const char *unit;
} CALLS[] = {
    {.name = "sf_int", .form = "(int64_t)within($v, $2, $3)", .name_place = 1},
    {.name = "sf_uint", .form = "(uint64_t)within($v, $2, $3)", .name_place = 1},
    {.name = "sf_real", .form = "(double)within($v, $2, $3)", .name_place = 1},
    {.name = "sf_float", .form = "(float)within($v, $2, $3)", .name_place = 1},
    {.name = "sf_pick", .form = "(int)within($v, 0, (int)($2) - 1)", .name_place = 1},
    {.name = "sf_more", .form = "(NEXT_OF($t) > 0)", .name_place = 1},
    {.name = "sf_bytes", .form = "(const uint8_t *)$b($v, $2, $o)", .name_place = 1, .unit = "1"},
    {.name = "sf_string", .form = "STRING_IN($b, $o, $v, $2, $3)", .name_place = 1, .unit = "1"},
    {.name = "SF_ARRAY",
     .form = "PLANE_IN($b, $o, $1, $3, 1, 0, within(NEXT_OF($t), $4, $5))",
     .name_place = 2,
     .unit = "sizeof($1)"},
    {.name = "SF_PLANE",
     .form = "PLANE_IN($b, $o, $1, $3, $4, $5, within(NEXT_OF($t), $6, $7))",
     .name_place = 2,
     .unit = "sizeof($1)"},
    {.name = "sf_out", .form = "BYTES_OUT($b, $o, $1)", .unit = "size_ | 8"},
    {.name = "SF_OUT_ARRAY", .form = "($1 *)$b(NULL, sizeof($1) * ($2), $o)", .unit = "sizeof($1)"},
    {.name = "SF_OUT_PLANE", .form = "PLANE_OUT($b, $g, $o, $1, $2, $3, $4)", .unit = "sizeof($1)"},
    {.name = "sf_copy", .form = "COPY_IN($b, $o, $1, $2, $3)", .unit = "size_ | 64"},
    {.name = "sf_tolerate", .form = ""},
    {.name = "SF_OBSERVE", .form = "assert(are_same($1, $v))"},
    {.name = "SF_OBSERVE_STRING", .form = "assert(has_text($1, $v))"},
    {.name = "SF_OBSERVE_ARRAY", .form = "assert(has_bytes($1, ($2) * sizeof *($1), $v))"},
    {.name = "SF_OBSERVE_BLOCK", .form = "assert(has_bytes($1, 0, $v))"},
    {.name = "sf_align", .form = "align_to($1)"},
    {.name = "sf_assume", .form = "ASSUMING($1)"},
    {.name = "SF_CHECK", .form = "assert($1)"},
    {.name = "SF_SAME", .form = "assert(($1) == ($2))"},
    {.name = "SF_NEAR", .form = "assert(are_near($1, $2, $3))"},
    {.name = "SF_ULPS", .form = "assert(are_within_ulps($1, $2, $3, sizeof($1)))"},
    {.name = "SF_SAME_BYTES", .form = "assert(memcmp($1, $2, $3) == 0)"},
    {.name = "SF_SAME_STRING", .form = "assert(have_same_text($1, $2))"},
    {.name = "SF_SAME_ARRAY", .form = "ASSERT_EACH($1, $2, $3, 1, 0, are_same(fast_, plain_))"},
    {.name = "SF_SAME_PLANE", .form = "ASSERT_EACH($1, $2, $3, $4, $5, are_same(fast_, plain_))"},
    {.name = "SF_NEAR_ARRAY", .form = "ASSERT_EACH($1, $2, $3, 1, 0, are_near(fast_, plain_, $4))"},
    {.name = "SF_ULPS_ARRAY",
     .form = "ASSERT_EACH($1, $2, $3, 1, 0, are_within_ulps(fast_, plain_, $4, sizeof fast_))"}};

static const struct call *call_named(struct lexeme word) {
    for (size_t i = 0; i < COUNT_OF(CALLS); i++)
        if (lexeme_is(word, CALLS[i].name))
            return &CALLS[i];
    return NULL;
}

bool is_call_of_ours(struct lexeme word) {
    return call_named(word) != NULL;
}

struct site {
    const struct call *call;
    struct lexeme before, word, closer;
};

static struct lexeme argument_of(struct lexeme word, int place) {
    struct lexeme start = next_lexeme(next_lexeme(word));
    while (--place > 0)
        start = next_lexeme(end_of_part(start));
    return start;
}

/* As a case has it; or empty if it is no literal. The caller frees it. */
static char *name_drawn(const struct call *call, struct lexeme word) {
    const struct lexeme name = argument_of(word, call->name_place);
    uint64_t room[(sizeof(struct choice) + NAME_BYTES) / 8 + 1];
    if (lexeme_is(word, "sf_more"))
        return g_strdup("more");
    if (name.kind != LEXEME_QUOTED || !lexeme_is(next_lexeme(name), ", )"))
        return g_strdup("");
    g_autofree char *written = g_strndup(name.start + 1, (size_t)name.length - 2);
    g_autofree char *meant = g_strcompress(written);
    start_choice((void *)room, CHOICE_INTEGER, meant);
    return g_strdup(choice_name((void *)room));
}

void note_literal_names(struct rewriting *test, struct lexeme at, const char *end) {
    for (; at.kind && at.start < end; at = next_lexeme(at)) {
        const struct call *call = call_named(at);
        g_autofree char *name = call && call->name_place ? name_drawn(call, at) : NULL;
        if (name && *name)
            strings_add(&test->literal_names, name);
    }
}

static void add_literal(const struct choice *draw, struct buffer *text) {
    if (draw->kind == CHOICE_REAL && !isfinite(draw->real))
        buffer_format(text, "%s%s", signbit(draw->real) ? "-" : "",
                      isnan(draw->real) ? "NAN" : "INFINITY");
    else if (draw->kind == CHOICE_MORE)
        buffer_add_char(text, draw->value ? '1' : '0');
    else if (draw->kind == CHOICE_INTEGER && draw->value == INT64_MIN &&
             !(draw->traits & TRAIT_UNSIGNED))
        buffer_add_text(text, "INT64_MIN");
    else
        add_draw_value(draw, text);
    buffer_add_text(text, draw->traits & TRAIT_UNSIGNED ? "U" : "");
}

/* The draws of that name; or with an empty one, of all the names that no literal has. */
static struct strings values_of(struct rewriting *test, const char *name, bool are_bytes) {
    struct strings values = {0};
    FOR_CHOICES (draw, test->input) {
        const char *own = choice_name(draw);
        if ((draw->kind == CHOICE_BYTES) != are_bytes || starts_run(draw) ||
            (*name ? strcmp(own, name) != 0 : strings_contain(&test->literal_names, own)))
            continue;
        AUTO_BUFFER literal = {0};
        add_literal(draw, &literal);
        strings_add(&values, literal.data);
        if (!strings_contain(&test->placed, own))
            strings_add(&test->placed, own);
    }
    return values;
}

static bool is_observation(const struct site *site) {
    return has_prefix(site->call->name, "SF_OBSERVE");
}

static struct strings old_values_of(const struct rewriting *test, const struct site *site,
                                    const char *name) {
    struct strings values = {0};
    FOR_CHOICES (value, test->observed) {
        AUTO_BUFFER literal = {0};
        if (strcmp(choice_name(value), name) != 0)
            continue;
        if (lexeme_is(site->word, "SF_OBSERVE_ARRAY SF_OBSERVE_BLOCK"))
            add_hex(value, lexeme_is(site->word, "SF_OBSERVE_BLOCK"), &literal);
        else
            add_literal(value, &literal);
        strings_add(&values, literal.data);
    }
    return values;
}

/* Its last element is what a draw gets once the others are used up. */
static void add_table(struct rewriting *test, const char *name, bool are_bytes,
                      const struct strings *values) {
    g_autofree char *table =
        g_strcanon(format_text("%s_%s_%s", test->id, name, are_bytes ? "bytes" : "values"),
                   G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_autofree char *cursor = format_text("static size_t %s_used;\n", table);
    buffer_add_text(&test->text, table);
    if (strstr(buffer_text(&test->tables), cursor))
        return;
    buffer_format(&test->tables, "static const %s%s[] = {",
                  are_bytes ? "char *const " : "long double ", table);
    for (size_t i = 0; i < values->count; i++)
        buffer_format(&test->tables, "%s, ", values->items[i]);
    buffer_format(&test->tables, "%s};\n%s", are_bytes ? "NULL" : "0", cursor);
}

static void add_values(struct rewriting *test, const struct site *site, bool wants_table) {
    bool are_bytes = lexeme_is(site->word, "sf_bytes sf_string");
    g_autofree char *name = is_observation(site) ? name_observed(test->items, site->word)
                                                 : name_drawn(site->call, site->word);
    AUTO_STRINGS values =
        is_observation(site) ? old_values_of(test, site, name) : values_of(test, name, are_bytes);
    are_bytes |= values.count > 0 && **values.items == '"';
    if (!wants_table && values.count == 0) {
        buffer_add_text(&test->text, are_bytes ? "NULL" : "0");
    } else if (!wants_table && values.count == 1) {
        buffer_add_text(&test->text, *values.items);
    } else {
        buffer_add_text(&test->text, wants_table ? "" : "NEXT_OF(");
        add_table(test, name, are_bytes, &values);
        buffer_add_text(&test->text, wants_table ? "" : ")");
    }
}

static void add_form(struct rewriting *test, const struct site *site, const char *form) {
    for (; *form; form++) {
        if (*form != '$') {
            buffer_add_char(&test->text, *form);
        } else if (*++form == 'v' || *form == 't') {
            add_values(test, site, *form == 't');
        } else if (*form == 'b') {
            buffer_add_text(&test->text, test->buffer);
        } else if (*form == 'g') {
            buffer_add_text(&test->text, test->watches_writes ? "watch_bytes" : "IGNORING");
        } else if (*form == 'o' && !test->input->alignment) {
            buffer_add_char(&test->text, '0');
        } else if (*form == 'o') {
            buffer_format(&test->text, "next_offset(%u, ", (unsigned)test->input->alignment);
            add_form(test, site, site->call->unit);
            buffer_add_char(&test->text, ')');
        } else {
            const struct lexeme start = argument_of(site->word, *form - '0');
            rewrite(test, start, end_of_part(start).start);
        }
    }
}

/* Whether the literal alone will do: it is all that a variable of C is set to, any type holds it,
 * and the bounds use no variable. */
static bool is_plain_number(struct rewriting *test, const struct site *site) {
    if (test->is_cpp || !lexeme_is(site->word, "sf_int sf_uint sf_pick") ||
        !lexeme_is(site->before, "= )") || !lexeme_is(next_lexeme(site->closer), "; ,"))
        return false;
    for (struct lexeme at = argument_of(site->word, 2); at.start < site->closer.start;
         at = next_lexeme(at))
        if (at.kind == LEXEME_WORD && g_ascii_islower(*at.start))
            return false;
    g_autofree char *name = name_drawn(site->call, site->word);
    AUTO_STRINGS values = values_of(test, name, false);
    return *name && values.count == 1 && strlen(*values.items) < 3 && **values.items != '-';
}

/* By its sides, as they are spelt. NULL if no run has made it. */
static const struct comparison_made *comparison_at(const struct site *site) {
    const struct lexeme end = end_of_part(argument_of(site->word, 2));
    for (const struct comparison_made *made = comparisons_made(); made->text; made++) {
        struct lexeme ours = site->word;
        struct lexeme theirs = lexeme_at(&braces_lexicon, made->text);
        while (ours.start < end.start && ours.length == theirs.length &&
               memcmp(ours.start, theirs.start, (size_t)ours.length) == 0) {
            ours = next_lexeme(ours);
            theirs = next_lexeme(theirs);
        }
        if (ours.start == end.start && lexeme_is(theirs, ")"))
            return made;
    }
    return NULL;
}

static const char *form_of_comparison(struct rewriting *test, const struct site *site) {
    const struct comparison_made *made = comparison_at(site);
    const bool is_exact = lexeme_is(site->word, "SF_SAME");
    test->has_unknown_types |= !made && is_exact;
    if (made && (made->fast == SF_COMPLEX || made->plain == SF_COMPLEX))
        return is_exact ? site->call->form : "assert(ARE_NEAR_COMPLEX($1, $2, $3))";
    if (!made || !is_exact || (made->fast == made->plain && made->fast < SF_REAL))
        return site->call->form;
    if (made->fast == SF_POINTER || made->plain == SF_POINTER)
        return "assert((uintptr_t)($1) == (uintptr_t)($2))";
    return "assert(are_same($1, $2))";
}

static const char *form_of_observation(const struct rewriting *test, const struct site *site) {
    g_autofree char *name = name_observed(test->items, site->word);
    AUTO_STRINGS values = old_values_of(test, site, name);
    if (values.count == 0)
        return "(void)($1)";
    if (!lexeme_is(site->word, "SF_OBSERVE") || **values.items != '"')
        return site->call->form;
    return g_regex_match_simple("NULL|bytes", *values.items, 0, 0) ? "assert(lies_at($1, $v))"
                                                                   : "(void)($1)";
}

static void add_call(struct rewriting *test, const struct site *site) {
    const char *form = site->call->form;
    test->has_tolerance |= lexeme_is(site->word, "sf_tolerate");
    if (is_observation(site))
        form = form_of_observation(test, site);
    else if (lexeme_is(site->word, "SF_SAME SF_NEAR"))
        form = form_of_comparison(test, site);
    else if (lexeme_is(site->word, "sf_assume") && test->is_in_helper)
        form = "(void)($1)";
    else if (lexeme_is(site->word, "sf_out") && !test->is_cpp && !test->input->alignment)
        form = "$b(NULL, $1, 0)";
    else if (is_plain_number(test, site))
        form = "$v";
    const bool is_cast = *form == '(' && (site->call->name_place || site->call->unit);
    const bool is_statement =
        lexeme_is(site->before, "; { } ) else") && lexeme_is(next_lexeme(site->closer), ";");
    const bool needs_brackets = is_cast && lexeme_is(next_lexeme(site->closer), "[ ->");
    buffer_add_text(&test->text,
                    is_cast && is_statement && !lexeme_is(site->before, ")") ? "(void)" : "");
    g_autofree char *name = site->call->name_place ? name_drawn(site->call, site->word) : NULL;
    const bool uses_name = name && !*name; /* which may be a parameter's only use */
    buffer_add_text(&test->text, needs_brackets || uses_name ? "(" : "");
    if (uses_name)
        add_form(test, site, site->call->name_place == 1 ? "(void)($1), " : "(void)($2), ");
    add_form(test, site, form);
    buffer_add_text(&test->text, needs_brackets || uses_name ? ")" : "");
}

void rewrite(struct rewriting *test, struct lexeme at, const char *end) {
    struct lexeme before = {.start = ""};
    for (const char *copied = at.start; at.kind && at.start < end;
         before = at, at = next_lexeme(at)) {
        const struct call *call = lexeme_is(next_lexeme(at), "(") ? call_named(at) : NULL;
        buffer_add(&test->text, copied, (size_t)(at.start - copied));
        if (call) {
            const struct site site = {
                .call = call, .before = before, .word = at, .closer = closer_of(next_lexeme(at))};
            add_call(test, &site);
            at = site.closer;
        } else {
            buffer_add(&test->text, at.start, (size_t)at.length);
            if (names_needed_item(test->items, at) && !lexeme_is(before, ". ->"))
                buffer_format(&test->text, "_of_%s", test->id);
        }
        copied = at.start + at.length;
    }
}
