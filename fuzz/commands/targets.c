/* The part of a command line that is about C targets. */
#include <string.h>

#include "base/files.h"
#include "commands/options.h"
#include "domain/target/target.h"
#include "games/solvers.h"
#include "run/languages/native/hosts.h"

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
    return !(options->given & (WITH(TARGET) | WITH(UNCOVERED) | WITH(BISECT))) ||
           fail(error, "--target, --uncovered and --bisect need the sources of C targets");
}

bool check_targets(const struct options *options, struct error *error) {
    AUTO_BUFFER names = {0};
    bool has_chosen = false;
    note_targets_build(*options->target_sources.items, options->target_flags);
    if (sf_host.target_count > MAX_TARGETS)
        return fail(error, "the sources have over %d targets", MAX_TARGETS);
    for (size_t i = 0; target_at(i); i++) {
        const char *name = target_at(i)->name;
        if (target_named(name) != target_at(i))
            return fail(error, "two targets are named %s", name);
        has_chosen |= is_chosen_target(options->target_pattern, name);
        buffer_format(&names, "%s%s", i ? ", " : "", name);
    }
    if (!names.data)
        return fail(error, "the sources have neither an SF_TARGET nor an LLVMFuzzerTestOneInput");
    return has_chosen || fail(error, "no target matches \"%s\"; they are %s",
                              options->target_pattern, names.data);
}
