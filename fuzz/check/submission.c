/* One solution under a check: building it, and searching for its failure. */
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/process.h"
#include "base/terminal.h"
#include "check/check.h"
#include "check/climb.h"
#include "check/covering.h"
#include "games/triage.h"
#include "run/languages/languages.h"
#include "search/executor.h"
#include "search/triage/investigation.h"

enum { LOCAL_FILE_SAMPLES = 4 };
static const double MOST_SECONDS = 60;

const struct solution *solution_under_test(const struct submission *submission) {
    return program_is_open(&submission->redirected.program) ? &submission->redirected
                                                            : &submission->solution;
}

static void note(struct submission *submission, const char *text) {
    const bool is_named = submission->check->plan.is_table;
    add_note(&submission->check->ledger->notes, "%s%s%s",
             is_named ? submission->solution.program.name : "", is_named ? ": " : "", text);
}

static void note_all(struct submission *submission, const struct strings *texts) {
    for (size_t i = 0; i < texts->count; i++)
        note(submission, texts->items[i]);
}

static void hand_over(struct finding *finding, void *context) {
    const struct submission *submission = context;
    if (!submission->listing)
        submission->check->plan.on_finding(submission, finding);
}

static void look_closer_and_hand_over(struct finding *finding, void *context) {
    try_as_twin(solution_under_test(context), finding);
    hand_over(finding, context);
}

/* An accepted submission's own answer goes to the vote first. */
static bool blames_oracle(const struct trial *trial, void *context) {
    struct submission *submission = context;
    return (!is_accepted(submission) || trial->outcome.verdict == VERDICT_UNJUDGED) &&
           blame_reference(submission, trial);
}

/* A file counts as read only if the program keeps failing, and does otherwise once the file is
 * standard input. That leaves alone an opening that the judge's macros switch off. */
static bool depends_on_file(struct submission *submission, struct trial *failure) {
    const struct check *check = submission->check;
    struct rng rng = rng_for(0, 0);
    struct error ignored;
    g_autofree struct test_case *input = case_new(check->problem);
    bool differs = false;
    int passes = 0; /* one may be luck */
    for (size_t i = 0; i < LOCAL_FILE_SAMPLES && passes <= 1; i++) {
        struct outcome other;
        if (i < check->known.count)
            case_copy(check->problem, input, check->known.items[i]);
        else if (!check->problem->domain.generate ||
                 check->problem->domain.generate(check->problem, &rng, 0, input, &ignored) !=
                     REPLY_YES)
            continue;
        const unsigned mode = MODE_FRESH | MODE_HURRY;
        struct outcome own;
        if (!execute_once(&submission->solution.subject, input, mode, &own))
            break;
        passes += !own.verdict;
        if (own.verdict && !differs &&
            execute_once(&submission->redirected.subject, input, mode, &other) &&
            (differs = !same_failure(&other, &own) ||
                       strcmp(other.answers.actual, own.answers.actual) != 0)) {
            case_copy(check->problem, failure->input, input);
            failure->outcome = own;
        }
    }
    return differs && passes <= 1;
}

static bool uses_named_files(const struct submission *submission) {
    const struct program *program = &submission->solution.program;
    const struct stream_names *named = submission->check->problem->stream_names;
    struct stream_names own = {0};
    bool uses_any = false;
    find_stream_names(program->request.language, program->text, &own);
    for (size_t i = 0; named && i < named->inputs.count; i++)
        uses_any |=
            strings_contain(&own.inputs, named->inputs.items[i]) ||
            code_has(program->request.language->lexicon, program->text, named->inputs.items[i]);
    strings_free(&own.inputs);
    strings_free(&own.outputs);
    return uses_any;
}

static void look_for_local_file(struct submission *submission) {
    const struct program *program = &submission->solution.program;
    g_autofree struct test_case *input = case_new(submission->check->problem);
    struct trial failure = {.input = input};
    struct error ignored;
    int line = 0;
    g_autofree char *text = with_standard_streams(program->request.language, program->text, &line);
    struct program_request request = edited_request(program, text, 0);
    request.is_confined = false; /* it is still the user's own */
    if (!text || uses_named_files(submission) ||
        !solution_open_edited(&submission->redirected, &submission->solution, &request, &ignored) ||
        !depends_on_file(submission, &failure)) {
        program_close(&submission->redirected.program);
        return;
    }
    const struct fault fault = failure.outcome.fault;
    SET_TEXT(failure.outcome.fault.detail,
             "It uses a local file (%s:%d) in place of a standard stream. Its logic is tested with "
             "that line pointed at the stream. If the judge wants files, give --input-file and "
             "--output-file.\n%s",
             program->source_name, line, fault.detail);
    failure.outcome.fault.line = line;
    struct finding *finding =
        findings_add(&submission->entry->findings, &submission->solution.subject, &failure);
    finding_save(finding, &submission->solution.subject, submission->check->plan.corpus);
    hand_over(finding, submission);
}

void skip_unbuilt(struct submission *submission, const char *cause) {
    entry_skip(submission->entry, "%s", cause);
    if (submission->check->plan.is_table)
        add_note(&submission->check->ledger->notes,
                 "--except PATTERN leaves out on purpose what cannot be built here.");
}

