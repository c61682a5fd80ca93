/* Shorter buffers, and then zeros. */
#include <string.h>

#include "base/base.h"
#include "domain/choices/choices.h"

/* Numbers the runs of all the buffers. Returns NULL past the last. */
static struct choice *nth_bytes(const void *input, int index, int *first, int *length) {
    FOR_CHOICES (choice, input) {
        /* Single bytes of a long one would take all the time. */
        const int runs = choice->kind == CHOICE_BYTES ? min_int(3 * (int)choice->value, 1024) : 0;
        if (index < runs) {
            *length = nth_run((int)choice->value, index, first);
            return choice;
        }
        index -= runs;
    }
    return NULL;
}

bool delete_bytes(void *input, int index) {
    int first = 0;
    int length = 0;
    struct choice *buffer = nth_bytes(input, index, &first, &length);
    return buffer && splice_bytes(input, buffer, (size_t)first, (size_t)length, 0);
}

/* What is left keeps its place in a vector or a block, whose sizes are 2 or 3 times a power of two.
 */
bool drop_leading_bytes(void *input, int index) {
    FOR_CHOICES (choice, input) {
        const int lengths = choice->kind == CHOICE_BYTES && choice->value > 1
                                ? 2 * (63 - __builtin_clzll((uint64_t)choice->value))
                                : 0;
        if (index < lengths) {
            const int64_t length = (int64_t)(3 - index % 2) << (lengths - 1 - index) / 2;
            return mark_edit(input, length < choice->value &&
                                        splice_bytes(input, choice, 0, (size_t)length, 0));
        }
        index -= lengths;
    }
    return false;
}

bool zero_bytes(void *input, int index) {
    int first = 0;
    int length = 0;
    const struct choice *buffer = nth_bytes(input, index, &first, &length);
    return buffer && memset(bytes_of(buffer) + first, 0, (size_t)length);
}

bool lower_bytes(void *input, int index) {
    enum { BITS = 8, MAX_BYTES = 256 };
    FOR_CHOICES (choice, input) {
        const int tries =
            choice->kind == CHOICE_BYTES ? BITS * min_int((int)choice->value, MAX_BYTES) : 0;
        if (index < tries) {
            uint8_t *byte = &bytes_of(choice)[index / BITS];
            *byte = (uint8_t)(*byte - (*byte >= 0x80 >> index % BITS ? 0x80 >> index % BITS : 0));
            return true;
        }
        index -= tries;
    }
    return false;
}
