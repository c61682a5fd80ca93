"""Problems that users bring."""
import shutil

from support import ROOT, Case

EXAMPLES = ROOT / "fuzz/judge/examples"
SUM = ("--reference", EXAMPLES / "sum/correct.py")
SUM_VALIDATOR = ("--validator", EXAMPLES / "sum/validator.cpp")
WRONG_SUM = EXAMPLES / "sum/rejected.cpp"
OPAQUE = "import sys\nseed = int(sys.argv[1])\nprint(3)\nprint(-5 - seed % 7, -9, -12)\n"


class OwnProblems(Case):
    def check(self, *arguments, status=1):
        shutil.rmtree(self.folder / "sharkfuzz-findings", ignore_errors=True)
        return self.report(
            "check", *arguments, "--seed", 1, "--cases", 150, "--time", 100, status=status
        )

    def finding(self, *arguments):
        [finding] = self.check(*arguments)["findings"]
        return finding

    def test_init_gives_a_folder_that_check_gen_and_solve_take(self):
        self.sharkfuzz("init", "mine")
        finding = self.finding("mine", "mine/rejected.cpp")
        self.assertEqual((finding["input"], finding["expected"]), ("1\n-1\n", "-1"))
        self.assertIn('expected "-1", found "0"', finding["detail"])
        self.execute("sh", "-c", finding["reproduce"] + " --explain-time 0 --cases 2", status=1)
        self.assertEqual(self.sharkfuzz("solve", "mine", finding["path"]).stdout, "-1\n")
        self.sharkfuzz("gen", "mine", "--count", 30, "--seed", 1, "--out", "made")
        self.assertEqual(len({path.read_text() for path in self.files("made/*.in")}), 30)
        self.sharkfuzz("init", "mine", status=2)
        self.write("mine/format.txt", "The first line has n.")
        notes = self.report("check", "mine", "mine/correct.py", "--cases", 3)["notes"]
        self.assertIn("the format was left out", notes[0])

    def test_a_graph_shrinks_and_stays_simple(self):
        folder = EXAMPLES / "components"
        for part in ("validator", "generator"):
            parts = ("--reference", folder / "correct.cpp", f"--{part}", folder / f"{part}.cpp")
            lines = self.finding(folder / "rejected.py", *parts)["input"].splitlines()
            edges = {frozenset(line.split()) for line in lines[1:]}
            self.assertEqual(len(edges), len(lines) - 1)
            self.assertEqual(set(map(len, edges)), {2})
            self.assertLessEqual(len(edges), 3 if part == "validator" else 5)

    def test_several_strings_shrink_to_one(self):
        folder = EXAMPLES / "brackets"
        self.assertEqual(self.finding(folder, folder / "rejected.py")["input"], "1\n)(\n")

    def test_a_python_generator_shrinks_through_its_choices_and_a_checker_judges(self):
        folder = EXAMPLES / "pair"
        finding = self.finding(folder, folder / "rejected.py")
        self.assertEqual(finding["input"], "2 2\n1 1\n")
        self.assertIn("used twice", finding["detail"])
        other = (folder / "correct.py").read_text().replace("pairs[-1]", "pairs[0][::-1]")
        self.check(folder, self.write("other.py", other), status=0)

    def test_any_other_generator_is_shrunk_only_as_far_as_a_validator_allows(self):
        generator = ("--generator", self.write("gen.py", OPAQUE))
        finding = self.finding(WRONG_SUM, *SUM, *generator)
        self.assertEqual(finding["input"][:2], "3\n")
        self.assertIn("validator", finding["detail"])
        self.assertEqual(
            self.finding(WRONG_SUM, *SUM, *generator, *SUM_VALIDATOR)["input"], "1\n-1\n"
        )

    def test_given_inputs_run_first_and_are_shrunk(self):
        self.write("tests/a.IN", "4\n-70 -3 -8 -9\n")
        finding = self.finding(WRONG_SUM, *SUM, *SUM_VALIDATOR, "--input", "tests", "--jobs", 1)
        self.assertEqual((finding["input"], finding["first_hit"]["cases"]), ("1\n-1\n", 1))

    def test_a_large_value_shrinks_to_where_the_fault_begins(self):
        validator = """#include "testlib.h"
            int main(int count, char **arguments) {
                registerValidation(count, arguments);
                inf.readLong(1, 1000000000000000000LL, "n");
                inf.readEoln();
                inf.readEof();
            }"""
        parts = (
            "--validator",
            self.write("validator.cpp", validator),
            "--reference",
            self.write("right.py", "print(input())"),
        )
        name = self.write("a.py", "print(min(int(input()), 123456789012345))")
        [finding] = self.report("check", name, *parts, "--seed", 1, status=1)["findings"]
        self.assertEqual(finding["input"], "123456789012346\n")

    def test_a_costly_generator_leaves_most_cases_to_the_other_sources(self):
        self.sharkfuzz("init", "sum")
        note = f"print(file=open({str(self.folder / 'runs')!r}, 'a'))"
        self.write("sum/generator.py", note + "; print(100000); print(*[123456789] * 100000)")
        self.sharkfuzz("check", "sum", "sum/correct.py", "--seed", 1, "--cases", 200, "--jobs", 1)
        self.assertIn(len((self.folder / "runs").read_text()), range(1, 20))

    def test_a_generator_takes_arguments_before_its_seed(self):
        self.write("g.py", "import sys\nprint(*sys.argv[1:], sep='|')")
        self.write("g.c", 'main(int n, char **v) { printf("%s|%s|%s\\n", v[1], v[2], v[3]); }')
        for name in ("g.py", "g.c"):
            report = self.report("gen", "--generator", f"{name} 'a b' n=5", "--count", 5)
            for each in report["inputs"]:
                self.assertRegex(each["input"], r"^a b\|n=5\|\d+\n$")
            self.assertEqual(len({each["input"] for each in report["inputs"]}), 5)

    def test_real_numbers_have_a_tolerance(self):
        parts = (
            "--reference",
            self.write("third.py", "print(int(input()) / 3)\n"),
            "--input",
            self.write("a.in", "1\n"),
        )
        rounded = self.write("a.py", "print(round(int(input()) / 3, 4))\n")
        self.check(rounded, *parts, "--tolerance", "1e-3", status=0)
        self.check(rounded, *parts, "--tolerance", "1e-6")

    def test_full_size_inputs_show_overflow(self):
        narrow = (
            WRONG_SUM.read_text()
            .replace("best = 0", "best = -2000000000")
            .replace("long long best", "int best")
        )
        narrow = narrow.replace("long long number", "int number")
        findings = self.check(self.write("a.cpp", narrow), *SUM, *SUM_VALIDATOR)["findings"]
        self.assertGreaterEqual(int(findings[-1]["expected"]) ** 2, 10**18)

    def test_broken_parts_are_named_and_never_blamed_on_the_subject(self):
        right = EXAMPLES / "sum/correct.py"
        self.write("crash.py", "raise ValueError('oops')\n")
        [finding] = self.check(right, "--reference", "crash.py", *SUM_VALIDATOR)["findings"]
        self.assertEqual(finding["subject"], "crash.py")
        self.assertIn("oops", finding["detail"])
        self.write("bad.py", "print(0)\n")
        self.write("broken.cpp", "int main() {")
        with open(self.folder / "huge.in", "wb") as huge:
            huge.truncate(65 << 20)
        for parts, causes in (
            ((*SUM, *SUM_VALIDATOR, "--generator", "bad.py"), ("bad.py", "validator")),
            ((*SUM, "--validator", "broken.cpp"), ("broken.cpp", "error")),
            ((*SUM, "--validator", "absent.cpp"), ("absent.cpp", "No such file")),
            ((*SUM, "--input", "huge.in"), ("huge.in", "64")),
            (SUM, ("--validator",)),
        ):
            with self.subTest(causes):
                report = self.check(right, *parts, status=2)
                self.assertFalse(report.get("findings"))
                for cause in causes:
                    self.assertIn(cause, report["error"])

    def test_several_solutions_make_one_table(self):
        folder = EXAMPLES / "brackets"
        self.write("students/no.py", "for _ in range(int(input())):\n    print('YES')\n")
        self.write("students/typo.py", "print(")
        arguments = (folder, folder / "correct.py", folder / "rejected.py", "students")
        rows = self.check(*arguments)["solutions"]
        self.assertEqual(
            [row["verdict"] for row in rows],
            ["passed", "wrong-answer", "wrong-answer", "not-built"],
        )
        self.assertEqual(rows[1]["also_breaks"], ["students/no.py"])
        table = self.sharkfuzz("check", *arguments, "--cases", 20, status=1).stdout
        self.assertRegex(table, r"Solution +Verdict +Mistake")
