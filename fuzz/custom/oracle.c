/* The answers of a user's problem: from its reference or a stored file, compared by tokens or by
 * its checker. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/escape.h"
#include "custom/internal.h"

/* A slow reference must not eat the search: past its share of the time it gets only a moment, and
 * on a kind of case that it has mostly timed out on, only now and then. 0 means not at all. */
static double seconds_for(const struct custom *custom, const struct text_case *input,
                          enum effort effort) {
    const double moment = 0.05;
    const struct oracle_account *account = custom->account;
    if (custom->request.waits_long || (input->is_given && effort != EFFORT_HURRIED))
        return custom->request.waits_long ? 60 : 10;
    if (effort != EFFORT_SEARCH)
        return effort == EFFORT_FINAL ? 4 : 0.5;
    const unsigned timeouts = account->timeouts[input->size_class];
    if (timeouts > 2 && timeouts > account->answers[input->size_class] / 4)
        return hash_bytes(input->text, input->text_size) % (4 * timeouts) == 0 ? moment : 0;
    const double share = 1 + 0.4 * (seconds_now() - account->opened) * custom->request.jobs;
    return (double)account->slow_milliseconds / 1000 < share ? 1.5 : moment;
}

static enum reply ask_reference(struct custom *custom, const struct text_case *input,
                                enum effort effort, struct buffer *answer, struct error *error) {
    const double seconds = custom->reference.builds ? seconds_for(custom, input, effort) : 0;
    if (seconds <= 0 || !custom->reference.builds)
        return REPLY_NO;
    struct program_builds *builds = custom->reference.builds;
    const double started = seconds_now();
    buffer_clear(&builds->input);
    buffer_add(&builds->input, input->text, input->text_size);
    run_part(&custom->reference, &builds->input, NULL, seconds);
    if (seconds_now() - started > 0.05)
        custom->account->slow_milliseconds += (uint64_t)(1000 * (seconds_now() - started));
    if (builds->run.ending != ENDED_BY_ITSELF && builds->run.ending != TOO_MUCH_OUTPUT) {
        custom->account->timeouts[input->size_class] += effort == EFFORT_SEARCH;
        return REPLY_NO;
    }
    if (!ended_well(&builds->run)) {
        char shown[ANSWER_BYTES];
        show_answer(input->text, input->text_size, shown);
        char *occasion = format_text("as the reference, on the input\n%s\nwith", shown);
        blame_part(&custom->reference, occasion, error);
        free(occasion);
        return REPLY_TROUBLE;
    }
    custom->account->answers[input->size_class]++;
    buffer_clear(answer);
    buffer_add(answer, buffer_text(&builds->run.output), builds->run.output.length);
    return REPLY_YES;
}

enum reply custom_answer(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *answer, struct error *error) {
    struct custom *custom = problem->context;
    const struct text_case *text = input;
    if (!text->has_answer)
        return ask_reference(custom, text, effort, answer, error);
    struct buffer second_opinion = {0};
    struct error why;
    buffer_clear(answer);
    buffer_add(answer, text->text + text->text_size, text->answer_size);
    enum reply reply = effort == EFFORT_FINAL
                           ? ask_reference(custom, text, effort, &second_opinion, error)
                           : REPLY_NO;
    if (reply == REPLY_YES &&
        custom_accepts(problem, input, answer, &second_opinion, &why) != REPLY_YES) {
        fail(error, "%s and the stored answer disagree on the input %s: %s", custom->reference.name,
             case_preview(problem, input).text, why.text);
        reply = REPLY_TROUBLE;
    }
    buffer_free(&second_opinion);
    return reply == REPLY_TROUBLE ? reply : REPLY_YES;
}

struct token {
    const char *start, *end, *text_end;
    int line;
};

static bool next_token(struct token *token) {
    for (token->start = token->end;
         token->start < token->text_end && isspace((unsigned char)*token->start); token->start++)
        token->line += *token->start == '\n';
    for (token->end = token->start;
         token->end < token->text_end && !isspace((unsigned char)*token->end);)
        token->end++;
    return token->end > token->start;
}

