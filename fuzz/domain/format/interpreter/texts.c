/* Mends a text that has just been written, so that it is what the format promises. */
#include <string.h>

#include "domain/format/interpreter/interpreter.h"

static const char OPENERS[] = "([{<", CLOSERS[] = ")]}>";

struct draft {
    const struct node *node;
    char *text;
    size_t length;
    char alphabet[128]; /* of its pattern */
    bool *is_pinned;    /* each character, once a condition has chosen it */
};

static void add_alphabet(const struct sf_pattern *pattern, char *alphabet) {
    for (int c = '!'; c <= '~'; c++)
        if (pattern->has[c] && !strchr(alphabet, c))
            alphabet[strlen(alphabet)] = (char)c;
    for (int i = 0; i < pattern->child_count; i++)
        add_alphabet(pattern->children[i], alphabet);
}

static char closer_of(char bracket) {
    const char *opener = bracket ? strchr(OPENERS, bracket) : NULL;
    return (char)(opener ? CLOSERS[opener - OPENERS] : '\0');
}

static char opener_of(char bracket) {
    const char *closer = bracket ? strchr(CLOSERS, bracket) : NULL;
    return (char)(closer ? OPENERS[closer - CLOSERS] : '\0');
}

bool is_balanced(const char *text, size_t length) {
    g_autofree char *awaited = allocate(length + 1);
    size_t depth = 0;
    for (size_t i = 0; i < length; i++)
        if (closer_of(text[i]))
            awaited[depth++] = closer_of(text[i]);
        else if (opener_of(text[i]) && (depth == 0 || awaited[--depth] != text[i]))
            return false;
    return depth == 0;
}

/* A bracket that is left over at the end is dropped. */
static void balance(struct draft *draft) {
    g_autofree char *awaited = allocate(draft->length + 1);
    size_t depth = 0;
    for (size_t i = 0; i < draft->length; i++) {
        char *at = &draft->text[i];
        const size_t left = draft->length - i;
        if (depth == 0 && opener_of(*at))
            *at = opener_of(*at);
        const bool opens = closer_of(*at) != '\0';
        if (opens && depth + 2 <= left)
            awaited[depth++] = closer_of(*at);
        else if (depth > 0 && (opens || opener_of(*at) || depth == left))
            *at = awaited[--depth];
        else if (opens)
            draft->length = i;
    }
}

void keep_text(int name, const char *text, size_t length) {
    struct variable *variable = &variables[name];
    variable->is_set = true;
    variable->value = value_of_text(text, length);
    variable->length = (int64_t)length;
    variable->text = text;
}

/* Tries other characters at each place that the term looks at. */
static void fit_places(struct draft *draft, const struct term *guard, const struct term *term) {
    if (!term)
        return;
    fit_places(draft, guard, term->left);
    fit_places(draft, guard, term->right);
    if (term->kind != TERM_CHARACTER || term->number != draft->node->name)
        return;
    const wide place = evaluate(term->left) - 1;
    if (place < 0 || place >= (wide)draft->length)
        return;
    const size_t size = strlen(draft->alphabet);
    const char before = draft->text[place];
    for (size_t i = 0, first = sf_random(size); i < size && !evaluate(guard); i++)
        draft->text[place] = draft->alphabet[(first + i) % size];
    if (!evaluate(guard))
        draft->text[place] = before;
    draft->is_pinned[place] = true;
}

static bool is_counted(int name, char character) {
    for (const struct total *total = format.totals; total < format.totals + format.total_count;
         total++)
        if (total->name == name && is_among(character, total->characters))
            return true;
    return false;
}

/* Characters that no condition counts; or if there are none, those that this one does not. */
static void find_fillers(const struct draft *draft, const struct total *total, char *fillers) {
    for (int takes_any = 0; takes_any < 2 && !*fillers; takes_any++)
        for (const char *at = draft->alphabet; *at; at++)
            if (takes_any ? !is_among(*at, total->characters) : !is_counted(total->name, *at))
                fillers[strlen(fillers)] = *at;
}

/* Puts one of `news` in so many of the places that have one of `olds`, each as likely as another.
 */
static void replace_some(struct draft *draft, struct spelling olds, struct spelling news,
                         int64_t count) {
    int64_t places = 0;
    for (size_t i = 0; i < draft->length; i++)
        places += !draft->is_pinned[i] && is_among(draft->text[i], olds);
    for (size_t i = 0; i < draft->length && count > 0 && news.length > 0; i++)
        if (!draft->is_pinned[i] && is_among(draft->text[i], olds) &&
            (int64_t)sf_random((uint64_t)places--) < count) {
            draft->text[i] = news.start[sf_random((uint64_t)news.length)];
            count--;
        }
}

static void fit_count(struct draft *draft, const struct loop *loop, const struct term *guard,
                      const struct total *total) {
    const int64_t count = count_among(draft->text, draft->length, total->characters);
    const int64_t wanted = guarded_count(guard, total, loop, count, (int64_t)draft->length);
    char fillers[sizeof draft->alphabet] = "";
    find_fillers(draft, total, fillers);
    const struct spelling others = {.start = fillers, .length = (int)strlen(fillers)};
    if (wanted < count)
        replace_some(draft, total->characters, others, count - wanted);
    else
        replace_some(draft, others, total->characters, wanted - count);
}

size_t mend_text(const struct node *node, const struct loop *loop, const struct sf_pattern *pattern,
                 char *text, size_t length) {
    g_autofree bool *is_pinned = allocate(length + 1);
    struct draft draft = {.node = node, .text = text, .length = length, .is_pinned = is_pinned};
    add_alphabet(pattern, draft.alphabet);
    if (node->traits & IS_BALANCED)
        balance(&draft);
    keep_text(node->name, text, draft.length);
    for (int i = 0; i < MAX_GUARDS && node->guards[i] && *draft.alphabet; i++)
        fit_places(&draft, node->guards[i], node->guards[i]);
    for (int i = 0; i < MAX_GUARDS && node->guards[i]; i++) {
        const struct total *total = total_in(node->guards[i], node->name);
        if (total && total->kind == TERM_COUNT)
            fit_count(&draft, loop, node->guards[i], total);
    }
    return draft.length;
}
