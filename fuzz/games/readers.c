/* Property: whatever the bytes, the readers either give an error that names the source, or a valid
 * case whose canonical text reads back as the same case. The parsers of formats get the same bytes.
 */
#include <glib.h>

#include "base/files.h"
#include "domain/format/format.h"
#include "games/builtin.h"
#include "games/solvers.h"

#define SOURCE "bytes"

/* Returns the property that does not hold, or NULL. */
static const char *check_reader(const struct problem *problem, const struct buffer *bytes,
                                struct test_case *input, struct test_case *again) {
    struct error error;
    const bool detects = !problem;
    *error.text = '\0';
    if (!read_any_builtin(&problem, bytes->data, bytes->length, SOURCE, input, &error))
        return has_prefix(error.text, SOURCE ":") ? NULL : "an error names its source";
    if (!problem->domain.shrinker.complete(problem, input))
        return "an accepted case is valid";
    struct buffer text = case_text(problem, input);
    const struct problem *found = detects ? NULL : problem;
    const bool is_same = read_any_builtin(&found, text.data, text.length, SOURCE, again, &error) &&
                         found == problem && problem->domain.shrinker.compare(input, again) == 0;
    buffer_free(&text);
    return is_same ? NULL : "canonical text reads back the same";
}

static const char *check_format_parser(const struct buffer *bytes) {
    static struct format format;
    static const char *const sources[] = {SOURCE, SOURCE ".ctd"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        struct error error = {""};
        if (!parse_format(buffer_text(bytes), sources[i], &format, &error) &&
            !has_prefix(error.text, sources[i]))
            return "a format's error names its source";
    }
    return NULL;
}

void judge_readers(const struct solver_subject *solvers, const struct test_case *input,
                   unsigned mode, struct outcome *outcome) {
    (void)solvers, (void)mode;
    AUTO_BUFFER bytes = case_text(&reader_problem, input);
    g_autofree struct test_case *first = allocate(BUILTIN_CASE_BYTES);
    g_autofree struct test_case *second = allocate(BUILTIN_CASE_BYTES);
    const char *broken = check_reader(NULL, &bytes, first, second);
    for (const struct problem *const *problem = builtin_problems; *problem && !broken; problem++)
        broken = check_reader(*problem, &bytes, first, second);
    broken = broken ? broken : check_format_parser(&bytes);
    if (broken) {
        outcome->verdict = VERDICT_WRONG_ANSWER;
        SET_TEXT(outcome->fault.site, "%s", broken);
        SET_TEXT(outcome->fault.detail, "This does not hold: %s.", broken);
    }
}
