#include "domain/case.h"

#include <glib.h>
#include <string.h>

/* Gives a generator's case the validator's choices. */
static bool reread(void *input, int index) {
    struct text_case *edited = input;
    edited->choices.edit = EDIT_TEXT;
    return index == 0 && edited->is_validated && edited->origin >= 0;
}

const struct shrink_pass text_case_passes[TEXT_CASE_PASSES] = {
    CHOICE_PASSES,         {PASS(reread)},        {PASS(delete_lines)},
    {PASS(delete_tokens)}, {PASS(lower_numbers)}, {PASS(delete_characters), .is_cosmetic = true}};

int64_t halve_counts(struct text_case *input) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL); /* NULL once there is a second */
    const int64_t most = (int64_t)count_choices(input, ANY_CHOICE);
    int64_t largest = 0;
    FOR_CHOICES (each, input)
        if (g_hash_table_insert(firsts, GUINT_TO_POINTER(each->site), NULL) &&
            each->kind == CHOICE_INTEGER)
            g_hash_table_insert(firsts, GUINT_TO_POINTER(each->site), each);
    for (int takes_any = 0; takes_any < 2 && largest == 0; takes_any++) {
        GHashTableIter sites;
        g_hash_table_iter_init(&sites, firsts);
        for (struct choice *single; g_hash_table_iter_next(&sites, NULL, (void **)&single);)
            if (single && single->value >= LEAST_HALVED &&
                (takes_any || (!(single->traits & TRAIT_NO_COUNT) && single->value <= most))) {
                single->value /= 2;
                largest = MAX(largest, single->value);
            }
    }
    input->choices.edit = EDIT_CHOICES;
    return largest;
}

void set_text(struct text_case *input, const char *text, size_t size) {
    const bool is_validated = input->is_validated;
    const uint32_t design = input->design;
    memset(input, 0, sizeof *input);
    input->text_size = (uint32_t)size;
    input->origin = FROM_NOBODY;
    input->design = design;
    input->is_validated = is_validated;
    memmove(input->text, text, size);
    memset(input->text + size, 0, choices_offset(input) - size);
}

void set_choices(struct text_case *input, const struct choice *choices, size_t size) {
    input->choices.start = (uint32_t)(sizeof *input + choices_offset(input));
    input->choices.end = input->choices.start + (uint32_t)size;
    memmove(first_choice(input), choices, size);
}

void take_choices(struct text_case *input, const struct exchange *exchange, int origin) {
    if (exchange->made_count == 0 || exchange->made_count > MAX_CHOICES)
        return;
    input->origin = (int16_t)origin;
    set_choices(input, exchange->made, exchange->made_count * sizeof *exchange->made);
}
