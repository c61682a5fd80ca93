/* A finding of a C target keeps an invocation: how its target was built, and from which folder.
 * Where `replay` is given no sources, the findings of each invocation go to a `replay` of their
 * own. */
#include <glib.h>
#include <string.h>

#include "commands/cli.h"
#include "diff/plan.h"
#include "import/stored.h"
#include "report/reread.h"
#include "store/metadata.h"

static json_t *paths_json(const struct strings *paths) {
    json_t *list = json_array();
    for (size_t i = 0; i < paths->count; i++)
        json_array_append_new(list, path_record(".", paths->items[i]));
    return list;
}

/* A full path would lead a clone back to this tree. */
static void add_portable_flag(const char *flag, struct strings *flags) {
    const int start = (int)strcspn(flag, "/");
    g_autofree char *path =
        g_regex_match_simple("^(-[IL]|-i[a-z]+|)/(?!usr/|opt/|lib)", flag, G_REGEX_RAW, 0)
            ? relative_path(".", flag + start)
            : NULL;
    strings_format(flags, "%.*s%s", start, flag, path ? path : flag + start);
}

json_t *invocation_of(const struct options *options, const char *root) {
    AUTO_STRINGS flags = {0};
    for (char **flag = options->target_flags; flag && *flag; flag++)
        add_portable_flag(*flag, &flags);
    return json_pack("{so so so so* so}", "folder", path_record(root, "."), "sources",
                     paths_json(&options->target_sources), "flags", strings_json(&flags),
                     "database", path_record(".", options->database), "from",
                     strings_json(&options->entry_patterns));
}

/* Its folder is then named from the current one. NULL if the file is no finding with an invocation.
 */
static json_t *read_invocation(const char *path) {
    json_auto_t *metadata = read_metadata(path, &(struct error){""});
    json_t *invocation =
        json_deep_copy(json_object_get(json_object_get(metadata, "target"), "invocation"));
    g_autofree char *root = invocation ? root_of(path) : NULL;
    g_autofree char *folder =
        invocation ? recorded_path(root, json_object_get(invocation, "folder")) : NULL;
    if (folder)
        json_object_set_new(invocation, "folder", json_text(folder));
    return invocation;
}

static void add_words(const json_t *list, const char *form, struct strings *words) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *word = json_string_value(json_array_get(list, i));
        strings_format(words, "%s%s", *form == '.' && word && *word != '-' ? "" : form,
                       word ? word : "");
    }
}

static struct strings replay_line(const struct options *options, const json_t *invocation,
                                  const struct strings *paths) {
    struct strings words = {0};
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    STRINGS_ADD(&words, self ? self : options->self, "replay", "--json",
                options->given & WITH(UPDATE) ? "--update" : NULL);
    g_autofree char *targets =
        *text_at(invocation, "targets")
            ? keep_targets(text_at(invocation, "targets"), &(struct error){""})
            : NULL;
    STRINGS_ADD(&words, targets);
    add_words(json_object_get(invocation, "sources"), "./", &words);
    add_words(json_object_get(invocation, "from"), "--from=", &words);
    if (json_object_get(invocation, "database"))
        STRINGS_ADD(&words, "-p", text_at(invocation, "database"));
    for (size_t i = 0; i < paths->count; i++) {
        g_autofree char *path = g_canonicalize_filename(paths->items[i], NULL);
        strings_add(&words, path);
    }
    strings_add(&words, "--");
    add_words(json_object_get(invocation, "flags"), "", &words);
    return words;
}

/* Each is owed before it runs, so one that the report lacks does not pass. */
static void replay_elsewhere(const struct options *options, struct gate *gate,
                             const json_t *invocation, const struct strings *paths) {
    AUTO_STRINGS words = replay_line(options, invocation, paths);
    g_autofree char *output = NULL;
    g_autoptr(GError) trouble = NULL;
    const size_t first = gate->ledger->count;
    for (size_t i = 0; i < paths->count; i++)
        ledger_owe(gate->ledger, "unreadable", paths->items[i]);
    g_spawn_sync(text_at(invocation, "folder"), words.items, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL,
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
        entry = entry ? entry : ledger_owe(gate->ledger, "", name);
        reread_entry(reported, json_object_get(report, "findings"), entry);
        if (entry->findings.count > 0)
            gate->on_failure(gate, entry, &last_finding(&entry->findings)->trial);
    }
    for (size_t i = 0; i < paths->count; i++)
        if (!gate->ledger->entries[first + i]->is_settled)
            entry_skip(gate->ledger->entries[first + i],
                       "The C targets could not be run as their findings were met, so give their "
                       "sources: %s",
                       trouble ? trouble->message : text_at(report, "error"));
}

void replay_by_invocations(const struct options *options, struct gate *gate,
                           struct strings *paths) {
    AUTO_STRINGS all = *paths;
    json_auto_t *invocations = json_array();
    *paths = (struct strings){0};
    for (size_t i = 0; i < all.count; i++) {
        json_t *invocation = read_invocation(all.items[i]);
        json_array_append_new(invocations, invocation ? invocation : json_null());
        if (!invocation)
            strings_add(paths, all.items[i]);
    }
    for (size_t i = 0; i < all.count; i++) {
        json_auto_t *invocation = json_incref(json_array_get(invocations, i));
        AUTO_STRINGS own = {0};
        for (size_t other = i; json_is_object(invocation) && other < all.count; other++)
            if (json_equal(invocation, json_array_get(invocations, other))) {
                strings_add(&own, all.items[other]);
                json_array_set_new(invocations, other, json_null());
            }
        if (own.count > 0)
            replay_elsewhere(options, gate, invocation, &own);
    }
}
