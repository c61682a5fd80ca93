#include "domain/drawing.h"

#include <string.h>
#include <sys/wait.h>

#include "run/languages/languages.h"

static const double SECONDS_A_RUN = 1e-3, SECONDS_A_BYTE = 1e-7, SECONDS_A_CHOICE = 4e-7;
static const double FIRST_GRACE_SECONDS = 2, LEAST_GRACE_SECONDS = 0.03;
static double work, parts_deadline = FOR_EVER, grace_seconds;
static bool is_cut_short;
static const struct program *objector;

double estimated_work(void) {
    return work;
}

struct exchange *clear_exchange(const struct program *program, enum action action, uint64_t seed) {
    struct exchange *exchange =
        memset(program_shared(program), 0, offsetof(struct exchange, words));
    exchange->action = action;
    exchange->seed = seed;
    exchange->scale = 4;
    return exchange;
}

void set_parts_deadline(double deadline) {
    parts_deadline = deadline;
    grace_seconds = FIRST_GRACE_SECONDS;
}

bool was_cut_short(void) {
    return is_cut_short;
}

struct limits part_limits(const struct program *program, double seconds) {
    const long memory_mb =
        program->request.heap_mb + program->request.language->allowance.runtime_mb;
    return (struct limits){.cpu_seconds = seconds, .memory_bytes = memory_mb << 20};
}

const struct run *run_in_time(const struct program *program, struct request request,
                              double seconds) {
    const double allowed =
        min_double(seconds, max_double(parts_deadline - seconds_now(), grace_seconds));
    request.limits = part_limits(program, allowed);
    request.limits.lacks_grace = allowed < min_double(seconds, 1);
    const struct run *run = program_run(program, request);
    const struct exchange *exchange = program_shared(program);
    is_cut_short = allowed < seconds && (run->ending == OUT_OF_TIME || run->ending == ASLEEP);
    if (is_cut_short)
        grace_seconds = max_double(grace_seconds / 2, LEAST_GRACE_SECONDS);
    work += SECONDS_A_RUN + SECONDS_A_BYTE * (double)run->output.length +
            (exchange ? SECONDS_A_CHOICE * (double)exchange->made_count : 0);
    return run;
}

const struct run *run_part(const struct program *program, const struct buffer *input,
                           const char *argument, double seconds) {
    return run_in_time(program,
                       (struct request){.input = input, .argument = argument, .way = WAY_SCREENED},
                       seconds);
}

bool blame_part(const struct program *program, const char *occasion, struct error *error) {
    const struct run *run = program_last_run(program);
    const char *errors = buffer_text(&run->errors);
    struct crash crash;
    read_crash(run->status, errors, program->source_name, crash_style_of(program, errors), &crash);
    const char *cause =
        is_cut_short ? "it did not finish within --time" : "it did not finish in time";
    if (run->ending == ENDED_BY_ITSELF)
        cause = crash.detail;
    else if (run->ending == TOO_MUCH_OUTPUT)
        cause = "it printed more than 64 MiB";
    else if (run->ending == OUT_OF_MEMORY)
        cause = "it ran out of memory";
    return fail(error, "%s failed %s: %s%s%s", program->name, occasion, cause,
                *crash.last_words ? "\n" : "", crash.last_words);
}

const struct program *last_objector(void) {
    return objector;
}

static bool reads_well(const struct program *program, const struct buffer *input) {
    enum { KATTIS_VALID = 42 };
    const bool has_exchange = program->request.shared_bytes > 0;
    if (has_exchange)
        clear_exchange(program, ACTION_READ, 0);
    const struct run *run = run_part(program, input, NULL, PART_SECONDS);
    const bool is_valid =
        has_exchange ? ended_well(run)
                     : run->ending == ENDED_BY_ITSELF && run->status == W_EXITCODE(KATTIS_VALID, 0);
    objector = is_valid ? objector : program;
    return is_valid;
}

bool passes_filters(const struct validator *validator, const struct buffer *input, size_t group) {
    for (size_t i = 0; i < validator->group_size; i++)
        if (!reads_well(&validator->filters[group * validator->group_size + i], input))
            return false;
    return true;
}

/* The first group is tried last too, since its objection is the one to report. */
bool validate(const struct validator *validator, struct text_case *input) {
    for (size_t group = 0;
         input->is_given && validator->group_count > 1 && group < validator->group_count; group++)
        if (validate_in_group(validator, input, group))
            return true;
    return validate_in_group(validator, input, 0);
}

bool validate_in_group(const struct validator *validator, struct text_case *input, size_t group) {
    const struct buffer text = {.data = input->text, .length = input->text_size};
    const bool draws = program_is_open(&validator->program);
    input->is_validated = draws || validator->group_size > 0;
    const bool fits = draws && reads_well(&validator->program, &text);
    if (fits && choice_bytes(input) == 0)
        take_choices(input, program_shared(&validator->program), FROM_VALIDATOR);
    return (fits || !draws || validator->is_guess || validator->is_filter_too) &&
           passes_filters(validator, &text, group);
}

bool take_written(const struct validator *validator, struct text_case *input) {
    const struct exchange *exchange = program_shared(&validator->program);
    if (!ended_well(program_last_run(&validator->program)) || !(exchange->result & RESULT_ANSWERED))
        return false;
    set_text(input, exchange->text, exchange->text_size);
    input->is_validated = true;
    if (exchange->result & RESULT_NEEDS_READING)
        return validate(validator, input);
    take_choices(input, exchange, FROM_VALIDATOR);
    return passes_filters(validator,
                          &(struct buffer){.data = input->text, .length = input->text_size}, 0);
}
