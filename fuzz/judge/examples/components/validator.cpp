// A simple graph.
#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 1000, "n");
    inf.readSpace();
    int m = inf.readInt(0, n * (n - 1) / 2, "m");
    inf.readEoln();
    std::set<std::pair<int, int>> edges;
    for (int i = 0; i < m; i++) {
        int a = inf.readInt(1, n, "a");
        inf.readSpace();
        int b = inf.readInt(1, n, "b");
        inf.readEoln();
        ensuref(a != b, "edge %s is a loop", format("%d", i + 1).c_str());
        ensuref(edges.insert({std::min(a, b), std::max(a, b)}).second, "an edge is repeated");
    }
    inf.readEof();
}
