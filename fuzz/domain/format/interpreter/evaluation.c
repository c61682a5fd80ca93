/* Works out a format's expressions, and steers values to where its conditions hold. */
#include <string.h>

#include "domain/format/interpreter/interpreter.h"

struct variable variables[MAX_NAMES];

/* Results stop here, far past any bound, so that a sum of two cannot overflow. */
#define HUGE_AMOUNT ((wide)1 << 125)

static wide sum(wide a, wide b) {
    if (ABS(a) == HUGE_AMOUNT || ABS(b) == HUGE_AMOUNT)
        return ABS(a) == HUGE_AMOUNT ? a : b;
    return CLAMP(a + b, -HUGE_AMOUNT, HUGE_AMOUNT);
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

static struct gathered {
    wide amount;
    bool has_any;
} gathered[MAX_TOTALS];

void restart_totals(const struct node *loop) {
    for (int i = 0; i < format.total_count; i++)
        if (format.totals[i].loop == loop)
            gathered[i] = (struct gathered){0};
}

/* A count of characters grows as a sum does. */
static void gather(const struct total *total, wide value, int64_t times) {
    struct gathered *own = &gathered[total - format.totals];
    if (total->amount) {
        const wide before = variables[total->name].value;
        variables[total->name].value = value;
        own->amount = sum(own->amount, product(evaluate(total->amount), times));
        variables[total->name].value = before;
        return;
    }
    if (total->kind == TERM_SUM || total->kind == TERM_COUNT)
        own->amount += value * times;
    else if (times > 0 && (!own->has_any || (value > own->amount) == (total->kind == TERM_LARGEST)))
        own->amount = value;
    own->has_any |= times > 0;
}

int64_t count_among(const char *text, size_t length, struct spelling characters) {
    int64_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += is_among(text[i], characters);
    return count;
}

void add_to_totals(int name, bool is_text) {
    const struct variable *variable = &variables[name];
    for (const struct total *total = format.totals; total < format.totals + format.total_count;
         total++)
        if (total->name == name && total->kind == TERM_COUNT)
            gather(total, count_among(variable->text, (size_t)variable->length, total->characters),
                   1);
        else if (total->name == name)
            gather(total, is_text && !total->amount ? variable->length : variable->value, 1);
}

const struct total *total_in(const struct term *term, int name) {
    if (!term || (term->total && term->number == name))
        return term ? term->total : NULL;
    const struct total *left = total_in(term->left, name);
    return left ? left : total_in(term->right, name);
}

static wide look_up(const struct term *term) {
    const struct variable *variable = &variables[term->number];
    const struct spelling name = format.names[term->number].text;
    if (term->total)
        return gathered[term->total - format.totals].amount;
    if (!variable->is_set)
        refuse("the format uses %.*s, which has no value here", name.length, name.start);
    if (term->kind < TERM_CHARACTER)
        return term->kind == TERM_LENGTH ? variable->length : variable->value;
    const wide index = evaluate(term->left);
    if (term->kind == TERM_CHARACTER) /* past its end, a text has no character, which is no slip */
        return index < 1 || index > variable->length ? 0
                                                     : value_of_text(variable->text + index - 1, 1);
    if (!variable->row || index < 1 || index > variable->row->len)
        refuse("the format looks outside the row %.*s", name.length, name.start);
    return g_array_index(variable->row, int64_t, index - 1);
}

static wide common_divisor(wide a, wide b) {
    return b ? common_divisor(b, a % b) : ABS(a);
}

/* A result that was stopped is only known to be huge. */
static bool is_exact(enum term_kind kind, wide a, wide b) {
    const int huge = (ABS(a) == HUGE_AMOUNT) + (ABS(b) == HUGE_AMOUNT);
    return huge == 0 || kind == TERM_TIMES || kind == TERM_POWER ||
           (huge == 1 && kind != TERM_QUOTIENT && kind != TERM_REMAINDER && kind != TERM_GCD);
}

static wide apply(enum term_kind kind, wide a, wide b) {
    if (!is_exact(kind, a, b))
        give_up("a number of the format does not fit 125 bits");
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
        return sum(a, b);
    case TERM_MINUS:
        return sum(a, -b);
    case TERM_TIMES:
        return product(a, b);
    case TERM_POWER:
        return power(a, b);
    case TERM_GCD:
        return common_divisor(a, b);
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
        return has_cell_of((int)term->number, evaluate(term->left));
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
        give_up("a bound or a count of the format does not fit 64 bits");
    return (int64_t)amount;
}

struct trial {
    const struct term *guard;
    int name;
    const struct total *only; /* that the value is a count for; or NULL */
    int64_t to_come;          /* values of this name, for its total */
    int64_t low, high;
};

static void gather_trial(const struct trial *trial, int64_t value, int64_t rest) {
    for (const struct total *total = format.totals; total < format.totals + format.total_count;
         total++)
        if (trial->only ? total == trial->only : total->name == trial->name) {
            gather(total, value, 1);
            gather(total, rest, trial->to_come);
        }
}

/* A total is allowed if the values to come, all low or all high, could still meet the guard. */
static bool allows(const struct trial *trial, int64_t value) {
    struct variable *variable = &variables[trial->name];
    const struct variable before = *variable;
    const struct term *guard = trial->guard;
    const int64_t rest[] = {trial->low, trial->high};
    const size_t kept_bytes = (size_t)format.total_count * sizeof *gathered;
    struct gathered kept[MAX_TOTALS];
    wide gaps[2] = {0};
    bool holds = false;
    memcpy(kept, gathered, kept_bytes);
    variable->is_set = true;
    variable->value = trial->only ? variable->value : value;
    for (int i = 0; i < 2 && !holds; i++) {
        gather_trial(trial, value, rest[i]);
        holds = evaluate(guard) != 0;
        if (!holds && guard->kind == TERM_EQUAL)
            gaps[i] = evaluate(guard->left) - evaluate(guard->right);
        memcpy(gathered, kept, kept_bytes);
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

/* The turns of outer loops count only where they are sure to be like this one. */
static int64_t values_to_come(const struct total *total, const struct loop *loop) {
    int64_t to_come = loop->count - loop->done - 1;
    const struct node *source = format.names[total->name].source;
    const struct loop *outer = loop->outer;
    if (!loop->node && outer && outer->node && outer->node != total->loop &&
        outer->node->body == source && !source->next)
        to_come += loop->count * (outer->count - outer->done - 1);
    return total->loop && loop->node == total->loop ? 0 : to_come;
}

/* What a grid has few of would always be in its first row, so each row gets its share. */
int64_t guarded_count(const struct term *guard, const struct total *total, const struct loop *loop,
                      int64_t count, int64_t length) {
    const struct trial trial = {.guard = guard,
                                .name = total->name,
                                .only = total,
                                .to_come = values_to_come(total, loop),
                                .high = length};
    const int64_t allowed = mended(&trial, count);
    int64_t share = 0;
    if (sf_exchange()->given_count > 0 || trial.to_come == 0 ||
        (allowed == count && allows(&trial, MIN(length, count * (trial.to_come + 1)))))
        return allowed;
    for (int64_t i = 0; i < allowed; i++)
        share += sf_random((uint64_t)trial.to_come + 1) == 0;
    return mended(&trial, share);
}

int64_t guarded(const struct node *node, const struct loop *loop, int64_t value, int64_t low,
                int64_t high) {
    for (int i = 0; i < MAX_GUARDS && node->guards[i]; i++) {
        const struct total *total = total_in(node->guards[i], node->name);
        const int64_t to_come = total ? values_to_come(total, loop) : 0;
        value = mended(&(struct trial){.guard = node->guards[i],
                                       .name = node->name,
                                       .to_come = to_come,
                                       .low = low,
                                       .high = high},
                       value);
    }
    return value;
}
