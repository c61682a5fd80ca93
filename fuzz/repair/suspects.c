#include "repair/suspects.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIX_WEIGHT = 2 }; /* more than any edit that is no fix has */

struct suspicions suspicions_for(const struct whole *source, const struct finding *finding) {
    const int count = line_at(source->text, strlen(source->text));
    struct suspicions suspicions = {.source = source,
                                    .places = whole_lines(source),
                                    .lines =
                                        allocate((size_t)(count + 1) * sizeof(struct suspicion)),
                                    .line_count = count};
    for (int number = count; number > 0 && finding->trial.outcome.fault.line &&
                             finding->trial.outcome.verdict != VERDICT_WRONG_ANSWER;
         number--)
        if (suspicions.places[number].file == 0 &&
            suspicions.places[number].line == finding->trial.outcome.fault.line)
            suspicions.crash_line = number;
    return suspicions;
}

void suspicions_free(struct suspicions *suspicions) {
    free(suspicions->places);
    free(suspicions->lines);
}

/* Ochiai's measure. */
void weigh_coverage(struct suspicions *suspicions, const struct pool *pool) {
    for (int i = 0; i < pool->ordered; i++) {
        const struct probe *probe = &pool->probes[pool->order[i]];
        ++*(probe->passes ? &suspicions->passing : &suspicions->failing);
        for (int number = 1; number <= suspicions->line_count; number++) {
            struct suspicion *line = &suspicions->lines[number];
            *(probe->passes ? &line->passing_runs : &line->failing_runs) += probe->lines[number];
        }
    }
    for (int number = 1; number <= suspicions->line_count; number++) {
        struct suspicion *line = &suspicions->lines[number];
        if (line->failing_runs > 0)
            line->by_coverage =
                line->failing_runs /
                sqrt((double)suspicions->failing * (line->failing_runs + line->passing_runs));
    }
}

void weigh_edit(struct suspicions *suspicions, const struct outline *outline,
                const struct edit *edit, const struct score *score) {
    struct suspicion *line = &suspicions->lines[edit->line];
    const double weight = (merit(score) + 0.01 * score->changes_target) * (1 - 0.08 * edit->cost);
    char change[128];
    if (weight <= line->by_edits)
        return;
    line->by_edits = weight;
    if (score->mended == 0)
        return;
    edit_describe(outline, edit, change, sizeof change);
    SET_TEXT(line->reason,
             "%s mends %d of %d failing cases tried, and breaks %d of %d passing ones.", change,
             score->mended, score->mended + score->still_failing, score->broken,
             score->broken + score->still_passing);
}

double *line_discounts(const struct suspicions *suspicions) {
    const struct suspicion *lines = suspicions->lines;
    double *discounts = allocate((size_t)(suspicions->line_count + 1) * sizeof *discounts);
    for (int number = 1; number <= suspicions->line_count; number++) {
        int rank = 0;
        for (int other = 1; other <= suspicions->line_count; other++)
            rank += lines[other].by_edits > lines[number].by_edits;
        discounts[number] = *lines[number].reason ? max_double(0.8 - 0.06 * rank, 0.1) : 0;
    }
    return discounts;
}

double *coverage_discounts(const struct suspicions *suspicions) {
    const double weight = 1.2;
    const double most = 0.5;
    double *discounts = allocate((size_t)(suspicions->line_count + 1) * sizeof *discounts);
    double best = 0;
    for (int number = 1; number <= suspicions->line_count; number++)
        best = max_double(best, suspicions->lines[number].by_coverage);
    for (int number = 1; number <= suspicions->line_count; number++) {
        const struct suspicion *line = &suspicions->lines[number];
        discounts[number] = line->failing_runs
                                ? -min_double(weight * (best - line->by_coverage), most)
                                : discounts[number - 1];
    }
    return discounts;
}

void weigh_fix(struct suspicions *suspicions, const struct outline *outline,
               const struct combination *fix, bool is_tested) {
    for (int i = fix->count - 1; i >= 0; i--) {
        struct suspicion *line = &suspicions->lines[fix->edits[i]->line];
        char change[128];
        edit_describe(outline, fix->edits[i], change, sizeof change);
        line->by_edits = FIX_WEIGHT + MAX_FAULTS - i;
        SET_TEXT(line->reason, "%s %s %sthe fix.", change, is_tested ? "is" : "may be",
                 fix->count > 1 ? "part of " : "");
    }
}

static void describe(const struct suspicions *suspicions, int number, struct suspect *suspect) {
    const struct suspicion *line = &suspicions->lines[number];
    const char *text = suspicions->source->text;
    for (int i = 1; i < number; i++)
        text = strchr(text, '\n') + 1;
    text += strspn(text, " \t");
    const struct source_line place = suspicions->places[number];
    suspect->line = place.line;
    suspect->is_in_fix = line->by_edits > FIX_WEIGHT;
    SET_TEXT(suspect->file, "%s", place.file ? suspicions->source->files[place.file].path : "");
    SET_TEXT(suspect->text, "%.*s", (int)strcspn(text, "\n"), text);
    if (*line->reason)
        SET_TEXT(suspect->reason, "%s", line->reason);
    else if (number == suspicions->crash_line)
        SET_TEXT(suspect->reason, "The program crashes here.");
    else if (line->failing_runs == 0)
        SET_TEXT(suspect->reason, "Edits here change the wrong answer.");
    else
        SET_TEXT(suspect->reason,
                 "It runs in %d of %d failing cases, and in %d of %d passing ones.",
                 line->failing_runs, suspicions->failing, line->passing_runs, suspicions->passing);
}

void name_suspects(const struct suspicions *suspicions, struct finding *finding) {
    g_autofree double *weights = allocate((size_t)(suspicions->line_count + 1) * sizeof *weights);
    for (int number = 1; number <= suspicions->line_count; number++) {
        const struct suspicion *line = &suspicions->lines[number];
        weights[number] =
            line->by_edits + 0.1 * line->by_coverage + (number == suspicions->crash_line ? 0.3 : 0);
    }
    for (finding->suspect_count = 0; finding->suspect_count < MAX_SUSPECTS;) {
        int best = 0;
        for (int number = 1; number <= suspicions->line_count; number++)
            best = weights[number] > weights[best] ? number : best;
        if (!best)
            break;
        finding->suspects[finding->suspect_count].weight = weights[best];
        describe(suspicions, best, &finding->suspects[finding->suspect_count++]);
        weights[best] = 0;
    }
}
