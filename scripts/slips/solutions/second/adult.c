#include <stdio.h>
#include <string.h>

struct shark {
    int y, x, dir, out;
    int likes[4][4];
} sharks[400];

int N, M, K;
int scent_of[20][20], scent_end[20][20], taken[20][20];
int dy[4] = {-1, 1, 0, 0};
int dx[4] = {0, 0, -1, 1};

static void go(int i, int t) {
    struct shark *s = &sharks[i];
    int pick = -1, home = -1;
    for (int j = 0; j < 4 && pick < 0; j++) {
        int d = s->likes[s->dir][j];
        int ny = s->y + dy[d], nx = s->x + dx[d];
        if (ny < 0 || ny >= N || nx < 0 || nx >= N)
            continue;
        if (scent_end[ny][nx] < t)
            pick = d;
        else if (scent_of[ny][nx] == i && home < 0)
            home = d;
    }
    if (pick < 0)
        pick = home;
    s->y += dy[pick];
    s->x += dx[pick];
    s->dir = pick;
}

static void read_input(void) {
    scanf("%d %d %d", &N, &M, &K);
    for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++) {
            int v;
            scanf("%d", &v);
            if (v > 0) {
                sharks[v - 1].y = y;
                sharks[v - 1].x = x;
            }
        }
    for (int i = 0; i < M; i++) {
        scanf("%d", &sharks[i].dir);
        sharks[i].dir--;
    }
    for (int i = 0; i < M; i++)
        for (int j = 0; j < 16; j++) {
            int v;
            scanf("%d", &v);
            sharks[i].likes[j / 4][j % 4] = v - 1;
        }
}

int main(void) {
    read_input();
    int remain = M, t = 0;
    while (remain > 1 && t < 1000) {
        for (int i = 0; i < M; i++) {
            if (sharks[i].out)
                continue;
            scent_of[sharks[i].y][sharks[i].x] = i;
            scent_end[sharks[i].y][sharks[i].x] = t + K;
        }
        t++;
        memset(taken, 0, sizeof(taken));
        for (int i = 0; i < M; i++) {
            if (sharks[i].out)
                continue;
            go(i, t);
            if (taken[sharks[i].y][sharks[i].x]) {
                sharks[i].out = 1;
                remain--;
            }
            taken[sharks[i].y][sharks[i].x] = 1;
        }
    }
    printf("%d\n", remain == 1 ? t : -1);
    return 0;
}
