"""With a fault present, no command exits with 0, whatever is taken from it or damaged.

Each fault is one that fuzzing would not meet again, so only the thing that is damaged shows it.
"""
import contextlib
import os
import random
import re
import shutil
import signal
import subprocess
from collections import namedtuple
from pathlib import Path

from support import SHARKFUZZ, WIZARD, Case

RARE = 48611923
FAULT = f"n * n % 1000003 == {RARE * RARE % 1000003} && n % 997 == {RARE % 997}"
RIGHT = "n = int(input())\nprint(2 * n)\n"
WRONG = f"n = int(input())\nprint(2 * n + ({FAULT.replace('&&', 'and')}))\n"
IN_C = '#include <stdio.h>\nint main() { long n; scanf("%%ld", &n); %s }\n'
OVERFLOW = IN_C % f'volatile int top = 2147483647; top += {FAULT}; printf("%ld", 2 * n);'
TARGET = """#include <sharkfuzz/target.h>
long twice(long n);
SF_TARGET(twice) {
    long n = sf_int("n", 0, 1000000000);
    SF_SAME(twice(n), 2 * n);
}
"""
LIBRARY = f"long twice(long n) {{ return 2 * n + (FAST && {FAULT}); }}\n"
OWN = {"right.py": RIGHT, "format.txt": "n:1..1e9\n", "rare.in": f"{RARE}\n"}
FEW = "--seed 1 --cases 5 --jobs 1 --explain-time 0"
PARTS = f"--reference right.py --format format.txt --corpus c {FEW}"
DRILL = "--mistake revisit-counts-twice"
KATTIS = {
    "p/problem.yaml": "limits:\n  time_limit: 2\n",
    "p/input_validators/n.ctd": "INT(0, 10^9) NEWLINE\n",
    "p/submissions/accepted/a.py": RIGHT,
    "p/data/sample/1.in": "0\n",
    "p/data/sample/1.ans": "0\n",
}
POLYGON = """<problem><judging><testset name="tests">
<input-path-pattern>tests/%02d</input-path-pattern><tests><test/><test/></tests>
</testset></judging><assets><solutions><solution tag="main"><source path="a.py"/></solution>
<solution tag="accepted"><source path="b.py"/></solution></solutions></assets></problem>
"""

