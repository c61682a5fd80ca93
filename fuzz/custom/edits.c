/* Shrinks and mutates the cases of a user's problem: through their choices, which are then
 * replayed, and through their text, which the validator then judges. Biggest moves first. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "custom/internal.h"

/* How many of the values before a deleted element are tried as its count. */
enum { COUNTS = 4, LEADING_CHOICES = 6 };

static bool is_number(const struct choice *choice) {
    return choice->site != LINE_END && !(choice->flags & CHOICE_IS_CHARACTER);
}

static int steps_down(const struct choice *choice) {
    const uint64_t size = choice->value < 0 ? -(uint64_t)choice->value : (uint64_t)choice->value;
    return choice->flags & CHOICE_IS_CHARACTER ? 3
           : size                              ? 64 - __builtin_clzll(size) + (choice->value < 0)
                                               : 0;
}

/* Within its kind, or to the first character that the input has anyway. */
static int64_t lower_character(struct text_case *input, const struct choice *choice, int step) {
    const int character = (unsigned char)choice->value;
    const int first = islower(character)   ? 'a'
                      : isupper(character) ? 'A'
                      : isdigit(character) ? '0'
                                           : character;
    int64_t lowest = character;
    for (uint32_t i = 0; i < input->choice_count; i++)
        if (choices_of(input)[i].site == choice->site && choices_of(input)[i].value < lowest)
            lowest = choices_of(input)[i].value;
    return step == 0 ? lowest : step == 1 ? first : max_int(first, character - 1);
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

struct span {
    size_t start, end;
};

/* Units are lines, tokens or characters. Counts them, and finds number `wanted`. */
enum unit { LINES, TOKENS, CHARACTERS };

static int find_unit(const struct text_case *input, enum unit unit, int wanted,
                     struct span *found) {
    int count = 0;
    for (size_t at = 0, end; at < input->text_size; at = end) {
        end = at + 1;
        if (unit != LINES && isspace((unsigned char)input->text[at]))
            continue;
        while (end < input->text_size &&
               (unit == LINES ? input->text[end - 1] != '\n'
                              : unit == TOKENS && !isspace((unsigned char)input->text[end])))
            end++;
        if (count++ == wanted) {
            *found = (struct span){at, end};
            break;
        }
    }
    return count;
}

static void splice(struct text_case *input, struct span span, const char *text, size_t length) {
    if (input->text_size + length >= MAX_TEXT)
        return;
    memmove(input->text + span.start + length, input->text + span.end, input->text_size - span.end);
    memcpy(input->text + span.start, text, length);
    input->text_size = (uint32_t)(input->text_size - (span.end - span.start) + length);
    input->choice_count = input->answer_size = 0;
    input->edit = EDIT_TEXT;
}

static bool number_at(const struct text_case *input, struct span token, int64_t *value) {
    char digits[20] = "";
    char *end = digits;
    memcpy(digits, input->text + token.start,
           token.end - token.start < sizeof digits - 1 ? token.end - token.start : 0);
    *value = strtoll(digits, &end, 10);
    return end > digits && !*end;
}

static void set_number(struct text_case *input, struct span token, int64_t value) {
    char digits[24];
    splice(input, token, digits, (size_t)snprintf(digits, sizeof digits, "%" PRId64, value));
}

/* A count is one of the first three numbers, or starts the line of the deletion or the one above.
 */
static bool find_count(const struct text_case *input, size_t before, int rank, struct span *token) {
    if (rank < 3)
        return find_unit(input, TOKENS, rank, token) > rank && token->end <= before;
    size_t at = before;
    for (int lines = rank - 2; at > 0 && (input->text[at - 1] != '\n' || --lines > 0);)
        at--;
    for (*token = (struct span){at, at};
         token->end < before && !isspace((unsigned char)input->text[token->end]);)
        token->end++;
    return token->end > at;
}

static bool delete_units(struct text_case *input, enum unit unit, int index) {
    enum { VARIANTS = 6 };
    struct span first = {0};
    struct span last = {0};
    struct span token = {0};
    int number = 0;
    int64_t count = 0;
    const int run = input->is_validated
                        ? nth_run(find_unit(input, unit, -1, &first), index / VARIANTS, &number)
                        : 0;
    if (run == 0)
        return false;
    find_unit(input, unit, number, &first);
    find_unit(input, unit, number + run - 1, &last);
    input->edit = EDIT_VOID;
    if (index % VARIANTS && (!find_count(input, first.start, index % VARIANTS - 1, &token) ||
                             !number_at(input, token, &count) || count < run))
        return true;
    if (unit == TOKENS && last.end < input->text_size && input->text[last.end] == ' ')
        last.end++;
    else if (unit == TOKENS && first.start > token.end + 1)
        first.start--;
    splice(input, (struct span){first.start, last.end}, "", 0);
    if (index % VARIANTS)
        set_number(input, token, count - run);
    return true;
}

static bool delete_lines(void *input, int index) {
    return delete_units(input, LINES, index);
}

static bool delete_tokens(void *input, int index) {
    return delete_units(input, TOKENS, index);
}

static bool delete_characters(void *input, int index) {
    return delete_units(input, CHARACTERS, index);
}

static bool lower_numbers(void *input, int index) {
    static const int divisors[] = {1, 2, 8, 64, 0};
    struct text_case *edited = input;
    struct span token = {0};
    int64_t value = 0;
    const int number = index / (int)COUNT_OF(divisors);
    const int divisor = divisors[(size_t)index % COUNT_OF(divisors)];
    if (!edited->is_validated || find_unit(edited, TOKENS, number, &token) <= number)
        return false;
    edited->edit = EDIT_VOID;
    if (number_at(edited, token, &value) && (divisor ? value / divisor : value) != 0)
        set_number(edited, token, value - (divisor ? value / divisor : value > 0 ? 1 : -1));
    return true;
}

const struct shrink_pass custom_passes[CUSTOM_PASSES] = {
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

static void mutate_choices(struct rng *rng, struct text_case *input) {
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

static void mutate_text(struct rng *rng, struct text_case *input) {
    const enum unit unit = (enum unit)rng_below(rng, 3);
    struct span span = {0};
    struct span other = {0};
    struct buffer copy = {0};
    int64_t value = 0;
    const int count = find_unit(input, unit, -1, &span);
    find_unit(input, unit, rng_below(rng, max_int(count, 1)), &span);
    find_unit(input, unit, rng_below(rng, max_int(count, 1)), &other);
    buffer_add(&copy, input->text + other.start, other.end - other.start);
    if (rng_one_in(rng, 4)) {
        if (!delete_units(input, unit, rng_below(rng, 12 * count + 1)))
            input->edit = EDIT_VOID;
    } else if (unit == TOKENS && number_at(input, span, &value) && !rng_one_in(rng, 4)) {
        set_number(input, span,
                   rng_one_in(rng, 3) ? value * rng_between(rng, -1, 9) / 2
                                      : value + rng_between(rng, -3, 3));
    } else if (unit == CHARACTERS && isalnum((unsigned char)input->text[span.start]) &&
               rng_one_in(rng, 2)) {
        splice(input, span, &(char){(char)(input->text[span.start] + 2 * rng_below(rng, 2) - 1)},
               1);
    } else {
        splice(input, rng_one_in(rng, 6) ? (struct span){span.start, span.start} : span, copy.data,
               copy.length);
    }
    buffer_free(&copy);
}

/* Leaves the case as it was if no change that it tries is valid. */
bool custom_mutate(const struct problem *problem, struct rng *rng, void *input, bool may_resize) {
    enum { TRIES = 6 };
    struct text_case *edited = input;
    (void)may_resize;
    if (edited->choice_count == 0 && !edited->is_validated)
        return false;
    struct test_case *original = case_clone(problem, input);
    bool is_valid = false;
    for (int tries = 0; tries < TRIES && !is_valid; tries++) {
        if (edited->choice_count > 0 && (!edited->is_validated || !rng_one_in(rng, 3)))
            for (int changes = rng_between(rng, 1, 3); changes > 0; changes--)
                mutate_choices(rng, edited);
        else
            mutate_text(rng, edited);
        is_valid = edited->edit != EDIT_NONE && custom_complete(problem, input) &&
                   problem->compare(input, original) != 0;
        if (!is_valid)
            case_copy(problem, input, original);
    }
    free(original);
    return is_valid;
}
