/* Where the cases of a user's problem come from, and how an edited one is made whole again. */
#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

#include "base/encoding.h"
#include "base/escape.h"
#include "base/terminal.h"
#include "domain/choices/enumerate.h"
#include "domain/designs.h"
#include "judge/custom/internal.h"
#include "store/findings.h"

static const double REPLAY_SECONDS = 0.5;

static bool explain_rejection(const char *what, struct error *error) {
    const struct program *validator = last_objector();
    const struct run *run = program_last_run(validator);
    char shown[EXCERPT_BYTES];
    if (run->ending != ENDED_BY_ITSELF || WIFSIGNALED(run->status)) {
        g_autofree char *occasion = format_text("as the validator (%s)", what);
        return blame_part(validator, occasion, error);
    }
    const struct buffer *reason = is_blank(&run->errors) ? &run->output : &run->errors;
    show_excerpt(buffer_text(reason), reason->length, shown);
    return fail(error, "%s: %s rejects it%s%s", what, validator->name, *shown ? ": " : "", shown);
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

enum reading { AS_IT_IS, DECODED, TIDIED };
static const size_t ANY_GROUP = SIZE_MAX;

/* Only a validator can tell that the bytes are not meant as they are. */
static bool read_valid(const struct custom *custom, const struct buffer *bytes, size_t group,
                       enum reading loosest, struct text_case *given) {
    AUTO_BUFFER text = {0};
    for (enum reading reading = AS_IT_IS; reading <= loosest; reading++) {
        if (reading == DECODED)
            decode_text(bytes->data, bytes->length, &text);
        if (reading == TIDIED)
            tidy(&text);
        const struct buffer *read = reading == AS_IT_IS ? bytes : &text;
        set_text(given, buffer_text(read), min_size(read->length, MAX_TEXT));
        given->is_given = true;
        if (group == ANY_GROUP ? validate(&custom->validator, given)
                               : validate_in_group(&custom->validator, given, group))
            return true;
        if (program_last_run(last_objector())->ending != ENDED_BY_ITSELF)
            break;
    }
    return false;
}

/* A package's own test is held to its group's flags, and to its bytes but for their line ends. */
bool custom_read(const struct problem *problem, const char *bytes, size_t size, const char *source,
                 void *input, struct error *error) {
    const struct custom *custom = problem->context;
    const struct package *package = &custom->request.parts.package;
    const struct buffer whole = {.data = (char *)bytes, .length = size};
    struct text_case *given = memset(input, 0, sizeof *given);
    size_t group = ANY_GROUP;
    for (size_t i = 0; i < package->test_count; i++) {
        const struct package_test *test = &package->tests[i];
        if (strcmp(test->read_as, source) == 0 && test->group != group &&
            !read_valid(custom, &whole, group = test->group, DECODED, given))
            return explain_rejection(test->path, error);
    }
    return group != ANY_GROUP || read_valid(custom, &whole, group, TIDIED, given) ||
           explain_rejection(source, error);
}

bool attach_answer(const struct problem *problem, const char *path, void *given,
                   struct error *error) {
    struct text_case *input = given;
    const struct strings *paths = &((const struct custom *)problem->context)->request.parts.inputs;
    AUTO_BUFFER answer = {0};
    for (size_t i = 0; i < paths->count; i++)
        input->path = strcmp(paths->items[i], path) == 0 ? (uint32_t)i + 1 : input->path;
    const enum reply reply = read_stored_answer(path, &answer, error);
    if (reply == REPLY_YES) {
        input->answer_source = GIVEN_ANSWER;
        input->answer_size = (uint32_t)min_size(answer.length, MAX_TEXT);
        set_choices(input, first_choice(input), choice_bytes(input));
        memcpy(input->text + input->text_size, answer.data, input->answer_size);
    }
    return reply != REPLY_TROUBLE;
}

const char *given_path(const struct problem *problem, const void *input) {
    const uint32_t path = ((const struct text_case *)input)->path;
    return path ? ((const struct custom *)problem->context)->request.parts.inputs.items[path - 1]
                : NULL;
}

bool note_bounds(const struct problem *problem, const void *input, struct bounds *bounds) {
    const struct validator *validator = &((const struct custom *)problem->context)->validator;
    const struct text_case *text = input;
    struct exchange *exchange = clear_exchange(&validator->program, ACTION_READ, 0);
    exchange->notes_bounds = true;
    exchange->bounds = *bounds;
    if (!ended_well(
            run_part(&validator->program,
                     &(struct buffer){.data = (char *)text->text, .length = text->text_size}, NULL,
                     PART_SECONDS)))
        return false;
    const bool is_new = exchange->bounds.reached > bounds->reached;
    *bounds = exchange->bounds;
    bounds->are_guessed = validator->is_guess;
    return is_new;
}

char **words_of_generator(const char *generator) {
    char **words = NULL;
    return !g_file_test(generator, G_FILE_TEST_EXISTS) &&
                   g_shell_parse_argv(generator, NULL, &words, NULL) &&
                   g_file_test(*words, G_FILE_TEST_EXISTS)
               ? words
               : g_strdupv((char *[]){(char *)generator, NULL});
}

static bool take_generated(struct custom *custom, int number, struct text_case *input) {
    struct program *generator = &custom->generators[number];
    const struct buffer *output = &program_last_run(generator)->output;
    set_text(input, buffer_text(output), output->length);
    take_choices(input, program_shared(generator), number);
    return validate(&custom->validator, input);
}

static bool replay(struct custom *custom, struct text_case *input) {
    const int origin = input->origin;
    struct program *program =
        origin == FROM_VALIDATOR ? &custom->validator.program : &custom->generators[origin];
    const size_t size = choice_bytes(input);
    struct exchange *exchange =
        clear_exchange(program, ACTION_WRITE, hash_bytes(first_choice(input), size));
    char seed[24];
    SET_TEXT(seed, "%" PRIu64, exchange->seed % 1000000000);
    exchange->given_count = size / sizeof(struct choice);
    exchange->budget = 4 * exchange->given_count + 1024;
    memcpy(exchange->given, first_choice(input), size);
    run_part(program, NULL, origin == FROM_VALIDATOR ? NULL : seed,
             REPLAY_SECONDS + 1e-6 * input->text_size);
    if (origin == FROM_VALIDATOR)
        return take_written(&custom->validator, input);
    return ended_well(program_last_run(program)) && take_generated(custom, origin, input);
}

bool custom_complete(const struct problem *problem, void *input) {
    struct text_case *edited = input;
    if (edited->choices.edit == EDIT_CHOICES)
        return replay(problem->context, edited);
    if (edited->choices.edit != EDIT_TEXT)
        return edited->choices.edit == EDIT_NONE;
    set_text(edited, edited->text, edited->text_size);
    return validate(&((struct custom *)problem->context)->validator, edited);
}

static void watch_variety(const struct custom *custom, size_t number,
                          const struct text_case *input) {
    enum { HEAVY_BYTES = 20000 };
    struct generator_account *account = account_of(custom, number);
    const uint64_t hash = hash_bytes(input->text, input->text_size);
    uint64_t first = 0;
    if (!atomic_compare_exchange_strong(&account->first_hash, &first, hash) && first != hash)
        account->has_varied = true;
    account->runs++;
    account->failures = 0;
    if (input->text_size > HEAVY_BYTES && custom->request.parts.conventions.has_guessed_calls)
        account->is_heavy = true;
}

void note_steady_generators(const struct custom *custom, struct strings *notes) {
    enum { ENOUGH_RUNS = 8 };
    for (size_t i = 0; i < min_size(custom->generator_count, MAX_WATCHED_GENERATORS); i++)
        if (!custom->request.parts.conventions.has_guessed_calls &&
            custom->account->generators[i].runs >= ENOUGH_RUNS &&
            !custom->account->generators[i].has_varied)
            add_note(notes,
                     "%s ignores its seed, which is its last argument: it printed the same input "
                     "every time.",
                     custom->generators[i].name);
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
    const bool is_guessed = custom->request.parts.conventions.has_guessed_calls;
    const bool is_brief = action != ACTION_WRITE || (is_guessed && is_small_call(number));
    const struct request request = {.argument = is_single ? NULL : argument,
                                    .way = is_single ? WAY_FRESH : WAY_SCREENED};
    if (!ended_well(run_in_time(generator, request, is_brief ? REPLAY_SECONDS : PART_SECONDS))) {
        blame_part(generator, occasion, error);
    } else if (take_generated(custom, (int)number, input)) {
        watch_variety(custom, number, input);
        if (!is_single && (action == ACTION_WRITE || exchange->made_count == 0)) {
            input->printer = (uint32_t)number + 1;
            input->seed = (uint32_t)(seed % 1000000000);
        }
        return !is_single || attach_answer(&custom->problem, generator->name, input, error)
                   ? REPLY_YES
                   : REPLY_TROUBLE;
    } else {
        g_autofree char *what = format_text("%s printed an input %s", generator->name,
                                            is_single ? "of its own" : occasion);
        explain_rejection(what, error);
    }
    if (is_guessed) {
        account_of(custom, number)->failures +=
            program_last_run(generator)->ending == OUT_OF_TIME ? MANY_REFUSALS : 1;
        return REPLY_NO;
    }
    return action == ACTION_WRITE && (is_single || !was_cut_short()) ? REPLY_TROUBLE : REPLY_NO;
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

static void keep_design(const struct custom *custom, const struct design *design,
                        struct text_case *input) {
    input->design = ++custom->account->design_count;
    custom->account->designs[input->design % KEPT_DESIGNS] = *design;
}

static enum reply try_validator(struct custom *custom, struct case_size size, struct rng *rng,
                                struct text_case *input) {
    struct design design;
    if (size.scale > FULL_SCALE / 4 && (custom->validator.is_guess || rng_one_in(rng, 3))
            ? !run_design(&custom->validator, &custom->study, rng, DESIGN_ANEW, FULL_SCALE, &design,
                          input)
            : !run_backwards(&custom->validator, &custom->study, rng, size, input, &design)) {
        custom->turns.refusals += size.scale <= TINY_SCALE;
        return REPLY_NO;
    }
    if (size.scale > FULL_SCALE / 4)
        keep_design(custom, &design, input);
    return REPLY_YES;
}

enum reply custom_generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error) {
    enum { TRIES = 8 };
    struct custom *custom = problem->context;
    memset(input, 0, sizeof(struct text_case));
    enum reply reply = REPLY_NO;
    const bool is_in_stream = number > 0 && number != ANY_SHORT_CASE;
    if (is_in_stream && number <= custom->single_count)
        return run_generator(custom, custom->generator_count + number - 1, ACTION_WRITE, 0, input,
                             error);
    for (int tries = 0; tries < TRIES && reply == REPLY_NO && (tries == 0 || !was_cut_short());
         tries++) {
        const struct turn turn = is_in_stream ? next_turn(custom, number) : tiny_turn(custom, rng);
        if (turn.kind == SOURCE_MUTANTS)
            break;
        if (turn.kind == SOURCE_GENERATOR)
            reply = try_generator(custom, turn, rng, input, error);
        else if (turn.kind == SOURCE_VALIDATOR)
            reply = try_validator(custom, size_for(rng, turn.tier, number), rng, input);
    }
    return reply;
}

/* Only the validator's own no shows that an input is invalid. */
enum enumerated custom_enumerate(const struct problem *problem, void *state, void *input,
                                 bool *is_partial) {
    enum { MOST_CHOICES = 1024 };
    const struct validator *validator = &((const struct custom *)problem->context)->validator;
    struct ranks *ranks = next_ranks(state, is_partial);
    if (!ranks)
        return ENUMERATED_ALL;
    struct exchange *exchange = clear_exchange(&validator->program, ACTION_ENUMERATE, 0);
    exchange->budget = MOST_CHOICES;
    exchange->ranks = *ranks;
    const bool is_written = ended_well(run_part(&validator->program, NULL, NULL, REPLAY_SECONDS));
    const bool is_rejected =
        (exchange->result & (RESULT_REJECTED | RESULT_OVER_BUDGET)) == RESULT_REJECTED;
    *ranks = exchange->ranks;
    *is_partial |= validator->is_guess || validator->group_count > 1;
    if (take_written(validator, memset(input, 0, sizeof(struct text_case))))
        return ENUMERATED_CASE;
    *is_partial |= is_written ? !last_objector() ||
                                    program_last_run(last_objector())->ending != ENDED_BY_ITSELF
                              : !is_rejected;
    return ENUMERATED_INVALID;
}

bool custom_design(const struct problem *problem, struct rng *rng, int step, int64_t scale,
                   struct design *design, void *input) {
    struct custom *custom = problem->context;
    struct text_case *made = memset(input, 0, sizeof *made);
    end_turn(custom);
    const bool is_made = run_design(&custom->validator, &custom->study, rng, (enum design_step)step,
                                    scale, design, made);
    if (is_made && scale == FULL_SCALE)
        keep_design(custom, design, made);
    return is_made;
}

/* Half of a case's choices may not have the shape of the whole, but its design does. */
int64_t custom_halve(const struct problem *problem, void *input) {
    const struct oracle_account *account = ((const struct custom *)problem->context)->account;
    const struct text_case *whole = input;
    struct design design = account->designs[whole->design % KEPT_DESIGNS];
    if (whole->design && account->design_count - whole->design < KEPT_DESIGNS &&
        design.values >= LEAST_HALVED)
        return custom_design(problem, NULL, DESIGN_HALVED, FULL_SCALE, &design, input)
                   ? design.scale
                   : 0;
    const int64_t largest = halve_counts(input);
    return largest > 0 && custom_complete(problem, input) ? largest : 0;
}

bool custom_plant(const struct problem *problem, struct rng *rng, void *input, int64_t number) {
    struct text_case *edited = input;
    if (edited->is_validated)
        plant_number(rng, edited, number);
    return edited->choices.edit == EDIT_TEXT && custom_complete(problem, input);
}

/* Leaves the case as it was if no change that it tries is valid. */
bool custom_mutate(const struct problem *problem, struct rng *rng, void *input, bool may_resize) {
    enum { TRIES = 6 };
    struct text_case *edited = input;
    const struct mentions *mentions = &((const struct custom *)problem->context)->study.mentions;
    (void)may_resize;
    if (choice_bytes(edited) == 0 && !edited->is_validated)
        return false;
    g_autofree struct test_case *original = case_clone(problem, input);
    bool is_valid = false;
    for (int tries = 0; tries < TRIES && !is_valid; tries++) {
        if (choice_bytes(edited) > 0 && (!edited->is_validated || !rng_one_in(rng, 5)))
            for (int changes = 1 + tries / 2; changes > 0; changes--)
                mutate_choices(rng, edited);
        else if (mentions->number_count > 0 && rng_one_in(rng, 3))
            plant_number(rng, edited,
                         mentions->numbers[rng_below(rng, (int)mentions->number_count)]);
        else
            mutate_text(rng, edited);
        is_valid = edited->choices.edit != EDIT_NONE && custom_complete(problem, input) &&
                   problem->domain.shrinker.compare(input, original) != 0;
        if (!is_valid)
            case_copy(problem, input, original);
    }
    return is_valid;
}
