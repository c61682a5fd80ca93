/* Reads or writes a format's values and rows. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "domain/format/interpreter/interpreter.h"

/* What a value keeps over one run of its loop. */
static struct series {
    uint64_t loop;
    GHashTable *taken;
    int64_t *plan; /* invented ahead, to be sorted */
    int64_t latest;
    bool has_latest;
} series_of[MAX_NODES];

void mark_taken(GHashTable *taken, int64_t value) {
    if (!g_hash_table_contains(taken, GSIZE_TO_POINTER(value)))
        g_hash_table_insert(taken, GSIZE_TO_POINTER(value), GSIZE_TO_POINTER((uint64_t)value + 1));
}

int64_t next_free(GHashTable *taken, int64_t value) {
    void *free_one = GSIZE_TO_POINTER(value);
    for (void *next; g_hash_table_lookup_extended(taken, free_one, NULL, &next);)
        free_one = next;
    for (void *at = GSIZE_TO_POINTER(value), *next; at != free_one; at = next) {
        next = g_hash_table_lookup(taken, at);
        g_hash_table_insert(taken, at, free_one);
    }
    return (int64_t)GPOINTER_TO_SIZE(free_one);
}

void put_integer(uint32_t site, int64_t value) {
    char digits[24];
    sf_record(site, value, CHOICE_INTEGER);
    sf_write(digits, (size_t)snprintf(digits, sizeof digits, "%" PRId64, value), true);
}

void mark_as_no_count(uint64_t choices) {
    struct exchange *exchange = sf_exchange();
    for (; choices > 0 && exchange->made_count <= MAX_CHOICES; choices--)
        exchange->made[exchange->made_count - choices].traits |= TRAIT_NO_COUNT;
}

