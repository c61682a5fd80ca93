"""It forgets that a graph can have a cycle."""
nodes, edges = map(int, input().split())
print(max(1, nodes - edges))
