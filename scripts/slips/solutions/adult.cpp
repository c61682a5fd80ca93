#include <cstdio>
#include <map>
#include <vector>
using namespace std;

struct Shark {
    int y, x, dir;
    int order[4][4];
    bool alive;
};

int N, M, K;
int who[20][20], until[20][20];
int dy[] = {-1, 1, 0, 0};
int dx[] = {0, 0, -1, 1};
vector<Shark> sharks;

void choose(int id, int now) {
    Shark &s = sharks[id];
    int own = -1, pick = -1;
    for (int d : s.order[s.dir]) {
        int y = s.y + dy[d], x = s.x + dx[d];
        if (y < 0 || y >= N || x < 0 || x >= N)
            continue;
        if (until[y][x] < now) {
            pick = d;
            break;
        }
        if (who[y][x] == id && own == -1)
            own = d;
    }
    if (pick == -1)
        pick = own;
    s.y += dy[pick];
    s.x += dx[pick];
    s.dir = pick;
}

int solve() {
    int remaining = M;
    int now = 0;
    while (remaining > 1) {
        for (int id = 0; id < M; id++) {
            if (sharks[id].alive) {
                who[sharks[id].y][sharks[id].x] = id;
                until[sharks[id].y][sharks[id].x] = now + K;
            }
        }
        now++;
        if (now > 1000)
            return -1;
        map<pair<int, int>, int> taken;
        for (int id = 0; id < M; id++) {
            if (!sharks[id].alive)
                continue;
            choose(id, now);
            if (taken[{sharks[id].y, sharks[id].x}]++ > 0) {
                sharks[id].alive = false;
                remaining--;
            }
        }
    }
    return now;
}

int main() {
    scanf("%d %d %d", &N, &M, &K);
    sharks.resize(M);
    for (int y = 0; y < N; y++) {
        for (int x = 0; x < N; x++) {
            int id;
            scanf("%d", &id);
            if (id > 0) {
                sharks[id - 1].y = y;
                sharks[id - 1].x = x;
                sharks[id - 1].alive = true;
            }
        }
    }
    for (Shark &s : sharks) {
        scanf("%d", &s.dir);
        s.dir--;
    }
    for (Shark &s : sharks) {
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                scanf("%d", &s.order[i][j]);
                s.order[i][j]--;
            }
        }
    }
    printf("%d\n", solve());
}
