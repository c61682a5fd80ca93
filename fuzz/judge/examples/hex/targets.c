#include <sharkfuzz/target.h>

#include "hex.h"

SF_TARGET(hex) {
    size_t size = (size_t)sf_int("size", 0, 100000);
    const uint8_t *data = sf_bytes("data", size);
    char *fast = sf_out(2 * size);
    char *plain = sf_out(2 * size);
    SF_SAME(hex_simd(fast, data, size), hex_plain(plain, data, size));
    SF_SAME_BYTES(fast, plain, 2 * size);
}
