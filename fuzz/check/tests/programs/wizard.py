"""A right wizard-shark solution. It needs the judge's exact layout, and fresh globals."""
import sys
from collections import Counter

STEPS = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)]
BESIDE = {(r, c): [(r + dr, c + dc) for dr, dc in STEPS] for r in range(1, 5) for c in range(1, 5)}


def numbers():
    return [int(word) for word in sys.stdin.readline().rstrip("\n").split(" ")]


def walks(cell):
    return [BESIDE[cell][d] for d in (2, 0, 6, 4) if BESIDE[cell][d] in BESIDE]


def swim(cell, facing):
    for turns in range(8):
        to = BESIDE[cell][facing - turns]
        if to in BESIDE and to != shark and smell[to] < now:
            return to, (facing - turns) % 8
    return cell, facing


# BEFORE
fish_count, rounds = numbers()
fish, smell = Counter(), Counter()
for _ in range(fish_count):
    row, column, direction = numbers()
    fish[(row, column), direction - 1] += 1
shark = tuple(numbers())
for now in range(1, rounds + 1):
    moved = [(swim(*group), count) for group, count in fish.items()]
    in_cell = dict.fromkeys(BESIDE, 0)
    for (cell, _), count in moved:
        in_cell[cell] += count
    paths = [(a, b, c) for a in walks(shark) for b in walks(a) for c in walks(b)]
    path = max(paths, key=lambda cells: sum(map(in_cell.get, set(cells))))
    shark = path[2]
    for group, count in moved:
        if group[0] in path:
            smell[group[0]] = now + 2
        else:
            fish[group] += count
answer = sum(fish.values())
# AFTER
print(answer)
