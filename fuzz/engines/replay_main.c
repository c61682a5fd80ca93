/* Runs a fuzz target on files, with no engine: TARGET FILE... */
#include <stdio.h>
#include <stdlib.h>

#include "base/files.h"
#include "engines/target.h"

int main(int argc, char **argv) {
    AUTO_BUFFER bytes = {0};
    struct error error = {"usage: TARGET FILE..."};
    int done = 0;
    while (done + 1 < argc && read_file(argv[done + 1], SMALL_FILE_BYTES, &bytes, &error)) {
        LLVMFuzzerTestOneInput((const uint8_t *)buffer_text(&bytes), bytes.length);
        done++;
    }
    if (done == 0 || done + 1 < argc) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_TROUBLE;
    }
    printf("%d files passed\n", done);
    return EXIT_SUCCESS;
}
