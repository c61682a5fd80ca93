#include "repair/repair.h"

#include "base/process.h"
#include "base/terminal.h"
#include "games/triage.h"
#include "repair/hints.h"
#include "repair/search.h"

/* A branch keeps its turn for this much cost past the runner-up, but no longer than this. */
static const double TURN_COST = 0.15, TURN_SECONDS = 1;

/* A longer source is first built with no edits, to learn which of its functions run. */
enum { LONG_SOURCE_LINES = 80 };

static void take_score(struct search *search, struct turn turn, const struct edit *edit,
                       struct score *score) {
    const struct combination combination =
        combined(&search->branches.items[turn.branch].schedule.base, edit);
    if (score->mended > 0 && search->plan->setup.keeps_paths &&
        changes_paths(&turn.batch->mutants, &combination, search->pool.probes, search->pool.count))
        return;
    if (score->is_complete && !search->fix && seconds_now() < search->deadline &&
        !was_interrupted())
        try_as_fix(search, &turn.batch->mutants, &combination, score);
    if (score->killer)
        search->pool.probes[score->killer - search->pool.probes].is_killer = true;
    if (turn.branch < ROOTS)
        weigh_edit(&search->suspicions, &search->outline, edit, score);
    if (!score->is_complete && !search->plan->setup.keeps_paths)
        consider_partial(&search->partial, &combination, &turn.batch->mutants, score,
                         &search->branches.items->schedule.marks);
    if (score->mended > 0 && !score->is_complete && !turn.is_cross)
        note_partial_fix(&search->branches, turn.branch, edit, score);
}

/* The stage, with the lines that lead so far. The first time, that stays on the screen. */
static void show_suspects(struct search *search, const char *stage) {
    const struct finding *finding = search->finding;
    const bool is_first = finding->suspect_count == 0;
    AUTO_BUFFER lines = {0};
    name_suspects(&search->suspicions, search->finding);
    for (const struct suspect *suspect = finding->suspects;
         suspect < finding->suspects + finding->suspect_count; suspect++)
        buffer_format(&lines, "%s%s%s%d", lines.length ? ", " : "", suspect->file,
                      *suspect->file ? ":" : "", suspect->line);
    if (is_first && lines.length > 0)
        tell("By coverage, the likeliest lines are %s", lines.data);
    SET_TEXT(search->stage, "%s (lines %s)", stage, buffer_text(&lines));
    show_stage(search->stage);
}

static bool build(struct search *search, struct batch *batch, int branch) {
    const double started = seconds_now();
    show_stage("Building the edits");
    const bool is_built =
        batch_build(batch, &search->plan->setup, &search->outline, search->branches.helpers,
                    search->branches.helper_count, search->deadline);
    if (branch >= ROOTS)
        search->rebuild_seconds += seconds_now() - started;
    search->build_seconds = max_double(search->build_seconds, seconds_now() - started);
    return is_built;
}

/* By now the likeliest edits have shown which lines deserve the rarer ones first. */
static void focus(struct search *search) {
    g_autofree double *discounts = line_discounts(&search->suspicions);
    focus_batches(&search->edits, search->batches, discounts);
    search->is_focused = true;
}

static void take_turn(struct search *search, struct turn turn) {
    if (turn.batch->state == BATCH_UNBUILT && turn.batch->method != METHOD_REBUILT &&
        !search->is_focused) {
        focus(search);
        return;
    }
    struct branch *branch = &search->branches.items[turn.branch];
    size_t *done = &(turn.is_cross ? branch->crossed : branch->done)[turn.batch - search->batches];
    const size_t count = turn.is_cross ? search->branches.helper_count : turn.batch->count;
    const struct edit *const *edits =
        (turn.is_cross ? search->branches.helpers : turn.batch->edits) + *done;
    schedule_branch(&search->branches, turn.branch, &search->pool);
    if (branch->schedule.count == 0 ||
        (needs_building(turn.batch, branch) && !build(search, turn.batch, turn.branch))) {
        *done = count;
        return;
    }
    show_suspects(search,
                  turn.branch < ROOTS ? "Trying edits" : "Trying edits on top of one that helps");
    branch->schedule.wants_only_fixes =
        turn.is_cross || branch->schedule.base.count + 1 == MAX_FAULTS;
    const double started = seconds_now();
    const size_t scored = batch_score(
        turn.batch, &search->pool,
        &(struct chunk_plan){.schedule = &branch->schedule,
                             .edits = edits,
                             .count = count - *done,
                             .costliest = turn.is_cross ? FOR_EVER
                                                        : turn.runner_up + TURN_COST - turn.penalty,
                             .until = min_double(started + TURN_SECONDS, search->until),
                             .deadline = search->until + TURN_SECONDS / 2});
    branch->seconds += seconds_now() - started;
    if (turn.batch->method == METHOD_REBUILT)
        search->own_build_seconds += seconds_now() - started;
    *done += scored;
    for (size_t i = 0; i < scored; i++)
        take_score(search, turn, edits[i], score_in(turn.batch, i));
}

static bool mark_probes(struct search *search, struct mutants *mutants, struct error *trouble) {
    const struct marks marks =
        mark_original(mutants, &search->pool, seconds_now() + search->plan->seconds / 20);
    branches_open(&search->branches, &marks);
    weigh_coverage(&search->suspicions, &search->pool);
    show_suspects(search, "Finding edits");
    return search->suspicions.failing > 0 ||
           (!was_interrupted() && seconds_now() < search->until &&
            fail(trouble, "it fails only when it is built as the judge builds it, or too slowly"));
}

