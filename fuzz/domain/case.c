/* Shrinks and mutates a case through its choices, which are then replayed. Biggest moves first. */
#include "domain/case.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

/* How many of the values before a deleted element are tried as its count. */
enum { COUNTS = 4, LEADING_CHOICES = 6 };

static bool is_number(const struct choice *choice) {
    return choice->site != LINE_END && !(choice->flags & CHOICE_IS_CHARACTER);
}

static int steps_down(const struct choice *choice) {
    const uint64_t size = choice->value < 0 ? -(uint64_t)choice->value : (uint64_t)choice->value;
    if (choice->flags & CHOICE_IS_CHARACTER)
        return 3;
    return size ? 64 - __builtin_clzll(size) + (choice->value < 0) : 0;
}

/* Within its kind, or to the first character that the input has anyway. */
static int64_t lower_character(struct text_case *input, const struct choice *choice, int step) {
    const int character = (unsigned char)choice->value;
    int first = isdigit(character) ? '0' : character;
    if (isalpha(character))
        first = islower(character) ? 'a' : 'A';
    int64_t lowest = character;
    for (uint32_t i = 0; i < input->choice_count; i++)
        if (choices_of(input)[i].site == choice->site && choices_of(input)[i].value < lowest)
            lowest = choices_of(input)[i].value;
    if (step == 0)
        return lowest;
    return step == 1 ? first : max_int(first, character - 1);
}

/* To zero, then by half, a quarter, and so on down to one; a negative one also loses its sign. */
static bool lower_among(struct text_case *input, uint32_t count, int index) {
    struct choice *choice = choices_of(input);
    for (; count > 0 && index >= steps_down(choice); count--)
        index -= steps_down(choice++);
    if (count == 0)
        return false;
    const int64_t old = choice->value;
    if (choice->flags & CHOICE_IS_CHARACTER)
        choice->value = lower_character(input, choice, index);
    else if (old < 0 && index + 1 == steps_down(choice))
        choice->value = -(old + (old == INT64_MIN));
    else
        choice->value -= index < 63 ? old / ((int64_t)1 << index) : -1;
    input->edit = choice->value == old ? EDIT_VOID : EDIT_CHOICES;
    return true;
}

static bool lower_leading(void *input, int index) {
    const struct text_case *edited = input;
    return lower_among(input, (uint32_t)min_size(edited->choice_count, LEADING_CHOICES), index);
}

static bool lower_each(void *input, int index) {
    return lower_among(input, ((struct text_case *)input)->choice_count, index);
}

/* Where the `times`-th next choice of the same site is, or 0. */
static uint32_t span_end(struct text_case *input, uint32_t first, uint32_t times) {
    const struct choice *choices = choices_of(input);
    for (uint32_t i = first + 1; i < input->choice_count; i++)
        if (choices[i].site == choices[first].site && --times == 0)
            return i;
    return 0;
}

/* The latest number of the `rank`-th site back that has no choice in the span, or NULL. */
static struct choice *count_before(struct choice *choices, uint32_t first, uint32_t end, int rank) {
    uint32_t passed[COUNTS];
    int passed_count = 0;
    for (uint32_t i = first; i-- > 0;) {
        bool is_new = is_number(&choices[i]);
        for (int known = 0; is_new && known < passed_count; known++)
            is_new = passed[known] != choices[i].site;
        for (uint32_t inside = first; is_new && inside < min_size(end, first + 64); inside++)
            is_new = choices[inside].site != choices[i].site;
        if (is_new && passed_count == rank)
            return &choices[i];
        if (is_new)
            passed[passed_count++] = choices[i].site;
    }
    return NULL;
}

/* Variant 0 only deletes. The next ones lower a count too, and the last also closes the gap that a
 * deleted label leaves, as a permutation needs. */
static void delete_span(struct text_case *input, uint32_t first, uint32_t end, uint32_t times,
                        int variant) {
    struct choice *choices = choices_of(input);
    const struct choice deleted = choices[first];
    const bool relabels = variant > COUNTS;
    struct choice *count =
        variant ? count_before(choices, first, end, relabels ? 0 : variant - 1) : NULL;
    if ((variant && (!count || count->value < times)) ||
        (relabels && (times > 1 || !is_number(&deleted)))) {
        input->edit = EDIT_VOID;
        return;
    }
    if (count)
        count->value -= times;
    memmove(&choices[first], &choices[end], (input->choice_count - end) * sizeof *choices);
    input->choice_count -= end - first;
    for (struct choice *later = relabels ? count + 1 : NULL;
         later && later < choices + input->choice_count; later++)
        later->value -= is_number(later) && later->value > deleted.value;
    input->edit = EDIT_CHOICES;
}

