/* Asks a checker as testlib's are asked, or as Kattis's are. Its exit status is the verdict. */
#include <string.h>
#include <sys/wait.h>

#include "judge/custom/internal.h"
#include "run/languages/languages.h"

enum { WRONG = 1, MALFORMED = 2, POINTS = 7 };

char *const checker_arguments[] = {"input", "output", "answer", NULL};

static int exit_status_of(const struct run *run) {
    return run->ending == ENDED_BY_ITSELF && WIFEXITED(run->status) ? WEXITSTATUS(run->status) : -1;
}

/* An exception often ends a program with the status of a wrong answer. */
static bool has_thrown(const struct program *checker, const char *errors) {
    const struct crash_style *style = crash_style_of(checker, errors);
    return style && style->find_exception && style->find_exception(errors);
}

/* With no blanks at the end of a line or of the text, as testcase.ac hands outputs over. */
static const struct buffer *trimmed(const struct buffer *text, struct buffer *copy) {
    char *start = buffer_extend(copy, text->length);
    size_t kept = 0;
    for (size_t at = 0; at <= text->length; at++) {
        const bool is_end = at == text->length;
        while ((is_end || text->data[at] == '\n') && kept > 0 && start[kept - 1] &&
               strchr(is_end ? " \t\r\n" : " \t\r", start[kept - 1]))
            kept--;
        if (!is_end)
            start[kept++] = text->data[at];
    }
    copy->length = kept;
    return copy;
}

/* It reads the output, and leaves its message in a file. */
static enum reply ask_output_validator(const struct program *checker, const struct buffer *input,
                                       const struct buffer *expected, const struct buffer *actual,
                                       struct error *why) {
    enum { KATTIS_RIGHT = 42, KATTIS_WRONG = 43 };
    const struct given_file files[] = {{"input", input}, {"answer", expected}, {0}};
    const struct run *run =
        program_run(checker, (struct request){.input = actual,
                                              .limits = part_limits(checker, PART_SECONDS),
                                              .files = files});
    const int status = exit_status_of(run);
    AUTO_BUFFER message = {0};
    if (program_left_file(checker, "score.txt", &message) ||
        program_left_file(checker, "score_multiplier.txt", &message)) {
        fail(why, "%s: validators that give a score are not supported", checker->name);
        return REPLY_TROUBLE;
    }
    if (status == KATTIS_RIGHT)
        return REPLY_YES;
    if (status != KATTIS_WRONG) {
        blame_part(checker, "as the output validator, which must exit with 42 or 43", why);
        return REPLY_TROUBLE;
    }
    const char *text =
        buffer_text(program_left_file(checker, "judgemessage.txt", &message) && !is_blank(&message)
                        ? &message
                        : &run->errors);
    fail(why, "%s says: %.*s", checker->name, (int)strcspn(text, "\n"), text);
    return REPLY_NO;
}

enum reply ask_checker(const struct custom *custom, const struct buffer *input,
                       const struct buffer *expected, const struct buffer *actual,
                       struct error *why) {
    AUTO_BUFFER expected_copy = {0};
    AUTO_BUFFER actual_copy = {0};
    if (custom->request.parts.conventions.checker == CHECKS_AS_KATTIS)
        return ask_output_validator(&custom->checker, input, expected, actual, why);
    if (custom->request.parts.conventions.checker == CHECKS_TRIMMED) {
        expected = trimmed(expected, &expected_copy);
        actual = trimmed(actual, &actual_copy);
    }
    const struct program *checker = &custom->checker;
    const struct given_file files[] = {{checker_arguments[0], input},
                                       {checker_arguments[1], actual},
                                       {checker_arguments[2], expected},
                                       {0}};
    const struct exchange *exchange = clear_exchange(checker, ACTION_READ, 0);
    const struct run *run =
        program_run(checker, (struct request){.limits = part_limits(checker, PART_SECONDS),
                                              .files = files,
                                              .way = WAY_SCREENED});
    const char *errors = buffer_text(&run->errors);
    const char *message = *errors ? errors : buffer_text(&run->output);
    const int status = exit_status_of(run);
    if (status == 0 && (!custom->checker_uses_testlib || (exchange->result & RESULT_HAS_VERDICT)))
        return REPLY_YES;
    if ((status == WRONG || status == MALFORMED) && !has_thrown(checker, errors)) {
        fail(why, "%s says: %.*s", checker->name, (int)strcspn(message, "\n"),
             *message ? message : "");
        return REPLY_NO;
    }
    if (status == 0)
        fail(why, "%s ended with no verdict: a checker must call quitf", checker->name);
    else if (status == POINTS)
        fail(why, "%s gives points, and scored problems are not supported", checker->name);
    else
        blame_part(checker, "as the checker", why);
    return REPLY_TROUBLE;
}
