/* The whole of sharkfuzz, with a user's targets in it. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

int sharkfuzz_main(int argc, char **argv);

static bool has_begun;

/* The code under test must not choose the status. */
static void refuse_early_exit(void) {
    if (has_begun)
        return;
    fputs("sharkfuzz: a constructor of the code under test called exit\n", stderr);
    _Exit(2);
}

__attribute__((constructor(101))) static void watch_constructors(void) {
    atexit(refuse_early_exit);
}

int main(int argc, char **argv) {
    has_begun = true;
    return sharkfuzz_main(argc, argv);
}
