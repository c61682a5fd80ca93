/* The answers of a user's problem: from its reference or a stored file, compared by tokens or by
 * its checker. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/escape.h"
#include "problems/custom/internal.h"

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
    const double seconds =
        program_is_open(&custom->reference) ? seconds_for(custom, input, effort) : 0;
    if (seconds <= 0)
        return REPLY_NO;
    AUTO_BUFFER text = case_text(&custom->problem, (const void *)input);
    const double started = seconds_now();
    const struct run *run = run_part(&custom->reference, &text, NULL, seconds);
    if (seconds_now() - started > 0.05)
        custom->account->slow_milliseconds += (uint64_t)(1000 * (seconds_now() - started));
    if (run->ending != ENDED_BY_ITSELF && run->ending != TOO_MUCH_OUTPUT) {
        custom->account->timeouts[input->size_class] += effort == EFFORT_SEARCH;
        return REPLY_NO;
    }
    if (!ended_well(run)) {
        char shown[EXCERPT_BYTES];
        show_excerpt(input->text, input->text_size, shown);
        g_autofree char *occasion = format_text("as the reference, on the input\n%s\nwith", shown);
        blame_part(&custom->reference, occasion, error);
        return REPLY_TROUBLE;
    }
    custom->account->answers[input->size_class]++;
    buffer_clear(answer);
    buffer_add(answer, buffer_text(&run->output), run->output.length);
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

static enum reply ask_checker(struct custom *custom, const struct buffer *const texts[3],
                              struct error *why) {
    enum { WRONG = 1, MALFORMED = 2 };
    struct exchange *exchange = clear_exchange(&custom->checker, ACTION_READ, 0);

    for (int i = 0; i < 3; i++)
        memcpy(exchange->texts[i], buffer_text(texts[i]),
               exchange->text_sizes[i] = min_size(texts[i]->length, MAX_TEXT));
    const struct run *run = run_part(&custom->checker, NULL, NULL, PART_SECONDS);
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
    if (answers_agree(expected, actual,
                      program_is_open(&custom->checker) ? (struct comparison){0}
                                                        : custom->request.parts.comparison,
                      why))
        return REPLY_YES;
    if (!program_is_open(&custom->checker))
        return REPLY_NO;
    struct buffer text = case_text(problem, input);
    const enum reply reply =
        ask_checker(custom, (const struct buffer *const[]){&text, actual, expected}, why);
    buffer_free(&text);
    return reply;
}
