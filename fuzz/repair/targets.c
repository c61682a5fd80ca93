#include "repair/targets.h"

#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/process.h"
#include "base/terminal.h"
#include "domain/target/target.h"
#include "judge/blocks.h"
#include "run/languages/languages.h"
#include "store/store.h"

enum { MAX_UNITS_SEARCHED = 3 };

struct explanation {
    struct host_plan *host;
    uint64_t seed;
    const char *corpus;
    struct finding *finding;
    struct strings *notes;
};

/* Two for each block of it that the failing case ran. A unit's blocks lie together, so one of a
 * header counts for the last unit that had any. The caller frees them. */
static int *count_blocks_run(const struct units *units, const struct finding *finding) {
    const char *own_file = target_of(finding->problem)->file;
    int *counts = allocate(units->count * sizeof *counts);
    const struct strings places = *block_places();
    g_autofree char *file = NULL;
    size_t owner = 0;
    for (size_t block = 0; block < places.count; block++) {
        const char *place = places.items[block];
        const char *function = strstr(place, " in ");
        if (!function || has_prefix(place, "/usr/"))
            continue;
        if (!file || !has_prefix(place, file)) {
            free(file);
            file = g_strndup(place, (size_t)(g_strrstr_len(place, function - place, ":") - place));
            for (size_t i = 0; i < units->count; i++)
                owner = is_same_file(file, units->items[i].path) ? i : owner;
        }
        counts[owner] += 2 * (!has_prefix(function, " in sf_target_") &&
                              path_has(&finding->trial.outcome.fault.path, block));
    }
    for (size_t i = 0; i < units->count; i++) /* all that it ran may be inlined in the target */
        counts[i] += is_same_file(own_file, units->items[i].path);
    return counts;
}

/* Each of the other targets, with the inputs that the corpus has for it. */
static struct bystanders other_targets(const struct problem *own, const char *corpus,
                                       const struct program *unedited) {
    struct bystanders others = {.items = allocate(MAX_TARGETS * sizeof *others.items)};
    AUTO_STRINGS skipped = {0};
    for (size_t i = 0; target_at(i); i++) {
        const struct problem *target = target_at(i);
        if (target->context == own->context || !target_of(target)->can_run || is_raw_target(target))
            continue;
        struct bystander *other = &others.items[others.count++];
        g_autofree char *findings = regressions_folder(corpus, target->name);
        g_autofree char *learned = learned_folder(corpus, target->name);
        other->problem = transcribed(target, unedited, true);
        add_stored_cases(target, findings, ".in", &other->known, &skipped);
        add_stored_cases(target, learned, LEARNED_SUFFIX, &other->known, &skipped);
    }
    return others;
}

static bool includes_edited_header(const struct host_plan *host, const struct unit *unit,
                                   const struct finding *found) {
    AUTO_BUFFER text = {0};
    bool includes = false;
    if (!language_of(unit->path) ||
        !read_text(unit->path, LARGE_FILE_BYTES, &text, &(struct error){""}))
        return false;
    struct program program = {.request.language = language_of(unit->path),
                              .name = unit->path,
                              .text = (char *)buffer_text(&text)};
    add_flags_of(host, unit, &program.flags);
    struct whole whole = whole_source(&program);
    for (size_t file = 1; file < whole.file_count; file++)
        for (int i = 0; i < found->suspect_count; i++)
            includes |= found->suspects[i].is_in_fix &&
                        is_same_file(found->suspects[i].file, whole.files[file].path);
    whole_free(&whole);
    strings_free(&program.flags);
    return includes;
}

/* The other units were linked as they are, but a header's edit would reach them too. */
static void doubt_shared_header(const struct host_plan *host, size_t unit, struct finding *found) {
    for (size_t i = 0; found->diff && i < host->units.count; i++)
        if (i != unit && includes_edited_header(host, &host->units.items[i], found)) {
            found->untested_diff = g_steal_pointer(&found->diff);
            found->untested_reason = format_text(
                "in a header, and was not tried where %s includes that", host->units.items[i].path);
        }
}

