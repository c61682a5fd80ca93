/* A case is a list of choices, whether a format, a validator, a generator or a C target draws it.
 * This header needs only libc, since it goes into users' programs. record_random.py knows the
 * layout.
 *
 * A run takes each value from the next given choice of its site, invents one where there is none,
 * and records all that it used. So any edit of the list makes a valid case, once it has run.
 *
 * A span, such as an element, a row or a step, runs from a choice to the next one of its site. */
#ifndef SHARKFUZZ_CHOICE_H
#define SHARKFUZZ_CHOICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum choice_kind {
    CHOICE_INTEGER,
    CHOICE_CHARACTER,
    CHOICE_REAL,
    CHOICE_BYTES,
    /* These mark spans, and keep a replay in step when one grows or shrinks. */
    CHOICE_MORE, /* whether a loop takes another step; its site is 0 if the loop is not known */
    CHOICE_LINE_END,
    ANY_CHOICE
};

enum choice_trait {
    TRAIT_NO_COUNT = 1 << 0, /* any other integer may say how many spans follow */
    TRAIT_UNSIGNED = 1 << 1, /* its value is past INT64_MAX */
    TRAIT_FOLLOWS = 1 << 2,  /* the last choice, in a row of an array */
    TRAIT_STRING = 1 << 3    /* bytes with no NUL, whose size no other choice gives */
};

/* Its name, if it has one, and any bytes follow it, each padded to a multiple of 8. */
struct choice {
    union {
        int64_t value; /* or how many bytes */
        double real;
    };
    uint32_t site; /* a place in the code that draws, or the hash of its name */
    uint8_t kind;
    bool is_redrawn; /* so the next run invents another */
    uint8_t traits;
    uint8_t name_bytes;
};

enum pending_edit { EDIT_NONE, EDIT_CHOICES, EDIT_TEXT, EDIT_VOID };

/* A case starts with this. The places are offsets from there. */
struct choices {
    uint32_t start, end;
    uint32_t tail; /* bytes of the case that follow the choices, and move with their end */
    uint32_t edit; /* that the domain has yet to complete */
};

/* No edit or invention makes a case longer, so that AFL++ can hold it. */
enum { MAX_GROWN_BYTES = 1000000 };
enum { MAX_HINTS = 96 }; /* in a case's tail: see run/hint.h */

static inline size_t padded(size_t size) {
    return (size + 7) / 8 * 8;
}

static inline const char *choice_name(const struct choice *choice) {
    return (const char *)(choice + 1);
}

static inline uint8_t *bytes_of(const struct choice *choice) {
    return (uint8_t *)(choice + 1) + choice->name_bytes;
}

static inline struct choice *choice_after(const struct choice *choice) {
    return (void *)(bytes_of(choice) +
                    (choice->kind == CHOICE_BYTES ? padded((size_t)choice->value) : 0));
}

/* These take a case. */
static inline struct choice *first_choice(const void *input) {
    return (void *)((char *)input + ((const struct choices *)input)->start);
}

static inline struct choice *choices_end(const void *input) {
    return (void *)((char *)input + ((const struct choices *)input)->end);
}

#define FOR_CHOICES(each, input)                                                                   \
    for (struct choice * (each) = first_choice(input); (each) < choices_end(input);                \
         (each) = choice_after(each))

enum { MAX_RANKS = 64 };

/* A run may be given ranks in place of choices. Each draw then takes the next: 0 is its simplest
 * value. */
struct ranks {
    uint32_t of[MAX_RANKS];
    uint32_t options[MAX_RANKS], drawn; /* that the run had at each draw, and its number of draws */
    bool is_partial;                    /* it could have gone a way that no ranks stand for */
};

/* The values go outwards from zero, or from the bound nearest to it: 0, 1, -1, 2. */
static inline int64_t draw_by_rank(struct ranks *ranks, int64_t low, int64_t high) {
    const int64_t at_most_zero = high < 0 ? high : 0;
    const int64_t origin = low > 0 ? low : at_most_zero;
    const uint64_t span = (uint64_t)high - (uint64_t)low;
    ranks->is_partial |= span > 0 && ranks->drawn == MAX_RANKS;
    if (span == 0 || ranks->drawn == MAX_RANKS)
        return origin;
    ranks->options[ranks->drawn] = span < UINT32_MAX ? (uint32_t)span + 1 : UINT32_MAX;
    const uint64_t given = ranks->of[ranks->drawn++];
    const int64_t rank = (int64_t)(given < span ? given : span);
    if ((uint64_t)origin - (uint64_t)low < (uint64_t)rank / 2)
        return low + rank;
    if ((uint64_t)high - (uint64_t)origin < (uint64_t)(rank + 1) / 2)
        return high - rank;
    return rank % 2 ? origin + (rank + 1) / 2 : origin - rank / 2;
}

enum { MAX_PASSED_OVER = 64, ABSENT_BITS = 5 };

/* Set the first three, and leave the rest zero. */
struct replay {
    const struct choice *next, *end;
    /* Room for MAX_PASSED_OVER, where the code may now draw a step in another order; or NULL. */
    const struct choice **passed_over;
    size_t passed_over_count;
    uint64_t absent[1 << ABSENT_BITS]; /* what no later choice fits */
};

/* A person may write a real as an integer. */
static inline bool fits_choice(const struct choice *given, const struct choice *wanted) {
    if (given->kind == CHOICE_MORE && !given->site)
        return wanted->kind == CHOICE_MORE;
    return given->site == wanted->site &&
           (given->kind == wanted->kind ||
            (given->kind < CHOICE_REAL && wanted->kind <= CHOICE_REAL));
}

static inline const struct choice *recall_passed_over(struct replay *replay,
                                                      const struct choice *wanted) {
    for (size_t i = 0; i < replay->passed_over_count; i++) {
        const struct choice *given = replay->passed_over[i];
        if (given && fits_choice(given, wanted)) {
            replay->passed_over[i] = NULL;
            return given;
        }
    }
    return NULL;
}

/* NULL if a value must be invented. Choices that are no longer asked for are passed over, so that
 * lowering a count drops the end of its list. But a value is not sought past its own step, nor once
 * its line has run out, so that a changed span leaves the later ones alone. */
static inline const struct choice *recall(struct replay *replay, const struct choice *wanted) {
    const bool is_mark = wanted->kind >= CHOICE_MORE;
    const uint64_t key = (uint64_t)wanted->site << 8 | (wanted->kind + 1U);
    uint64_t *absent = &replay->absent[wanted->site * 2654435761U >> (32 - ABSENT_BITS)];
    replay->passed_over_count *= !is_mark;
    const struct choice *found = recall_passed_over(replay, wanted);
    if (found || replay->next >= replay->end || *absent == key ||
        (!is_mark && replay->next->kind == CHOICE_LINE_END))
        return found;
    for (found = replay->next; found < replay->end && !fits_choice(found, wanted);
         found = choice_after(found))
        if (found->kind == CHOICE_MORE && !is_mark)
            return NULL;
    if (found >= replay->end) {
        *absent = key;
        return NULL;
    }
    for (const struct choice *given = replay->next;
         replay->passed_over && !is_mark && given < found &&
         replay->passed_over_count < MAX_PASSED_OVER;
         given = choice_after(given))
        replay->passed_over[replay->passed_over_count++] = given;
    replay->next = choice_after(found);
    return found->is_redrawn ? NULL : found;
}

#endif
