/* What the builders share: finding tools, running them, and keeping what they make. */
#ifndef SHARKFUZZ_RUN_BUILD_H
#define SHARKFUZZ_RUN_BUILD_H

#include "run/language.h"

/* What changes as a program runs. Each worker has its own copy. */
struct builds {
    struct executable plain, sanitized;
    struct program *metered; /* NULL until it is wanted */
    struct run run;
};

/* Its language's, for its purpose. */
const struct kit *kit_of(const struct program *program);

/* By the language's two commands. It sets the source name and the executables, as `build` does. */
bool build_from_row(struct program *program, struct error *error);

/* Adds the words that start the tool. If `flags` is not NULL, it gets the user's options for it.
 * The error names the package. */
bool add_tool(const struct tool *tool, struct strings *command, struct strings *flags,
              struct error *error);

/* The same for the compiler that the program's request or its language names. */
bool add_compiler(const struct program *program, struct strings *command, struct strings *flags,
                  struct error *error);

/* Takes the scratch folder out of the paths in a message. */
void hide_scratch(const struct program *program, struct buffer *text);

bool write_scratch_file(const struct program *program, const char *name, const char *text,
                        struct error *error);

/* Writes a file that is built into this program, under its bare name with `prefix` in front. */
bool write_scratch_asset(const struct program *program, const char *prefix, const char *path,
                         struct error *error);

/* An empty command that runs in the scratch folder, and keeps its temporary files there. */
struct command_line scratch_command(const struct program *program);

/* For a binary that has the fork server linked in. `argument` may be NULL. */
void describe_served(const struct program *program, struct executable *executable,
                     const char *binary, const char *argument);

/* What decides a product, besides the command, the compiler's identity and this release's assets.
 */
enum cache_key {
    /* The first two go by the program's text, and so are not worth keeping for an edited one. */
    KEY_TEXT,         /* the program's; which is not enough if it has neighbours */
    KEY_LISTED,       /* that, and the inputs in a file with ".d" after the name of the product */
    KEY_COMMAND,      /* nothing more */
    KEY_PREPROCESSED, /* the source, with all that clang includes in it */
    KEY_ARGUMENTS,    /* the contents of the files that the command names by absolute paths */
    KEY_NONE          /* it is not known, so the product is never cached */
};

/* One run of a compiler. Its product, a file or a folder in the scratch folder, is cached. */
struct build_step {
    struct command_line command; /* freed when the step ends */
    const char *product;         /* NULL if there is nothing to cache */
    enum cache_key key;
    struct buffer *output; /* may be NULL; gets the compiler's standard output */
    char *cached;
    int64_t started; /* in microseconds, by the calendar */
    struct launch launch;
};

extern const struct limits TOOL_LIMITS;

/* cache.c. An entry is used only if it is whole, and none of its inputs has changed. The first
 * gives its path, which the caller frees; or NULL if the step cannot have one. */
char *cache_entry(const struct program *program, const struct build_step *step);
bool cache_restore(const struct program *program, const struct build_step *step);
void cache_store(const struct program *program, const struct build_step *step);

void build_start(const struct program *program, struct build_step *step);

/* If it fails, the error holds the compiler's message, and `program->diagnostics` all of it. */
bool build_finish(struct program *program, struct build_step *step, struct error *error);
bool build_now(struct program *program, struct build_step *step, struct error *error);
void build_cancel(struct build_step *step);

#endif
