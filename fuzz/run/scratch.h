/* One scratch folder for the whole command, and a janitor that outlives a kill. Once this process
 * is gone, the janitor ends whatever it started, however that has detached itself, and removes the
 * folder. Folders that a power cut left are cleared at the next start. */
#ifndef SHARKFUZZ_RUN_SCRATCH_H
#define SHARKFUZZ_RUN_SCRATCH_H

#include "base/base.h"

/* A new folder in it, where programs can be run. The caller frees the path. */
char *scratch_folder(struct error *error);

/* The folder for builds that are kept, which is in the scratch folder if no other can be written.
 */
const char *cache_folder(void);

/* Before and after an exec of another build of this command. */
void scratch_hand_over(void);
void scratch_take_over(void);

void scratch_close(void);

#endif
