#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

#include "commands/cli.h"
#include "store/store.h"

/* A user's problem may have fewer inputs than were asked for. It takes this many misses to say so.
 */
enum { MAX_MISSES = 2000 };

struct generation {
    const struct options *options;
    const struct problem *problem;
    json_t *listing; /* NULL unless JSON is wanted */
    json_t *seen;    /* the hashes of the inputs, as keys */
    uint64_t count;
    struct stream_plan stream;
};

static bool emit(struct generation *generation, const struct test_case *input,
                 struct error *error) {
    const struct problem *problem = generation->problem;
    const char *folder = generation->options->out;
    AUTO_BUFFER text = case_text(problem, input);
    AUTO_BUFFER answer = {0};
    g_autofree char *path = NULL;
    char shown[32];
    const enum reply reply = folder || generation->listing
                                 ? case_answer(problem, input, EFFORT_FINAL, &answer, error)
                                 : REPLY_NO;
    SET_TEXT(shown, "%06" PRIu64 "-", ++generation->count);
    const bool is_emitted =
        reply != REPLY_TROUBLE &&
        (!folder ||
         (path = store_numbered(
              folder, shown,
              (struct stored_case){.input = &text, .answer = reply == REPLY_YES ? &answer : NULL},
              error)));

    while (answer.length > 0 && answer.data[answer.length - 1] == '\n')
        answer.data[--answer.length] = '\0';
    if (generation->listing)
        json_array_append_new(generation->listing,
                              json_pack("{so so so}", "input", json_text(text.data), "expected",
                                        json_text(reply == REPLY_YES ? answer.data : NULL), "path",
                                        json_text(path)));
    else if (!folder)
        printf("%s%s", generation->count > 1 ? "\n" : "", text.data);

    return is_emitted;
}

static bool is_new(const struct generation *generation, const struct test_case *input) {
    char key[24];
    SET_TEXT(key, "%" PRIx64, case_identity(generation->problem, input));
    return !json_object_get(generation->seen, key) &&
           json_object_set_new(generation->seen, key, json_true()) == 0;
}

static bool generate(struct generation *generation, uint64_t wanted, struct error *error) {
    g_autofree struct stream *stream = allocate(sizeof *stream);
    g_autofree struct test_case *input = case_new(generation->problem);
    bool is_well =
        generation->problem->domain.generate ||
        fail(error,
             "there is nothing to make inputs with: give --format, --validator or --generator");
    stream_open(stream, generation->problem, generation->stream);
    for (int misses = 0;
         is_well && generation->count < wanted && misses < MAX_MISSES && !ferror(stdout);
         misses++) {
        const enum reply reply = stream_next(stream, NULL, input, error);
        is_well = reply != REPLY_TROUBLE;
        if (reply == REPLY_YES && is_new(generation, input)) {
            is_well = emit(generation, input, error);
            misses = 0;
        }
    }
    is_well = is_well && (generation->count > 0 || fail(error, "no valid input could be made"));
    if (is_well && generation->count < wanted && !ferror(stdout))
        tell("Note: Only %" PRIu64 " different inputs were found.", generation->count);
    return is_well;
}

static void run(const struct options *options, struct ledger *ledger) {
    AUTO_STRINGS notes = {0};
    struct case_list given = {0};
    struct problem_request request = problem_request_of(options);
    struct error error;
    request.makes_inputs = request.is_repeatable = true;
    request.gives_answers = (options->out || wants_json(options)) &&
                            (options->parts.folder || options->parts.reference);
    struct generation generation = {.options = options,
                                    .problem = problem_open(request, &given, &notes, &error),
                                    .listing = wants_json(options) ? json_array() : NULL,
                                    .seen = json_object(),
                                    .stream = options->stream};
    generation.stream.ancestors = given;
    if (generation.problem && !(options->given & WITH(SEED)))
        tell("Generating with seed %" PRIu64, options->stream.seed);
    const bool is_done =
        generation.problem && generate(&generation, options->cases ? options->cases : 1, &error);
    if (is_done && generation.listing)
        print_json(json_pack("{so sI sI sO}", "problem", json_text(generation.problem->name),
                             "cases", (json_int_t)generation.count, "seed",
                             (json_int_t)options->stream.seed, "inputs", generation.listing));
    json_decref(generation.listing);
    json_decref(generation.seen);
    case_list_free(&given);
    problem_close(generation.problem);
    end_task(options, ledger, is_done, &error);
}

const struct command gen_command = {
    .name = "gen",
    .operands = "[PROBLEM]",
    .summary = "Make valid inputs: the same ones that fuzz draws from the seed.",
    .details = "PROBLEM may be a folder; or leave it out, and give --format, --validator or "
               "--generator. On "
               "standard output a blank line "
               "separates the cases. With --out they are numbered in order, each with the "
               "reference's answer.",
    .options = WITH(COUNT) | WITH(SEED) | WITH(SHARD) | WITH(SMALL) | WITH(OUT) | WITH(REFERENCE) |
               WITH(FORMAT) | WITH(VALIDATOR) | WITH(GENERATOR) | WITH(INPUT),
    .problem = PROBLEM_REQUIRED,
    .run = run,
};
