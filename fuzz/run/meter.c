#include "run/meter.h"

#include <glib.h>
#include <string.h>

#include "run/build.h"
#include "run/symbols.h"

/* A prime, so that it does not keep step with a loop. */
enum { STEPS_A_SAMPLE = 100003 };

bool program_can_count(const struct program *program, double deadline) {
    struct builds *builds = program->builds;
    const struct kit *kits = program->request.language->kits;
    if (!builds->metered && program->text && kits && kits[FOR_METERING].support) {
        struct program_request request = edited_request(program, program->text, deadline);
        struct error ignored;
        request.purpose = FOR_METERING;
        request.sanitizing = UNSANITIZED;
        request.is_confined = program->request.is_confined;
        request.shared_bytes = sizeof(struct sharkfuzz_meter);
        builds->metered = allocate(sizeof *builds->metered);
        if (!program_open(builds->metered, &request, &ignored))
            program_close(builds->metered);
    }
    return builds->metered && program_is_open(builds->metered);
}

static struct measurement measure(const struct program *program, const struct buffer *input,
                                  struct limits limits, uint64_t sample_every,
                                  bool logs_comparisons) {
    const bool counts = program_can_count(program, limits.deadline);
    const struct program *runner = counts ? program->builds->metered : program;
    struct sharkfuzz_meter *meter =
        counts ? memset(program_shared(runner), 0, sizeof *meter) : NULL;
    if (meter) {
        meter->sample_every = sample_every;
        meter->logs_comparisons = logs_comparisons;
    }
    const struct run *run = program_run(
        runner, (struct request){.input = input, .limits = limits, .way = WAY_SCREENED});
    const bool has_ended = run->ending == ENDED_BY_ITSELF;
    return meter && meter->steps > 0
               ? (struct measurement){.work = (double)meter->steps,
                                      .counts = meter->counts,
                                      .has_ended = has_ended}
               : (struct measurement){.work =
                                          1e6 * (has_ended ? run->cpu_seconds : limits.cpu_seconds),
                                      .has_ended = has_ended};
}

struct measurement program_measure(const struct program *program, const struct buffer *input,
                                   struct limits limits) {
    return measure(program, input, limits, 0, false);
}

void program_add_coverage(const struct program *program, const struct buffer *input,
                          struct limits limits, uint8_t *coverage, struct hint *hints) {
    static const uint8_t most_bits[NEARNESS_LEVELS] = {0,  1,  2,  3,  4,  5,  6,  8,
                                                       10, 13, 16, 20, 25, 32, 45, 64};
    if (!program_can_count(program, limits.deadline) ||
        !measure(program, input, limits, 0, true).counts)
        return;
    const struct sharkfuzz_meter *meter = program_shared(program->builds->metered);
    for (size_t i = 0; i < METER_PLACES; i++)
        coverage[i] |= (uint8_t)MIN(meter->counts[i], UINT8_MAX);
    for (size_t i = 0; i < METER_COMPARISONS; i++)
        for (size_t level = 0; meter->nearness[i] && level < NEARNESS_LEVELS; level++)
            coverage[METER_PLACES + NEARNESS_LEVELS * i + level] |=
                65 - meter->nearness[i] <= most_bits[level];
    memcpy(hints, meter->hints, sizeof meter->hints);
}

/* A sample counts for its innermost frame that lies in the user's source. */
static void count_samples(const struct program *metered, struct sharkfuzz_meter *meter) {
    const size_t count = min_size(meter->sample_count, METER_SAMPLES) * METER_FRAMES;
    g_autofree uintptr_t *calls = allocate(count * sizeof *calls);
    for (size_t i = 0; i < count; i++)
        calls[i] = (uintptr_t)meter->samples[i / METER_FRAMES][i % METER_FRAMES] - 1;
    g_autofree int *lines = lines_in_source(*metered->builds->plain.plain.arguments.items,
                                            metered->source_name, calls, count);
    memset(meter->counts, 0, sizeof meter->counts);
    for (size_t i = 0; i < count; i++)
        if (lines[i]) {
            meter->counts[lines[i] % METER_PLACES]++;
            i |= METER_FRAMES - 1;
        }
}

int program_hottest_line(const struct program *program, const struct buffer *input,
                         struct limits limits, double *share) {
    if (!program_can_count(program, limits.deadline) ||
        !measure(program, input, limits, STEPS_A_SAMPLE, false).counts)
        return 0;
    const struct program *metered = program->builds->metered;
    struct sharkfuzz_meter *meter = program_shared(metered);
    double total = 0;
    int hottest = 0;
    if (metered->request.language->counts_machine_code)
        count_samples(metered, meter);
    for (int line = 0; line < METER_PLACES; line++) {
        total += meter->counts[line];
        hottest = meter->counts[line] > meter->counts[hottest] ? line : hottest;
    }
    *share = hottest ? meter->counts[hottest] / total : 0;
    return hottest;
}
