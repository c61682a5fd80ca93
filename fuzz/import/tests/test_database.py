"""C targets that are built from a project's compilation database."""
import json
import os
import shutil

from support import Case

TARGET = """#include <assert.h>
#include <sharkfuzz/target.h>
#include <scale/scale.h>
#if defined(__AVX2__) || !defined(LANES)
#error "a target gets the common flags, and no file's own instructions"
#endif
SF_TARGET(scale) {
    int n = sf_int("n", 0, 1000), checked = 0;
    assert(++checked);
    SF_SAME(scale_fast(n), scale_plain(n) * checked);
}
"""
SOURCES = {
    "include/scale/scale.h": "int scale_fast(int), scale_plain(int), product(int, int);\n",
    "src/fast.c": """#include <scale/scale.h>
#ifndef __AVX2__
#error "it needs its own flags"
#endif
static int limit(void) { return 256; }
int scale_fast(int n) {
    if (n > limit())
        return LANES * 255;
    return product(n, LANES);
}
""",
    "src/plain.c": """#include <scale/scale.h>
#ifdef __AVX2__
#error "it ships without"
#endif
static int limit(void) { return 255; }
int scale_plain(int n) { return (n > limit() ? limit() : n) * LANES; }
""",
    "src/by macro.c": "#define DEFINE(x) int x##duct(int a, int b) {return a * b;}\nDEFINE(pro)\n",
    "src/unused.c": "#error it is not needed\n",
    "tools/main.c": "int scale_plain(int n) { return 0; }\nint main(void) { return 0; }\n",
}


class Database(Case):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("clang") and os.uname().machine == "x86_64", "clang on x86-64")
        self.write("tests/t.c", TARGET)
        self.write("build/flags", "-I ../include -DLANES=8")
        self.entries = []
        for name, text in SOURCES.items():
            self.write(name, text)
            if name.endswith(".c"):
                self.add_entry(name, *(["-mavx2", "-fconserve-stack"] if "fast" in name else []))

    def add_entry(self, name, *flags):
        common = f"-O2 -DNDEBUG -Wall -Werror -MD -MF x.d @flags -o '{name}.o' -c '../{name}'"
        command = f"ccache gcc {' '.join(flags)} {common}"
        self.entries.append(
            {"directory": str(self.folder / "build"), "file": f"../{name}", "command": command}
        )
        self.write("build/compile_commands.json", "\ufeff" + json.dumps(self.entries))

    def test_what_the_target_needs_is_built_with_its_own_flags_and_mended(self):
        line = ("fuzz", "tests/t.c", "-p", "build", "--seed", 1, "--cases", 2000)
        report = self.report(*line, "--explain-time", 90, status=1)
        self.assertCountEqual(
            report["coverage"]["sources"],
            ["tests/t.c", "src/fast.c", "src/plain.c", "src/by macro.c"],
        )
        self.assertIn("-fconserve-stack", report["notes"][0])
        [finding] = report["findings"]
        self.assertEqual(
            (finding["input"], finding["suspects"][0]["file"]), ("n = 256\n", "src/fast.c")
        )
        self.assertIn("+++ src/fast.c", finding["fix"]["diff"])
        self.execute("sh", "-c", finding["reproduce"], status=1)

        self.write("src/fast.c", SOURCES["src/fast.c"].replace("256", "255"))
        self.sharkfuzz("merge", "sharkfuzz-findings", "--corpus", "deep/er")
        self.sharkfuzz("replay", "deep/er")
        self.write("build/flags", "-I ../include -DLANES=8 -DPORTABLE")
        self.assertIn("-DPORTABLE", self.sharkfuzz("replay", "deep/er", status=2).stderr)
        self.write("src/fast.c", "")
        self.assertIn("scale_fast", self.sharkfuzz("replay", "deep/er", status=2).stderr)

    def test_two_definitions_are_no_guess(self):
        self.write("mock/plain.c", "int scale_plain(int n) { return 0; }")
        self.add_entry("mock/plain.c")
        line = ("fuzz", "tests/t.c", "-p", "build/compile_commands.json", "--cases", 1)
        self.assertIn("src/plain.c and mock/plain.c", self.report(*line, status=2)["error"])
        self.assertIn("*/none", self.report(*line, "--from", "*/none", status=2)["error"])

    def test_what_no_call_asks_for_is_built_too(self):
        files = {
            "weak.c": "int hook; __attribute__((weak)) int kernel(void) { return 0; }",
            "strong.c": "int kernel(void) { return 1; }",
            "plugin.c": "extern int hook; __attribute__((constructor)) void f(void) { hook = 2; }",
        }
        for name, text in files.items():
            self.write(name, text)
            self.add_entry(name)
            self.add_entry(name, "-fPIC", "-DSHARED")
        head = "#include <sharkfuzz/target.h>\nextern int hook, kernel(void);\n"
        line = ("fuzz", self.write("t.c", head + "SF_TARGET(a) { SF_SAME(kernel() + hook, 0); }"))
        self.assertEqual(self.report(*line, "-p", "build", status=1)["findings"][0]["actual"], "3")
        self.add_entry("strong.c", "-mavx2")
        self.assertIn("different ways", self.report(*line, "-p", "build", status=2)["error"])
        shutil.copytree(self.folder / "build", self.folder / "copy/build")
        self.assertIn("another tree", self.report(*line, "-p", "copy/build", status=2)["error"])

    def test_libc_never_stands_in_for_a_file_that_does_not_compile(self):
        self.write("src/abs.c", "#include <missing.h>\nint ffs(int n) { return 0; }")
        self.add_entry("src/abs.c")
        body = "int (*volatile f)(int) = ffs; SF_SAME(f(1), 1);"
        self.write(
            "t.c", f"#include <sharkfuzz/target.h>\nint ffs(int);\nSF_TARGET(a) {{ {body} }}"
        )
        self.assertIn("missing.h", self.report("fuzz", "t.c", "-p", "build", status=2)["error"])

    def test_a_bad_database_is_refused_by_name(self):
        for text, cause in (
            ("{}", "no list"),
            ("[", "compile_commands.json:1"),
            ('[{"file": "a.c"}]', 'entry 1: it lacks its "directory"'),
            ('[{"file": "a.c", "directory": ".", "arguments": [1]}]', "no string"),
            ('[{"file": "a.c", "directory": ".", "command": "cc \'"}]', "not quoted"),
            ('[{"file": "a.c", "directory": ".", "command": "cc @loop"}]', "nest"),
        ):
            self.write("build/loop", "@loop")
            self.write("build/compile_commands.json", text)
            self.assertIn(cause, self.report("fuzz", "tests/t.c", "-p", "build", status=2)["error"])
        self.assertIn(
            "CMake writes", self.report("fuzz", "tests/t.c", "-p", ".", status=2)["error"]
        )

    def test_a_line_of_a_header_on_the_search_path_is_a_suspect(self):
        self.write(
            "include/sum/add.h", "static inline int add(int a, int b) {\n    return a - b;\n}\n"
        )
        body = 'int n = sf_int("n", 0, 99); SF_SAME(add(n, 3), n + 3);'
        self.write(
            "t.c", f"#include <sharkfuzz/target.h>\n#include <sum/add.h>\nSF_TARGET(a) {{ {body} }}"
        )
        line = ("fuzz", "t.c", "--cases", 50, "--explain-time", 90, "--", "-Iinclude")
        [finding] = self.report(*line, status=1)["findings"]
        self.assertEqual(
            {(s["file"], s["line"]) for s in finding["suspects"]}, {("include/sum/add.h", 2)}
        )
