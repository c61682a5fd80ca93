/* Writes and records the edits that operators think of. */
#include <stdarg.h>
#include <stdlib.h>

#include "mutation/operators/table.h"

static const double COSTLIEST = 4.45;

static const char *kept(struct edits *edits, char *text) {
    const char *copy = g_string_chunk_insert(edits->phrases, text);
    free(text);
    return copy;
}

#define FORMATTED(text, format)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *const text = kept(edits, g_strdup_vprintf(format, arguments));                     \
    va_end(arguments)

const char *phrase(struct edits *edits, const char *format, ...) {
    FORMATTED(text, format);
    return text;
}

const char *text_in(struct edits *edits, struct span span) {
    return g_string_chunk_insert_len(edits->phrases, edits->outline->text + span.start,
                                     max_int(span.end - span.start, 0));
}

const char *operand_of(struct edits *edits, const struct node *node) {
    return phrase(edits, node->kind == NODE_BINARY ? "(%s)" : "%s", text_of(edits, node));
}

const char *negated(struct edits *edits, const struct node *node, const char *text) {
    return phrase(edits, !node || node->kind == NODE_BINARY ? "%s(%s)" : "%s%s",
                  edits->outline->dialect->negation, text);
}

const char *spell(struct edits *edits, const char *form, const char *first, const char *second) {
    struct buffer text = {0};
    for (; *form; form++)
        if (*form == '$')
            buffer_add_text(&text, *++form == '1' ? first : second);
        else
            buffer_add_char(&text, *form);
    return kept(edits, text.data);
}

const char *renamed(struct edits *edits, const struct node *node, const struct symbol *from,
                    const struct symbol *to, int count) {
    const struct outline *outline = edits->outline;
    struct buffer text = {0};
    struct span rest = node->span;
    FOR_TOKENS (token, outline, node->span) {
        const bool is_member = reads(outline, token[-1], ". ->");
        int i = 0;
        while (i < count && (!span_is(outline, *token, from[i].name) ||
                             (is_member && from[i].class != SYMBOL_FIELD)))
            i++;
        if (i < count) {
            buffer_format(&text, "%.*s%s", token->start - rest.start, outline->text + rest.start,
                          to[i].name);
            rest.start = token->end;
        }
    }
    buffer_format(&text, "%.*s", SPAN_TEXT(outline, rest));
    return kept(edits, text.data);
}

/* As `abs(x)` would, for `(x)` in `return(x)`. */
static bool runs_into_word(const struct outline *outline, struct splice splice) {
    const int start = splice.span.start;
    return start > 0 && start < splice.span.end && token_at(outline, start)->start == start &&
           g_ascii_isalnum(outline->text[start - 1]) && g_ascii_isalnum(*splice.text);
}

void offer_splices(struct edits *edits, double extra, struct splice first, struct splice second) {
    const struct outline *outline = edits->outline;
    const double cost = edits->maker->cost + extra;
    if (edits->count == MAX_EDITS || cost > COSTLIEST ||
        (!second.text && span_is(outline, first.span, first.text)))
        return;
    if (!second.text && runs_into_word(outline, first))
        first.text = phrase(edits, " %s", first.text);
    int changed = first.span.start; /* a splice may start early, so that it spans two statements */
    while (!second.text && changed + 1 < first.span.end &&
           first.text[changed - first.span.start] == outline->text[changed])
        changed++;
    first.text = g_string_chunk_insert(edits->texts, first.text);
    second.text = second.text ? g_string_chunk_insert(edits->texts, second.text) : NULL;
    const bool is_reversed = second.text && second.span.start < first.span.start;
    edits->items = grow(edits->items, edits->count, sizeof *edits->items);
    edits->items[edits->count] =
        (struct edit){.splices = {is_reversed ? second : first, is_reversed ? first : second},
                      .splice_count = second.text ? 2 : 1,
                      .cost = cost,
                      .line = line_of(outline, changed),
                      .order = edits->count,
                      .function = edits->function,
                      .maker = edits->maker};
    edits->count++;
}

void offer(struct edits *edits, double extra, struct span span, const char *format, ...) {
    FORMATTED(text, format);
    offer_splices(edits, extra, (struct splice){.span = span, .text = text}, (struct splice){0});
}

void offer_swap(struct edits *edits, double extra, struct span a, struct span b) {
    if (!spans_read_alike(edits->outline, a, b))
        offer_splices(edits, extra, (struct splice){.span = a, .text = text_in(edits, b)},
                      (struct splice){.span = b, .text = text_in(edits, a)});
}

struct splice inserted(struct edits *edits, struct gap gap, const char *statement) {
    const struct span indent = indent_of(edits->outline, gap.beside);
    if (gap.beside->parent->kind != NODE_BLOCK)
        return (struct splice){
            .span = gap.beside->span,
            .text = phrase(edits, "{ %s %s }", text_of(edits, gap.beside), statement)};
    const char *separator = *edits->outline->dialect->ending ? " " : "; ";
    if (indent.end == gap.beside->span.start)
        separator = phrase(edits, "\n%s", text_in(edits, indent));
    return (struct splice){.span = {place_of(gap), place_of(gap)},
                           .text = phrase(edits, "%s%s", gap.is_after ? separator : statement,
                                          gap.is_after ? statement : separator),
                           .is_statement = true};
}

void offer_insertion(struct edits *edits, double extra, struct gap gap, const char *format, ...) {
    /* Of places that do as well, the natural one runs least often, and comes last. */
    const double for_a_loop = 0.01;
    const double for_coming_last = 0.005;
    FORMATTED(statement, format);
    for (const struct node *loop = enclosing(gap.beside, NODE_LOOP); loop->kind == NODE_LOOP;
         loop = enclosing(loop, NODE_LOOP))
        extra += for_a_loop;
    extra -= for_coming_last * place_of(gap) / edits->outline->nodes->span.end;
    offer_splices(
        edits, extra,
        inserted(edits, gap, phrase(edits, "%s%s", statement, edits->outline->dialect->ending)),
        (struct splice){0});
}

double remoteness(const struct outline *outline, const struct symbol *symbol,
                  const struct node *node) {
    const struct node *function = enclosing(node, NODE_FUNCTION);
    int nearest = abs(symbol->start - node->span.start);
    FOR_PARTS (use, function)
        if (use->kind == NODE_NAME && span_is(outline, use->span, symbol->name))
            nearest = min_int(nearest, abs(use->span.start - node->span.start));
    return STEP * min_double((double)nearest / CLOSE_BYTES, 2);
}
