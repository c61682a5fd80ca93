/* Tells what a long input is like: its rows, its columns, and the order in them. */
#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "check/cost.h"

enum { SHORT_BYTES = 200, MAX_COLUMNS = 4, LONG_RUN = 8, MAX_PARTS = 5, SHOWN_BYTES = 40 };

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* Numbers, characters or the hashes of words. */
struct series {
    size_t count, rises, falls, kinds;
    int64_t least, most;
    uint64_t divisor;
};

static struct series survey(const GArray *values) {
    const int64_t *value = (const void *)values->data;
    struct series series = {.count = values->len, .least = *value, .most = *value};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < series.count; i++) {
        series.rises += i > 0 && value[i] > value[i - 1];
        series.falls += i > 0 && value[i] < value[i - 1];
        series.least = MIN(series.least, value[i]);
        series.most = MAX(series.most, value[i]);
        series.divisor = common_divisor(series.divisor, magnitude(value[i]));
        series.kinds += g_hash_table_add(seen, (void *)&value[i]) != 0;
    }
    return series;
}

static void add_variety(struct buffer *text, const struct series *series) {
    const size_t runs = series->rises + series->falls + 1;
    if (series->kinds < series->count / 2)
        buffer_format(text, " of %zu kinds", series->kinds);
    if (runs < series->count / LONG_RUN)
        buffer_format(text, " in %zu runs", runs);
}

/* `tokens` has at least one. */
static void add_values(struct buffer *text, const GPtrArray *tokens) {
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(int64_t));
    bool are_numbers = true;
    for (guint i = 0; i < tokens->len; i++) {
        const char *token = tokens->pdata[i];
        gint64 value = (gint64)hash_bytes(token, strlen(token));
        are_numbers &= g_ascii_string_to_signed(token, 10, INT64_MIN, INT64_MAX, &value, NULL) != 0;
        g_array_append_val(values, value);
    }
    const struct series series = survey(values);
    const char *first = tokens->pdata[0];
    if (series.kinds == 1) {
        buffer_format(text, "always %.*s%s", SHOWN_BYTES, first,
                      strlen(first) > SHOWN_BYTES ? "..." : "");
        return;
    }
    if (!are_numbers) {
        buffer_add_text(text, "words");
        add_variety(text, &series);
        return;
    }
    if (!series.falls || !series.rises)
        buffer_add_text(text, series.falls ? "falling " : "rising ");
    buffer_add_text(text, series.divisor > 1 ? "multiples of " : "numbers");
    if (series.divisor > 1)
        buffer_format(text, "%" PRIu64, series.divisor);
    buffer_format(text, " between %" PRId64 " and %" PRId64, series.least, series.most);
    add_variety(text, &series);
}

static void add_word(struct buffer *text, const char *word) {
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(int64_t));
    for (const char *at = word; *at; at++)
        g_array_append_vals(values, &(int64_t){(unsigned char)*at}, 1);
    const struct series series = survey(values);
    buffer_format(text, "%zu characters", series.count);
    if (series.kinds == 1)
        buffer_format(text, ", all \"%c\"", *word);
    else
        add_variety(text, &series);
}

/* If the pairs touch one vertex more than there are of them, they are likely a tree. */
static void add_tree(struct buffer *text, GPtrArray *const columns[2]) {
    g_autoptr(GHashTable) degrees = g_hash_table_new(g_str_hash, g_str_equal);
    const guint edges = columns[0]->len;
    guint most = 0;
    for (guint i = 0; i < 2 * edges; i++) {
        char *vertex = columns[i % 2]->pdata[i / 2];
        const guint degree = GPOINTER_TO_UINT(g_hash_table_lookup(degrees, vertex)) + 1;
        g_hash_table_insert(degrees, vertex, GUINT_TO_POINTER(degree));
        most = MAX(most, degree);
    }
    if (g_hash_table_size(degrees) == edges + 1 && (most == 2 || most == edges))
        buffer_format(text, ". As edges, they make a %s", most == 2 ? "path" : "star");
}

static void add_columns(struct buffer *text, char **const *lines, size_t count) {
    GPtrArray *columns[MAX_COLUMNS];
    for (size_t column = 0; column < MAX_COLUMNS; column++) {
        columns[column] = g_ptr_array_new();
        for (size_t i = 0; i < count; i++)
            if (g_strv_length(lines[i]) > column)
                g_ptr_array_add(columns[column], lines[i][column]);
        if (columns[column]->len == 0)
            continue;
        buffer_add_text(text, column ? "; then " : "");
        add_values(text, columns[column]);
    }
    if (columns[1]->len == count)
        add_tree(text, columns);
    for (size_t column = 0; column < MAX_COLUMNS; column++)
        g_ptr_array_unref(columns[column]);
}

static void add_line(struct buffer *text, char **tokens) {
    g_autofree char *whole = g_strjoinv(" ", tokens);
    g_autoptr(GPtrArray) row = g_ptr_array_new();
    for (char **token = tokens; *token; token++)
        g_ptr_array_add(row, *token);
    if (strlen(whole) <= SHOWN_BYTES) {
        buffer_format(text, "\"%s\"", whole);
    } else if (row->len == 1) {
        add_word(text, whole);
    } else {
        buffer_format(text, "%u values, ", row->len);
        add_values(text, row);
    }
}

/* Lines go together until a long run of one width gives way to a long run of another. */
static size_t end_of_part(char **const *lines, size_t first, size_t count) {
    size_t run_start = first;
    guint width = 0;
    if (first == 0 || first + LONG_RUN > count ||
        (g_strv_length(lines[first]) != g_strv_length(lines[first + 1]) &&
         (first < 3 || g_strv_length(lines[first]) > MAX_COLUMNS)))
        return first + 1;
    for (size_t i = first + 1; i < count; i++) {
        const guint own = g_strv_length(lines[i]);
        run_start = own == g_strv_length(lines[i - 1]) ? run_start : i;
        if (i - run_start == LONG_RUN * LONG_RUN && width && own != width)
            return run_start;
        width = i - run_start == LONG_RUN * LONG_RUN ? own : width;
    }
    return count;
}

void give_account(const char *input, char *account, size_t size) {
    AUTO_BUFFER text = {0};
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    const char *rest = strlen(input) > SHORT_BYTES ? input : "";
    for (size_t length; *rest; rest += length + (rest[length] == '\n')) {
        g_autofree char *line = g_strndup(rest, length = strcspn(rest, "\n"));
        g_ptr_array_add(lines, g_strsplit_set(g_strstrip(line), " ", 0));
    }
    char **const *tokens = (char **const *)lines->pdata;
    size_t first = 0;
    for (size_t end, parts = 0; first < lines->len && parts < MAX_PARTS; first = end, parts++) {
        end = end_of_part(tokens, first, lines->len);
        buffer_format(&text, end == first + 1 ? "Line %zu: " : "Lines %zu to %zu: ", first + 1,
                      end);
        if (end == first + 1)
            add_line(&text, tokens[first]);
        else
            add_columns(&text, tokens + first, end - first);
        buffer_add_text(&text, ".\n");
    }
    if (first < lines->len)
        buffer_format(&text, "And %zu more.\n", lines->len - first);
    format_into(account, size, "%s", buffer_text(&text));
}
