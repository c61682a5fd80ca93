#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"

/* Returns false if the case could not be written. `listing` is NULL unless JSON is wanted. */
static bool emit(const struct options *options, uint64_t number, const struct test_case *input,
                 json_t *listing, struct error *error) {
    const struct problem *problem = options->problem;
    const long answer = options->out || listing ? reference_answer(problem, input) : 0;
    char *path = NULL;
    if (options->out) {
        char prefix[32];
        SET_TEXT(prefix, "%06" PRIu64 "-", number);
        path = store_case(problem, options->out, (struct stored_case){input, answer, prefix, NULL},
                          error);
        if (!path)
            return false;
    }
    char *text = case_text(problem, input);
    if (listing)
        json_array_append_new(listing,
                              json_pack("{ss so so}", "input", text, "expected",
                                        json_sprintf("%ld", answer), "path", json_text(path)));
    else if (!options->out)
        printf("%s%s", number > 1 ? "\n" : "", text);
    free(text);
    free(path);
    return true;
}

static int run(const struct options *options) {
    const uint64_t count = options->cases ? options->cases : 1;
    json_t *listing = wants_json(options) ? json_array() : NULL;
    struct stream *stream = allocate(sizeof *stream);
    struct error error;
    bool is_written = true;
    if (!(options->given & WITH(SEED)))
        tell("Generating with seed %" PRIu64, options->stream.seed);
    stream_open(stream, options->problem, options->stream);
    for (uint64_t number = 1; number <= count && is_written && !ferror(stdout); number++) {
        struct test_case input;
        stream_next(stream, &input);
        is_written = emit(options, number, &input, listing, &error);
    }
    if (is_written && listing)
        print_json(json_pack("{ss sI sI sO}", "problem", options->problem->name, "cases",
                             (json_int_t)count, "seed", (json_int_t)options->stream.seed, "inputs",
                             listing));
    json_decref(listing);
    free(stream);
    return is_written ? EXIT_CLEAN : give_up(options, &error);
}

const struct command gen_command = {
    .name = "gen",
    .operands = "PROBLEM",
    .summary = "Make valid inputs: the same ones that fuzz draws from the seed.",
    .details = "On standard output a blank line separates the cases. With --out they are numbered "
               "in order, each with the reference's answer.",
    .options = WITH(COUNT) | WITH(SEED) | WITH(SHARD) | WITH(SMALL) | WITH(OUT),
    .problem = PROBLEM_REQUIRED,
    .run = run,
};
