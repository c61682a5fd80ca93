/* Shows findings, each with the commands that act on it. */
#include <glib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "commands/cli.h"
#include "games/triage.h"
#include "import/stored.h"
#include "judge/targets.h"
#include "report/pasted/pasted.h"

/* A command on the finding's file, or on its text if it has none. */
static char *command_for(const struct options *options, const struct finding *finding,
                         bool traces) {
    const struct problem *problem = finding->problem;
    const char *solver = finding->trial.outcome.fault.solver;
    const bool is_detected = problem == core_problems[0] || problem == core_problems[1];
    struct buffer line = {0};
    if (!finding->path) {
        AUTO_BUFFER text = case_text(problem, finding->trial.input);
        for (char *newline = text.data; (newline = strchr(newline, '\n'));)
            *newline = newline[1] ? ' ' : '\0';
        add_shell_word(&line, "echo");
        add_shell_word(&line, text.data);
        buffer_add_text(&line, " |");
    }
    add_shell_word(&line, options->self);
    add_shell_word(&line, traces ? "trace" : "replay");
    if (!traces && options->given & WITH(COMMAND)) {
        add_shell_word(&line, "--command");
        add_shell_word(&line, finding->subject);
    }
    if (!is_detected && (traces || !finding->path))
        add_shell_word(&line, problem->name);
    if (diagnosis_of(finding).mistakes.ids) {
        g_autofree char *names = mistake_names(problem, diagnosis_of(finding).mistakes);
        buffer_format(&line, " --mistake %s", names);
    } else if (traces && *solver) {
        buffer_format(&line, " --kernel %s", strcmp(solver, "reference") == 0 ? "core" : solver);
    }
    if (finding->path && *finding->path == '-')
        add_shell_word(&line, "--");
    add_shell_word(&line, finding->path ? finding->path : "-");
    return line.data;
}

static struct buffer start_replay(const struct options *options) {
    struct buffer line = {0};
    add_shell_word(&line, options->self);
    add_shell_word(&line, "replay");
    for (size_t i = 0; i < options->target_sources.count; i++)
        add_shell_word(&line, options->target_sources.items[i]);
    AUTO_STRINGS words = {0};
    STRINGS_ADD(&words, options->database ? "-p" : NULL, options->database);
    for (size_t i = 0; i < options->entry_patterns.count; i++)
        STRINGS_ADD(&words, "--from", options->entry_patterns.items[i]);
    if (options->time_limit > 0)
        strings_format(&words, "--time-limit=%g", options->time_limit);
    if (options->memory_limit_mb > 0)
        strings_format(&words, "--memory-limit=%ld", options->memory_limit_mb);
    for (size_t i = 0; i < words.count; i++)
        add_shell_word(&line, words.items[i]);
    return line;
}

static void add_target_flags(const struct options *options, struct buffer *line) {
    for (char **flag = options->target_flags; flag && *flag; flag++) {
        buffer_add_text(line, flag == options->target_flags ? " --" : "");
        add_shell_word(line, *flag);
    }
}

static char *target_command(const struct options *options, const struct finding *finding) {
    struct buffer line = {0};
    AUTO_BUFFER text = case_text(finding->problem, finding->trial.input);
    AUTO_BUFFER replay = start_replay(options);
    if (!finding->path) {
        buffer_add_text(&line, "printf %s");
        add_shell_word(&line, text.data);
        buffer_add_text(&line, " | ");
    }
    buffer_add_text(&line, replay.data);
    if (!finding->path || !is_in_corpus(finding->path))
        buffer_format(&line, " --target %s", finding->problem->name);
    add_shell_word(&line, finding->path ? finding->path : "-");
    add_target_flags(options, &line);
    return line.data;
}

void add_commands(const struct options *options, struct finding *finding) {
    if (options->target_sources.count > 0 && !finding->reproduce)
        finding->reproduce = target_command(options, finding);
    if (target_named(finding->problem->name) == finding->problem) {
        const struct subject subject = target_subject(finding->problem);
        AUTO_STRINGS flags = {0};
        const struct host_plan host = host_plan_of(options);
        for (size_t i = 0; i < host.units.count; i++)
            if (is_same_file(host.units.items[i].path, subject.source))
                add_flags_of(&host, &host.units.items[i], &flags);
        finding->test = pasted_test(finding, &subject, &flags);
    }
    if (!finding->reproduce)
        finding->reproduce = command_for(options, finding, false);
    if (game_of(finding->problem)->model)
        finding->trace = command_for(options, finding, true);
}

void present_finding(const struct options *options, struct finding *finding) {
    add_commands(options, finding);
    if (finding->save_error)
        tell("sharkfuzz: %s", finding->save_error);
    if (!wants_json(options))
        print_finding(finding);
}

static char *update_command(const char *path, const void *context) {
    const struct options *options = context;
    struct buffer line = start_replay(options);
    buffer_add_text(&line, " --update");
    if (options->command) {
        AUTO_BUFFER command = {0};
        for (char **word = options->command; *word; word++)
            add_shell_word(&command, *word);
        add_shell_word(&line, "--command");
        add_shell_word(&line, command.data);
    }
    g_autofree char *operand = format_text("%s%s", *path == '-' ? "./" : "", path);
    add_shell_word(&line, operand);
    add_target_flags(options, &line);
    return line.data;
}

static bool was_shown(const struct ledger *ledger, const struct finding *finding) {
    for (size_t i = 0; i < ledger->count; i++) {
        const struct finding *earlier = last_finding(&ledger->entries[i]->findings);
        if (earlier && earlier != finding && earlier->problem == finding->problem &&
            strcmp(earlier->subject, finding->subject) == 0 &&
            same_failure(&earlier->trial.outcome, &finding->trial.outcome) &&
            is_same_fault(&finding->trial.outcome, &earlier->trial.outcome))
            return true;
    }
    return false;
}

static void present_stored(const struct gate *gate, struct entry *entry,
                           const struct trial *failure) {
    const struct options *options = gate->context;
    struct finding *finding = last_finding(&entry->findings);
    (void)failure;
    add_commands(options, finding);
    if (!wants_json(options))
        (was_shown(gate->ledger, finding) ? print_finding_briefly : print_finding)(finding);
}

struct gate gate_for(const struct options *options, struct ledger *ledger) {
    return (struct gate){.replayer = {.problem = options->problem,
                                      .planted = planted_by(options),
                                      .target_pattern = options->target_pattern,
                                      .target_sources = options->target_sources,
                                      .limits = {.seconds = options->time_limit,
                                                 .memory_mb = options->memory_limit_mb},
                                      .is_in_process = options->given & WITH(IN_PROCESS),
                                      .command = options->command,
                                      .notes = &ledger->notes},
                         .ledger = ledger,
                         .updates = options->given & WITH(UPDATE),
                         .update_command = update_command,
                         .on_failure = present_stored,
                         .context = options};
}
