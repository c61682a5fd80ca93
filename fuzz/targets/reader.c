/* Property: whatever the bytes, the readers either give an error that names the source, or a valid
 * case whose canonical text reads back as the same case. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "problems/cases.h"
#include "targets/target.h"

#define SOURCE "bytes"

static void require(bool holds, const char *property) {
    if (!holds) {
        fprintf(stderr, "broken property: %s\n", property);
        abort();
    }
}

static void check_reader(const struct problem *problem, const uint8_t *data, size_t size) {
    struct test_case input;
    struct test_case again;
    struct error error = {""};
    if (!case_parse(&problem, (const char *)data, size, SOURCE, &input, &error)) {
        require(strncmp(error.text, SOURCE ":", strlen(SOURCE ":")) == 0,
                "an error names its source");
        return;
    }
    require(problem->is_valid(&input), "an accepted case is valid");
    char *text = case_text(problem, &input);
    const struct problem *detected = NULL;
    require(case_parse(&detected, text, strlen(text), SOURCE, &again, &error),
            "canonical text is accepted");
    require(detected == problem && problem->compare(&input, &again) == 0,
            "canonical text reads back the same");
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_reader(NULL, data, size);
    for (const struct problem *const *problem = problems; *problem; problem++)
        check_reader(*problem, data, size);
    return 0;
}
