"""Is each string of brackets balanced?"""
from itertools import accumulate

for _ in range(int(input())):
    depths = list(accumulate(1 if bracket == "(" else -1 for bracket in input()))
    print("YES" if min(depths) == depths[-1] == 0 else "NO")
