/* Tries a package's checker on outputs that answer nothing. */
#include <string.h>

#include "check/check.h"

/* Where the right answer is blank, it is no junk. */
static bool is_always_accepted(const struct check *check, const char *junk) {
    const struct buffer output = {.data = (char *)junk, .length = strlen(junk)};
    bool has_any = false;
    for (size_t i = 0; i < check->given.count; i++) {
        AUTO_BUFFER answer = {0};
        struct error why;
        if (case_answer(check->problem, check->given.items[i], EFFORT_NONE, &answer, &why) !=
                REPLY_YES ||
            is_blank(&answer))
            continue;
        if (check->problem->oracle.accepts(check->problem, check->given.items[i], &answer, &output,
                                           &why) != REPLY_YES)
            return false;
        has_any = true;
    }
    return has_any;
}

void try_checker_on_junk(struct check *check) {
    static const char *const outputs[][2] = {{"", "empty output"}, {"?junk~ #\n", "junk"}};
    const char *checker = check->parts.checker;
    for (size_t i = 0; checker && check->parts.conventions.has_full_tests && i < COUNT_OF(outputs);
         i++)
        if (is_always_accepted(check, outputs[i][0])) {
            entry_skip(ledger_owe(check->ledger, check->problem->name, checker),
                       "%s: the output validator accepts %s on every test, so passing it shows "
                       "little",
                       checker, outputs[i][1]);
            return;
        }
}
