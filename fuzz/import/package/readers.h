/* What the readers of packages give each other. */
#ifndef SHARKFUZZ_IMPORT_PACKAGE_READERS_H
#define SHARKFUZZ_IMPORT_PACKAGE_READERS_H

#include "base/documents.h"
#include "import/open.h"

bool read_kattis(struct problem_parts *parts, struct error *error);
bool read_polygon(struct problem_parts *parts, struct error *error);

/* package.c: fails if the package has that folder, and not all of its tree can be listed. */
bool require_readable(const char *folder, const char *name, struct error *error);

/* package.c: the paths in a folder of the package, in order, without hidden ones. */
struct strings entries_of(const char *folder, const char *name);

/* package.c: those of them that may be programs. */
void add_programs(const char *folder, const char *name, struct strings *programs);

/* package.c: takes over its texts. */
void add_test(struct package *package, struct package_test test);

/* keys.c. `place` is one of its table. The settings may be NULL. */
bool require_known_key(const char *path, const char *place, const char *key, struct error *error);
bool require_known_keys(const char *path, const char *place, const json_t *settings,
                        struct error *error);

/* submissions.c: once the tests are read. `code_kib` is 0 for no limit. */
bool list_submissions(struct problem_parts *parts, bool is_legacy, double code_kib,
                      struct error *error);

/* groups.c: the tests under data/, with the flags of their groups. */
bool read_test_groups(struct problem_parts *parts, const char *usual_checker_flags,
                      struct error *error);

/* calls.c: adds a generator with the arguments of one call, and a call for a small input like it.
 */
void add_generator_call(struct problem_parts *parts, const char *path, char *const *arguments);
/* calls.c: those in generators.yaml, and in the shell scripts that make a package's tests. */
bool read_generator_calls(struct problem_parts *parts, struct error *error);

#endif
