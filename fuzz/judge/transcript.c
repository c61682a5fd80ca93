/* A target as an ordinary program, which can be edited like any solution. It reads a target's name
 * and a case, and prints two digests: of all that the plain side gave, and of how the other side
 * differed.
 *
 * The right answer is the first digest of the unedited program, and no difference. So an edit that
 * bends the plain side, or code that both sides share, mends nothing. */
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/files.h"
#include "domain/target/target.h"
#include "judge/answers.h"
#include "run/program.h"
#include "search/campaign/stream.h"
#include "search/subject.h"

#define NOTHING_COMPARED "sharkfuzz:uncompared"

static uint64_t plain_digest, fast_digest;

static uint64_t digested(uint64_t digest, const void *bytes, size_t size) {
    return hash_bytes((uint64_t[]){digest, hash_bytes(bytes, size)}, 2 * sizeof digest);
}

static void take_sides(const void *fast, const void *plain, size_t size, bool agree) {
    plain_digest = digested(plain_digest, plain, size);
    fast_digest = agree ? fast_digest : digested(fast_digest, fast, size);
}

__attribute__((visibility("default"))) int sharkfuzz_transcribe(void);

int sharkfuzz_transcribe(void) {
    static uint64_t made[DRAWN_BYTES / 8];
    AUTO_BUFFER text = {0};
    struct target_result result;
    struct error ignored;
    gsize size = 0;
    if (!read_file("-", any_target.domain.max_text_bytes, &text, &ignored))
        return 1;
    char *name = text.data;
    char *encoded = strchr(name, ' ');
    if (!encoded)
        return 1;
    *encoded++ = '\0';
    g_autofree void *given = g_base64_decode(encoded, &size);
    sf_host.witness = take_sides;
    run_target(target_of(target_named(name)), given, (void *)made, &result);
    printf("%s %" PRIu64 " %" PRIu64 "\n", result.reached_count > 0 ? "" : NOTHING_COMPARED,
           plain_digest + (result.ending == CASE_ASSUMED_AWAY || result.ending == CASE_LACKS_VALUE),
           fast_digest + (result.ending == CASE_OVERRUNS || result.ending == CASE_CLOBBERS));
    return 0;
}

/* Unlike its usual text, this keeps the seed that it invents its draws from. */
static void print(const struct problem *problem, const void *input, struct buffer *text) {
    const struct drawn_case *drawn = input;
    g_autofree char *encoded = g_base64_encode(input, drawn->choices.end);
    buffer_format(text, "%s %s", problem->name, encoded);
}

static enum reply answer(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *expected, struct error *error) {
    AUTO_BUFFER text = case_text(problem, input);
    const struct limits limits = {.cpu_seconds = problem->time_limit,
                                  .memory_bytes = problem->memory_limit_mb << 20};
    const struct run *run =
        program_run(problem->oracle.program, (struct request){.input = &text, .limits = limits});
    const char *output = buffer_text(&run->output);
    const char *last_space = strrchr(output, ' ');
    (void)effort, (void)error;
    if (!ended_well(run) || !last_space || strstr(output, NOTHING_COMPARED))
        return REPLY_NO;
    buffer_format(expected, "%.*s 0\n", (int)(last_space - output), output);
    return REPLY_YES;
}

/* Rules out a case that fails already, which is no fault of an edit. */
static enum reply answer_as_bystander(const struct problem *problem, const void *input,
                                      enum effort effort, struct buffer *expected,
                                      struct error *error) {
    const enum reply reply = answer(problem, input, effort, expected, error);
    const struct run *run = program_last_run(problem->oracle.program);
    if (ended_well(run) && has_suffix(buffer_text(&run->output), " 0\n"))
        return reply;
    fail(error, "it fails without the edit too");
    return REPLY_NO;
}

static enum reply accepts_as_bystander(const struct problem *problem, const void *input,
                                       const struct buffer *expected, const struct buffer *actual,
                                       struct error *why) {
    (void)problem, (void)input, (void)expected;
    return has_suffix(buffer_text(actual), " 0\n") || fail(why, "its sides differ") ? REPLY_YES
                                                                                    : REPLY_NO;
}

struct problem transcribed(const struct problem *target, const struct program *unedited,
                           bool is_bystander) {
    struct problem problem = *target;
    problem.time_limit = 5;
    problem.memory_limit_mb = 4096;
    problem.domain.print = print;
    problem.domain.identify = NULL;
    problem.domain.enumeration = (struct enumeration){0}; /* its ranks do not leave this process */
    problem.oracle.answer = is_bystander ? answer_as_bystander : answer;
    problem.oracle.accepts = is_bystander ? accepts_as_bystander : accept_by_tokens;
    problem.oracle.program = unedited;
    problem.domain.history = (struct history){0};
    problem.oracle.judge = judge_by_acceptance;
    problem.domain.distribution = &mostly_new;
    return problem;
}
