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
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->order < b->order ? -1 : 1;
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
                edits->maker->at_gap(edits, (struct gap){.beside = node, .is_after = is_after});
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

enum { BRIEF_BYTES = 40 };

struct excerpt {
    char text[BRIEF_BYTES + sizeof "..."];
};

static bool is_brief(const char *text) {
    return strlen(text) <= BRIEF_BYTES && !strchr(text, '\n');
}

static struct excerpt excerpt_of(char *text) {
    struct excerpt excerpt;
    g_strstrip(text);
    int length = min_int((int)strcspn(text, "\n"), BRIEF_BYTES);
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    SET_TEXT(excerpt.text, "%.*s%s", length, text, text[length] ? "..." : "");
    return excerpt;
}

/* Of a long text that only gains words in one place, those say it all. */
static void keep_only_gain(char *before, char *after) {
    size_t head = 0;
    while (before[head] && before[head] == after[head])
        head++;
    while (head > 0 && g_ascii_isalnum(before[head - 1]) && g_ascii_isalnum(after[head]))
        head--;
    if (!has_suffix(after + head, before + head))
        return;
    after[strlen(after) - strlen(before + head)] = '\0';
    memset(after, ' ', head);
    *before = '\0';
}

void edit_describe(const struct outline *outline, const struct edit *edit, char *text,
                   size_t size) {
    g_autofree char *old = format_text("%.*s", SPAN_TEXT(outline, edit->splices->span));
    g_autofree char *new = g_strdup(edit->splices->text);
    if (!is_brief(new) && edit->splice_count == 1)
        keep_only_gain(old, new);
    const struct excerpt before = excerpt_of(old);
    const struct excerpt after = excerpt_of(new);
    if (edit->maker->deed)
        format_into(text, size, "%s", edit->maker->deed);
    else if (edit->splice_count == 2 &&
             span_is(outline, edit->splices->span, edit->splices[1].text))
        format_into(text, size, "Swapping `%s` and `%s`", before.text, after.text);
    else if (!*before.text)
        format_into(text, size, "Adding `%s`", after.text);
    else if (!*after.text)
        format_into(text, size, "Dropping `%s`%s", before.text,
                    edit->splice_count == 2 ? " and another like it" : "");
    else
        format_into(text, size, "Changing `%s` to `%s`%s", before.text, after.text,
                    edit->splice_count == 2 ? " twice" : "");
}
