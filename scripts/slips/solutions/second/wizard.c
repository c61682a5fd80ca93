#include <stdio.h>

typedef struct {
    int count[8];
    int smell;
} Cell;

Cell grid[5][5], clone[5][5];
int fr[8] = {0, -1, -1, -1, 0, 1, 1, 1};
int fc[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int mr[4] = {-1, 0, 1, 0};
int mc[4] = {0, -1, 0, 1};
int sr, sc;

static int inside(int r, int c) {
    return r >= 1 && r <= 4 && c >= 1 && c <= 4;
}

static int fish_in(int r, int c) {
    int sum = 0;
    for (int d = 0; d < 8; d++)
        sum += grid[r][c].count[d];
    return sum;
}

static void send(int r, int c, int d, int amount) {
    int way = d;
    do {
        int nr = r + fr[way];
        int nc = c + fc[way];
        if (inside(nr, nc) && !grid[nr][nc].smell && (nr != sr || nc != sc)) {
            grid[nr][nc].count[way] += amount;
            return;
        }
        way = (way + 7) % 8;
    } while (way != d);
    grid[r][c].count[d] += amount;
}

static void hunt(void) {
    int best = -1, plan[3] = {0};
    for (int a = 0; a < 4; a++)
        for (int b = 0; b < 4; b++)
            for (int e = 0; e < 4; e++) {
                int r1 = sr + mr[a], c1 = sc + mc[a];
                int r2 = r1 + mr[b], c2 = c1 + mc[b];
                int r3 = r2 + mr[e], c3 = c2 + mc[e];
                if (!inside(r1, c1) || !inside(r2, c2) || !inside(r3, c3))
                    continue;
                int meal = fish_in(r1, c1) + fish_in(r2, c2);
                if (r3 != r1 || c3 != c1)
                    meal += fish_in(r3, c3);
                if (meal > best) {
                    best = meal;
                    plan[0] = a;
                    plan[1] = b;
                    plan[2] = e;
                }
            }
    for (int i = 0; i < 3; i++) {
        sr += mr[plan[i]];
        sc += mc[plan[i]];
        if (fish_in(sr, sc) > 0)
            grid[sr][sc].smell = 3;
        for (int d = 0; d < 8; d++)
            grid[sr][sc].count[d] = 0;
    }
}

static void swim(void) {
    for (int r = 1; r <= 4; r++)
        for (int c = 1; c <= 4; c++) {
            clone[r][c] = grid[r][c];
            for (int d = 0; d < 8; d++)
                grid[r][c].count[d] = 0;
        }
    for (int r = 1; r <= 4; r++)
        for (int c = 1; c <= 4; c++)
            for (int d = 0; d < 8; d++)
                send(r, c, d, clone[r][c].count[d]);
}

int main(void) {
    int m, s, answer = 0;
    scanf("%d %d", &m, &s);
    while (m--) {
        int r, c, d;
        scanf("%d %d %d", &r, &c, &d);
        grid[r][c].count[d - 1]++;
    }
    scanf("%d %d", &sr, &sc);
    while (s--) {
        swim();
        hunt();
        for (int r = 1; r <= 4; r++)
            for (int c = 1; c <= 4; c++) {
                if (grid[r][c].smell > 0)
                    grid[r][c].smell--;
                for (int d = 0; d < 8; d++)
                    grid[r][c].count[d] += clone[r][c].count[d];
            }
    }
    for (int i = 0; i < 16; i++)
        answer += fish_in(i / 4 + 1, i % 4 + 1);
    printf("%d\n", answer);
    return 0;
}
