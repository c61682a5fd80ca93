/* Where the cases of a user's problem come from, and how an edited one is made whole again. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "custom/internal.h"
#include "store/corpus.h"
#include "subject/crash.h"

static const double PART_SECONDS = 10;
static const double REPLAY_SECONDS = 0.5;

enum { MAX_RECENT = 64, RECENT_BYTES = 1024 };

static double work;

double estimated_work(void) {
    return work;
}

struct exchange *clear_exchange(struct program *program, enum action action, uint64_t seed) {
    struct exchange *exchange = executable_shared(&program->builds->plain);
    memset(exchange, 0, offsetof(struct exchange, words));
    exchange->action = action;
    exchange->seed = seed;
    exchange->scale = 4;
    return exchange;
}

static void note_work(struct program *program) {
    struct program_builds *builds = program->builds;
    const struct exchange *exchange =
        builds->plain.shared_bytes ? executable_shared(&builds->plain) : NULL;
    work += 1e-3 + 1e-7 * (double)builds->run.output.length +
            (exchange ? 4e-7 * (double)exchange->made_count : 0);
}

void run_part(struct program *program, const struct buffer *input, const char *argument,
              double seconds) {
    executable_run(&program->builds->plain,
                   (struct request){input, argument, {seconds, program->limits.memory_bytes}},
                   &program->builds->run);
    note_work(program);
}

bool blame_part(const struct program *program, const char *occasion, struct error *error) {
    const struct run *run = &program->builds->run;
    struct outcome crash = {0};
    explain_crash(run->status, buffer_text(&run->errors), program->source_name, &crash);
    return fail(error, "%s failed %s: %s", program->name, occasion,
                run->ending == ENDED_BY_ITSELF   ? crash.fault.detail
                : run->ending == TOO_MUCH_OUTPUT ? "it printed more than 64 MiB"
                : run->ending == OUT_OF_MEMORY   ? "it ran out of memory"
                                                 : "it did not finish in time");
}

void set_text(struct text_case *input, const char *text, size_t size) {
    const bool is_validated = input->is_validated;
    const uint8_t size_class = input->size_class;
    memset(input, 0, sizeof *input);
    input->text_size = (uint32_t)size;
    input->origin = FROM_NOBODY;
    input->size_class = size_class;
    input->is_validated = is_validated;
    memmove(input->text, text, size);
    memset(input->text + size, 0, choices_offset(input) - size);
}

void take_choices(struct text_case *input, const struct exchange *exchange, int origin) {
    if (exchange->made_count == 0 || exchange->made_count > MAX_CHOICES)
        return;
    input->origin = (int16_t)origin;
    input->choice_count = (uint32_t)exchange->made_count;
    memcpy(choices_of(input), exchange->made, input->choice_count * sizeof *exchange->made);
}

/* Runs the validator forwards, if there is one. The case takes its choices unless it has some. */
static bool validate(struct custom *custom, struct text_case *input) {
    if (!(input->is_validated = custom->validator.builds != NULL))
        return true;
    const struct exchange *exchange = clear_exchange(&custom->validator, ACTION_READ, 0);
    run_part(&custom->validator, &(struct buffer){input->text, input->text_size}, NULL,
             PART_SECONDS);
    if (ended_well(&custom->validator.builds->run) && input->choice_count == 0)
        take_choices(input, exchange, FROM_VALIDATOR);
    return ended_well(&custom->validator.builds->run);
}

static bool explain_rejection(const struct custom *custom, const char *what, struct error *error) {
    const struct run *run = &custom->validator.builds->run;
    char shown[ANSWER_BYTES];
    show_answer(buffer_text(&run->errors), run->errors.length, shown);
    return fail(error, "%s: %s rejects it%s%s", what, custom->validator.name, *shown ? ": " : "",
                shown);
}

bool take_written(struct custom *custom, struct text_case *input) {
    const struct exchange *exchange = executable_shared(&custom->validator.builds->plain);
    if (!ended_well(&custom->validator.builds->run) || !(exchange->result & RESULT_ANSWERED))
        return false;
    set_text(input, exchange->texts[0], exchange->text_sizes[0]);
    input->is_validated = true;
    if (exchange->result & RESULT_NEEDS_READING)
        return validate(custom, input);
    take_choices(input, exchange, FROM_VALIDATOR);
    return true;
}

