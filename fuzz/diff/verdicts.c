#include "diff/verdicts.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/encoding.h"
#include "base/files.h"
#include "diff/project.h"
#include "domain/target/target.h"
#include "judge/blocks.h"
#include "judge/watch.h"

/* The watch numbers them through all the changes. A change's last is its whole body. */
struct span {
    const char *file;
    int first, last;
    size_t number;
};

static const json_t *change_at(const struct verdicts *verdicts, size_t place) {
    return json_array_get(json_object_get(verdicts->plan, "changes"), place);
}

static size_t count_lines(const json_t *change) {
    return json_array_size(json_object_get(change, "spans"));
}

static struct span span_at(const struct verdicts *verdicts, size_t place, size_t line) {
    const json_t *change = change_at(verdicts, place);
    const json_t *span = line < count_lines(change)
                             ? json_array_get(json_object_get(change, "spans"), line)
                             : json_object_get(change, "body");
    struct span result = {.file = span ? json_string_value(json_array_get(span, 0)) : "",
                          .first = (int)json_integer_value(json_array_get(span, 1)),
                          .last = (int)json_integer_value(json_array_get(span, 2)),
                          .number = line};
    for (size_t i = 0; i < place; i++)
        result.number += count_lines(change_at(verdicts, i)) + 1;
    return result;
}

void owe_changes(struct verdicts *verdicts) {
    verdicts->first_entry = verdicts->ledger->count;
    for (size_t i = 0; change_at(verdicts, i); i++)
        ledger_owe(verdicts->ledger, text_at(change_at(verdicts, i), "file"),
                   text_at(change_at(verdicts, i), "name"));
}

bool watch_changes(const struct verdicts *verdicts, const char *folder, struct error *error) {
    g_autoptr(GArray) watched = g_array_new(false, false, sizeof(struct watched_block));
    g_autofree char *path = format_text("%s/watch", folder);
    AUTO_STRINGS functions = {0};
    size_t count = 0;
    size_t line_count = 0;
    for (size_t i = 0; change_at(verdicts, i); i++) {
        const json_t *holders = json_object_get(change_at(verdicts, i), "holders");
        for (size_t number = 0; number < json_array_size(holders); number++)
            strings_add(&functions, json_string_value(json_array_get(holders, number)));
    }
    g_autofree struct block_line *lines = lines_of_blocks(&functions, &count);
    for (size_t i = 0; i < count; i++)
        lines[i].file = short_path(lines[i].file);
    for (size_t place = 0; change_at(verdicts, place); place++)
        for (size_t line = 0; line <= count_lines(change_at(verdicts, place));
             line++, line_count++) {
            const struct span span = span_at(verdicts, place, line);
            const char *file = g_intern_string(span.file);
            for (const struct block_line *at = lines; at < lines + count; at++)
                if (at->file == file && at->line >= span.first && at->line <= span.last)
                    g_array_append_vals(
                        watched,
                        &(struct watched_block){.block = at->block, .line = (uint32_t)span.number},
                        1);
        }
    return start_watching(path, (void *)watched->data, watched->len, line_count, error);
}

static size_t number_of(const struct problem *target) {
    return (size_t)(target_of(target) - sf_host.targets);
}

static bool is_way_in(const struct verdicts *verdicts, const json_t *change, const char *target) {
    size_t i = 0;
    const json_t *name = NULL;
    json_array_foreach (json_object_get(change, "targets"), i, name)
        if (strcmp(json_string_value(name), target) == 0)
            return true;
    return is_set(verdicts->plan, "has_users_targets");
}

/* A change's lines that have code; or where it has none, as when lines were only removed, its body.
 */
static GArray *spans_of(const struct verdicts *verdicts, size_t place) {
    const size_t count = count_lines(change_at(verdicts, place));
    GArray *spans = g_array_new(false, false, sizeof(struct span));
    for (size_t line = 0; line < count + (spans->len == 0); line++) {
        const struct span span = span_at(verdicts, place, line);
        if (line == count || line_has_code(span.number))
            g_array_append_val(spans, span);
    }
    return spans;
}

static void add_suspect(struct finding *finding, struct span span, const char *function) {
    const uint64_t runs = runs_of_line(number_of(finding->problem), span.number);
    struct suspect suspect = {.line = span.first, .weight = 1 / (1 + (double)runs)};
    AUTO_BUFFER text = {0};
    int place = finding->suspect_count;
    read_text(span.file, LARGE_FILE_BYTES, &text, &(struct error){""});
    g_auto(GStrv) lines = g_strsplit_set(buffer_text(&text), "\n", span.first + 1);
    SET_TEXT(suspect.text, "%s",
             (int)g_strv_length(lines) >= span.first ? g_strstrip(lines[span.first - 1]) : "");
    SET_TEXT(suspect.file, "%s", span.file);
    SET_TEXT(suspect.reason,
             span.last > span.first ? "Lines have gone from %s, or what it uses has changed."
                                    : "That line of %s has changed.",
             function);
    for (; place > 0 && finding->suspects[place - 1].weight < suspect.weight; place--)
        if (place < MAX_SUSPECTS)
            finding->suspects[place] = finding->suspects[place - 1];
    if (place < MAX_SUSPECTS)
        finding->suspects[place] = suspect;
    finding->suspect_count = min_int(finding->suspect_count + 1, MAX_SUSPECTS);
}

/* A crash leaves no path, so any line may have run. */
static bool may_run(const struct finding *finding, struct span span) {
    const struct code_path *path = &finding->trial.outcome.fault.path;
    return is_line_on_path(span.number, path->is_known ? path : NULL);
}

