/* Reads or writes the text of a regular expression. GLib matches it. To be written, it becomes a
 * pattern, and whatever that gives is read again. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "domain/format/interpreter/interpreter.h"

static struct expression {
    struct sf_pattern pattern;
    GRegex *regex;
    GRegex *whole; /* for one with alternatives: the same, to the end of a text */
} expressions[MAX_NODES];

static GRegex *compiled(const char *pattern) {
    GRegex *regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    if (!regex)
        refuse("a regular expression is malformed");
    return regex;
}

/* Past the character, set or group that starts here. */
static const char *after_atom(const char *at) {
    if (*at == '\\')
        return at + 1 + (at[1] != '\0');
    if (*at == '[') {
        at += 1 + (at[1] == '^');
        for (at += *at == ']'; *at && *at != ']';)
            at = has_prefix(at, "[:") && strstr(at, ":]") ? strstr(at, ":]") + 2
                                                          : at + 1 + (*at == '\\' && at[1]);
        return at + (*at != '\0');
    }
    if (*at++ != '(')
        return at;
    while (*at && *at != ')')
        at = after_atom(at);
    return at + (*at != '\0');
}

static const char *read_count(const char *at, struct sf_pattern *pattern) {
    char *end = NULL;
    pattern->least = *at != '?' && *at != '*';
    pattern->most = *at == '*' || *at == '+' ? INT_MAX : 1;
    if (*at != '{')
        return at + (*at && strchr("?*+", *at));
    pattern->least = pattern->most = (int)strtol(at + 1, &end, 10);
    if (*end == ',')
        pattern->most = *++end == '}' ? INT_MAX : (int)strtol(end, &end, 10);
    return end + (*end != '\0');
}

/* The printable characters that an atom matches; or if there are none, the blank ones. */
static void take_members(const char *atom, const char *end, struct sf_pattern *pattern) {
    g_autofree char *text = g_strndup(atom, (size_t)(end - atom));
    g_autoptr(GRegex) regex = compiled(text);
    for (const char *first = " \t"; *first && pattern->character_count == 0 && *atom != '^';
         first++)
        for (int c = (unsigned char)*first; c <= '~'; c++)
            if ((pattern->has[c] = g_regex_match(regex, (char[]){(char)c, '\0'}, 0, NULL) != 0))
                pattern->characters[pattern->character_count++] = (char)c;
}

static struct sf_pattern *add_child(struct sf_pattern *pattern) {
    pattern->children =
        grow((void *)pattern->children, (size_t)pattern->child_count, sizeof(void *));
    return pattern->children[pattern->child_count++] = allocate(sizeof *pattern);
}

static bool ends_branch(const char *at) {
    return !*at || strchr("|)", *at);
}

/* As far as the bracket that closes it. */
static struct sf_pattern *translate(const char *at, struct sf_pattern *whole) {
    const char *end = at;
    while (!ends_branch(end))
        end = after_atom(end);
    do {
        struct sf_pattern *part = *end == '|' ? add_child(whole) : whole;
        for (; !ends_branch(at); part = ends_branch(at) ? part : add_child(part)) {
            const char *atom = at;
            at = read_count(after_atom(atom), part);
            if (*atom == '(')
                part->group =
                    translate(atom + (has_prefix(atom, "(?:") ? 3 : 1), allocate(sizeof *part));
            else
                take_members(atom, after_atom(atom), part);
            if (!part->group && part->character_count == 0)
                part->least = part->most = 0;
        }
    } while (*at++ == '|');
    return whole;
}

/* -1 if it does not match. */
static int length_of_match(const GRegex *regex, const char *text, size_t length) {
    g_autoptr(GMatchInfo) match = NULL;
    int end = -1;
    if (g_regex_match_full(regex, text, (gssize)length, 0, 0, &match, NULL))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return end;
}

/* GLib takes the first alternative that fits, and POSIX the longest. */
static int length_of_longest(const struct expression *expression, const char *text, size_t length) {
    int longest = length_of_match(expression->regex, text, length);
    bool may_go_on = expression->whole && longest >= 0;
    for (int end = longest + 1; may_go_on && (size_t)end <= length; end++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match_full(expression->whole, text, end, 0, G_REGEX_MATCH_PARTIAL, &match,
                               NULL))
            longest = end;
        else
            may_go_on = g_match_info_is_partial_match(match);
    }
    return longest;
}

static int matches(const struct sf_pattern *pattern, const char *text, size_t length) {
    return length_of_longest((const struct expression *)pattern, text, length) == (int)length;
}

const char *take_match(const struct node *node, size_t *length) {
    struct expression *expression = &expressions[node - format.nodes];
    if (!expression->regex) {
        g_autofree char *whole = g_strconcat("(?:", node->text.start, ")\\z", NULL);
        expression->regex = compiled(node->text.start);
        expression->whole = strchr(whole, '|') ? compiled(whole) : NULL;
        if (is_writing)
            translate(node->text.start, &expression->pattern)->matches = matches;
    }
    if (is_writing) {
        sf_exchange()->result |= RESULT_NEEDS_READING;
        sf_leave_some_out(); /* the pattern is only like the expression */
        return sf_write_text(sf_site(node), &expression->pattern, SF_BARE, length);
    }
    const char *text = input.data + input.at;
    const int end = length_of_longest(expression, text, input.size - input.at);
    if (end < 0)
        refuse("expected a text that matches %.100s", node->text.start);
    input.at += *length = (size_t)end;
    sf_record_text(sf_site(node), text, *length);
    return text;
}
