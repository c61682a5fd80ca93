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
