"""What the specifications of packages say, key by key."""
import shutil

from packages import READ, RIGHT, RIGHT_IN_C, PackageCase
from support import Case

CURRENT = "problem_format_version: 2025-09\n"
RULES = "p/submissions/submissions.yaml"
WRONG_ON_19 = RIGHT_IN_C.replace("printf(", "best -= best == 19; printf(")


class Rules(PackageCase):
    def setUp(self):
        super().setUp()
        self.write("p/problem.yaml", CURRENT)
        self.add_test("secret/hard/1", 19)
        self.add_test("secret/hard/2", 3, 9, 4)
        self.write("p/submissions/rejected/a.c", WRONG_ON_19)

    def test_patterns_and_groups(self):
        for rules, status in (
            ("rejected/{a,b}.c: {required: [WA]}", 0),
            ("rejected/{a,b}.c: {required: [RTE]}", 1),
            ("'*/a.*': {permitted: [AC, TLE]}", 1),
            ("rejected: {sample: {permitted: [AC]}, secret/h*: {required: [WA]}}", 0),
            ("rejected: {secret/hard: {permitted: [AC]}}", 1),
            ("rejected: {secret/hard/2: {required: [WA]}}", 1),
            ("rejected: {secret/hard/1: {permitted: [WA]}}", 0),
            ("rejected: {secret/hard: {permitted: [WA]}}", 1),
        ):
            with self.subTest(rules):
                self.write(RULES, rules)
                self.assertEqual(self.rows(status=status)["a.c"]["as_listed"], status == 0)

    def test_a_folder_permits_only_its_own_verdict(self):
        crashing = WRONG_ON_19.replace("printf(", "if (n == 3) return 1; printf(")
        self.write("p/submissions/wrong_answer/w.c", crashing)
        table = self.sharkfuzz("check", "p", "--cases", 1, status=1).stdout
        self.assertRegex(table, "(?s)BREAKS A RULE.*does not permit")
        self.write(RULES, "wrong_answer: {permitted: [AC, WA, RTE]}")
        self.check(status=0)

    def test_a_pattern_with_no_verdicts_gives_an_unknown_folder_none(self):
        self.write("p/submissions/wrong-answer/w.c", WRONG_ON_19)
        self.write(RULES, "'*': {authors: A}")
        self.assertIn("nothing says what verdict", self.check(status=2)["error"])

    def test_a_wrong_answer_counts_for_the_time_limit(self):
        self.write("p/problem.yaml", CURRENT + "limits: {time_resolution: 0.05}")
        waiting = "while (best == 18 && clock() < CLOCKS_PER_SEC / 4) continue; printf("
        slow = "#include <time.h>\n" + WRONG_ON_19.replace("printf(", waiting)
        self.write("p/submissions/wrong_answer/w.c", slow)
        self.assertEqual(self.rows(status=0)["w.c"]["verdict"], "wrong-answer")

    def test_what_is_not_understood_is_refused_by_name(self):
        shutil.copytree(self.folder / "p", self.folder / "whole")
        for name, text, message in (
            ("problem.yaml", "limit: {memory: 5}", "`limit` is no key of problem.yaml"),
            ("problem.yaml", "limits: {time: 5}", "`time` is no key of limits"),
            ("problem.yaml", "limits: 5", "limits must be a mapping"),
            ("problem.yaml", "problem_format_version: 2031-01", "must be one of: legacy"),
            ("problem.yaml", "name: a\nname: b", "problem.yaml:2: `name` is given twice"),
            (
                "problem.yaml",
                "limits:\n\tmemory: 5",
                "problem.yaml:2: this line is indented with a tab",
            ),
            ("problem.yaml", "name: " + "[" * 100000, "nests deeper than 32"),
            ("problem.yaml", f"name: &a {'x' * 99999}\nsource: [{'*a,' * 999}]", "aliases spelt"),
            ("problem.yaml", "limits: {code: 0.1}", "over the package's limit on code"),
            ("data/secret/test_group.yaml", "flags: a", "`flags` is no key of a test or a group"),
            ("data/secret/1.in", "1\n9 \n", "p/data/secret/1.in: "),
            (RULES[2:], "rejected: {message: no}", "a validator's message are not supported"),
            (RULES[2:], "rejected: {required: [OK]}", "must be a list of AC"),
            (RULES[2:], "rejected: {secret/easy: {required: [WA]}}", "matches no test"),
            (RULES[2:], "rejected/{b,c}.c: {required: [WA]}", "matches no submission"),
            (RULES[2:], "rejected/[ab].c: {required: [WA]}", "only single stars"),
            (RULES[2:], "rejected: {language: cobol}", "the language `cobol`"),
        ):
            with self.subTest(text[:60]):
                shutil.rmtree(self.folder / "p")
                shutil.copytree(self.folder / "whole", self.folder / "p")
                self.write(f"p/{name}", text)
                self.assertIn(message, self.check(status=2)["error"])