/* An element runs from a choice to the next one of its site. Lowering a count drops the last. */
static bool delete_elements(void *input, int index) {
    enum { VARIANTS = COUNTS + 2 };
    struct text_case *edited = input;
    int place = index / VARIANTS;
    for (uint32_t times = edited->choice_count ? 1U << (31 - __builtin_clz(edited->choice_count))
                                               : 0;
         times > 0; times /= 2)
        for (uint32_t first = 0, misses = 0; first < edited->choice_count && misses < 64; first++) {
            const uint32_t end =
                choices_of(edited)[first].site == LINE_END ? 0 : span_end(edited, first, times);
            misses = end ? 0 : misses + 1;
            if (end && place-- == 0) {
                delete_span(edited, first, end, times, index % VARIANTS);
                return true;
            }
            first = end && times > 1 ? end - 1 : first;
        }
    return false;
}

/* Values often have to stay equal, or in order: so lower all that are equal to one, or at least as
 * large, or of its site. */
static bool lower_together(void *input, int index) {
    enum { KINDS = 5, MAX_PIVOTS = 64 };
    struct text_case *edited = input;
    struct choice *choices = choices_of(edited);
    if ((size_t)index / KINDS >= min_size(edited->choice_count, MAX_PIVOTS))
        return false;
    const struct choice pivot = choices[index / KINDS];
    const int64_t step = pivot.value > 0 ? 1 + pivot.value / 16 : 0; /* by 1, it could crawl */
    edited->edit = is_number(&pivot) && pivot.value > 0 ? EDIT_CHOICES : EDIT_VOID;
    for (struct choice *choice = choices; choice < choices + edited->choice_count; choice++) {
        const bool is_kin = choice->site == pivot.site;
        const int64_t value = choice->value;
        const int64_t lowered[KINDS] = {is_kin ? 0 : value, is_kin ? value / 2 : value,
                                        value == pivot.value ? value / 2 : value,
                                        value - (value == pivot.value ? step : 0),
                                        value - (value >= pivot.value ? step : 0)};
        if (is_number(choice))
            choice->value = lowered[index % KINDS];
    }
    return true;
}

/* Gives a generator's case the validator's choices. */
static bool reread(void *input, int index) {
    struct text_case *edited = input;
    edited->edit = EDIT_TEXT;
    return index == 0 && edited->is_validated && edited->origin >= 0;
}

const struct shrink_pass text_case_passes[TEXT_CASE_PASSES] = {
    {.apply = lower_leading},
    {.apply = delete_elements},
    {.apply = lower_together},
    {.apply = lower_each},
    {.apply = reread},
    {.apply = delete_lines},
    {.apply = delete_tokens},
    {.apply = lower_numbers},
    {.apply = delete_characters, .is_cosmetic = true},
};

void mutate_choices(struct rng *rng, struct text_case *input) {
    struct choice *choices = choices_of(input);
    struct choice *choice = &choices[rng_below(rng, (int)input->choice_count)];
    struct choice *other = &choices[rng_below(rng, (int)input->choice_count)];
    const int64_t value = choice->value;
    const int lot = rng_below(rng, 6);
    if (lot < 2 || (lot > 3 && choice->flags != other->flags)) {
        choice->flags |= CHOICE_IS_REDRAWN;
    } else if (lot < 4) {
        choice->value = (int64_t)((uint64_t)value + (uint64_t)rng_between(rng, -2, 2));
    } else {
        choice->value = other->value;
        other->value = lot == 4 ? value : other->value;
    }
    input->edit = EDIT_CHOICES;
}

int64_t halve_counts(struct text_case *input) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL); /* NULL once there is a second */
    int64_t largest = 0;
    for (struct choice *each = choices_of(input); each < choices_of(input) + input->choice_count;
         each++)
        if (g_hash_table_insert(firsts, GUINT_TO_POINTER(each->site), NULL) && is_number(each))
            g_hash_table_insert(firsts, GUINT_TO_POINTER(each->site), each);
    for (int takes_any = 0; takes_any < 2 && largest == 0; takes_any++) {
        GHashTableIter sites;
        g_hash_table_iter_init(&sites, firsts);
        for (struct choice *single; g_hash_table_iter_next(&sites, NULL, (void **)&single);)
            if (single && single->value >= LEAST_HALVED &&
                (takes_any || single->value <= input->choice_count)) {
                single->value /= 2;
                largest = MAX(largest, single->value);
            }
    }
    input->edit = EDIT_CHOICES;
    return largest;
}

void set_text(struct text_case *input, const char *text, size_t size) {
    const bool is_validated = input->is_validated;
    const uint8_t size_class = input->size_class;
    const uint32_t design = input->design;
    memset(input, 0, sizeof *input);
    input->text_size = (uint32_t)size;
    input->origin = FROM_NOBODY;
    input->size_class = size_class;
    input->design = design;
    input->is_validated = is_validated;
    memmove(input->text, text, size);
    memset(input->text + size, 0, choices_offset(input) - size);
}

void take_choices(struct text_case *input, const struct exchange *exchange, int origin) {
    if (exchange->made_count == 0 || exchange->made_count > MAX_CHOICES)
        return;
    input->origin = (int16_t)origin;
    input->choice_count = (uint32_t)exchange->made_count;
    memcpy(choices_of(input), exchange->made, input->choice_count * sizeof *exchange->made);
}
