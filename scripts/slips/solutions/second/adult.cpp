#include <iostream>
#include <queue>
#include <vector>
using namespace std;

struct Shark {
    int no, r, c, d;
};

int n, m, k;
int pri[401][5][4];
pair<int, int> smell[21][21];
int dr[] = {0, -1, 1, 0, 0};
int dc[] = {0, 0, 0, -1, 1};

bool tryMove(Shark &s, int target) {
    for (int i = 0; i < 4; i++) {
        int nd = pri[s.no][s.d][i];
        int nr = s.r + dr[nd];
        int nc = s.c + dc[nd];
        if (nr < 1 || nc < 1 || nr > n || nc > n)
            continue;
        if (smell[nr][nc].first != target)
            continue;
        s = {s.no, nr, nc, nd};
        return true;
    }
    return false;
}

int solve(vector<Shark> live) {
    for (int sec = 1; sec <= 1000; sec++) {
        for (Shark s : live)
            smell[s.r][s.c] = {s.no, k};
        vector<Shark> rest;
        vector<vector<bool>> busy(n + 1, vector<bool>(n + 1, false));
        for (Shark s : live) {
            if (!tryMove(s, 0))
                tryMove(s, s.no);
            if (busy[s.r][s.c])
                continue;
            busy[s.r][s.c] = true;
            rest.push_back(s);
        }
        live = rest;
        if (live.size() == 1)
            return sec;
        for (int r = 1; r <= n; r++) {
            for (int c = 1; c <= n; c++) {
                if (smell[r][c].second > 0)
                    smell[r][c].second--;
                if (smell[r][c].second == 0)
                    smell[r][c].first = 0;
            }
        }
    }
    return -1;
}

int main() {
    cin >> n >> m >> k;
    vector<Shark> sharks(m);
    for (int r = 1; r <= n; r++) {
        for (int c = 1; c <= n; c++) {
            int no;
            cin >> no;
            if (no)
                sharks[no - 1] = {no, r, c, 0};
        }
    }
    for (int i = 0; i < m; i++)
        cin >> sharks[i].d;
    for (int i = 1; i <= m; i++)
        for (int d = 1; d <= 4; d++)
            for (int j = 0; j < 4; j++)
                cin >> pri[i][d][j];
    cout << solve(sharks) << endl;
}
