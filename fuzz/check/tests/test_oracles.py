"""A pass means that answers were compared, and a finding is the solution's fault."""
from totals import ADD, IN_C, RIGHT, WRONG, Totals

SOME = ("--generator", "gen.py", "--cases", 20)
CHECKER = """#include "testlib.h"
int main(int count, char **arguments) {
    registerTestlibCmd(count, arguments);
    const std::string line = ouf.readLine();
    if (line == "silent") return 0;
    if (line == "points") quitp(0.5);
    quitf(line == ans.readLine() ? _ok : _wa, "%s",
          format("%9000s", "another line").c_str() + 8988);
}"""


class Passes(Totals):
    def test_given_inputs_all_run_whatever_the_limits(self):
        for number in range(10, 40):
            self.write(f"many/{number}.in", f"1\n{number}\n")
        self.write("a.py", "import time\ntime.sleep(0.02)\n" + RIGHT)
        for limit in (("--time", 0.01), ("--cases", 1, "--generator", "gen.py")):
            self.assertEqual(self.check("a.py", "--input", "many", *limit)["compared"], 30)

    def test_with_nothing_compared_the_status_is_2(self):
        self.write("quiet.py", "")
        self.write("loop.py", "while True: pass")
        self.assertIn("nothing was compared", self.error("quiet.py", reference="quiet.py"))
        self.assertIn("in time", self.error("right.py", "--time", 0.1, reference="loop.py"))

    def test_a_given_input_with_no_answer_is_no_pass(self):
        self.write("given/1.ans", "13\n")
        self.write("given/2.in", "1\n1\n")
        report = self.report("check", "right.py", "--input", "given", status=2)
        self.assertIn("given/2.in", report["error"])

    def test_a_program_that_prints_nothing_is_no_pass(self):
        source = self.write("a.py", "def solution(row):\n    return row[len(row)]\n")
        report = self.report("check", source, "--format", "n:1..5", "--cases", 9, status=2)
        self.assertEqual(list(report["ledger"][0]["dropped"]), ["silent"])

    def test_an_ans_file_is_the_answer(self):
        self.write("given/1.out", "9\n")
        self.write("given/1.ans", "13\n")
        self.sharkfuzz("check", "right.py", "--input", "given")
        self.sharkfuzz("check", self.write("a.py", WRONG), "--input", "given", status=1)

    def test_a_generator_that_repeats_itself_counts_once(self):
        self.write("same.py", "print('1\\n5')")
        report = self.check("right.py", "--generator", "same.py", "--cases", 30)
        self.assertEqual((report["compared"], report["solutions"][0]["compared"]), (1, 1))
        self.assertIn("same.py ignores its seed", " ".join(report["notes"]))

    def test_a_checker_always_decides(self):
        checker = ("--checker", self.write("checker.cpp", CHECKER))
        self.check("right.py", *checker)
        self.assertIn("another line", self.detail(self.write("a.py", "print('', 13)"), *checker))
        self.assertIn("verdict", self.error(self.write("a.py", "print('silent')"), *checker))
        self.assertIn("scored", self.error(self.write("a.py", "print('points')"), *checker))

    def test_a_folders_checker_gets_no_blanks_at_the_ends_of_lines(self):
        self.write("given/checker.py", "exit(open('output').read() != '1\\n3')")
        self.write("given/correct.py", "print('1 \\n3 \\n')")
        self.sharkfuzz("check", "given", "given/correct.py")

    def test_a_checker_in_python(self):
        text = "import sys\nexit(int(open(sys.argv[2]).read()) % 2 != 1)"
        checker = ("--checker", self.write("checker.py", text))
        self.check(self.write("a.py", "print(7)"), *checker)
        self.assertIn("ValueError", self.error(self.write("a.py", "print('x')"), *checker))
        self.check(self.write("a.py", "print(8)"), *checker, status=1)

    def test_spacing_is_noted_and_can_be_made_to_count(self):
        self.write("a.py", "print(' 13')")
        self.assertIn("--compare lines", self.check("a.py")["notes"][0])
        self.assertIn("blanks", self.detail("a.py", "--compare", "lines"))

    def test_a_cached_build_is_neither_stale_nor_damaged(self):
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "cache")
        self.write("src/a.c", IN_C % ('#include "../lib/add.h"', ""))
        self.write("lib/add.h", '#include "deep.h"')
        self.write("lib/deep.h", ADD)
        self.check("src/a.c")
        products = self.files("cache/sharkfuzz/*/product")
        self.assertEqual(len(products), 4)
        for product in products:
            product.write_bytes(product.read_bytes()[:999])
        self.check("src/a.c")
        self.write("lib/deep.h", ADD.replace("+", "-"))
        self.check("src/a.c", status=1)


