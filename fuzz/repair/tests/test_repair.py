"""The faulty line, the fix and its patch."""
import json

from support import ROOT, SHARKFUZZ, Case, wait_until

SOLUTIONS = ROOT / "scripts/slips/solutions"
SUM = ROOT / "fuzz/judge/examples/sum"
DOUBLED = "# 상어\nnumber = int(input())\nprint(number * 3)"


class Repair(Case):
    def explain(self, *arguments):
        options = ("--seed", 1, "--explain-time", 300, "--patch", "fix.patch", "--jobs", 1)
        return self.report("check", *arguments, *options, status=1)["findings"][-1]

    def test_a_seeded_part_of_the_slips(self):
        for slip in (
            "wizard.c muddles",
            "adult.cpp a third shark",
            "adult.py the larger",
            "Wizard.java turns clockwise",
        ):
            with self.subTest(slip):
                options = (
                    "--only",
                    slip,
                    "--explain-time",
                    120,
                    "--audit-time",
                    1,
                    "--sharkfuzz",
                    SHARKFUZZ,
                )
                output = self.execute(ROOT / "scripts/repair-score", *options).stdout
                self.assertIn("1 programs: line first 1, fixed 1, refuted 0", output)

    def test_two_faults_come_out_together(self):
        right = (SOLUTIONS / "wizard.c").read_text()
        self.write(
            "a.c",
            right.replace("eaten > best", "eaten >= best").replace("[d - 1]++", "[d - 1] = 1"),
        )
        finding = self.explain("wizard-shark", "a.c")
        self.assertEqual({suspect["line"] for suspect in finding["suspects"][:2]}, {46, 97})
        self.assertGreater(finding["fix"]["cases"], 164)
        self.execute("patch", "a.c", "fix.patch")
        self.sharkfuzz("check", "wizard-shark", "a.c", "--seed", 2, "--cases", 500)

    def test_two_faults_in_java(self):
        lines = (
            "public class A { public static void main(String[] arguments) {",
            "    int n = new java.util.Scanner(System.in).nextInt();",
            "    if (n < 5)",
            "        System.out.println(n * 3);",
            "    else",
            "        System.out.println(n - n);",
            "} }\n",
        )
        parts = self.doubling()
        for number in (2, 3, 4, 6, 7):
            self.write(f"given/{number}.in", f"{number}\n")
        finding = self.explain(self.write("A.java", "\n".join(lines)), *parts)
        self.assertEqual({suspect["line"] for suspect in finding["suspects"][:2]}, {4, 6})
        self.execute("patch", "A.java", "fix.patch")
        self.sharkfuzz("check", "A.java", *parts)

    def test_java_starts_each_run_afresh(self):
        for tables in (
            "static final int[] T = {0};",
            "static class U { static int[] t = {0}; } static final int[] T = U.t;",
        ):
            with self.subTest(tables):
                lines = (
                    f"public class A {{ {tables} static int runs;",
                    "    public static void main(String[] arguments) {",
                    "        T[0] += new java.util.Scanner(System.in).nextInt() + runs++;",
                    "        System.out.println(T[0] * 3);",
                    "} }\n",
                )
                finding = self.explain(self.write("A.java", "\n".join(lines)), *self.doubling())
                self.assertIn("T[0] * 2", finding["fix"]["diff"])

    def test_a_long_number_keeps_its_digits_beside_edits_that_are_real(self):
        sources = {
            "A.java": (
                "public class A { public static void main(String[] arguments) {",
                "    long n = new java.util.Scanner(System.in).nextLong();",
                "    for (int i, j; n < 0;) n = 0;",
                "    System.out.println(n * 3);",
                "} }",
            ),
            "a.c": (
                "#include <stdio.h>",
                'int main(void) { long long read; scanf("%lld", &read);',
                "    long long n = read / 1;",
                '    printf("%lld", n * 3);',
                "}",
            ),
        }
        self.write("given/long.in", "999999999999999997\n")
        for name, lines in sources.items():
            with self.subTest(name):
                finding = self.explain(self.write(name, "\n".join(lines)), *self.doubling())
                self.assertIn("n * 2", finding["fix"]["diff"])

    def test_sizes_and_inferred_variables_are_edited_in_java(self):
        slips = {
            "new int[2 * n]": "int size = new int[3 * n].length;",
            "n * 2L": "var size = n * 3L;",
            "size = twice": "var twice = n + n + n / 99; var size = n;",
        }
        for fix, slip in slips.items():
            with self.subTest(slip):
                lines = (
                    "public class A { public static void main(String[] arguments) {",
                    "    int n = new java.util.Scanner(System.in).nextInt();",
                    slip,
                    "    System.out.println(size);",
                    "} }",
                )
                finding = self.explain(self.write("A.java", "\n".join(lines)), *self.doubling())
                self.assertIn(fix, finding["fix"]["diff"])

    def test_a_variable_that_must_stay_as_it_is_costs_no_other_edits(self):
        sources = {
            "A.java": (
                "public class A {",
                "    static java.util.function.IntSupplier constant(int value) {",
                "        int kept;",
                "        kept = value;",
                "        return () -> kept;",
                "    }",
                "    public static void main(String[] arguments) {",
                "        final int n;",
                "        n = constant(new java.util.Scanner(System.in).nextInt()).getAsInt();",
                "        System.out.println(n * 3);",
                "} }",
            ),
            "a.cpp": (
                "#include <cstdio>",
                "#include <set>",
                "#include <utility>",
                "int main() {",
                '    int n, count = 0; scanf("%d", &n);',
                "    std::set<int> s{n};",
                "    auto [low, high] = std::pair(n, n + 1);",
                "    auto first = s.lower_bound(low), last = s.lower_bound(high);",
                "    if (first != last) { count++; s.erase(first, last); }",
                '    printf("%d", n * 3 + count - 1);',
                "}",
            ),
        }
        for name, lines in sources.items():
            with self.subTest(name):
                finding = self.explain(self.write(name, "\n".join(lines)), *self.doubling())
                self.assertIn("n * 2", finding["fix"]["diff"])

    def test_a_stray_write_that_harms_only_the_judges_build(self):
        lines = (
            "#include <stdio.h>",
            "#include <stdlib.h>",
            "int doubles[7];",
            'int main(void) { int n; scanf("%d", &n);',
            "#ifdef __OPTIMIZE__",
            "    if (n >= sizeof doubles / 4) abort();",
            "#endif",
            '    printf("%d", doubles[n] = 2 * n);',
            "}",
        )
        finding = self.explain(self.write("a.c", "\n".join(lines)), *self.doubling())
        self.assertIn("+int doubles[70]", finding["fix"]["diff"])

    def test_an_edit_after_an_else_is_switched_on(self):
        text = (
            '#include <cstdio>\nint main() {\n    int n;\n    scanf("%d", &n);\n'
            "    if (n < 0) { return 1; } else { fflush(stdout); }\n"
            '    printf("%d", n * n);\n}\n'
        )
        fix = self.explain(self.write("a.cpp", text), *self.doubling())["fix"]
        self.assertIn("n + n", fix["diff"])
        self.assertEqual(fix["operators"], ["other-operator"])

    def test_an_endless_loop_gets_its_line(self):
        lines = (
            "n, total = int(input()), 0",
            "while n > 0:",
            "    total += 2",
            "    n -= 0",
            "print(total)\n",
        )
        name = self.write("a.py", "\n".join(lines))
        finding = self.explain(name, *self.doubling(), "--time-limit", 0.3)
        self.assertEqual((finding["kind"], finding["suspects"][0]["line"]), ("timeout", 4))
        self.assertIn("+    n -= 1", finding["fix"]["diff"])

    def doubling(self):
        for number in range(1, 11):
            self.write(f"given/{number}.in", f"{number}\n")
        return (
            "--reference",
            self.write("right.py", "print(2 * int(input()))\n"),
            "--input",
            "given",
        )

    def test_a_lambda_may_come_before_another_argument(self):
        self.write("a.py", "print(sum(map(lambda x: 3 * int(x), input().split())))\n")
        self.assertIn("x: 2 * int(x)", self.explain("a.py", *self.doubling())["fix"]["diff"])

    def test_a_fault_in_a_macros_argument(self):
        text = (
            '#include <stdio.h>\n#define SHOW(x) printf("%d", x)\n'
            'int main() {\n    int n;\n    scanf("%d", &n);\n    SHOW(n * 3);\n}\n'
        )
        fix = self.explain(self.write("a.c", text), *self.doubling())["fix"]
        self.assertIn("+    SHOW(n * 2);", fix["diff"])

    def test_a_statement_may_end_in_a_macros_argument(self):
        text = (
            "#include <stdio.h>\n#define least(a, b) a < b ? a : b\n"
            'int main() {\n    int n, twice = 0;\n    scanf("%d", &n);\n'
            '    if (n) twice = least(n * 3, 99);\n    else puts("");\n'
            '    printf("%d", twice);\n}\n'
        )
        fix = self.explain(self.write("a.c", text), *self.doubling())["fix"]
        self.assertIn("least(n * 2, 99);", fix["diff"])

    def test_a_fault_in_an_included_file(self):
        self.write("twice.h", "int twice(int n) {\n    return n * 3;\n}\n")
        text = '#include <stdio.h>\n#include "twice.h"\n'
        text += 'int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }\n'
        parts = (self.write("a.c", text), *self.doubling())
        suspect = self.explain(*parts)["suspects"][0]
        self.assertEqual((suspect["file"], suspect["line"]), ("twice.h", 2))
        self.execute("patch", "-p0", "-i", "fix.patch")
        self.sharkfuzz("check", *parts)

    def test_code_that_never_runs_is_not_searched(self):
        unused = "".join(f"def f{i}(a, b):\n    return a * {i} + b - 1\n" for i in range(2500))
        finding = self.explain(self.write("a.py", unused + DOUBLED), *self.doubling())
        self.assertEqual(finding["suspects"][0]["line"], 5003)
        self.assertIn("+print(number * 2)", finding["fix"]["diff"])

    def test_a_template_is_the_last_to_be_blamed(self):
        unused = "".join(f"def f{i}():\n    pass\n" for i in range(9))
        lines = "def read():\n    return int(input()) * 1\ndef solve():\n    print(read() * 1)\n"
        finding = self.explain(self.write("a.py", unused + lines + "solve()\n"), *self.doubling())
        self.assertIn("+    print(read() * 2)", finding["fix"]["diff"])

    def test_a_pasted_class_is_edited_only_if_nothing_else_helps(self):
        unused = "".join(f"    def f{i}(self):\n        pass\n" for i in range(40))
        reader = "class Reader:\n" + unused + "    def read(self):\n        return {}\n"
        slips = {
            "+print(Reader().read() * 2)": ("int(input()) * 1", "print(Reader().read() * 1)"),
            "+        return 2 * int(input())": ("3 * int(input())", "print(Reader().read())"),
        }
        for fix, (value, use) in slips.items():
            with self.subTest(use):
                self.write("a.py", reader.format(value) + use + "\n")
                self.assertIn(fix, self.explain("a.py", *self.doubling())["fix"]["diff"])

    def test_an_edit_of_the_recursion_limit_spoils_no_other(self):
        text = "import sys\nsys.setrecursionlimit(10**6)\ndef f(n):\n    return n\n"
        self.write("a.py", text + "print(f(int(input())) - f(5))\n")
        self.write("right.py", "print(max(int(input()) - 5, 0))\n")
        options = ("--reference", "right.py", "--format", "n:1..100")
        self.assertIn("+print(max(", self.explain("a.py", *options)["fix"]["diff"])

    def test_a_local_grid_that_is_too_small_is_enlarged(self):
        text = "#include <stdio.h>\nint main(void) {\n    int n, seen[50][50] = {0};\n"
        text += '    scanf("%d", &n);\n    for (int i = 0; i < n; i++)\n        seen[n][i] = 2;\n'
        text += "    int sum = 0;\n    for (int i = 0; i < n; i++)\n        sum += seen[n][i];\n"
        self.write("a.c", text + '    printf("%d\\n", sum);\n}\n')
        self.write("given/large.in", "400\n")
        finding = self.explain("a.c", *self.doubling())
        self.assertIn("seen[500][500]", finding["fix"]["diff"])
        self.assertNotIn("of 0 passing", finding["suspects"][1]["reason"])

    def test_a_macro_that_is_undefined_again_costs_only_its_edits(self):
        loops = "    for (int i = 0; i < 2; i++) {\n        cells[i] += n;\n    }\n" * 14
        text = "#include <stdio.h>\nint cells[2], side;\nint main(void) {\n    int n = 0;\n"
        text += loops + "#define OTHER (!side)\n    cells[OTHER] = n;\n#undef OTHER\n"
        self.write("a.c", text + '    scanf("%d", &n);\n    printf("%d\\n", n * 3);\n}\n')
        self.assertIn("n * 2", self.explain("a.c", *self.doubling())["fix"]["diff"])

    def test_a_loop_that_runs_the_wrong_way_is_reversed(self):
        text = "n = int(input())\nfor i in range(n):\n    print(i * i % 7)\n"
        self.write("a.py", text)
        self.write("right.py", text.replace("range(n)", "range(n - 1, -1, -1)"))
        finding = self.explain("a.py", "--reference", "right.py", "--format", "n:1..20")
        self.assertIn("reversed(range(n))", finding["fix"]["diff"])

    def test_where_no_fix_is_whole_the_best_part_is_shown(self):
        options = (self.write("a.py", DOUBLED), *self.doubling(), "--explain-time", 60)
        self.write("right.py", "n = int(input())\nprint(2 * n if n < 8 else 'many')\n")
        [finding] = self.report("check", *options, "--seed", 1, status=1)["findings"]
        self.assertIsNone(finding["fix"])
        self.assertIn("+print(number * 2)", finding["partial_fix"]["diff"])
        self.assertEqual(finding["partial_fix"]["input"], "8\n")

    def test_the_patch_fits_the_file_as_it_is_saved(self):
        for encoding, end in (
            ("cp949", "\r\n"),
            ("utf-8-sig", "\n"),
            ("utf-16", "\r\n"),
            ("utf-8", "\r"),
        ):
            with self.subTest(encoding):
                saved = DOUBLED.replace("\n", end).encode(encoding)
                name = self.write("it's a.py", saved)
                finding = self.explain(name, *self.doubling())
                self.assertEqual(
                    (finding["suspects"][0]["line"], finding["fix"]["only_given_inputs"]), (3, True)
                )
                self.assertEqual((self.folder / name).read_bytes(), saved)
                self.execute("patch", "-p0", "-i", "fix.patch")
                fixed = (self.folder / name).read_bytes().decode(encoding)
                self.assertEqual(fixed, DOUBLED.replace("3", "2").replace("\n", end))

    def test_c_with_a_goto_and_a_max_of_its_own(self):
        lines = (
            "int max(int a, int b) { return a > b ? a : b; }",
            "int main() {",
            '    int n; scanf("%d", &n);',
            "    if (n < 0) goto end;",
            '    printf("%d", max(n, 0) * 3);',
            "    end: return 0;",
            "}",
        )
        finding = self.explain(self.write("a.c", "\n".join(lines)), *self.doubling())
        self.assertIn("* 2", finding["fix"]["diff"])

    def test_with_no_fix_there_are_still_suspects_and_no_patch(self):
        finding = self.explain(
            self.write("a.py", "print('abc'[:len(input())].upper())\n"), *self.doubling()
        )
        self.assertEqual((finding["fix"], finding["suspects"][0]["line"]), (None, 1))
        self.assertFalse((self.folder / "fix.patch").exists())

    def test_an_edit_that_passes_only_small_cases_is_no_fix(self):
        self.write(
            "a.py", "input()\nnumbers = list(map(int, input().split()))\nprint(min(numbers))\n"
        )
        self.write(
            "right.py",
            "input()\nnumbers = list(map(int, input().split()))\n"
            "print(max(numbers) if len(numbers) < 14 else len(numbers))\n",
        )
        options = ("--reference", "right.py", "--validator", SUM / "validator.cpp", "--seed", 1)
        [finding] = self.report(
            "check", "a.py", *options, "--explain-time", 300, "--jobs", 1, status=1
        )["findings"]
        self.assertIsNone(finding["fix"])
        self.assertEqual(finding["suspects"][0]["line"], 3)

    def test_an_edit_that_is_wrong_for_one_value_is_no_fix(self):
        right = "n = int(input()[1:])\nprint(n < 70000 and n != 31416 and n > 0)\n"
        self.write("a.py", right.replace(" and n > 0", ""))
        parts = ("--reference", self.write("right.py", right), "--format", "s:/A[0-9]{5}/")
        self.explain("a.py", *parts, "--input", self.write("zero.in", "A00000\n"))
        self.execute("patch", "a.py", "fix.patch")
        for text in ("A00000", "A00001", "A31416", "A69999", "A70000"):
            self.write(f"given/{text}.in", text + "\n")
        self.sharkfuzz("check", "a.py", "--reference", "right.py", "--input", "given")

    def test_an_edit_that_met_three_inputs_is_no_fix(self):
        parts = self.doubling()
        for number in range(4, 11):
            (self.folder / f"given/{number}.in").unlink()
        crashes = self.write("few.py", "n = int(input())\nassert n < 4\nprint(2 * n)\n")
        for more in ((), ("--format", "n:1..1e9", "--reference", crashes)):
            finding = self.report(
                "check", self.write("a.py", DOUBLED), *parts, *more, "--explain-time", 120, status=1
            )["findings"][0]
            self.assertIsNone(finding["fix"])
            self.assertIn("number * 2", finding["untested_edit"]["diff"])

    def test_a_long_line_is_described_by_what_it_gains(self):
        test = "number < 1000 and number % 1000 != 999 and number != 998"
        self.write("a.py", f"number = int(input())\nprint(1 if {test} else 0)\n")
        self.write("right.py", "print(int(0 < int(input()) < 998))\n")
        finding = self.explain("a.py", "--reference", "right.py", "--format", "n:0..2000")
        self.assertRegex(finding["suspects"][0]["reason"], "^Adding `and number[^`]*` is the fix")

    def test_ctrl_c_keeps_the_finding(self):
        self.write(
            "a.c", (SOLUTIONS / "wizard.c").read_text().replace("answer);", "answer * answer + m);")
        )
        process = self.start("check", "wizard-shark", "a.c", "--json", "--explain-time", 300)
        wait_until(lambda: "Looking for" in process.stderr.readline())
        process.terminate()
        self.assertEqual(json.load(process.stdout)["findings"][0]["kind"], "wrong-answer")
        self.assertEqual(process.wait(), 1)
