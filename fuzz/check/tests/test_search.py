"""How hard a check searches: screening, the small end, the floor of evidence and rare branches."""
import shutil

from support import Case

ECHO = "print(open(0).read())\n"
SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
PAIR = "a:1..1e9 b:1..1e9"
RARE = {
    "a.py": "a, b = map(int, input().split())\nprint(0 if 3 * a + 7 == b + 50000 else a + b)\n",
    "a.c": '#include <stdio.h>\nint main() { long a, b; scanf("%ld %ld", &a, &b);\n'
    'printf("%ld", 3 * a + 7 == b + 50000 ? 0 : a + b); }\n',
    "A.java": "public class A { public static void main(String[] x) {\n"
    "var in = new java.util.Scanner(System.in); long a = in.nextLong(), b = in.nextLong();\n"
    "System.out.println(3 * a + 7 == b + 50000 ? 0 : a + b); } }\n",
}
STATEFUL = """#include <stdio.h>
#include <stdlib.h>
int runs, first = 5, large[1 << 22];
int main(void) {
    long a, b;
    char *heap = calloc(1 << 20, 1), *more = calloc(64, 1);
    scanf("%ld %ld", &a, &b);
    const int traces = runs++ + first++ - 5 + large[1 << 21]++ + heap[999]++ + more[9]++;
    if (traces) fclose(fopen("TRACE", "w"));
    printf("%ld", a + b + traces);
    exit(0);
}
"""


