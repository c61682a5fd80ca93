/* Statements and names, as they are written. */
#include <stdarg.h>

#include "diff/writing.h"

#define FORMATTED(text, format)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *(text) = g_strdup_vprintf(format, arguments);                                 \
    va_end(arguments)

struct block_of_code inner_block(const struct block_of_code *outer, int indent) {
    return (struct block_of_code){.file = outer->file,
                                  .indent = indent,
                                  .assumptions = outer->assumptions,
                                  .depth = outer->depth};
}

void block_free(struct block_of_code *block) {
    buffer_free(&block->text);
    strings_free(&block->names);
}

void add_line(struct block_of_code *block, const char *format, ...) {
    FORMATTED(line, format);
    buffer_format(&block->text, "%*s%s\n", 4 * block->indent, "", line);
}

void open_brace(struct block_of_code *block, const char *head) {
    add_line(block, "%s {", head);
    block->indent++;
}

void close_brace(struct block_of_code *block) {
    block->indent--;
    add_line(block, "}");
}

void note_gap(struct block_of_code *block, const char *format, ...) {
    FORMATTED(text, format);
    if (!block->file->gap)
        block->file->gap = g_intern_string(text);
}

void assume(struct block_of_code *block, const char *format, ...) {
    FORMATTED(text, format);
    if (block->assumptions && !strings_contain(block->assumptions, text))
        strings_add(block->assumptions, text);
}

const char *spelt(const char *format, ...) {
    FORMATTED(text, format);
    return g_intern_string(text);
}

const char *fresh_name(struct block_of_code *block, const char *wanted) {
    const json_t *index = block->file->source->index[NEW];
    const char *name = spelt("%s", wanted);
    while (strings_contain(&block->names, name) || look_up(index, "items", name) ||
           look_up(index, "macros", name) || look_up(index, "constants", name) ||
           is_like(name, "^(object|i|sf_index)$"))
        name = spelt("%s_", name);
    strings_add(&block->names, name);
    return name;
}

bool is_like(const char *name, const char *pattern) {
    static GHashTable *compiled;
    compiled = compiled ? compiled : g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (void *)g_intern_string(pattern),
                            g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL));
    return g_regex_match(g_hash_table_lookup(compiled, pattern), name, 0, NULL);
}
