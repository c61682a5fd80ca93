/* Makes the mutants of one right solution, has workers settle them, and closes the holes. */
#include <glib.h>
#include <string.h>

#include "audit/hunt.h"
#include "base/process.h"
#include "base/terminal.h"
#include "repair/whole.h"
#include "run/confinement.h"
#include "run/languages/languages.h"
#include "search/worker.h"

/* Costlier edits are slips that people hardly make. */
static const double COSTLIEST = 2.75;
static const double SHARE_FOR_CLOSING = 0.1, SHARE_FOR_FUZZING = 0.5, MUTANTS_A_SECOND = 50;
enum { LEAST_MUTANTS = 200, SHORT_TESTS_BYTES = 2000, MAX_PATH_TESTS = 8 };

/* However short the time, a build may take this long past it. */
static const double SECONDS_TO_BUILD = 30;

/* So many as can be settled in the time. A source that is handed over whole takes longer. */
static void choose_edits(struct hunt *hunt, const struct edits *edits, double seconds) {
    const struct outline *outline = edits->outline;
    const double rate = MUTANTS_A_SECOND / (outline->dialect->switching ? 1 : 2);
    const size_t most = (size_t)CLAMP(rate * seconds, LEAST_MUTANTS, MAX_HUNTED);
    for (const struct edit *edit = edits->items;
         edit < edits->items + edits->count && hunt->count < most; edit++)
        if (edit->cost <= COSTLIEST && method_for(outline, edit) != METHOD_REBUILT)
            hunt->edits[hunt->count++] = edit;
}

/* Functions that no test runs are most often a template's. */
static bool outline_what_runs(struct hunt *hunt, const struct outline *whole,
                              struct outline *pruned) {
    enum { SAMPLED_TESTS = 12 };
    const struct case_list *tests = &hunt->check->given;
    g_autofree bool *has_run = allocate((size_t)whole->line_count + 1);
    const bool is_open = mutants_open(&hunt->mutants, &hunt->setup, whole, NULL, 0,
                                      hunt->deadline + SECONDS_TO_BUILD);
    for (size_t i = 0; is_open && i < min_size(tests->count, SAMPLED_TESTS); i++) {
        struct probe probe;
        open_probe(hunt, &probe, tests->items[i]);
        for (int line = 1; probe.lines && line <= whole->line_count; line++)
            has_run[line] |= probe.lines[line];
        probe_free(&probe);
    }
    mutants_close(&hunt->mutants);
    hunt->mutants = (struct mutants){0};
    outline_prune(pruned, whole, has_run);
    return is_open;
}

size_t count_fates(const struct hunt *hunt, enum fate fate) {
    size_t count = 0;
    for (size_t i = 0; i < hunt->count; i++)
        count += hunt->fates->of[i].fate == fate;
    return count;
}

void show_fates(const struct hunt *hunt) {
    show_status("%zu mutants killed, %zu alive, %zu exposed, %zu holes",
                count_fates(hunt, FATE_KILLED), count_fates(hunt, FATE_ALIVE),
                count_fates(hunt, FATE_EXPOSED), count_fates(hunt, FATE_HOLE));
}

static void run_workers(struct hunt *hunt, void (*work)(void *hunt), struct entry *entry) {
    const int jobs = hunt->setup.jobs;
    g_autofree struct worker *workers = allocate((size_t)jobs * sizeof *workers);
    for (hunt->job = 0; hunt->job < jobs; hunt->job++)
        worker_start(&workers[hunt->job], work, hunt);
    for (int job = 0; job < jobs; job++) {
        struct outcome death = {0};
        enum worker_event event = WORKER_BUSY;
        while ((event = worker_wait(&workers[job], seconds_now() + 0.2, &death)) == WORKER_BUSY &&
               seconds_now() < hunt->deadline + 1 && !was_interrupted())
            show_fates(hunt);
        if (event == WORKER_DIED)
            entry_skip(entry, "%s: a worker died: %s", entry->name, death.fault.detail);
        worker_stop(&workers[job]);
    }
}

