#include "mutation/edits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mutation/operators/table.h"

static int by_change(const struct edit *a, const struct edit *b) {
    int order = a->splice_count - b->splice_count;
    for (int i = 0; !order && i < a->splice_count; i++) {
        order = memcmp(&a->splices[i].span, &b->splices[i].span, sizeof(struct span));
        order = order ? order : strcmp(a->splices[i].text, b->splices[i].text);
    }
    return order;
}

int compare_costs(const void *first, const void *second) {
    const struct edit *a = first;
    const struct edit *b = second;
    return a->cost != b->cost ? (a->cost < b->cost ? -1 : 1) : a->order < b->order ? -1 : 1;
}

static int by_change_and_cost(const void *a, const void *b) {
    const int order = by_change(a, b);
    return order ? order : compare_costs(a, b);
}

const struct mutation_operator *operator_at(size_t index) {
    static const struct mutation_operator *const tables[] = {
        expression_operators, constant_operators,    value_operators,
        guard_operators,      insertion_operators,   store_operators,
        statement_operators,  declaration_operators, wrapping_operators};
    for (size_t table = 0; table < COUNT_OF(tables); table++)
        for (const struct mutation_operator *row = tables[table]; row->name; row++)
            if (index-- == 0)
                return row;
    return NULL;
}

static void apply_operators(struct edits *edits, const struct mutation_operator *const *rows,
                            const struct node *node) {
    const unsigned places[] = {places_of(edits->outline, node), places_before(edits->outline, node),
                               places_after(edits->outline, node)};
    edits->function = enclosing(node, NODE_FUNCTION);
    for (; (edits->maker = *rows); rows++) {
        if (edits->maker->places & places[0])
            edits->maker->at_node(edits, node);
        for (int is_after = 0; is_after < 2; is_after++)
            if (edits->maker->places & places[1 + is_after])
                edits->maker->at_gap(edits, (struct gap){node, is_after});
    }
    g_string_chunk_clear(edits->phrases);
}

void edits_find(struct edits *edits) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    do
        g_ptr_array_add(rows, (void *)operator_at(rows->len));
    while (rows->pdata[rows->len - 1]);
    edits->texts = g_string_chunk_new(BUFSIZ);
    edits->phrases = g_string_chunk_new(BUFSIZ);
    FOR_PARTS (node, edits->outline->nodes)
        if (edits->count < MAX_EDITS && (edits->deadline == 0 || seconds_now() < edits->deadline))
            apply_operators(edits, (const struct mutation_operator *const *)rows->pdata, node);
    g_string_chunk_free(edits->phrases);
    if (edits->count == 0)
        return;
    qsort(edits->items, edits->count, sizeof *edits->items, by_change_and_cost);
    size_t kept = 1;
    for (size_t i = 1; i < edits->count; i++)
        if (by_change(&edits->items[kept - 1], &edits->items[i]) != 0)
            edits->items[kept++] = edits->items[i];
    edits->count = kept;
    weigh_by_habits(edits);
    qsort(edits->items, kept, sizeof *edits->items, compare_costs);
}

void edits_free(struct edits *edits) {
    g_clear_pointer(&edits->texts, g_string_chunk_free);
    free(edits->items);
    strings_free(&edits->words);
}

static void add_spliced(const struct outline *outline, const struct splice *splices, int count,
                        struct span part, struct buffer *result) {
    for (const struct splice *splice = splices; splice < splices + count; splice++) {
        if (!span_holds(part, splice->span))
            continue;
        buffer_format(result, "%.*s%s", splice->span.start - part.start, outline->text + part.start,
                      splice->text);
        part.start = splice->span.end;
    }
    buffer_format(result, "%.*s", SPAN_TEXT(outline, part));
}

void edit_apply(const struct outline *outline, const struct edit *edit, struct span part,
                struct buffer *result) {
    add_spliced(outline, edit->splices, edit->splice_count, part, result);
}

/* A statement that is alone on its line takes the line with it. */
static struct splice tidied(const struct outline *outline, struct splice splice) {
    int start = splice.span.start;
    while (start > 0 && strchr(" \t", outline->text[start - 1]))
        start--;
    if (!*splice.text && start > 0 && outline->text[start - 1] == '\n' &&
        outline->text[splice.span.end] == '\n')
        splice.span.start = start - 1;
    return splice;
}

static int by_place(const void *first, const void *second) {
    const struct span a = ((const struct splice *)first)->span;
    const struct span b = ((const struct splice *)second)->span;
    return a.start != b.start ? a.start - b.start : a.end - b.end;
}

char *edited_text(const struct outline *outline, const struct combination *combination) {
    struct splice splices[2 * MAX_FAULTS];
    struct buffer text = {0};
    int count = 0;
    for (int i = 0; i < combination->count; i++)
        for (int splice = 0; splice < combination->edits[i]->splice_count; splice++)
            splices[count++] = tidied(outline, combination->edits[i]->splices[splice]);
    qsort(splices, (size_t)count, sizeof *splices, by_place);
    for (int i = 1; i < count; i++)
        if (splices[i].span.start < splices[i - 1].span.end ||
            by_place(&splices[i], &splices[i - 1]) == 0)
            return NULL;
    add_spliced(outline, splices, count, outline->nodes->span, &text);
    return text.data;
}

/* The first line of the text, for "%.*s". */
static int brief_length(const char *text, int length) {
    length = min_int(min_int(length, (int)strcspn(text, "\n")), 40);
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

void edit_describe(const struct outline *outline, const struct edit *edit, char *text,
                   size_t size) {
    const struct splice *splice = edit->splices;
    const char *before = outline->text + splice->span.start;
    const char *after = splice->text + strspn(splice->text, " \t\n");
    const int before_length = brief_length(before, splice->span.end - splice->span.start);
    const int after_length = brief_length(after, (int)strlen(after));
    if (edit->maker->deed)
        format_into(text, size, "%s", edit->maker->deed);
    else if (edit->splice_count == 2)
        format_into(text, size, "Swapping `%.*s` and `%.*s`", before_length, before, after_length,
                    after);
    else if (before_length == 0)
        format_into(text, size, "Adding `%.*s`", after_length, after);
    else if (after_length == 0)
        format_into(text, size, "Dropping `%.*s`", before_length, before);
    else
        format_into(text, size, "Changing `%.*s` to `%.*s`", before_length, before, after_length,
                    after);
}
