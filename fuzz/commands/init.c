#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/encoding.h"
#include "base/escape.h"
#include "commands/cli.h"
#include "domain/format/draft.h"
#include "import/stored.h"
#include "judge/custom/custom.h"

#define TEMPLATE "fuzz/judge/examples/sum/"

static bool is_free(const char *path, struct error *error) {
    return access(path, F_OK) != 0 ||
           fail(error, "%s exists already, so nothing was written", path);
}

/* With `written` NULL it only makes sure that nothing would be replaced. */
static bool copy_template(const char *folder, struct strings *written, struct error *error) {
    bool is_done = true;
    for (const struct asset *asset = assets; is_done && asset->path; asset++) {
        if (!has_prefix(asset->path, TEMPLATE))
            continue;
        g_autofree char *path = format_text("%s/%s", folder, file_name(asset->path));
        if (!written)
            is_done = is_free(path, error);
        else if ((is_done = write_file(path, asset->text, WRITE_QUICKLY, error)))
            strings_add(written, path);
    }
    return is_done;
}

static bool read_samples(const struct strings *named, struct strings *texts, struct error *error) {
    AUTO_STRINGS paths = {0};
    for (size_t i = 0; i < named->count; i++)
        if (!add_input_paths(named->items[i], &paths, error))
            return false;
    for (size_t i = 0; i < paths.count; i++) {
        AUTO_BUFFER text = {0};
        if (!read_text(paths.items[i], SMALL_FILE_BYTES, &text, error))
            return false;
        strings_add(texts, buffer_text(&text));
    }
    return true;
}

static bool write_draft(const char *folder, const struct strings *named, struct strings *written,
                        struct error *error) {
    AUTO_STRINGS samples = {0};
    AUTO_BUFFER draft = {0};
    strings_format(written, "%s/" FORMAT_FILE, folder);
    return is_free(*written->items, error) && read_samples(named, &samples, error) &&
           (draft_format(&samples, NULL, &draft) ||
            fail(error, "no usual layout fits all the samples: write %s yourself",
                 *written->items)) &&
           write_file(*written->items, draft.data, WRITE_QUICKLY, error);
}

static void run(const struct options *options, struct ledger *ledger) {
    const char *folder = options->operand_count ? options->operands[0] : "";
    AUTO_STRINGS written = {0};
    AUTO_BUFFER command = {0};
    struct error error = {"init needs a folder to write to"};
    const struct strings *samples = &options->parts.inputs;
    const bool is_done = *folder && (samples->count ? write_draft(folder, samples, &written, &error)
                                                    : copy_template(folder, NULL, &error) &&
                                                          copy_template(folder, &written, &error));
    g_autofree char *solution = format_text("%s/rejected.cpp", folder);
    add_shell_word(&command, options->self);
    add_shell_word(&command, "check");
    add_shell_word(&command, folder);
    add_shell_word(&command, solution);
    if (is_done && wants_json(options)) {
        print_json(json_pack("{so}", "files", strings_json(&written)));
    } else if (is_done) {
        for (size_t i = 0; i < written.count; i++)
            print_plainly(written.items[i]);
        if (samples->count)
            tell("This is a guess. Correct it by the statement, and put a right solution beside "
                 "it, named correct*.");
        else
            tell("Edit these to fit your problem. To try them as they are:\n  %s", command.data);
    }
    end_task(options, ledger, is_done, &error);
}

const struct command init_command = {
    .name = "init",
    .operands = "FOLDER",
    .summary = "Write a small working problem, to edit into your own.",
    .details =
        "It has a validator, a right solution, a sample, limits, and a wrong solution to "
        "try check on. With --input, it writes only a format that is drafted from those samples.",
    .options = WITH(INPUT),
    .max_operands = 1,
    .run = run,
};
