/* Reads the whole numbers of a text, whatever its layout, and says where one breaks a rule. */
#ifndef SHARKFUZZ_GAMES_NUMBERS_H
#define SHARKFUZZ_GAMES_NUMBERS_H

#include "base/buffer.h"

struct numbers {
    const char *next, *end;
    const char *source; /* names the text in errors */
    int line;           /* of the number last read */
    int next_line;
    int heading_lines; /* the last line that was skipped as a heading, or 0 */
    struct error *error;
};

/* As decode_text, and with plain digits and signs for full-width ones. */
void decode_numbers(const char *bytes, size_t size, struct buffer *text);

/* Takes UTF-8. Skips headings: lines on top that are not lines of numbers. */
void numbers_open(struct numbers *numbers, const char *text, size_t size, const char *source,
                  struct error *error);

/* How many words the next line that has any holds. */
int numbers_on_line(const struct numbers *numbers);

/* Reads a number from low to high. `what` names it in an error, with `item` in place of a #. */
bool numbers_take(struct numbers *numbers, const char *what, int item, int low, int high,
                  int *value);

/* The same for a row, column or direction: the text counts from 1 and the result from 0. */
bool numbers_take_index(struct numbers *numbers, const char *what, int item, int count,
                        uint8_t *index);

bool numbers_expect_end(struct numbers *numbers);

/* Sets the error, with the source and `line` in front, and returns false. */
PRINTF_LIKE(3) bool numbers_fail(struct numbers *numbers, int line, const char *format, ...);

#endif
