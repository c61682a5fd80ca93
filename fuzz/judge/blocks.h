/* The blocks of a user's targets, each of which has a counter. */
#ifndef SHARKFUZZ_JUDGE_BLOCKS_H
#define SHARKFUZZ_JUDGE_BLOCKS_H

#include "base/buffer.h"

/* Adds the place that each starts at, as run/symbols.h names it. */
void name_blocks(struct strings *places);

#endif
