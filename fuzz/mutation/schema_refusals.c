/* Takes out of a schema what a compiler refuses, and no more: one error often brings on others. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "mutation/schema.h"

/* A compiler names some errors only once, however many variants have them. So after this many
 * refusals, a variant takes its whole site with it. */
enum { PATIENCE = 4 };

static bool drop(struct schema *schema, int owner) {
    if (owner > 0 && schema->refusals > PATIENCE)
        owner = -1 - schema->variants[owner - 1].sites[0];
    if (owner > 0)
        schema->variants[owner - 1].is_dropped = true;
    if (owner < 0)
        schema->sites[-1 - owner].is_broken = true;
    for (size_t i = 0; owner < 0 && i < schema->variant_count; i++)
        schema->variants[i].is_dropped |= lies_at(&schema->variants[i], -1 - owner);
    return owner != 0;
}

/* A compiler may limit the size of a function, and not say by how much it is over. */
static bool drop_costlier_third(struct schema *schema) {
    size_t left = 0;
    for (size_t i = 0; i < schema->variant_count; i++)
        left += !schema->variants[i].is_dropped;
    for (size_t i = schema->variant_count, count = left / 3; count > 0; i--) {
        count -= !schema->variants[i - 1].is_dropped;
        schema->variants[i - 1].is_dropped = true;
    }
    return left >= 3;
}

static bool brings_in(const struct outline *outline, const struct edit *edit, const char *word) {
    const struct lexicon *lexicon = outline->language->lexicon;
    for (const struct splice *splice = edit->splices; splice < edit->splices + edit->splice_count;
         splice++)
        for (struct lexeme at = lexeme_at(lexicon, splice->text); at.kind;
             at = lexeme_after(lexicon, at))
            if (lexeme_is(at, word) && !has_token(outline, splice->span, word))
                return true;
    return false;
}

static bool is_declared_at(const struct outline *outline, const struct edit *edit,
                           const char *word) {
    return look_up(outline, word, strlen(word), edit->splices->span.start, false) != NULL;
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* GCC names an unknown word only once in a scope. And once a bad variant has spoilt a declaration,
 * the word is unknown to every variant that follows. `end` is past the word and its quote. */
static bool drop_for_word(struct schema *schema, int owner, const char *end) {
    const struct outline *outline = schema->outline;
    while (!is_in_name(end[-1]))
        end--;
    const char *start = end;
    while (is_in_name(start[-1]))
        start--;
    g_autofree char *word = g_strndup(start, (size_t)(end - start));
    if (!brings_in(outline, schema->variants[owner - 1].edit, word))
        return false;
    /* The outline has no scope for a macro, and asking the compiler costs a build a variant. */
    const bool is_foreign = !is_declared_at(outline, schema->variants[owner - 1].edit, word);
    for (struct variant *other = schema->variants;
         is_foreign && other < schema->variants + schema->variant_count; other++)
        other->is_dropped |=
            brings_in(outline, other->edit, word) && !is_declared_at(outline, other->edit, word);
    return drop(schema, owner);
}

static const char *find_in_line(const char *line, const char *text) {
    return memmem(line, strcspn(line, "\n"), text, strlen(text));
}

/* An error in the source's own text comes of some site or scaffold before it. */
static bool drop_function_before(struct schema *schema, size_t line) {
    const struct node *node = NULL;
    for (; line > 0 && !node; line--) {
        const int owner = schema->owners[line - 1];
        const int site = owner > 0 ? schema->variants[owner - 1].sites[0] : -1 - owner;
        node = owner ? schema->sites[site].node : NULL;
    }
    if (!node)
        return false;
    const struct span function = enclosing(node, NODE_FUNCTION)->span;
    for (size_t i = 0; i < schema->site_count; i++)
        if (span_holds(function, schema->sites[i].span))
            drop(schema, -1 - (int)i);
    return true;
}

/* Each variant of a global is a copy of it, and a few of a large array break the assembler. */
static bool drop_globals(struct schema *schema) {
    bool has_dropped = false;
    for (size_t i = 0; i < schema->site_count; i++)
        if (schema->sites[i].role == ROLE_GLOBAL && !schema->sites[i].is_broken)
            has_dropped = drop(schema, -1 - (int)i);
    return has_dropped;
}

/* Whom to believe, from the most to the least likely to be at fault. Once javac has lost its place,
 * it objects to much that is right. */
enum blame { BLAME_SYNTAX, BLAME_CLEAR_VARIANTS, BLAME_ANY_VARIANTS, BLAME_SITES };

static bool drop_for(struct schema *schema, enum blame blame, int owner, const char *line,
                     bool is_first) {
    if ((!find_in_line(line, "error") && !find_in_line(line, "required from") &&
         !find_in_line(line, "in expansion of macro")) ||
        owner == 0)
        return false;
    /* Variants that differ in type spoil an `auto` variable, and with it each of its uses. And no
     * variant is to blame for a site that follows a jump. */
    if (owner < 0)
        return (blame == BLAME_SITES ||
                (blame == BLAME_CLEAR_VARIANTS && (find_in_line(line, "have different types") ||
                                                   find_in_line(line, "unreachable statement")))) &&
               drop(schema, owner);
    if (blame == BLAME_SYNTAX)
        return is_first && find_in_line(line, "' expected") && drop(schema, owner);
    const char *unknown = find_in_line(line, " was not declared");
    unknown = unknown ? unknown : find_in_line(line, " undeclared (");
    if (blame == BLAME_CLEAR_VARIANTS && unknown)
        return drop_for_word(schema, owner, unknown);
    return (blame != BLAME_CLEAR_VARIANTS || is_first || !find_in_line(line, "error: expected")) &&
           drop(schema, owner);
}

bool schema_drop_refused(struct schema *schema, const char *source_name, const char *diagnostics) {
    const char *too_large = schema->outline->dialect->switching->too_large;
    if (too_large && strstr(diagnostics, too_large))
        return drop_costlier_third(schema);
    schema->refusals++;
    bool has_dropped = false;
    size_t first_error = 0;
    for (enum blame blame = BLAME_SYNTAX; blame <= BLAME_SITES && !has_dropped; blame++) {
        int last_site = -1;
        for (const char *line = diagnostics; *line;
             line += strcspn(line, "\n"), line += *line == '\n') {
            const size_t number = has_prefix(line, source_name)
                                      ? strtoul(line + strlen(source_name) + 1, NULL, 10)
                                      : 0;
            const int owner =
                number > 0 && number <= schema->line_count ? schema->owners[number - 1] : 0;
            const int site = owner > 0 ? schema->variants[owner - 1].sites[0] : -1;
            if (!first_error && number <= schema->line_count && find_in_line(line, "error"))
                first_error = number;
            if (drop_for(schema, blame, owner, line, site != last_site)) {
                has_dropped = true;
                last_site = site;
            }
        }
    }
    return has_dropped || drop_function_before(schema, first_error) || drop_globals(schema);
}
