"""Name any two places whose numbers add up to the target."""
count, target = map(int, input().split())
numbers = list(map(int, input().split()))
pairs = [
    (i + 1, j + 1) for j in range(count) for i in range(j) if numbers[i] + numbers[j] == target
]
print(*pairs[-1])