/* Editors and web pages leave blanks at the ends of lines, and none or many at the end. */
static void tidy(struct buffer *text) {
    size_t kept = 0;
    buffer_add_char(text, '\n');
    for (size_t at = strspn(text->data, "\n"); at < text->length; at++) {
        while (text->data[at] == '\n' && kept > 0 && strchr(" \t", text->data[kept - 1]))
            kept--;
        text->data[kept++] = text->data[at];
    }
    while (kept > 1 && text->data[kept - 2] == '\n')
        kept--;
    text->length = kept;
}

bool custom_read(const struct problem *problem, const char *bytes, size_t size, const char *source,
                 void *input, struct error *error) {
    struct custom *custom = problem->context;
    struct text_case *given = memset(input, 0, sizeof *given);
    struct buffer text = {0};
    decode_text(bytes, size, &text);
    bool is_valid = false;
    for (int tries = 0; tries < 2 && !is_valid; tries++) {
        if (tries > 0)
            tidy(&text);
        set_text(given, text.data, min_size(text.length, MAX_TEXT));
        is_valid = validate(custom, given);
    }
    given->is_given = true;
    buffer_free(&text);
    return is_valid || explain_rejection(custom, source, error);
}

bool attach_answer(struct text_case *input, const char *path, struct error *error) {
    struct buffer answer = {0};
    const enum reply reply = read_stored_answer(path, &answer, error);
    if (reply == REPLY_YES) {
        const struct choice *choices = choices_of(input);
        input->has_answer = true;
        input->answer_size = (uint32_t)min_size(answer.length, MAX_TEXT);
        memmove(choices_of(input), choices, input->choice_count * sizeof *choices);
        memcpy(input->text + input->text_size, answer.data, input->answer_size);
    }
    buffer_free(&answer);
    return reply != REPLY_TROUBLE;
}

static bool take_generated(struct custom *custom, int number, struct text_case *input) {
    struct program *generator = &custom->generators[number];
    const struct buffer *output = &generator->builds->run.output;
    set_text(input, buffer_text(output), output->length);
    take_choices(input, executable_shared(&generator->builds->plain), number);
    return validate(custom, input);
}

static bool replay(struct custom *custom, struct text_case *input) {
    const int origin = input->origin;
    struct program *program =
        origin == FROM_VALIDATOR ? &custom->validator : &custom->generators[origin];
    const size_t size = input->choice_count * sizeof(struct choice);
    struct exchange *exchange =
        clear_exchange(program, ACTION_WRITE, hash_bytes(choices_of(input), size));
    char seed[24];
    SET_TEXT(seed, "%" PRIu64, exchange->seed % 1000000000);
    exchange->given_count = input->choice_count;
    exchange->budget = 4 * exchange->given_count + 1024;
    memcpy(exchange->given, choices_of(input), size);
    run_part(program, NULL, origin == FROM_VALIDATOR ? NULL : seed,
             REPLAY_SECONDS + 1e-6 * input->text_size);
    if (origin == FROM_VALIDATOR)
        return take_written(custom, input);
    return ended_well(&program->builds->run) && take_generated(custom, origin, input);
}

bool custom_complete(const struct problem *problem, void *input) {
    struct text_case *edited = input;
    if (edited->edit == EDIT_CHOICES)
        return replay(problem->context, edited);
    if (edited->edit != EDIT_TEXT)
        return edited->edit == EDIT_NONE;
    set_text(edited, edited->text, edited->text_size);
    return validate(problem->context, edited);
}

