#include "mutation/schema.h"

#include <stdlib.h>
#include <string.h>

#include "run/languages/native/switchboard.h"

static const struct node *node_round(const struct outline *outline, const struct splice *splice) {
    const struct node *found = NULL;
    for (const struct node *node = outline->nodes->first; node;) {
        const bool holds = span_holds(node->span, splice->span);
        /* All of a function's variants share its frame, so one huge array would crash them all. */
        if (holds && node->role == ROLE_SIZE && found && found->kind < NODE_SIMPLE)
            return NULL;
        found = holds && node->role >= ROLE_STATEMENT ? node : found;
        node = holds ? node->first : node->next;
    }
    return found;
}

static struct switch_site site_for(const struct outline *outline, const struct splice *splice) {
    const struct node *node = splice->is_statement ? NULL : node_round(outline, splice);
    if (node)
        return (struct switch_site){.span = node->span, .role = node->role, .node = node};
    return (struct switch_site){.span = splice->span,
                                .role = splice->is_statement ? ROLE_STATEMENT : ROLE_NONE};
}

bool can_switch(const struct outline *outline, const struct edit *edit) {
    return site_for(outline, &edit->splices[0]).role &&
           site_for(outline, &edit->splices[edit->splice_count - 1]).role;
}

int variant_bytes(const struct outline *outline, const struct edit *edit) {
    const struct span span = site_for(outline, edit->splices).span;
    return span.end - span.start + (int)strlen(edit->splices->text);
}

/* Outer ones first, and what goes between statements before the statement that follows. */
static int by_place(const void *first, const void *second) {
    const struct switch_site *a = first;
    const struct switch_site *b = second;
    if (a->span.start != b->span.start)
        return a->span.start - b->span.start;
    if (!a->node != !b->node)
        return a->node ? 1 : -1;
    return a->span.end != b->span.end ? b->span.end - a->span.end : (int)a->role - (int)b->role;
}

static int find_site(const struct schema *schema, struct switch_site wanted) {
    const struct switch_site *site =
        bsearch(&wanted, schema->sites, schema->site_count, sizeof wanted, by_place);
    return site && site - schema->sites < SHARKFUZZ_SITES ? (int)(site - schema->sites) : -1;
}

void schema_open(struct schema *schema, const struct outline *outline,
                 const struct edit *const *edits, size_t count) {
    struct switch_site *sites =
        allocate((outline->node_count + outline->scaffold_count + 2 * count) * sizeof *sites);
    size_t listed = 0;
    *schema = (struct schema){.outline = outline,
                              .sites = sites,
                              .variants = allocate((count + 1) * sizeof *schema->variants),
                              .variant_count = count};
    for (const struct node *node = outline->nodes; node < outline->nodes->after; node++)
        if (node->role == ROLE_CONDITION ||
            (node->role == ROLE_STATEMENT && node->kind != NODE_BLOCK))
            sites[listed++] =
                (struct switch_site){.span = node->span, .role = node->role, .node = node};
    for (const struct scaffold *scaffold = outline->scaffolds;
         scaffold < outline->scaffolds + outline->scaffold_count; scaffold++)
        sites[listed++] = (struct switch_site){.span = {scaffold->place, scaffold->place},
                                               .scaffold = scaffold->text};
    for (size_t i = 0; i < count; i++)
        for (int splice = 0; splice < edits[i]->splice_count; splice++)
            sites[listed++] = site_for(outline, &edits[i]->splices[splice]);
    qsort(sites, listed, sizeof *sites, by_place);
    for (size_t i = 0; i < listed; i++)
        if (i == 0 || by_place(&sites[schema->site_count - 1], &sites[i]) != 0)
            sites[schema->site_count++] = sites[i];
    for (size_t i = 0; i < count; i++) {
        const int first = find_site(schema, site_for(outline, &edits[i]->splices[0]));
        const int last =
            find_site(schema, site_for(outline, &edits[i]->splices[edits[i]->splice_count - 1]));
        schema->variants[i] = (struct variant){
            .edit = edits[i], .sites = {first, last}, .is_dropped = first < 0 || last < 0};
    }
}

const struct variant *variant_of(const struct schema *schema, const struct edit *edit) {
    for (size_t i = 0; i < schema->variant_count; i++)
        if (schema->variants[i].edit == edit)
            return &schema->variants[i];
    return NULL;
}

bool can_coexist(const struct schema *schema, const struct variant *a, const struct variant *b) {
    for (int i = 0; i < 4; i++) {
        const int first = a->sites[i / 2];
        const int second = b->sites[i % 2];
        if (first == second || (schema->sites[first].span.start < schema->sites[second].span.end &&
                                schema->sites[second].span.start < schema->sites[first].span.end))
            return false;
    }
    return true;
}

