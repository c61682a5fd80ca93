/* The C half of testlib.h, which is linked into a user's validator, generator or checker. */
#ifndef SHARKFUZZ_RUNTIME_RUNTIME_H
#define SHARKFUZZ_RUNTIME_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SF_OK = 0, SF_WRONG = 1, SF_MALFORMED = 2, SF_FAIL = 3, SF_POINTS = 7 };

struct sf_stream {
    const char *data;
    size_t size, at;
    int is_strict;   /* a validator's input */
    int is_subjects; /* the output under test: only its faults are not the problem's own */
    size_t maxTokenLength, maxFileSize, maxMessageLength; /* testlib's; only the first is kept to */
};

/* reading.c. `site` is the caller's address, and `name` what the value is called, or "". */
void sf_open_validator(struct sf_stream *input);
void sf_open_checker(int count, char **arguments, struct sf_stream *const streams[3]);
void sf_waive_ending(void); /* the program need call neither quit nor readEof */
__attribute__((noreturn)) void sf_quit(const struct sf_stream *stream, int result,
                                       const char *message);
int64_t sf_read_integer(struct sf_stream *stream, const void *site, int64_t low, int64_t high,
                        const char *name);
uint64_t sf_read_unsigned(struct sf_stream *stream, const void *site, uint64_t low, uint64_t high);
int64_t sf_to_integer(const struct sf_stream *stream, const char *text, size_t length);
double sf_to_real(const struct sf_stream *stream, const char *text, size_t length);

/* `max_digits` after the point is -1 where any spelling will do. */
double sf_read_real(struct sf_stream *stream, const void *site, double low, double high,
                    int min_digits, int max_digits);

/* A token, or a line with its end. `pattern` may be NULL. The text is not terminated. */
/* A word is a token that its pattern may leave empty, which testlib's never are. A bare text ends
 * where its pattern does. */
enum sf_extent { SF_TOKEN, SF_WORD, SF_LINE, SF_BARE };
const char *sf_read_text(struct sf_stream *stream, const void *site, const char *pattern,
                         enum sf_extent extent, size_t *length);

/* `wanted` is -1 for any character. */
int sf_read_character(struct sf_stream *stream, const void *site, int wanted);
int sf_peek(struct sf_stream *stream);
void sf_skip(struct sf_stream *stream, const char *characters);
int sf_at_end(struct sf_stream *stream, const void *site);
int sf_take_line_end(struct sf_stream *stream, const void *site);
void sf_read_end(struct sf_stream *stream);

/* choices.c: what a generator gets in place of `fresh`, which is from 0 to count - 1. */
int64_t sf_choose(const void *site, int64_t fresh, int64_t count);

void sf_start_test(int number);

/* What every text is invented from: so many of its characters, and then one of its children. */
struct sf_pattern {
    char characters[512]; /* sorted; one that is listed twice is twice as likely */
    int character_count;
    unsigned char has[256];
    int least, most; /* 0 and 0 if it is only a choice among its children */
    int child_count;
    struct sf_pattern **children;
    const struct sf_pattern *group; /* of a regular expression, in place of the characters */
    /* In place of testlib's way; or NULL. */
    int (*matches)(const struct sf_pattern *pattern, const char *text, size_t length);
};

/* pattern.c: testlib's patterns, which are greedy, never backtrack, and ignore bare spaces. */

/* The same one comes back for the same text. */
struct sf_pattern *sf_pattern(const char *text);
int sf_matches(const struct sf_pattern *pattern, const char *text, size_t length);

#ifdef __cplusplus
}
#else

#include "exchange.h"

/* What the files give each other. */
struct exchange *sf_exchange(void);
bool sf_enumerates(void);
void sf_leave_some_out(void); /* of the valid inputs, if it enumerates */
uint32_t sf_site(const void *address);
uint64_t sf_random(uint64_t count);            /* below count; with 0, any */
const struct choice *sf_recall(uint32_t site); /* NULL if nothing given fits */
void sf_record(uint32_t site, int64_t value, enum choice_kind kind);
/* A text is its length and its characters, each at a site of its own beside the text's. */
enum { SITE_OF_LENGTH = 1, SITE_OF_CHARACTERS = 2, SITE_OF_VARIANT = 3 };
void sf_record_text(uint32_t site, const char *text, size_t length);
int64_t sf_invent(uint32_t site, int64_t low, int64_t high); /* styles.c */
void sf_invent_edge(uint32_t site, uint64_t number, int64_t vertices, int64_t ends[2]); /* from 0 */
int64_t sf_steer(uint32_t site, int64_t low,
                 int64_t high); /* invents and notes, but makes no choice */
void sf_note_value(uint32_t id, int64_t value);
int64_t sf_draw(uint32_t site, int64_t low, int64_t high); /* recalls or invents, and records */

/* One sequence of a site's draws, such as the elements of one list. */
struct sequence {
    uint64_t id, count, expected;
    uint64_t first_value, second_value, latest;
};

/* styles.c: a map that starts as zeros. The result is valid until the next call. */
uint64_t *sf_entry(uint64_t sequence, uint64_t key);

/* edges.c. Vertices go from 0 to `span`. A weight of 0 leaves that to its own site. */
struct sf_edge {
    uint64_t from, to, weight;
};

struct sf_edge sf_next_edge(const struct site *site, const struct sequence *edges, uint64_t span);

/* borrowing.c. The first now and then gives a text, which may not fit where it is wanted. */
enum { BORROWED_BYTES = 64 };
int sf_borrow_text(char text[BORROWED_BYTES]);
void sf_lend_text(const char *text, size_t length);

/* writing.c: a validator's reads, run backwards. */
void sf_write(const char *text, size_t length, int is_token);
int64_t sf_write_integer(uint32_t site, int64_t low, int64_t high);
double sf_write_real(uint32_t site, double low, double high, int min_digits, int max_digits);
const char *sf_write_text(uint32_t site, const struct sf_pattern *pattern, enum sf_extent extent,
                          size_t *length);
int sf_write_character(uint32_t site);
int sf_write_stops(uint32_t site);
__attribute__((noreturn)) void sf_reject(void);
#endif

#endif
