/* Shows a fix as a unified diff, by way of the diff program. */
#ifndef SHARKFUZZ_REPAIR_PATCH_H
#define SHARKFUZZ_REPAIR_PATCH_H

#include "repair/whole.h"

/* `fix` is an edited form of the whole.
 *
 * For people: in UTF-8, with one line of context. The caller frees it. */
char *shown_diff(const struct program *program, const struct whole *whole, const char *fix,
                 struct error *error);

/* For `patch`: against the file as it is saved, in its encoding and with its line ends. */
bool write_patch(const struct program *program, const struct whole *whole, const char *fix,
                 const char *path, struct error *error);

/* The shell command that applies that patch. The caller frees it. */
char *patch_command(const struct program *program, const char *path);

#endif
