/* Sets up the adult-shark board, steps it and reads it back. */
#include <pthread.h>
#include <string.h>

#include "board.h"

_Static_assert(sizeof((struct sf_adult_run *)0)->stamps == sizeof(uint32_t[GRID_CELLS]),
               "the public run must hold the bordered grid");

#define WALL INT32_MAX

int16_t sf_adult_moves[256][16];
static uint32_t empty_rows[SF_ADULT_MAX_SIDE + 1][STRIDE]; /* by side; side 0 is all wall */

static void build_tables(void) {
    static const int cell_step[] = {-STRIDE, STRIDE, -1, 1};
    for (int order = 0; order < 256; order++)
        for (int mask = 0; mask < 16; mask++)
            for (int rank = SF_ADULT_DIRECTIONS - 1; rank >= 0; rank--) {
                int direction = order >> 2 * rank & 3;
                if (mask >> direction & 1)
                    sf_adult_moves[order][mask] =
                        (int16_t)(cell_step[direction] * (1 << CELL_SHIFT) +
                                  (direction << FACING_SHIFT));
            }
    for (int side = 0; side <= SF_ADULT_MAX_SIDE; side++)
        for (int column = 0; column < STRIDE; column++)
            empty_rows[side][column] = column >= 1 && column <= side ? 0 : WALL;
}

/* Two bits a direction: the product gathers them from each byte into its top byte. */
static inline uint64_t pack_order(const uint8_t order[SF_ADULT_DIRECTIONS]) {
    uint32_t bytes = (uint32_t)order[0] | (uint32_t)order[1] << 8 | (uint32_t)order[2] << 16 |
                     (uint32_t)order[3] << 24;
    return bytes * 0x01041040U >> 24;
}

static inline uint64_t pack_shark(const struct sf_adult_shark *shark, uint32_t id, uint32_t cell) {
    uint64_t word =
        id << ID_BITS | cell << CELL_SHIFT | ORDERS_SHIFT | (uint32_t)shark->facing << FACING_SHIFT;
    for (int facing = 0; facing < SF_ADULT_DIRECTIONS; facing++)
        word |= pack_order(shark->priority[facing]) << (ORDERS_SHIFT + 8 * facing);
    return word;
}

void sf_adult_start(struct sf_adult_run *run, const struct sf_adult_case *input) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_tables);

    const size_t side = input->side;
    memcpy(run->stamps, empty_rows[0], sizeof empty_rows[0]);
    for (size_t row = 1; row <= side; row++)
        memcpy(&run->stamps[row * STRIDE], empty_rows[side], sizeof empty_rows[0]);
    memcpy(&run->stamps[(side + 1) * STRIDE], empty_rows[0], sizeof empty_rows[0]);

    for (uint32_t i = 0; i < input->shark_count; i++) {
        const struct sf_adult_shark *shark = &input->sharks[i];
        uint32_t cell = (shark->row + 1U) * STRIDE + shark->column + 1;
        run->stamps[cell] = make_stamp(input->smell_seconds, i + 1);
        run->live[i] = pack_shark(shark, i + 1, cell);
    }
    run->side = input->side;
    run->smell_seconds = input->smell_seconds;
    run->second = 0;
    run->live_count = input->shark_count;
}

bool sf_adult_step(struct sf_adult_run *run) {
    if (run->live_count == 1 || run->second == SF_ADULT_TIME_LIMIT)
        return false;
    run->live_count = play_second(run, run->live_count, ++run->second);
    return true;
}

void sf_adult_snapshot(const struct sf_adult_run *run, struct sf_adult_state *state) {
    const uint32_t side = run->side;
    const uint32_t second = run->second;
    state->side = side;
    state->sharks_left = run->live_count;
    state->second = second;

    struct sf_adult_cell *cell = state->cells;
    for (uint32_t row = 1; row <= side; row++)
        for (uint32_t column = 1; column <= side; column++) {
            uint32_t stamp = run->stamps[row * STRIDE + column];
            uint32_t smelly = -(uint32_t)(stamp_second(stamp) > second);
            uint32_t smell = (stamp - make_stamp(second, 0)) & smelly;
            *cell++ = (struct sf_adult_cell){.smell_owner = (uint16_t)stamp_owner(smell),
                                             .smell_left = (uint16_t)stamp_second(smell)};
        }
    for (uint32_t i = 0; i < run->live_count; i++) {
        uint64_t shark = run->live[i];
        cell = &state->cells[(cell_of(shark) / STRIDE - 1) * side + cell_of(shark) % STRIDE - 1];
        cell->shark = (uint16_t)id_of(shark);
        cell->facing = (shark & FACING_MASK) >> FACING_SHIFT;
    }
}
