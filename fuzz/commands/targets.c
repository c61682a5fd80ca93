/* The part of a command line that is about C targets. */
#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "commands/cli.h"
#include "domain/target/target.h"
#include "games/solvers.h"
#include "import/database.h"
#include "judge/blocks.h"
#include "run/surroundings.h"

#define TARGETS_ONLY (WITH_TARGETS | WITH(TARGET) | WITH(UNCOVERED) | WITH(BISECT) | WITH(DICT))

bool take_target_sources(struct options *options, struct error *error) {
    int kept = 0;
    for (int i = 0; i < options->operand_count; i++) {
        char *path = options->operands[i];
        if (!is_target_source(path) || is_folder(path))
            options->operands[kept++] = path;
        else if (require_regular_file(path, error) || (options->given & WITH(BISECT)))
            strings_add(&options->target_sources, path);
        else
            return false;
    }
    options->operand_count = kept;
    if (options->target_sources.count > 0)
        return !options->mistake_name || fail(error, "--mistake is for the built-in problems");
    const uint64_t misplaced = options->given & TARGETS_ONLY;
    return !misplaced || fail(error, "--%s needs the sources of C targets",
                              option_name(__builtin_ctzll(misplaced)));
}

struct host_plan host_plan_of(const struct options *options) {
    return (struct host_plan){
        .name = options->target_sources.items ? *options->target_sources.items : NULL,
        .units = options->units,
        .flags = options->target_flags,
        .wants_libfuzzer = options->engine == engine_named("libfuzzer") || !options->engine,
        .wants_afl = options->engine == engine_named("afl") || !options->engine,
        .is_debugged = options->given & WITH(IN_PROCESS),
        .jobs = options->jobs};
}

void go_on_in_host(const struct options *options, struct error *error) {
    struct host_plan plan = host_plan_of(options);
    if (!options->database ||
        read_database(options->database, &options->entry_patterns, &plan.units, error)) {
        const size_t known = plan.units.count;
        for (size_t i = 0; i < options->target_sources.count; i++)
            take_source(&plan.units, known, options->target_sources.items[i]);
        become_host(&plan, options->whole_line, error);
    }
    units_free(&plan.units);
}

/* Of a database's, those that choose among ways to do a thing: instructions, and macros that are
 * only on or off. A release build shares its findings with a debug build. */
static void list_build_flags(struct options *options) {
    strings_add_all(&options->build_flags, (const char *const *)options->target_flags);
    for (size_t i = 0; i < options->units.count; i++)
        for (char **flag = options->units.items[i].flags.items; flag && *flag; flag++)
            if (g_regex_match_simple("^-(m(?!llvm)|D(?!N?_?DEBUG\\b|\\w+_EXPORTS$)\\w+(=[01])?$)",
                                     *flag, G_REGEX_RAW, 0) &&
                !strings_contain(&options->build_flags, *flag))
                strings_add(&options->build_flags, *flag);
}

static const struct options *host_options;

static void add_invocation(const struct subject *subject, json_t *record, const char *root) {
    (void)subject;
    json_object_set_new(record, "invocation", invocation_of(host_options, root));
}

static struct targets_setup chosen = {.widen_path = widen_to_lines,
                                      .add_invocation = add_invocation};

static void add_way_to_run(const struct subject *subject, json_t *record, const char *root) {
    chosen.add_invocation(subject, record, root);
    json_object_del(record, "time_limit");
    json_object_del(record, "memory_limit");
    if (subject->time_limit != USUAL_TARGET_SECONDS)
        json_object_set_new(record, "time_limit", json_real(subject->time_limit));
    if (subject->memory_bytes >> 20 != USUAL_TARGET_MB)
        json_object_set_new(record, "memory_limit", json_integer(subject->memory_bytes >> 20));
}

bool check_targets(struct options *options, const struct targets_setup *hooks,
                   struct error *error) {
    AUTO_BUFFER names = {0};
    bool has_chosen = false;
    host_options = options;
    chosen = hooks ? *hooks : chosen;
    list_build_flags(options);
    set_up_targets((struct targets_setup){
        .first_source = *options->target_sources.items,
        .flags = options->build_flags.items,
        .time_limit = options->time_limit > 0 ? options->time_limit : USUAL_TARGET_SECONDS,
        .memory_bytes = (options->memory_limit_mb ? options->memory_limit_mb : USUAL_TARGET_MB)
                        << 20,
        .widen_path = chosen.widen_path,
        .add_invocation = add_way_to_run});
    if (options->dictionary && !load_dictionary(options->dictionary, error))
        return false;
    enter_users_code();
    const size_t count = count_targets();
    leave_users_code();
    if (count > MAX_TARGETS)
        return fail(error, "the sources have over %d targets", MAX_TARGETS);
    for (size_t i = 0; target_at(i); i++) {
        const char *name = target_at(i)->name;
        if (target_named(name) != target_at(i))
            return fail(error, "two targets are named %s%s", name,
                        is_raw_target(target_at(i)) || is_raw_target(target_named(name))
                            ? "; a libFuzzer entry point goes by the first source"
                            : "");
        has_chosen |= is_chosen_target(options->target_pattern, name);
        buffer_format(&names, "%s%s", i ? ", " : "", name);
    }
    if (!names.data)
        return fail(error, "the sources have neither an SF_TARGET nor an LLVMFuzzerTestOneInput");
    return has_chosen || fail(error, "no target matches \"%s\"; they are %s",
                              options->target_pattern, names.data);
}
