"""Builds a copy of the project once, installs it, and removes the copy and its build tree.

Its core has real faults. They sleep unless FAULT names one.
"""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import faulty_core
import installed
from support import ROOT

SWITCH = """#include <stdlib.h>
#include <string.h>
static int awake(const char *name) { return getenv("FAULT") && !strcmp(getenv("FAULT"), name); }
"""
IN_EVERY_STEP = """    run->round++;
    if (run->round == 3 && awake("crash")) *(volatile int *)0 = 1;
    for (volatile int spins = run->round == 3 && awake("hang"); spins;) {}
    if (run->round == 3 && awake("overflow")) { volatile int n = 2147483647; n += 3; }
    return true;"""
IN_BATCH = """    sf_wizard_prepare_tables();
    if (awake("past")) answers[count] = 1;
    if (awake("tail") && count % 4 == 2) answers[--count] = 0;
    if (awake("unset")) { volatile int unset[2]; if (unset[count % 2] == 54321) return; }
    for (; busy"""
FAULTS = (
    ("wizard/solve.c", "    sf_wizard_prepare_tables();\n    for (; busy", IN_BATCH),
    ("wizard/solve.c", "    run->round++;\n    return true;", IN_EVERY_STEP),
    (
        "wizard/solve.c",
        "    return answer;\n}",
        '    return awake("code") ? -2 : answer + (awake("wrong") && input->rounds > 2);\n}',
    ),
    (
        "adult/long_smell.c",
        "|= 1ULL << second % WORD_BITS",
        '|= 1ULL << (awake("shift") ? second : second % WORD_BITS)',
    ),
    ("adult/solve.c", "long_smell(&run, limit)", 'long_smell(&run, awake("limit") ? 1000 : limit)'),
    (
        "wizard/solve.c",
        "    state->shark =",
        '    state->smell[6] += 5 * (awake("cell") && run->round == 2);\n    state->shark =',
    ),
)


class FaultyCore(faulty_core.FaultyCore):
    """setUpModule runs only for the classes of its own module."""


class Installed(installed.Installed):
    pass


def setUpModule():
    copy = FaultyCore.copy = Installed.copy = Path(tempfile.mkdtemp()).resolve()
    unittest.addModuleCleanup(shutil.rmtree, copy)
    shutil.copytree(
        ROOT, copy / "source", ignore=shutil.ignore_patterns(".git", "build", "build-*")
    )
    for name, right, wrong in FAULTS:
        path = copy / "source/core" / name
        text = path.read_text()
        assert right in text, right
        path.write_text(("" if SWITCH in text else SWITCH) + text.replace(right, wrong, 1))
    for command in (
        "cmake -S source -B build -DCMOCKA_LIBRARY=OFF '-DCMAKE_C_FLAGS_RELEASE=-O1 -g1'",
        f"cmake --build build --parallel {os.cpu_count()}",
        'cmake --install build --prefix "$PWD/prefix"',
        "! command -v dpkg-shlibdeps || cpack --config build/CPackConfig.cmake -B package",
        "rm -r source build",
    ):
        subprocess.run(command, shell=True, cwd=copy, check=True, stdout=subprocess.DEVNULL)
