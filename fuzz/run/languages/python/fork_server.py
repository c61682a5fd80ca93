"""Runs a Python solution in a fork of one warm interpreter: see executable.h.

    fork_server.py check FILE ''                    reports syntax errors; prints the interpreter
    fork_server.py serve FILE PLUG_IN [ARGUMENT...]
    fork_server.py screen FILE PLUG_IN [ARGUMENT...]
    fork_server.py run FILE PLUG_IN [ARGUMENT...]   runs it once

PLUG_IN, unless empty, is a file beside this one. Its `prepare(code)` gives the function that each
run calls for the code to execute. To screen, one fork serves requests until it dies.
"""
import atexit
import gc
import io
import os
import sys
import time
from types import CodeType, ModuleType

TYPE_CHECKING = False  # importing typing would double the time that this takes to start
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn, Sequence

    CodeSource = Callable[[], Sequence[CodeType]]

REQUEST_FD, REPLY_FD, REQUEST_BYTES = 198, 199, 32
PLUG_IN: "dict[str, Any]" = {"__name__": "plug_in"}
HAS_JOINED: "list[bool]" = []

# Slow to import, and with no state that differs from one start to the next.
SAFE_TO_PRELOAD = (
    "array",
    "bisect",
    "collections",
    "copy",
    "dataclasses",
    "functools",
    "heapq",
    "itertools",
    "math",
    "operator",
    "pprint",
    "re",
    "string",
    "typing",
)


def exit_status(request: SystemExit) -> int:
    if request.code is None or isinstance(request.code, int):
        return (request.code or 0) & 0xFF
    print(request.code, file=sys.stderr)
    return 1


def run_as_main(source: "CodeSource") -> int:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = sys.argv[0]
    try:
        for code in source():
            exec(code, module.__dict__)
    except SystemExit as request:
        return exit_status(request)
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def run_to_end(source: "CodeSource") -> int:
    """Does what a solution can notice of a real exit, which would take ten times as long."""
    status = run_as_main(source)
    threading = sys.modules.get("threading")
    if threading and threading.active_count() > 1:
        threading._shutdown()
        HAS_JOINED.append(True)  # threads cannot be waited for twice
    atexit._run_exitfuncs()
    for file in list(vars(sys.modules["__main__"]).values()):
        if isinstance(file, io.IOBase) and not file.closed:
            file.flush()
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    return status


def run_and_exit(source: "CodeSource") -> "NoReturn":
    status = 1
    try:
        status = run_to_end(source)
    finally:
        os._exit(status)


def run_again_and_again(source: "CodeSource") -> "NoReturn":
    """The parent replies for the run that this process dies in."""
    import signal

    originals = [os.dup(0), os.dup(1)]
    depth = sys.getrecursionlimit()
    digits = getattr(sys, "get_int_max_str_digits", int)()
    try:
        while True:
            sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)
            vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout)
            started = time.process_time()
            status = run_to_end(source)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            sys.settrace(None)
            sys.setrecursionlimit(depth)  # an edit may have set it too low to compile the next
            getattr(sys, "set_int_max_str_digits", int)(digits)
            decimal = sys.modules.get("decimal")
            if decimal:
                decimal.setcontext(decimal.Context())
            if HAS_JOINED:
                os._exit(status)
            sys.modules["__main__"].__dict__.clear()
            for descriptor, original in enumerate(originals):
                os.dup2(original, descriptor)
            milliseconds = 1000 * (time.process_time() - started)
            os.write(REPLY_FD, b"%d %d 0\n" % (status << 8, milliseconds))
            if not os.read(REQUEST_FD, REQUEST_BYTES):
                break
    finally:
        os._exit(1)


def parent_death_switch() -> "Callable[[], object]":
    """A call that makes its process die with its parent, so that no run outlives a killed check."""
    try:
        import ctypes
    except ImportError:
        return lambda: None
    prctl = ctypes.CDLL(None).prctl
    set_parent_death_signal, sigkill = 1, 9
    return lambda: prctl(set_parent_death_signal, sigkill, 0, 0, 0)


def serve(code: CodeType, source: "CodeSource", screens: bool) -> None:
    for name in code.co_names:
        if name in SAFE_TO_PRELOAD:
            __import__(name)
    die_with_parent = parent_death_switch()
    if hasattr(gc, "freeze"):  # PyPy has none
        gc.freeze()  # a collection would touch, and so copy, every page
    os.write(REPLY_FD, b"ready\n")
    for request in iter(lambda: os.read(REQUEST_FD, REQUEST_BYTES), b""):
        child = os.fork()
        if child == 0:
            die_with_parent()
            if screens:
                run_again_and_again(source)
            os.close(REQUEST_FD)
            os.close(REPLY_FD)
            if request[0]:
                sys.argv[-1] = request.rstrip(b"\0").decode()
            run_and_exit(source)
        _, status, usage = os.wait4(child, 0)
        milliseconds = 1000 * (usage.ru_utime + usage.ru_stime)
        used = (0, 0) if screens else (milliseconds, usage.ru_maxrss)
        os.write(REPLY_FD, b"%d %d %d\n" % (status, *used))


def source_of(code: CodeType, plug_in: str) -> "CodeSource":
    if not plug_in:
        return lambda: [code]
    with open(os.path.join(os.path.dirname(__file__), plug_in), "rb") as file:
        exec(compile(file.read(), plug_in, "exec"), PLUG_IN)
    source: "CodeSource" = PLUG_IN["prepare"](code)
    return source


def main(action: str, path: str, plug_in: str, *arguments: str) -> None:
    try:
        with open(path, "rb") as source:
            code = compile(source.read(), path, "exec")
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    if action == "check":
        print(sys.executable, end="")
        return
    sys.argv = [path, *arguments]
    sys.path[:] = [*sys.path[1:], os.path.dirname(path)]
    if action == "run":
        run_and_exit(source_of(code, plug_in))
    serve(code, source_of(code, plug_in), action == "screen")


main(*sys.argv[1:])
