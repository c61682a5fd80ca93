#include "gate/gate.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "domain/target/target.h"
#include "games/builtin.h"
#include "import/stored.h"
#include "run/languages/languages.h"

static bool is_learned(const char *path) {
    return is_in_corpus(path) && has_suffix(path, LEARNED_SUFFIX);
}

static bool has_other_invocation(const struct subject *subject, const struct stored *stored) {
    const json_t *record = json_object_get(stored->metadata, "target");
    if (!subject->add_invocation || !stored->metadata || !is_stored_finding(stored->path) ||
        is_of_revisions(record))
        return false;
    g_autofree char *root = root_of(stored->path);
    json_auto_t *renewed = record ? json_deep_copy(record) : json_object();
    subject->add_invocation(subject, renewed, root);
    return !json_equal(record, renewed);
}

/* Returns false if the finding is outdated, and the entry is left for the caller. */
static bool judge_entry(struct gate *gate, const struct stored *stored, bool updates,
                        struct entry *entry, struct error *error) {
    const double started = seconds_now();
    struct trial trial = {0};
    enum fit fit = try_stored(&gate->replayer, stored, entry, &trial, error);
    if (fit == FIT_FULLY && updates && has_other_invocation(gate->replayer.subject, stored))
        fit = FIT_OUTDATED;
    entry->tally.seconds = seconds_now() - started;
    const struct problem *problem = entry->tally.cases > 0 ? gate->replayer.subject->problem : NULL;
    if (problem)
        entry_set_group(entry, problem->name);
    if (problem && problem->files.add_notes)
        problem->files.add_notes(problem, &gate->ledger->notes);
    if (fit == FIT_FULLY && trial.outcome.verdict) {
        findings_add(&entry->findings, gate->replayer.subject, &trial)->path =
            strcmp(stored->path, "-") == 0 ? NULL : g_strdup(stored->path);
        gate->on_failure(gate, entry, &trial);
    }
    if (fit == FIT_FULLY)
        entry_settle(entry);
    else if (fit == FIT_UNKNOWN)
        entry_skip(entry, "%s", error->text);
    free(trial.input);
    return fit != FIT_OUTDATED;
}

static void refuse(const struct gate *gate, const char *path, struct entry *entry,
                   const char *change) {
    g_autofree char *command =
        is_in_corpus(path) ? gate->update_command(path, gate->context) : NULL;
    if (is_learned(path))
        entry_leave_out(entry, "Some learned inputs no longer fit their targets.");
    else if (command)
        entry_skip(entry, "%s.\nThis brings it up to date, or else retires it:\n  %s", change,
                   command);
    else
        entry_skip(entry, "%s", change);
}

/* A finding of check that does not name its solution has only the name that it was given by. */
static void name_solution(struct gate *gate, const char *path, json_t *metadata) {
    const char *name = text_at(metadata, "subject");
    g_autofree char *root = root_of(path);
    g_autofree char *beside = g_build_filename(root, "..", name, NULL);
    if (!problem_named(text_at(metadata, "problem")) || json_object_get(metadata, "solutions") ||
        strcmp(name, "core") == 0 || find_mistakes(name, &(struct mistake_set){0}))
        return;
    const char *source = access(name, F_OK) == 0 ? name : beside;
    if (language_of(name) && access(source, F_OK) == 0)
        json_object_set_new(metadata, "solutions",
                            json_pack("[{so si si}]", "source", path_record(root, source),
                                      "time_limit", 0, "memory_limit", 0));
    else if (!gate->replayer.command)
        entry_leave_out(
            ledger_owe(gate->ledger, "solution", path),
            "Some findings of `%s` do not say where it is, so they ran on the core alone.", name);
}

static bool is_left_out(struct gate *gate, const char *path) {
    g_autofree char *owner = owner_of_finding(path);
    if (!target_at(0) || !is_in_corpus(path))
        return false;
    if (is_learned(path) && !fuzzed_problem_named(owner))
        entry_leave_out(ledger_owe(gate->ledger, owner, path),
                        "The learned inputs of %s were left out, since no target has that name.",
                        owner);
    else if (fuzzed_problem_named(owner) && !is_chosen_target(gate->replayer.target_pattern, owner))
        entry_leave_out(ledger_owe(gate->ledger, owner, path), "--target leaves out %s.", owner);
    else if (is_learned(path) && target_named(owner) && !target_of(target_named(owner))->can_run)
        entry_leave_out(ledger_owe(gate->ledger, owner, path), "This processor cannot run %s.",
                        owner);
    else
        return false;
    return true;
}

static void judge_file(struct gate *gate, struct stored stored, bool updates) {
    struct error error;
    json_auto_t *metadata = stored.metadata = read_metadata(stored.path, &error);
    if (*error.text) {
        ledger_record(gate->ledger, "unreadable", stored.path, error.text);
        return;
    }
    name_solution(gate, stored.path, metadata);
    const json_t *solutions = solutions_in(&gate->replayer, metadata);
    const size_t count = gate->replayer.command ? 1 : MAX(json_array_size(solutions), 1);
    for (size_t i = 0; i < count; i++) {
        struct entry *entry = ledger_owe(gate->ledger, "unreadable", display_path(stored.path));
        stored.solution = json_array_get(solutions, i);
        if (judge_entry(gate, &stored, updates, entry, &error))
            continue;
        if (!updates || !is_in_corpus(stored.path) || is_learned(stored.path)) {
            refuse(gate, stored.path, entry, error.text);
            continue;
        }
        g_autofree char *path = update_finding(gate, stored.path, entry);
        if (path)
            judge_file(gate, (struct stored){.path = path}, false);
        return;
    }
}

void gate_file(struct gate *gate, const char *path, bool is_named) {
    if (!is_left_out(gate, path))
        judge_file(gate, (struct stored){.path = path, .is_named = is_named}, gate->updates);
}
