"""A plug-in of the fork server that counts a program's work: see meter_memory.h.

A line is a step. What a built-in does cannot be counted, so a line that takes long is charged for
its processor time. To log its comparisons, the program is compiled again with a call for each.
"""
import ast
import builtins
import functools
import mmap
import operator
import struct
import sys
import time
from types import CodeType, FrameType
from typing import Any, Callable, Sequence

SHARED_FD, PLACES, COMPARISONS = 197, 1 << 13, 256
LONG_LINE_NANOSECONDS, NANOSECONDS_A_STEP = 8000, 50
METER = memoryview(mmap.mmap(SHARED_FD, 0))
STEPS, COUNTS = METER[:8].cast("Q"), METER[8 : 8 + 4 * PLACES].cast("I")
LOGS = 8 + 4 * PLACES
NEARNESS, HINTS = LOGS + 8, LOGS + 8 + COMPARISONS
OF_INTEGERS, OF_TEXTS = struct.Struct("<q11xq11xBB"), struct.Struct("19s19sBB")
OPERATORS = {"Eq": "eq", "NotEq": "ne", "Lt": "lt", "LtE": "le", "Gt": "gt", "GtE": "ge"}


def log_sides(slot: int, a: Any, b: Any) -> None:
    hint = HINTS + OF_TEXTS.size * slot
    if type(a) is int and type(b) is int:
        bits = (a - b).bit_length()
        if bits and a.bit_length() < 64 and b.bit_length() < 64:
            OF_INTEGERS.pack_into(METER, hint, b, a, 8, 1)
    elif type(a) is type(b) and type(a) in (str, list, tuple):
        unequal = [(x, y) for x, y in zip(a[:64], b) if type(x) in (int, str) and x != y]
        bits = len(unequal) + abs(len(a) - len(b))
        if bits and type(a) is str and len(a) == len(b) == 1:
            return log_sides(slot, ord(a), ord(b))
        if bits and type(a) is str:
            OF_TEXTS.pack_into(METER, hint, ascii(b)[1:-1].encode(), ascii(a)[1:-1].encode(), 19, 0)
        elif unequal:
            log_sides((slot + COMPARISONS // 2) % COMPARISONS, *unequal[0])
    else:
        return
    METER[NEARNESS + slot] = max(METER[NEARNESS + slot], 65 - min(bits, 64))


def compare(slot: int, name: str, a: Any, b: Any) -> Any:
    log_sides(slot, a, b)
    return getattr(operator, name)(a, b)


class Logging(ast.NodeTransformer):
    count = 0

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        name = OPERATORS.get(type(node.ops[0]).__name__)
        if not name or len(node.ops) > 1:
            return node
        self.count += 1
        first: "list[ast.expr]" = [ast.Constant(self.count % COMPARISONS), ast.Constant(name)]
        function = ast.Name("sharkfuzz_compare", ast.Load())
        call = ast.Call(function, [*first, node.left, *node.comparators], [])
        return ast.copy_location(call, node)


@functools.lru_cache()
def with_logging(path: str) -> CodeType:
    setattr(builtins, "sharkfuzz_compare", compare)
    with open(path, "rb") as file:
        tree = Logging().visit(ast.parse(file.read()))
    code: CodeType = compile(ast.fix_missing_locations(tree), path, "exec")
    return code


def prepare(code: CodeType) -> Callable[[], Sequence[CodeType]]:
    clock: Callable[[], int] = time.process_time_ns
    line = since = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal line, since
        now = clock()
        steps = (now - since) // NANOSECONDS_A_STEP if now - since > LONG_LINE_NANOSECONDS else 1
        STEPS[0] += steps
        COUNTS[line] = (COUNTS[line] + steps) & 0xFFFFFFFF
        line, since = (frame.f_lineno or 0) % PLACES, now
        return count

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        return count if frame.f_code.co_filename == code.co_filename else None

    def source() -> Sequence[CodeType]:
        nonlocal clock, line, since
        chosen = with_logging(code.co_filename) if METER[LOGS] else code
        clock = (lambda: 0) if METER[LOGS] else time.process_time_ns  # coverage needs none
        line, since = 0, clock()
        sys.settrace(enter)
        if "threading" in code.co_names:
            __import__("threading").settrace(enter)
        return [chosen]

    return source
