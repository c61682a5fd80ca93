/* Fewer spans, and smaller numbers. */
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "domain/choices/choices.h"

/* So many of the values before a deleted span are tried as its count. */
enum { COUNTS = 4, LEADING_CHOICES = 6, MAX_PIVOTS = 64, MAX_EQUALS = 256 };

int digits_of(double real) {
    char text[32];
    int digits = 0;
    do
        SET_TEXT(text, "%.*e", digits++, real);
    while (digits < DBL_DECIMAL_DIG && isfinite(real) && strtod(text, NULL) != real);
    return digits;
}

enum { REAL_JUMPS = 12 };

/* Far towards zero; and then to its neighbours with one digit, with two, and so on. */
static double lowered_real(double real, int step) {
    const double jumps[REAL_JUMPS] = {0,
                                      fabs(real),
                                      trunc(real),
                                      trunc(real) + copysign(1, real),
                                      trunc(sqrt(fabs(real))),
                                      trunc(real / 10),
                                      trunc(real / 2),
                                      1,
                                      2,
                                      3,
                                      5,
                                      0.5};
    char text[32];
    if (step < REAL_JUMPS || !isfinite(real))
        return jumps[step % REAL_JUMPS];
    const int digits = (step - REAL_JUMPS) / 3;
    const double unit = pow(10, floor(log10(fabs(real))) - digits);
    SET_TEXT(text, "%.*e", digits, real + ((step - REAL_JUMPS) % 3 - 1) * unit);
    return strtod(text, NULL);
}

static int count_lowerings(const struct choice *choice) {
    if (choice->kind == CHOICE_CHARACTER)
        return 3;
    if (choice->kind == CHOICE_REAL)
        return choice->real == 0 ? 0 : REAL_JUMPS + 3 * digits_of(choice->real);
    if (choice->kind != CHOICE_INTEGER || choice->value == 0)
        return 0;
    return choice->traits & TRAIT_UNSIGNED ? 64
                                           : 64 - __builtin_clzll(magnitude(choice->value)) + 1;
}

/* To the first character that its site has anyway, or within its class. */
static int64_t lowered_character(const void *input, const struct choice *choice, int step) {
    const int character = (unsigned char)choice->value;
    int first = isdigit(character) ? '0' : character;
    if (isalpha(character))
        first = islower(character) ? 'a' : 'A';
    if (step > 0)
        return step == 1 ? first : max_int(first, character - 1);
    int64_t lowest = character;
    FOR_CHOICES (other, input)
        if (other->site == choice->site && other->value < lowest)
            lowest = other->value;
    return lowest;
}

/* To zero, then by half, a quarter, and so on down to one; and last to the next simpler one of the
 * other sign. */
static void lower(const void *input, struct choice *choice, int step) {
    const int64_t old = choice->value;
    if (choice->kind == CHOICE_CHARACTER)
        choice->value = lowered_character(input, choice, step);
    else if (choice->kind == CHOICE_REAL)
        choice->real = lowered_real(choice->real, step);
    else if (choice->traits & TRAIT_UNSIGNED)
        choice->value = (int64_t)((uint64_t)old - ((uint64_t)old >> step));
    else if (step + 1 == count_lowerings(choice))
        choice->value = old < 0 ? -(old + (old == INT64_MIN)) : 1 - old;
    else
        choice->value -= step < 63 ? old / ((int64_t)1 << step) : -1;
}

/* Numbers the lowerings of the first so many choices, and leaves the step in `index`. */
static struct choice *choice_to_lower(const void *input, size_t among, int *index) {
    FOR_CHOICES (choice, input) {
        if (among-- == 0)
            break;
        if (*index < count_lowerings(choice))
            return choice;
        *index -= count_lowerings(choice);
    }
    return NULL;
}

static bool lower_one(void *input, size_t among, int index) {
    struct choice *choice = choice_to_lower(input, among, &index);
    if (!choice)
        return false;
    const int64_t old = choice->value;
    lower(input, choice, index);
    return mark_edit(input, choice->value != old);
}

bool lower_leading(void *input, int index) {
    return lower_one(input, LEADING_CHOICES, index);
}

bool lower_each(void *input, int index) {
    return lower_one(input, SIZE_MAX, index);
}

/* Values often have to stay equal, as a key that is put in and looked up. */
bool lower_equals(void *input, int index) {
    struct choice *choice = choice_to_lower(input, MAX_EQUALS, &index);
    if (!choice)
        return false;
    const struct choice old = *choice;
    bool has_equals = false;
    lower(input, choice, index);
    FOR_CHOICES (other, input) {
        if (other->kind != old.kind || other->value != old.value)
            continue;
        if (other <= choice) /* so it has had its turn, or nothing has changed */
            return mark_edit(input, false);
        other->value = choice->value;
        has_equals = true;
    }
    return mark_edit(input, has_equals);
}