# `faulty` files hold the fault and stay whole. `before` makes a corpus, and removes its input.
Scene = namedtuple("Scene", "line files faulty before tools status", defaults=({}, {}, "", (), 1))
STORED = f"check wrong.py {PARTS} --input rare.in; rm rare.in"
STORED_TARGET = "minimize t.c lib.c rare.in --corpus c -- -DFAST; rm rare.in"
TARGET_FILES = {"t.c": TARGET, "rare.in": f"n = {RARE}\n"}
SCENES = {
    "the core": Scene(f"fuzz {DRILL} --seed 1 --cases 300 --jobs 1", tools=("libexec",)),
    "the core, on an engine": Scene(
        f"fuzz {DRILL} --engine libfuzzer --seed 1 --jobs 1 --time 60 --stop-on-finding",
        tools=("libexec", "PATH"),
    ),
    "a stored drill": Scene(
        f"replay c {DRILL}", {"a.in": WIZARD}, {}, f"minimize a.in {DRILL} --corpus c; rm a.in"
    ),
    "a target": Scene(
        f"fuzz t.c lib.c --corpus c {FEW} -- -DFAST",
        TARGET_FILES,
        {"lib.c": LIBRARY},
        STORED_TARGET,
        ("SHARKFUZZ_CLANG", "libexec"),
    ),
    "a stored target": Scene(
        "replay t.c lib.c c -- -DFAST", TARGET_FILES, {"lib.c": LIBRARY}, STORED_TARGET, ("PATH",)
    ),
    "two revisions": Scene(
        f"diff old.c new.c {FEW}",
        {"old.c": "int f(int x) {\n    return x;\n}\n"},
        {"new.c": "int f(int x) {\n    return x / 2;\n}\n"},
        tools=("SHARKFUZZ_CLANG", "libexec", "PATH"),
    ),
    "a solution": Scene(
        f"check wrong.py {PARTS} --input rare.in",
        OWN,
        {"wrong.py": WRONG},
        tools=("SHARKFUZZ_PYTHON", "libexec"),
    ),
    "a solution, against stored answers": Scene(
        f"check wrong.py --input 1.in --input 2.in {FEW}",
        {"1.in": "1\n", "1.ans": "2\n", "2.ans": f"{2 * RARE}\n"},
        {"wrong.py": WRONG, "2.in": f"{RARE}\n"},
    ),
    "a solution with a finding": Scene(f"check wrong.py {PARTS}", OWN, {"wrong.py": WRONG}, STORED),
    "a command": Scene(
        f"check {PARTS} --input rare.in -- python3 wrong.py",
        OWN,
        {"wrong.py": WRONG},
        tools=("PATH",),
    ),
    "a solution of a game": Scene(
        f"check wizard-shark a.py {FEW}", {}, {"a.py": "print(1)\n"}, tools=("SHARKFUZZ_PYTHON",)
    ),
    "a stored solution": Scene(
        "replay c", OWN, {"wrong.py": WRONG}, STORED, ("SHARKFUZZ_PYTHON", "libexec")
    ),
    "a stored report of a sanitizer": Scene(
        "replay c",
        OWN,
        {"wrong.c": OVERFLOW},
        STORED.replace("wrong.py", "wrong.c"),
        ("SHARKFUZZ_CC", "sanitizers"),
    ),
    "a finding to shrink": Scene("minimize FINDING --time 0.1", OWN, {"wrong.py": WRONG}, STORED),
    "a merged corpus": Scene(
        "merge c --corpus d && SHARKFUZZ replay d", OWN, {"wrong.py": WRONG}, STORED
    ),
    "a Kattis package": Scene(
        f"check p {FEW}",
        {**KATTIS, "p/data/secret/1.in": f"{RARE}\n", "p/data/secret/1.ans": f"{2 * RARE}\n"},
        {"p/submissions/accepted/b.py": WRONG},
    ),
    "a Polygon package": Scene(
        f"check p {FEW}",
        {
            "p/a.py": RIGHT,
            "p/tests/01": "1\n",
            "p/tests/01.a": "2\n",
            "p/tests/02.a": f"{2 * RARE}\n",
        },
        {"p/b.py": WRONG, "p/problem.xml": POLYGON, "p/tests/02": f"{RARE}\n"},
    ),
    "mutants": Scene(
        "audit p --out new --seed 1 --cases 20 --jobs 1",
        {**KATTIS, "p/data/secret/1.in": "0\n", "p/data/secret/1.ans": "0\n"},
        tools=("SHARKFUZZ_PYTHON", "libexec"),
    ),
    "a program's prints": Scene(
        "trace a.in --against mine.txt", {"a.in": WIZARD}, {"mine.txt": "0 4 4 1\n"}
    ),
    "an input to solve": Scene("solve a.in b.in", {"a.in": WIZARD}, {"b.in": "1\n"}, status=2),
    "an input to time": Scene(
        "bench wizard-shark a.in b.in", {"a.in": WIZARD}, {"b.in": "1\n"}, status=2
    ),
    "a reference to answer with": Scene(
        "gen --format format.txt --reference a.py --out new",
        {"format.txt": "n:1..9\n"},
        {"a.py": "1 / 0\n"},
        tools=("libexec",),
        status=2,
    ),
    "samples to draft from": Scene(
        "init p --input a.in", {"a.in": "1\n"}, {"p/format.txt": "mine\n"}, status=2
    ),
    "a full disk": Scene("mistakes >/dev/full", status=2),
}
NO_SANITIZERS = '#!/bin/sh\ncase "$*" in *-fsanitize=*) exit 1 ;; esac\nexec cc "$@"\n'


