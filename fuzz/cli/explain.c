/* The last part of `check`: the suspect lines, the fix, and its patch. */
#include <stdlib.h>

#include "base/files.h"
#include "cli/checking.h"
#include "repair/patch.h"
#include "repair/repair.h"

static bool write_patch(const struct solution *solution, const char *fix, struct error *error) {
    const char *source = solution->request.source;
    struct buffer saved = {0};
    struct buffer resaved = {0};
    struct buffer patch = {0};
    bool is_written = read_file(source, LARGE_FILE_BYTES, &saved, error) &&
                      (resave(&saved, solution->program.text, fix, &resaved) ||
                       fail(error, "%s: the fix cannot be written in its encoding", source));
    if (is_written) {
        add_diff(source, &saved, &resaved, 3, &patch);
        is_written = write_bytes(solution->check->options->patch, &patch, WRITE_QUICKLY, error);
    }
    buffer_free(&saved);
    buffer_free(&resaved);
    buffer_free(&patch);
    return is_written;
}

static char *shown_diff(const struct program *program, const char *fix) {
    struct buffer texts[2] = {{0}, {0}};
    struct buffer diff = {0};
    buffer_add_text(&texts[0], program->text);
    buffer_add_text(&texts[1], fix);
    add_diff(program->name, &texts[0], &texts[1], 1, &diff);
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    return diff.data;
}

void explain_solution(struct solution *solution) {
    struct check *check = solution->check;
    const struct options *options = check->options;
    struct finding *finding =
        solution->findings.count ? &solution->findings.items[solution->findings.count - 1] : NULL;
    const struct program *program = program_under_test(solution);
    const bool is_of_local_file = solution->redirected.builds && solution->findings.count == 1;
    if (!finding || options->explain_seconds <= 0 || was_interrupted() || is_of_local_file ||
        !can_repair(program, finding))
        return;
    bool needs_sanitizers = false;
    for (size_t i = 0; i < solution->findings.count; i++)
        needs_sanitizers |= solution->findings.items[i].trial.outcome.fault.needs_sanitizers;
    const struct repair_plan plan = {
        {program, solution->mode & MODE_OVERLOOK_PRINTS,
         needs_sanitizers && finding->trial.outcome.verdict == VERDICT_CRASH,
         may_hang(&finding->trial.outcome), options->jobs},
        check->known,
        options->stream.seed,
        options->explain_seconds};
    struct error error;
    tell("Looking for the faulty line of %s, for up to %g s", program->name,
         options->explain_seconds);
    char *fix = repair(&plan, finding, &error);
    if (*error.text)
        add_note(&check->notes, "No edits of %s could be tried: %s.", program->name, error.text);
    finding->diff = fix ? shown_diff(&solution->program, fix) : NULL;
    if (solution->is_shown && !wants_json(options))
        print_explanation(finding);
    if (options->patch && !fix)
        add_note(&check->notes, "There is no fix, so no patch was written.");
    else if (options->patch && !write_patch(solution, fix, &error))
        add_note(&check->notes, "The patch was not written: %s", error.text);
    free(fix);
}