struct writer {
    struct schema *schema;
    struct buffer text;
    const struct switching *switching;
    size_t counted; /* bytes whose lines have an owner */
    size_t next_site;
};

/* Gives the owner every line that has been begun since the last call. */
static void end_lines(struct writer *writer, int owner) {
    struct schema *schema = writer->schema;
    for (; writer->counted < writer->text.length; writer->counted++)
        if (writer->text.data[writer->counted] == '\n') {
            schema->owners = grow(schema->owners, schema->line_count, sizeof *schema->owners);
            schema->owners[schema->line_count++] = owner;
        }
}

bool lies_at(const struct variant *variant, int site) {
    return !variant->is_dropped && (variant->sites[0] == site || variant->sites[1] == site);
}

/* Where the condition starts, if the word starts a loop that has one; or NULL. */
static const char *condition_of(const struct lexicon *lexicon, struct lexeme word) {
    struct lexeme at = lexeme_after(lexicon, word);
    if (!lexeme_is(word, "for while") || !lexeme_is(at, "("))
        return NULL;
    for (int depth = 1; lexeme_is(word, "for") && !lexeme_is(at, ";");) {
        at = lexeme_after(lexicon, at);
        depth += lexeme_is(at, "(") - lexeme_is(at, ")");
        if (!at.kind || depth == 0)
            return NULL;
    }
    return lexeme_is(lexeme_after(lexicon, at), ";") ? NULL : at.start + 1;
}

/* A variant holds no sites, so its loops must count their own steps. */
static void write_counting(struct writer *writer, const char *text) {
    const struct lexicon *lexicon = writer->schema->outline->language->lexicon;
    for (struct lexeme word = lexeme_at(lexicon, text); word.kind;
         word = lexeme_after(lexicon, word)) {
        const char *condition = condition_of(lexicon, word);
        if (condition && condition > text) {
            buffer_format(&writer->text, "%.*s%sstep()%s", (int)(condition - text), text,
                          writer->switching->calls, writer->switching->joint);
            text = condition;
        }
    }
    buffer_add_text(&writer->text, text);
}

/* Of an edit with two sites, each gets only its own splice. */
static void write_variant(struct writer *writer, const struct variant *variant, int site) {
    struct edit part = *variant->edit;
    AUTO_BUFFER text = {0};
    if (variant->sites[0] != variant->sites[1])
        part =
            (struct edit){.splices = {part.splices[variant->sites[1] == site]}, .splice_count = 1};
    edit_apply(writer->schema->outline, &part, writer->schema->sites[site].span, &text);
    write_counting(writer, buffer_text(&text));
}

/* How a choice between two is spelled, and what stands round a variant. */
struct form {
    const char *opening, *then, *otherwise, *closing, *before, *after;
};

/* A balanced tree, since compilers take quadratic time over a chain of conditions. */
static void write_tree(struct writer *writer, int site, const size_t *variants, size_t count,
                       const struct form *form) {
    if (count > 1) {
        buffer_format(&writer->text, "%s%sis_below(%zu)%s", form->opening, writer->switching->calls,
                      variants[count / 2] + 1, form->then);
        write_tree(writer, site, variants, count / 2, form);
        buffer_add_text(&writer->text, form->otherwise);
        write_tree(writer, site, variants + count / 2, count - count / 2, form);
        buffer_add_text(&writer->text, form->closing);
        return;
    }
    buffer_add_char(&writer->text, '\n');
    end_lines(writer, -1 - site);
    buffer_add_text(&writer->text, form->before);
    write_variant(writer, &writer->schema->variants[*variants], site);
    buffer_format(&writer->text, "%s\n", form->after);
    end_lines(writer, (int)*variants + 1);
}

/* Returns false if the site has none. */
static bool write_variants(struct writer *writer, int site, const struct form *form) {
    const struct schema *schema = writer->schema;
    g_autofree size_t *variants = allocate((schema->variant_count + 1) * sizeof *variants);
    size_t count = 0;
    for (size_t i = 0; i < schema->variant_count; i++)
        if (lies_at(&schema->variants[i], site))
            variants[count++] = i;
    if (count > 0)
        write_tree(writer, site, variants, count, form);
    return count > 0;
}

static void write_statements(struct writer *writer, int site, const char *before,
                             const char *after) {
    buffer_format(&writer->text, "if (%sat(%d)) {", writer->switching->calls, site);
    write_variants(writer, site,
                   &(struct form){.opening = "if (",
                                  .then = ") {",
                                  .otherwise = "} else {",
                                  .closing = "}",
                                  .before = before,
                                  .after = after});
    buffer_add_char(&writer->text, '}');
}

