/* Keeps a program that sharkfuzz has edited from changing the user's files. */
#ifndef SHARKFUZZ_RUN_CONFINEMENT_H
#define SHARKFUZZ_RUN_CONFINEMENT_H

#include <stdbool.h>

/* Whether the kernel can keep a process from changing any file outside one folder. */
bool can_confine(void);

/* Does that to this process and its descendants. Their calls that set a file's mode, owner, times
 * or attributes do nothing, even inside the folder. */
bool confine_to(const char *folder);

#endif
