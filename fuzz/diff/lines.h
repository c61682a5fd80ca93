/* Which lines of a file differ between its revisions, by their tokens. */
#ifndef SHARKFUZZ_DIFF_LINES_H
#define SHARKFUZZ_DIFF_LINES_H

#include "diff/project.h"

struct line {
    const char *tokens;   /* with a space round each */
    const char *function; /* that it seems to lie in, whether or not that is compiled; or NULL */
    bool is_in_braces, is_changed;
};

/* Line 0 is empty. */
struct comparison_of_lines {
    struct line *lines[SIDES];
    int count[SIDES];
    bool has_other_tokens; /* and not only other breaks between lines */
};

/* Of the two files. Each may be NULL. The result lasts for ever. */
const struct comparison_of_lines *compare_lines(const struct project *project, const char *path,
                                                const char *old_path, struct error *error);

/* Adds the macros and enum constants that mean something else than in the old index. */
void add_changed_names(const json_t *index, const json_t *old_index, json_t *names);

/* Whether a text with a space before each token has one of the keys of `names`. */
bool mentions_any(const char *tokens, const json_t *names);

#endif