void name_changed_lines(const struct verdicts *verdicts, struct finding *finding) {
    finding->seeks_no_fix = true;
    for (size_t place = 0; change_at(verdicts, place); place++) {
        g_autoptr(GArray) spans = spans_of(verdicts, place);
        const bool is_near =
            finding->trial.outcome.fault.path.is_known ||
            is_way_in(verdicts, change_at(verdicts, place), finding->problem->name);
        for (guint i = 0; i < spans->len && is_near; i++)
            if (may_run(finding, g_array_index(spans, struct span, i)))
                add_suspect(finding, g_array_index(spans, struct span, i),
                            text_at(change_at(verdicts, place), "name"));
    }
}

/* What the targets of one change have shown. */
struct showing {
    GArray *spans;
    uint64_t *runs; /* of each, in targets that count */
    struct tally tally;
    const char *differs, *fails_otherwise; /* targets */
    struct strings targets;
};

static void take_entry(const struct entry *entry, struct showing *showing) {
    const struct problem *target = target_named(entry->group);
    showing->tally.compared += entry->tally.compared;
    for (enum drop drop = DROP_NONE; drop < DROPS; drop++)
        showing->tally.dropped[drop] += entry->tally.dropped[drop];
    if (!strings_contain(&showing->targets, entry->group))
        strings_add(&showing->targets, entry->group);
    for (guint i = 0; i < showing->spans->len; i++) {
        const struct span span = g_array_index(showing->spans, struct span, i);
        if (standing_of(entry) == STANDING_PASSED || standing_of(entry) == STANDING_FAILED)
            showing->runs[i] = MAX(showing->runs[i], runs_of_line(number_of(target), span.number));
        for (size_t number = 0; number < entry->findings.count; number++)
            *(may_run(&entry->findings.items[number], span) ? &showing->differs
                                                            : &showing->fails_otherwise) =
                entry->group;
    }
}

static void settle_change(const struct verdicts *verdicts, const json_t *change,
                          const struct showing *showing, bool is_reached, struct entry *entry) {
    const char *name = entry->name;
    const char *doubt = text_at(change, "doubt");
    const bool has_users_targets = is_set(verdicts->plan, "has_users_targets");
    g_autofree char *drops = describe_drops(&showing->tally);
    entry->demand = DEMAND_NOTHING;
    entry->tally = showing->tally;
    if (json_object_get(change, "left_out"))
        entry_leave_out(entry, "%s: %s.", name, text_at(change, "left_out"));
    else if (showing->differs)
        entry_fail(entry, "%s: the revisions differ in a call of %s that runs its change", name,
                   showing->differs);
    else if (json_object_get(change, "skipped"))
        entry_skip(entry, "%s: %s", name, text_at(change, "skipped"));
    else if (*doubt && !has_users_targets)
        entry_skip(entry, "%s: %s. --emit starts a target to edit", name, doubt);
    else if (showing->fails_otherwise && (is_reached || !has_users_targets))
        entry_skip(entry, "%s: the target %s fails for another reason", name,
                   showing->fails_otherwise);
    else if (!is_reached)
        entry_skip(entry,
                   "%s: no target that compared enough reached its change (%" PRIu64
                   " compared%s%s)%s",
                   name, showing->tally.compared, *drops ? ", " : "", drops,
                   has_users_targets ? "" : ". --emit writes the targets to edit");
    entry_settle(entry);
}

static json_t *settle_one(const struct verdicts *verdicts, size_t place) {
    const struct ledger *ledger = verdicts->ledger;
    const json_t *change = change_at(verdicts, place);
    struct entry *entry = ledger->entries[verdicts->first_entry + place];
    const bool has_run =
        target_at(0) && json_object_get(change, "body") && !json_object_get(change, "left_out");
    g_autoptr(GArray) spans =
        has_run ? spans_of(verdicts, place) : g_array_new(false, false, sizeof(struct span));
    g_autofree uint64_t *runs = allocate((spans->len + 1) * sizeof *runs);
    struct showing showing = {.spans = spans, .runs = runs};
    json_t *lines = json_array();
    bool is_reached = false;
    for (size_t i =
             verdicts->first_entry + json_array_size(json_object_get(verdicts->plan, "changes"));
         has_run && i < ledger->count; i++)
        if (target_named(ledger->entries[i]->group) &&
            is_way_in(verdicts, change, ledger->entries[i]->group))
            take_entry(ledger->entries[i], &showing);
    for (guint i = 0; i < spans->len; i++) {
        const struct span span = g_array_index(spans, struct span, i);
        is_reached |= runs[i] > 0;
        json_array_append_new(lines, json_pack("{so si sI}", "file", json_text(span.file), "line",
                                               span.first, "runs", (json_int_t)runs[i]));
    }
    settle_change(verdicts, change, &showing, is_reached, entry);
    AUTO_STRINGS targets = showing.targets;
    return json_pack(
        "{sO sO sO ss so sO so sI sI}", "unentered", json_object_get(change, "unentered"), "name",
        json_object_get(change, "name"), "file", json_object_get(change, "file"), "standing",
        standing_name(standing_of(entry)), "targets", strings_json(&targets), "through",
        json_object_get(change, "through"), "lines", lines, "compared",
        (json_int_t)entry->tally.compared, "mended", (json_int_t)entry->tally.dropped[DROP_MENDED]);
}

json_t *settle_changes(const struct verdicts *verdicts) {
    json_t *list = json_array();
    for (size_t place = 0; change_at(verdicts, place); place++)
        json_array_append_new(list, settle_one(verdicts, place));
    return list;
}
