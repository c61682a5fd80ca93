"""Outlines the Python source on standard input: see mutation/outline.h."""
import ast
import io
import sys
import tokenize
from itertools import accumulate
from typing import Dict, Iterator, List, Tuple

KINDS = {
    "function": (ast.FunctionDef,),
    "if": (ast.If,),
    "loop": (ast.For, ast.While),
    "jump": (ast.Break, ast.Continue, ast.Return),
    "simple": (ast.Assign, ast.AugAssign, ast.Expr, ast.Delete, ast.Pass),
    "declaration": (ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom),
    "other": (ast.stmt,),
    "binary": (ast.BinOp, ast.BoolOp, ast.Compare),
    "unary": (ast.UnaryOp,),
    "literal": (ast.Constant,),
    "name": (ast.Name,),
    "field": (ast.Attribute,),
    "call": (ast.Call,),
    "index": (ast.Subscript,),
    "list": (ast.List, ast.Tuple, ast.Dict),
    "expression": (ast.expr,),
}
SOURCE = sys.stdin.buffer.read()
LINE_STARTS = [0, *accumulate(len(line) + 1 for line in SOURCE.split(b"\n"))]
TREE = ast.parse(SOURCE.decode())


def span(node: ast.AST) -> Tuple[int, int]:
    start, end = (
        LINE_STARTS[getattr(node, side + "lineno") - 1] + getattr(node, side + "col_offset")
        for side in ("", "end_")
    )
    return start, end


def expressions_in(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            yield child
        elif not isinstance(child, ast.stmt):
            yield from expressions_in(child)


def is_in_place(node: ast.AST) -> bool:
    try:
        return ast.dump(ast.parse(SOURCE[slice(*span(node))], mode="eval").body) == ast.dump(node)
    except (SyntaxError, ValueError):
        return False


def parts_of(node: ast.AST) -> Iterator[ast.AST]:
    """Before Python 3.12, the places of the values in a format string are not dependable."""
    if not isinstance(node, ast.JoinedStr):
        return expressions_in(node)
    values = (part.value for part in node.values if isinstance(part, ast.FormattedValue))
    return filter(is_in_place, values)


def blocks_in(node: ast.AST) -> Iterator[List[ast.stmt]]:
    for _, value in ast.iter_fields(node):
        if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
            yield value
        elif isinstance(value, list):  # such as handlers; a lambda's body is no list
            yield from (part.body for part in value if isinstance(getattr(part, "body", 0), list))


def print_block(statements: List[ast.stmt], depth: int) -> None:
    print("node", depth, "block", "none", span(statements[0])[0], span(statements[-1])[1])
    for statement in statements:
        print_node(statement, depth + 1, "statement")


def print_node(node: ast.AST, depth: int, role: str) -> None:
    kind = next(name for name, classes in KINDS.items() if isinstance(node, classes))
    if isinstance(getattr(node, "ctx", None), ast.Store):
        role = "target"
    print("node", depth, kind, "none" if kind == "declaration" else role, *span(node))
    if isinstance(node, (ast.Assign, ast.AugAssign)):
        depth += 1
        print("node", depth, "assign", "none", *span(node))
    for child in sorted(parts_of(node), key=span):
        print_node(child, depth + 1, "condition" if child is getattr(node, "test", 0) else "none")
    for block in blocks_in(node):
        print_block(block, depth + 1)


def dimensions() -> Dict[str, int]:
    """Stands in for types: how deeply each name is indexed, or otherwise looked into."""
    found: Dict[str, int] = {}
    for node in ast.walk(TREE):
        inner, count = node, 0
        if isinstance(node, (ast.For, ast.comprehension)):
            inner, count = node.iter, 1
        elif isinstance(node, ast.Attribute):
            inner, count = node.value, 1
        elif isinstance(node, ast.Assign) and isinstance(node.value, (ast.List, ast.Tuple)):
            inner, count = node.targets[0], 1
        while isinstance(inner, ast.Subscript):
            inner, count = inner.value, count + 1
        if isinstance(inner, ast.Name):
            found[inner.id] = max(found.get(inner.id, 0), count)
    return found


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, ast.FunctionDef):
            yield from own_nodes(child)


def print_symbols(scope: ast.AST, extent: Tuple[int, int], depths: Dict[str, int]) -> None:
    nodes = list(own_nodes(scope))
    seen = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            print("symbol c", span(node)[0], *extent, node.name, len(node.args.args))
            print_symbols(node, (span(node)[0], span(node)[1] + 1), depths)
        name = "".join(getattr(node, field, None) or "" for field in ("id", "attr", "arg"))
        is_bound = isinstance(node, ast.arg) or isinstance(getattr(node, "ctx", None), ast.Store)
        if is_bound and name not in seen and name not in ("", "_"):
            seen.add(name)
            kind, reach = ("f", (0, 0)) if isinstance(node, ast.Attribute) else ("v", extent)
            print("symbol", kind, span(node)[0], *reach, name, "int" + "[]" * depths.get(name, 0))


def tokens_in(start: int, end: int) -> Iterator[Tuple[int, ...]]:
    text = SOURCE[start:end].decode()
    lines = text.split("\n")
    starts = list(accumulate((len(line.encode()) + 1 for line in lines), initial=start))
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.string.strip() and token.type != tokenize.COMMENT:
            ends = (token.start, token.end)  # their columns count characters
            yield tuple(starts[y - 1] + len(lines[y - 1][:x].encode()) for y, x in ends)


def print_tokens() -> None:
    """A format string that is one token is cut up round its values."""
    strings = (node for node in ast.walk(TREE) if isinstance(node, ast.JoinedStr))
    values = sorted(span(value) for string in strings for value in parts_of(string))
    for start, end in tokens_in(0, len(SOURCE)):
        for first, last in values:
            if start < first and last < end:
                for token in [(start, first), *tokens_in(first, last)]:
                    print("token", *token)
                start = last
        print("token", start, end)


print_tokens()
print_block(TREE.body, 1)
print_symbols(TREE, (0, len(SOURCE)), dimensions())
