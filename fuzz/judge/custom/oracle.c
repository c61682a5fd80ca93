/* The answers of a user's problem: from its reference or a stored file, compared by tokens or by
 * its checker. */
#include <glib.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/terminal.h"
#include "judge/custom/internal.h"

struct extent {
    size_t length_bits, digits;
};

static struct extent extent_of(const struct text_case *input) {
    enum { SAMPLED_BYTES = 1024 };
    size_t most = 0;
    for (size_t i = 0, digits = 0; i < min_size(input->text_size, SAMPLED_BYTES); i++) {
        digits = g_ascii_isdigit(input->text[i]) ? digits + 1 : 0;
        most = MAX(most, digits);
    }
    return (struct extent){.length_bits =
                               min_size(g_bit_storage(input->text_size), LENGTH_BITS - 1),
                           .digits = min_size(most, MOST_DIGITS - 1)};
}

/* How the reference has fared on inputs that should be no harder than one, and no easier. */
struct record {
    unsigned timeouts_below, answers_above;
};

static struct record record_around(const struct oracle_account *account, struct extent extent) {
    struct record record = {0};
    for (size_t bits = 0; bits < LENGTH_BITS; bits++)
        for (size_t digits = 0; digits < MOST_DIGITS; digits++) {
            record.timeouts_below += bits <= extent.length_bits && digits <= extent.digits
                                         ? account->timeouts[bits][digits]
                                         : 0;
            record.answers_above += bits >= extent.length_bits && digits >= extent.digits
                                        ? account->answers[bits][digits]
                                        : 0;
        }
    return record;
}

/* A slow reference must not eat the search: past its share of the time it gets only a moment, and
 * on a kind of case that it has mostly timed out on, only now and then. 0 means not at all. */
static double seconds_for(const struct custom *custom, const struct text_case *input,
                          enum effort effort) {
    enum { TINY_BYTES = 256 };
    const struct oracle_account *account = custom->account;
    const double moment = max_double(0.05, 2 * account->quickest); /* it may be slow to start */
    if (custom->request.waits_long || (input->is_given && effort != EFFORT_HURRIED))
        return custom->request.waits_long ? 60 : 10;
    if (!is_of_search(effort))
        return max_double(effort == EFFORT_FINAL ? 4 : 0.5, moment);
    const struct record record = record_around(account, extent_of(input));
    const unsigned timeouts = record.timeouts_below;
    if (account->quickest == 0 && input->text_size < TINY_BYTES && extent_of(input).digits < 2)
        return min_double(1.5 * (1 + timeouts), PART_SECONDS);
    if (timeouts > 1 && timeouts > record.answers_above / 4)
        return hash_bytes(input->text, input->text_size) % (8 * (uint64_t)timeouts) == 0 ? moment
                                                                                         : 0;
    const double share = 1 + 0.4 * (seconds_now() - account->opened) * custom->request.jobs;
    const double usual = input->text_size < TINY_BYTES ? 0.4 : 1.5;
    return (double)account->slow_milliseconds / 1000 < share ? max_double(usual, moment) : moment;
}

static enum reply blame_reference(const struct custom *custom, const struct text_case *input,
                                  struct error *error) {
    char shown[EXCERPT_BYTES];
    show_excerpt(input->text, input->text_size, shown);
    g_autofree char *occasion = format_text("as the reference, on the input\n%s\nwith", shown);
    blame_part(&custom->reference, occasion, error);
    return REPLY_TROUBLE;
}

static enum reply run_reference(struct custom *custom, const struct text_case *input,
                                double seconds, enum way way, struct buffer *answer,
                                struct error *error) {
    if (seconds <= 0 || !program_is_open(&custom->reference))
        return REPLY_NO;
    const struct buffer text = {.data = (char *)input->text, .length = input->text_size};
    const double started = seconds_now();
    const struct request request = {.input = &text,
                                    .way = custom->account->is_warm_unsound ? WAY_FRESH : way};
    const struct run *run = run_in_time(&custom->reference, request, seconds);
    const double taken = seconds_now() - started;
    struct oracle_account *account = custom->account;
    if (ended_well(run) && (account->quickest == 0 || taken < account->quickest))
        account->quickest = taken;
    if (taken > 0.05 + account->quickest)
        account->slow_milliseconds += (uint64_t)(1000 * taken);
    if (run->ending != ENDED_BY_ITSELF && run->ending != TOO_MUCH_OUTPUT)
        return REPLY_NO;
    if (!ended_well(run) && run->was_screened)
        return run_reference(custom, input, seconds, WAY_FORKED, answer, error);
    if (!ended_well(run))
        return blame_reference(custom, input, error);
    if (!is_blank(&run->output))
        custom->account->has_printed = true;
    buffer_clear(answer);
    buffer_add(answer, buffer_text(&run->output), run->output.length);
    return REPLY_YES;
}

