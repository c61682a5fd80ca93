"""Real faults in a copy of the core, which is built once: FAULT says which of them is awake."""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import ROOT, Case

ENGINES = ("builtin", "libfuzzer", "afl")
SWITCH = """#include <stdlib.h>
#include <string.h>
static int awake(const char *name) { return getenv("FAULT") && !strcmp(getenv("FAULT"), name); }
"""
IN_EVERY_STEP = """    run->round++;
    if (run->round == 3 && awake("crash")) *(volatile int *)0 = 1;
    for (volatile int spins = run->round == 3 && awake("hang"); spins;) {}
    if (run->round == 3 && awake("overflow")) { volatile int n = 2147483647; n += 3; }
    return true;"""
FAULTS = (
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


class FaultyCore(Case):
    @classmethod
    def setUpClass(cls):
        cls.copy = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.copy)
        shutil.copytree(
            ROOT, cls.copy / "source", ignore=shutil.ignore_patterns(".git", "build", "build-*")
        )
        for name, right, wrong in FAULTS:
            path = cls.copy / "source/core" / name
            text = path.read_text()
            assert right in text, right
            path.write_text(("" if SWITCH in text else SWITCH) + text.replace(right, wrong, 1))
        for command in (
            ["-S", "source", "-B", "build", "-DCMAKE_C_FLAGS_RELEASE=-O1 -g1"],
            ["--build", "build", "--target", "sharkfuzz", "--parallel", str(os.cpu_count())],
        ):
            subprocess.run(["cmake", *command], cwd=cls.copy, check=True, capture_output=True)

    def sharkfuzz(self, *arguments, **options):
        return self.execute(self.copy / "build/sharkfuzz", *arguments, **options)

    def found(self, fault, problem, engine="builtin"):
        self.environment["FAULT"] = fault
        options = (
            "--engine",
            engine,
            "--seed",
            1,
            "--time",
            30,
            "--stop-on-finding",
            "--corpus",
            engine + fault,
        )
        [finding] = self.report("fuzz", problem, *options, status=1)["findings"]
        self.execute("sh", "-c", finding["reproduce"], status=1)
        return finding

    def test_every_engine_reports_every_kind_against_the_core(self):
        for engine in ENGINES:
            for fault, kind in (
                ("wrong", "wrong-answer"),
                ("crash", "crash"),
                ("hang", "timeout"),
                ("overflow", "crash"),
            ):
                with self.subTest(engine=engine, fault=fault):
                    finding = self.found(fault, "wizard-shark", engine)
                    self.assertEqual((finding["kind"], finding["subject"]), (kind, "core"))
                    self.assertRegex(finding["input"], r"^1 [1-3]\n")

    def test_check_still_passes_a_right_program(self):
        for fault in ("wrong", "crash", "hang"):
            self.environment["FAULT"] = fault
            report = self.report(
                "check",
                "23290",
                ROOT / "scripts/slips/solutions/wizard.c",
                "--cases",
                200,
                "--time",
                30,
                "--seed",
                1,
            )
            self.assertGreater(report["cases"], 150)

    def test_every_public_function_is_under_the_campaign(self):
        self.assertIn("sf_adult_solve_within", self.found("limit", "adult-shark")["detail"])

    def test_a_code_in_place_of_an_answer_is_explained(self):
        self.assertRegex(self.found("code", "wizard-shark")["detail"], "-2 .*1,000,000")

    def test_replay_never_passes_what_it_cannot_see(self):
        finding = self.found("shift", "adult-shark", "libfuzzer")
        self.assertEqual(finding["needs"], "sanitizers")
        self.assertIn("long_smell.c", finding["detail"])
        shutil.copy(self.copy / "build/sharkfuzz", self.folder / "bare")
        self.assertIn(
            "sanitizers", self.execute("./bare", "replay", finding["path"], status=2).stderr
        )

    def test_the_trace_shows_the_step_and_cell(self):
        finding = self.found("cell", "wizard-shark")
        self.assertEqual((finding["step"], finding["cell"]), (2, [2, 3]))
        self.assertIn("--kernel", finding["trace"])
        self.assertIn(
            "round 2, in cell (2, 3)",
            " ".join(self.execute("sh", "-c", finding["trace"]).stdout.split()),
        )

    def test_a_breakpoint_hits_in_process(self):
        self.need(shutil.which("gdb"), "gdb")
        case = next((ROOT / "corpus/wizard-shark/seeds").glob("01*.in"))
        session = (
            "gdb",
            "-batch",
            "-nx",
            "-iex",
            "set debuginfod enabled off",
            "-ex",
            "break sf_wizard_step",
            "-ex",
            "run",
            "--args",
        )
        output = self.execute(
            *session, self.copy / "build/sharkfuzz", "replay", "--in-process", case
        ).stdout
        self.assertRegex(output, r"Breakpoint 1(\.\d+)?, sf_wizard_step")
