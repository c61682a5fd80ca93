/* The case of a libFuzzer entry point: bytes in a heap block of their own, as libFuzzer has them.
 */
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

static const struct choice *drawn;

/* Only a seed, or a mutator of the target's own, makes an input longer than usual. */
static size_t longest(void) {
    size_t size = case_run.invents ? USUAL_RAW_BYTES : MAX_GROWN_BYTES;
    for (const struct choice *given = case_run.replay.next; given < case_run.replay.end;
         given = choice_after(given))
        if (given->kind == CHOICE_BYTES && (size_t)given->value > size)
            size = (size_t)given->value;
    return size;
}

const uint8_t *sf_raw_input(size_t *size) {
    case_run.made->alignment = 0;
    *size = (size_t)sf_int("size", 0, longest());
    drawn = draw_bytes("data", *size);
    uint8_t *data = malloc(*size); /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
    if (!data)
        end_case(CASE_TOO_LARGE);
    return memcpy(data, bytes_of(drawn), *size);
}

void sf_raw_result(const uint8_t *data, int status) {
    const bool is_intact = memcmp(data, bytes_of(drawn), (size_t)drawn->value) == 0;
    free((void *)data);
    if (!is_intact) {
        add_to_detail("It wrote into the const input data.");
        end_case(CASE_CLOBBERS);
    }
    sf_assume(status != -1);
    SF_CHECK(true); /* an entry point makes its own comparisons, and aborts if one fails */
}
