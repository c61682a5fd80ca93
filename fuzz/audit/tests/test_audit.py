"""An audit finds the holes in a problem's tests, and writes tests that close them."""
import shutil
from xml.etree import ElementTree

from packages import NEVER_NEGATIVE, RIGHT_IN_C, PackageCase


class Audit(PackageCase):
    def audit(self, *arguments, status):
        return self.report("audit", *arguments, "--out", "new", "--seed", 1, status=status)

    def test_its_tests_close_its_holes(self):
        self.write("p/submissions/wrong_answer/zero.py", NEVER_NEGATIVE)
        self.add_test("secret/again", 13, 19, 14)
        before = {path: path.read_bytes() for path in self.files("p/**/*")}
        report = self.audit("p", "--cases", 150, "--junit", "audit.xml", status=1)
        self.assertEqual({path: path.read_bytes() for path in self.files("p/**/*")}, before)
        texts = {hole["text"] for hole in report["holes"]}
        self.assertLessEqual({None, "for (int i = 0; i < n - 1; i++) {"}, texts)
        self.assertIn("n is never at its high bound, which can be 50", report["unreached_bounds"])
        self.assertEqual(report["idle_tests"], ["p/data/secret/again.in"])
        suite = ElementTree.parse(self.folder / "audit.xml")
        self.assertEqual(len(suite.findall(".//failure")), len(report["holes"]))
        self.assertLess(len(report["new_tests"]), 23)
        self.assertTrue(self.files("new/path-*.in"))
        for path in self.files("new/*.in"):
            row = list(map(int, path.read_text().split()[1:]))
            self.assertEqual(int(path.with_suffix(".ans").read_text()), max(row))

        shutil.move(self.folder / "new", self.folder / "p/data/secret/new")
        self.check(status=0)
        lines = RIGHT_IN_C.splitlines()
        for number, hole in enumerate(hole for hole in report["holes"] if hole["text"]):
            edited = lines[: hole["line"] - 1] + [hole["text"]] + lines[hole["line"] :]
            self.write(f"p/submissions/rejected/{number % 6}.c", "\n".join(edited))
        self.check(status=0)

    def test_each_hole_and_bound_is_shown_under_its_test(self):
        self.add_test("secret/again", 13, 19, 14)
        output = self.sharkfuzz(
            "audit", "p", "--out", "new", "--seed", 1, "--cases", 40, status=1
        ).stdout
        self.assertIn(f"\n{output.count('  stops ')} holes. ", output)
        self.assertRegex(output, r"\.in\n(  has .*\n)*  has n at its high bound")
        self.assertIn("--idle lists them", output)
        self.assertNotIn("again.in", output)

    def test_tests_of_every_input_have_no_hole(self):
        for number in range(1, 4):
            self.write(f"given/{number}.in", f"{number}\n")
        parts = ("--reference", self.write("a.py", "print(int(input()) * 2 + 1)\n"))
        parts += ("--input", "given", "--format", "n:1..3")
        report = self.audit(*parts, "--cases", 40, status=0)
        self.assertEqual((report["holes"], report["new_tests"]), ([], []))
        self.assertGreater(report["mutants"]["killed"], 5)

    def test_a_hole_that_only_a_large_input_shows(self):
        text = "n = int(input())\ntotal = sum(map(int, input().split()))\n"
        text += "if n > 60000:\n    total %= 1000003\nprint(total)\n"
        self.write("given/1.in", "2\n5 6\n")
        parts = (
            "--reference",
            self.write("a.py", text),
            "--input",
            "given",
            "--format",
            "n:1..1e5; a[n]:1..1e9",
        )
        holes = self.audit(*parts, "--cases", 70, "--jobs", 1, status=1)["holes"]
        self.assertIn(4, [hole["line"] for hole in holes])

    def test_a_right_solution_that_the_tests_stop_audits_nothing(self):
        self.write("p/problem.yaml", "limits:\n  time_limit: 0.2\n")
        slow = RIGHT_IN_C.replace("printf(", "while (clock() < 250000) continue; printf(")
        self.write("p/submissions/accepted/loop.c", "#include <time.h>\n" + slow)
        self.assertIn("gets timeout", self.audit("p", "--cases", 1, status=2)["error"])
        self.write("p/submissions/accepted/loop.c", RIGHT_IN_C)
        self.write("p/data/sample/1.ans", "8\n")
        self.assertIn("gets wrong-answer", self.audit("p", "--cases", 1, status=2)["error"])

    def test_it_writes_nothing_into_the_package(self):
        error = self.report("audit", "p", "--out", "p/data/secret", status=2)["error"]
        self.assertIn("--out must lie outside p", error)
