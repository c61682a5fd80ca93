#include <stdio.h>
#include <string.h>

int fish[4][4][8], copied[4][4][8], moved[4][4][8];
int smell[4][4], visited[4][4];
int fx[8] = {0, -1, -1, -1, 0, 1, 1, 1};
int fy[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dx[4] = {-1, 0, 1, 0};
int dy[4] = {0, -1, 0, 1};
int sx, sy, best;
int path[3], best_path[3];

static int count_at(int x, int y) {
    int sum = 0;
    for (int d = 0; d < 8; d++)
        sum += fish[x][y][d];
    return sum;
}

static void move_group(int x, int y, int d) {
    for (int i = 0; i < 8; i++) {
        int nd = (d - i + 8) % 8;
        int nx = x + fx[nd];
        int ny = y + fy[nd];
        if (nx < 0 || nx >= 4 || ny < 0 || ny >= 4)
            continue;
        if (smell[nx][ny] > 0 || (nx == sx && ny == sy))
            continue;
        moved[nx][ny][nd] += fish[x][y][d];
        return;
    }
    moved[x][y][d] += fish[x][y][d];
}

static void move_fish(void) {
    memset(moved, 0, sizeof(moved));
    for (int x = 0; x < 4; x++)
        for (int y = 0; y < 4; y++)
            for (int d = 0; d < 8; d++)
                move_group(x, y, d);
    memcpy(fish, moved, sizeof(fish));
}

static void search(int x, int y, int depth, int eaten) {
    if (depth == 3) {
        if (eaten > best) {
            best = eaten;
            memcpy(best_path, path, sizeof(path));
        }
        return;
    }
    for (int d = 0; d < 4; d++) {
        int nx = x + dx[d];
        int ny = y + dy[d];
        if (nx < 0 || nx >= 4 || ny < 0 || ny >= 4)
            continue;
        path[depth] = d;
        if (visited[nx][ny]) {
            search(nx, ny, depth + 1, eaten);
        } else {
            visited[nx][ny] = 1;
            search(nx, ny, depth + 1, eaten + count_at(nx, ny));
            visited[nx][ny] = 0;
        }
    }
}

static void move_shark(void) {
    best = -1;
    search(sx, sy, 0, 0);
    for (int i = 0; i < 3; i++) {
        sx += dx[best_path[i]];
        sy += dy[best_path[i]];
        if (count_at(sx, sy) > 0) {
            memset(fish[sx][sy], 0, sizeof(fish[sx][sy]));
            smell[sx][sy] = 3;
        }
    }
}

static void finish_round(void) {
    for (int x = 0; x < 4; x++)
        for (int y = 0; y < 4; y++) {
            if (smell[x][y] > 0)
                smell[x][y]--;
            for (int d = 0; d < 8; d++)
                fish[x][y][d] += copied[x][y][d];
        }
}

int main(void) {
    int m, s;
    scanf("%d %d", &m, &s);
    for (int i = 0; i < m; i++) {
        int x, y, d;
        scanf("%d %d %d", &x, &y, &d);
        fish[x - 1][y - 1][d - 1]++;
    }
    scanf("%d %d", &sx, &sy);
    sx--;
    sy--;
    while (s--) {
        memcpy(copied, fish, sizeof(fish));
        move_fish();
        move_shark();
        finish_round();
    }
    int answer = 0;
    for (int x = 0; x < 4; x++)
        for (int y = 0; y < 4; y++)
            answer += count_at(x, y);
    printf("%d\n", answer);
    return 0;
}
