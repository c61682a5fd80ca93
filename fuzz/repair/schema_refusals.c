/* Takes out of a schema what a compiler refuses, and no more: one error often brings on others. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "repair/schema.h"

static bool drop(struct schema *schema, int owner) {
    if (owner > 0)
        schema->variants[owner - 1].is_dropped = true;
    if (owner < 0)
        schema->sites[-1 - owner].is_broken = true;
    for (size_t i = 0; owner < 0 && i < schema->variant_count; i++)
        schema->variants[i].is_dropped |= lies_at(&schema->variants[i], -1 - owner);
    return owner != 0;
}

/* Java limits the size of a method, and does not say by how much it is over. */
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

static bool has_word(const char *text, int length, const char *word, int word_size) {
    for (int at = 0, size; at < length; at += max_int(size, 1))
        if ((size = word_length(text + at)) == word_size && !strncmp(text + at, word, (size_t)size))
            return true;
    return false;
}

static bool brings_in(const struct schema *schema, const struct edit *edit, const char *word,
                      int length) {
    bool is_new = false;
    for (const struct splice *splice = edit->splices; splice < edit->splices + edit->splice_count;
         splice++)
        is_new |= has_word(splice->text, (int)strlen(splice->text), word, length) &&
                  !has_word(schema->outline->code + splice->span.start,
                            splice->span.end - splice->span.start, word, length);
    return is_new;
}

/* GCC names an unknown word only once in a scope. And once a bad variant has spoilt a declaration,
 * the word is unknown to every variant that follows. `end` is past the word and its quote. */
static bool drop_for_word(struct schema *schema, int owner, const char *end) {
    while (!is_in_word(end[-1]) || (unsigned char)end[-1] > 127)
        end--;
    const char *word = end;
    while (is_in_word(word[-1]) && (unsigned char)word[-1] < 128)
        word--;
    const int length = (int)(end - word);
    if (!brings_in(schema, schema->variants[owner - 1].edit, word, length))
        return false;
    const char *code = schema->outline->code;
    const bool is_foreign = !has_word(code, (int)strlen(code), word, length);
    for (size_t i = 0; is_foreign && i < schema->variant_count; i++)
        schema->variants[i].is_dropped |= brings_in(schema, schema->variants[i].edit, word, length);
    return drop(schema, owner);
}

static const char *find_in_line(const char *line, const char *text) {
    return memmem(line, strcspn(line, "\n"), text, strlen(text));
}

/* Whom to believe, from the most to the least likely to be at fault. */
enum blame { BLAME_CLEAR_VARIANTS, BLAME_ANY_VARIANTS, BLAME_SITES };

static bool drop_for(struct schema *schema, enum blame blame, int owner, const char *line,
                     bool is_first) {
    if ((!find_in_line(line, "error") && !find_in_line(line, "required from")) ||
        (blame == BLAME_SITES) != (owner < 0) || owner == 0)
        return false;
    const char *unknown = find_in_line(line, " was not declared");
    unknown = unknown ? unknown : find_in_line(line, " undeclared (");
    if (blame == BLAME_CLEAR_VARIANTS && unknown)
        return drop_for_word(schema, owner, unknown);
    return (blame != BLAME_CLEAR_VARIANTS || is_first || !find_in_line(line, "error: expected")) &&
           drop(schema, owner);
}

bool schema_drop_refused(struct schema *schema, const char *source_name, const char *diagnostics) {
    if (strstr(diagnostics, "code too large"))
        return drop_costlier_third(schema);
    bool has_dropped = false;
    for (enum blame blame = BLAME_CLEAR_VARIANTS; blame <= BLAME_SITES && !has_dropped; blame++) {
        int last_site = -1;
        for (const char *line = diagnostics; *line;
             line += strcspn(line, "\n"), line += *line == '\n') {
            const size_t number = has_prefix(line, source_name)
                                      ? strtoul(line + strlen(source_name) + 1, NULL, 10)
                                      : 0;
            const int owner =
                number > 0 && number <= schema->line_count ? schema->owners[number - 1] : 0;
            const int site = owner > 0 ? schema->variants[owner - 1].sites[0] : -1;
            if (drop_for(schema, blame, owner, line, site != last_site)) {
                has_dropped = true;
                last_site = site;
            }
        }
    }
    return has_dropped;
}
