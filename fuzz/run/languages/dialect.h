/* What it takes to edit a language's sources: its parser, its words, and a way to run many edits.
 * In a form, $1 and $2 stand for texts. Where a form is NULL, the operators that need it rest. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_DIALECT_H
#define SHARKFUZZ_RUN_LANGUAGES_DIALECT_H

#include "run/language.h"

/* A schema, which switches edits on as it runs: see mutation/schema.h. */
struct switching {
    const char *calls;    /* how the names of the switchboard's functions begin */
    const char *joint;    /* between a step and the condition that it comes before */
    const char *truth;    /* makes a truth value of a condition */
    const char *start[2]; /* round code that runs before main, if globals' first values need that */
    size_t max_variants;  /* that compile in a few seconds */
    int function_bytes;   /* of variants, that one function may take */
    const char *too_large; /* what the compiler says if that was too much */
    const char *type_of;   /* gives a variable's type, where the outline does not */
    bool starts_slowly;    /* the compiler and the runtime both, so few builds are better than small
                              ones */
};

struct dialect {
    /* Runs the parser on the text: see mutation/outline.h. It fails only if there is no parser. */
    bool (*parse)(const struct program *program, const struct buffer *text, struct run *run,
                  struct error *error);
    const struct switching *switching; /* NULL if the warm server is handed each edited text */

    bool is_indented;   /* its blocks have no braces */
    bool is_typed;      /* its variables are declared with types */
    bool tests_numbers; /* a number, or an assignment, may be a condition */
    const char *both, *either, *negation, *yes, *no, *quotient;
    const char *ending, *nothing, *else_if, *if_form;
    const char *widened, *made_real, *zeroed, *separate_rows, *length, *reversed;
    const char *const *copies;      /* forms that copy or order a collection; ends with NULL */
    const char *const *conversions; /* of a number; likewise */
    const char *const *extremes;    /* the greater and the lesser of two; likewise */
    const char *const *printings;   /* of what is printed; likewise */
    const char *const *parts; /* the bounds of a part of a text, from one place in it; likewise */
    const char *const (*wider_types)[2]; /* likewise */
    const char *printers, *print_word;   /* the functions that print; a form that prints a word */
    const char *print_value;             /* and one that prints a value of any type */
    const char *sameness;
    const char *inferred;                    /* stands for the type of a variable's first value */
    bool has_includes;                       /* see run/includes.h */
    const char *range, *scanner, *reference; /* the words for a counting loop, scanf and & */
    char collection_mark;                    /* is in the name of a type that has clear() */
    const char *library; /* if set, the only words that may be used undeclared */
};

#endif