/* The answer may well be empty for one input, but not for all. */
static bool is_always_silent(struct custom *custom) {
    enum { TRIES = 48 };
    const struct case_list *given = custom->given;
    g_autofree struct text_case *made = (void *)case_new(&custom->problem);
    const double deadline = seconds_now() + 3;
    AUTO_BUFFER answer = {0};
    struct rng rng = rng_for(0, 0);
    struct error ignored;
    for (size_t i = 0; i < TRIES && !custom->account->has_printed && seconds_now() < deadline; i++)
        if (given && i < given->count)
            run_reference(custom, (const void *)given->items[given->count - 1 - i], 1, WAY_FORKED,
                          &answer, &ignored);
        else if (custom->problem.domain.generate &&
                 custom_generate(&custom->problem, &rng, TRIES + i, made, &ignored) == REPLY_YES)
            run_reference(custom, made, 1, WAY_FORKED, &answer, &ignored);
    return !custom->account->has_printed;
}

static enum reply expect_again(struct custom *custom, const struct text_case *input,
                               const struct buffer *answer, enum way way, struct error *error) {
    AUTO_BUFFER again = {0};
    struct error why;
    const enum reply reply =
        run_reference(custom, input, seconds_for(custom, input, EFFORT_FINAL), way, &again, error);
    if (reply != REPLY_YES ||
        custom_accepts(&custom->problem, input, answer, &again, &why) != REPLY_NO)
        return reply;
    fail(error, "%s is flaky as the reference: two of its runs on the input %s disagree. %s",
         custom->reference.name, case_preview(&custom->problem, (const void *)input).text,
         why.text);
    return REPLY_TROUBLE;
}

/* Before a solution is blamed, the reference must give its answer again, in plain processes. */
static enum reply vet(struct custom *custom, const struct text_case *input,
                      const struct buffer *answer, struct error *error) {
    enum { REPEATS = 4 };
    struct oracle_account *account = custom->account;
    const uint64_t hashes[] = {hash_bytes(input->text, input->text_size),
                               hash_bytes(answer->data, answer->length)};
    const double deadline = seconds_now() + 0.3;
    enum reply reply = REPLY_YES;
    struct error ignored;
    if (account->vetted_input == hashes[0] && account->vetted_answer == hashes[1])
        return REPLY_YES;
    if (is_blank(answer) && !custom->request.parts.checker && custom->request.makes_inputs &&
        is_always_silent(custom)) {
        fail(error,
             "%s is silent as the reference: it printed nothing for any input. Does it call its "
             "main function? If it writes a file, give --output-file",
             custom->reference.name);
        return REPLY_TROUBLE;
    }
    for (int i = 0; i < REPEATS && reply == REPLY_YES && (i == 0 || seconds_now() < deadline); i++)
        reply = expect_again(custom, input, answer, WAY_FRESH, error);
    if (reply != REPLY_YES)
        return reply;
    if (seconds_now() < deadline + 1 &&
        expect_again(custom, input, answer, WAY_FORKED, &ignored) == REPLY_TROUBLE)
        account->is_warm_unsound = true;
    account->vetted_input = hashes[0];
    account->vetted_answer = hashes[1];
    return REPLY_YES;
}

/* Validators seldom check a promise such as "a solution exists", and an input that breaks one shows
 * in the reference's own answer being refused. If all are, answer files are not outputs here. */