static void search_unit(const struct explanation *task, size_t unit, double seconds,
                        struct finding *found) {
    const struct problem *target = task->finding->problem;
    const char *path = task->host->units.items[unit].path;
    struct solution solution = {0};
    const struct problem problem = transcribed(target, &solution.program, false);
    const struct bystanders others = other_targets(target, task->corpus, &solution.program);
    const struct repair_plan plan = {.setup = {.solution = &solution,
                                               .is_clean = true,
                                               .jobs = task->host->jobs,
                                               .keeps_paths = true},
                                     .stream.seed = task->seed,
                                     .seconds = seconds,
                                     .bystanders = &others};
    struct error error;
    const struct program_request request = {.language = language_of(path),
                                            .source = path,
                                            .compiler =
                                                compiler_for_edits(task->host, unit, &error),
                                            .is_of_library = true,
                                            .purpose = FOR_SOLVING,
                                            .sanitizing = SANITIZED};
    found->problem = &problem;
    if (request.compiler &&
        solution_open(&solution, &problem, request, (struct chosen_limits){0}, &error))
        offer_fix(plan, &solution.program, NULL, found, task->notes);
    else
        add_note(task->notes,
                 "No edits of %s were tried, since it does not build without sanitizers. %.600s",
                 path, error.text);
    found->problem = target;
    for (int i = 0; i < found->suspect_count; i++)
        if (!*found->suspects[i].file)
            SET_TEXT(found->suspects[i].file, "%s", path);
    doubt_shared_header(task->host, unit, found);
    for (size_t i = 0; i < others.count; i++)
        case_list_free(&others.items[i].known);
    free(others.items);
    program_close(&solution.program);
}

static int by_weight(const void *a, const void *b) {
    const double weights[] = {((const struct suspect *)a)->weight,
                              ((const struct suspect *)b)->weight};
    return (weights[0] < weights[1]) - (weights[0] > weights[1]);
}

#define TRADE(member)                                                                              \
    do {                                                                                           \
        const __typeof__(finding->member) own = finding->member;                                   \
        finding->member = found->member;                                                           \
        found->member = own;                                                                       \
    } while (0)

/* The finding gets the best of both, and `found` is left with the rest. */
static void keep_best(struct finding *finding, struct finding *found) {
    struct suspect all[2 * MAX_SUSPECTS];
    const int count = finding->suspect_count + found->suspect_count;
    memcpy(all, finding->suspects, sizeof finding->suspects);
    memcpy(all + finding->suspect_count, found->suspects, sizeof found->suspects);
    qsort(all, (size_t)count, sizeof *all, by_weight);
    memcpy(finding->suspects, all, sizeof finding->suspects);
    finding->suspect_count = min_int(count, MAX_SUSPECTS);
    finding->explain_seconds += found->explain_seconds;
    finding->ran_out_of_time = !found->diff && (finding->ran_out_of_time || found->ran_out_of_time);
    if (found->diff || found->partial.mended > finding->partial.mended)
        TRADE(partial);
    if (found->diff || found->untested_diff) {
        TRADE(diff);
        TRADE(fix_cases);
        TRADE(operators);
        TRADE(untested_diff);
        TRADE(untested_reason);
    }
}

void explain_target(struct host_plan *host, uint64_t seed, double seconds, const char *corpus,
                    struct finding *finding, struct strings *notes) {
    if (finding->trial.outcome.verdict != VERDICT_WRONG_ANSWER || seconds <= 0 ||
        was_interrupted() || is_raw_target(finding->problem))
        return;
    const struct explanation task = {
        .host = host, .seed = seed, .corpus = corpus, .finding = finding, .notes = notes};
    g_autofree int *blocks = count_blocks_run(&host->units, finding);
    for (int tried = 0; tried < MAX_UNITS_SEARCHED && !finding->diff && !finding->untested_diff &&
                        !was_interrupted();
         tried++) {
        size_t best = 0;
        int left = 0;
        for (size_t i = 0; i < host->units.count; i++) {
            best = blocks[i] > blocks[best] ? i : best;
            left += blocks[i] > 1;
        }
        if (blocks[best] <= (tried > 0))
            break;
        blocks[best] = 0;
        struct finding found = {.trial = finding->trial};
        const double share = left > 1 && tried + 1 < MAX_UNITS_SEARCHED ? 0.6 : 1;
        search_unit(&task, best, share * (seconds - finding->explain_seconds), &found);
        keep_best(finding, &found);
        finding_forget_explanation(&found);
    }
}
