/* How far a campaign has come: live, in its summary, and as JSON. */
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/terminal.h"
#include "report/findings.h"
#include "report/ledger.h"

/* Only where an engine was chosen is coverage what the campaign is after. */
static bool seeks_coverage(const struct campaign_plan *plan) {
    return plan->engine != NULL;
}

static double rate_of(const struct tally *tally) {
    return tally->seconds > 0 ? (double)tally->cases / tally->seconds : 0;
}

/* Those that this processor can run, or those that it cannot. */
static struct strings kernels_of(const struct campaign_plan *plan, bool that_run) {
    struct strings names = {0};
    if (plan->subject->add_kernels)
        plan->subject->add_kernels(plan->subject, that_run, &names);
    return names;
}

static void add_title(struct buffer *line, const struct campaign_plan *plan) {
    buffer_add_text(line, plan->subject->problem->name);
    if (plan->engine && plan->engine != engines[0])
        buffer_format(line, " on %s", plan->engine->title);
}

void show_tally(const struct campaign_plan *plan, const struct tally *tally) {
    AUTO_BUFFER line = {0};
    add_title(&line, plan);
    buffer_format(&line, ": %.0f s, %.0f/s, ", tally->seconds, rate_of(tally));
    if (!seeks_coverage(plan))
        buffer_format(&line, "%" PRIu64 " cases", tally->cases);
    else
        buffer_format(&line, "cov %d, kept %" PRIu64 ", new %.0f s ago", tally->coverage,
                      tally->kept, tally->seconds_since_new);
    show_status("%s, %" PRIu64 " failing", line.data, tally->failures);
}

static void print_list(const char *label, struct strings items) {
    AUTO_BUFFER text = {0};
    for (size_t i = 0; i < items.count; i++)
        buffer_format(&text, "%s%s", i ? ", " : "", items.items[i]);
    print_wrapped(label, 11, buffer_text(&text));
    strings_free(&items);
}

static uint64_t size_limit(int decade) {
    return decade > 0 ? 10 * size_limit(decade - 1) : 10;
}

static void print_spread(const struct spread *spread) {
    enum { SHOWN_ANSWERS = 3 };
    struct strings sizes = {0};
    struct strings answers = {0};
    uint64_t left = 0;
    for (int decade = 0; decade < SIZE_DECADES; decade++) {
        g_autofree char *limit = g_format_size(size_limit(decade));
        if (spread->sizes[decade] > 0)
            strings_format(&sizes, "%" PRIu64 " under %s", spread->sizes[decade], limit);
        left += spread->sizes[decade];
    }
    for (const struct answer_count *answer = spread->answers;
         answer < spread->answers + SHOWN_ANSWERS && answer->inputs > 1; answer++) {
        strings_format(&answers, "%" PRIu64 " \"%s\"", answer->inputs, answer->start);
        left -= answer->inputs;
    }
    if (left > 0 && answers.count > 0)
        strings_format(&answers, "%" PRIu64 " others", left);
    print_list("  sizes:", sizes);
    print_list("  answers:", answers);
}

static json_t *spread_json(const struct spread *spread) {
    json_t *sizes = json_array();
    json_t *answers = json_array();
    for (int decade = 0; decade < SIZE_DECADES; decade++)
        if (spread->sizes[decade] > 0)
            json_array_append_new(sizes, json_pack("{sI sI}", "under_bytes",
                                                   (json_int_t)size_limit(decade), "inputs",
                                                   (json_int_t)spread->sizes[decade]));
    for (const struct answer_count *answer = spread->answers;
         answer < spread->answers + COUNTED_ANSWERS && answer->inputs > 0; answer++)
        json_array_append_new(answers, json_pack("{so sI}", "answer", json_text(answer->start),
                                                 "inputs", (json_int_t)answer->inputs));
    return json_pack("{so so}", "sizes", sizes, "answers", answers);
}

void print_tally(const struct campaign_plan *plan, const struct entry *entry) {
    const struct tally *tally = &entry->tally;
    g_autofree char *evidence = describe_evidence(tally);
    const struct problem *problem = plan->subject->problem;
    AUTO_BUFFER line = {0};
    struct strings missed = {0};
    struct strings progress = {0};
    clear_status();
    add_title(&line, plan);
    buffer_format(&line, ": %" PRIu64 " cases in %.1f s (%.0f a second)", tally->cases,
                  tally->seconds, rate_of(tally));
    if (all_features(problem))
        buffer_format(&line, ", %d of %d features reached", __builtin_popcountll(tally->reached),
                      __builtin_popcountll(all_features(problem)));
    if (seeks_coverage(plan) && standing_of(entry) == STANDING_PASSED)
        buffer_add_text(&line, ", nothing found");
    print_plainly(line.data);
    print_wrapped("  inputs:", 11, evidence);
    print_spread(&tally->spread);
    for (feature_set left = all_features(problem) & ~tally->reached; left; left &= left - 1)
        strings_add(&missed, problem->domain.features.items[__builtin_ctzll(left)].name);
    print_list("  missed:", missed);
    if (seeks_coverage(plan) && tally->coverage)
        strings_format(&progress, "%d blocks covered", tally->coverage);
    if (plan->learned)
        strings_format(&progress, "%" PRIu64 " inputs kept (%" PRIu64 " resumed)", tally->kept,
                       tally->resumed);
    if (seeks_coverage(plan))
        strings_format(&progress, "nothing new for %.1f s", tally->seconds_since_new);
    print_list("  learned:", progress);
    print_list("  kernels:", kernels_of(plan, true));
    fflush(stdout);
}

static json_t *kernels_json(const struct campaign_plan *plan, bool that_run) {
    AUTO_STRINGS names = kernels_of(plan, that_run);
    return strings_json(&names);
}

json_t *tally_json(const struct campaign_plan *plan, const struct tally *tally) {
    const struct problem *problem = plan->subject->problem;
    return json_pack(
        "{so ss so sI sI sI sf sf so so so so sI sI sf so so so}", "problem",
        json_text(problem->name), "engine", (plan->engine ? plan->engine : engines[0])->name,
        "compared", json_integer((json_int_t)tally->compared), "cases", (json_int_t)tally->cases,
        "failing_cases", (json_int_t)tally->failures, "steps", (json_int_t)tally->steps, "seconds",
        tally->seconds, "cases_per_second", rate_of(tally), "digest",
        json_sprintf("%016" PRIx64, tally->digest), "features_reached",
        feature_names(problem, tally->reached), "features_missed",
        feature_names(problem, all_features(problem) & ~tally->reached), "coverage",
        json_integer_if(tally->coverage, tally->coverage), "resumed", (json_int_t)tally->resumed,
        "kept", (json_int_t)tally->kept, "seconds_since_new", tally->seconds_since_new, "kernels",
        kernels_json(plan, true), "kernels_unavailable", kernels_json(plan, false), "spread",
        spread_json(&tally->spread));
}
