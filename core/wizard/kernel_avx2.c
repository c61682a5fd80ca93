/* One round with AVX2: two vectors hold one direction's counts, and a 128-bit half is a row. */
#include <immintrin.h>

#include "kernel.h"

enum { DIRECTIONS = SF_WIZARD_DIRECTIONS, HALF = SF_WIZARD_CELLS / 2 };

struct grid {
    __m256i top, bottom;
};

static inline __m256i load(const uint32_t *lanes) {
    return _mm256_load_si256((const __m256i *)lanes);
}

/* All ones in the lanes that have none of `cells` among their `bits`. */
static inline __m256i lacks(const uint32_t *bits, __m256i cells) {
    return _mm256_cmpeq_epi32(_mm256_and_si256(load(bits), cells), _mm256_setzero_si256());
}

/* The fish that leave the 8 cells from `first`, by the direction that they take. */
static inline void turn_fish(const struct sf_wizard_run *run, int first, __m256i open,
                             __m256i leaving[DIRECTIONS]) {
    __m256i blocked[DIRECTIONS];
    __m256i turning = _mm256_setzero_si256();
#pragma GCC unroll 8
    for (int d = DIRECTIONS - 1; d >= 0; d--) {
        blocked[d] = lacks(&sf_wizard_tables.neighbour_bit[d][first], open);
        turning =
            _mm256_and_si256(blocked[d], _mm256_add_epi32(turning, load(&run->fish[d][first])));
    }
#pragma GCC unroll 8
    for (int d = DIRECTIONS - 1; d >= 0; d--) {
        __m256i facing = _mm256_add_epi32(turning, load(&run->fish[d][first]));
        turning = _mm256_and_si256(blocked[d], facing);
        leaving[d] = _mm256_andnot_si256(blocked[d], facing);
    }
}

static inline struct grid shift_left(struct grid grid) {
    return (struct grid){_mm256_srli_si256(grid.top, 4), _mm256_srli_si256(grid.bottom, 4)};
}

static inline struct grid shift_right(struct grid grid) {
    return (struct grid){_mm256_slli_si256(grid.top, 4), _mm256_slli_si256(grid.bottom, 4)};
}

static inline struct grid shift_up(struct grid grid) {
    return (struct grid){_mm256_permute2x128_si256(grid.top, grid.bottom, 0x21),
                         _mm256_permute2x128_si256(grid.top, grid.bottom, 0x83)};
}

static inline struct grid shift_down(struct grid grid) {
    return (struct grid){_mm256_permute2x128_si256(grid.top, grid.bottom, 0x08),
                         _mm256_permute2x128_si256(grid.top, grid.bottom, 0x21)};
}

static inline struct grid add(struct grid a, struct grid b) {
    return (struct grid){_mm256_add_epi32(a.top, b.top), _mm256_add_epi32(a.bottom, b.bottom)};
}

static inline struct grid keep(struct grid grid, struct grid mask) {
    return (struct grid){_mm256_and_si256(grid.top, mask.top),
                         _mm256_and_si256(grid.bottom, mask.bottom)};
}

static inline struct grid load_grid(const uint32_t *cells) {
    return (struct grid){load(cells), load(cells + HALF)};
}

static inline struct grid grid_lacks(const uint32_t *bits, __m256i cells) {
    return (struct grid){lacks(bits, cells), lacks(bits + HALF, cells)};
}

