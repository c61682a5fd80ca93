"""C targets, from their sources to a gate for CI."""
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

from support import ROOT, SHARKFUZZ, Case

EXAMPLE = ROOT / "fuzz/judge/examples/hex"
FAULTS = (Path(__file__).parent / "faults.txt").read_text()
RAW = """#include <cstdint>
#include <stddef.h>
#include <vector>
extern "C" int scale(int value);
static bool is_ready;
extern "C" int LLVMFuzzerInitialize(int *, char ***) { return !(is_ready = true); }
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    std::vector<int> table(is_ready ? 200 : 0);
    return size > 1 ? table.data()[scale(data[1])] : 0;
}"""


class Targets(Case):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("clang") and shutil.which("afl-fuzz"), "clang and AFL++")

    def targets(self, name, bodies, head=""):
        targets = "".join(f"SF_TARGET({each}) {{ {body} }}\n" for each, body in bodies.items())
        return self.write(name, f"#include <sharkfuzz/target.h>\n{head}\n{targets}")

    def test_the_whole_of_a_value_is_compared(self):
        bodies = {
            "wide": "SF_SAME(((__int128)1 << 100) + 1, (__int128)1 << 100);",
            "negative": "SF_SAME(-((__int128)1 << 100) - 1, -((__int128)1 << 100));",
            "turned": "SF_SAME(COMPLEX(1, 5), COMPLEX(1, 0));",
            "equal": "SF_SAME((__int128)-5, -5); SF_SAME(0x1p100, (__int128)1 << 100);"
            "SF_NEAR(COMPLEX(1, 1e-9), 1, 1e-6); enum { ONE = 1 } one = ONE; SF_SAME(one, true);",
        }
        for name, head in (
            ("a.c", "#define COMPLEX(a, b) __builtin_complex((double)a, (double)b)"),
            ("a.cpp", "#include <complex>\n#define COMPLEX(a, b) std::complex<double>(a, b)"),
        ):
            source = self.targets(name, bodies, head)
            report = self.report("fuzz", source, "--cases", 8, "--corpus", name + "s", status=1)
            self.assertEqual(
                {finding["problem"]: finding["actual"] for finding in report["findings"]},
                {"wide": str(2**100 + 1), "negative": str(-(2**100) - 1), "turned": "1+5i"},
            )
            if os.uname().machine == "x86_64":
                source = self.targets(name, {"quad": "SF_SAME((__float128)1, 1);"})
                self.assertIn("does not compile", self.report("fuzz", source, status=2)["error"])

    def test_an_edit_that_breaks_another_target_is_no_fix(self):
        self.write(
            "lib.c", "int scale(int n) { return n * 3; }\nint fast(int n) { return scale(n); }\n"
        )
        draw = 'int n = sf_int("n", 0, 100);'
        bodies = {
            "a": draw + "SF_SAME(fast(n), n + n);",
            "b": draw + "SF_SAME(scale(n), n + n + n);",
        }
        source = self.targets("t.c", bodies, "int scale(int), fast(int);")
        options = ("--seed", 1, "--cases", 200, "--explain-time", 90)
        [finding] = self.report("fuzz", source, "lib.c", *options, status=1)["findings"]
        self.assertIn("+int fast", finding["fix"]["diff"])

    def test_a_mismatch_gets_its_line_and_fix(self):
        shutil.copytree(EXAMPLE, self.folder / "lib")
        options = ("lib/targets.c", "lib/hex.c", "--seed", 1, "--cases", 200, "--explain-time", 90)
        [finding] = self.report("fuzz", *options, status=1)["findings"]
        suspect = finding["suspects"][0]
        self.assertEqual((suspect["file"], suspect["line"]), ("lib/hex.c", 19))
        self.assertIn("(digits + 6 * ones)", finding["fix"]["diff"])

    def test_each_kind_of_fault_is_found_and_shrunk(self):
        options = ("--seed", 1, "--cases", 96000, "--jobs", 1)
        report = self.report("fuzz", self.write("a.c", FAULTS), *options, status=1)
        found = {finding["problem"]: finding for finding in report["findings"]}
        self.assertEqual((len(found), report["errors"], report["notes"]), (11, [], []))
        for name, text, detail in (
            ("constant", r'data = "\x00\x00\x00\x00\x00\x42\xee\xff\xc0\x00\x00\x00"', "a.c:21"),
            ("number", f"key = {0x5EED1234 + 77}", "SF_CHECK"),
            ("word", 'size = 9\ndata = "marmalade"', "memcmp"),
            ("length", 'size = 4097\ndata = "' + 4097 * r"\x00" + '"', "broken[size]"),
            ("alignment", '@alignment = 7\ndata = "\\x00"', "% 16"),
            ("past_the_end", "size = 5", "at a.c:49"),
            ("before_the_start", "at = -1", "before the start"),
            ("unwritten", "size = 3", "first side seems to have left it unwritten"),
            ("uninitialized", "index = 15", "MemorySanitizer"),
            ("over_read", '@alignment = 56\ndata = "\\x00"', "SEGV"),
            ("steps", 2 * "more = true\nkey = 0\n" + "more = false", "SF_SAME(count, size)"),
        ):
            with self.subTest(name):
                self.assertEqual(found[name]["input"], text + "\n")
                self.assertIn(detail, found[name]["detail"])
        self.assertEqual((found["steps"]["actual"], found["steps"]["expected"]), ("2", "1"))
        head = "".join(f"#include <{name}.h>\n" for name in ("assert", "stdbool", "stdint"))
        self.write("pasted.c", head + found["steps"]["test"] + "int main() { test_steps(); }")
        pasted = self.execute("sh", "-c", "cc pasted.c && ./a.out", status=134)
        self.assertIn("count", pasted.stderr)
        self.assertEqual(
            len(self.report("replay", "a.c", "sharkfuzz-findings", status=1)["findings"]), 11
        )

    def test_every_engine_follows_comparisons_and_survives_a_crash(self):
        options = ("--engine", "all", "--seed", 1, "--cases", 20000, "--jobs", 1)
        self.environment["LSAN_OPTIONS"] = "verbosity=0"
        name = self.write("a.c", FAULTS.replace("past_the_end", "crash"))
        report = self.report("fuzz", name, "--target", "c*", *options, status=1)
        self.assertEqual(len({(f["engine"], f["problem"]) for f in report["findings"]}), 6)
        self.assertEqual(report["errors"], [])

    def test_a_corpus_gates_and_bisects_and_merges(self):
        shutil.copytree(EXAMPLE, self.folder / "include")
        sources, flags = ("include/targets.c", "hex.c"), ("--", "-Iinclude")
        faulty = (EXAMPLE / "hex.c").read_text()
        self.write("hex.c", faulty)
        report = self.report("fuzz", *sources, "--stop-on-finding", *flags, status=1)
        [finding] = report["findings"]
        self.write("big.txt", b'\xef\xbb\xbfsize = 9\r\ndata = "zzzzzzzzz"\r\n')
        [again] = self.report("minimize", *sources, "big.txt", *flags, status=1)["findings"]
        self.assertRegex(again["input"], r'^size = 4\ndata = "(\\x00)*\\x0a(\\x00)*"\n$')
        self.execute("sh", "-c", finding["reproduce"], status=1)
        self.sharkfuzz("replay", finding["path"], status=1)
        self.write("hex.c", faulty + "}")
        self.assertIn("error:", self.report("fuzz", *sources, *flags, status=2)["error"])
        self.sharkfuzz("replay", *sources, "sharkfuzz-findings", "--bisect", *flags, status=125)

        self.write("hex.c", faulty.replace("5 * ones", "6 * ones") + "void idle(void) {\n}\n")
        report = self.report("fuzz", *sources, "--cases", 3000, "--uncovered", *flags)
        self.assertIn("in idle", report["coverage"]["uncovered"][-1])
        self.assertTrue(0.5 < report["coverage"]["share"] < 1)
        self.assertGreater(self.report("merge", "sharkfuzz-findings", "--corpus", "b")["kept"], 0)
        shutil.rmtree(self.folder / "b/hex/regressions")
        self.sharkfuzz("replay", *sources, "b", "--junit", "r.xml", *flags)
        self.assertEqual(ElementTree.parse(self.folder / "r.xml").getroot().get("errors"), "0")

    def test_a_libfuzzer_file_in_cpp_with_a_prebuilt_library(self):
        self.write("scale.c", "int scale(int value) { return value; }")
        self.execute("sh", "-c", "cc -c scale.c && ar rc libscale.a scale.o")
        sources = (self.write("table_fuzzer.cc", RAW), "libscale.a")
        report = self.report("fuzz", *sources, "--stop-on-finding", status=1)
        [finding] = report["findings"]
        self.assertEqual((finding["problem"], finding["line"]), ("table_fuzzer", 9))
        self.assertEqual(finding["input"], 'size = 2\ndata = "\\x00\\xc8"\n')
        self.assertIn("MemorySanitizer is off", report["notes"][0])
        coverage = report["coverage"]
        self.assertEqual((coverage["share"], coverage["unmeasured"]), (None, ["libscale.a"]))
        self.sharkfuzz("replay", *sources, self.write("crash-1", b"\0\xc9"), status=1)

    def test_inline_assembly_is_no_false_alarm(self):
        self.need(os.uname().machine == "x86_64", "x86-64")
        store = '__asm__ volatile("movb $7, (%0)" : : "r"(out) : "memory");'
        body = f"char *out = sf_out(1); {store} SF_SAME(*out, 7);"
        self.write("a.c", f"#include <sharkfuzz/target.h>\nSF_TARGET(a) {{ {body} }}")
        self.assertIn("assembly", self.report("fuzz", "a.c", "--cases", 5)["notes"][0])

    def test_a_cached_build_never_hides_an_edit(self):
        head = '#include <sharkfuzz/target.h>\n#include "one.h"\n'
        for folder, value, status in (("a", 1, 0), ("a", 2, 1), ("b", 1, 0), ("a", 1, 0)):
            if not (self.folder / folder).exists():
                self.write(f"{folder}/t.c", head + "SF_TARGET(a) { SF_SAME(ONE, 1); }")
            self.write(f"{folder}/one.h", f"#define ONE {value}\n")
            line = f'cd {folder} && "$0" fuzz t.c --cases 5 --explain-time 0'
            self.execute("sh", "-c", line, SHARKFUZZ, status=status)

    def test_a_cached_build_never_hides_a_header_that_appears(self):
        head = '#include <one.h>\n#if !__has_include("two.h")\n#define TWO 2\n#endif'
        self.write("late/one.h", "#define ONE 1\n")
        line = ("fuzz", self.targets("t.c", {"a": "SF_SAME(ONE + ONE, TWO);"}, head), "--cases", 5)
        for header, text, status in ((None, "", 0), ("early/one.h", "#define ONE 3\n", 1)):
            if header:
                self.write(header, text)
            self.sharkfuzz(*line, "--", "-Iearly", "-Ilate", status=status)
        (self.folder / "early/one.h").unlink()
        self.write("two.h", "")
        self.assertIn("TWO", self.sharkfuzz(*line, "--", "-Iearly", "-Ilate", status=2).stderr)

    def test_a_cached_build_never_hides_a_setting_of_the_compiler(self):
        source = self.targets("t.c", {"a": "SF_CHECK((char)200 > 0);"})
        for flag, status in (("unsigned", 0), ("signed", 1)):
            self.environment["CCC_OVERRIDE_OPTIONS"] = f"#+-f{flag}-char"
            self.sharkfuzz("fuzz", source, "--cases", 5, status=status)

    def test_nothing_to_compare_is_no_pass(self):
        bodies = {
            "assumes": "char *b = sf_out(1); sf_assume(!b); SF_CHECK(b);",
            "never": 'if (sf_int("n", 0, 9) > 9) SF_CHECK(false);',
            "seldom": 'sf_assume(sf_int("n", 0, 1 << 30) == 0); SF_CHECK(true);',
            "wraps": 'SF_SAME(sf_pick("p", 2) ? 0 * sf_int("n", 0, UINT64_MAX) : 0, 0);',
            "half": 'sf_assume(sf_int("n", 0, 9) % 2); SF_CHECK(true);',
        }
        report = self.report("fuzz", self.targets("a.cpp", bodies), "--cases", 9000, status=2)
        causes = ("failed an sf_assume", "reached no comparison", "nearly every", "past INT64_MAX")
        self.assertEqual(len(report["errors"]), len(causes))
        for cause, error in zip(causes, report["errors"]):
            self.assertIn(cause, error)
        half = report["ledger"][-1]
        self.assertEqual((half["compared"], half["dropped"]), (5, {"assumed_away": 5}))
        without_targets = self.write("a.c", "int a;")
        self.assertIn("neither", self.report("fuzz", without_targets, status=2)["error"])
