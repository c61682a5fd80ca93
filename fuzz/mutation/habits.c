/* Bends the costs of edits towards the author's habits. What a program says in one place it tends
 * to say in others too, it seldom has a variable that nothing reads, and its template has passed
 * many other contests. */
#include <string.h>

#include "mutation/edits.h"

static const double PHRASE_WEIGHT = 0.6, KINSHIP_WEIGHT = 0.3, FIRST_READ_GAIN = 0.9,
                    LAST_READ_COST = 0.4, TEMPLATE_COST = 0.6, LIBRARY_COST = 2;

enum { PHRASE_WORDS = 3, PHRASE_SLOTS = 1 << 16, MAX_WORDS = 64, CONTEXT_BYTES = 40 };

/* Its names, numbers and operators. */
struct wording {
    struct lexeme words[MAX_WORDS];
    int count;
};

struct habits {
    const struct outline *outline;
    unsigned char phrases[PHRASE_SLOTS]; /* how often each stands in the source, by its hash */
};

static struct lexeme next_word(const struct outline *outline, const char *text) {
    struct lexeme word = lexeme_at(outline->language->lexicon, text);
    while (word.kind == LEXEME_QUOTED || word.kind == LEXEME_MARK)
        word = lexeme_after(outline->language->lexicon, word);
    return word;
}

static struct wording wording_of(const struct outline *outline, const char *text) {
    struct wording wording = {0};
    for (struct lexeme word = next_word(outline, text); word.length && wording.count < MAX_WORDS;
         word = next_word(outline, word.start + word.length))
        wording.words[wording.count++] = word;
    return wording;
}

