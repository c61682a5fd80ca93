"""A right program is not blamed, and a wrong one gets only the advice that helps."""
import subprocess
import sys

from support import Case

TWICE = "print(2 * int(input()))\n"


class Advice(Case):
    def check(self, name, text, *options, reference=TWICE, status=1):
        parts = ("--reference", self.write("right.py", reference), "--format", "n:2..99")
        source = self.write(name, text)
        return self.report(
            "check", source, *parts, "--seed", 1, "--cases", 20, *options, status=status
        )

    def detail(self, *arguments, **options):
        return self.check("a.py", *arguments, **options)["findings"][-1]["detail"]

    def test_a_comment_does_not_make_a_checker_testlibs(self):
        text = "# No testlib.h, and no registerInteraction.\nimport sys\n"
        text += "sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n"
        self.check("a.py", TWICE, "--checker", self.write("checker.py", text), status=0)

    def test_a_named_output_file_is_no_second_finding(self):
        text = "print(2 * int(open('a.in').read()), file=open('a.out', 'w'), flush=True)\n"
        [finding] = self.check("a.py", text)["findings"]
        self.assertIn("uses a local file", finding["detail"])

    def test_a_module_that_the_user_has_installed(self):
        self.environment["HOME"] = str(self.folder)
        self.environment["SHARKFUZZ_PYTHON"] = sys._base_executable
        asking = (sys._base_executable, "-m", "site", "--user-site")
        site = subprocess.run(asking, env=self.environment, capture_output=True, text=True).stdout
        self.write(f"{site.strip()}/factors.py", "TWO = 2\n")
        self.check("a.py", "from factors import TWO\nprint(TWO * int(input()))\n", status=0)

    def test_an_answer_keeps_its_indent(self):
        [finding] = self.check("a.py", "print('#')", reference="print('\\n #\\n##')")["findings"]
        self.assertEqual(finding["expected"], " #\n##")

    def test_hints_fit_the_difference(self):
        half = "print(int(input()) / 7 + 1e-6)"
        exact = "print(int(input()) / 7)"
        self.assertIn("--tolerance", self.detail(half, reference=exact))
        self.assertNotIn("--tolerance", self.detail(half, "--tolerance", 1e-9, reference=exact))
        self.assertIn("--checker", self.detail("print(1, 2)", reference="print(2, 1)"))
        self.assertNotIn("--checker", self.detail("print(1, 3)", reference="print(2, 1)"))

    def test_a_source_with_no_main(self):
        error = self.check("a.c", "int twice(int n) { return 2 * n; }", status=2)["error"]
        self.assertIn("a.c has no main function", error)

    def test_an_unset_variable_is_named_only_where_it_matters(self):
        text = """#include <stdio.h>
        int main(void) {
            int n, is_odd;
            scanf("%d", &n);
            for (int i = 0; i <= n; i++) if (2 * i == n) is_odd = 0;
            puts(is_odd ? "odd" : "even");
        }"""
        for reference, is_named in (
            ("print(['even', 'ODD!'][int(input()) % 2])", True),
            ("print(['EVEN!', 'even'][int(input()) % 2])", False),
        ):
            report = self.check("a.c", text, "--explain-time", 0.5, reference=reference)
            self.assertEqual(
                "`is_odd`" in (report["findings"][-1]["unset_variable"] or ""), is_named
            )

    def test_a_generators_input_comes_with_its_seed(self):
        parts = ("--reference", self.write("right.py", TWICE), "--cases", 5)
        parts += ("--generator", self.write("g.py", "import sys\nprint(sys.argv[-1])\n"))
        [finding] = self.report("check", self.write("a.py", "print(-1)"), *parts, status=1)[
            "findings"
        ]
        self.assertIn(
            f"g.py printed this input, with the seed {int(finding['input'])}.", finding["detail"]
        )

    def test_each_of_a_class_gets_a_report(self):
        self.write("class/ann/a.py", TWICE)
        self.write("class/cy.c", "int main( {")
        options = ("class/ann", "class/cy.c", "--explain-time", 20, "--reports", "out")
        self.check("class/ben/a.py", "print(2 + int(input()))\n", *options)
        reports = {path.name: path.read_text() for path in self.files("out/*")}
        self.assertEqual(len(reports), 4)
        self.assertIn("no failure found", reports["class_ann_a.py.txt"])
        self.assertIn("does not compile", reports["class_cy.c.txt"])
        for suffix in ("txt", "patch"):
            self.assertIn("+print(2 * int(input()))", reports[f"class_ben_a.py.{suffix}"])
        self.check("class/ben/a.py", TWICE, *options, status=2)
        self.assertFalse(self.files("out/*.patch"))