static inline void move_fish(const struct sf_wizard_run *run, struct grid moved[DIRECTIONS]) {
    const __m256i open = _mm256_set1_epi32((int)open_cells(run));
    __m256i top[DIRECTIONS];
    __m256i bottom[DIRECTIONS];
    turn_fish(run, 0, open, top);
    turn_fish(run, HALF, open, bottom);

    moved[0] = shift_left((struct grid){top[0], bottom[0]});
    moved[1] = shift_left(shift_up((struct grid){top[1], bottom[1]}));
    moved[2] = shift_up((struct grid){top[2], bottom[2]});
    moved[3] = shift_right(shift_up((struct grid){top[3], bottom[3]}));
    moved[4] = shift_right((struct grid){top[4], bottom[4]});
    moved[5] = shift_right(shift_down((struct grid){top[5], bottom[5]}));
    moved[6] = shift_down((struct grid){top[6], bottom[6]});
    moved[7] = shift_left(shift_down((struct grid){top[7], bottom[7]}));

    struct grid stuck = grid_lacks(sf_wizard_tables.all_neighbours, open);
#pragma GCC unroll 8
    for (int d = 0; d < DIRECTIONS; d++)
        moved[d] = add(moved[d], keep(load_grid(run->fish[d]), stuck));
}

static inline __m256i pick(__m256i points, const uint32_t *slots) {
    __m256i index = load(slots);
    return _mm256_andnot_si256(_mm256_srai_epi32(index, 31),
                               _mm256_permutevar8x32_epi32(points, index));
}

/* A path alternates between the checkerboard colours, and one colour fits in one vector. */
static inline uint32_t best_score(uint32_t shark, struct grid counts) {
    const struct path_table *paths = &sf_wizard_tables.paths[shark];
    __m256i even_rows = _mm256_permute2x128_si256(counts.top, counts.bottom, 0x20);
    __m256i odd_rows = _mm256_permute2x128_si256(counts.top, counts.bottom, 0x31);
    __m256i colours[2] = {
        _mm256_slli_epi32(_mm256_blend_epi32(even_rows, odd_rows, 0xAA), RANK_BITS),
        _mm256_slli_epi32(_mm256_blend_epi32(even_rows, odd_rows, 0x55), RANK_BITS)};
    uint32_t own = (shark / SF_WIZARD_SIDE + shark) % 2;

    __m256i best = _mm256_setzero_si256();
#pragma GCC unroll 4
    for (int first = 0; first < PATH_SLOTS; first += 8) {
        __m256i ends = _mm256_add_epi32(pick(colours[!own], &paths->colour_slots[0][first]),
                                        pick(colours[!own], &paths->colour_slots[2][first]));
        __m256i middle = _mm256_add_epi32(pick(colours[own], &paths->colour_slots[1][first]),
                                          load(&paths->ranks[first]));
        best = _mm256_max_epu32(best, _mm256_add_epi32(ends, middle));
    }
    __m128i four = _mm_max_epu32(_mm256_castsi256_si128(best), _mm256_extracti128_si256(best, 1));
    __m128i two = _mm_max_epu32(four, _mm_srli_si128(four, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_max_epu32(two, _mm_srli_si128(two, 4)));
}

static inline uint32_t occupied_lanes(__m256i counts) {
    __m256i occupied = _mm256_cmpgt_epi32(counts, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(occupied));
}

void sf_wizard_round_avx2(struct sf_wizard_run *run) {
    struct grid moved[DIRECTIONS];
    move_fish(run, moved);

    struct grid counts = moved[DIRECTIONS - 1];
#pragma GCC unroll 8
    for (int d = DIRECTIONS - 2; d >= 0; d--)
        counts = add(counts, moved[d]);

    uint32_t occupied = occupied_lanes(counts.top) | occupied_lanes(counts.bottom) << HALF;
    uint32_t eaten = finish_hunt(run, best_score(run->shark, counts), occupied);

    struct grid spared = grid_lacks(sf_wizard_tables.cell_bit, _mm256_set1_epi32((int)eaten));
#pragma GCC unroll 8
    for (int d = 0; d < DIRECTIONS; d++) {
        struct grid next = add(load_grid(run->fish[d]), keep(moved[d], spared));
        _mm256_store_si256((__m256i *)run->fish[d], next.top);
        _mm256_store_si256((__m256i *)&run->fish[d][HALF], next.bottom);
    }
}
