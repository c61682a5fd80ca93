/* A validator that cannot run backwards gets a format, drafted from the given inputs, to draw for
 * it. */
#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "domain/format/draft.h"
#include "domain/format/language.h"
#include "judge/custom/internal.h"

enum { MAX_SAMPLES = 10, SAMPLE_BYTES = 30000 };
static const double PROBING_SECONDS = 4;

/* Messages that differ only in their numbers are one objection. */
static uint64_t objection_to(const struct buffer *input, const void *validator) {
    if (passes_filters(validator, input, 0))
        return 0;
    const struct run *run = program_last_run(last_objector());
    g_autofree char *said = g_strconcat(buffer_text(&run->errors), buffer_text(&run->output), NULL);
    g_auto(GStrv) pieces = g_regex_split_simple("-?\\d+", said, G_REGEX_RAW, 0);
    g_autofree char *words = g_strjoinv("", pieces);
    return hash_bytes(words, strlen(words)) | 1;
}

static int by_length(const void *a, const void *b) {
    return (int)strlen(*(char *const *)a) - (int)strlen(*(char *const *)b);
}

/* The shortest say little, since their numbers are much alike; so a longer one comes first. But the
 * very shortest leaves most room under a bound that several numbers share. */
static struct strings choose_samples(const struct custom *custom) {
    const struct strings *paths = &custom->request.parts.inputs;
    AUTO_STRINGS all = {0};
    struct strings samples = {0};
    struct error ignored;
    for (size_t i = 0; i < paths->count; i++) {
        AUTO_BUFFER text = {0};
        if (require_regular_file(paths->items[i], &ignored) &&
            read_file(paths->items[i], SAMPLE_BYTES, &text, &ignored) &&
            passes_filters(&custom->validator, &text, 0))
            strings_add(&all, buffer_text(&text));
    }
    if (all.count > 0)
        qsort((void *)all.items, all.count, sizeof *all.items, by_length);
    const size_t count = min_size(all.count, MAX_SAMPLES);
    for (size_t i = 0; i < count; i++)
        strings_add(&samples, all.items[(count / 2 + count - i) % count * all.count / count]);
    if (count / 2 > 1) {
        char *shortest = samples.items[count / 2];
        samples.items[count / 2] = samples.items[1];
        samples.items[1] = shortest;
    }
    return samples;
}

void guess_format(struct custom *custom) {
    AUTO_STRINGS samples = choose_samples(custom);
    AUTO_BUFFER draft = {0};
    struct error ignored;
    const struct judge judge = {.objection = objection_to,
                                .context = &custom->validator,
                                .deadline = seconds_now() + PROBING_SECONDS};
    if (!draft_format(&samples, &judge, &draft))
        return;
    struct program_request request = request_format(draft.data);
    request.source = "the drafted format";
    request.heap_mb = custom->validator.filters->request.heap_mb;
    request.shared_bytes = sizeof(struct exchange);
    custom->validator.is_guess = true;
    if (!program_open(&custom->validator.program, &request, &ignored))
        program_close(&custom->validator.program);
}
