#include <stdio.h>

#define MAX 20

int n, m, k;
int owner[MAX][MAX], left[MAX][MAX];
int row[401], col[401], dir[401], dead[401];
int priority[401][5][4];
int dr[5] = {0, -1, 1, 0, 0};
int dc[5] = {0, 0, 0, -1, 1};

static int step(int id, int wanted) {
    for (int i = 0; i < 4; i++) {
        int d = priority[id][dir[id]][i];
        int r = row[id] + dr[d];
        int c = col[id] + dc[d];
        if (r < 0 || c < 0 || r >= n || c >= n)
            continue;
        if (owner[r][c] == wanted) {
            row[id] = r;
            col[id] = c;
            dir[id] = d;
            return 1;
        }
    }
    return 0;
}

static void fade(void) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (left[r][c] == 0)
                continue;
            left[r][c]--;
            if (left[r][c] == 0)
                owner[r][c] = 0;
        }
}

static int mark(void) {
    int alive = 0;
    for (int id = 1; id <= m; id++) {
        if (dead[id])
            continue;
        if (left[row[id]][col[id]] == k) {
            dead[id] = 1;
            continue;
        }
        owner[row[id]][col[id]] = id;
        left[row[id]][col[id]] = k;
        alive++;
    }
    return alive;
}

int main(void) {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int id;
            scanf("%d", &id);
            row[id] = r;
            col[id] = c;
        }
    for (int id = 1; id <= m; id++)
        scanf("%d", &dir[id]);
    for (int id = 1; id <= m; id++)
        for (int d = 1; d <= 4; d++)
            for (int i = 0; i < 4; i++)
                scanf("%d", &priority[id][d][i]);
    mark();
    for (int time = 1; time <= 1000; time++) {
        for (int id = 1; id <= m; id++)
            if (!dead[id] && !step(id, 0))
                step(id, id);
        fade();
        if (mark() == 1) {
            printf("%d\n", time);
            return 0;
        }
    }
    printf("-1\n");
    return 0;
}