static int by_size(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static int64_t planned(struct series *series, uint32_t site, const struct loop *loop, int64_t low,
                       int64_t high) {
    if (!series->plan) {
        series->plan = g_new(int64_t, (size_t)loop->count);
        for (int64_t i = 0; i < loop->count; i++)
            series->plan[i] = sf_steer(site, low, high);
        qsort(series->plan, (size_t)loop->count, sizeof *series->plan, by_size);
    }
    return series->plan[loop->done];
}

static int64_t write_integer(const struct node *node, const struct node *range,
                             const struct loop *loop, struct series *series) {
    const uint32_t site = sf_site(range);
    const bool is_distinct = node->traits & IS_DISTINCT;
    int64_t low = amount_of(range->low);
    int64_t high = amount_of(range->high);
    if (low > high)
        refuse("a value's low bound is above its high one");
    if (sf_enumerates())
        return sf_write_integer(
            site,
            node->traits & IS_SORTED && series->has_latest ? CLAMP(series->latest, low, high) : low,
            high);
    const int64_t bounds[] = {low, high};
    if (node->traits & IS_SORTED) {
        const wide least = series->has_latest ? (wide)series->latest + is_distinct : low;
        const wide most = (wide)high - (is_distinct ? loop->count - loop->done - 1 : 0);
        if (MAX(least, low) > most)
            refuse("a range is too narrow for its sorted values");
        low = (int64_t)MAX(least, low);
        high = (int64_t)most;
    }
    const struct choice *given = sf_recall(site);
    int64_t value = node->traits & IS_SORTED ? planned(series, site, loop, bounds[0], bounds[1])
                                             : sf_invent(site, low, high);
    value = given ? given->value : value;
    value = guarded(node, loop, CLAMP(value, low, high), low, high);
    if (is_distinct && ((value = next_free(series->taken, value)) > high || value < low))
        value = next_free(series->taken, low);
    if (value < low || value > high)
        refuse("a range is too narrow for its distinct values");
    sf_note_value(site, value);
    put_integer(site, value);
    return value;
}

static struct spelling next_token(void) {
    struct spelling token = {.start = input.data + input.at, .length = 0};
    while (input.at + (size_t)token.length < input.size &&
           !g_ascii_isspace(token.start[token.length]))
        token.length++;
    return token;
}

static bool is_next(const struct node *alternative) {
    const struct spelling token = next_token();
    if (alternative->kind == NODE_RANGE) {
        const int64_t value = sf_to_integer(&input, token.start, (size_t)token.length);
        return value >= evaluate(alternative->low) && value <= evaluate(alternative->high);
    }
    const size_t length = (size_t)alternative->text.length;
    return input.size - input.at >= length &&
           memcmp(token.start, alternative->text.start, length) == 0 &&
           (input.at + length == input.size || g_ascii_isspace(token.start[length]));
}

static const struct node *choose_alternative(const struct node *node, const char *name) {
    const struct node *chosen = node->body;
    int64_t number = 0;
    if (!chosen->next && (is_writing || chosen->kind != NODE_WORD))
        return chosen;
    if (is_writing) {
        for (const struct node *other = chosen->next; other; other = other->next)
            number++;
        for (number = sf_draw(sf_site(node), 0, number); number > 0 && chosen->next; number--)
            chosen = chosen->next;
        return chosen;
    }
    for (; chosen && !is_next(chosen); chosen = chosen->next)
        number++;
    if (!chosen) {
        const struct spelling token = next_token();
        refuse("expected %s, but found \"%.*s\"", name, MIN(token.length, 40), token.start);
    }
    if (node->body->next)
        sf_record(sf_site(node), number, CHOICE_INTEGER);
    return chosen;
}

/* Whether the pattern leads from any of the marked places to the end. */
static bool leads_to_end(const struct sf_pattern *pattern, const char *text, size_t length,
                         const bool *starts) {
    g_autofree bool *ends = allocate(length + 1);
    int64_t latest = -1; /* start that is far enough back */
    for (int64_t end = 0, run_start = 0; end <= (int64_t)length; end++) {
        if (end > 0 && !pattern->has[(unsigned char)text[end - 1]])
            run_start = end;
        if (end >= pattern->least && starts[end - pattern->least])
            latest = end - pattern->least;
        ends[end] = latest >= MAX(run_start, end - pattern->most);
    }
    for (int i = 0; i < pattern->child_count; i++)
        if (leads_to_end(pattern->children[i], text, length, ends))
            return true;
    return pattern->child_count == 0 && ends[length];
}

/* testlib never gives a character back, so its [0-9]{1,5}0 would refuse 120. */
static int matches_any_way(const struct sf_pattern *pattern, const char *text, size_t length) {
    g_autofree bool *starts = allocate(length + 1);
    *starts = true;
    return leads_to_end(pattern, text, length, starts);
}

/* It takes the place of what was written last, both as text and as choices. */
static void write_mended(const struct node *node, const struct loop *loop,
                         const struct sf_pattern *parsed, uint64_t choices_before, size_t *length) {
    struct exchange *exchange = sf_exchange();
    const size_t start = exchange->text_size - *length;
    *length = mend_text(node, loop, parsed, exchange->text + start, *length);
    exchange->text_size = start + *length;
    exchange->made_count = choices_before;
    sf_record_text(sf_site(node->body), exchange->text + start, *length);
    if (!sf_matches(parsed, exchange->text + start, *length))
        refuse("a text does not fit both its pattern and its conditions");
}

static const char *take_text(const struct node *node, const struct loop *loop, size_t *length) {
    const struct node *pattern = node->body;
    const uint64_t choices_before = sf_exchange()->made_count;
    g_autoptr(GString) text = g_string_new("");
    bool is_in_set = false;
    for (const struct node *piece = pattern->body; piece; piece = piece->next) {
        for (const char *at = piece->text.start; at < piece->text.start + piece->text.length;
             at++) {
            is_in_set = *at == '[' || (is_in_set && *at != ']');
            /* testlib passes over a bare space, and sees groups and bars even in a set. */
            if (strchr(is_in_set ? "\\ ()|" : "\\ ", *at))
                g_string_append_c(text, '\\');
            at += *at == '\\';
            g_string_append_c(text, *at);
        }
        if (piece->low)
            g_string_append_printf(text, "%" PRId64, CLAMP(amount_of(piece->low), 0, MAX_TEXT));
    }
    struct sf_pattern *parsed = sf_pattern(text->str);
    parsed->matches = parsed->child_count ? matches_any_way : NULL;
    const char *taken = sf_read_text(&input, pattern, text->str,
                                     pattern->traits & HAS_SPACES ? SF_LINE : SF_WORD, length);
    if (pattern->traits & HAS_SPACES)
        note_line_taken();
    else if (is_writing && !sf_enumerates() && (*node->guards || (node->traits & IS_BALANCED)))
        write_mended(node, loop, parsed, choices_before, length);
    if ((node->traits & IS_BALANCED) && !is_balanced(taken, *length))
        refuse("expected balanced brackets, but found \"%.*s\"", (int)MIN(*length, 40), taken);
    return taken;
}

/* A bare number ends where its own characters do, and not at a blank. */
static size_t past_digits(size_t at) {
    while (at < input.size && g_ascii_isdigit(input.data[at]))
        at++;
    return at;
}

static bool is_at(size_t at, const char *characters) {
    return at < input.size && input.data[at] && strchr(characters, input.data[at]);
}

static size_t end_of_integer(const struct node *node) {
    const size_t end = past_digits(input.at + is_at(input.at, "-"));
    return (node->traits & IS_BARE) && !is_writing && end > input.at ? end : input.size;
}

/* Of checktestdata's reals, each part has digits, and only a fraction may start with a spare 0. */
static size_t past_part(size_t start, bool is_fraction) {
    const size_t end = past_digits(start);
    if (end == start || (!is_fraction && input.data[start] == '0' && end > start + 1))
        refuse("expected a real number, spelt as 0.5, -12 or 1.5e-3 are");
    return end;
}

static size_t end_of_real(const struct node *node, const struct node *range) {
    const size_t start = input.at + is_at(input.at, "-");
    const size_t point = past_part(start, false);
    const size_t end = is_at(point, ".") ? past_part(point + 1, true) : point;
    const int digits = (int)(end - point) - (end > point);
    const bool has_exponent = !(node->traits & IS_FIXED) && is_at(end, "eE");
    if (range->digits >= 0 &&
        (digits < range->least_digits || digits > range->digits ||
         (has_exponent && (input.data[start] == '0' || end == point || point > start + 1))))
        refuse("expected a real number with %d to %d digits after its point, and only one before "
               "it if it has an exponent",
               range->least_digits, range->digits);
    return has_exponent ? past_part(end + 1 + is_at(end + 1, "+-"), false) : end;
}

/* Its value serves only to tell it from others. */
static int64_t take_real(const struct node *node, const struct node *range) {
    const double unit = pow(10, range->digits);
    double value = 0;
    if (node->traits & IS_BARE) {
        input.size = is_writing ? input.size : end_of_real(node, range);
        value = sf_read_real(&input, range,
                             range->low ? (double)evaluate(range->low) : range->plain_low,
                             range->high ? (double)evaluate(range->high) : range->plain_high,
                             range->least_digits, is_writing ? range->digits : -1);
    } else {
        value = sf_read_real(&input, range, (double)range->low->number / unit,
                             (double)range->high->number / unit,
                             node->traits & IS_FIXED ? range->digits : 0, range->digits);
    }
    value += 0.0; /* which takes the sign off a zero */
    return value_of_text((const char *)&value, sizeof value);
}

static void take_one(const struct node *node, const struct loop *loop, struct series *series,
                     const char *name) {
    struct variable *variable = &variables[node->name];
    const size_t size = input.size;
    if (!(node->traits & IS_BARE))
        start_token();
    const struct node *kind = node->traits & IS_BARE ? node->body : choose_alternative(node, name);
    int64_t value = 0;
    size_t length = (size_t)kind->text.length;
    if (kind->kind == NODE_RANGE) {
        const int64_t low = amount_of(kind->low);
        const int64_t high = amount_of(kind->high);
        input.size = end_of_integer(node);
        value = is_writing ? write_integer(node, kind, loop, series)
                           : sf_read_integer(&input, kind, low, high, name);
        if (!format.names[node->name].may_count)
            mark_as_no_count(1);
    } else if (kind->kind == NODE_REAL) {
        value = take_real(node, kind);
    } else if (kind->kind == NODE_WORD) {
        for (size_t i = 0; i < length; i++)
            sf_read_character(&input, kind, (unsigned char)kind->text.start[i]);
        value = kind->low->number;
        variable->text = kind->text.start;
    } else {
        variable->text =
            kind->kind == NODE_REGEX ? take_match(kind, &length) : take_text(node, loop, &length);
        value = value_of_text(variable->text, length);
    }
    input.size = size;
    if ((node->traits & IS_SORTED) && series->has_latest && value < series->latest)
        refuse("%s must be sorted, but %" PRId64 " follows %" PRId64, name, value, series->latest);
    if ((node->traits & IS_DISTINCT) && next_free(series->taken, value) != value)
        refuse("%s must be distinct, but its value number %" PRId64 " came before", name,
               loop->done + 1);
    if (node->traits & IS_DISTINCT)
        mark_taken(series->taken, value);
    variable->value = series->latest = value;
    series->has_latest = variable->is_set = true;
    variable->length = (int64_t)length;
    if (node->index)
        store_cell(node->name, node->index);
    add_to_totals(node->name, kind->kind != NODE_RANGE);
}

static struct series *series_in(const struct node *node, const struct loop *loop) {
    struct series *series = &series_of[node - format.nodes];
    if (series->loop != loop->id) {
        g_clear_pointer(&series->taken, g_hash_table_unref);
        g_free(series->plan);
        *series = (struct series){.loop = loop->id,
                                  .taken = node->traits & IS_DISTINCT ? g_hash_table_new(NULL, NULL)
                                                                      : NULL};
    }
    return series;
}

void run_value(const struct node *node, const struct loop *loop) {
    struct variable *variable = &variables[node->name];
    const struct spelling text = node->name ? format.names[node->name].text : node->body->text;
    char name[40] = "";
    if (text.length > 0)
        memcpy(name, text.start, MIN((size_t)text.length, sizeof name - 1));
    if (!node->count) {
        take_one(node, loop, series_in(node, loop), name);
        return;
    }
    GArray *row = g_array_new(false, false, sizeof(int64_t));
    for (struct loop own = start_loop(amount_of(node->count), NULL, loop); own.done < own.count;
         own.done++) {
        struct series *series = series_in(node, node->traits & IS_OF_MATRIX ? loop : &own);
        take_one(node, &own, series, name);
        g_array_append_val(row, series->latest);
    }
    g_clear_pointer(&variable->row, g_array_unref);
    variable->row = row;
    variable->is_set = true;
}