/* Or they have to stay in order: so lower all of one site, or all that are at least as large. */
bool lower_together(void *input, int index) {
    enum { KINDS = 3 };
    const struct choice *place = first_choice(input);
    for (int skipped = index / KINDS; skipped > 0 && place < choices_end(input); skipped--)
        place = choice_after(place);
    if (index / KINDS >= MAX_PIVOTS || place >= choices_end(input))
        return false;
    const struct choice pivot = *place;
    if (pivot.kind != CHOICE_INTEGER || pivot.value <= 0)
        return mark_edit(input, false);
    const int64_t step = 1 + pivot.value / 16; /* by 1, it could crawl */
    FOR_CHOICES (choice, input) {
        const bool is_kin = choice->site == pivot.site;
        const int64_t value = choice->value;
        const int64_t lowered[KINDS] = {is_kin ? 0 : value, is_kin ? value / 2 : value,
                                        value - (value >= pivot.value ? step : 0)};
        if (choice->kind == CHOICE_INTEGER)
            choice->value = lowered[index % KINDS];
    }
    return mark_edit(input, true);
}

/* A long row that cannot be shortened has too many values to lower one by one. */
bool zero_runs(void *input, int index) {
    int first = 0;
    const int length =
        nth_run((int)(count_choices(input, CHOICE_INTEGER) + count_choices(input, CHOICE_REAL)),
                index, &first);
    int place = 0;
    bool has_changed = false;
    FOR_CHOICES (choice, input) {
        const bool is_number = choice->kind == CHOICE_INTEGER || choice->kind == CHOICE_REAL;
        place += is_number;
        if (!is_number || place <= first || place > first + length)
            continue;
        has_changed |= choice->value != 0;
        choice->value = 0;
    }
    return length > 1 && mark_edit(input, has_changed);
}

static bool has_site(const struct choice *first, const struct choice *end, uint32_t site) {
    enum { FARTHEST = 64 };
    for (int i = 0; i < FARTHEST && first < end; i++, first = choice_after(first))
        if (first->site == site)
            return true;
    return false;
}

/* The latest number of the `rank`-th site back that may count the span; or NULL. */
static struct choice *count_before(const void *input, const struct choice *first,
                                   const struct choice *end, int rank) {
    struct choice *latest[COUNTS] = {0};
    for (struct choice *count = first_choice(input); count < first; count = choice_after(count)) {
        if (count->kind != CHOICE_INTEGER || (count->traits & TRAIT_NO_COUNT) ||
            has_site(first, end, count->site))
            continue;
        size_t place = 0;
        while (place + 1 < COUNTS && latest[place] && latest[place]->site != count->site)
            place++;
        memmove((void *)&latest[1], (void *)latest, place * sizeof(void *));
        *latest = count;
    }
    return latest[rank];
}

/* Variant 0 only deletes. The next ones lower a count too, and the last also closes the gap that a
 * deleted label leaves, as a permutation needs. */
static bool delete_some(void *input, struct choice *first, const struct choice *end, size_t spans,
                        int variant) {
    const struct choice deleted = *first;
    const bool relabels = variant > COUNTS;
    struct choice *count = NULL;
    if (variant > 0 && deleted.kind != CHOICE_MORE)
        count = count_before(input, first, end, relabels ? 0 : variant - 1);
    if ((variant > 0 && (!count || count->value < (int64_t)spans)) ||
        (relabels && (spans > 1 || deleted.kind != CHOICE_INTEGER)))
        return mark_edit(input, false);
    if (count)
        count->value -= (int64_t)spans;
    splice_choices(input, first, bytes_between(first, end), 0);
    FOR_CHOICES (later, input)
        if (relabels && later > count && later->kind == CHOICE_INTEGER)
            later->value -= later->value > deleted.value;
    return true;
}

/* The last element of a list has no end, and goes when its count is lowered. */
bool delete_spans(void *input, int index) {
    enum { VARIANTS = COUNTS + 2, MAX_MISSES = 64 };
    int place = index / VARIANTS;
    for (size_t spans = (size_t)1 << (63 - __builtin_clzll(count_choices(input, ANY_CHOICE) | 1));
         spans > 0; spans /= 2) {
        struct choice *first = first_choice(input);
        for (int misses = 0; first < choices_end(input) && misses < MAX_MISSES;) {
            struct choice *end =
                first->kind == CHOICE_LINE_END ? NULL : span_end(input, first, spans);
            if (end && place-- == 0)
                return delete_some(input, first, end, spans, index % VARIANTS);
            misses = end ? 0 : misses + 1;
            first = end && spans > 1 ? end : choice_after(first);
        }
    }
    return false;
}
