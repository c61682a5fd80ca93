/* Works out a format's expressions, and steers values to where its conditions hold. */
#include <string.h>

#include "domain/format/interpreter/interpreter.h"

struct variable variables[MAX_NAMES];

/* Results stop here, far past any bound, so that a sum of two cannot overflow. */
#define HUGE_AMOUNT ((wide)1 << 125)

static wide capped(wide value) {
    return CLAMP(value, -HUGE_AMOUNT, HUGE_AMOUNT);
}

static wide product(wide a, wide b) {
    if (a != 0 && ABS(b) > HUGE_AMOUNT / ABS(a))
        return (a < 0) == (b < 0) ? HUGE_AMOUNT : -HUGE_AMOUNT;
    return a * b;
}

static wide power(wide base, wide exponent) {
    wide result = 1;
    if (exponent < 0)
        refuse("the format takes a negative power");
    for (; exponent > 0; exponent /= 2, base = product(base, base))
        result = exponent % 2 ? product(result, base) : result;
    return result;
}

static wide look_up(const struct term *term) {
    const struct variable *variable = &variables[term->number];
    const struct spelling name = format.names[term->number].text;
    if (term->kind == TERM_SUM)
        return variable->sum;
    if (!variable->is_set)
        refuse("the format uses %.*s, which has no value here", name.length, name.start);
    if (term->kind != TERM_ELEMENT)
        return term->kind == TERM_LENGTH ? variable->length : variable->value;
    const wide index = evaluate(term->left);
    if (!variable->row || index < 1 || index > variable->row->len)
        refuse("the format looks outside the row %.*s", name.length, name.start);
    return g_array_index(variable->row, int64_t, index - 1);
}

static wide apply(enum term_kind kind, wide a, wide b) {
    switch (kind) {
    case TERM_EQUAL:
        return a == b;
    case TERM_UNEQUAL:
        return a != b;
    case TERM_AT_MOST:
        return a <= b;
    case TERM_AT_LEAST:
        return a >= b;
    case TERM_LESS:
        return a < b;
    case TERM_MORE:
        return a > b;
    case TERM_PLUS:
        return capped(a + b);
    case TERM_MINUS:
        return capped(a - b);
    case TERM_TIMES:
        return product(a, b);
    case TERM_POWER:
        return power(a, b);
    case TERM_MIN:
        return MIN(a, b);
    case TERM_MAX:
        return MAX(a, b);
    default:
        if (b == 0)
            refuse("the format divides by zero");
        return kind == TERM_QUOTIENT ? a / b : a % b;
    }
}

/* Backwards it is a choice, which what follows may belie. */
static bool is_matched(const struct term *term) {
    if (is_writing)
        return !sf_write_stops(sf_site(term));
    const bool matches = input.at < input.size && input.data[input.at] &&
                         strchr(format.texts + term->number, input.data[input.at]);
    sf_record(sf_site(term), matches, CHOICE_INTEGER);
    return matches;
}

static wide apply_test(const struct term *term) {
    switch (term->kind) {
    case TERM_CELL:
        return cell_at((int)term->number, term->left).value;
    case TERM_CELL_LENGTH:
        return cell_at((int)term->number, term->left).length;
    case TERM_IN_ARRAY:
        return has_cell_of((int)term->number, amount_of(term->left));
    case TERM_UNIQUE:
        return are_unique(term);
    case TERM_AT_END:
        return sf_at_end(&input, term);
    default:
        return is_matched(term);
    }
}

wide evaluate(const struct term *term) {
    if (term->kind <= TERM_WORD)
        return term->number;
    if (term->kind <= TERM_ELEMENT)
        return look_up(term);
    if (term->kind <= TERM_MATCH)
        return apply_test(term);
    if (term->kind == TERM_OR)
        return evaluate(term->left) || evaluate(term->right);
    if (term->kind == TERM_AND)
        return evaluate(term->left) && evaluate(term->right);
    return apply(term->kind, evaluate(term->left), evaluate(term->right));
}

int64_t amount_of(const struct term *term) {
    const wide amount = evaluate(term);
    if (amount < INT64_MIN || amount > INT64_MAX)
        refuse("a bound or a count of the format does not fit 64 bits");
    return (int64_t)amount;
}

struct trial {
    const struct term *guard;
    int name;
    int64_t to_come; /* values of this name, in its loop */
    int64_t low, high;
};

static bool sums(const struct term *term, int name) {
    return term && ((term->kind == TERM_SUM && term->number == name) || sums(term->left, name) ||
                    sums(term->right, name));
}

/* A sum is allowed if the values to come, all low or all high, could still meet the guard. */
static bool allows(const struct trial *trial, int64_t value) {
    struct variable *variable = &variables[trial->name];
    const struct variable before = *variable;
    const struct term *guard = trial->guard;
    const int64_t rest[] = {trial->low, trial->high};
    wide gaps[2] = {0};
    bool holds = false;
    for (int i = 0; i < 2 && !holds; i++) {
        *variable = (struct variable){.is_set = true,
                                      .value = value,
                                      .length = 0,
                                      .sum = before.sum + value + (wide)trial->to_come * rest[i],
                                      .row = before.row};
        holds = evaluate(guard) != 0;
        if (!holds && guard->kind == TERM_EQUAL)
            gaps[i] = evaluate(guard->left) - evaluate(guard->right);
    }
    *variable = before;
    return holds || (gaps[0] < 0) != (gaps[1] < 0);
}

/* The allowed value that is nearest to `bad`, if there is one border between the two. */
static int64_t border(const struct trial *trial, int64_t good, int64_t bad) {
    for (int64_t middle; (middle = (int64_t)(good + ((wide)bad - good) / 2)) != good;)
        *(allows(trial, middle) ? &good : &bad) = middle;
    return good;
}

static int64_t mended(const struct trial *trial, int64_t value) {
    enum { NEIGHBOURS = 8, GUESSES = 64 };
    for (int i = 0; i <= NEIGHBOURS; i++) {
        const wide near = (wide)value + (i % 2 ? -(i + 1) / 2 : i / 2);
        if (near >= trial->low && near <= trial->high && allows(trial, (int64_t)near))
            return (int64_t)near;
    }
    const uint64_t count = (uint64_t)trial->high - (uint64_t)trial->low + 1;
    for (int i = 0; i < GUESSES; i++) {
        const uint64_t ends[] = {0, count - 1};
        const uint64_t offset = i < 2 ? ends[i] : sf_random(count);
        const int64_t guess = (int64_t)((uint64_t)trial->low + offset);
        if (allows(trial, guess))
            return border(trial, guess, value);
    }
    return value;
}

int64_t guarded(const struct node *node, const struct loop *loop, int64_t value, int64_t low,
                int64_t high) {
    for (int i = 0; i < MAX_GUARDS && node->guards[i]; i++) {
        const int64_t to_come =
            sums(node->guards[i], node->name) ? loop->count - loop->done - 1 : 0;
        value = mended(&(struct trial){.guard = node->guards[i],
                                       .name = node->name,
                                       .to_come = to_come,
                                       .low = low,
                                       .high = high},
                       value);
    }
    return value;
}
