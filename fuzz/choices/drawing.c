#include "choices/drawing.h"

#include <string.h>

#include "languages/languages.h"

static const double SECONDS_A_RUN = 1e-3, SECONDS_A_BYTE = 1e-7, SECONDS_A_CHOICE = 4e-7;
static const double FIRST_GRACE_SECONDS = 2, LEAST_GRACE_SECONDS = 0.03;
static double work, parts_deadline = FOR_EVER, grace_seconds;
static bool is_cut_short;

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
    return (struct limits){seconds, memory_mb << 20};
}

static const struct run *run_in_time(const struct program *program, struct request request,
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
    return run_in_time(program, (struct request){input, argument}, seconds);
}

const struct run *run_part_afresh(const struct program *program, const struct buffer *input,
                                  const char *argument, double seconds) {
    return run_in_time(program, (struct request){input, argument, .must_be_fresh = true}, seconds);
}

bool blame_part(const struct program *program, const char *occasion, struct error *error) {
    const struct run *run = program_last_run(program);
    const char *errors = buffer_text(&run->errors);
    struct crash crash;
    read_crash(run->status, errors, program->source_name, crash_style_of(program, errors), &crash);
    return fail(error, "%s failed %s: %s%s%s", program->name, occasion,
                run->ending == ENDED_BY_ITSELF   ? crash.detail
                : run->ending == TOO_MUCH_OUTPUT ? "it printed more than 64 MiB"
                : run->ending == OUT_OF_MEMORY   ? "it ran out of memory"
                : is_cut_short                   ? "it did not finish within --time"
                                                 : "it did not finish in time",
                *crash.last_words ? "\n" : "", crash.last_words);
}

bool validate(const struct program *validator, struct text_case *input) {
    if (!(input->is_validated = program_is_open(validator)))
        return true;
    const struct exchange *exchange = clear_exchange(validator, ACTION_READ, 0);
    const bool is_valid = ended_well(
        run_part(validator, &(struct buffer){input->text, input->text_size}, NULL, PART_SECONDS));
    if (is_valid && input->choice_count == 0)
        take_choices(input, exchange, FROM_VALIDATOR);
    return is_valid;
}

bool take_written(const struct program *validator, struct text_case *input) {
    const struct exchange *exchange = program_shared(validator);
    if (!ended_well(program_last_run(validator)) || !(exchange->result & RESULT_ANSWERED))
        return false;
    set_text(input, exchange->text, exchange->text_size);
    input->is_validated = true;
    if (exchange->result & RESULT_NEEDS_READING)
        return validate(validator, input);
    take_choices(input, exchange, FROM_VALIDATOR);
    return true;
}
