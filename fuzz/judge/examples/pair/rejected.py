"""It may use one place twice."""
count, target = map(int, input().split())
numbers = list(map(int, input().split()))
first = next(i for i in range(count) if target - numbers[i] in numbers)
print(first + 1, numbers.index(target - numbers[first]) + 1)
