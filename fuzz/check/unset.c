/* Names a variable that is read before it is set. The sanitizers do not see that, and a compiler's
 * warning is often false; so it must also make the program act otherwise on the failing input. */
#include <glib.h>

#include "check/check.h"
#include "search/executor.h"

static bool acts_alike(const struct outcome *a, const struct outcome *b) {
    return a->verdict == b->verdict && strcmp(a->answers.actual, b->answers.actual) == 0;
}

static bool run_built_for(enum purpose purpose, const struct solution *solution,
                          const struct finding *finding, double deadline, struct outcome *outcome,
                          struct buffer *warning) {
    struct program_request request =
        edited_request(&solution->program, solution->program.text, deadline);
    struct solution built = {0};
    struct error ignored;
    request.purpose = purpose;
    request.sanitizing = UNSANITIZED;
    request.warns = true;
    const bool is_built = solution_open_edited(&built, solution, &request, &ignored);
    g_auto(GStrv) pieces =
        g_regex_split_simple(":(\\d+):\\d+: warning: (?:variable )?(?:'|‘)(\\w+)(?:'|’) (?:is|may "
                             "be) [^\\n]*uninitialized",
                             buffer_text(&built.program.diagnostics), G_REGEX_RAW, 0);
    const bool warns = g_strv_length(pieces) > 2;
    if (warns && warning->length == 0)
        buffer_format(warning,
                      "`%s` may be uninitialized at line %s, and on this input the program depends "
                      "on what such a variable holds.",
                      pieces[2], pieces[1]);
    struct outcome again;
    const bool has_run = is_built && warns &&
                         execute_once(&built.subject, finding->trial.input, MODE_FRESH, outcome) &&
                         execute_once(&built.subject, finding->trial.input, MODE_FRESH, &again) &&
                         acts_alike(outcome, &again);
    program_close(&built.program);
    return has_run;
}

void name_unset_variable(const struct solution *solution, struct finding *finding,
                         double deadline) {
    struct outcome with_zeros;
    struct outcome with_pattern;
    AUTO_BUFFER warning = {0};
    const struct kit *kits = solution->program.request.language->kits;
    if (solution->program.text && kits && kits[FOR_ZEROS].compiler_flags &&
        run_built_for(FOR_ZEROS, solution, finding, deadline, &with_zeros, &warning) &&
        run_built_for(FOR_PATTERNS, solution, finding, deadline, &with_pattern, &warning) &&
        !acts_alike(&with_zeros, &with_pattern))
        finding->unset_variable = g_strdup(warning.data);
}
