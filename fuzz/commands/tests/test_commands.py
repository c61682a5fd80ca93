"""The command-line contract."""
import json
import os
import resource
import signal
from xml.etree import ElementTree

from support import ADULT, ROOT, WIZARD, Case, wait_until

COMMANDS = "fuzz replay minimize merge check audit init solve gen trace mistakes bench".split()
DRILL = ("--mistake", "revisit-counts-twice")


class Usage(Case):
    def test_help_and_version(self):
        overview = self.sharkfuzz("--help").stdout
        for command in COMMANDS:
            self.assertIn(f"  {command} ", overview)
            self.assertIn("--json", self.sharkfuzz(command, "--help").stdout)
        self.assertRegex(self.sharkfuzz("--version").stdout, r"^sharkfuzz \d+\.\d+\.\d+\n$")

    def test_the_manual_has_every_command_and_option(self):
        manual = (ROOT / "docs/sharkfuzz.1.in").read_text().replace("\\-", "-")
        for command in COMMANDS:
            self.assertIn(f".B sharkfuzz {command}", manual)
            for line in self.sharkfuzz(command, "--help").stdout.splitlines():
                if line.startswith("  --"):
                    self.assertIn(line.split()[0], manual)

    def test_bad_usage_names_its_cause(self):
        for arguments, cause in [
            ("dance", "dance"),
            ("fuzz --bogus", "--bogus"),
            ("fuzz --time", "needs a value"),
            ("fuzz --time soon", "soon"),
            ("fuzz --jobs 0", "1 to 512"),
            ("fuzz --time 99999999999", "up to 1000000000"),
            ("fuzz --shard 3/2", "3/2"),
            ("fuzz --seed -1", "--seed"),
            ("fuzz shark", '"shark" is no problem'),
            ("gen", "needs a problem"),
            ("solve --time 1", "no option --time"),
            ("fuzz --mistake oops", "oops"),
            ("fuzz 19237 --mistake tie-order", "of wizard-shark"),
            ("check wizard-shark", "source file"),
            ("trace a b", '"b"'),
            ("bench adult-shark --kernel avx2", "no kernel"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.sharkfuzz(*arguments.split(), status=2).stderr)

    def test_an_error_is_json_too(self):
        self.assertIn("absent", self.report("minimize", "absent", status=2)["error"])

    def test_colour_and_progress_appear_only_on_a_terminal(self):
        arguments = ("fuzz", "wizard-shark", "--small", "--time", "0.3")
        self.environment.pop("NO_COLOR", None)
        piped = self.sharkfuzz(*arguments)
        self.assertNotIn("\033", piped.stdout + piped.stderr)
        self.assertRegex(self.on_a_terminal(*arguments), rb"(?s)\rwizard-shark: .*\033\[1;32m")
        self.environment["NO_COLOR"] = "1"
        self.assertNotRegex(self.on_a_terminal(*arguments), rb"\033\[[0-9;]*m")


class SolveGenBench(Case):
    def test_solve_takes_aliases_standard_input_and_options_anywhere(self):
        self.assertEqual(self.sharkfuzz("solve", "23290", stdin=WIZARD).stdout, "2\n")
        result = self.sharkfuzz("solve", "-", "--impl", "reference", "19237", stdin=ADULT, status=2)
        self.assertEqual(result.stdout, "2\n")  # after a file, 19237 is another file
        self.assertEqual(self.report("solve", *DRILL, stdin=WIZARD)["answers"][0]["answer"], "3")

    def test_solve_never_passes_over_a_format(self):
        result = self.sharkfuzz("solve", "--format", "n:1..5", stdin=WIZARD, status=2)
        self.assertIn("give --reference", result.stderr)

    def test_gen_is_seeded_and_its_answers_replay(self):
        arguments = ("gen", "adult-shark", "--seed", "3", "--count", "30")
        self.sharkfuzz(*arguments, "--out", "new/cases")
        texts = [path.read_text() for path in self.files("new/cases/*.in")]
        self.assertEqual("\n".join(texts), self.sharkfuzz(*arguments).stdout)
        self.assertEqual(len(self.files("new/cases/*.out")), 30)
        self.assertEqual(self.report("replay", "new")["cases"], 30)

    def test_bench_really_solves(self):
        files = self.write("a.in", WIZARD), self.write("b.in", WIZARD)
        for choice in ("--impl=core", "--impl=reference", "--kernel=portable"):
            report = self.report("bench", "wizard-shark", choice, *files)
            self.assertEqual((report["cases"], report["answer_sum"]), (2, 4))
            self.assertGreater(report["ns_per_case"], 0)

    def test_mistakes_are_explained(self):
        mistakes = self.report("mistakes", "adult-shark")["mistakes"]
        self.assertIn("limit-one-short", [mistake["name"] for mistake in mistakes])
        for mistake in mistakes:
            self.assertEqual(mistake["problem"], "adult-shark")
            self.assertTrue(mistake["explanation"] and mistake["rule"])


class Campaigns(Case):
    def test_a_clean_campaign_covers_both_problems(self):
        report = self.report("fuzz", "--cases", "301", "--seed", "7")
        self.assertEqual((report["cases"], report["seed"], report["findings"]), (301, 7, []))
        self.assertEqual([problem["cases"] for problem in report["problems"]], [151, 150])
        self.assertEqual(self.files("**/*"), [])

    def test_a_finding_is_minimized_saved_and_reproducible(self):
        corpus = "상어 it's"
        [finding] = self.report(
            "fuzz", *DRILL, "--cases", "300", "--seed", "7", "--corpus", corpus, status=1
        )["findings"]
        self.assertEqual((finding["kind"], finding["input"][:4]), ("wrong-answer", "2 1\n"))
        saved, metadata, answer = self.files(f"{corpus}/wizard-shark/regressions/*")
        self.assertEqual(saved.read_text(), finding["input"])
        self.assertEqual(answer.read_text(), finding["expected"] + "\n")
        self.assertLessEqual(
            {
                "format": 1,
                "kind": "wrong-answer",
                "subject": DRILL[1],
                "step": 1,
                "seed": 7,
            }.items(),
            json.loads(metadata.read_text()).items(),
        )
        self.execute("sh", "-c", finding["reproduce"], status=1)
        self.execute("sh", "-c", finding["trace"])
        self.sharkfuzz("replay", corpus)

    def test_crashes_and_hangs_are_findings(self):
        for mistake, kind in (("shark-array-too-short", "crash"), ("no-time-limit", "timeout")):
            report = self.report(
                "fuzz", "--mistake", mistake, "--cases", "150", "--seed", "1", status=1
            )
            self.assertEqual(report["cases"], 150)
            self.assertEqual([finding["kind"] for finding in report["findings"]], [kind])

    def test_a_drill_keeps_out_of_the_projects_corpus(self):
        self.write("corpus/wizard-shark/seeds/a.in", WIZARD)
        self.sharkfuzz("minimize", *DRILL, stdin=WIZARD, status=1)
        self.assertEqual(len(self.files("corpus/**/*")), 1)
        self.assertEqual(len(self.files("sharkfuzz-findings/**/*.in")), 1)

    def test_a_passing_input_is_not_minimized(self):
        self.assertEqual(self.report("minimize", stdin=WIZARD)["findings"], [])

    def test_on_a_full_disk_the_finding_is_printed_and_no_file_is_left(self):
        def allow_only_the_answer():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))

        [finding] = self.report(
            "minimize", *DRILL, stdin=WIZARD, status=1, preexec_fn=allow_only_the_answer
        )["findings"]
        self.assertIsNone(finding["path"])
        self.assertIn("File too large", finding["save_error"])
        self.assertEqual(self.files("**/*"), [])
        self.execute("sh", "-c", finding["reproduce"], status=1)

    def test_ctrl_c_ends_with_the_summary(self):
        process = self.start("fuzz", *DRILL, "--time", "600", "--json")
        wait_until(lambda: self.files("**/*.in"))
        os.killpg(process.pid, signal.SIGINT)
        report = json.loads(process.stdout.read())
        self.assertEqual(
            (process.wait(), report["interrupted"], len(report["findings"])), (1, True, 1)
        )


