#include "repair/edits.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runner/source.h"

/* No more could be tried, and a long source must not fill the memory. */
enum { MAX_EDITS = 200000 };
static const double COSTLIEST = 4.45;

static void free_edit(struct edit *edit) {
    free(edit->splices[0].text);
    free(edit->splices[1].text);
}

void offer_splices(struct edits *edits, double cost, struct splice first, struct splice second) {
    const bool is_reversed = second.text && second.span.start < first.span.start;
    struct edit edit = {{is_reversed ? second : first, is_reversed ? first : second},
                        second.text ? 2 : 1,
                        cost,
                        0,
                        edits->count,
                        edits->outline->nodes};
    if (edits->count == MAX_EDITS || cost > COSTLIEST ||
        (!second.text && span_is(edits->outline, first.span, first.text))) {
        free_edit(&edit);
        return;
    }
    size_t unchanged = 0; /* a splice may start early, so that it spans two statements */
    while (!second.text && (int)unchanged + 1 < first.span.end - first.span.start &&
           first.text[unchanged] == edits->outline->text[(size_t)first.span.start + unchanged])
        unchanged++;
    edit.line = line_at(edits->outline->text, (size_t)first.span.start + unchanged);
    edits->items = grow(edits->items, edits->count, sizeof edit);
    edits->items[edits->count++] = edit;
}

void offer(struct edits *edits, double cost, struct span span, const char *format, ...) {
    va_list arguments;
    char *text = NULL;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        die("allocate memory");
    va_end(arguments);
    offer_splices(edits, cost, (struct splice){span, text}, (struct splice){0});
}

void offer_swap(struct edits *edits, double cost, struct span a, struct span b) {
    const struct outline *outline = edits->outline;
    if (!spans_read_alike(outline, a, b))
        offer_splices(edits, cost, (struct splice){a, format_text("%.*s", SPAN_TEXT(outline, b))},
                      (struct splice){b, format_text("%.*s", SPAN_TEXT(outline, a))});
}

double remoteness(const struct outline *outline, const struct symbol *symbol,
                  const struct node *node) {
    const struct node *function = enclosing(node, NODE_FUNCTION);
    int nearest = abs(symbol->start - node->span.start);
    for (const struct node *use = function; use < function->after; use++)
        if (use->kind == NODE_NAME && span_is(outline, use->span, symbol->name))
            nearest = min_int(nearest, abs(use->span.start - node->span.start));
    return min_double(nearest / 1000.0, 0.6);
}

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

void edits_find(struct edits *edits) {
    const struct outline *outline = edits->outline;
    for (const struct node *node = outline->nodes;
         node < outline->nodes->after && edits->count < MAX_EDITS; node++) {
        const size_t first = edits->count;
        if (node->kind >= NODE_BINARY) {
            offer_operators(edits, node);
            offer_operands(edits, node);
        }
        if (is_condition(outline, node))
            offer_guards(edits, node);
        if (node->role == ROLE_STATEMENT ||
            (node->kind == NODE_DECLARATION && node->parent->kind == NODE_BLOCK))
            offer_statements(edits, node);
        for (size_t i = first; i < edits->count; i++)
            edits->items[i].function = enclosing(node, NODE_FUNCTION);
    }
    offer_declarations(edits);
    if (edits->count == 0)
        return;
    qsort(edits->items, edits->count, sizeof *edits->items, by_change_and_cost);
    size_t kept = 1;
    for (size_t i = 1; i < edits->count; i++)
        if (by_change(&edits->items[kept - 1], &edits->items[i]) == 0)
            free_edit(&edits->items[i]);
        else
            edits->items[kept++] = edits->items[i];
    edits->count = kept;
    weigh_by_habits(edits);
    qsort(edits->items, kept, sizeof *edits->items, compare_costs);
}

void edits_free(struct edits *edits) {
    for (size_t i = 0; i < edits->count; i++)
        free_edit(&edits->items[i]);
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
    if (edit->splice_count == 2 && (splice[0].is_statement || splice[1].is_statement))
        format_into(text, size, "Moving it");
    else if (edit->splice_count == 2 && !span_is(outline, splice[1].span, splice->text))
        format_into(text, size, "Shifting the loop by one");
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
