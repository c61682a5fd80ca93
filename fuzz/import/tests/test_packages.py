"""Kattis and Polygon packages, as `check` takes them."""
import shutil

from packages import NEVER_NEGATIVE, READ, RIGHT, RIGHT_IN_C, PackageCase
from support import ROOT, Case

LIMITS = """import re, sys
text = sys.stdin.read()
n, *row = map(int, text.split())
fits = re.fullmatch(r"\\d+\\n-?\\d+( -?\\d+)*\\n", text) and len(row) == n <= int(sys.argv[1])
sys.exit(42 if fits and all(abs(value) <= 500 and value != -1 for value in row) else 43)
"""
ANY_LARGER = """import sys
row = list(map(int, open(sys.argv[1]).read().split()[1:]))
if int(input()) >= max(row) + int(sys.argv[4]):
    sys.exit(42)
open(sys.argv[3] + "judgemessage.txt", "w").write("too small a number")
sys.exit(43)
"""


class Verdicts(PackageCase):
    def test_a_healthy_package_passes(self):
        self.add_test("secret/signs/deep/1", -3, -2)
        self.write("p/problem.yaml", "limits:\n  time_limit: 0.3\n")
        self.write("p/submissions/accepted/max.py", RIGHT)
        self.write("p/submissions/wrong_answer/zero.py", NEVER_NEGATIVE)
        self.write("p/submissions/time_limit_exceeded/spin.c", "int main() { for (;;); }")
        self.write("p/submissions/run_time_error/raise.py", "raise SystemExit(3)")
        rows = self.rows(status=0)
        self.assertEqual(
            {name: row["verdict"] for name, row in rows.items() if row["as_listed"]},
            {
                "loop.c": "passed",
                "max.py": "passed",
                "zero.py": "wrong-answer",
                "spin.c": "timeout",
                "raise.py": "crash",
            },
        )
        self.assertEqual(rows["zero.py"]["failed_test"], "p/data/secret/signs/deep/1.in")
        self.assertGreater(rows["max.py"]["compared"], 40)

    def test_a_wrong_one_that_passes_the_tests_gets_its_input(self):
        self.write("p/submissions/wrong_answer/zero.py", NEVER_NEGATIVE)
        [finding] = self.check(status=1)["findings"]
        self.assertEqual((finding["input"], finding["actual"]), ("1\n-1\n", "0"))
        self.assertIn(
            "PASSES THE TESTS", self.sharkfuzz("check", "p", "--cases", 1, status=1).stdout
        )

    def test_tests_that_are_not_there_are_no_pass(self):
        shutil.rmtree(self.folder / "p/data/secret")
        self.assertIn("secret has no tests", self.check(status=2)["error"])
        (self.folder / "p/data/secret").symlink_to("unmounted")
        self.assertIn("secret: the link leads nowhere", self.check(status=2)["error"])

    def test_another_verdict_is_not_as_listed(self):
        self.write("p/submissions/wrong_answer/raise.py", "raise SystemExit(3)")
        self.assertFalse(self.rows(status=1)["raise.py"]["as_listed"])

    def test_other_failures_never_hide_the_listed_verdict(self):
        for number in range(1, 10):
            self.add_test(f"secret/{number}", number)
        self.write("p/problem.yaml", "limits:\n  time_limit: 0.2\n")
        wrong = RIGHT_IN_C.replace("printf(", "while (best == 2) continue; best++; printf(")
        self.write("p/submissions/time_limit_exceeded/slow.c", wrong)
        for jobs in (1, 2):
            self.assertEqual(self.rows("--jobs", jobs, status=0)["slow.c"]["verdict"], "timeout")

    def test_most_accepted_submissions_outvote_the_reference(self):
        self.write("p/submissions/accepted/loop.c", RIGHT_IN_C.replace("-1000", "0"))
        self.write("p/submissions/accepted/a.py", RIGHT)
        self.write("p/submissions/accepted/b.py", READ + "print(sorted(row)[-1])\n")
        [finding] = self.check(status=1)["findings"]
        self.assertTrue(finding["subject"].endswith("loop.c"), finding)
        self.assertEqual((finding["expected"], finding["actual"]), ("-1", "0"))
        self.assertIn("the fault is theirs", finding["detail"])

    def test_a_source_of_ones_own(self):
        [finding] = self.check(self.write("a.py", NEVER_NEGATIVE), status=1)["findings"]
        self.assertEqual(finding["input"], "1\n-1\n")
        self.sharkfuzz("replay", "sharkfuzz-findings", status=1)
        self.write("a.py", RIGHT)
        self.sharkfuzz("replay", "sharkfuzz-findings")


