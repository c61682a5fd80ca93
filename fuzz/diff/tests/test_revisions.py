"""diff finds what has changed between two revisions of a project."""
import json
import shutil
from xml.etree import ElementTree

from revisions import DiffCase

PROJECT = {
    "include/lib/lib.h": """#define LIMIT 100
#define UNUSED 1
int clip(int x), weigh(unsigned char x), both(short x);
static inline int half(int x) { return x / 2; }
""",
    "src/clip.c": """#include <assert.h>
#include <lib/lib.h>
static int floor_of(int x) {
    return x < 0 ? 0 : x;
}
int clip(int x) {
    assert(x != -7);
    return x > LIMIT ? LIMIT : floor_of(x);
}
#ifdef OTHER_SYSTEM
int elsewhere(void) { return 1; }
#endif
""",
    "src/weigh.c": """#include <lib/lib.h>
static const int WEIGHTS[4] = {1, 2, 3, 4};
int weigh(unsigned char x) { return WEIGHTS[x % 4]; }
int both(short x) { return clip(x) + weigh(x); }
""",
    "tests/test.c": "int main(void) { return 0; }\n",
}


class Revisions(DiffCase):
    def setUp(self):
        super().setUp()
        self.commit(PROJECT)

    def snapshot(self):
        return {path: path.read_bytes() for path in self.files("**/*")}

    def test_comments_and_layout_change_no_code(self):
        self.edit("src/clip.c", "int clip(int x) {", "/* Clips. */\nint\r\nclip(int x)\n{")
        self.environment["SHARKFUZZ_CLANG"] = "false"
        self.assertIn("No code changed.", self.sharkfuzz("diff", "HEAD").stdout)

    def test_a_refactor_passes_and_nothing_is_written(self):
        self.edit("src/clip.c", "    return x < 0", "\n\n    return x <= 0")
        self.edit("tests/test.c", "0", "1")
        before = self.snapshot()
        report = self.diff("HEAD", status=0)
        self.assertEqual(self.snapshot(), before)
        self.assertEqual(self.standings(report), {"floor_of": "passed", "tests/test.c": "left-out"})
        self.assertEqual(report["changes"][0]["targets"], ["clip"])
        self.assertEqual([line["line"] for line in report["changes"][0]["lines"]], [6])

    def test_macros_tables_and_inline_functions_change_their_users(self):
        self.edit("include/lib/lib.h", "100", "101")
        self.edit("include/lib/lib.h", "x / 2", "x >> 1")
        self.edit("src/weigh.c", "3, 4}", "3, 5}")
        report = self.diff("HEAD", "--junit", "r.xml", status=1)
        self.assertEqual(self.standings(report), dict.fromkeys(("clip", "half", "weigh"), "failed"))
        through = {change["name"]: change["through"] for change in report["changes"]}
        self.assertEqual((through["clip"], through["weigh"]), (["LIMIT"], ["WEIGHTS"]))
        failures = ElementTree.parse(self.folder / "r.xml").findall(".//testcase[failure]")
        self.assertIn("src/weigh.c", [case.get("classname") for case in failures])
        self.diff("HEAD", "--except", "clip", "--except", "[hw]*", status=0)
        self.assertEqual(
            list(self.standings(self.diff("HEAD", "--function", "both", status=1))), ["both"]
        )

    def test_what_the_compiler_never_sees_is_no_pass(self):
        self.edit("src/clip.c", "return 1;", "return 2;")
        self.edit("include/lib/lib.h", "UNUSED 1", "UNUSED 2")
        report = self.diff("HEAD", status=2)
        self.assertEqual(self.standings(report), {"elsewhere": "skipped", "UNUSED": "skipped"})
        self.edit("src/clip.c", "    assert", "#ifdef WIN\n    x++;\n#endif\n    assert")
        self.diff("HEAD", "--function", "both", status=2)
        self.diff("HEAD", "--except", "UNUSED", "--", "-DOTHER_SYSTEM", status=1)

    def test_bad_revisions_and_sides_are_refused(self):
        self.assertIn("revision of this repository", self.diff("nope", status=2)["error"])
        self.edit("src/weigh.c", "return WEIGHTS", "return LOST")
        self.assertIn("the new side does not compile", self.diff("HEAD", status=2)["error"])
        self.git("commit", "-qam", "broken")
        self.write("src/weigh.c", PROJECT["src/weigh.c"])
        self.assertIn("the old side does not compile", self.diff("HEAD", status=2)["error"])
        shutil.rmtree(self.folder / ".git")
        self.assertIn("in no git repository", self.diff("HEAD", status=2)["error"])

    def test_a_database_gives_the_flags_even_through_a_link(self):
        (self.folder / "alias").symlink_to(".")
        entries = [
            {"directory": str(self.folder / "alias"), "file": path, "command": "cc -Iinclude -DX"}
            for path in ("src/clip.c", "src/weigh.c")
        ]
        self.write("build/compile_commands.json", json.dumps(entries))
        self.edit("include/lib/lib.h", "#define LIMIT 100", "#ifdef X\n#define LIMIT 99\n#endif")
        self.assertEqual(
            self.standings(self.diff("HEAD", "-p", "build", status=1)), {"clip": "failed"}
        )
        self.report("replay", "sharkfuzz-findings", status=1)
        self.edit("include/lib/lib.h", "99", "100")
        self.report("replay", "sharkfuzz-findings", status=0)

    def test_two_folders_have_their_own_headers_and_a_function_may_move(self):
        for name, text in PROJECT.items():
            self.write(f"a/{name}", text)
            self.write(f"b/{name.replace('weigh', 'moved')}", text.replace("3, 4}", "3, 2 + 2}"))
        self.assertEqual(self.standings(self.diff("a", "b", status=0))["weigh"], "passed")
        self.edit("a/include/lib/lib.h", "100", "90")
        self.assertEqual(self.standings(self.diff("a", "b", status=1))["clip"], "failed")

    def test_a_file_that_git_does_not_know_yet_is_new(self):
        self.edit("src/weigh.c", "int both(short x) { return clip(x) + weigh(x); }", "")
        moved = "#include <lib/lib.h>\nint both(short x) { return weigh(x) + clip(x); }\n"
        self.write("src/both.c", moved)
        self.assertEqual(self.standings(self.diff("HEAD", status=0)), {"both": "passed"})

    def test_two_functions_of_one_file(self):
        self.write("f.c", "int a(char x) { return x * 2; }\nint b(char x) { return x + x; }\n")
        self.diff("f.c", "--function", "a=b", status=0)
        self.edit("f.c", "x + x", "x + (x & ~64)")
        report = self.diff("f.c", "--function", "a=b", status=1)
        self.assertEqual(report["findings"][0]["problem"], "b")

    def test_emitted_targets_take_a_precondition(self):
        self.edit("src/clip.c", "x < 0 ? 0 : x", "x")
        self.edit("src/weigh.c", "x % 4", "x & 3")
        self.sharkfuzz("diff", "HEAD", "--emit", "t/t.c")
        self.sharkfuzz("diff", "HEAD", "--emit", "t/t.c", status=2)
        self.diff("HEAD", "t/t.c", "--corpus", "c", status=1)
        self.report("replay", "c", status=1)
        self.edit("t/t.c", "INT32_MIN", "0")
        report = self.diff("HEAD", "t/t.c", status=0)
        self.assertEqual(self.standings(report), {"floor_of": "passed", "weigh": "passed"})
        self.edit("t/t.c", "weigh(x)", "x")
        self.assertEqual(self.standings(self.diff("HEAD", "t/t.c", status=2))["weigh"], "skipped")

    def test_every_engine_counts_the_changed_lines(self):
        self.need(shutil.which("afl-fuzz"), "AFL++")
        self.edit("src/clip.c", "x < 0 ?", "x <= 0 ?")
        for engine in ("libfuzzer", "afl"):
            self.diff("HEAD", "--engine", engine, status=0)
