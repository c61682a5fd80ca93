/* Types, macros, first values and references. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "mutation/operators/table.h"

static bool stands_for(const struct outline *outline, const struct span *token, const char *type) {
    if (!reads(outline, *token, outline->dialect->inferred))
        return reads(outline, *token, type);
    const struct symbol *symbol = declared_before(outline, token->end);
    return symbol && span_is(outline, token[1], symbol->name) && strcmp(symbol->type, type) == 0;
}

/* The first pair is for whole numbers, of which a source has many, each with a build of its own. */
static void widen_type(struct edits *edits, const struct node *file) {
    const struct outline *outline = edits->outline;
    const char *const(*types)[2] = outline->dialect->wider_types;
    const bool wants_first = edits->maker->amount;
    FOR_TOKENS (token, outline, file->span)
        for (int i = !wants_first; types && *types[i] && (i == 0 || !wants_first); i++)
            if (stands_for(outline, token, types[i][0]) && !reads(outline, token[-1], "long") &&
                !reads(outline, token[1], "main ["))
                offer(edits,
                      plus(wants_first,
                           cost_of_more_room(edits) + plus(starts_slowly(outline), STEP)),
                      *token, "%s", types[i][1]);
}

static void change_macro(struct edits *edits, const struct node *file) {
    const struct outline *outline = edits->outline;
    const long largest = 1L << 40;
    int macro_end = 0;
    FOR_TOKENS (token, outline, file->span) {
        const char *text = outline->text + token->start;
        char *rest = NULL;
        if (reads(outline, token[-1], "#") && reads(outline, *token, "define"))
            macro_end = token->start + (int)strcspn(text, "\n");
        const long value = token->start < macro_end && isdigit((unsigned char)*text)
                               ? strtol(text, &rest, 10)
                               : largest;
        if (value < largest && span_is(outline, *token, edits->printed) &&
            isdigit((unsigned char)*edits->wanted))
            offer(edits, -LEAP, *token, "%s", edits->wanted);
        for (int i = 0; value < largest && i < 4; i++)
            offer(edits, 0, (struct span){token->start, (int)(rest - outline->text)}, "%ld",
                  (long[]){value + 1, value - 1, value * 10, value * 1000}[i]);
    }
}

/* The token that declares a local variable or a parameter; or NULL. */
static const struct span *local_name(const struct outline *outline, const struct symbol *symbol) {
    const struct span *name = token_at(outline, symbol->start);
    return symbol->class == SYMBOL_VARIABLE && symbol->scope.end < outline->nodes->span.end &&
                   span_is(outline, *name, symbol->name)
               ? name
               : NULL;
}

/* One variable, or a run of them in one declaration. */
static void initialize(struct edits *edits, const struct node *file) {
    const struct outline *outline = edits->outline;
    const struct span *first = NULL;
    const struct span *previous = NULL;
    const char *run = "";
    (void)file;
    FOR_SYMBOLS (symbol, outline) {
        const struct span *name = local_name(outline, symbol);
        const struct span *opener = name;
        while (opener && opener->start > 0 && !reads(outline, *opener, "( ; { }"))
            opener--;
        if (!name || !outline->dialect->tests_numbers || !holds(symbol, ELEMENT_NUMBER, 0) ||
            !reads(outline, name[1], ", ;") || reads(outline, *opener, "("))
            continue;
        offer(edits, 0, *name, "%s = 0", symbol->name);
        const bool goes_on = previous && previous + 2 == name;
        first = goes_on ? first : name;
        run = phrase(edits, "%s%s%s = 0", goes_on ? run : "", goes_on ? ", " : "", symbol->name);
        if (goes_on && reads(outline, name[1], ";"))
            offer(edits, STEP, (struct span){first->start, name->end}, "%s", run);
        previous = name;
    }
}

/* Only then does it matter whether the variable is a reference or a copy. */
static bool may_be_changed(const struct outline *outline, const struct symbol *symbol) {
    FOR_PARTS (name, outline->nodes) {
        if (name->kind != NODE_NAME || symbol_of(outline, name) != symbol)
            continue;
        const struct node *use = name;
        while (use == use->parent->first &&
               (use->parent->kind == NODE_INDEX || use->parent->kind == NODE_FIELD))
            use = use->parent;
        if (use->role == ROLE_TARGET ||
            (use->parent->kind == NODE_CALL && use->parent->parent->kind == NODE_SIMPLE) ||
            is_extraction(outline, use->parent))
            return true;
    }
    return false;
}

static void toggle_reference(struct edits *edits, const struct node *file) {
    const struct outline *outline = edits->outline;
    const char *mark = outline->dialect->reference;
    (void)file;
    FOR_SYMBOLS (symbol, outline) {
        const struct span *name = mark ? local_name(outline, symbol) : NULL;
        if (!name || !reads(outline, name[1], ", ) : =") || !may_be_changed(outline, symbol))
            continue;
        if (reads(outline, name[-1], mark))
            offer(edits, 2 * STEP, name[-1], "%s", "");
        else if (symbol->dimensions || symbol->element == ELEMENT_OTHER)
            offer(edits, 0, *name, "%s%s", mark, symbol->name);
    }
}

const struct mutation_operator declaration_operators[] = {
    {"wider-integer", AT_FILE, 2.4, widen_type, true},
    {"wider-type", AT_FILE, 1.8, widen_type, false},
    {"macro-constant", AT_FILE, 2.2, change_macro},
    {"missing-first-value", AT_FILE, 2, initialize},
    {"reference-or-copy", AT_FILE, 1.8, toggle_reference},
    {0}};
