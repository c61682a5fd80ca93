"""A plug-in of the fork server that counts a program's work: see meter_memory.h.

A line is a step. What a built-in does cannot be counted, so a line that takes long is charged for
its processor time.
"""
import mmap
import sys
import time
from types import CodeType, FrameType
from typing import Any, Callable, Sequence

SHARED_FD, PLACES = 197, 1 << 13
LONG_LINE_NANOSECONDS, NANOSECONDS_A_STEP = 8000, 50
METER = memoryview(mmap.mmap(SHARED_FD, 0))
STEPS, COUNTS = METER[:8].cast("Q"), METER[8 : 8 + 4 * PLACES].cast("I")


def prepare(code: CodeType) -> Callable[[], Sequence[CodeType]]:
    clock = time.process_time_ns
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
        nonlocal since
        since = clock()
        sys.settrace(enter)
        if "threading" in code.co_names:
            __import__("threading").settrace(enter)
        return [code]

    return source
