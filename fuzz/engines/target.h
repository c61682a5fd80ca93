/* What the fuzz targets and the AFL++ mutator share: one slot of a campaign, driven by an engine.
 *
 * Under sharkfuzz fuzz that is the campaign's slot. On its own, as on OSS-Fuzz, a target has a slot
 * to itself and aborts on a failure. SHARKFUZZ_PROBLEM then overrides the problem that it was built
 * for, and SHARKFUZZ_MISTAKE puts a planted mistake in the core's place. */
#ifndef SHARKFUZZ_ENGINES_TARGET_H
#define SHARKFUZZ_ENGINES_TARGET_H

#include "base/base.h"

/* Property: on every valid input, each core solver agrees with the reference on the state after
 * every step, and on the answer. For the reader problem, see games/readers.c. */
EXPORTED int sharkfuzz_test_one(const uint8_t *data, size_t size);

/* Turns `data` into the stream's next case, which may be a mutant of it, and returns its size. */
EXPORTED size_t sharkfuzz_next_case(uint8_t *data, size_t size, size_t room, unsigned seed);

/* entries.c: those two, as the engines know them. */
EXPORTED int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
EXPORTED size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* afl-fuzz removes its shared memory when it exits, which it gets no chance to do. */
EXPORTED void sharkfuzz_release_afl_segments(void);

/* Each engine's file, feedback_*.c, has these. */
extern const char *const default_problem;
uint8_t *engine_counters(size_t *count);

/* Tells the engine which features a case has. */
void report_features(uint64_t seen);

#endif
