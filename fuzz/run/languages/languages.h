/* Which language a source is in. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_LANGUAGES_H
#define SHARKFUZZ_RUN_LANGUAGES_LANGUAGES_H

#include "run/languages/dialect.h"

/* NULL if it is none that can be built. */
const struct language *language_of(const char *path);

/* Whether this machine has its compiler and its runtime. */
bool is_installed(const struct language *language);

/* What a package may say of a program. Each may be NULL. */
struct source_hints {
    const char *language; /* its code */
    const char *start;    /* in its folder: a file, or a class */
};

/* Starts a request, for a file or a folder. The error lists the languages, if the source is in none
 * of them. */
bool request_source(const char *path, struct source_hints hints, enum purpose purpose,
                    struct program_request *request, struct error *error);

/* folders.c: fills in the source and the language of a request that has its purpose. */
bool request_folder(const char *folder, const char *start, struct program_request *request,
                    struct error *error);

/* folders.c: adds the paths of the other sources that a C or C++ program is built with. */
void add_other_sources(const struct program *program, struct strings *paths);

/* A command has the language of the runtime that it names, for that one's allowance. */
struct program_request request_command(char *const *command);

/* That of its language; or for a command, whichever the text is in. May be NULL. */
const struct crash_style *crash_style_of(const struct program *program, const char *errors);

/* Whether its runtime is the one that its language's allowance names. */
bool runs_variant(const struct program_request *request);
struct allowance allowance_of(const struct program_request *request);

/* local_files.c: adds the files that a source seems to have in place of its standard streams. */
void find_stream_names(const struct language *language, const char *text,
                       struct stream_names *names);

/* local_files.c: false only if no small edit of the source could change a file. */
bool could_change_files(const struct program *program);

/* local_files.c: the program's text with the standard streams wherever it opens a file by name, and
 * the first such line; or NULL if there is none. The caller frees it. */
char *with_standard_streams(const struct language *language, const char *text, int *line);

/* For the languages themselves. */
extern const struct language c_language, cpp_language, python_language, java_language;

extern const struct crash_style jvm_crashes;
extern const struct lexicon python_lexicon;
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BRACES_WORDS                                                                               \
    .both = "&&", .either = "||", .negation = "!", .quotient = "/", .ending = ";",                 \
    .nothing = "{}", .else_if = "else if", .if_form = "if ($1)"
#define JVM_ALLOWANCE                                                                              \
    { 2, 1, 2, 16, 256 }
#define JVM_TOOL                                                                                   \
    { "SHARKFUZZ_JAVA", {"java"}, "default-jdk-headless" }
#define JVM_FLAGS                                                                                  \
    "-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8",                   \
        "-DONLINE_JUDGE=1", "-DBOJ=1"
#define JVM_OPENERS "FileInputStream FileReader File"

extern const struct limits PARSER_LIMITS;

#endif
