/* Looks for leaks as libFuzzer does. LeakSanitizer is slow, so it is asked only about a case that
 * does not free just what it allocates, twice running. It ignores all that was allocated before. */
#ifndef SHARKFUZZ_JUDGE_LEAKS_H
#define SHARKFUZZ_JUDGE_LEAKS_H

#include "base/base.h"

void count_allocations(void);

/* Whether the blocks that were allocated since that call are other than those that were freed. */
bool has_kept_memory(void);

/* Runs it again, and ends the process with a report if it leaks. Returns false if LeakSanitizer
 * cannot run. Unless it `insists`, it asks ever less often while the answer stays no. */
bool look_for_leaks(void (*run_again)(void *context), void *context, bool insists);

#endif
