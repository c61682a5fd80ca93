#include <algorithm>
#include <iostream>
#include <set>
#include <vector>
using namespace std;

struct Fish {
    int r, c, d;
};

const int fr[] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
const int fc[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
const int dr[] = {-1, 0, 1, 0};
const int dc[] = {0, -1, 0, 1};
vector<Fish> fishes;
int scent[5][5];
int sharkR, sharkC;

bool inside(int r, int c) {
    return r >= 1 && r <= 4 && c >= 1 && c <= 4;
}

void swim(Fish &f, int turn) {
    int d = f.d;
    for (int k = 0; k < 8; k++) {
        int r = f.r + fr[d], c = f.c + fc[d];
        bool smells = inside(r, c) && scent[r][c] != 0 && turn - scent[r][c] <= 2;
        if (inside(r, c) && !smells && !(r == sharkR && c == sharkC)) {
            f = {r, c, d};
            break;
        }
        d = d == 1 ? 8 : d - 1;
    }
}

void hunt(int turn) {
    int cnt[5][5] = {};
    for (const Fish &f : fishes)
        cnt[f.r][f.c]++;
    int most = -1, endR = 0, endC = 0;
    set<pair<int, int>> chosen;
    for (int code = 0; code < 64; code++) {
        int steps[3] = {code / 16, code / 4 % 4, code % 4};
        int r = sharkR, c = sharkC, total = 0;
        bool ok = true;
        set<pair<int, int>> cells;
        for (int step : steps) {
            r += dr[step];
            c += dc[step];
            if (!inside(r, c)) {
                ok = false;
                break;
            }
            if (cells.insert({r, c}).second)
                total += cnt[r][c];
        }
        if (ok && total > most) {
            most = total;
            chosen = cells;
            endR = r;
            endC = c;
        }
    }
    vector<Fish> alive;
    for (const Fish &f : fishes) {
        if (chosen.count({f.r, f.c}))
            scent[f.r][f.c] = turn;
        else
            alive.push_back(f);
    }
    fishes = alive;
    sharkR = endR;
    sharkC = endC;
}

int main() {
    int m, s;
    cin >> m >> s;
    fishes.resize(m);
    for (Fish &f : fishes)
        cin >> f.r >> f.c >> f.d;
    cin >> sharkR >> sharkC;
    for (int turn = 1; turn <= s; turn++) {
        vector<Fish> copies = fishes;
        for (Fish &f : fishes)
            swim(f, turn);
        hunt(turn);
        fishes.insert(fishes.end(), copies.begin(), copies.end());
    }
    cout << fishes.size() << '\n';
}
