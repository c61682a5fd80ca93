import sys

input = sys.stdin.readline
STEP = {1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}

N, M, K = map(int, input().split())
where = {}
for r in range(N):
    for c, number in enumerate(map(int, input().split())):
        if number:
            where[number] = (r, c)
heading = [0] + list(map(int, input().split()))
table = [[]] + [[list(map(int, input().split())) for _ in range(4)] for _ in range(M)]
who = [[0] * N for _ in range(N)]
life = [[0] * N for _ in range(N)]


def choose(number):
    r, c = where[number]
    fallback = None
    for d in table[number][heading[number] - 1]:
        nr, nc = r + STEP[d][0], c + STEP[d][1]
        if not (0 <= nr < N and 0 <= nc < N):
            continue
        if life[nr][nc] == 0:
            return nr, nc, d
        if who[nr][nc] == number and fallback is None:
            fallback = (nr, nc, d)
    return fallback


answer = -1
for second in range(1, 1001):
    for number, (r, c) in where.items():
        who[r][c] = number
        life[r][c] = K
    arrived = {}
    for number in sorted(where):
        r, c, d = choose(number)
        heading[number] = d
        if (r, c) not in arrived:
            arrived[r, c] = number
    where = {number: cell for cell, number in arrived.items()}
    if len(where) == 1:
        answer = second
        break
    for r in range(N):
        for c in range(N):
            if life[r][c] > 0:
                life[r][c] -= 1
print(answer)
