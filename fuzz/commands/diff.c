#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/process.h"
#include "commands/session.h"
#include "diff/plan.h"
#include "diff/verdicts.h"
#include "diff/writing.h"
#include "import/database.h"
#include "judge/targets.h"
#include "run/scratch.h"
#include "store/metadata.h"

#define PLAN_FILE "plan.json"

static struct verdicts verdicts;

static bool read_revisions(const struct options *options, struct project *project,
                           struct error *error) {
    const char *old = options->operands[0];
    const bool is_path = access(old, F_OK) == 0;
    const bool is_one_file = is_path && !is_folder(old) && options->functions.count > 0;
    int first_source = is_path && options->operand_count > 1 ? 2 : 1;
    if (is_path && options->operand_count == 1 && !is_one_file)
        return fail(error,
                    "%s is a file or a folder, so the new one must follow it. If it is meant as a "
                    "revision, write %s^{tree}",
                    old, old);
    const char *new = options->operands[first_source - 1];
    if (is_path && !is_folder(new) && !is_header(new) && !is_target_source(new))
        return fail(error, "%s is no C source, header or folder", new);
    if (is_path && !is_folder(new))
        strings_add(&project->named, new);
    while (first_source < options->operand_count)
        strings_add(&project->named, options->operands[first_source++]);
    return is_path ? read_paths(old, new, &project->revisions, error)
                   : read_git_revision(old, project->folder, &project->revisions, error);
}

static bool open_project(const struct options *options, struct project *project,
                         struct error *error) {
    g_autofree char *here = full_path(".");
    setenv("PWD", here, 1); /* or clang would name files by a link that led here */
    strings_add_all(&project->flags, (const char *const *)options->target_flags);
    if (options->operand_count == 0)
        return fail(error, "diff needs the old side: a revision such as HEAD, a file or a folder");
    return read_revisions(options, project, error) &&
           (!options->database ||
            read_database(options->database, &options->entry_patterns, &project->known, error)) &&
           project_open(project, error);
}

static void conclude(const struct options *options, const struct session *session, json_t *keys) {
    json_auto_t *changes = settle_changes(&verdicts);
    struct ledger *ledger = verdicts.ledger;
    const json_t *assumed = json_object_get(verdicts.plan, "assumed");
    const bool is_idle = ledger_count(ledger, STANDING_LEFT_OUT) == ledger->count;
    const bool is_unchanged = ledger->count == 0;
    if (is_idle)
        ledger_record(ledger, "sharkfuzz", "no code changed", NULL);
    json_object_update_new(keys, json_pack("{sO sO}", "changes", changes, "assumed", assumed));
    for (size_t i = 0; !wants_json(options) && session && i < session->count; i++) {
        const struct entry *entry = session->rounds[i].entry;
        print_target_of_diff(options->engine ? entry->group : entry->name, entry,
                             json_object_get(assumed, entry->group));
    }
    for (size_t i = 0; !wants_json(options) && i < json_array_size(changes); i++)
        print_change(json_array_get(changes, i));
    fflush(stdout);
    publish(options, ledger, keys);
    if (!wants_json(options) && session)
        print_last_line(session);
    else if (!wants_json(options) && is_idle)
        printf("%sNo code changed%s%s\n", style_of(ledger),
               is_unchanged ? "." : ", but for what was left out.", style(STYLE_PLAIN));
}

static bool emit_targets(const struct options *options, const struct changes *changes,
                         struct error *error) {
    g_autofree char *folder = g_path_get_dirname(options->emit);
    json_auto_t *assumed = json_object();
    g_autofree char *text = write_targets(changes, NULL, folder, assumed);
    if (access(options->emit, F_OK) == 0)
        return fail(error, "%s is there already: remove it, or name another file", options->emit);
    if (!write_file(options->emit, text, WRITE_QUICKLY, error))
        return false;
    if (wants_json(options))
        print_json(json_pack("{so sO}", "file", json_text(options->emit), "assumed", assumed));
    else
        tell("%s has %zu target%s. To run it, name it as a source in place of --emit.",
             options->emit, json_object_size(assumed), json_object_size(assumed) == 1 ? "" : "s");
    return true;
}

/* Returns only if there is nothing to run, or it fails. */
static bool run_changes(const struct options *options, struct project *project,
                        const struct changes *changes, struct error *error) {
    struct host_plan host = host_plan_of(options);
    json_auto_t *plan = make_plan(project, changes, &host, error);
    g_autofree char *path = format_text("%s/" PLAN_FILE, project->folder);
    g_autofree char *text = json_dumps(plan, 0);
    const bool is_over = plan && json_object_size(json_object_get(plan, "files")) == 0;
    host.folder = (char *)project->folder;
    verdicts.plan = plan;
    if (plan)
        owe_changes(&verdicts);
    if (is_over)
        conclude(options, NULL, json_pack("{si}", "cases", 0));
    else if (plan && write_file(path, text, WRITE_QUICKLY, error))
        become_host(&host, options->whole_line, error);
    units_free(&host.units);
    units_free(&host.old_units);
    return is_over;
}

