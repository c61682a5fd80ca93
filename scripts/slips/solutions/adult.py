n, m, k = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
facing = [0] + list(map(int, input().split()))
prefer = [[]] + [[list(map(int, input().split())) for _ in range(4)] for _ in range(m)]
dx = [0, -1, 1, 0, 0]
dy = [0, 0, 0, -1, 1]
smell = [[[0, 0] for _ in range(n)] for _ in range(n)]


def spread():
    for x in range(n):
        for y in range(n):
            if smell[x][y][1] > 0:
                smell[x][y][1] -= 1
            if board[x][y] != 0:
                smell[x][y] = [board[x][y], k]


def target(x, y, shark):
    options = []
    for d in prefer[shark][facing[shark] - 1]:
        nx = x + dx[d]
        ny = y + dy[d]
        if 0 <= nx < n and 0 <= ny < n:
            if smell[nx][ny][1] == 0:
                return nx, ny, d
            if smell[nx][ny][0] == shark:
                options.append((nx, ny, d))
    return options[0]


def move():
    global count
    new_board = [[0] * n for _ in range(n)]
    for x in range(n):
        for y in range(n):
            shark = board[x][y]
            if shark == 0:
                continue
            nx, ny, d = target(x, y, shark)
            facing[shark] = d
            if new_board[nx][ny] == 0:
                new_board[nx][ny] = shark
            else:
                new_board[nx][ny] = min(new_board[nx][ny], shark)
                count -= 1
    return new_board


count = m
time = 0
while True:
    spread()
    board = move()
    time += 1
    if count == 1:
        print(time)
        break
    if time >= 1000:
        print(-1)
        break
