"""What the end-to-end tests share. CTest sets SHARKFUZZ to the program under test."""
import contextlib
import json
import os
import pty
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SHARKFUZZ = os.environ.get("SHARKFUZZ", str(ROOT / "build/sharkfuzz"))

WIZARD = "2 1\n1 1 1\n1 3 1\n1 1\n"  # answer 2; 3 if a cell counts twice
ADULT = (
    "3 2 4\n1 0 0\n0 0 0\n0 0 2\n1 2\n"
    + "2 4 1 3\n4 2 1 3\n1 2 3 4\n1 2 3 4\n"
    + "3 1 2 4\n1 3 2 4\n1 2 3 4\n1 2 3 4\n"
)  # answer 2


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


class Case(unittest.TestCase):
    """Each test works in a folder of its own."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        self.environment = dict(os.environ)
        self.environment.pop("COLUMNS", None)
        # The python3 on the path may be a version manager's script, which is slow to start.
        self.environment.setdefault("SHARKFUZZ_PYTHON", sys.executable)
        self.environment["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        self.environment["XDG_CACHE_HOME"] = str(Path(SHARKFUZZ).parent / "test-cache")

    def need(self, condition, what):
        if not condition and os.environ.get("CI"):
            self.fail(f"CI must have {what}")
        if not condition:
            self.skipTest(f"needs {what}")

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def execute(self, *command, status=0, stdin="", **options):
        result = subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            input=stdin,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            **options,
        )
        if status is not None:
            self.assertEqual(result.returncode, status, result.stdout[-3000:] + result.stderr)
        return result

    def sharkfuzz(self, *arguments, **options):
        """The search for a fix is slow, so only the tests that ask for it get it."""
        if arguments[:1] in (("check",), ("fuzz",)) and "--explain-time" not in arguments:
            arguments = (arguments[0], "--explain-time", 0, *arguments[1:])
        return self.execute(SHARKFUZZ, *arguments, **options)

    def report(self, command, *arguments, **options):
        return json.loads(self.sharkfuzz(command, "--json", *arguments, **options).stdout)

    def on_a_terminal(self, *arguments, status=0):
        reader, terminal = pty.openpty()
        result = subprocess.run(
            [SHARKFUZZ, *arguments],
            cwd=self.folder,
            stdout=terminal,
            stderr=terminal,
            env={**self.environment, "TERM": "xterm"},
        )
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError), open(reader, "rb", buffering=0) as screen:
            while True:  # a closed terminal ends with an error
                shown += screen.read(4096)
        self.assertEqual(result.returncode, status, shown)
        return shown

    def start(self, *arguments):
        process = subprocess.Popen(
            [SHARKFUZZ, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.addCleanup(lambda: (process.kill(), process.communicate()))
        return process

    def files(self, pattern):
        return sorted(path for path in self.folder.glob(pattern) if path.is_file())