static void settle_fates(struct hunt *hunt, struct entry *entry) {
    for (size_t i = 0; i < hunt->count; i++) {
        const struct variant *variant = variant_of(&hunt->mutants.schema, hunt->edits[i]);
        hunt->fates->of[i].fate = variant && variant->is_dropped ? FATE_UNBUILT : FATE_ALIVE;
    }
    run_workers(hunt, run_first_tests, entry);
    const bool has_time = seconds_now() < hunt->fuzz_until;
    entry->tally = expose_survivors(hunt);
    if (!has_time || entry->tally.compared == 0)
        entry_skip(entry, "%s: its mutants met no new input: --time gives it longer", entry->name);
    run_workers(hunt, run_other_tests, entry);
    clear_status();
}

static struct hole hole_of(const struct outline *outline, const struct edit *edit,
                           const struct whole *source, size_t test) {
    g_autofree struct source_line *places = whole_lines(source);
    g_autofree char *text =
        edited_text(outline, &(struct combination){.edits = {edit}, .count = 1});
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\n", 0);
    g_auto(GStrv) before = g_strsplit_set(outline->text, "\n", 0);
    bool keeps_lines = g_strv_length(lines) == g_strv_length(before);
    for (int i = 0; keeps_lines && lines[i]; i++)
        keeps_lines = i + 1 == edit->line || strcmp(lines[i], before[i]) == 0;
    char words[160];
    edit_describe(outline, edit, words, sizeof words);
    return (struct hole){.source = g_intern_string(source->files[places[edit->line].file].path),
                         .line = places[edit->line].line,
                         .edit = g_strdup(words),
                         .new_line =
                             keeps_lines ? g_strdup(g_strstrip(lines[edit->line - 1])) : NULL,
                         .test = test};
}

/* The later a witness came, the rarer what it shows, and the more of the other holes it closes. */
static void close_holes(struct audit *audit, struct hunt *hunt, const struct outline *outline,
                        const struct whole *source) {
    struct fates *fates = hunt->fates;
    g_autofree size_t *closers = allocate(hunt->count * sizeof *closers); /* from 1 */
    for (size_t witness = min_size(fates->witness_count, MAX_WITNESSES); witness-- > 0;) {
        bool is_needed = false;
        for (size_t i = 0; i < hunt->count; i++)
            is_needed |=
                fates->of[i].fate == FATE_HOLE && !closers[i] && fates->of[i].witness == witness;
        const struct test_case *input = witness_at(fates, witness);
        const size_t test = is_needed ? add_new_test(audit, input, "hole") : SIZE_MAX;
        struct probe probe;
        if (test == SIZE_MAX)
            continue;
        const bool runs = open_probe(hunt, &probe, input);
        for (size_t i = 0; i < hunt->count; i++)
            if (fates->of[i].fate == FATE_HOLE && !closers[i] &&
                (fates->of[i].witness == witness ||
                 (runs && is_exposing(try_mutant(hunt, i, &probe)))))
                closers[i] = test + 1;
        probe_free(&probe);
    }
    for (size_t i = 0; i < hunt->count; i++) {
        const enum fate fate = fates->of[i].fate;
        if (closers[i])
            add_hole(audit, hole_of(outline, hunt->edits[i], source, closers[i] - 1));
        if (fate == FATE_KILLED)
            audit->is_of_use[fates->of[i].test] = true;
        audit->mutants += fate != FATE_UNBUILT;
        audit->killed += fate == FATE_KILLED;
        audit->unexposed += fate == FATE_ALIVE;
        audit->unsettled += fate >= FATE_EXPOSED && !closers[i];
    }
}

/* A wrong idea is no small edit, and is best met by inputs unlike the tests. What a large test runs
 * is not known, so where there is one, nothing is added. */
