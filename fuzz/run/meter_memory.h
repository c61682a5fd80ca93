/* What a program that counts its own work shares with its supervisor, at SHARED_FD. Meter.java and
 * meter.py know the layout up to the samples. */
#ifndef SHARKFUZZ_RUN_METER_MEMORY_H
#define SHARKFUZZ_RUN_METER_MEMORY_H

#include "hint.h"

enum { METER_PLACES = 1 << 13, METER_COMPARISONS = 256, METER_SAMPLES = 64, METER_FRAMES = 16 };

struct sharkfuzz_meter {
    uint64_t steps;
    uint32_t
        counts[METER_PLACES]; /* of steps: by line, or in machine code by a hash of the place */

    /* By a hash of each comparison's place. A nearness is 65, less the bits of the least distance
     * between its sides; or 0 if it was not made. For sequences, a bit is a place that differs. */
    uint64_t logs_comparisons;
    uint8_t nearness[METER_COMPARISONS];
    struct hint hints[METER_COMPARISONS]; /* from the last time that they differed */
    /* Machine code tells its lines by samples of its stack, of which the latest are kept. */
    uint64_t sample_every; /* steps; or 0 for no samples */
    uint64_t sample_count;
    void *samples[METER_SAMPLES][METER_FRAMES];
};

#endif