static bool are_same(struct lexeme a, struct lexeme b) {
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

static size_t slot_of(const struct lexeme *phrase) {
    uint64_t hash = 0;
    for (int i = 0; i < PHRASE_WORDS; i++)
        hash = 31 * hash + hash_bytes(phrase[i].start, (size_t)phrase[i].length);
    return hash % PHRASE_SLOTS;
}

static void learn_habits(struct habits *habits) {
    const struct outline *outline = habits->outline;
    struct lexeme phrase[PHRASE_WORDS] = {{.start = ""}, {.start = ""}, {.start = ""}};
    for (struct lexeme word = next_word(outline, outline->text); word.length;
         word = next_word(outline, word.start + word.length)) {
        memmove(phrase, phrase + 1, (PHRASE_WORDS - 1) * sizeof word);
        phrase[PHRASE_WORDS - 1] = word;
        unsigned char *count = &habits->phrases[slot_of(phrase)];
        *count = (unsigned char)min_int(*count + 1, 2);
    }
}

/* The share of the phrases that touch those words, and stand more often than that in the source. */
static double familiarity(const struct habits *habits, const struct wording *wording, int from,
                          int to, int own) {
    int known = 0;
    int all = 0;
    for (int i = max_int(from - PHRASE_WORDS + 1, 0); i < to && i + PHRASE_WORDS <= wording->count;
         i++, all++)
        known += habits->phrases[slot_of(&wording->words[i])] > own;
    return all ? (double)known / all : 0;
}

/* The fewest reads that a variable or function among those words has, and that the other wording
 * lacks. */
static int fewest_reads(const struct habits *habits, const struct wording *wording, int from,
                        int to, const struct wording *other, int place) {
    int fewest = 2;
    for (const struct lexeme *word = wording->words + from; word < wording->words + to; word++) {
        const struct symbol *symbol =
            look_up(habits->outline, word->start, (size_t)word->length, place,
                    word > wording->words && word->start[-1] == '.');
        for (int i = from; symbol && i < to + other->count - wording->count; i++)
            symbol = are_same(*word, other->words[i]) ? NULL : symbol;
        if (symbol && strcmp(symbol->name, "main") != 0)
            fewest = min_int(fewest, symbol->reads);
    }
    return fewest;
}

/* The share of those words that stand close by already. */
static double kinship(const struct wording *wording, int from, int to, const struct wording *near) {
    int known = 0;
    int all = 0;
    for (const struct lexeme *word = wording->words + from; word < wording->words + to; word++) {
        int other = 0;
        while (other < near->count && !are_same(*word, near->words[other]))
            other++;
        all += word->kind == LEXEME_WORD;
        known += word->kind == LEXEME_WORD && other < near->count;
    }
    return all ? (double)known / all : 0;
}

static double cost_against_habits(const struct habits *habits, const struct splice *splice) {
    const struct outline *outline = habits->outline;
    const struct span span = splice->span;
    const int start = min_int(token_at(outline, span.start - CONTEXT_BYTES)->start, span.start);
    g_autofree char *old_text =
        format_text("%.*s", span.end - start + CONTEXT_BYTES, outline->text + start);
    g_autofree char *new_text = format_text("%.*s%s%.*s", span.start - start, outline->text + start,
                                            splice->text, CONTEXT_BYTES, outline->text + span.end);
    const struct wording old = wording_of(outline, old_text);
    const struct wording new = wording_of(outline, new_text);
    const int shorter = min_int(old.count, new.count);
    int head = 0;
    int tail = 0;
    while (head < shorter && are_same(old.words[head], new.words[head]))
        head++;
    while (head + tail < shorter &&
           are_same(old.words[old.count - 1 - tail], new.words[new.count - 1 - tail]))
        tail++;
    double cost = 0;
    if (splice->is_statement)
        cost -= KINSHIP_WEIGHT * kinship(&new, head, new.count - tail, &old);
    else if (old.count == new.count && head < shorter)
        cost += PHRASE_WEIGHT * (familiarity(habits, &old, head, old.count - tail, 1) -
                                 familiarity(habits, &new, head, new.count - tail, 0));
    if (!outline->has_template && fewest_reads(habits, &new, head + splice->is_statement,
                                               new.count - tail, &old, span.start) == 0)
        cost -= FIRST_READ_GAIN;
    if (*splice->text && fewest_reads(habits, &old, head, old.count - tail, &new, span.start) == 1)
        cost += LAST_READ_COST;
    return cost;
}

static bool is_named_as_solution(const struct outline *outline, const struct node *function) {
    static const char *const starts[] = {"main", "solv", "run", "exec"};
    const struct span *name = token_at(outline, function->span.start);
    while (name->end < function->span.end && !reads(outline, name[1], "("))
        name++;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (g_ascii_strncasecmp(outline->text + name->start, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* Beside a template, a function is taken to be part of it unless it is named as solutions are. */
static bool may_be_pasted(const struct outline *outline, const struct node *function) {
    return outline->has_template && function->kind == NODE_FUNCTION &&
           !is_named_as_solution(outline, function);
}

/* A class, such as a reader of input, of whose methods a third were pruned since they never ran. */
static bool is_library(const struct outline *outline, const struct node *class) {
    const struct node *owner = class->kind == NODE_BLOCK ? class->parent : class;
    int methods = 0;
    int idle = 0;
    for (const struct node *member = class->first; member; member = member->next)
        if (member->kind == NODE_FUNCTION) {
            methods++;
            idle += !member->last || member->last->kind != NODE_BLOCK;
        }
    if (owner->kind != NODE_OTHER || idle < 2 || 3 * idle < methods)
        return false;
    FOR_PARTS (function, class)
        if (function->kind == NODE_FUNCTION && is_named_as_solution(outline, function))
            return false;
    return true;
}

/* The caller frees a flag for each line. */
static bool *find_libraries(const struct outline *outline) {
    bool *lines = allocate((size_t)outline->line_count + 1);
    FOR_PARTS (class, outline->nodes)
        if (is_library(outline, class))
            for (int line = line_of(outline, class->span.start);
                 line <= line_of(outline, class->span.end - 1); line++)
                lines[line] = true;
    return lines;
}

void weigh_by_habits(struct edits *edits) {
    g_autofree struct habits *habits = allocate(sizeof *habits);
    g_autofree bool *in_library = find_libraries(edits->outline);
    habits->outline = edits->outline;
    learn_habits(habits);
    for (struct edit *edit = edits->items; edit < edits->items + edits->count; edit++) {
        edit->is_in_library = in_library[edit->line];
        if (edit->splice_count == 1)
            edit->cost += cost_against_habits(habits, edit->splices);
        if (edit->is_in_library)
            edit->cost += LIBRARY_COST;
        else if (may_be_pasted(edits->outline, edit->function))
            edit->cost += TEMPLATE_COST;
    }
}