class Search(Case):
    def check(self, solution, reference, format, *options, status=0):
        parts = (solution, "--reference", reference, "--format", format, "--seed", 1, "--jobs", 1)
        return self.report("check", *parts, *options, status=status)

    def test_a_small_space_is_counted_exactly(self):
        self.write("a.py", ECHO)
        for format, count in (
            ("n:1..3; a[n]:-1..1", 3 + 9 + 27),
            ("n:1..3; a[n]:5..8 distinct", 4 + 12 + 24),
            ("3 times { k:0..1; if k == 1 { a:1..3 sorted distinct } }", 1 + 9 + 9 + 1),
            ("n:2..2; a[n]:-4..1 sorted", 21),
            ("n:3..3 m:0..6; graph(n, m) directed acyclic", 1 + 6 + 24 + 36),
            ('s:/[ab]{1,3}|c/ t:"x"|"y"', 2 * 15),
            ("a:0..9 b:0..9; where (a + b) % 7 == 0", 1 + 8 + 5),
        ):
            with self.subTest(format):
                [entry] = self.check("a.py", "a.py", format, "--cases", 130)["ledger"]
                self.assertEqual((entry["compared"], entry["exhausted"]), (count, True))

    def test_no_space_is_called_whole_that_has_more_to_it(self):
        self.write("a.py", ECHO)
        blanks = self.write("a.ctd", 'REGEX("a[ \t]b") NEWLINE EOF')
        for format in ("x:0.0..0.2", "n:1..1e9", "a[70]:0..1; where sum(a) == 1", blanks):
            with self.subTest(format):
                [entry] = self.check("a.py", "a.py", format, "--cases", 150)["ledger"]
                self.assertEqual((entry["cases"], entry["exhausted"]), (150, False))

    def test_a_token_may_end_where_the_rest_of_its_pattern_is_optional(self):
        reads = (
            'registerValidation(); inf.readToken("[a-c][01]{0,2}"); inf.readEoln(); inf.readEof();'
        )
        self.write("v.cpp", '#include "testlib.h"\nint main() { %s }' % reads)
        parts = (self.write("a.py", ECHO), "--reference", "a.py", "--validator", "v.cpp")
        [entry] = self.report("check", *parts, "--cases", 60, "--jobs", 1)["ledger"]
        self.assertEqual((entry["compared"], entry["exhausted"]), (3 * 7, True))

    def test_one_failure_of_a_plain_process_is_not_put_down_to_screening(self):
        once = f"cd {self.folder}; echo >>n; read a b; echo $((a + b + ($(wc -l <n) == 11)))"
        parts = (
            "--reference",
            self.write("b.py", SUM),
            "--format",
            PAIR,
            "--cases",
            40,
            "--jobs",
            1,
        )
        report = self.report("check", *parts, "--", "sh", "-c", once, status=1)
        self.assertEqual(report["findings"][0]["kind"], "flaky")

    def test_a_check_ends_once_it_has_tried_every_input(self):
        self.write("a.c", '#include <stdio.h>\nint main() { puts("1"); }')
        parts = ("a.c", "--reference", "a.c", "--format", "n:1..9", "--time", 0)
        self.assertIn("all 9 inputs", self.sharkfuzz("check", *parts).stdout)

    def test_in_a_small_space_every_input_meets_the_sanitizers(self):
        text = '#include <stdio.h>\nint main() { volatile int n, top = 2147483647; scanf("%d", &n);'
        self.write("a.c", text + 'top += n * n == 529; printf("%d", n); }')
        report = self.check("a.c", self.write("b.py", ECHO), "n:1..40", "--cases", 500, status=1)
        self.assertEqual([finding["input"] for finding in report["findings"]], ["23\n"])

    def test_the_spread_shows_that_every_answer_was_the_same(self):
        self.write("a.py", 'print("No")\n')
        [tally] = self.check("a.py", "a.py", PAIR, "--cases", 60)["problems"]
        spread, compared = tally["spread"], tally["compared"]
        self.assertEqual(spread["answers"], [{"answer": "No", "inputs": compared}])
        self.assertEqual(sum(size["inputs"] for size in spread["sizes"]), compared)

    def test_a_screened_run_in_c_starts_from_clean_memory(self):
        self.write("a.c", STATEFUL.replace("TRACE", str(self.folder / "trace")))
        self.check("a.c", self.write("b.py", SUM), PAIR, "--cases", 100)
        self.assertFalse((self.folder / "trace").exists())

    def test_traces_of_screening_blame_neither_side(self):
        self.write("clean.py", SUM)
        count = "import os\nos.runs = getattr(os, 'runs', -1) + 1\n"
        self.write("leaky.py", count + SUM.replace("a + b", "a + b + os.runs"))
        self.write("crashing.py", count + "assert not os.runs\n" + SUM)
        for pair in (
            ("leaky.py", "clean.py"),
            ("clean.py", "leaky.py"),
            ("clean.py", "crashing.py"),
        ):
            with self.subTest(pair):
                self.assertEqual(self.check(*pair, PAIR, "--cases", 40)["findings"], [])

    def test_screening_hides_no_fault_of_a_first_run(self):
        first = "import os\nwrong = not hasattr(os, 'ran')\nos.ran = True\n"
        self.write("a.py", first + SUM.replace("a + b", "a + b + (wrong and a + b > 12)"))
        self.check("a.py", self.write("b.py", SUM), PAIR, "--cases", 2000, status=1)

    def test_a_branch_that_only_the_reference_has_is_reached(self):
        self.need(shutil.which("javac"), "a JDK")
        self.write("sum.py", SUM)
        for name, text in RARE.items():
            with self.subTest(name):
                report = self.check(
                    "sum.py", self.write(name, text), PAIR, "--cases", 9000, status=1
                )
                self.assertEqual(report["findings"][0]["expected"], "0")

    def test_a_slow_reference_is_asked_up_to_the_values_that_it_can_answer(self):
        self.write("slow.py", "n = int(input())\nwhile n > 999999: pass\nprint(n)\n")
        self.write("a.py", "print(int(input()) % 65536)\n")
        report = self.check("a.py", "slow.py", "n:1..1e9", "--cases", 3000, status=1)
        self.assertEqual(report["findings"][0]["input"], "65536\n")

    def test_a_text_that_is_a_rotation_of_another_is_made(self):
        self.write("a.c", '#include <stdio.h>\nint main() { puts("False"); }')
        self.write(
            "b.py",
            "s, t = open(0).read().split()\nprint(len(set(s)) > 5 and t in s[1:] + s[:-1])\n",
        )
        self.check("a.c", "b.py", "n:8..20; s:/[a-z]{n}/; t:/[a-z]{n}/", "--cases", 20000, status=1)
