/* This header goes into users' programs. Meter.java and meter.py know its layout. */
#ifndef SHARKFUZZ_HINT_H
#define SHARKFUZZ_HINT_H

#include <stdint.h>

/* The two sides of a comparison that the code made, and found unequal. A text ends with a zero if
 * there is room. */
struct hint {
    uint8_t sides[2][19];
    uint8_t size; /* 0 if there was none */
    uint8_t is_integer;
};

#endif
