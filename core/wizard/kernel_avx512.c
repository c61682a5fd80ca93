/* One round with AVX-512F: a vector holds one direction's counts for all 16 cells. */
#include <immintrin.h>

#include "kernel.h"

enum { DIRECTIONS = SF_WIZARD_DIRECTIONS };

/* No fish leaves the grid, so rotating the cells moves them without a mask. */
#define ROTATE(cells, step) _mm512_alignr_epi32(cells, cells, (16 - (step)) % 16)

static inline __m512i load(const uint32_t *lanes) {
    return _mm512_load_si512(lanes);
}

static inline void move_fish(const struct sf_wizard_run *run, __m512i moved[DIRECTIONS]) {
    const struct wizard_tables *tables = &sf_wizard_tables;
    const __m512i open = _mm512_set1_epi32((int)open_cells(run));
    __mmask16 blocked[DIRECTIONS];
    __m512i turning = _mm512_setzero_si512();

#pragma GCC unroll 8
    for (int d = DIRECTIONS - 1; d >= 0; d--) {
        blocked[d] = _mm512_testn_epi32_mask(open, load(tables->neighbour_bit[d]));
        turning = _mm512_maskz_add_epi32(blocked[d], turning, load(run->fish[d]));
    }
#pragma GCC unroll 8
    for (int d = DIRECTIONS - 1; d >= 0; d--) {
        __m512i facing = _mm512_add_epi32(turning, load(run->fish[d]));
        turning = _mm512_maskz_add_epi32(blocked[d], turning, load(run->fish[d]));
        moved[d] = _mm512_sub_epi32(facing, turning);
    }
    moved[0] = ROTATE(moved[0], -1);
    moved[1] = ROTATE(moved[1], -5);
    moved[2] = ROTATE(moved[2], -4);
    moved[3] = ROTATE(moved[3], -3);
    moved[4] = ROTATE(moved[4], 1);
    moved[5] = ROTATE(moved[5], 5);
    moved[6] = ROTATE(moved[6], 4);
    moved[7] = ROTATE(moved[7], 3);

    __mmask16 stuck = _mm512_testn_epi32_mask(open, load(tables->all_neighbours));
#pragma GCC unroll 8
    for (int d = 0; d < DIRECTIONS; d++)
        moved[d] = _mm512_mask_add_epi32(moved[d], stuck, moved[d], load(run->fish[d]));
}

/* Scores the 16 paths from rank `first`. NO_CELL picks from the second, empty vector. */
static inline __m512i score_paths(const struct path_table *paths, int first, __m512i points) {
    __m512i scores = load(&paths->ranks[first]);
#pragma GCC unroll 3
    for (int step = 0; step < 3; step++) {
        __m512i cells = load(&paths->visits[step][first]);
        scores = _mm512_add_epi32(scores,
                                  _mm512_permutex2var_epi32(points, cells, _mm512_setzero_si512()));
    }
    return scores;
}

void sf_wizard_round_avx512(struct sf_wizard_run *run) {
    __m512i moved[DIRECTIONS];
    move_fish(run, moved);

    __m512i counts = moved[DIRECTIONS - 1];
#pragma GCC unroll 8
    for (int d = DIRECTIONS - 2; d >= 0; d--)
        counts = _mm512_add_epi32(counts, moved[d]);

    const struct path_table *paths = &sf_wizard_tables.paths[run->shark];
    __m512i points = _mm512_slli_epi32(counts, RANK_BITS);
    __m512i scores =
        _mm512_max_epu32(score_paths(paths, 0, points), score_paths(paths, 16, points));
    uint32_t eaten =
        finish_hunt(run, _mm512_reduce_max_epu32(scores), _mm512_test_epi32_mask(counts, counts));

    __mmask16 spared = (__mmask16)~eaten;
#pragma GCC unroll 8
    for (int d = 0; d < DIRECTIONS; d++) {
        __m512i copies = load(run->fish[d]);
        _mm512_store_si512(run->fish[d], _mm512_mask_add_epi32(copies, spared, copies, moved[d]));
    }
}
