/* A case that is a text, with the choices that it was drawn from. */
#ifndef SHARKFUZZ_DOMAIN_CASE_H
#define SHARKFUZZ_DOMAIN_CASE_H

#include "base/buffer.h"
#include "base/rng.h"
#include "domain/runtime/exchange.h"
#include "search/domain.h"

/* Whose choices a case has: a generator's number, or one of these. */
enum { FROM_NOBODY = -2, FROM_VALIDATOR = -1 };

enum pending_edit { EDIT_NONE, EDIT_CHOICES, EDIT_TEXT, EDIT_VOID };

/* Whose answer a case holds. */
enum answer_source {
    NO_ANSWER,
    GIVEN_ANSWER,
    EARLIER_ANSWER, /* the reference's, which stands in if that has none in time */
    FORMER_ANSWER   /* of a reference that has changed since */
};

/* Cases are of five sizes, each with small values or with any. */
enum { SIZE_CLASSES = 10 };

/* Its text is followed by its stored answer, and then, aligned, by its choices. */
struct text_case {
    uint32_t text_size, answer_size, choice_count;
    uint32_t design; /* that a large one was made in, by the problem's own numbering; or 0 */
    uint32_t path;   /* that it was read from, likewise */
    int16_t origin;
    uint8_t size_class;
    uint8_t edit; /* that `complete` has yet to carry out */
    uint8_t answer_source;
    bool is_given;
    bool is_validated; /* the problem has a validator, so edits of the text can be tested */
    _Alignas(8) char text[];
};

static inline size_t choices_offset(const struct text_case *input) {
    return ((size_t)input->text_size + input->answer_size + 8) / 8 * 8;
}

static inline struct choice *choices_of(struct text_case *input) {
    return (struct choice *)(void *)(input->text + choices_offset(input));
}

/* Drops its choices and its answer. */
void set_text(struct text_case *input, const char *text, size_t size);
void take_choices(struct text_case *input, const struct exchange *exchange, int origin);

/* Each leaves an edit for the problem to complete. */
enum { TEXT_CASE_PASSES = 9 };
extern const struct shrink_pass text_case_passes[TEXT_CASE_PASSES];
void mutate_choices(struct rng *rng, struct text_case *input);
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
