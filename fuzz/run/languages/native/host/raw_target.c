/* Makes a target of a libFuzzer entry point. The linker keeps its names apart from the harness's.
 */
#include "draws.h"

#define USERS(name) __asm__("__real_" name) __attribute__((weak))

int test_one(const uint8_t *data, size_t size) USERS("LLVMFuzzerTestOneInput");
int initialize(int *count, char ***arguments) USERS("LLVMFuzzerInitialize");
size_t mutate(uint8_t *data, size_t size, size_t room, unsigned seed)
    USERS("LLVMFuzzerCustomMutator");
size_t cross(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
             uint8_t *child, size_t room, unsigned seed) USERS("LLVMFuzzerCustomCrossOver");

#ifndef RAW_NAME
#define RAW_NAME "raw"
#endif

/* It may keep any of these. */
static void initialize_once(void) {
    static char name[] = RAW_NAME;
    static char *words[] = {name, NULL};
    static char **arguments = words;
    static int count = 1;
    sf_host.initialize = NULL;
    initialize(&count, &arguments);
}

static void run_raw(size_t index) {
    size_t size = 0;
    (void)index;
    const uint8_t *data = sf_raw_input(&size);
    sf_raw_result(data, test_one(data, size));
}

static void list_raw(void) {
    sf_add_target(RAW_NAME, NULL, true, run_raw, 0, NULL);
}

__attribute__((constructor)) static void register_raw(void) {
    if (!test_one)
        return;
    sf_host.initialize = initialize ? initialize_once : NULL;
    sf_host.mutate = mutate;
    sf_host.cross = cross;
    sf_register(list_raw);
}
