#include <stddef.h>
#include <stdint.h>

size_t hex_plain(char *out, const uint8_t *data, size_t size);
size_t hex_simd(char *out, const uint8_t *data, size_t size);
