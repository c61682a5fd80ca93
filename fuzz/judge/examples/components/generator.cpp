#include "testlib.h"

int main(int argc, char *argv[]) {
    registerGen(argc, argv, 1);
    int n = rnd.next(1, 12);
    std::set<std::pair<int, int>> edges;
    for (int tries = rnd.next(0, 2 * n); tries > 0; tries--) {
        int a = rnd.next(1, n);
        int b = rnd.next(1, n);
        if (a < b)
            edges.insert({a, b});
    }
    printf("%d %zu\n", n, edges.size());
    for (const auto &edge : edges)
        printf("%d %d\n", edge.first, edge.second);
}