class Blame(Totals):
    def test_a_flaky_or_silent_reference(self):
        flaky = self.write("flaky.py", "import os\nprint(os.urandom(8).hex())")
        self.assertIn("flaky.py is flaky", self.error("right.py", reference=flaky))
        silent = self.write("silent.py", "def main():\n    print(1)")
        self.assertIn("silent.py is silent", self.error("right.py", *SOME, reference=silent))

    def test_a_reference_may_be_silent_on_some_inputs(self):
        self.write("some.py", "if int(input()) > 1: print(1)")
        self.detail(self.write("a.py", "print(1)"), *SOME, reference="some.py")

    def test_folders_that_cannot_be_judged(self):
        self.write("given/correct.py", RIGHT)
        self.write("given/notes.info.txt", "Add them up.")
        self.write("given/metadata.yaml", "isSpecialJudge: true\ntimeLimitMs: 0\n")
        self.assertEqual(self.report("check", "given", "right.py")["cases"], 1)
        self.write("a.py", WRONG)
        self.assertIn("no checker", self.report("check", "given", "a.py", status=2)["error"])
        self.write("given/interactor.cpp", "")
        self.assertIn("interactive", self.report("check", "given", "a.py", status=2)["error"])
        (self.folder / "given/interactor.cpp").unlink()
        self.write("given/metadata.yaml", "outputOnly: true\n")
        self.assertIn("output-only", self.report("check", "given", "a.py", status=2)["error"])

    def test_a_validator_must_read_to_the_end(self):
        text = '#include "testlib.h"\nint main() { registerValidation(); inf.readUnsignedLong(); }'
        self.assertIn("readEof", self.error("right.py", "--validator", self.write("v.cpp", text)))

    def test_given_inputs_arrive_byte_for_byte(self):
        self.write("raw/1.in", b"\xef\xbb\xbfcaf\xe9\r\n")
        self.write("raw/1.out", "9\n")
        self.write("a.py", "print(len(open(0, 'rb').read()))")
        self.sharkfuzz("check", "a.py", "--input", "raw")

    def test_a_crash_has_its_own_last_words_and_a_true_headline(self):
        twice = 'char *volatile p = malloc(1); fputs("step 7\\n", stderr); free(p); free(p);'
        detail = self.detail(self.write("a.c", IN_C % (ADD, twice)))
        self.assertIn("AddressSanitizer: double-free", detail)
        self.assertIn("step 7", detail)
        self.write("a.py", "import sys\nprint('step', 8, file=sys.stderr)\n1 / 0")
        self.assertRegex(self.detail("a.py"), r"(?s)^ZeroDivisionError.*a.py:3.*step 8")


class AsAuthorsRunThem(Totals):
    def test_named_files(self):
        files = 'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);'
        self.write("files.c", IN_C % (ADD, files))
        text = "task = 'sum'\nlines = open(task + '.in').readlines()\n"
        text += "out = open(task + '.out', 'w')"
        self.write("a.py", text + "\nprint(sum(map(int, lines[1].split())), file=out)")
        self.check("a.py", *SOME, reference="files.c")
        self.check("right.py", *SOME, reference="a.py")
        self.check("a.py", "--input-file", "sum.in", "--output-file", "sum.out")
        self.check("files.c", status=1)

    def test_sibling_modules(self):
        self.write("src/parts/reading.py", "def numbers(): return map(int, input().split())")
        text = "from parts.reading import *\ninput(); print(sum(numbers()))"
        self.check(self.write("src/a.py", text))
        self.write("src/Total.java", "class Total { static int value = 13; }")
        main = "public static void main(String[] a) { System.out.println(Total.value); }"
        self.check(self.write("src/Main.java", f"public class Main {{ {main} }}"))
        self.write("src/Total.java", "class Total { static int value = 14; }")
        self.check("src/Main.java", status=1)
        self.assertEqual(len(self.files("src/**/*")), 4)

    def test_a_header_beside_the_source_may_only_be_asked_for(self):
        switch = '#if __has_include("off.h")\ntotal++;\n#endif'
        self.check(self.write("src/a.c", IN_C % (ADD, "\n" + switch)))
        self.write("src/off.h", "")
        self.check("src/a.c", status=1)

    def test_older_and_newer_standards(self):
        for code, standard in (("void f() throw(int) {}", "14"), ("consteval void f() {}", "2b")):
            report = self.check(self.write("a.cpp", IN_C % (f"{ADD}\n{code}", "")))
            self.assertIn(f"-std=gnu++{standard}", report["notes"][0])

    def test_compiler_flags(self):
        self.environment["SHARKFUZZ_CC"] = "cc -I 'my lib' -DSIGN=+"
        self.write("my lib/add.h", ADD.replace("+", "SIGN"))
        self.check(self.write("a.c", IN_C % ("#include <add.h>", "")))

    def test_each_run_has_a_clean_folder(self):
        text = "import os\nassert not os.listdir()\nos.mkdir('a')\nopen('a/b', 'x')\n" + RIGHT
        self.check(self.write("a.py", text), *SOME, "--jobs", 2)
