/* What the files of the parser give each other. Each function jumps out at the first slip. */
#ifndef SHARKFUZZ_DOMAIN_FORMAT_PARSER_H
#define SHARKFUZZ_DOMAIN_FORMAT_PARSER_H

#include <setjmp.h>

#include "domain/format/format.h"

struct parser {
    struct format *format;
    const char *text, *at, *source;
    const struct node *loop; /* the innermost that is open; or NULL */
    int depth;
    bool is_checktestdata;
    struct error *error;
    jmp_buf way_out;
};

/* scanning.c. All but the first pass over blanks and a comment first. */
_Noreturn void complain(struct parser *parser, const char *cause, ...)
    __attribute__((format(printf, 2, 3)));
char peek(struct parser *parser);
bool take_mark(struct parser *parser, const char *mark);
bool take_call(struct parser *parser, const char *function); /* with its bracket */
void expect_mark(struct parser *parser, const char *mark);
struct spelling peek_name(struct parser *parser); /* empty if none is next */
struct spelling take_quoted(struct parser *parser);
void go_deeper(struct parser *parser);

/* Digits with any point and exponent. It is `units` over ten to the power `digits`. */
struct numeral {
    int64_t units;
    int digits;
};
struct numeral take_numeral(struct parser *parser);

/* terms.c */
const struct term *parse_term(struct parser *parser);    /* which may be a text */
const struct term *parse_indices(struct parser *parser); /* NULL if none are next */
const struct term *parse_condition(struct parser *parser);
const struct term *parse_amount(struct parser *parser);
const struct term *parse_bound(struct parser *parser); /* an amount that fits 64 bits */
const struct term *make_number(struct parser *parser, int64_t number);
const struct term *make_word(struct parser *parser, struct spelling text);
const struct term *combine(struct parser *parser, enum term_kind kind, const struct term *left,
                           const struct term *right);
int find_name(const struct format *format, struct spelling text); /* 0 if there is none */

/* items.c. A node is added at `*place`, which moves on to its `next`. */
struct node *add_node(struct parser *parser, enum node_kind kind, struct node *parent,
                      struct node ***place);
void define_name(struct parser *parser, struct spelling text, struct node *source);
unsigned parse_traits(struct parser *parser, unsigned allowed);
/* `count` is how many values it has in all, or NULL for a single one. */
void parse_alternatives(struct parser *parser, struct node *value, const struct term *count);

/* parser.c */
/* The name's use in the term whose value comes last, or NULL. */
const struct term *latest_use(const struct format *format, const struct term *term);
void add_condition(struct parser *parser, struct node *parent, struct node ***place,
                   const struct term *condition, struct spelling text);

/* checktestdata.c */
void parse_checktestdata(struct parser *parser);
struct spelling take_escaped(struct parser *parser);

#endif
