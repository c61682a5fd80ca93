/* A mutant schema: one text that holds many edits, of which the switchboard turns on one as it
 * runs. So C, C++ and Java pay for one compile, and not for one an edit.
 *
 * A site is a statement, a condition or a first value. Each edit becomes a variant of the smallest
 * site round it. Every site also counts its runs, for coverage and to stop endless loops. */
#ifndef SHARKFUZZ_MUTATION_SCHEMA_H
#define SHARKFUZZ_MUTATION_SCHEMA_H

#include "mutation/edits.h"

struct switch_site {
    struct span span;
    enum role role;          /* ROLE_NONE for a scaffold */
    const struct node *node; /* NULL between statements */
    const char *scaffold;
    bool is_broken;
};

struct variant {
    const struct edit *edit;
    int sites[2]; /* -1 for none */
    bool is_dropped;
};

struct schema {
    const struct outline *outline;
    struct switch_site *sites;
    struct variant *variants;
    size_t site_count, variant_count;
    int *owners; /* of each line of the last text: 1 + a variant, or -1 - a site, or 0 */
    size_t line_count;
    int refusals; /* of its texts, by the compiler */
};

/* Whether the edit can be a variant. A macro or a global's type, for one, needs a build of its own.
 */
bool can_switch(const struct outline *outline, const struct edit *edit);

/* The bytes of source that its variant takes. */
int variant_bytes(const struct outline *outline, const struct edit *edit);

void schema_open(struct schema *schema, const struct outline *outline,
                 const struct edit *const *edits, size_t count);

/* NULL if the schema was not opened with the edit. */
const struct variant *variant_of(const struct schema *schema, const struct edit *edit);

/* False once it is dropped. */
bool lies_at(const struct variant *variant, int site);

/* Whether both can be on at once. A variant's text holds no other sites. */
bool can_coexist(const struct schema *schema, const struct variant *a, const struct variant *b);

/* The caller frees it. */
char *schema_text(struct schema *schema);

/* Drops what the compiler has refused in the last text. Returns false if it names nothing to drop.
 */
bool schema_drop_refused(struct schema *schema, const char *source_name, const char *diagnostics);

void schema_close(struct schema *schema);

#endif
