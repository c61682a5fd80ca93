#include "cli/checking.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/process.h"
#include "runner/language.h"
#include "runner/source.h"
#include "subject/executor.h"
#include "triage/investigation.h"
#include "triage/triage.h"

enum { FEW_CASES = 100, LOCAL_FILE_SAMPLES = 4 };

const struct program *program_under_test(const struct solution *solution) {
    return solution->redirected.builds ? &solution->redirected : &solution->program;
}

/* Among several solutions, a note says whose it is. */
static void note(struct solution *solution, const char *text) {
    add_note(&solution->check->notes, "%s%s%s", solution->is_shown ? "" : solution->program.name,
             solution->is_shown ? "" : ": ", text);
}

static void announce(const struct trial *failure, void *context) {
    const struct solution *solution = context;
    const struct answers *answers = &failure->outcome.answers;
    const struct case_preview preview = case_preview(solution->check->problem, failure->input);
    if (failure->outcome.verdict == VERDICT_WRONG_ANSWER && !solution->check->is_custom)
        tell("Found a wrong answer (%s, not %s) on %s; shrinking it", answers->actual,
             answers->expected, preview.text);
    else
        tell("Found a failure (%s) on %s", verdict_name(failure->outcome.verdict), preview.text);
    show_stage("Confirming and shrinking");
}

static void note_close_call(const struct trial *overrun, void *context) {
    struct solution *solution = context;
    char *text = format_text("It went over the %s limit on %s once, but not when run again. It may "
                             "be close to that limit.",
                             overrun->outcome.verdict == VERDICT_TIMEOUT ? "time" : "memory",
                             case_preview(solution->check->problem, overrun->input).text);
    note(solution, text);
    free(text);
}

static void add_option(struct buffer *line, const char *name, const char *value) {
    if (!value)
        return;
    add_shell_word(line, name);
    add_shell_word(line, value);
}

static char *rerun_command(const struct solution *solution, const struct finding *finding) {
    const struct options *options = solution->check->options;
    const struct given_parts *parts = &options->parts;
    struct buffer line = {0};
    add_shell_word(&line, options->self);
    add_shell_word(&line, "check");
    if (options->problem || parts->folder)
        add_shell_word(&line, parts->folder ? parts->folder : options->problem->name);
    add_option(&line, "--reference", parts->reference);
    add_option(&line, "--validator", parts->validator);
    add_option(&line, "--checker", parts->checker);
    for (size_t i = 0; i < parts->generators.count; i++)
        add_option(&line, "--generator", parts->generators.items[i]);
    for (size_t i = 0; i < parts->inputs.count; i++)
        add_option(&line, "--input", parts->inputs.items[i]);
    add_option(&line, "--corpus", options->corpus);
    if (parts->tolerance > 0)
        buffer_format(&line, " --tolerance %g", parts->tolerance);
    if (!finding->path)
        buffer_format(&line, " --seed %" PRIu64, options->stream.seed);
    if (options->given & WITH(TIME_LIMIT))
        buffer_format(&line, " --time-limit %g", options->time_limit);
    if (options->given & WITH(MEMORY_LIMIT))
        buffer_format(&line, " --memory-limit %ld", options->memory_limit_mb);
    if (options->command)
        buffer_format(&line, " -- %s", solution->program.name);
    else
        add_shell_word(&line, solution->program.name);
    return line.data;
}

static void keep_finding(struct finding *finding, void *context) {
    const struct solution *solution = context;
    const struct check *check = solution->check;
    const char *remark =
        check->is_custom ? custom_remark(check->problem, finding->trial.input) : NULL;
    char sentence[256];
    show_stage(NULL);
    if (finding->twin) {
        SET_TEXT(sentence,
                 "It is right for %s, the twin of this problem on another judge. If that is the "
                 "one you mean, check it as %s.",
                 finding->twin->name, finding->twin->name);
        finding->diagnosis.situations = 0;
        remark = sentence;
    } else if (finding->diagnosis.is_constant) {
        SET_TEXT(sentence, "It printed %.40s on every input.",
                 finding->trial.outcome.answers.actual);
        remark = sentence;
    }
    if (remark)
        add_detail(&finding->trial.outcome, remark);
    finding_save(finding, check->corpus);
    finding->reproduce = rerun_command(solution, finding);
    if (solution->is_shown)
        present_finding(check->options, finding);
    else
        add_commands(check->options, finding);
}

/* A file counts as read only if the program keeps failing, and does otherwise once the file is
 * standard input. That leaves alone an opening that the judge's macros switch off. */
static bool depends_on_file(struct solution *solution, struct trial *failure) {
    const struct check *check = solution->check;
    struct rng rng = rng_for(0, 0);
    struct error ignored;
    struct test_case *input = case_new(check->problem);
    bool differs = false;
    int passes = 0; /* one may be luck */
    for (size_t i = 0; i < LOCAL_FILE_SAMPLES && passes <= 1; i++) {
        struct outcome other;
        if (i < check->known.count)
            case_copy(check->problem, input, check->known.items[i]);
        else if (!check->problem->generate ||
                 check->problem->generate(check->problem, &rng, 0, input, &ignored) != REPLY_YES)
            continue;
        const unsigned mode = MODE_FRESH | MODE_HURRY;
        struct outcome own;
        if (!execute_once(&solution->program.subject, input, mode, &own))
            break;
        passes += !own.verdict;
        if (own.verdict && !differs &&
            execute_once(&solution->redirected.subject, input, mode, &other) &&
            (differs = !same_failure(&other, &own) ||
                       strcmp(other.answers.actual, own.answers.actual) != 0)) {
            case_copy(check->problem, failure->input, input);
            failure->outcome = own;
        }
    }
    free(input);
    return differs && passes <= 1;
}