class Parts(PackageCase):
    def test_the_default_comparison_takes_flags(self):
        self.write("p/submissions/accepted/loop.c", RIGHT_IN_C.replace("%d\\n", "%d Cm\\n"))
        for test in ("sample", "secret"):
            self.write(f"p/data/{test}/1.ans", "9 Cm\n")
        source = self.write("a.py", READ + "print(max(row) + 0.001, 'cM')\n")
        for flags, status in (
            ("", 1),
            ("float_absolute_tolerance 0.01", 0),
            ("float_absolute_tolerance 0.01 case_sensitive", 1),
        ):
            with self.subTest(flags):
                self.write("p/problem.yaml", f"validator_flags: {flags}\n")
                self.check(source, status=status)

    def test_an_output_validator_gets_its_flags_and_gives_its_message(self):
        self.write("p/problem.yaml", "validation: custom\nvalidator_flags: 0\n")
        self.write("p/output_validators/larger/main.py", ANY_LARGER)
        self.check(self.write("a.py", "print(1000)\n"), status=0)
        [finding] = self.check(self.write("a.py", "print(9)\n"), status=1)["findings"]
        self.assertIn("too small a number", finding["detail"])
        self.write("p/output_validators/larger/main.py", "print('done')\n")
        self.assertIn("must exit with 42 or 43", self.check("a.py", status=2)["error"])

    def test_an_input_whose_own_answer_is_refused_blames_nobody(self):
        self.write("p/problem.yaml", "validation: custom\nvalidator_flags: 0\n")
        promise = ANY_LARGER.replace("if int(", "assert max(row) > 0\nif int(")
        self.write("p/output_validators/larger/main.py", promise)
        self.write("p/submissions/accepted/a.py", RIGHT + "assert max(row) > 0\n")
        self.assertIn("miss a promise", " ".join(self.check(status=0)["notes"]))

    def test_any_other_validator_has_the_last_word(self):
        (self.folder / "p/input_validators/row.ctd").unlink()
        self.write("p/problem.yaml", "problem_format_version: 2023-07\nconstants:\n  most: 7\n")
        self.write("p/input_validators/limits.py", LIMITS)
        self.write("p/data/test_group.yaml", "input_validator_args: ['{{most}}']\n")
        self.add_test("sample/2", 5, 5)
        inputs = self.report("gen", "p", "--count", 60, "--seed", 1)["inputs"]
        rows = [list(map(int, each["input"].split()[1:])) for each in inputs]
        values = {value for row in rows for value in row}
        self.assertEqual(len(rows), 60)
        self.assertTrue(max(map(len, rows)) <= 7 and -1 not in values)
        self.assertTrue(-500 <= min(values) < 0 and 100 < max(values) <= 500)

    def test_a_program_may_be_a_folder(self):
        main = '#include <stdio.h>\nint solve(void);\nint main() { printf("%d", solve()); }\n'
        rest = RIGHT_IN_C.replace("main", "solve").replace('printf("%d\\n", best)', "return best")
        self.write("p/submissions/accepted/two/main.c", main)
        self.write("p/submissions/accepted/two/rest.c", rest)
        self.write("p/submissions/accepted/script/run", '#!/bin/sh\nexec "${0%run}a.out"\n')
        self.write("p/submissions/accepted/script/build", "#!/bin/sh\ncc a.c\n")
        self.write("p/submissions/accepted/script/a.c", RIGHT_IN_C)
        self.assertEqual([row["verdict"] for row in self.rows(status=0).values()], ["passed"] * 3)
        self.assertFalse((self.folder / "p/submissions/accepted/script/a.out").exists())

    def test_what_is_unsupported_or_broken_is_named(self):
        shutil.copytree(self.folder / "p", self.folder / "whole")
        for name, text, message in (
            ("problem.yaml", "validation: custom interactive\n", "interactive problems are not"),
            ("problem.yaml", "type: [pass-fail, multi-pass]\n", "multi-pass problems are not"),
            ("problem.yaml", "validation: custom score\n", "give a score are not supported"),
            ("problem.yaml", "name: a\n b: [\n", "p/problem.yaml:2: "),
            ("problem.yaml", "limits:\n  memory: much\n", "memory must be a number"),
            ("problem.yaml", "validator_flags: exactly\n", 'has no flag "exactly"'),
            ("data/secret/2.in", "1\n1\n", "p/data/secret/2.in: the test has no answer"),
            ("data/secret/2.ans", "1\n", "p/data/secret/2.ans: the test has no input"),
            ("data/sample/1.in", "51\n", "p/data/sample/1.in: "),
            ("input_validators/row.ctd", "INT(1, 5)\nSPICE\n", "row.ctd:2:1: "),
        ):
            with self.subTest(text):
                shutil.rmtree(self.folder / "p")
                shutil.copytree(self.folder / "whole", self.folder / "p")
                self.write(f"p/{name}", text)
                self.assertIn(message, self.check(status=2)["error"])


class Polygon(Case):
    def test_solutions_are_held_to_their_tags(self):
        example = ROOT / "fuzz/judge/examples/sum"
        self.write("p/files/v.cpp", (example / "validator.cpp").read_text())
        self.write("p/right.py", READ + "print(sum(row))\n")
        self.write("p/first.py", READ + "print(row[0])\n")
        self.write("p/tests/01", "1\n5\n")
        self.write(
            "p/problem.xml",
            """<?xml version="1.0" encoding="utf-8" standalone="no"?>
            <problem><judging input-file="" output-file=""><testset name="tests">
                <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
                <input-path-pattern>tests/%02d</input-path-pattern>
                <tests><test method="manual"/><test method="generated" cmd="gen 5"/></tests>
            </testset></judging><assets>
                <validators><validator><source path="files/v.cpp"/></validator></validators>
                <solutions>
                    <solution tag="main"><source path="right.py"/></solution>
                    <solution tag="wrong-answer"><source path="first.py"/></solution>
                </solutions>
            </assets></problem>""",
        )
        errors = self.report("check", "p", "--seed", 1, "--cases", 80, status=2)["errors"]
        self.assertIn("a missing one may stop it", errors[0])
        self.assertIn("1 of its tests are not in the package", errors[1])
        self.write("p/tests/02", "1\n6\n")
        report = self.report("check", "p", "--seed", 1, "--cases", 80, status=1)
        self.assertEqual([row["as_listed"] for row in report["solutions"]], [True, False])
        self.assertTrue(report["findings"][0]["input"].startswith("2\n"))
