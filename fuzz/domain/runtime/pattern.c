/* testlib's patterns. One is a set of characters with a count, followed by a pattern for the rest;
 * or a choice among patterns. Brackets group only the whole of what is left. */
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

static void require(bool holds) {
    if (!holds)
        sf_quit(NULL, SF_FAIL, "a pattern is malformed");
}

static const char *after(const char *at) {
    return at + (*at == '\\' && at[1] ? 2 : 1);
}

static char take(const char **at) {
    *at = after(*at);
    return (*at)[-1];
}

static void add_character(struct sf_pattern *pattern, int character) {
    if (pattern->character_count < (int)sizeof pattern->characters)
        pattern->characters[pattern->character_count++] = (char)character;
    pattern->has[(unsigned char)character] = 1;
}

static int by_value(const void *a, const void *b) {
    return *(const char *)a - *(const char *)b;
}

static const char *parse_set(const char *at, const char *end, struct sf_pattern *pattern) {
    const bool is_negated = *++at == '^';
    for (at += is_negated; at < end && *at != ']';) {
        const char first = take(&at);
        char last = first;
        if (at + 1 < end && *at == '-' && at[1] != ']') {
            at++;
            last = take(&at);
        }
        require(first <= last);
        for (int character = (int)first; character <= last; character++)
            add_character(pattern, character);
    }
    require(at < end);
    if (is_negated) {
        const struct sf_pattern listed = *pattern;
        *pattern = (struct sf_pattern){.character_count = 0};
        for (int character = 0; character < UCHAR_MAX; character++)
            if (!listed.has[character])
                add_character(pattern, character);
    }
    qsort(pattern->characters, (size_t)pattern->character_count, 1, by_value);
    return at + 1;
}

static const char *parse_count(const char *at, const char *end, struct sf_pattern *pattern) {
    const char sign = (char)(at < end ? *at : '\0');
    pattern->least = sign != '?' && sign != '*';
    pattern->most = sign == '*' || sign == '+' ? INT_MAX : 1;
    if (sign != '{')
        return at + (sign == '?' || sign == '*' || sign == '+');
    char *rest = NULL;
    pattern->least = pattern->most = (int)strtol(at + 1, &rest, 10);
    require(rest > at + 1);
    if (*rest == ',' && *++rest != '}')
        pattern->most = (int)strtol(rest, &rest, 10);
    require(rest < end && *rest == '}' && pattern->least <= pattern->most);
    return rest + 1;
}

/* The first | outside brackets, or `end`. Sets `closes` to where the first bracket is closed. */
static const char *find_bar(const char *at, const char *end, const char **closes) {
    int depth = 0;
    for (*closes = NULL; at < end && (*at != '|' || depth > 0); at = after(at)) {
        depth += (*at == '(') - (*at == ')');
        if (*at == ')' && depth == 0 && !*closes)
            *closes = at;
    }
    return at < end ? at : end;
}

static struct sf_pattern *parse(const char *at, const char *end) {
    struct sf_pattern *pattern = calloc(1, sizeof *pattern);
    struct sf_pattern **children = calloc((size_t)(end - at) + 1, sizeof(void *));
    const char *closes = NULL;
    if (!pattern || !children)
        abort();
    require(at < end);
    if (find_bar(at, end, &closes) < end) {
        for (const char *bar; at <= end; at = bar + 1)
            children[pattern->child_count++] = parse(at, bar = find_bar(at, end, &closes));
    } else if (*at == '(' && closes == end - 1) {
        children[pattern->child_count++] = parse(at + 1, closes);
    } else {
        if (*at == '[')
            at = parse_set(at, end, pattern);
        else
            add_character(pattern, take(&at));
        at = parse_count(at, end, pattern);
        if (at < end)
            children[pattern->child_count++] = parse(at, end);
    }
    pattern->children = children;
    return pattern;
}

struct sf_pattern *sf_pattern(const char *text) {
    static struct {
        char *text;
        struct sf_pattern *pattern;
    } known[64];
    static size_t count;
    for (size_t i = 0; i < count && i < 64; i++)
        if (strcmp(known[i].text, text) == 0)
            return known[i].pattern;
    char *copy = strdup(text);
    char *bare = calloc(strlen(text) + 1, 1);
    size_t length = 0;
    require(copy && bare);
    for (const char *at = text; *at; at = after(at))
        for (const char *part = at; *at != ' ' && part < after(at); part++)
            bare[length++] = *part;
    const size_t slot = count++ % 64;
    free(known[slot].text);
    known[slot].text = copy;
    known[slot].pattern = parse(bare, bare + length);
    free(bare);
    return known[slot].pattern;
}

int sf_matches(const struct sf_pattern *pattern, const char *text, size_t length) {
    size_t taken = 0;
    if (pattern->matches)
        return pattern->matches(pattern, text, length);
    while (taken < length && taken < (size_t)pattern->most &&
           pattern->has[(unsigned char)text[taken]])
        taken++;
    if (taken < (size_t)pattern->least)
        return false;
    for (int i = 0; i < pattern->child_count; i++)
        if (sf_matches(pattern->children[i], text + taken, length - taken))
            return true;
    return pattern->child_count == 0 && taken == length;
}