static void look_for_local_file(struct solution *solution) {
    const struct program *program = &solution->program;
    char *code = without_comments(program->text, program->language->syntax == SYNTAX_PYTHON);
    struct program_request request = program->request;
    struct trial failure = {case_new(solution->check->problem)};
    struct error ignored;
    int line = 0;
    char *text = with_standard_streams(program->text, code, &line);
    request.text = text;
    if (text && program_open(&solution->redirected, &request, &ignored) &&
        depends_on_file(solution, &failure)) {
        const struct fault fault = failure.outcome.fault;
        SET_TEXT(failure.outcome.fault.detail,
                 "It uses a local file (%s:%d) in place of a standard stream. Its logic is tested "
                 "with that line pointed at the stream.\n%s",
                 program->source_name, line, fault.detail);
        failure.outcome.fault.line = line;
        keep_finding(findings_add(&solution->findings, &program->subject, &failure), solution);
    } else {
        program_close(&solution->redirected);
    }
    solution->redirected.request.text = NULL;
    free(failure.input);
    free(text);
    free(code);
}

bool open_solution(struct solution *solution) {
    solution->request.problem = solution->check->problem;
    solution->mode = MODE_SANITIZE;
    solution->plan.subject = &solution->program.subject;
    show_stage("Building");
    const bool is_open = program_open(&solution->program, &solution->request, &solution->error);
    if (is_open) /* an earlier way to build it may have failed */
        *solution->error.text = '\0';
    for (size_t i = 0; is_open && i < solution->program.notes.count; i++)
        note(solution, solution->program.notes.items[i]);
    if (is_open && solution->program.text)
        look_for_local_file(solution);
    show_stage(NULL);
    return is_open;
}

static void note_how_it_went(struct solution *solution) {
    static const struct {
        unsigned notice;
        const char *text;
    } notices[] = {
        {NOTICE_LEADING_BLANKS,
         "The output starts with blank space. That is accepted here, but a judge may refuse it."},
        {NOTICE_BUSY_MACHINE,
         "The machine is busy, so runs waited for a core. Time limits count only processor time."},
        {NOTICE_UNSANITIZED,
         "Some sanitized runs failed with no report, so sanitizers were off for those."},
        {NOTICE_NO_ORACLE,
         "Some inputs had no right answer in time. Those were run only for crashes and limits."}};
    const struct tally *tally = &solution->tally;
    const struct options *options = solution->check->options;
    const struct findings *findings = &solution->findings;
    const struct outcome *last =
        findings->count ? &findings->items[findings->count - 1].trial.outcome : NULL;
    char text[200];
    for (size_t i = 0; i < COUNT_OF(notices); i++)
        if (tally->notices & notices[i].notice)
            note(solution, notices[i].text);
    if (tally->core_failed && !solution->check->is_custom)
        note(solution,
             "sharkfuzz's own core failed while making cases, so the rest were weaker ones.");
    SET_TEXT(text, "Of the %" PRIu64 " cases that were run, %" PRIu64 " passed.", tally->cases,
             tally->cases - min_size(tally->failures, tally->cases));
    if (last && is_overrun(last))
        note(solution, text);
    const bool has_tested_logic = !last || last->verdict == VERDICT_BAD_OUTPUT ||
                                  last->fault.needs_sanitizers ||
                                  (solution->redirected.builds && findings->count == 1);
    SET_TEXT(text, "Only %" PRIu64 " cases were run, which says little about its logic.%s",
             tally->cases,
             !solution->check->problem->generate ? " There is nothing to make more with."
             : options->cases                    ? ""
                                                 : " Give it more --time.");
    if (has_tested_logic && tally->cases < FEW_CASES)
        note(solution, text);
}

void search_solution(struct solution *solution, const struct case_list *first, double seconds) {
    const struct check *check = solution->check;
    const struct options *options = check->options;
    const struct program *program = program_under_test(solution);
    struct program twin = *program;
    struct case_list cases = {0};
    twin.subject.problem = check->problem->twin;
    case_list_add_all(&cases, check->problem, first);
    if (seconds > 0)
        case_list_add_all(&cases, check->problem, &check->known);
    const struct investigation_plan plan = {
        .campaign = {.subject = &program->subject,
                     .stream = options->stream,
                     .known = cases,
                     .seeds = check->seeds,
                     .cases = seconds > 0 ? options->cases : cases.count,
                     .jobs = options->jobs,
                     .mode = solution->mode,
                     .show_progress = show_tally},
        /* Given inputs are all run, if there are no others. */
        .seconds = seconds > 0 && (check->problem->generate || (options->given & WITH(TIME)))
                       ? seconds
                       : FOR_EVER,
        .twin = check->problem->twin ? &twin.subject : NULL,
        .on_failure = announce,
        .on_unconfirmed_overrun = note_close_call,
        .on_finding = keep_finding,
        .context = solution};
    const struct tally tally = investigate(&plan, &solution->findings, &solution->mode);
    show_stage(NULL);
    case_list_free(&cases);
    if (seconds <= 0)
        return;
    solution->tally = tally;
    if (!*tally.trouble && tally.cases == 0 && solution->findings.count == 0 && !was_interrupted())
        SET_TEXT(solution->tally.trouble, "no case could be run");
    note_how_it_went(solution);
}

void close_solution(struct solution *solution) {
    program_close(&solution->program);
    program_close(&solution->redirected);
    findings_free(&solution->findings);
}
