import sys


class Shark:
    def __init__(self, number, y, x):
        self.number = number
        self.y = y
        self.x = x
        self.way = 0
        self.orders = []


def read_numbers():
    return list(map(int, sys.stdin.readline().split()))


def find_step(shark, wanted):
    for way in shark.orders[shark.way]:
        ny = shark.y + DY[way]
        nx = shark.x + DX[way]
        if ny < 0 or nx < 0 or ny >= size or nx >= size:
            continue
        owner = smells[ny, nx][0] if (ny, nx) in smells else 0
        if owner == wanted:
            return way
    return -1


def fade():
    for place in list(smells):
        smells[place][1] -= 1
        if smells[place][1] == 0:
            del smells[place]


def solve(sharks):
    seconds = 0
    while len(sharks) > 1 and seconds < 1000:
        for shark in sharks:
            smells[shark.y, shark.x] = [shark.number, duration]
        taken = set()
        winners = []
        for shark in sharks:
            step = find_step(shark, 0)
            if step < 0:
                step = find_step(shark, shark.number)
            shark.way = step
            shark.y += DY[step]
            shark.x += DX[step]
            if (shark.y, shark.x) not in taken:
                taken.add((shark.y, shark.x))
                winners.append(shark)
        sharks = winners
        fade()
        seconds += 1
    return seconds if len(sharks) == 1 else -1


DY = (-1, 1, 0, 0)
DX = (0, 0, -1, 1)
size, total, duration = read_numbers()
smells = {}
found = []
for i in range(size):
    row = read_numbers()
    for j in range(size):
        if row[j] > 0:
            found.append(Shark(row[j], i, j))
found.sort(key=lambda each: each.number)
for each, start in zip(found, read_numbers()):
    each.way = start - 1
for each in found:
    for _ in range(4):
        each.orders.append([value - 1 for value in read_numbers()])
print(solve(found))
