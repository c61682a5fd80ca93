dx = [0, -1, -1, -1, 0, 1, 1, 1]
dy = [-1, -1, 0, 1, 1, 1, 0, -1]
WALK = [2, 0, 6, 4]


def empty():
    return [[[0] * 8 for _ in range(4)] for _ in range(4)]


def swim(turn):
    after = empty()
    for x in range(4):
        for y in range(4):
            for d in range(8):
                if sea[x][y][d] == 0:
                    continue
                tx, ty, td = x, y, d
                for i in range(8):
                    nd = (d - i) % 8
                    nx, ny = x + dx[nd], y + dy[nd]
                    if nx < 0 or nx > 3 or ny < 0 or ny > 3:
                        continue
                    if nx == sx and ny == sy:
                        continue
                    if turn - eaten_at[nx][ny] > 2:
                        tx, ty, td = nx, ny, nd
                        break
                after[tx][ty][td] += sea[x][y][d]
    return after


def search(x, y, path, count):
    global most, chosen
    if len(path) == 3:
        if count > most:
            most = count
            chosen = path
        return
    for d in WALK:
        nx, ny = x + dx[d], y + dy[d]
        if 0 <= nx < 4 and 0 <= ny < 4:
            extra = 0 if (nx, ny) in path else sum(moved[nx][ny])
            search(nx, ny, path + [(nx, ny)], count + extra)


m, s = map(int, input().split())
sea = empty()
for _ in range(m):
    a, b, c = map(int, input().split())
    sea[a - 1][b - 1][c - 1] += 1
sx, sy = map(int, input().split())
sx -= 1
sy -= 1
eaten_at = [[-5] * 4 for _ in range(4)]
for turn in range(s):
    moved = swim(turn)
    most, chosen = -1, []
    search(sx, sy, [], 0)
    for x, y in chosen:
        if sum(moved[x][y]) > 0:
            eaten_at[x][y] = turn
            moved[x][y] = [0] * 8
    sx, sy = chosen[2]
    for x in range(4):
        for y in range(4):
            for d in range(8):
                sea[x][y][d] += moved[x][y][d]
print(sum(sum(cell) for row in sea for cell in row))
