"""Nothing of the user's is lost, and findings travel with the user's code."""
import json
import shutil
from xml.etree import ElementTree

from support import SHARKFUZZ, WIZARD
from totals import RIGHT, WRONG, Totals

SOME = ("--generator", "gen.py", "--cases", 40)
WITHOUT_LANDLOCK = """#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 444, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, rules});
    return execv(words[1], words + 1);
}"""


class NothingIsLost(Totals):
    def setUp(self):
        super().setUp()
        for number in range(2, 11):  # enough for an edit to be called a fix
            self.write(f"given/{number}.in", f"3\n{number} {number} 20\n")

    def test_only_an_earlier_report_is_replaced(self):
        self.write("notes.xml", "<notes/>")
        self.sharkfuzz("audit", "--input", "given", "--junit", "notes.xml", status=2)
        self.assertEqual((self.folder / "notes.xml").read_text(), "<notes/>")
        self.check("right.py", "--junit", "r.xml")
        self.error("absent.py", "--junit", "r.xml")
        self.assertEqual(ElementTree.parse(self.folder / "r.xml").getroot().get("errors"), "1")

    def test_no_report_replaces_an_input(self):
        self.write("a.py", WRONG)
        self.write("given/1.out", "13\n")
        self.write("case.txt", WIZARD)
        (self.folder / "link").symlink_to("right.py")
        before = [path.read_bytes() for path in self.files("*") + self.files("given/*")]
        for option in ("--junit", "--patch"):
            for path in ("a.py", "link", "given/1.in", "gen.py"):
                self.assertIn(path, self.error("a.py", option, path))
        self.check("right.py", "--junit", "given/1.out", status=2)
        self.sharkfuzz("trace", "case.txt", "--html", "./case.txt", status=2)
        self.execute("sh", "-c", '"$0" trace --html case.txt <case.txt', SHARKFUZZ, status=2)
        self.assertEqual(
            before, [path.read_bytes() for path in self.files("*") + self.files("given/*")]
        )

    def test_mutants_change_no_file(self):
        kept = self.folder / self.write("kept.txt", "precious")
        dead = f"import os\nif 1 > 2:\n    open('{kept}', 'w')\n"
        dead += f"if 1 > 2:\n    os.remove('{kept}')\n"
        dead += f"if 1 > 2:\n    os.chmod('{kept}', 0)\n    os.utime('{kept}', (0, 0))\n"
        before = kept.stat()
        self.write("a.py", dead + "print('none')\n")
        self.check("a.py", "--explain-time", 3, status=1)
        self.execute("cc", self.write("deny.c", WITHOUT_LANDLOCK), "-o", "deny")
        check = ("./deny", SHARKFUZZ, "check", "--reference", "right.py", "--input", "given")
        self.assertIn("could change files", self.execute(*check, "a.py", status=1).stderr)
        self.assertEqual(
            (kept.stat().st_mode, kept.stat().st_mtime), (before.st_mode, before.st_mtime)
        )
        self.assertEqual(kept.read_text(), "precious")
        self.assertIn("Fix", self.execute(*check, self.write("b.py", WRONG), status=1).stdout)

    def test_a_patch_applies_wherever_the_source_lies(self):
        (self.folder / "work").mkdir()
        for path in ("../a.py", self.folder / "a.py", self.folder / "work/a.py"):
            (self.folder / "work" / path).write_text(WRONG)
            parts = "--reference ../right.py --input ../given --patch fix --json"
            script = f'cd work; "$0" check "$1" {parts}'
            report = json.loads(self.execute("sh", "-c", script, SHARKFUZZ, path, status=1).stdout)
            self.execute("sh", "-c", "cd work; " + report["findings"][0]["fix"]["apply"])
            self.assertNotIn("set(", (self.folder / "work" / path).read_text())


