/* A right wizard-shark solution, valid as C and as C++. It relies on zeroed globals, as contest
 * code does. The tests put their faults in place of the two comments in main. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int ROW[8] = {0, -1, -1, -1, 0, 1, 1, 1};
static const int COLUMN[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
static int fish[16][8], moved[16][8], in_cell[16], smell[16], shark, fish_count, rounds;

static int beside(int cell, int direction) {
    int row = cell / 4 + ROW[direction], column = cell % 4 + COLUMN[direction];
    return cell < 0 || row < 0 || row > 3 || column < 0 || column > 3 ? -1 : row * 4 + column;
}

static void move_fish(int cell, int facing, int round) {
    int to = cell, direction = facing;
    for (int turns = 7; turns >= 0; turns--) {
        int next = beside(cell, (facing + 8 - turns) % 8);
        if (next >= 0 && next != shark && smell[next] < round) {
            to = next;
            direction = (facing + 8 - turns) % 8;
        }
    }
    moved[to][direction] += fish[cell][facing];
    in_cell[to] += fish[cell][facing];
}

static void hunt(int round) {
    static const int order[4] = {2, 0, 6, 4};
    int best = -1, path[3] = {0};
    for (int number = 0; number < 64; number++) {
        int a = beside(shark, order[number / 16]), b = beside(a, order[number / 4 % 4]);
        int c = beside(b, order[number % 4]);
        int caught = c < 0 ? -1 : in_cell[a] + in_cell[b] + (c == a ? 0 : in_cell[c]);
        if (caught > best)
            best = caught, path[0] = a, path[1] = b, path[2] = c;
    }
    for (int step = 0; step < 3; step++) {
        shark = path[step];
        if (in_cell[shark])
            smell[shark] = round + 2;
        memset(moved[shark], 0, sizeof moved[shark]);
    }
}

static int take(void) {
    int number = 0;
    return scanf("%d", &number) == 1 ? number : 1;
}

static int take_cell(void) {
    int row = take();
    return row * 4 + take() - 5;
}

int main(void) {
    /* BEFORE */
    int answer = fish_count = take();
    rounds = take();
    for (int i = 0; i < fish_count; i++) {
        int cell = take_cell();
        fish[cell][take() - 1]++;
    }
    shark = take_cell();
    for (int round = 1; round <= rounds; round++) {
        memset(moved, 0, sizeof moved);
        memset(in_cell, 0, sizeof in_cell);
        for (int i = 0; i < 128; i++)
            if (fish[i / 8][i % 8])
                move_fish(i / 8, i % 8, round);
        hunt(round);
        for (int i = 0; i < 128; i++) {
            fish[i / 8][i % 8] += moved[i / 8][i % 8];
            answer += moved[i / 8][i % 8];
        }
    }
    /* AFTER */
    printf("%d", answer);
    return 0;
}
