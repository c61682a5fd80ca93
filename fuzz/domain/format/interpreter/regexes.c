/* Reads or writes the text of a regular expression. GLib matches it; writing takes a walk of its
 * own, and whatever that writes is read again. */
#include <stdlib.h>
#include <string.h>

#include "domain/format/interpreter/interpreter.h"

/* The parts of one value, added to its site as for testlib's patterns. */
enum { LENGTH = 1, CHARACTERS = 2, LONGEST_RUN = 1000000, MAX_GROUP_REPEATS = 4 };

static GRegex *compiled(const char *pattern) {
    static GHashTable *known;
    known = known ? known : g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(known, pattern);
    if (regex)
        return regex;
    if (!(regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL)))
        refuse("a regular expression is malformed");
    g_hash_table_insert(known, g_strdup(pattern), regex);
    return regex;
}

/* Past the character, set or group that starts here. */
static const char *after_atom(const char *at) {
    if (*at == '\\')
        return at + 1 + (at[1] != '\0');
    if (*at == '[') {
        for (at += 2 + (at[1] == '^') + (at[1] == '\\'); *at && *at != ']';)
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

static const char *read_count(const char *at, int64_t *least, int64_t *most) {
    char *end = NULL;
    *least = *at != '?' && *at != '*';
    *most = *at == '*' || *at == '+' ? LONGEST_RUN : 1;
    if (*at != '{')
        return at + (*at && strchr("?*+", *at));
    *least = *most = strtoll(at + 1, &end, 10);
    if (*end == ',')
        *most = *++end == '}' ? *least + LONGEST_RUN : strtoll(end, &end, 10);
    return end + (*end != '\0');
}

/* The printable characters that an atom matches, with letters and digits first. */
static const char *members_of(const char *atom, size_t length) {
    static GHashTable *known;
    known = known ? known : g_hash_table_new(NULL, NULL);
    char *members = g_hash_table_lookup(known, atom);
    if (members)
        return members;
    g_autofree char *pattern = g_strndup(atom, length);
    const GRegex *regex = compiled(pattern);
    members = allocate(128);
    for (int pass = 0; pass < 3 && (pass < 2 || !*members); pass++)
        for (int c = pass < 2 ? ' ' : '\t'; c <= '~'; c++)
            if ((pass == 2 || g_ascii_isalnum(c) != pass) &&
                g_regex_match(regex, (char[]){(char)c, '\0'}, 0, NULL))
                members[strlen(members)] = (char)c;
    g_hash_table_insert(known, (void *)atom, members);
    return members;
}

static int64_t steer(uint32_t site, int64_t low, int64_t high) {
    const int64_t value = high > low ? sf_invent(site, low, high) : low;
    if (high > low)
        sf_note_value(site, value);
    return value;
}

static void invent(const char *at, uint32_t site, GString *text) {
    const char *chosen = at;
    for (uint64_t choices = 1; *at && *at != ')'; at = after_atom(at))
        chosen = *at == '|' && sf_random(++choices) == 0 ? at + 1 : chosen;
    for (at = chosen; *at && !strchr("|)", *at);) {
        const char *atom = at;
        const size_t length = (size_t)(after_atom(atom) - atom);
        int64_t least = 0;
        int64_t most = 0;
        at = read_count(atom + length, &least, &most);
        const char *members = *atom == '(' ? "" : members_of(atom, length);
        int64_t count = *atom != '(' && most - least > 1
                            ? steer(site + LENGTH, least, most)
                            : least + (int64_t)sf_random(
                                          (uint64_t)CLAMP(most - least, 0, MAX_GROUP_REPEATS) + 1);
        start_loop(count + (int64_t)text->len);
        for (; count > 0; count--)
            if (*atom == '(')
                invent(atom + (has_prefix(atom, "(?:") ? 3 : 1), site, text);
            else if (*members)
                g_string_append_c(
                    text, members[steer(site + CHARACTERS, 0, (int64_t)strlen(members) - 1)]);
    }
}

static bool borrow(const char *pattern, GString *text) {
    char borrowed[BORROWED_BYTES];
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    const bool fits = sf_borrow_text(borrowed) &&
                      g_regex_match(compiled(pattern), borrowed, 0, &match) &&
                      g_match_info_fetch_pos(match, 0, NULL, &end) && !borrowed[end];
    g_string_append(text, fits ? borrowed : "");
    return fits;
}

static void write_text(const struct node *node, uint32_t site) {
    g_autoptr(GString) text = g_string_new("");
    const struct choice *given = sf_recall(site + LENGTH);
    if (!given && !borrow(node->text.start, text))
        invent(node->text.start, site, text);
    for (int64_t left = given ? start_loop(given->value).count : 0; left > 0; left--) {
        const struct choice *character = sf_recall(site + CHARACTERS);
        g_autoptr(GString) fresh = g_string_new("");
        if (!character)
            invent(node->text.start, site, fresh);
        g_string_append_c(text, character ? (char)character->value
                                          : fresh->str[sf_random(fresh->len + !fresh->len)]);
    }
    sf_write(text->str, text->len, false);
    sf_lend_text(text->str, text->len);
    sf_exchange()->result |= RESULT_NEEDS_READING;
}

const char *take_match(const struct node *node, size_t *length) {
    const uint32_t site = sf_site(node);
    const size_t start = is_writing ? sf_exchange()->text_size : input.at;
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (is_writing)
        write_text(node, site);
    const size_t left = (is_writing ? sf_exchange()->text_size : input.size) - start;
    if (!g_regex_match_full(compiled(node->text.start), input.data + start, (gssize)left, 0, 0,
                            &match, NULL) ||
        !g_match_info_fetch_pos(match, 0, NULL, &end))
        refuse("expected a text that matches %.100s", node->text.start);
    *length = (size_t)end;
    input.at += is_writing ? 0 : *length;
    sf_record(site + LENGTH, end, 0);
    for (int i = 0; i < end; i++)
        sf_record(site + CHARACTERS, (unsigned char)input.data[start + (size_t)i],
                  CHOICE_IS_CHARACTER);
    return input.data + start;
}