bool open_submission(struct submission *submission) {
    const struct check *check = submission->check;
    const struct program *program = &submission->solution.program;
    struct error error;
    submission->mode = MODE_SANITIZE;
    show_stage("Building");
    const bool is_open = submission->is_built = solution_open(
        &submission->solution, check->problem, submission->request, check->plan.limits, &error);
    if (!is_open)
        skip_unbuilt(submission, error.text);
    if (is_open && !submission->listing)
        note_all(submission, &program->notes);
    if (is_open && program->text && !submission->listing && !check->plan.audits)
        look_for_local_file(submission);
    show_stage(NULL);
    return is_open;
}

static void note_how_it_went(struct submission *submission) {
    static const struct {
        unsigned notice;
        const char *text;
    } notices[] = {
        {NOTICE_LEADING_BLANKS,
         "The output starts with blank space. That is accepted here, but a judge may refuse it."},
        {NOTICE_OTHER_SPACING,
         "Its spaces or line breaks differ from the right answer's. That is accepted here; if they "
         "matter, give --compare lines, or --compare exact."},
        {NOTICE_BUSY_MACHINE,
         "The machine is busy, so runs waited for a core. Time limits count only processor time."},
        {NOTICE_UNSANITIZED,
         "Some sanitized runs failed with no report, so sanitizers were off for those."}};
    const struct tally *tally = &submission->entry->tally;
    const struct findings *findings = &submission->entry->findings;
    const struct outcome *last =
        findings->count ? &findings->items[findings->count - 1].trial.outcome : NULL;
    char text[200];
    if (submission->check->problem->oracle.has_no_answers) {
        note(submission, "There is no --reference, so only crashes and limits were looked for.");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(notices); i++)
        if (tally->notices & notices[i].notice)
            note(submission, notices[i].text);
    if (tally->dropped[DROP_NO_ANSWER] > 0)
        note(
            submission,
            "Some inputs had no right answer in time. Those were run only for crashes and limits.");
    if (tally->core_failed && submission->check->plan.problem.builtin)
        note(submission,
             "sharkfuzz's own core failed while making cases, so the rest were weaker ones.");
    SET_TEXT(text, "Of the %" PRIu64 " cases that were run, %" PRIu64 " passed.", tally->cases,
             tally->cases - min_size(tally->failures, tally->cases));
    if (last && is_overrun(last))
        note(submission, text);
    const bool has_tested_logic =
        !last || last->verdict == VERDICT_BAD_OUTPUT || last->fault.needs_sanitizers ||
        (program_is_open(&submission->redirected.program) && findings->count == 1);
    SET_TEXT(text, "Only %" PRIu64 " %s compared, which says little about its logic.%s",
             tally->compared, tally->compared == 1 ? "input was" : "different inputs were",
             !submission->check->problem->domain.generate ? " There is nothing to make more with."
             : submission->check->plan.cases || tally->cases > 2 * tally->compared
                 ? ""
                 : " Give it more --time.");
    if (has_tested_logic && tally->compared > 0 && !meets_floor(tally) && !*tally->trouble)
        note(submission, text);
}

/* Features do more than coverage would, and one that is listed as wrong is not slow. */
static struct scout *scout_for(const struct submission *submission) {
    if (submission->check->problem->domain.observe)
        return NULL;
    if (!submission->listing || submission->listing->grades != GRADE_WRONG)
        return climbing_scout(submission->solution.limits.cpu_seconds);
    return g_memdup2(&(struct scout){.extra_mode = cover_now_and_then}, sizeof(struct scout));
}

void search_submission(struct submission *submission, struct case_list cases, bool generates) {
    const struct check *check = submission->check;
    const struct check_plan *wanted = &check->plan;
    const bool has_floor = generates && wanted->has_floor && check->problem->domain.generate &&
                           submission->entry->demand == DEMAND_COMPARISON;
    AUTO_STRINGS notes = {0};
    struct investigation_plan plan = {
        .campaign = {.subject = &solution_under_test(submission)->subject,
                     .stream = wanted->stream,
                     .known = cases,
                     .cases = generates ? wanted->cases : cases.count,
                     .required = generates && !submission->listing ? check->required : cases.count,
                     .deadline = seconds_now() + wanted->seconds,
                     .jobs = wanted->problem.jobs,
                     .mode = submission->mode,
                     .scout = scout_for(submission),
                     .show_progress = wanted->show_progress},
        .goal = GOAL_WRONG_LOGIC,
        .seconds = wanted->seconds,
        .most_seconds = has_floor ? MOST_SECONDS : 0,
        .seeds = check->seeds,
        .corpus = wanted->corpus,
        .defers_saving = submission->listing != NULL,
        .triage = triage_and_diagnose,
        .notes = &notes,
        .blames_oracle = blames_oracle,
        .on_finding = look_closer_and_hand_over,
        .context = submission};
    struct tally *tally = &submission->entry->tally;
    const struct tally earlier = *tally;
    plan.campaign.stream.ancestors = check->given;
    struct investigation *investigation = investigation_start(&plan, submission->entry);
    while (investigation_take_turn(investigation, FOR_EVER))
        continue;
    submission->mode = investigation_finish(investigation);
    submission->entry->demand = has_floor ? DEMAND_FLOOR : submission->entry->demand;
    free(plan.campaign.scout);
    show_stage(NULL);
    note_all(submission, &notes);
    if (!generates)
        *tally = earlier;
    else if (!submission->listing)
        note_how_it_went(submission);
}
