/* Makes a target of a libFuzzer entry point, which the build has renamed. */
#include "draws.h"

int sf_users_test(const uint8_t *data, size_t size) __attribute__((weak));
int sf_users_initialize(int *count, char ***arguments) __attribute__((weak));

#ifndef RAW_NAME
#define RAW_NAME "raw"
#endif

static void run_raw(void) {
    enum { LONGEST = 1 << 16 };
    static bool is_initialized;
    if (!is_initialized && sf_users_initialize)
        sf_users_initialize(&(int){1}, &(char **){(char *[]){RAW_NAME, NULL}});
    is_initialized = true;
    const size_t size = (size_t)sf_int("size", 0, LONGEST);
    sf_assume(sf_users_test(sf_bytes("data", size), size) != -1);
    SF_CHECK(true); /* an entry point makes its own comparisons, and aborts if one fails */
}

__attribute__((constructor)) static void register_raw(void) {
    if (sf_users_test)
        sf_register(RAW_NAME, run_raw, NULL);
}
