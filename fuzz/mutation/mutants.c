#include "mutation/mutants.h"

#include <glib.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "run/languages/native/switchboard.h"

enum { MAX_COMPILES = 12, MAX_STEPS = 30000000, MAX_STEPS_IF_NEEDED = 300000000 };

void probe_free(struct probe *probe) {
    free(probe->input);
    free(probe->lines);
    buffer_free(&probe->text);
    buffer_free(&probe->expected);
}

enum method method_for(const struct outline *outline, const struct edit *edit) {
    if (!outline->dialect->switching)
        return METHOD_INTERPRETED;
    return can_switch(outline, edit) ? METHOD_SWITCHED : METHOD_REBUILT;
}

static bool is_interpreted(const struct mutants *mutants) {
    return mutants->method == METHOD_INTERPRETED;
}

static bool build(struct mutants *mutants, const char *text) {
    const struct solution *original = mutants->setup->solution;
    struct program_request request = edited_request(&original->program, text, mutants->deadline);
    struct error ignored;
    request.purpose = mutants->setup->needs_sanitizers ? FOR_CHECKED_MUTANTS : FOR_MUTANTS;
    request.sanitizing = UNSANITIZED;
    request.shared_bytes = sizeof(struct sharkfuzz_switchboard) + 2 * strlen(text) + 4096;
    program_close(&mutants->solution.program);
    return solution_open_edited(&mutants->solution, original, &request, &ignored);
}

bool mutants_open(struct mutants *mutants, const struct mutant_setup *setup,
                  const struct outline *outline, const struct edit *const *edits, size_t count,
                  double deadline) {
    const enum method usual = outline->dialect->switching ? METHOD_SWITCHED : METHOD_INTERPRETED;
    const enum method method = count > 0 ? method_for(outline, edits[0]) : usual;
    *mutants = (struct mutants){.setup = setup,
                                .outline = outline,
                                .method = method,
                                .deadline = deadline,
                                .is_reached = allocate(SHARKFUZZ_SITES)};
    if (mutants->method != METHOD_SWITCHED)
        return mutants->method == METHOD_REBUILT || build(mutants, outline->text);
    schema_open(&mutants->schema, outline, edits, count);
    for (int compiles = 0;
         compiles < MAX_COMPILES && seconds_now() < deadline && !was_interrupted(); compiles++) {
        g_autofree char *text = schema_text(&mutants->schema);
        const bool is_built = build(mutants, text);
        if (is_built)
            return true;
        if (!mutants->solution.program.source_name ||
            !schema_drop_refused(&mutants->schema, mutants->solution.program.source_name,
                                 buffer_text(&mutants->solution.program.diagnostics)))
            break;
    }
    return false;
}

void mutants_close(struct mutants *mutants) {
    program_close(&mutants->solution.program);
    schema_close(&mutants->schema);
    free(mutants->is_reached);
}

static struct sharkfuzz_switchboard *switchboard(const struct mutants *mutants) {
    return program_shared(&mutants->solution.program);
}

static struct sharkfuzz_switchboard *switch_off(const struct mutants *mutants) {
    struct sharkfuzz_switchboard *board = switchboard(mutants);
    board->has_edited = false;
    memset(board->variants, 0,
           min_size(mutants->schema.site_count, SHARKFUZZ_SITES) * sizeof *board->variants);
    return board;
}

static bool switch_on(const struct mutants *mutants, const struct combination *combination) {
    const struct schema *schema = &mutants->schema;
    struct sharkfuzz_switchboard *board = switch_off(mutants);
    for (int i = 0; i < combination->count; i++) {
        const struct variant *variant = variant_of(schema, combination->edits[i]);
        if (!variant || variant->is_dropped)
            return false;
        for (int earlier = 0; earlier < i; earlier++)
            if (!can_coexist(schema, variant, variant_of(schema, combination->edits[earlier])))
                return false;
        board->variants[variant->sites[0]] = board->variants[variant->sites[1]] =
            (unsigned short)(variant - schema->variants + 1);
    }
    return true;
}

static void hand_over(const struct mutants *mutants, const char *text) {
    struct sharkfuzz_switchboard *board = switchboard(mutants);
    board->has_edited = true;
    format_into((char *)(board + 1), mutants->solution.program.request.shared_bytes - sizeof *board,
                "%s", text);
}