/* Only what a generator prints when left to itself is held against it. */
static enum reply run_generator(struct custom *custom, size_t number, enum action action,
                                uint64_t seed, struct text_case *input, struct error *error) {
    struct program *generator = &custom->generators[number];
    const bool is_single = number >= custom->generator_count;
    char argument[24];
    char occasion[48];
    SET_TEXT(argument, "%" PRIu64, seed % 1000000000);
    SET_TEXT(occasion, is_single ? "to run" : "with the seed %s", argument);
    struct exchange *exchange = clear_exchange(generator, action, seed);
    exchange->scale = 2 + seed % 5;
    exchange->budget = action == ACTION_WRITE ? 0 : MAX_CHOICES;
    executable_run(&generator->builds->plain,
                   (struct request){NULL,
                                    is_single ? NULL : argument,
                                    {action == ACTION_WRITE ? PART_SECONDS : REPLAY_SECONDS,
                                     generator->limits.memory_bytes},
                                    is_single},
                   &generator->builds->run);
    note_work(generator);
    if (!ended_well(&generator->builds->run)) {
        blame_part(generator, occasion, error);
    } else if (take_generated(custom, (int)number, input)) {
        input->size_class =
            (uint8_t)(1 + 2 * ((input->text_size > 100) + (input->text_size > 1000) +
                               (input->text_size > 10000) + (input->text_size > 100000)));
        return !is_single || attach_answer(input, generator->name, error) ? REPLY_YES
                                                                          : REPLY_TROUBLE;
    } else {
        char *what = format_text("%s printed an input %s", generator->name,
                                 is_single ? "of its own" : occasion);
        explain_rejection(custom, what, error);
        free(what);
    }
    return action == ACTION_WRITE ? REPLY_TROUBLE : REPLY_NO;
}

static enum reply try_generator(struct custom *custom, struct turn turn, struct rng *rng,
                                struct text_case *input, struct error *error) {
    static const enum action actions[TIERS] = {ACTION_LEAN_LOW, ACTION_WRITE, ACTION_LEAN_HIGH};
    const enum reply reply =
        run_generator(custom, turn.generator, actions[turn.tier], rng_next(rng), input, error);
    return reply == REPLY_NO && !custom->runs_backwards
               ? run_generator(custom, turn.generator, ACTION_WRITE, rng_next(rng), input, error)
               : reply;
}

bool has_parents(const struct custom *custom) {
    return custom->validator.builds && custom->inputs.count + custom->recent.count > 0;
}

/* Where a validator accepts few values, a small change to an accepted input is the best guess. */
static bool make_mutant(struct custom *custom, struct rng *rng, struct text_case *input) {
    bool has_changed = false;
    if (!has_parents(custom))
        return false;
    const bool takes_given =
        custom->recent.count == 0 || (custom->inputs.count > 0 && rng_one_in(rng, 2));
    const struct case_list *parents = takes_given ? &custom->inputs : &custom->recent;
    const int count = (int)parents->count;
    /* The small ones among the given come first, and get most turns. */
    case_copy(&custom->problem, (void *)input,
              parents->items[rng_below(rng, takes_given ? rng_between(rng, 1, count) : count)]);
    if (input->text_size > 100000 && count > 1)
        return false;
    for (int changes = 1 << rng_below(rng, 3); changes > 0; changes--)
        has_changed |= custom_mutate(&custom->problem, rng, input, true);
    return has_changed;
}

static void remember(struct custom *custom, struct rng *rng, const struct test_case *input) {
    struct case_list *recent = &custom->recent;
    for (size_t i = 0; i < recent->count; i++)
        if (custom->problem.compare(recent->items[i], input) == 0)
            return;
    if (recent->count < MAX_RECENT) {
        case_list_add(recent, &custom->problem, input);
        return;
    }
    struct test_case **place = &recent->items[rng_below(rng, MAX_RECENT)];
    free(*place);
    *place = case_clone(&custom->problem, input);
}

enum reply custom_generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error) {
    enum { TRIES = 8 };
    struct custom *custom = problem->context;
    struct text_case *made = memset(input, 0, sizeof *made);
    enum reply reply = REPLY_NO;
    const bool is_in_stream = number > 0 && number != ANY_SHORT_CASE;
    if (is_in_stream && number <= custom->single_count)
        return run_generator(custom, custom->generator_count + number - 1, ACTION_WRITE, 0, input,
                             error);
    for (int tries = 0; tries < TRIES && reply == REPLY_NO; tries++) {
        const struct turn turn = is_in_stream ? next_turn(custom, number) : tiny_turn(custom, rng);
        if (turn.kind == SOURCE_GENERATOR)
            reply = try_generator(custom, turn, rng, input, error);
        else if (turn.kind == SOURCE_VALIDATOR
                     ? run_backwards(custom, rng, size_for(rng, turn.tier, number), input)
                     : make_mutant(custom, rng, input))
            reply = REPLY_YES;
    }
    if (reply == REPLY_YES && is_in_stream && made->text_size <= RECENT_BYTES)
        remember(custom, rng, input);
    return reply;
}
