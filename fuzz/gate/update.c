/* Brings a finding that no longer fits up to date, or retires it. */
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "base/terminal.h"
#include "gate/gate.h"
#include "import/stored.h"

/* Makes the files those of the case as it runs now. */
static void take_case(const struct replayer *replayer, const struct stored *stored,
                      const struct trial *trial, const char *root, struct finding_files *files) {
    const struct test_case *input = trial->input;
    const struct subject *subject = replayer->subject;
    const struct problem *problem = subject->problem;
    const bool judges_itself =
        subject == &replayer->solution.subject && replayer->solution.is_reference;
    json_t *record =
        stored->solution ? stored->solution : json_object_get(files->metadata, "target");
    buffer_free(&files->input);
    files->input = case_text(problem, input);
    if (!judges_itself && files->answer.data &&
        case_answer(problem, input, EFFORT_FINAL, &files->answer, &(struct error){""}) != REPLY_YES)
        buffer_free(&files->answer);
    if (!files->metadata)
        files->metadata = plain_metadata(subject);
    json_object_set_new(files->metadata, "problem", json_text(problem->name));
    if (!was_watched(stored, &trial->outcome, &(struct error){""}))
        json_object_set_new(files->metadata, "fault", json_null());
    if (!record)
        add_setup(files->metadata, subject, root);
    if (!record || replayer->command || is_of_revisions(record))
        return;
    add_build(record, subject->flags);
    if (subject->add_invocation)
        subject->add_invocation(subject, record, root);
    json_object_set_new(record, "source", path_record(root, subject->source));
}

/* The user vouches for it, so it only has to run whole. */
static enum fit renew(struct replayer *replayer, const char *path, const char *root,
                      struct finding_files *files, struct error *error) {
    json_t *solutions = solutions_in(replayer, files->metadata);
    enum fit fit = FIT_FULLY;
    for (size_t i = MAX(json_array_size(solutions), 1); fit == FIT_FULLY && i-- > 0;) {
        const struct stored stored = {.path = path,
                                      .metadata = files->metadata,
                                      .solution = json_array_get(solutions, i),
                                      .is_trusted = true};
        struct trial trial = {0};
        fit = try_stored(replayer, &stored, &(struct entry){0}, &trial, error);
        if (fit == FIT_FULLY) {
            take_case(replayer, &stored, &trial, root, files);
        } else if (fit == FIT_OUTDATED && json_array_size(solutions) > 1) {
            json_array_remove(solutions, i); /* it is still a finding of the others */
            fit = FIT_FULLY;
        }
        free(trial.input);
    }
    return fit;
}

/* The old files go only once the new ones are there. */
static char *replace_files(const char *root, const struct finding_files *files,
                           const struct strings *old_files, struct error *error) {
    g_autofree char *folder = regressions_folder(root, text_at(files->metadata, "problem"));
    g_autofree char *retired = g_path_get_dirname(old_files->items[1]);
    char *path = store_finding(folder, files, error);
    for (char **move = old_files->items; move < old_files->items + old_files->count; move += 2)
        if (path)
            unlink(move[1]);
        else
            rename(move[1], move[0]);
    rmdir(retired);
    return path;
}

char *update_finding(struct gate *gate, const char *path, struct entry *entry) {
    g_autofree char *root = root_of(path);
    struct finding_files files = {0};
    AUTO_STRINGS moved = {0};
    struct error error;
    struct error cause;
    char *renewed = NULL;
    enum fit fit = FIT_OUTDATED;
    if (read_finding_files(path, &files, &error))
        fit = renew(&gate->replayer, path, root, &files, &error);
    g_clear_pointer(&files.name, free);
    *entry = (struct entry){.group = entry->group, .name = entry->name, .demand = DEMAND_NOTHING};

    if (fit == FIT_UNKNOWN)
        entry_skip(entry, "%s", error.text);
    else if (!retire_finding(path, &moved, &cause) ||
             (fit == FIT_FULLY && !(renewed = replace_files(root, &files, &moved, &cause))))
        entry_skip(entry, "%s", cause.text);
    else if (renewed)
        add_note(&gate->ledger->notes, "%s was brought up to date, as %s.", path, renewed);
    else
        add_note(&gate->ledger->notes, "%s was retired, as %s.", path,
                 moved.items[moved.count - 1]);
    entry_settle(entry);
    finding_files_free(&files);
    return renewed;
}
