import sys
from collections import defaultdict
from itertools import product

FISH_DIRS = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)]
SHARK_DIRS = [(-1, 0), (0, -1), (1, 0), (0, 1)]


def move_fish(school):
    result = defaultdict(int)
    for (x, y, d), count in school.items():
        for i in range(8):
            nd = (d - i) % 8
            nx, ny = x + FISH_DIRS[nd][0], y + FISH_DIRS[nd][1]
            if 0 <= nx < 4 and 0 <= ny < 4 and (nx, ny) != shark and not smell[nx][ny]:
                result[nx, ny, nd] += count
                break
        else:
            result[x, y, d] += count
    return result


def best_route(school):
    totals = [[0] * 4 for _ in range(4)]
    for (x, y, d), count in school.items():
        totals[x][y] += count
    best, route = -1, []
    for steps in product(SHARK_DIRS, repeat=3):
        x, y = shark
        cells = []
        for dx, dy in steps:
            x += dx
            y += dy
            if not (0 <= x < 4 and 0 <= y < 4):
                break
            cells.append((x, y))
        else:
            eaten = sum(totals[r][c] for r, c in set(cells))
            if eaten > best:
                best, route = eaten, cells
    return route


read = sys.stdin.readline
m, s = map(int, read().split())
school = defaultdict(int)
for _ in range(m):
    x, y, d = map(int, read().split())
    school[x - 1, y - 1, d - 1] += 1
sx, sy = map(int, read().split())
shark = (sx - 1, sy - 1)
smell = [[0] * 4 for _ in range(4)]

for _ in range(s):
    moved = move_fish(school)
    route = best_route(moved)
    shark = route[-1]
    for r in range(4):
        for c in range(4):
            smell[r][c] = max(0, smell[r][c] - 1)
    for (x, y, d), count in moved.items():
        if (x, y) in route:
            smell[x][y] = 2
        else:
            school[x, y, d] += count
print(sum(school.values()))