static enum reply check_own_answer(struct custom *custom, const struct text_case *input,
                                   const struct buffer *answer, struct error *error) {
    enum { ENOUGH_REFUSALS = 30 };
    struct oracle_account *account = custom->account;
    struct error why;
    if (!custom->request.parts.conventions.checks_own_answers ||
        !program_is_open(&custom->checker) ||
        custom_accepts(&custom->problem, input, answer, answer, &why) == REPLY_YES) {
        account->has_own_answer_passed = true;
        return REPLY_YES;
    }
    if (account->own_answers_refused++ == 0)
        SET_TEXT(account->first_refused, "%s",
                 case_preview(&custom->problem, (const void *)input).text);
    fail(error, "the answer of %s to a new input is not accepted: %s", custom->reference.name,
         why.text);
    return account->has_own_answer_passed || account->own_answers_refused < ENOUGH_REFUSALS
               ? REPLY_NO
               : REPLY_TROUBLE;
}

void note_odd_answers(const struct custom *custom, struct strings *notes) {
    if (custom->account->has_stale_answer)
        add_note(
            notes,
            "%s now gives another answer than the .out file of a finding, and has the last word.",
            custom->reference.name);
    if (custom->account->own_answers_refused > 0)
        add_note(notes,
                 "%s refuses the answer of %s to some inputs, such as %s, so those were left out. "
                 "Either that answer is wrong, or the input validators miss a promise of the "
                 "statement.",
                 custom->checker.name, custom->reference.name, custom->account->first_refused);
}

static enum reply ask_reference(struct custom *custom, const struct text_case *input,
                                enum effort effort, struct buffer *answer, struct error *error) {
    const bool decides = effort == EFFORT_FINAL && custom->request.judges;
    const double seconds = seconds_for(custom, input, effort);
    const enum way warm = effort <= EFFORT_SCREENED ? WAY_SCREENED : WAY_FORKED;
    enum reply reply =
        run_reference(custom, input, seconds, decides ? WAY_FRESH : warm, answer, error);
    const struct extent extent = extent_of(input);
    if (reply == REPLY_YES)
        custom->account->answers[extent.length_bits][extent.digits]++;
    else if (seconds > 0 && is_of_search(effort))
        custom->account->timeouts[extent.length_bits][extent.digits]++;
    if (reply == REPLY_YES)
        reply = check_own_answer(custom, input, answer, error);
    return reply == REPLY_YES && decides ? vet(custom, input, answer, error) : reply;
}

static struct buffer held_answer(const struct text_case *input) {
    return (struct buffer){.data = (char *)input->text + input->text_size,
                           .length = input->answer_size};
}

/* The reference may have been mended since a finding was stored. */
static enum reply ask_again(struct custom *custom, const struct text_case *input,
                            enum effort effort, struct buffer *answer, struct error *error) {
    const struct buffer held = held_answer(input);
    AUTO_BUFFER earlier = {0};
    struct error trouble = {""};
    const enum reply reply = ask_reference(custom, input, effort, answer, &trouble);
    buffer_add(&earlier, held.data, held.length);
    if (reply == REPLY_YES && !custom->request.parts.checker &&
        !answers_agree(&earlier, answer, custom->request.parts.comparison, NULL))
        custom->account->has_stale_answer = true;
    if (*trouble.text)
        *error = trouble;
    if (reply != REPLY_NO || *trouble.text || input->answer_source == FORMER_ANSWER)
        return reply;
    buffer_clear(answer);
    buffer_add(answer, held.data, held.length);
    return REPLY_YES;
}

enum reply custom_answer(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *answer, struct error *error) {
    struct custom *custom = problem->context;
    const struct text_case *text = input;
    if (text->answer_source == NO_ANSWER)
        return effort == EFFORT_NONE ? REPLY_NO
                                     : ask_reference(custom, text, effort, answer, error);
    if (text->answer_source != GIVEN_ANSWER && effort != EFFORT_NONE)
        return ask_again(custom, text, effort, answer, error);

    AUTO_BUFFER second_opinion = {0};
    struct error why;
    buffer_clear(answer);
    buffer_add(answer, held_answer(text).data, text->answer_size);
    const enum reply reply =
        run_reference(custom, text, effort == EFFORT_FINAL, WAY_FRESH, &second_opinion, error);
    if (reply == REPLY_YES &&
        custom_accepts(problem, input, answer, &second_opinion, &why) != REPLY_YES) {
        fail(error, "%s and the stored answer disagree on the input %s: %s", custom->reference.name,
             case_preview(problem, input).text, why.text);
        return REPLY_TROUBLE;
    }
    return reply == REPLY_TROUBLE ? reply : REPLY_YES;
}

