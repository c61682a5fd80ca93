#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/escape.h"
#include "cli/cli.h"

#define TEMPLATE "fuzz/problems/custom/examples/sum/"

/* With `written` NULL it only makes sure that nothing would be replaced. */
static bool copy_template(const char *folder, struct strings *written, struct error *error) {
    bool is_done = true;
    for (const struct asset *asset = assets; is_done && asset->path; asset++) {
        if (!has_prefix(asset->path, TEMPLATE))
            continue;
        char *path = format_text("%s/%s", folder, file_name(asset->path));
        if (!written)
            is_done = access(path, F_OK) != 0 ||
                      fail(error, "%s exists already, so nothing was written", path);
        else if ((is_done = write_file(path, asset->text, WRITE_QUICKLY, error)))
            strings_add(written, path);
        free(path);
    }
    return is_done;
}

static int run(const struct options *options) {
    const char *folder = options->operand_count ? options->operands[0] : "";
    struct strings written = {0};
    struct buffer command = {0};
    struct error error = {"init needs a folder to write to"};
    const bool is_done =
        *folder && copy_template(folder, NULL, &error) && copy_template(folder, &written, &error);
    char *solution = format_text("%s/rejected.cpp", folder);
    add_shell_word(&command, options->self);
    add_shell_word(&command, "check");
    add_shell_word(&command, folder);
    add_shell_word(&command, solution);
    if (is_done && wants_json(options)) {
        print_json(json_pack("{so}", "files", strings_json(&written)));
    } else if (is_done) {
        for (size_t i = 0; i < written.count; i++)
            print_plainly(written.items[i]);
        tell("Edit these to fit your problem. To try them as they are:\n  %s", command.data);
    }
    free(solution);
    buffer_free(&command);
    strings_free(&written);
    return is_done ? EXIT_CLEAN : give_up(options, &error);
}

const struct command init_command = {
    .name = "init",
    .operands = "FOLDER",
    .summary = "Write a small working problem, to edit into your own.",
    .details = "It has a validator, a right solution, a sample, limits, and a wrong solution to "
               "try check on.",
    .max_operands = 1,
    .run = run,
};