class Replay(Case):
    def test_a_folder_without_cases_is_an_error(self):
        self.write("empty/notes.txt", "")
        self.assertIn("no cases", self.sharkfuzz("replay", "empty", status=2).stderr)

    def test_a_stored_answer_is_checked(self):
        self.write("a.in", WIZARD)
        self.write("a.out", "5\r\n")
        [finding] = self.report("replay", "a.in", status=1)["findings"]
        self.assertEqual((finding["expected"], finding["actual"]), ("5", "2"))

    def test_junit_keeps_names_as_text(self):
        self.write('cases/<&"\x01.in', WIZARD)
        self.write("cases/b.in", ADULT)
        self.write("cases/c.in", "1")
        self.sharkfuzz("replay", "cases", *DRILL, "--junit", "out/r.xml", status=1)
        suite = ElementTree.parse(self.folder / "out/r.xml").find("testsuite")
        self.assertEqual(
            [suite.get(key) for key in ("tests", "failures", "errors")], ["3", "1", "1"]
        )
        self.assertEqual(suite[0].get("name"), 'cases/<&"\ufffd.in')
        self.assertIn(WIZARD, suite[0].find("failure").text)

    def test_the_names_of_format_1_stay_the_same(self):
        [finding] = self.report("minimize", *DRILL, "--time", "1e-9", stdin=WIZARD, status=1)[
            "findings"
        ]
        self.assertTrue(finding["path"].endswith("/3c959241dcfc5570.in"))

    def test_a_finding_of_the_first_release_opens_and_merges_whole(self):
        stored = "old/wizard-shark/regressions/3c959241dcfc5570"
        metadata = {
            "format": 1,
            "problem": "wizard-shark",
            "kind": "wrong-answer",
            "subject": "core",
            "solver": "avx2",
            "step": 1,
            "seed": None,
        }
        for suffix, text in ((".in", WIZARD), (".out", "2\n"), (".json", json.dumps(metadata))):
            self.write(stored + suffix, text)
        self.assertEqual(self.report("replay", "old")["cases"], 1)
        self.sharkfuzz("merge", "old", "--corpus", "new")
        self.assertEqual(json.loads(self.files("new/*/*/*.json")[0].read_text()), metadata)
