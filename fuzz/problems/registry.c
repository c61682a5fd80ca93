#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "problems/problem.h"

/* The one list of problems. Each is the folder of that name, which defines NAME_problem. */
#define EACH_PROBLEM(DO) DO(adult) DO(wizard)

#define DECLARE(name) extern const struct problem name##_problem;
#define ADDRESS(name) &name##_problem,

EACH_PROBLEM(DECLARE)

const struct problem *const problems[] = {EACH_PROBLEM(ADDRESS) NULL};

const struct problem *problem_named(const char *name) {
    for (const struct problem *const *problem = problems; *problem; problem++)
        if (strcmp((*problem)->name, name) == 0 || strcmp((*problem)->alias, name) == 0)
            return *problem;
    return NULL;
}

const struct problem *find_mistake(const char *name, struct variant *mistake) {
    for (const struct problem *const *problem = problems; *problem; problem++)
        for (int id = 0; id < (int)(*problem)->mistake_count; id++) {
            const struct mistake *entry = &(*problem)->mistakes[id];
            for (int form = 0; form <= entry->extra_forms; form++) {
                char with_form[64];
                SET_TEXT(with_form, "%s:%d", entry->name, form + 1);
                if (strcmp(name, entry->name) == 0 || strcmp(name, with_form) == 0) {
                    *mistake = (struct variant){id, form};
                    return *problem;
                }
            }
        }
    return NULL;
}

long act_out(struct prediction prediction) {
    if (prediction.effect == EFFECT_CRASH) {
        raise(SIGSEGV);
        abort();
    }
    for (volatile bool hanging = prediction.effect == EFFECT_HANG; hanging;)
        continue;
    return prediction.answer;
}
