import copy

dr = [0, -1, -1, -1, 0, 1, 1, 1]
dc = [-1, -1, 0, 1, 1, 1, 0, -1]
shark_dr = [-1, 0, 1, 0]
shark_dc = [0, -1, 0, 1]


def move_fish():
    temp = [[[0] * 8 for _ in range(4)] for _ in range(4)]
    for r in range(4):
        for c in range(4):
            for d in range(8):
                if graph[r][c][d] == 0:
                    continue
                for i in range(8):
                    nd = (d - i) % 8
                    nr, nc = r + dr[nd], c + dc[nd]
                    if 0 <= nr < 4 and 0 <= nc < 4 and not scent[nr][nc] and [nr, nc] != shark:
                        temp[nr][nc][nd] += graph[r][c][d]
                        break
                else:
                    temp[r][c][d] += graph[r][c][d]
    return temp


def search(r, c, eaten, path):
    global max_eaten, best_path
    if len(path) == 3:
        if eaten > max_eaten:
            max_eaten = eaten
            best_path = path[:]
        return
    for i in range(4):
        nr, nc = r + shark_dr[i], c + shark_dc[i]
        if nr < 0 or nr >= 4 or nc < 0 or nc >= 4:
            continue
        extra = 0
        if (nr, nc) not in path:
            extra = sum(graph[nr][nc])
        path.append((nr, nc))
        search(nr, nc, eaten + extra, path)
        path.pop()


m, s = map(int, input().split())
graph = [[[0] * 8 for _ in range(4)] for _ in range(4)]
scent = [[0] * 4 for _ in range(4)]
for _ in range(m):
    a, b, way = map(int, input().split())
    graph[a - 1][b - 1][way - 1] += 1
shark = [int(word) - 1 for word in input().split()]
for _ in range(s):
    clone = copy.deepcopy(graph)
    graph = move_fish()
    max_eaten = -1
    best_path = []
    search(shark[0], shark[1], 0, [])
    for x, y in best_path:
        if any(graph[x][y]):
            graph[x][y] = [0] * 8
            scent[x][y] = 3
        shark = [x, y]
    for x in range(4):
        for y in range(4):
            if scent[x][y]:
                scent[x][y] -= 1
            for z in range(8):
                graph[x][y][z] += clone[x][y][z]
print(sum(sum(cell) for line in graph for cell in line))
