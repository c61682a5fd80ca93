// How many connected parts does the graph have?
#include <cstdio>

static int leader[1001];

static int find(int node) {
    while (leader[node])
        node = leader[node];
    return node;
}

int main() {
    int parts, edges;
    scanf("%d %d", &parts, &edges);
    for (int a, b; edges > 0; edges--) {
        scanf("%d %d", &a, &b);
        if (find(a) != find(b)) {
            leader[find(a)] = find(b);
            parts--;
        }
    }
    printf("%d\n", parts);
}