class Programs(PackageCase):
    def test_folders_have_constants_entry_points_and_separate_sources(self):
        self.write("p/problem.yaml", CURRENT + "constants: {least: -1000}")
        self.write(RULES, "accepted/named: {entrypoint: solve.py}")
        main = "static int step;\nint solve(void);\nint main() { return step + solve(); }\n"
        rest = RIGHT_IN_C.replace("main", "solve").replace("-1000", "LEAST")
        rest = rest.replace("best);", "best); return step;")
        for name, text in {
            "c/start.c": main,
            "c/rest.c": '/* main() is elsewhere */\n#include "a.h"\nstatic int step;\n' + rest,
            "c/a.h": "#define LEAST {{least}}\n",
            "module/__init__.py": "def main(): return {{least}}\n",
            "module/__main__.py": "from __init__ import main\n" + READ + "print(max(main(), *row))",
            "named/main.py": "raise SystemExit(3)",
            "named/solve.py": RIGHT,
            "a.py3": RIGHT,
        }.items():
            self.write(f"p/submissions/accepted/{name}", text)
        self.write("p/input_validators/v/run", '#!/bin/sh\nexec sh ./rest.sh "$@"\n')
        self.write("p/input_validators/v/rest.sh", "exit $((1042 + {{least}}))\n")
        self.assertEqual([row["verdict"] for row in self.rows(status=0).values()], ["passed"] * 5)

    def test_strays_are_passed_over_and_other_languages_can_be_left_out(self):
        for name in ("loop.c~", "A$B.class", "loop.c.orig", "loop"):
            self.write(f"p/submissions/accepted/{name}", "\0")
        self.write("p/input_validators/row.viva", "<n>")
        self.assertIn("VIVA", " ".join(self.check(status=0)["notes"]))
        self.write("p/submissions/accepted/a.ml", "")
        self.write("p/submissions/accepted/a.py", "#!/usr/bin/python2\nprint 1\n")
        self.environment["SHARKFUZZ_PYTHON2"] = "absent"
        report = self.check(status=2)
        self.assertEqual(len(report["errors"]), 2)
        self.assertIn("--except", " ".join(report["notes"]))
        self.assertEqual(self.rows("--except", "a.*", status=0)["a.ml"]["verdict"], "left-out")
        self.assertIn("matches no solution", self.check("--except", "b.*", status=2)["error"])

    def test_a_submission_that_fails_the_tests_is_not_the_reference(self):
        self.write("p/submissions/accepted/a.c", RIGHT_IN_C.replace("best);", "best + 1);"))
        rows = self.rows(status=1)
        self.assertEqual((rows["a.c"]["as_listed"], rows["loop.c"]["as_listed"]), (False, True))
        self.check(self.write("mine.py", RIGHT), status=0)
        (self.folder / "p/submissions/accepted/loop.c").unlink()
        self.assertIn("no accepted submission passes", self.check("mine.py", status=2)["error"])

    def test_a_test_is_held_to_its_own_group(self):
        judge = "import sys\nif int(input()) > int(sys.argv[1]): print('too long')\nelse: exit(42)"
        self.write("p/input_validators/v.py", judge)
        self.write("p/data/testdata.yaml", "input_validator_flags: 50")
        self.add_test("secret/0/1", 3, 9, 4)
        self.write("p/data/secret/0/testdata.yaml", "input_validator_flags: 2")
        self.assertRegex(self.check(status=2)["error"], "secret/0/1.in: .*too long")

    def test_an_output_validator_that_says_too_little_or_too_much(self):
        self.write("p/problem.yaml", CURRENT)
        for text, message in (
            ("exit(42)", "accepts empty output on every test"),
            ("exit(42 if open(0).read() else 43)", "accepts junk on every test"),
            ("open('score.txt', 'w').write('1'); exit(42)", "give a score are not supported"),
        ):
            self.write("p/output_validator/v.py", text)
            self.assertIn(message, " ".join(self.check(status=2)["errors"]))

    def test_limits_on_memory_output_and_spacing(self):
        for settings, text in (
            ("limits: {memory: 64}", RIGHT + "room = b'x' * (100 << 20)"),
            ("limits: {output: 1}", RIGHT + "print(' ' * 2**20)"),
            ("validator_flags: space_change_sensitive", READ + r"print(max(row), end='\r\n')"),
        ):
            self.write("p/problem.yaml", "")
            self.check(self.write("a.py", text), status=0)
            self.write("p/problem.yaml", settings)
            self.check("a.py", status=1)
            shutil.rmtree(self.folder / "sharkfuzz-findings")


VALIDATOR = """#include "testlib.h"
int main(int argc, char **argv) {
    registerValidation(argc, argv);
    ensure(validator.testset() == "tests");
    inf.readInt(1, validator.group() == "small" ? 9 : 99, "n");
    inf.readEoln();
    inf.readEof();
}
"""
XML = """<problem><judging><testset name="tests">
    <input-path-pattern>tests/%02d</input-path-pattern>
    <tests><test group="small"/><test group="large"/></tests>
</testset></judging><files><resources><file path="a.h"/></resources></files><assets>
    <validators><validator><source path="v.cpp"/></validator></validators>
    <solutions>
        <solution tag="main"><source path="a.py"/></solution>
        <solution tag="time-limit-exceeded-or-accepted"><source path="b.py"/></solution>
    </solutions>
</assets></problem>"""


class Polygon(Case):
    def check(self, xml, status):
        self.write("p/problem.xml", xml)
        return self.report("check", "p", "--seed", 1, "--cases", 20, status=status)

    def test_groups_tags_and_graders(self):
        self.write("p/v.cpp", VALIDATOR)
        for name, text in (("01", "5\n"), ("01.a", "5\n"), ("02", "50\n"), ("02.a", "50\n")):
            self.write(f"p/tests/{name}", text)
        for name in ("a", "b"):
            self.write(f"p/{name}.py", "print(input())")
        self.check(XML, 0)
        for old, new, message in (
            ('"small"/><test group="large"', '"large"/><test group="small"', "p/tests/02: "),
            ('path="a.h"', 'path="a.h" for-types="cpp.*"', "graders"),
            ("<judging>", '<judging mode="odd">', "`mode` is no key of judging"),
        ):
            self.assertIn(message, self.check(XML.replace(old, new), 2)["error"])
        self.write("p/b.py", "print(0)")
        self.check(XML, 1)
