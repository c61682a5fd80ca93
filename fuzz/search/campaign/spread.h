/* How the inputs that were compared are spread over sizes and answers. */
#ifndef SHARKFUZZ_SPREAD_H
#define SHARKFUZZ_SPREAD_H

#include <stddef.h>
#include <stdint.h>

enum { SIZE_DECADES = 9, COUNTED_ANSWERS = 16 };

/* Zero has no inputs. Only the first answers to come are told apart, and a common one comes early.
 */
struct spread {
    uint64_t sizes[SIZE_DECADES]; /* by the digits of their number of bytes, less one */
    struct answer_count {
        uint64_t hash, inputs;
        char start[28];
    } answers[COUNTED_ANSWERS];
};

void spread_add(struct spread *spread, size_t input_bytes, const char *answer);

/* It leaves the commonest answers first. */
void spread_join(struct spread *spread, const struct spread *other);

#endif
