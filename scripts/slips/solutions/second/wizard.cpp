#include <iostream>
#include <vector>
using namespace std;

vector<int> board[4][4], saved[4][4];
int odor[4][4], path[3], bestPath[3], bestEat;
int sy, sx;
const int fy[] = {0, -1, -1, -1, 0, 1, 1, 1};
const int fx[] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int wy[] = {-1, 0, 1, 0};
const int wx[] = {0, -1, 0, 1};

void moveFish() {
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            saved[y][x] = board[y][x];
            board[y][x].clear();
        }
    }
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            for (int d : saved[y][x]) {
                bool stuck = true;
                for (int turn = 0; turn < 8; turn++) {
                    int nd = (d + 8 - turn) % 8;
                    int ny = y + fy[nd], nx = x + fx[nd];
                    if (ny < 0 || nx < 0 || ny >= 4 || nx >= 4)
                        continue;
                    if (odor[ny][nx] > 0 || (ny == sy && nx == sx))
                        continue;
                    board[ny][nx].push_back(nd);
                    stuck = false;
                    break;
                }
                if (stuck)
                    board[y][x].push_back(d);
            }
        }
    }
}

int visits[4][4];

void dfs(int y, int x, int depth, int eat) {
    if (depth == 3) {
        if (eat > bestEat) {
            bestEat = eat;
            for (int i = 0; i < 3; i++)
                bestPath[i] = path[i];
        }
        return;
    }
    for (int d = 0; d < 4; d++) {
        int ny = y + wy[d], nx = x + wx[d];
        if (ny < 0 || nx < 0 || ny > 3 || nx > 3)
            continue;
        int gain = visits[ny][nx] ? 0 : board[ny][nx].size();
        path[depth] = d;
        visits[ny][nx]++;
        dfs(ny, nx, depth + 1, eat + gain);
        visits[ny][nx]--;
    }
}

int main() {
    int m, s;
    cin >> m >> s;
    for (int i = 0; i < m; i++) {
        int y, x, d;
        cin >> y >> x >> d;
        board[y - 1][x - 1].push_back(d - 1);
    }
    cin >> sy >> sx;
    sy--;
    sx--;
    int answer = 0;
    for (int round = 1; round <= s; round++) {
        moveFish();
        for (int y = 0; y < 4; y++)
            for (int x = 0; x < 4; x++)
                if (odor[y][x] > 0)
                    odor[y][x]--;
        bestEat = -1;
        dfs(sy, sx, 0, 0);
        for (int i = 0; i < 3; i++) {
            sy += wy[bestPath[i]];
            sx += wx[bestPath[i]];
            if (!board[sy][sx].empty())
                odor[sy][sx] = 2;
            board[sy][sx].clear();
        }
        answer = 0;
        for (int y = 0; y < 4; y++) {
            for (int x = 0; x < 4; x++) {
                for (int d : saved[y][x])
                    board[y][x].push_back(d);
                answer += board[y][x].size();
            }
        }
    }
    cout << answer << '\n';
}
