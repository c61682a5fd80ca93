#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/files.h"
#include "report/pasted/pasted.h"
#include "run/includes.h"

enum { MAX_FILES = 128 };

struct lexeme end_of_part(struct lexeme at) {
    for (int depth = 0; at.kind && (depth > 0 || !lexeme_is(at, ", ) ] }")); at = next_lexeme(at))
        depth += lexeme_is(at, "( [ {") - lexeme_is(at, ") ] }");
    return at;
}

struct lexeme closer_of(struct lexeme opener) {
    do
        opener = end_of_part(next_lexeme(opener));
    while (lexeme_is(opener, ","));
    return opener;
}

static void add_item(struct items *items, struct item item) {
    items->items = grow(items->items, items->count, sizeof item);
    items->items[items->count++] = item;
}

static bool read_file_of_items(const char *path, struct items *items);

/* Returns where it ends. */
static const char *read_directive(const char *path, struct lexeme hash, struct items *items) {
    const struct lexeme word = next_lexeme(hash);
    const struct lexeme name = next_lexeme(word);
    const char *end = strchrnul(hash.start, '\n');
    while (*end && end[-1] == '\\')
        end = strchrnul(end + 1, '\n');
    if (lexeme_is(word, "define"))
        add_item(items, (struct item){.first = hash, .name = name, .end = end});
    g_autofree char *line = g_strndup(hash.start, (size_t)(end - hash.start));
    g_autofree char *header = included_by(line, path, items->flags);
    if (header)
        read_file_of_items(header, items);
    return end;
}

/* A namespace and an extern "C" only enclose others. Returns where it ends. */
static const char *read_declaration(struct lexeme first, struct items *items) {
    struct item item = {.first = first};
    struct lexeme at = first;
    for (struct lexeme before = {0}; at.kind && !lexeme_is(at, "; } #");
         before = at, at = next_lexeme(at)) {
        const bool is_body = lexeme_is(at, "{");
        if (is_body && (lexeme_is(first, "namespace") || before.kind == LEXEME_QUOTED))
            return at.start + 1;
        if (!lexeme_is(at, "( {"))
            continue;
        if (!item.name.kind && before.kind == LEXEME_WORD && !lexeme_is(before, "__attribute__"))
            item.name = before;
        at = closer_of(at);
        if (is_body && !lexeme_is(next_lexeme(at), ";"))
            break;
    }
    item.end = at.start + (lexeme_is(at, "#") ? 0 : at.length);
    if (item.name.kind && !lexeme_is(item.name, "SF_TARGET SF_TARGET_EACH"))
        add_item(items, item);
    return item.end;
}

static bool read_file_of_items(const char *path, struct items *items) {
    AUTO_BUFFER text = {0};
    struct error ignored;
    if (items->texts.count == MAX_FILES || !require_regular_file(path, &ignored) ||
        !read_text(path, SMALL_FILE_BYTES, &text, &ignored) ||
        strings_contain(&items->texts, buffer_text(&text)))
        return false;
    strings_add(&items->texts, buffer_text(&text));
    struct lexeme at = lexeme_at(&braces_lexicon, items->texts.items[items->texts.count - 1]);
    while (at.kind)
        at = lexeme_at(&braces_lexicon, lexeme_is(at, "#") ? read_directive(path, at, items)
                                                           : read_declaration(at, items));
    return true;
}

static bool is_named(const struct item *item, struct lexeme word) {
    return item->name.length == word.length &&
           memcmp(item->name.start, word.start, (size_t)word.length) == 0;
}

static bool mentions(const struct item *item, const struct item *other) {
    if (!memmem(item->first.start, (size_t)(item->end - item->first.start), other->name.start,
                (size_t)other->name.length))
        return false;
    struct lexeme at = item->first;
    while (at.kind && at.start < item->end && !is_named(other, at))
        at = next_lexeme(at);
    return at.kind && at.start < item->end;
}

/* And so does each item that mentions it. */
static void mark_as_drawing(struct items *items, struct item *item) {
    item->draws = true;
    for (size_t i = 0; i < items->count; i++)
        if (!items->items[i].draws && mentions(&items->items[i], item))
            mark_as_drawing(items, &items->items[i]);
}

bool read_items(const char *path, struct items *items) {
    if (!read_file_of_items(path, items))
        return false;
    for (struct item *item = items->items; item && item < items->items + items->count; item++)
        for (struct lexeme at = item->first; at.kind && at.start < item->end && !item->draws;
             at = next_lexeme(at))
            if (at.kind == LEXEME_WORD && is_call_of_ours(at))
                mark_as_drawing(items, item);
    return true;
}

void need_items(struct items *items, struct lexeme first, const char *end) {
    for (struct lexeme at = first; at.kind && at.start < end; at = next_lexeme(at))
        for (size_t i = 0; i < items->count; i++) {
            struct item *item = &items->items[i];
            if (item->draws && !item->is_needed && is_named(item, at)) {
                item->is_needed = true;
                need_items(items, item->first, item->end);
            }
        }
}

bool names_needed_item(const struct items *items, struct lexeme word) {
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i].is_needed && is_named(&items->items[i], word))
            return true;
    return false;
}

void items_free(struct items *items) {
    free(items->items);
    strings_free(&items->texts);
}
