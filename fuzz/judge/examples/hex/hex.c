/* Bytes as hex digits, plainly and four at a time. The second has a fault. */
#include "hex.h"

#include <string.h>

size_t hex_plain(char *out, const uint8_t *data, size_t size) {
    for (size_t i = 0; i < 2 * size; i++)
        out[i] = "0123456789abcdef"[(data[i / 2] >> (i % 2 ? 0 : 4)) & 15];
    return 2 * size;
}

size_t hex_simd(char *out, const uint8_t *data, size_t size) {
    const uint64_t ones = 0x0101010101010101;
    size_t done = 0;
    for (; done + 4 <= size; done += 4) {
        uint64_t digits = 0;
        for (size_t i = 0; i < 4; i++)
            digits |= (uint64_t)(data[done + i] >> 4 | (data[done + i] & 15) << 8) << 16 * i;
        const uint64_t letters = (digits + 5 * ones) >> 4 & ones;
        digits += '0' * ones + ('a' - '0' - 10) * letters;
        memcpy(out + 2 * done, &digits, sizeof digits);
    }
    return 2 * done + hex_plain(out + 2 * done, data + done, size - done);
}
