/* A case that is a text, with the choices that it was drawn from. */
#ifndef SHARKFUZZ_DOMAIN_CASE_H
#define SHARKFUZZ_DOMAIN_CASE_H

#include "base/buffer.h"
#include "domain/choices/choices.h"
#include "domain/runtime/exchange.h"
#include "search/domain.h"

/* Whose choices a case has: a generator's number, or one of these. */
enum { FROM_NOBODY = -2, FROM_VALIDATOR = -1 };

/* Whose answer a case holds. */
enum answer_source {
    NO_ANSWER,
    GIVEN_ANSWER,
    EARLIER_ANSWER, /* the reference's, which stands in if that has none in time */
    FORMER_ANSWER   /* of a reference that has changed since */
};

/* Its text is followed by its stored answer, and then, aligned, by its choices. */
struct text_case {
    struct choices choices;
    uint32_t text_size, answer_size;
    uint32_t design;        /* that a large one was made in, by the problem's own numbering; or 0 */
    uint32_t path;          /* that it was read from, likewise */
    uint32_t printer, seed; /* the generator, from 1, that prints just this text for it; or 0 */
    int16_t origin;
    uint8_t answer_source;
    bool is_given;
    bool is_validated; /* the problem has a validator, so edits of the text can be tested */
    _Alignas(8) char text[];
};

static inline size_t choices_offset(const struct text_case *input) {
    return ((size_t)input->text_size + input->answer_size + 8) / 8 * 8;
}

static inline size_t choice_bytes(const struct text_case *input) {
    return input->choices.end - input->choices.start;
}

/* Drops its choices and its answer. */
void set_text(struct text_case *input, const char *text, size_t size);
void set_choices(struct text_case *input, const struct choice *choices, size_t size);
void take_choices(struct text_case *input, const struct exchange *exchange, int origin);

/* Each leaves an edit for the problem to complete. */
enum { TEXT_CASE_PASSES = CHOICE_PASS_COUNT + 5 };
extern const struct shrink_pass text_case_passes[TEXT_CASE_PASSES];
void mutate_text(struct rng *rng, struct text_case *input);
void plant_number(struct rng *rng, struct text_case *input, int64_t number); /* over any one */

/* Likewise, with the values that stand alone at their sites: those that may be counts, or if there
 * are none, all. Returns the largest of those halves, or 0. */
enum { LEAST_HALVED = 8 };
int64_t halve_counts(struct text_case *input);

/* The passes over the text, for that table. */
bool delete_lines(void *input, int index);
bool delete_tokens(void *input, int index);
bool delete_characters(void *input, int index);
bool lower_numbers(void *input, int index);

#endif
