#include "commands/cli.h"

#include <glib.h>
#include <string.h>

#include "import/stored.h"

static void write_asked_junit(const struct options *options, struct ledger *ledger) {
    struct error error;
    if (options->may_report && options->junit &&
        !write_junit(ledger, options->command_name, options->junit, &error))
        ledger_record(ledger, "report", options->junit, error.text);
}

void publish(const struct options *options, struct ledger *ledger, json_t *own_keys) {
    json_auto_t *report = own_keys;
    write_asked_junit(options, ledger);
    tell_omissions(ledger);
    if (!wants_json(options))
        return;
    json_object_update_missing_new(report, ledger_json(ledger));
    json_t *first_error = json_array_get(json_object_get(report, "errors"), 0);
    if (first_error && ledger_count(ledger, STANDING_FAILED) == 0)
        json_object_set(report, "error", first_error);
    print_json(json_incref(report));
}

void give_up(const struct options *options, struct ledger *ledger, const struct error *error) {
    if (ledger_count(ledger, STANDING_SKIPPED) == 0)
        ledger_owe(ledger, "sharkfuzz", options->command_name);
    for (size_t i = 0; i < ledger->count; i++)
        if (standing_of(ledger->entries[i]) == STANDING_SKIPPED)
            entry_skip(ledger->entries[i], "%s", error->text);
    write_asked_junit(options, ledger);
    tell("sharkfuzz: %s", error->text);
    if (!wants_json(options))
        return;
    json_auto_t *view = ledger_json(ledger);
    print_json(json_pack("{so sO}", "error", json_text(error->text), "ledger",
                         json_object_get(view, "ledger")));
}

void end_task(const struct options *options, struct ledger *ledger, bool is_done,
              const struct error *error) {
    if (is_done)
        ledger_record(ledger, "sharkfuzz", options->command_name, NULL);
    else
        give_up(options, ledger, error);
}

json_int_t count_cases(const struct ledger *ledger) {
    uint64_t cases = 0;
    for (size_t i = 0; i < ledger->count; i++)
        cases += ledger->entries[i]->tally.cases;
    return (json_int_t)cases;
}

bool list_inputs(const struct options *options, struct strings *paths, struct error *error) {
    if (options->operand_count == 0)
        strings_add(paths, "-");
    for (int i = 0; i < options->operand_count; i++)
        if (!add_input_paths(options->operands[i], paths, error))
            return false;
    return true;
}

bool is_operand(const struct options *options, const char *path) {
    for (int i = 0; i < options->operand_count; i++)
        if (strcmp(options->operands[i], path) == 0)
            return true;
    return false;
}

struct test_case *read_input(const struct options *options, const char *path,
                             const struct problem **problem, struct error *error) {
    const struct problem *owner =
        options->mistakes.ids && !options->is_problem_named ? *problem : NULL;
    *problem = owner ? NULL : *problem;
    g_autofree struct test_case *input =
        read_case_file(path, is_operand(options, path), problem, error);
    if (input && owner && *problem != owner && *problem != game_of(owner)->twin) {
        fail(error, "%s is a mistake of %s, and %s is an input of %s", options->mistake_name,
             owner->name, display_path(path), (*problem)->name);
        g_clear_pointer(&input, free);
    }
    *problem = owner && !input ? owner : *problem;
    return g_steal_pointer(&input);
}

const char *solver_corpus(const struct options *options) {
    if (options->corpus)
        return options->corpus;
    const bool is_checkout =
        is_folder("corpus/wizard-shark/seeds") || is_folder("corpus/adult-shark/seeds");
    return is_checkout && !options->mistakes.ids && options->target_sources.count == 0
               ? "corpus"
               : FINDINGS_FOLDER;
}