static bool blame_build(const struct search *search, struct error *trouble) {
    return seconds_now() < search->until && !was_interrupted() &&
           fail(trouble, "its edits could not be built together");
}

static bool survey(struct search *search, struct error *trouble) {
    search->unpruned = search->outline;
    search->outline = (struct outline){0};
    if (!mutants_open(&search->survey, &search->plan->setup, &search->unpruned, NULL, 0,
                      search->deadline))
        return blame_build(search, trouble);
    if (!mark_probes(search, &search->survey, trouble))
        return false;
    g_autofree bool *has_run = allocate((size_t)search->suspicions.line_count + 1);
    for (int line = 1; line <= search->suspicions.line_count; line++)
        has_run[line] = search->suspicions.lines[line].failing_runs > 0;
    outline_prune(&search->outline, &search->unpruned, has_run);
    return true;
}

static bool prepare(struct search *search, struct error *trouble) {
    const struct repair_plan *plan = search->plan;
    show_stage("Reading the source");
    if (!outline_read(&search->outline, &plan->setup.solution->program, plan->source->text,
                      trouble))
        return false;
    const bool surveys =
        !search->outline.dialect->switching || search->outline.line_count > LONG_SOURCE_LINES;
    if (surveys && !survey(search, trouble))
        return false;
    search->edits.outline = &search->outline;
    search->edits.deadline = seconds_now() + (search->until - seconds_now()) / 3;
    edits_find(&search->edits);
    plan_batches(&search->edits, search->batches);
    if (search->batches->count == 0)
        return fail(trouble, "it has nothing that small edits could change");
    if (!(build(search, search->batches, 0) || blame_build(search, trouble)) ||
        !(surveys || mark_probes(search, &search->batches->mutants, trouble)))
        return false;
    g_autofree double *discounts = coverage_discounts(&search->suspicions);
    reorder_batches(&search->edits, search->batches, discounts);
    const int known = search->pool.count;
    struct rng rng = rng_for(plan->stream.seed, 0);
    pool_widen(&search->pool, &rng); /* only now, so that the first lines do not wait for it */
    admit_newcomers(search, known);
    return true;
}

static bool may_go_on(const struct search *search) {
    return (!search->fix || !search->pool.problem->domain.generate) &&
           seconds_now() < search->until && !was_interrupted();
}

bool can_repair(const struct program *program, const struct finding *finding) {
    const enum verdict verdict = finding->trial.outcome.verdict;
    AUTO_BUFFER input = case_text(finding->problem, finding->trial.input);
    const bool hangs = input.length < SHORT_INPUT && is_over_a_limit(&finding->trial.outcome);
    return program->text && program->request.language->dialect &&
           (!diagnosis_of(finding).twin || verdict == VERDICT_WRONG_ANSWER) &&
           (hangs || (finding->expected.data &&
                      (verdict == VERDICT_WRONG_ANSWER || verdict == VERDICT_CRASH ||
                       verdict == VERDICT_NO_OUTPUT || verdict == VERDICT_FLAKY)));
}

struct repairs repair(const struct repair_plan *plan, struct finding *finding,
                      struct error *trouble) {
    const double started = seconds_now();
    g_autofree struct search *search = allocate(sizeof *search);
    search->plan = plan;
    search->finding = finding;
    search->pool.problem = finding->problem;
    search->suspicions = suspicions_for(plan->source, finding);
    search->deadline = started + plan->seconds;
    search->until = search->deadline - plan->seconds / 10;
    *trouble->text = '\0';
    show_stage("Making small cases");
    pool_fill(&search->pool, finding->trial.input, &plan->known, plan->stream,
              started + plan->seconds / 15);
    give_hints(&search->edits, finding, &search->pool);
    search->edits.may_overflow |= !plan->setup.is_clean;
    if (prepare(search, trouble))
        for (struct turn turn; may_go_on(search) && (turn = choose_turn(search)).batch;)
            take_turn(search, turn);
    show_stage(NULL);
    name_suspects(&search->suspicions, finding);
    if (finding->suspect_count == 0 && !*trouble->text && !was_interrupted())
        fail(trouble, "--explain-time ran out first");
    finding->fix_cases = search->fix_cases;
    finding->operators = search->operators;
    finding->explain_seconds = seconds_now() - started;
    finding->ran_out_of_time = !search->fix && seconds_now() >= search->until;
    finding->untested_reason = search->untested_reason;
    struct repairs repairs = {.is_unreproduced = search->suspicions.passing > 0 &&
                                                 search->suspicions.failing == 0};
    if (search->untested_reason)
        repairs.untested = search->fix;
    else if (search->fix)
        repairs.fix = search->fix;
    else
        repairs.partial_fix =
            settle_partial(&search->partial, &search->pool, &search->branches.items->schedule.marks,
                           search->deadline, &finding->partial);
    mutants_close(&search->survey);
    suspicions_free(&search->suspicions);
    outline_free(&search->unpruned);
    for (size_t i = 0; i < MAX_BATCHES; i++)
        batch_close(&search->batches[i]);
    edits_free(&search->edits);
    outline_free(&search->outline);
    pool_free(&search->pool);
    return repairs;
}
