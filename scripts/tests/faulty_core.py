"""The faults that test_copy.py plants in the core are found."""
import shutil

from browsing import start_chromium, start_firefox
from support import ROOT, Case

ENGINES = ("builtin", "libfuzzer", "afl")


class FaultyCore(Case):
    def sharkfuzz(self, *arguments, **options):
        return self.execute(self.copy / "prefix/bin/sharkfuzz", *arguments, **options)

    def found(self, fault, problem, engine="builtin"):
        self.environment["FAULT"] = fault
        options = (
            "--engine",
            engine,
            "--seed",
            1,
            "--time",
            300,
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
                300,
                "--seed",
                1,
            )
            self.assertGreater(report["cases"], 150)

    def test_every_public_function_is_under_the_campaign(self):
        self.assertIn("sf_adult_solve_within", self.found("limit", "adult-shark")["detail"])

    def test_faults_of_the_batch_call_and_of_memory(self):
        tail = self.found("tail", "wizard-shark")
        self.assertRegex(tail["detail"], r"sf_wizard_solve_batch[^$]*count = (2|6|10)\b")
        self.assertRegex(tail["actual"], r"\[00\]")
        # What a stray write does depends on what the compiler put beside the answers.
        self.assertEqual(self.found("past", "wizard-shark", "libfuzzer")["subject"], "core")
        unset = self.found("unset", "wizard-shark", "afl")
        self.assertRegex(unset["detail"], "MemorySanitizer[^$]*in sf_wizard_solve")

    def test_a_code_in_place_of_an_answer_is_explained(self):
        self.assertRegex(self.found("code", "wizard-shark")["detail"], "-2 .*1,000,000")

    def test_replay_never_passes_what_it_cannot_see(self):
        finding = self.found("shift", "adult-shark", "libfuzzer")
        self.assertEqual(finding["needs"], "sanitizers")
        self.assertIn("long_smell.c", finding["detail"])
        shutil.copy(self.copy / "prefix/bin/sharkfuzz", self.folder / "bare")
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

    def test_the_page_shows_where_a_kernel_differs(self):
        trace = self.found("cell", "wizard-shark")["trace"]
        self.execute("sh", "-c", trace + " --html page.html")
        browsers = [browser for browser in (start_chromium(), start_firefox()) if browser]
        for browser in browsers:
            self.addCleanup(browser.quit)
        self.need(browsers, "a browser")
        for browser in browsers:
            browser.get((self.folder / "page.html").as_uri())
            browser.find_element("id", "jump").click()
            self.assertIn("round 2 of", browser.find_element("id", "position").text.lower())
            self.assertRegex(browser.find_element("id", "cell").text, r"\(2, 3\).*: .*~[5-7]$")
            self.assertEqual(len(browser.find_elements("class name", "differs")), 2)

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
            *session, self.copy / "prefix/bin/sharkfuzz", "replay", "--in-process", case
        ).stdout
        self.assertRegex(output, r"Breakpoint 1(\.\d+)?, sf_wizard_step")
