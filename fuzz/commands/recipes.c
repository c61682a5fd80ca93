/* A finding of a C target keeps a recipe: how its target was built, and from which folder. Where
 * `replay` is given no sources, the findings of each recipe go to a `replay` of their own. */
#include <glib.h>
#include <string.h>

#include "commands/cli.h"
#include "domain/target/target.h"
#include "import/stored.h"
#include "store/metadata.h"

static json_t *paths_json(const struct strings *paths) {
    json_t *list = json_array();
    for (size_t i = 0; i < paths->count; i++)
        json_array_append_new(list, path_record(".", paths->items[i]));
    return list;
}

json_t *recipe_of(const struct options *options, const char *root) {
    AUTO_STRINGS flags = {0};
    strings_add_all(&flags, (const char *const *)options->target_flags);
    return json_pack("{so so so so* so}", "folder", path_record(root, "."), "sources",
                     paths_json(&options->target_sources), "flags", strings_json(&flags),
                     "database", path_record(".", options->database), "from",
                     strings_json(&options->entry_patterns));
}

/* Its folder is then named from the current one. NULL if the file is no finding with a recipe. */
static json_t *read_recipe(const char *path) {
    json_auto_t *metadata = read_metadata(path, &(struct error){""});
    json_t *recipe = json_deep_copy(json_object_get(json_object_get(metadata, "target"), "recipe"));
    g_autofree char *root = recipe ? root_of(path) : NULL;
    g_autofree char *folder =
        recipe ? recorded_path(root, json_object_get(recipe, "folder")) : NULL;
    if (folder)
        json_object_set_new(recipe, "folder", json_text(folder));
    return recipe;
}

static void add_words(const json_t *list, const char *form, struct strings *words) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *word = json_string_value(json_array_get(list, i));
        strings_format(words, "%s%s", *form == '.' && word && *word != '-' ? "" : form,
                       word ? word : "");
    }
}

static struct strings replay_line(const struct options *options, const json_t *recipe,
                                  const struct strings *paths) {
    struct strings words = {0};
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    STRINGS_ADD(&words, self ? self : options->self, "replay", "--json",
                options->given & WITH(UPDATE) ? "--update" : NULL);
    add_words(json_object_get(recipe, "sources"), "./", &words);
    add_words(json_object_get(recipe, "from"), "--from=", &words);
    if (json_object_get(recipe, "database"))
        STRINGS_ADD(&words, "-p", text_at(recipe, "database"));
    add_limit_options(options, &words);
    for (size_t i = 0; i < paths->count; i++) {
        g_autofree char *path = g_canonicalize_filename(paths->items[i], NULL);
        strings_add(&words, path);
    }
    strings_add(&words, "--");
    add_words(json_object_get(recipe, "flags"), "", &words);
    return words;
}

/* It can read and print the target's cases, but has none of its code. */
static const struct problem *problem_called(const char *name) {
    static GHashTable *problems;
    problems = problems ? problems : g_hash_table_new(g_str_hash, g_str_equal);
    struct problem *problem = g_hash_table_lookup(problems, name);
    if (!problem) {
        problem = g_memdup2(&any_target, sizeof any_target);
        problem->name = g_intern_string(name);
        problem->files.remark = NULL;
        g_hash_table_insert(problems, (void *)problem->name, problem);
    }
    return problem;
}

static void take_finding(struct gate *gate, struct entry *entry, const json_t *reported) {
    const struct problem *problem = problem_called(text_at(reported, "problem"));
    const char *input = text_at(reported, "input");
    struct trial trial = {.input = case_new(problem), .outcome.verdict = VERDICT_WRONG_ANSWER};
    struct outcome *outcome = &trial.outcome;
    case_parse(problem, input, strlen(input), entry->name, trial.input, &(struct error){""});
    while (outcome->verdict < VERDICT_FLAKY &&
           strcmp(verdict_name(outcome->verdict), text_at(reported, "kind")) != 0)
        outcome->verdict++;
    outcome->answers.has_expected = json_is_string(json_object_get(reported, "expected"));
    SET_TEXT(outcome->answers.expected, "%s", text_at(reported, "expected"));
    SET_TEXT(outcome->answers.actual, "%s", text_at(reported, "actual"));
    SET_TEXT(outcome->answers.other_actual, "%s", text_at(reported, "other_actual"));
    SET_TEXT(outcome->fault.detail, "%s", text_at(reported, "detail"));
    SET_TEXT(outcome->fault.site, "%s", text_at(reported, "site"));
    outcome->fault.line = (int)json_integer_value(json_object_get(reported, "line"));
    struct finding *finding = findings_add(
        &entry->findings,
        &(struct subject){.problem = problem, .name = text_at(reported, "subject")}, &trial);
    SET_TEXT(finding->needs, "%s", text_at(reported, "needs"));
    finding->path = g_strdup(entry->name);
    finding->test = g_strdup(json_string_value(json_object_get(reported, "test")));
    gate->on_failure(gate, entry, &trial);
    free(trial.input);
}