class FindingsTravel(Totals):
    def find(self, *options):
        report = self.check(self.write("a.py", WRONG), *SOME, *options, status=1)
        return self.folder / report["findings"][0]["path"]

    def test_a_committed_corpus_gates_a_clone(self):
        metadata = self.find("--corpus", "tests/corpus").with_suffix(".json").read_text()
        self.assertNotIn(str(self.folder), metadata)
        author = "-c user.name=test -c user.email=test@example.invalid"
        steps = f"git init -q; git add .; git {author} commit -qm a; git clone . b"
        self.execute("sh", "-c", steps)
        for name in ("a.py", "right.py", "gen.py"):
            (self.folder / name).unlink()
        self.sharkfuzz("replay", "b/tests/corpus", "--junit", "r.xml", status=1)
        self.assertIsNotNone(ElementTree.parse(self.folder / "r.xml").find(".//failure"))
        self.write("b/a.py", "print(")
        self.sharkfuzz("replay", "b/tests/corpus", status=2)
        self.write("b/a.py", RIGHT)
        self.assertEqual(self.report("replay", "b/tests/corpus")["cases"], 1)
        self.sharkfuzz("replay", "tests/corpus", status=2)

    def test_a_finding_follows_its_problem_and_not_its_paths(self):
        self.find()
        (self.folder / "right.py").rename(self.folder / "renamed.py")
        one = ("--generator", self.write("one.py", "print('1\\n1')"), "--cases", 1)
        self.check("a.py", *one, reference="renamed.py", status=1)
        self.write("gen.py", "import sys\nprint(sys.argv[1])")
        self.write("right.py", "print(len(open(0).read().split()) // 2 + 1)")
        report = self.check(self.write("a.py", "print(1)"), *SOME, status=2)
        self.assertEqual(report["findings"], [])  # the same answer may be chance
        self.write("right.py", "print(77)")
        report = self.check(self.write("a.py", "print(77)"), *SOME)
        self.assertIn("stored case was skipped", " ".join(report["notes"]))

    def test_minimize_and_merge(self):
        self.sharkfuzz("init", "sum")
        report = self.report("check", "sum", "sum/rejected.cpp", "--corpus", "a", status=1)
        small = self.folder / report["findings"][0]["path"]
        small.with_name("big.in").write_text("3\n-5 -7 -9\n")
        shutil.copy(small.with_suffix(".json"), small.with_name("big.json"))
        [finding] = self.report("minimize", small.with_name("big.in"), status=1)["findings"]
        self.assertEqual(self.folder / finding["path"], small)
        merged = self.report("merge", "a", "--corpus", "deep/b", "--one-per-fault")["findings"]
        self.assertEqual(len(merged), 1)
        self.assertEqual(len(self.report("replay", "deep/b", status=1)["findings"]), 1)

    def test_one_input_can_be_a_finding_of_two_solutions(self):
        self.check(self.write("a.py", WRONG), self.write("b.py", WRONG), status=1)
        self.write("b.py", RIGHT)
        report = self.report("replay", "sharkfuzz-findings", status=1)
        self.assertEqual((report["cases"], report["findings"][0]["subject"]), (2, "a.py"))

    def test_a_corpus_holds_no_command(self):
        parts = ("--reference", "right.py", "--input", "given")
        self.sharkfuzz("check", *parts, "--", "echo", "secret", status=1)
        [metadata] = self.files("sharkfuzz-findings/*/*/*.json")
        self.assertNotIn("secret", metadata.read_text())
        self.sharkfuzz("replay", "sharkfuzz-findings", status=2)
        self.sharkfuzz("replay", "sharkfuzz-findings", "--command", "echo 13")

    def test_a_finding_that_names_no_files_is_used_and_completed(self):
        stem = "sharkfuzz-findings/right-0123abcd/regressions/1"
        self.write(stem + ".in", "2\n7 7\n")
        self.write(stem + ".out", "14\n")
        fields = {"format": 1, "problem": "right-0123abcd", "kind": "wrong-answer"}
        self.write(stem + ".json", json.dumps({**fields, "subject": "a.py"}))
        self.assertIn("Run check", self.sharkfuzz("replay", stem + ".in", status=2).stderr)
        self.assertEqual(self.check(self.write("a.py", RIGHT))["compared"], 2)
        self.sharkfuzz("replay", stem + ".in")
        self.write("a.py", WRONG)
        self.sharkfuzz("replay", stem + ".in", status=1)