/* A global's first value is fixed when it is compiled, so a variant is swapped in at the start. */
static void write_globals(struct writer *writer) {
    const struct schema *schema = writer->schema;
    const struct outline *outline = schema->outline;
    buffer_format(&writer->text, "\n%s", writer->switching->start[0]);
    for (int site = 0; site < (int)schema->site_count; site++) {
        const struct symbol *owner = schema->sites[site].role == ROLE_GLOBAL
                                         ? declared_before(outline, schema->sites[site].span.start)
                                         : NULL;
        if (!owner)
            continue;
        g_autofree char *before =
            format_text("static __typeof__(%s) sharkfuzz_value = ", owner->name);
        g_autofree char *after = format_text("; sharkfuzz_swap(&%s, &sharkfuzz_value, sizeof %s);",
                                             owner->name, owner->name);
        write_statements(writer, site, before, after);
    }
    buffer_format(&writer->text, "%s\n", writer->switching->start[1]);
}

static void write_part(struct writer *writer, struct span part, int owner);

/* The cast that each form of a first value needs, or NULL. Without it, one variant of a wider type
 * would have the whole site refused, or send a long number through a real one. */
static char *narrowing(const struct writer *writer, const struct switch_site *site) {
    const struct outline *outline = writer->schema->outline;
    if (site->role != ROLE_VALUE)
        return NULL;
    if (site->node->type)
        return format_text("(%s)", site->node->type);
    if (!writer->switching->type_of)
        return NULL;
    const struct symbol *symbol = declared_before(outline, site->span.start);
    if (!symbol || symbol->dimensions > 0 || site->node->parent->kind >= NODE_BINARY)
        return NULL;
    const struct span head = {site->node->parent->span.start, site->span.start};
    return symbol->element == ELEMENT_NUMBER &&
                   span_is(outline, token_at(outline, site->span.start)[-2], symbol->name) &&
                   !has_token(outline, head, "auto &")
               ? format_text("(%s(%s))", writer->switching->type_of, symbol->name)
               : NULL;
}

static void write_site(struct writer *writer, int index) {
    const struct switch_site *site = &writer->schema->sites[index];
    g_autofree char *narrowed = narrowing(writer, site);
    const char *cast = narrowed ? narrowed : "";
    if (site->role == ROLE_EFFECT)
        cast = "(void)";
    else if (site->role == ROLE_CONDITION)
        cast = writer->switching->truth;
    struct buffer *text = &writer->text;
    if (site->role == ROLE_STATEMENT) {
        buffer_add_text(text, "{ ");
        write_statements(writer, index, "", "");
        buffer_add_text(text, " else { ");
    } else {
        g_autofree char *before = format_text("%s(", cast);
        buffer_format(text, "(%sat(%d) ? ", writer->switching->calls, index);
        if (!write_variants(writer, index,
                            &(struct form){.opening = "(",
                                           .then = " ? ",
                                           .otherwise = " : ",
                                           .closing = ")",
                                           .before = before,
                                           .after = ")"}))
            buffer_format(text, "%s%.*s)", before, SPAN_TEXT(writer->schema->outline, site->span));
        buffer_format(text, " : %s", before);
    }
    write_part(writer, site->span, -1 - index);
    buffer_add_text(text, site->role == ROLE_STATEMENT ? " } }\n" : "))\n");
    end_lines(writer, -1 - index);
}

static void write_part(struct writer *writer, struct span part, int owner) {
    const struct schema *schema = writer->schema;
    while (writer->next_site < schema->site_count &&
           schema->sites[writer->next_site].span.start < part.end) {
        const int index = (int)writer->next_site++;
        const struct switch_site *site = &schema->sites[index];
        if (site->is_broken || site->role == ROLE_GLOBAL || index >= SHARKFUZZ_SITES ||
            !span_holds(part, site->span))
            continue;
        buffer_format(&writer->text, "%.*s\n", site->span.start - part.start,
                      schema->outline->text + part.start);
        end_lines(writer, owner);
        if (site->scaffold)
            buffer_add_text(&writer->text, site->scaffold);
        else
            write_site(writer, index);
        part.start = site->span.end;
    }
    buffer_format(&writer->text, "%.*s", SPAN_TEXT(schema->outline, part));
}

char *schema_text(struct schema *schema) {
    struct writer writer = {.schema = schema, .switching = schema->outline->dialect->switching};
    free(schema->owners);
    schema->owners = NULL;
    schema->line_count = 0;
    write_part(&writer, schema->outline->nodes->span, 0);
    end_lines(&writer, 0);
    if (*writer.switching->start)
        write_globals(&writer);
    return writer.text.data;
}

void schema_close(struct schema *schema) {
    free(schema->sites);
    free(schema->variants);
    free(schema->owners);
}