static void take_entry(struct gate *gate, const json_t *reported, const json_t *findings,
                       struct entry *entry) {
    const char *standing = text_at(reported, "standing");
    entry_set_group(entry, text_at(reported, "group"));
    entry->tally.cases = (uint64_t)json_integer_value(json_object_get(reported, "cases"));
    entry->tally.compared = (uint64_t)json_integer_value(json_object_get(reported, "compared"));
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (strcmp(text_at(json_array_get(findings, i), "path"), text_at(reported, "name")) == 0)
            take_finding(gate, entry, json_array_get(findings, i));
    if (strcmp(standing, "passed") == 0)
        entry->demand = entry->tally.compared > 0 ? DEMAND_AGREEMENT : DEMAND_NOTHING;
    else if (entry->findings.count == 0)
        entry_skip(entry, "%s", text_at(reported, "reason"));
    entry_settle(entry);
}

/* Each is owed before it runs, so one that the report lacks does not pass. */
static void replay_elsewhere(const struct options *options, struct gate *gate, const json_t *recipe,
                             const struct strings *paths) {
    AUTO_STRINGS words = replay_line(options, recipe, paths);
    g_autofree char *output = NULL;
    g_autoptr(GError) trouble = NULL;
    const size_t first = gate->ledger->count;
    for (size_t i = 0; i < paths->count; i++)
        ledger_owe(gate->ledger, "unreadable", paths->items[i]);
    g_spawn_sync(text_at(recipe, "folder"), words.items, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                 NULL, &output, NULL, NULL, &trouble);
    json_auto_t *report = json_loads(output ? output : "", 0, NULL);
    const json_t *entries = json_object_get(report, "ledger");
    for (size_t i = 0; i < json_array_size(json_object_get(report, "notes")); i++)
        add_note(&gate->ledger->notes, "%s",
                 json_string_value(json_array_get(json_object_get(report, "notes"), i)));
    for (size_t i = 0; json_object_get(report, "findings") && i < json_array_size(entries); i++) {
        const json_t *reported = json_array_get(entries, i);
        g_autofree char *name = relative_path(".", text_at(reported, "name"));
        struct entry *entry = NULL;
        for (size_t place = 0; place < paths->count && !entry; place++) {
            g_autofree char *own = relative_path(".", paths->items[place]);
            struct entry *owed = gate->ledger->entries[first + place];
            entry = strcmp(own, name) == 0 && !owed->is_settled ? owed : NULL;
        }
        take_entry(gate, reported, json_object_get(report, "findings"),
                   entry ? entry : ledger_owe(gate->ledger, "", name));
    }
    for (size_t i = 0; i < paths->count; i++)
        if (!gate->ledger->entries[first + i]->is_settled)
            entry_skip(gate->ledger->entries[first + i],
                       "The C targets could not be run as their findings were met, so give their "
                       "sources: %s",
                       trouble ? trouble->message : text_at(report, "error"));
}

void replay_by_recipes(const struct options *options, struct gate *gate, struct strings *paths) {
    AUTO_STRINGS all = *paths;
    json_auto_t *recipes = json_array();
    *paths = (struct strings){0};
    for (size_t i = 0; i < all.count; i++) {
        json_t *recipe = read_recipe(all.items[i]);
        json_array_append_new(recipes, recipe ? recipe : json_null());
        if (!recipe)
            strings_add(paths, all.items[i]);
    }
    for (size_t i = 0; i < all.count; i++) {
        json_auto_t *recipe = json_incref(json_array_get(recipes, i));
        AUTO_STRINGS own = {0};
        for (size_t other = i; json_is_object(recipe) && other < all.count; other++)
            if (json_equal(recipe, json_array_get(recipes, other))) {
                strings_add(&own, all.items[other]);
                json_array_set_new(recipes, other, json_null());
            }
        if (own.count > 0)
            replay_elsewhere(options, gate, recipe, &own);
    }
}