/* Returns whether it passes. */
static bool run(const struct mutants *mutants, const struct probe *probe, int fuel, double seconds,
                uint64_t *result) {
    struct outcome outcome;
    switchboard(mutants)->fuel = fuel;
    const struct run *run = program_run(
        &mutants->solution.program,
        (struct request){.input = &probe->text,
                         .way = WAY_SCREENED,
                         .limits = {.cpu_seconds = seconds,
                                    .memory_bytes = mutants->solution.limits.memory_bytes,
                                    .deadline = mutants->deadline,
                                    .lacks_grace = true}});
    *result = ended_well(run) ? hash_bytes(buffer_text(&run->output), run->output.length) : 0;
    if (!ended_well(run))
        return false;
    judge_run(&mutants->solution, probe->input, run, &probe->expected, mutants->setup->mode,
              &outcome);
    return outcome.verdict == VERDICT_PASSED;
}

static void note_lines(const struct mutants *mutants, bool *lines) {
    const char *text = mutants->outline->text;
    const int last = line_at(text, strlen(text));
    for (int line = 0; is_interpreted(mutants) && line <= last && line < SHARKFUZZ_SITES; line++)
        lines[line] = mutants->is_reached[line];
    for (size_t i = 0, done = 0, line = 1;
         i < min_size(mutants->schema.site_count, SHARKFUZZ_SITES); i++) {
        const struct switch_site *site = &mutants->schema.sites[i];
        for (; (int)done < site->span.start; done++)
            line += text[done] == '\n';
        lines[line] |= site->node && mutants->is_reached[i];
    }
}

static bool run_traced(struct mutants *mutants, const struct probe *probe, int fuel, double seconds,
                       uint64_t *result) {
    struct sharkfuzz_switchboard *board = switchboard(mutants);
    memset(board->hits, 0, sizeof board->hits);
    const bool passes = run(mutants, probe, fuel, seconds, result);
    for (size_t i = 0; i < SHARKFUZZ_SITES; i++)
        mutants->is_reached[i] = board->hits[i] > 0;
    return passes;
}

/* Where the program may hang, a run is given up early. */
static int share_of_limits(const struct mutants *mutants) {
    return mutants->setup->may_hang ? 16 : 1;
}

bool run_original(struct mutants *mutants, struct probe *probe) {
    const char *text = mutants->outline->text;
    const struct sharkfuzz_switchboard *board = switch_off(mutants);
    const bool is_needed = probe->is_essential && !mutants->setup->may_hang;
    const int fuel = is_needed ? MAX_STEPS_IF_NEEDED : MAX_STEPS / share_of_limits(mutants);
    const double started = seconds_now();
    probe->passes =
        run_traced(mutants, probe, fuel, 2.0 / share_of_limits(mutants), &probe->result);
    const struct run *ran = program_last_run(&mutants->solution.program);
    const bool has_ended = ran->ending == ENDED_BY_ITSELF && board->fuel >= 0;
    probe->seconds = ran->cpu_seconds > 0 ? ran->cpu_seconds : seconds_now() - started;
    probe->steps = 0;
    if (has_ended)
        probe->steps = is_interpreted(mutants) ? (int)(probe->seconds * 1e6) : fuel - board->fuel;
    free(probe->lines);
    probe->lines = allocate((size_t)line_at(text, strlen(text)) + 1);
    note_lines(mutants, probe->lines);
    return has_ended ||
           (mutants->setup->may_hang && (probe->is_essential || probe->text.length < SHORT_INPUT));
}

static double usual_fuel(const struct mutants *mutants, const struct probe *probe) {
    return is_interpreted(mutants) ? 3.0 * probe->right_steps + 5000
                                   : 4.0 * probe->right_steps + 100000;
}

/* An edited text has other lines, so it is not traced. */
void trace_reach(struct mutants *mutants, const struct combination *base,
                 const struct probe *probe) {
    const int fuel = (int)min_double(MAX_PATIENCE * usual_fuel(mutants, probe), INT_MAX);
    uint64_t result = 0;
    if (mutants->method == METHOD_REBUILT || (is_interpreted(mutants) && base->count > 0))
        memset(mutants->is_reached, true, SHARKFUZZ_SITES);
    else if (switch_on(mutants, base))
        run_traced(mutants, probe, fuel, 2.0 / share_of_limits(mutants), &result);
}

