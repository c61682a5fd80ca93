/* The helper of games/sanitized_core.h with MemorySanitizer, which must see all of a program. So
 * this has only the core. A case comes as it lies in memory, and the argument is its step's name.
 */
#include <sharkfuzz/adult.h>
#include <sharkfuzz/wizard.h>
#include <string.h>

#include "domain/target/runtime/serve.h"

/* MemorySanitizer speaks up when a value decides a branch. */
static void use(long value) {
    static volatile int sink;
    if (value == 1)
        sink++;
}

static void run_wizard(const struct sf_wizard_case *input) {
    enum { BATCH = 6 };
    struct sf_wizard_case inputs[BATCH];
    struct sf_wizard_run run;
    struct sf_wizard_state state;
    use(sf_wizard_in_range(input) + sf_wizard_solve(input));
    for (int i = 0; i < BATCH; i++) {
        inputs[i] = *input;
        inputs[i].rounds = (uint8_t)(1 + (input->rounds - 1) / (i + 1));
    }
    for (enum sf_kernel kernel = SF_KERNEL_PORTABLE; kernel <= sf_kernel_fastest(); kernel++) {
        int32_t answers[BATCH];
        sf_wizard_solve_batch(kernel, inputs, BATCH, answers);
        for (int i = 0; i < BATCH; i++)
            use(answers[i]);
        for (sf_wizard_start(&run, kernel, input); sf_wizard_step(&run);)
            continue;
        sf_wizard_snapshot(&run, &state);
        use(state.population);
    }
}

static void run_adult(const struct sf_adult_case *input) {
    struct sf_adult_run run;
    struct sf_adult_state state;
    use(sf_adult_valid(input) + sf_adult_boxed_in(input));
    use(sf_adult_solve(input) + sf_adult_solve_within(input, SF_ADULT_MAX_LIMIT));
    for (sf_adult_start(&run, input); sf_adult_step(&run);)
        continue;
    sf_adult_snapshot(&run, &state);
}

static void run_case(const char *step_name) {
    static union {
        struct sf_wizard_case wizard;
        struct sf_adult_case adult;
    } input;
    if (pread(STDIN_FILENO, &input, sizeof input, 0) <= 0)
        _exit(1);
    if (strcmp(step_name, "round") == 0)
        run_wizard(&input.wizard);
    else
        run_adult(&input.adult);
}

int main(int argc, char **argv) {
    return serve_cases(argc, argv, run_case);
}
