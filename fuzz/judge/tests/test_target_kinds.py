"""Each kind of draw, comparison and fault of a C target, with the test that its report offers."""
import shutil
from pathlib import Path

from support import Case

HERE = Path(__file__).parent
OPTIONS = ("--seed", 1, "--jobs", 1, "--time-limit", 1, "--memory-limit", 64)
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# The kind, the input, and a part of the detail or of the values.
FINDINGS = {
    "unsigned_draw": ("wrong-answer", f"n = {2**63}", ""),
    "negative": ("wrong-answer", f"n = {-2**63}\nm = -9", ""),
    "zero": ("wrong-answer", "x = -0.0", "-0"),
    "not_a_number": ("wrong-answer", "a = 0.0\nb = nan", ""),
    "least_normal": ("wrong-answer", "x = 1.1754943508222875e-38", ""),
    "infinite": ("wrong-answer", "x = -inf", ""),
    "ulps": ("wrong-answer", "x = 1.0", "ULPs apart"),
    "string": ("wrong-answer", 'path = "//"', "Index 0 differs"),
    "pointer": ("wrong-answer", r"size = 5" + '\ndata = "' + 4 * r"\x00" + r'\x07"', "data + 4"),
    "array": ("wrong-answer", "count = 3\nin = {0, 0, -1}", "Index 2 of 3"),
    "real_array": ("wrong-answer", "in = {0.0, 1.0}", "Index 1 of 2"),
    "plane": ("wrong-answer", "width = 1\nheight = 2\npadding = 1\nin = 0\nin = 0", "Row 1"),
    "gap": ("crash", 'in = "' + 6 * r"\x00" + '"', "between the rows of output 1"),
    "alignment": ("wrong-answer", '@alignment = 7\ndata = "\\x00"', ""),
    "over_read": ("crash", None, "AddressSanitizer"),
    "closed_page": ("crash", '@alignment = 56\ndata = "\\x00"', "SEGV"),
    "stray_write": ("crash", "", "before the start"),
    "const_input": ("crash", 'data = "\\x00"', "into the const input data"),
    "undefined": ("crash", f"n = {2**30}", "signed integer overflow"),
    "leak": ("crash", "size = 5", "code.h"),
    "blocks": ("timeout", "n = 2", "not computing"),
    "memory": ("memory", "large = 1", "memory limit"),
    "state": ("wrong-answer", None, "keeps state"),
    "steps": ("wrong-answer", None, "pop"),
    "helper": ("wrong-answer", "x = 0\ny = -1", ""),
    "variant.sse_2": ("wrong-answer", "n = 15", ""),
    "variant.avx2": ("wrong-answer", "n = 501", ""),
}


class TargetKinds(Case):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("clang"), "clang")
        self.write("code.h", (HERE / "kinds_code.txt").read_text())

    def findings_of(self, source, *options):
        self.write(source, (HERE / "kinds_targets.txt").read_text())
        report = self.report("fuzz", source, *OPTIONS, *options, status=1)
        self.assertEqual(report["errors"], [])
        return report, {finding["problem"]: finding for finding in report["findings"][::-1]}

    def build_pasted(self, findings, source, compiler, *flags):
        """The program runs the test that its argument names."""
        calls = "".join(
            f'if (!strcmp(words[count - 1], "{name}")) test_{name.replace(".", "_")}();\n'
            for name in findings
        )
        tests = "".join(finding["test"] for finding in findings.values())
        main = f"int main(int count, char **words) {{\n{calls}}}\n"
        self.write(source, f'#include "code.h"\n{tests}{main}')
        self.execute(compiler, "-Wall", "-Wextra", "-Werror", *flags, source, "-lm")

    def test_each_is_found_and_its_pasted_test_fails_until_it_is_mended(self):
        report, found = self.findings_of("t.c", "--cases", 28 * 1500)
        self.assertEqual(set(found), set(FINDINGS))
        for name, (kind, text, shown) in FINDINGS.items():
            with self.subTest(name):
                finding = found[name]
                self.assertEqual(finding["kind"], kind)
                self.assertIn(
                    shown, " ".join(str(finding[key]) for key in ("detail", "expected", "actual"))
                )
                if text is not None:
                    self.assertEqual(finding["input"].strip(), text)
        self.assertEqual(found["state"]["input"].count("@case\nside = "), 2)
        standings = {entry["group"]: entry["standing"] for entry in report["ledger"]}
        self.assertEqual(
            (standings["variant.plain"], standings["variant.future"]), ("passed", "left-out")
        )

        self.build_pasted(found, "pasted.c", "gcc", "-O2", "-std=c11", "-D_DEFAULT_SOURCE", "-c")
        for flags in ((), ("-DMENDED",)):
            self.build_pasted(found, "pasted.c", "clang", "-DNDEBUG", *SANITIZERS, *flags)
            for name in found:
                with self.subTest(name, flags=flags):
                    result = self.execute("./a.out", name, status=None)
                    self.assertEqual(result.returncode == 0, bool(flags), result.stderr)

        # With neither sources nor limits: each finding has those.
        again = self.report("replay", "sharkfuzz-findings", status=1)["findings"]
        keys = ("path", "problem", "kind", "input")
        self.assertCountEqual(
            [[finding[key] for key in keys] for finding in again],
            [[finding[key] for key in keys] for finding in report["findings"]],
        )
        self.write("code.h", "#define MENDED\n" + (HERE / "kinds_code.txt").read_text())
        shutil.rmtree(self.folder / "sharkfuzz-findings/memory")  # whose draws that changes
        self.sharkfuzz("replay", "sharkfuzz-findings")

    def test_the_pasted_tests_of_cpp_compile(self):
        _, found = self.findings_of("t.cpp", "--cases", 12000, "--target", "[!bclmou]*")
        self.assertGreater(len(found), 14)
        self.build_pasted(found, "pasted.cpp", "g++", "-fsyntax-only")
