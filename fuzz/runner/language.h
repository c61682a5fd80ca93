/* How each language is built and run, and what the builders share. */
#ifndef SHARKFUZZ_LANGUAGE_H
#define SHARKFUZZ_LANGUAGE_H

#include "runner/program.h"

struct source {
    const char *path;
    char *text;       /* as UTF-8; a builder may change it */
    const char *code; /* the same, with comments and the insides of literals blanked */
};

struct language {
    double time_factor, extra_seconds;
    long extra_memory_mb; /* for the runtime itself */

    /* Fills in the program's source name and builds, inside its scratch folder. */
    bool (*build)(struct program *program, const struct source *source, struct error *error);
};

extern const struct language c_language, cpp_language, python_language, java_language;

/* Looks along PATH if the name has no slash. */
bool can_execute(const char *name);

/* The command that the environment variable names, or else the first of `names` that exists. */
const char *find_tool(const char *variable, const char *const *names, const char *package,
                      struct error *error);

bool write_scratch_file(const struct program *program, const char *name, const char *text,
                        struct error *error);

/* An empty command that runs in the scratch folder, and keeps its temporary files there. */
struct command_line scratch_command(const struct program *program);

/* Waits for a compiler. If it fails, the error holds its message. `output` may be NULL. */
bool finish_tool(struct launch *launch, const struct source *source, struct buffer *output,
                 struct error *error);

/* Starts the command, frees it and waits. */
bool run_tool(struct command_line *command, const struct source *source, struct buffer *output,
              struct error *error);

#endif