static void prepare(const struct options *options, struct ledger *ledger) {
    struct error error;
    const struct change_request request = {.functions = options->functions,
                                           .exceptions = options->exceptions,
                                           .tolerance = options->parts.comparison.tolerance};
    g_autofree char *folder = scratch_folder(&error);
    struct project project = {
        .folder = folder, .is_always_read = options->functions.count > 0, .jobs = options->jobs};
    struct symbols symbols;
    struct changes changes = {.symbols = &symbols, .request = &request};
    show_stage("Reading the revisions");
    bool is_done = folder && open_project(options, &project, &error);
    show_stage(NULL);
    g_autofree char *lacking =
        project.lacking_flags.items ? g_strjoinv(" ", project.lacking_flags.items) : NULL;
    if (lacking)
        tell("Note: clang lacks these flags of the database, which were left out: %s", lacking);
    if (is_done) {
        symbols_open(&symbols, &project);
        is_done = find_changes(&changes, &error) &&
                  (options->emit ? emit_targets(options, &changes, &error)
                                 : run_changes(options, &project, &changes, &error));
        changes_free(&changes);
        symbols_close(&symbols);
    }
    if (!is_done || options->emit)
        end_task(options, ledger, is_done, &error);
    project_close(&project);
}

/* The rest runs in the targets' own program. */

static const struct options *host_options;

/* Its finding is replayed on a program of its own file, so that needs what the others include. */
static void add_invocation(const struct subject *subject, json_t *record, const char *root) {
    const json_t *files = json_object_get(verdicts.plan, "files");
    const bool has_users_targets = is_set(verdicts.plan, "has_users_targets");
    struct options options = *host_options;
    AUTO_STRINGS sources = {0};
    AUTO_BUFFER text = {0};
    for (size_t i = 0; i < options.units.count; i++) {
        const char *path = options.units.items[i].path;
        const bool is_targets = json_object_get(files, path) != NULL;
        if (is_targets && !has_users_targets && !is_same_file(path, subject->source))
            path = text_at(files, path);
        else if (is_targets && !has_users_targets)
            continue;
        if (*path &&
            (!options.database || (is_targets && has_users_targets) || is_operand(&options, path)))
            strings_add(&sources, path);
    }
    options.target_sources = sources;
    json_t *invocation = invocation_of(&options, root);
    json_object_set_new(invocation, "compares", json_true());
    json_object_set_new(record, "invocation", invocation);
    json_object_del(record, "builds");
    if (has_users_targets ||
        !read_file(subject->source, LARGE_FILE_BYTES, &text, &(struct error){""}))
        return;
    json_object_set_new(invocation, "targets", json_text(text.data));
    json_object_set_new(record, "source", path_record(root, "."));
}

static void present(struct finding *finding, void *context) {
    const struct options *options = ((const struct session *)context)->options;
    struct buffer command = {0};
    add_shell_word(&command, options->self);
    add_shell_word(&command, "replay");
    add_shell_word(&command, finding->path ? finding->path : "FILE");
    finding->reproduce = command.data;
    if (options->explain_seconds > 0)
        name_changed_lines(&verdicts, finding);
    present_finding(options, finding);
    if (!wants_json(options))
        print_explanation(finding);
}

static void search(const struct options *given, struct ledger *ledger) {
    g_autofree char *folder = own_folder();
    g_autofree char *path = format_text("%s/" PLAN_FILE, folder);
    json_auto_t *plan = json_load_file(path, 0, NULL);
    const json_t *list = json_object_get(plan, "flags");
    struct session *session = allocate(sizeof *session);
    struct options options = *given;
    AUTO_STRINGS sources = {0};
    AUTO_STRINGS flags = {0};
    struct error error = {"the plan of the targets was lost"};
    for (size_t i = 0; i < json_array_size(list); i++)
        strings_add(&flags, json_string_value(json_array_get(list, i)));
    strings_add(&sources, json_object_iter_key(json_object_iter(json_object_get(plan, "files"))));
    options.target_sources = sources;
    options.target_flags = flags.items;
    host_options = session->options = &options;
    session->ledger = ledger;
    session->present = present;
    session->learns_nothing = !options.corpus;
    session->has_spare_targets = !is_set(plan, "has_users_targets");
    verdicts.plan = plan;
    owe_changes(&verdicts);
    catch_interrupts();
    if (plan &&
        check_targets(&options, &(struct targets_setup){.add_invocation = add_invocation},
                      &error) &&
        watch_changes(&verdicts, folder, &error) && session_plan(session, &error)) {
        session_search(session);
        conclude(&options, session, session_end(session));
    } else {
        give_up(&options, ledger, &error);
    }
    strings_free(&options.build_flags);
    session_free(session);
}

static void run(const struct options *options, struct ledger *ledger) {
    verdicts.ledger = ledger;
    (is_host() ? search : prepare)(options, ledger);
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD [SOURCE...] [-- FLAG...]",
    .summary = "Find a call on which a change to C code alters what it does.",
    .details =
        "OLD is a git revision, which is compared with the work tree; or a file or a folder, and "
        "the "
        "new one follows it. Each changed function is called on both sides, with arguments that "
        "its signature suggests. A SOURCE narrows that to a file or a folder, or holds targets "
        "of your own. FLAGs go to clang.",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(SHARD) | WITH(CORPUS) |
               WITH(ENGINE) | WITH(STOP_ON_FINDING) | WITH(JUNIT) | WITH(DICT) |
               WITH(EXPLAIN_TIME) | WITH(FUNCTION) | WITH(EXCEPT) | WITH(EMIT) | WITH(TOLERANCE) |
               WITH(BISECT),
    .max_operands = INT_MAX,
    .takes_targets = true,
    .makes_targets = true,
    .run = run,
};
