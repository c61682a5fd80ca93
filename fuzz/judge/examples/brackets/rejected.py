"""It only counts."""
for _ in range(int(input())):
    text = input()
    print("YES" if text.count("(") == text.count(")") else "NO")