static bool is_utf8(const struct buffer *text) {
    return g_utf8_validate_len(buffer_text(text), text->length, NULL);
}

static bool differ_in_encoding(const struct buffer *expected, const struct buffer *actual) {
    return !g_str_is_ascii(buffer_text(expected)) && !g_str_is_ascii(buffer_text(actual)) &&
           is_utf8(expected) != is_utf8(actual);
}

/* A checker reads the input, so even its yes to a blank output is evidence. */
void custom_judge(const struct problem *problem, const void *input, const struct buffer *expected,
                  const struct buffer *output, unsigned mode, struct outcome *outcome) {
    const struct problem_parts *parts = &((const struct custom *)problem->context)->request.parts;
    struct comparison by_lines = parts->comparison;
    by_lines.spacing = BY_LINES;
    judge_by_acceptance(problem, input, expected, output, mode, outcome);
    if (parts->checker)
        outcome->circumstances.drop = DROP_NONE;
    else if (!outcome->verdict && !answers_agree(expected, output, by_lines, NULL))
        outcome->circumstances.notices |= NOTICE_OTHER_SPACING;
}

enum reply custom_accepts(const struct problem *problem, const void *input,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why) {
    const struct custom *custom = problem->context;
    const struct problem_parts *parts = &custom->request.parts;
    const struct text_case *text = input;
    if (program_is_open(&custom->checker))
        return ask_checker(custom,
                           &(struct buffer){.data = (char *)text->text, .length = text->text_size},
                           expected, actual, why);
    if (answers_agree(expected, actual, custom->request.parts.comparison, why))
        return REPLY_YES;
    /* An output that is not UTF-8 may be the very fault, as when a text is cut by bytes. */
    if (differ_in_encoding(expected, actual)) {
        fail(why, "Only one of the right answer and the output is UTF-8. If it is not cut wrongly, "
                  "save the sources and the answers in one encoding.");
        return is_utf8(expected) ? REPLY_NO : REPLY_TROUBLE;
    }
    if (!parts->needs_checker || custom->request.parts.comparison.tolerance > 0 || is_blank(actual))
        return REPLY_NO;
    fail(why,
         "%s: isSpecialJudge says that several answers are right, but there is no checker to judge "
         "one that differs. Give --checker or --tolerance",
         parts->folder);
    return REPLY_TROUBLE;
}

bool is_rare_answer(const struct problem *problem, const struct buffer *answer) {
    enum { ENOUGH_ANSWERS = 30 };
    struct oracle_account *account = ((const struct custom *)problem->context)->account;
    const unsigned alike =
        ++account->alike[hash_bytes(buffer_text(answer), answer->length) % ANSWER_BUCKETS];
    const unsigned counted = ++account->counted;
    if (alike > account->commonest)
        account->commonest = alike;
    return counted > ENOUGH_ANSWERS && 2 * account->commonest > counted && 4 * alike < counted;
}

bool reference_needs_files(struct custom *custom) {
    const struct strings *inputs = &custom->request.parts.inputs;
    g_autofree struct text_case *input = (void *)case_new(&custom->problem);
    struct program_request request = custom->reference.request;
    struct program without = {0};
    struct rng rng = rng_for(0, 0);
    AUTO_BUFFER text = {0};
    AUTO_BUFFER answer = {0};
    struct error ignored;
    request.stream_names = NULL;
    if (inputs->count > 0 && require_regular_file(*inputs->items, &ignored) &&
        read_file(*inputs->items, MAX_TEXT, &text, &ignored))
        set_text(input, text.data, text.length);
    else if (custom->problem.domain.generate &&
             custom_generate(&custom->problem, &rng, 0, input, &ignored) == REPLY_YES)
        buffer_add(&text, input->text, input->text_size);
    bool needs_them =
        !text.data || run_reference(custom, input, 1, WAY_FRESH, &answer, &ignored) != REPLY_YES;
    if (!needs_them && program_open(&without, &request, &ignored)) {
        const struct run *run =
            run_in_time(&without, (struct request){.input = &text, .way = WAY_FRESH}, 1);
        needs_them =
            !ended_well(run) || !answers_agree(&answer, &run->output, (struct comparison){0}, NULL);
    }
    program_close(&without);
    return needs_them;
}
