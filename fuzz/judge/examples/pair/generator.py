import random

numbers = [random.randint(1, 20) for _ in range(random.randint(2, 15))]
print(len(numbers), sum(random.sample(numbers, 2)))
print(*numbers)