def children_of(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return []


class NoPassWithoutEvidence(Case):
    def test_every_command_has_a_scene(self):
        overview = self.sharkfuzz("--help").stdout.split("Commands:")[1].split("\n\n")[0]
        self.assertEqual(
            set(re.findall(r"^  (\w+)", overview, re.M)),
            {scene.line.split()[0] for scene in SCENES.values()},
        )

    def test_damage_never_gives_a_pass(self):
        self.need(shutil.which("clang"), "clang")
        for name, scene in SCENES.items():
            self.random = random.Random(name)
            self.prepare(scene)
            with self.subTest(name, damage="none"):
                self.assertEqual(self.status_after(scene, "nothing", None), scene.status)
            for damage in self.damages(scene):
                with self.subTest(name, damage=damage):
                    self.assertIn(self.status_after(scene, *damage), (1, 2))

    def prepare(self, scene):
        shutil.rmtree(self.folder / "whole", ignore_errors=True)
        (self.folder / "whole").mkdir()
        for name, text in {**scene.files, **scene.faulty}.items():
            self.write(f"whole/{name}", text)
        if scene.before:
            self.execute("sh", "-c", f'cd whole; "$0" {scene.before}', SHARKFUZZ)
            self.assertEqual(len(self.files("whole/c/*/regressions/*.in")), 1)

    def damages(self, scene):
        for path in self.files("whole/**/*"):
            name = str(path.relative_to(self.folder / "whole"))
            if name in scene.faulty:
                continue
            lines = range(len(path.read_text().splitlines()))
            yield from ((how, name) for how in ("removed", "emptied", "unmounted"))
            yield "garbled", name, self.random.choice(lines)
            is_read_closely = name.endswith(".json") and scene.line == "replay c"
            for line in lines if is_read_closely else self.random.sample(lines, 1):
                yield "cut", name, line
        yield from (("lacks", tool) for tool in scene.tools)
        yield from (("killed", number) for number in self.random.sample(range(6), 2))

    def status_after(self, scene, how, what, line=None):
        work = self.folder / "work"
        shutil.rmtree(work, ignore_errors=True)
        shutil.copytree(self.folder / "whole", work)
        findings = [str(path.relative_to(work)) for path in work.glob("c/*/*/*.in")]
        program, environment = SHARKFUZZ, dict(self.environment)
        if how == "lacks":
            program = self.take_tool(what, environment)
        elif how not in ("nothing", "killed"):
            self.damage_file(work / what, how, line)
        command = scene.line.replace("FINDING", " ".join(findings)).replace("SHARKFUZZ", '"$0"')
        start = "" if "&&" in command else "exec"
        with subprocess.Popen(
            ["/bin/sh", "-c", f'{start} "$0" {command}', program],
            cwd=work,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            if how == "killed" and start:
                self.kill_a_child(process, what)
            return process.wait(300)

    def damage_file(self, path, how, line):
        lines = path.read_text().splitlines(keepends=True)
        path.unlink()
        if how == "unmounted":
            path.symlink_to("/nowhere/at/all")
        elif how == "emptied":
            path.touch()
        elif how != "removed":
            junk = "7" if "regressions" in path.parts else "?"  # another test is no damage
            lines[line] = "" if how == "cut" else re.sub(r"\w(?=\W*$)", junk, lines[line])
            path.write_text("".join(lines))

    def take_tool(self, tool, environment):
        """Returns the program to run."""
        if tool == "libexec":
            return shutil.copy(SHARKFUZZ, self.folder / "work/bare")
        if tool == "sanitizers":
            (self.folder / self.write("work/cc-alone", NO_SANITIZERS)).chmod(0o755)
            environment["SHARKFUZZ_CC"] = str(self.folder / "work/cc-alone")
        else:
            environment[tool] = "/nowhere"
        return SHARKFUZZ

    def kill_a_child(self, process, number):
        seen = []
        while process.poll() is None and len(seen) <= number:
            seen += [child for child in children_of(process.pid) if child not in seen]
        if len(seen) > number:
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(seen[number]), signal.SIGKILL)
