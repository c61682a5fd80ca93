"""What the Python scripts share."""
from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
BUILDS = Path(os.environ.get("SHARKFUZZ_BUILDS", ROOT / "build"))


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def die(cause: str) -> NoReturn:
    say(f"{Path(sys.argv[0]).name}: {cause}")
    sys.exit(2)


def output_of(*command: object, stdin: str | None = None) -> str:
    """Runs a command that must succeed."""
    words = [str(word) for word in command]
    result = subprocess.run(words, input=stdin, capture_output=True, text=True)
    if result.returncode != 0:
        die(f"{words[0]} failed:\n{result.stdout[-2000:]}{result.stderr[-2000:]}")
    return result.stdout


def build(flavour: str, *groups: str) -> Path:
    """Installs the groups of packages, builds, and returns the path of sharkfuzz."""
    for command in (["setup", "build", *groups], ["build", flavour, "sharkfuzz"]):
        if subprocess.run([str(ROOT / "scripts" / command[0]), *command[1:]]).returncode != 0:
            sys.exit(2)
    return BUILDS / ("" if flavour == "release" else flavour) / "sharkfuzz"


def read_reasons(path: Path) -> dict[str, str]:
    """Reads a list of exceptions: a line '# REASON' covers the entries below it."""
    reasons = {}
    reason = ""
    for line in path.read_text().splitlines():
        if line.startswith("#"):
            reason = line.lstrip("# ")
        elif line:
            reasons[line] = reason
    return reasons