static bool is_line_reached(const struct mutants *mutants, const struct splice *splice) {
    const struct outline *outline = mutants->outline;
    const struct node *statement = outline->nodes;
    for (const struct node *node = statement->first; node;) {
        const bool holds = span_holds(node->span, splice->span);
        if (holds && node->role == ROLE_STATEMENT &&
            (!splice->is_statement || node->kind == NODE_SIMPLE))
            statement = node;
        node = holds ? node->first : node->next;
    }
    return !statement->parent || statement->kind == NODE_OTHER ||
           mutants
               ->is_reached[min_int(line_of(outline, statement->span.start), SHARKFUZZ_SITES - 1)];
}

bool is_within_reach(const struct mutants *mutants, const struct edit *edit) {
    if (mutants->method != METHOD_SWITCHED)
        return is_line_reached(mutants, edit->splices) ||
               is_line_reached(mutants, &edit->splices[edit->splice_count - 1]);
    const struct variant *variant = variant_of(&mutants->schema, edit);
    return variant && !variant->is_dropped &&
           (mutants->is_reached[variant->sites[0]] || mutants->is_reached[variant->sites[1]] ||
            mutants->schema.sites[variant->sites[0]].role == ROLE_GLOBAL);
}

bool mutants_hold(const struct mutants *mutants, const struct combination *combination) {
    for (int i = 0; mutants->method == METHOD_SWITCHED && i < combination->count; i++)
        if (!variant_of(&mutants->schema, combination->edits[i]))
            return false;
    return true;
}

bool select_mutant(struct mutants *mutants, const struct combination *combination) {
    if (mutants->method == METHOD_SWITCHED)
        return switch_on(mutants, combination);
    g_autofree char *text = edited_text(mutants->outline, combination);
    const bool is_ready = text && (is_interpreted(mutants) || build(mutants, text));
    if (is_ready && is_interpreted(mutants)) {
        mask_comments(mutants->outline->language->lexicon, text);
        hand_over(mutants, text);
    }
    return is_ready;
}

enum reaction run_mutant(struct mutants *mutants, const struct probe *probe, int patience) {
    const int fuel = (int)min_double(patience * usual_fuel(mutants, probe), INT_MAX);
    const double seconds =
        patience * (4 * probe->seconds + (starts_slowly(mutants->outline) ? 0.5 : 0.1));
    uint64_t result = 0;
    if (run(mutants, probe, fuel, seconds, &result))
        return REACTION_PASSES;
    const struct run *ran = program_last_run(&mutants->solution.program);
    if (ran->ending == OUT_OF_TIME || switchboard(mutants)->fuel < 0 ||
        (WIFSIGNALED(ran->status) && WTERMSIG(ran->status) == SIGVTALRM))
        return REACTION_OVERRUNS;
    return result && result != probe->result ? REACTION_DIFFERS : REACTION_NONE;
}

/* An edit runs in place of its site, and so of the sites within that. */
static bool is_counted(const struct schema *schema, const struct combination *combination,
                       const struct switch_site *site) {
    for (int i = 0; i < combination->count; i++) {
        const struct variant *variant = variant_of(schema, combination->edits[i]);
        if (span_holds(schema->sites[variant->sites[0]].span, site->span) ||
            span_holds(schema->sites[variant->sites[1]].span, site->span))
            return false;
    }
    return site->role == ROLE_STATEMENT;
}

bool changes_paths(struct mutants *mutants, const struct combination *combination,
                   const struct probe *probes, int count) {
    const double markedly = 0.1;
    const double enough_steps = 3000;
    const struct schema *schema = &mutants->schema;
    unsigned char usual[SHARKFUZZ_SITES];
    double total = 0;
    double moved = 0;
    for (int i = 0; i < count && total < enough_steps && mutants->method == METHOD_SWITCHED; i++) {
        const unsigned char *hits = switchboard(mutants)->hits;
        trace_reach(mutants, &(struct combination){0}, &probes[i]);
        if (memchr(memcpy(usual, hits, sizeof usual), UCHAR_MAX, sizeof usual))
            continue; /* too many to count */
        trace_reach(mutants, combination, &probes[i]);
        for (size_t site = 0; site < min_size(schema->site_count, SHARKFUZZ_SITES); site++)
            if (is_counted(schema, combination, &schema->sites[site])) {
                total += usual[site];
                moved += abs(usual[site] - hits[site]);
            }
    }
    return moved > markedly * total;
}
