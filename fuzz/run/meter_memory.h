/* What a program that counts its own work shares with its supervisor, at SHARED_FD. Meter.java and
 * meter.py know the layout up to the samples. */
#ifndef SHARKFUZZ_RUN_METER_MEMORY_H
#define SHARKFUZZ_RUN_METER_MEMORY_H

#include <stdint.h>

enum { METER_PLACES = 1 << 13, METER_SAMPLES = 64, METER_FRAMES = 16 };

struct sharkfuzz_meter {
    uint64_t steps;
    uint32_t
        counts[METER_PLACES]; /* of steps: by line, or in machine code by a hash of the place */

    /* Machine code tells its lines by samples of its stack, of which the latest are kept. */
    uint64_t sample_every; /* steps; or 0 for no samples */
    uint64_t sample_count;
    void *samples[METER_SAMPLES][METER_FRAMES];
};

#endif
