"""A plug-in of the fork server that runs an edited source: see switchboard.h.

The edited text follows the switchboard in the shared memory. Only those of its top-level statements
that differ are compiled. A site is a line.
"""
import ast
import dis
import functools
import mmap
import signal
import struct
import sys
import traceback
from types import CodeType, FrameType
from typing import Any, Callable, List, Sequence, Set, Tuple

SHARED_FD, HITS, SITES = 197, 8, 1 << 14
TEXT = HITS + 3 * SITES
MAX_LINES, MAX_CALLS = 5000, 100000  # to trace, which makes a run ten times as slow
BOARD = mmap.mmap(SHARED_FD, 0)


def pieces_of(path: str) -> List[Tuple[bytes, CodeType]]:
    with open(path, "rb") as file:
        lines = file.readlines()
    starts, end = [0], 0
    for node in ast.parse(b"".join(lines)).body:
        if 0 < end < node.lineno:
            starts.append(end)
        end = node.end_lineno or 0
    texts = [b"".join(lines[a:b]) for a, b in zip(starts, starts[1:] + [len(lines)])]
    return [
        (text, compile(b"\n" * start + text, path, "exec")) for start, text in zip(starts, texts)
    ]


def splice(pieces: List[Tuple[bytes, CodeType]], text: bytes, path: str) -> List[CodeType]:
    """An unchanged piece is recompiled too if the edit has added to its last block."""
    first, last = 0, len(pieces)
    while first < last and text.startswith(pieces[first][0]):
        rest = text[len(pieces[first][0]) :]
        if rest.lstrip(b"\n").startswith((b" ", b"\t", b"elif", b"else")):
            break
        text, first = rest, first + 1
    while first < last and text.endswith(b"\n" + pieces[last - 1][0]):
        text, last = text[: -len(pieces[last - 1][0])], last - 1
    codes = [code for _, code in pieces]
    return [*codes[:first], compile(text, path, "exec"), *codes[last:]]


def prepare(code: CodeType) -> Callable[[], Sequence[CodeType]]:
    path = code.co_filename
    pieces = pieces_of(path)
    events = [0]
    called: Set[CodeType] = set()

    def take_as_run(function: CodeType) -> None:
        for _, line in dis.findlinestarts(function):
            BOARD[HITS + min(line or 0, SITES - 1)] = 1

    def trace_calls(frame: FrameType, event: str, argument: object) -> None:
        function = frame.f_code
        events[0] += 1
        if function.co_filename == path and function not in called:
            called.add(function)
            take_as_run(function)
        if events[0] > MAX_CALLS:
            BOARD[HITS : HITS + SITES] = b"\1" * SITES  # any line may yet run
            sys.settrace(None)

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != path:
            return None
        BOARD[HITS + min(frame.f_lineno or 0, SITES - 1)] = 1
        events[0] += 1
        if events[0] < MAX_LINES:
            return trace
        sys.settrace(trace_calls)
        for under_way, _ in traceback.walk_stack(frame):
            under_way.f_trace = None
            trace_calls(under_way, event, argument)
        return None

    @functools.lru_cache(maxsize=1)
    def edited(text: bytes) -> List[CodeType]:
        return splice(pieces, text, path)

    def source() -> Sequence[CodeType]:
        microseconds, has_edited = struct.unpack_from("ii", BOARD)
        sys.excepthook = lambda *_: None
        if not has_edited:
            events[0] = 0
            called.clear()
            sys.settrace(trace)
            return [code]
        codes = edited(BOARD[TEXT : BOARD.find(b"\0", TEXT)])
        signal.setitimer(signal.ITIMER_VIRTUAL, microseconds / 1e6)
        return codes

    return source
