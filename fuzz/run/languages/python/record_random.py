"""A plug-in of fork_server.py: records and replays the draws of `random`, as choices.c does."""
import mmap
import random
import struct
import sys
from types import CodeType
from typing import Any, Callable, Dict, Sequence, Set

EXCHANGE_FD, GIVEN_AT, MAX_CHOICES = 197, 16384, 1 << 21
HEADER, CHOICE, MADE_COUNT_AT = struct.Struct("6Q"), struct.Struct("qII"), 40
LEAN_LOW, LEAN_HIGH, IS_REDRAWN = 2, 3, 1 << 8
REAL_STEPS = 1 << 53


class Recorder:
    def __init__(self, memory: mmap.mmap) -> None:
        self.memory = memory
        self.action, _, self.scale, self.budget, count, _ = HEADER.unpack_from(memory)
        self.given = list(CHOICE.iter_unpack(memory[GIVEN_AT : GIVEN_AT + count * CHOICE.size]))
        self.last_place: Dict[int, int] = {site: i for i, (_, site, _) in enumerate(self.given)}
        self.next = self.made = 0
        self.seen: Set[int] = set()

    def recall(self, site: int, fresh: int) -> int:
        while self.given[self.next][1] != site:
            self.next += 1
        value, _, flags = self.given[self.next]
        self.next += 1
        return fresh if flags & IS_REDRAWN else int(value)

    def choose(self, fresh: int, count: int) -> int:
        if count >= 1 << 63:
            return fresh
        frame: Any = sys._getframe(2)
        while frame.f_back and frame.f_globals is vars(random):
            frame = frame.f_back
        site = (frame.f_code.co_firstlineno << 16) + frame.f_lasti + 1 & 0xFFFFFFFF
        if self.last_place.get(site, -1) >= self.next:
            fresh = max(0, min(self.recall(site, fresh), count - 1))
        elif site not in self.seen and self.action >= LEAN_LOW and count > 4 * self.scale:
            near = fresh % self.scale
            fresh = near if self.action == LEAN_LOW else count - 1 - near // 2
        self.seen.add(site)
        if self.made < MAX_CHOICES:
            place = GIVEN_AT + (MAX_CHOICES + self.made) * CHOICE.size
            CHOICE.pack_into(self.memory, place, fresh, site, 0)
        self.made += 1
        struct.pack_into("Q", self.memory, MADE_COUNT_AT, self.made)
        if 0 < self.budget < self.made:
            sys.exit(3)
        return fresh


def prepare(code: CodeType) -> Callable[[], Sequence[CodeType]]:
    memory = mmap.mmap(EXCHANGE_FD, GIVEN_AT + 2 * MAX_CHOICES * CHOICE.size)
    generator: Any = random.Random
    draw_below, draw_real = generator._randbelow, generator.random

    def start() -> Sequence[CodeType]:
        choose = Recorder(memory).choose
        generator._randbelow = lambda self, count: choose(draw_below(self, count), count)
        generator.random = (
            lambda self: choose(int(draw_real(self) * REAL_STEPS), REAL_STEPS) / REAL_STEPS
        )
        setattr(random, "random", getattr(random, "_inst").random)
        random.seed(int(sys.argv[-1]) if sys.argv[-1].isdigit() else 0)
        return [code]

    return start