static bool same_token(struct token a, struct token b, double tolerance) {
    if (a.end - a.start == b.end - b.start &&
        memcmp(a.start, b.start, (size_t)(a.end - a.start)) == 0)
        return true;
    char *a_end = NULL;
    char *b_end = NULL;
    const double expected = tolerance > 0 ? strtod(a.start, &a_end) : 0;
    const double actual = tolerance > 0 ? strtod(b.start, &b_end) : 0;
    return a_end == a.end && b_end == b.end && isfinite(expected) &&
           fabs(actual - expected) <= (tolerance + 1e-15) * max_double(1, fabs(expected));
}

/* Of long tokens, the part from just before they differ. */
static void add_token(struct buffer *text, struct token token, size_t shared) {
    const size_t skipped = shared > 30 ? shared - 10 : 0;
    const size_t length = (size_t)(token.end - token.start) - skipped;
    buffer_add_text(text, token.end == token.start ? "nothing more" : skipped ? "\"..." : "\"");
    add_printable(text, token.start + skipped, min_size(length, 40));
    buffer_add_text(text, token.end == token.start ? "" : length > 40 ? "...\"" : "\"");
}

static bool compare_tokens(const struct buffer *expected, const struct buffer *actual,
                           double tolerance, struct error *why) {
    struct token right = {NULL, buffer_text(expected), buffer_text(expected) + expected->length, 1};
    struct token given = {NULL, buffer_text(actual), buffer_text(actual) + actual->length, 1};
    for (long number = 1;; number++) {
        const bool has_right = next_token(&right);
        const bool has_given = next_token(&given);
        if (!has_right && !has_given)
            return true;
        if (has_right && has_given && same_token(right, given, tolerance))
            continue;
        struct buffer text = {0};
        size_t shared = 0;
        while (right.start + shared < right.end && given.start + shared < given.end &&
               right.start[shared] == given.start[shared])
            shared++;
        buffer_format(&text, "Token %ld, on line %d: expected ", number,
                      has_right ? right.line : given.line);
        add_token(&text, right, shared);
        buffer_add_text(&text, ", found ");
        add_token(&text, given, shared);
        fail(why, "%s.", text.data);
        buffer_free(&text);
        return false;
    }
}

static enum reply ask_checker(struct custom *custom, const struct buffer *const texts[3],
                              struct error *why) {
    enum { WRONG = 1, MALFORMED = 2 };
    struct exchange *exchange = clear_exchange(&custom->checker, ACTION_READ, 0);
    const struct run *run = &custom->checker.builds->run;
    for (int i = 0; i < 3; i++)
        memcpy(exchange->texts[i], buffer_text(texts[i]),
               exchange->text_sizes[i] = min_size(texts[i]->length, MAX_TEXT));
    run_part(&custom->checker, NULL, NULL, 10);
    if (ended_well(run))
        return REPLY_YES;
    if (run->ending != ENDED_BY_ITSELF || !WIFEXITED(run->status) ||
        WEXITSTATUS(run->status) > MALFORMED) {
        blame_part(&custom->checker, "as the checker", why);
        return REPLY_TROUBLE;
    }
    fail(why, "%s says: %.*s", custom->checker.name, (int)strcspn(buffer_text(&run->errors), "\n"),
         buffer_text(&run->errors));
    return REPLY_NO;
}

enum reply custom_accepts(const struct problem *problem, const void *input,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why) {
    struct custom *custom = problem->context;
    if (compare_tokens(expected, actual,
                       custom->checker.builds ? 0 : custom->request.parts.tolerance, why))
        return REPLY_YES;
    if (!custom->checker.builds)
        return REPLY_NO;
    struct buffer text = case_text(problem, input);
    const enum reply reply =
        ask_checker(custom, (const struct buffer *const[]){&text, actual, expected}, why);
    buffer_free(&text);
    return reply;
}