static void add_untested_paths(struct audit *audit, struct hunt *hunt) {
    const struct case_list *tests = &audit->check.given;
    const struct fates *fates = hunt->fates;
    struct paths tested = {0};
    struct paths path;
    for (size_t i = tests->count; i-- > 0;) {
        struct probe probe;
        const bool runs = open_probe(hunt, &probe, tests->items[i]) && !probe.is_essential;
        read_path(&hunt->mutants, &probe, &path);
        join_paths(&tested, &path);
        probe_free(&probe);
        if (!runs)
            return;
    }
    for (int added = 0; added < MAX_PATH_TESTS; added++) {
        size_t best = 0;
        int most = 0;
        for (size_t i = 0; i < MAX_WITNESSES; i++) {
            const int gain = fates->is_written[i] ? count_new_bits(&fates->paths[i], &tested) : 0;
            best = gain > most ? i : best;
            most = max_int(most, gain);
        }
        if (most == 0)
            return;
        join_paths(&tested, &fates->paths[best]);
        add_new_test(audit, witness_at(fates, best), "path");
    }
}

static bool build_mutants(struct hunt *hunt, struct edits *edits, struct error *error) {
    edits->deadline = seconds_now() + (hunt->deadline - seconds_now()) / 4;
    edits_find(edits);
    choose_edits(hunt, edits, hunt->deadline - seconds_now());
    if (hunt->count == 0)
        return fail(error, "it has nothing that small edits could change");
    return mutants_open(&hunt->mutants, &hunt->setup, edits->outline, hunt->edits, hunt->count,
                        hunt->deadline + SECONDS_TO_BUILD) ||
           fail(error, "they could not be built together");
}

bool hunt_survivors(struct audit *audit, const struct submission *right, double deadline,
                    struct error *error) {
    const struct program *program = &right->solution.program;
    g_autofree struct hunt *hunt = allocate(sizeof *hunt);
    struct whole source = whole_source(program);
    struct outline whole = {0};
    struct outline outline = {0};
    struct edits edits = {.outline = &outline};
    *hunt = (struct hunt){
        .check = &audit->check,
        .setup = {.solution = &right->solution, .jobs = audit->check.plan.problem.jobs},
        .fates = allocate_shared(sizeof *hunt->fates),
        .deadline = deadline};
    show_stage("Building the mutants");
    const bool is_built =
        (can_confine() || !could_change_files(program) ||
         fail(error, "they could change files, and this kernel cannot prevent that")) &&
        outline_read(&whole, program, source.text, error) &&
        (outline_what_runs(hunt, &whole, &outline) ||
         fail(error, "they could not be built together")) &&
        build_mutants(hunt, &edits, error);
    show_stage(NULL);
    if (is_built) {
        const double seconds = max_double(deadline - seconds_now(), 1);
        hunt->fuzz_until = seconds_now() + SHARE_FOR_FUZZING * seconds;
        hunt->deadline = seconds_now() + (1 - SHARE_FOR_CLOSING) * seconds;
        if (audit->check.problem->domain.shrinker
                .size_of(audit->check.given.items[audit->check.given.count - 1])
                .major < SHORT_TESTS_BYTES)
            hunt->fuzz_until = hunt->deadline - SHARE_FOR_CLOSING * seconds;
        settle_fates(hunt, right->entry);
        const bool is_first = audit->mutants == 0;
        const size_t unsettled = audit->unsettled;
        close_holes(audit, hunt, &outline, &source);
        if (audit->unsettled > unsettled)
            entry_skip(right->entry,
                       "%zu mutants of %s are wrong, but time ran out before they had met every "
                       "test: --time gives it longer",
                       audit->unsettled - unsettled, name_of(right));
        if (is_first)
            add_untested_paths(audit, hunt);
    }
    mutants_close(&hunt->mutants);
    free_shared(hunt->fates, sizeof *hunt->fates);
    edits_free(&edits);
    outline_free(&outline);
    outline_free(&whole);
    whole_free(&source);
    return is_built;
}
