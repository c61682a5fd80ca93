"""While its fault is there, a stored finding fails or is refused; and nothing of it is lost."""
import json
import shutil
from pathlib import Path

from support import Case

RELEASED = Path(__file__).parent / "released"
HEAD = "#include <sharkfuzz/target.h>\n#ifndef FAULT\n#define FAULT -1\n#endif\n"
BODY = 'int n = sf_int("n", 0, 100); int m = sf_int("m", 0, 9); SF_SAME(n == FAULT && m == 3, 0);'
FLAG = ("--", "-DFAULT=77")
RIGHT = "print(2 * int(input()))\n"
WRONG = "n = int(input())\nprint(2 * n + (n == 7))\n"


class Gate(Case):
    def corpus(self):
        return {path: path.read_bytes() for path in self.files("c/*/regressions/*")}

    def refusal(self, *arguments):
        [error] = self.report(*arguments, status=2)["errors"]
        return error

    def follow(self, refusal, *more, status):
        """Runs the command that a refusal gives."""
        command = refusal.splitlines()[-1].replace("--update", " ".join(("--update", *more)))
        self.execute("sh", "-c", command, status=status)


class Targets(Gate):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("clang"), "clang")
        self.target(BODY)
        self.write("met.in", "n = 77\nm = 3\n")
        self.sharkfuzz("minimize", "t.c", "met.in", "--corpus", "c", *FLAG, status=1)
        self.replay = ("replay", "t.c", "c", *FLAG)
        self.fuzz = ("fuzz", "t.c", "--corpus", "c", "--seed", 1, "--cases", 1, *FLAG)

    def target(self, body, name="rare"):
        self.write("t.c", f"{HEAD}SF_TARGET({name}) {{ {body} }}\n")

    def test_a_renamed_draw_is_refused_and_then_follows_its_name(self):
        self.target(BODY.replace('"n"', '"count"'))
        refusal = self.refusal(*self.fuzz)
        self.assertIn("no longer draws `n`", refusal)
        self.follow(refusal, status=1)
        [path] = self.files("c/**/*.in")
        self.assertEqual(path.read_text(), "count = 77\nm = 3\n")

    def test_a_renamed_target_is_refused_and_then_takes_its_findings(self):
        self.target(BODY, "seldom")
        refusal = self.refusal(*self.fuzz[:2], "--target", "seldom", *self.fuzz[2:])
        self.assertIn("its target, rare, is no longer", refusal)
        self.follow(refusal, status=1)
        self.assertEqual([path.parts[-3] for path in self.files("c/**/*.in")], ["seldom"])

    def test_a_case_that_cannot_be_drawn_is_retired_and_kept(self):
        self.target(BODY.replace("0, 100", "0, 50"))
        refusal = self.refusal(*self.replay)
        self.assertIn("`n = 77`, and took 50", refusal)
        self.follow(refusal, status=0)
        self.sharkfuzz(*self.fuzz)
        self.assertEqual(len(self.files("c/rare/regressions/.retired/*")), 2)

    def test_a_dropped_case_is_refused(self):
        self.target(BODY.replace("SF_SAME", "sf_assume(n != 77); SF_SAME"))
        self.assertIn("failed an sf_assume", self.refusal(*self.replay))

    def test_another_comparison_cannot_stand_in_for_the_one_that_failed(self):
        self.target(BODY.replace("SF_SAME", "SF_CHECK(n >= 0); if (n % 4 == 0) SF_SAME"))
        refusal = self.refusal(*self.replay)
        self.assertIn("no longer reached", refusal)
        self.follow(refusal, status=0)
        self.sharkfuzz(*self.replay)

    def test_a_target_that_the_flags_switch_off_is_missed(self):
        self.write("u.c", HEAD + 'SF_TARGET(other) { SF_SAME(sf_int("n", 1, 1), 1); }')
        self.write("t.c", f"{HEAD}#if 0\nSF_TARGET(rare) {{ {BODY} }}\n#endif\n")
        self.assertIn("no longer in", self.refusal("fuzz", "u.c", *self.fuzz[1:]))

    def test_draws_may_be_added_and_reordered(self):
        body = 'int k = sf_int("k", 0, 9), m = sf_int("m", 0, 9), n = sf_int("n", 0, 100);'
        self.target(body + "SF_SAME(n == FAULT && m == 3, 0);")
        self.sharkfuzz(*self.replay, status=1)
        self.target(body + "m += k + 1; SF_SAME(n == FAULT && m == 3, 0);")
        self.assertIn("no draw `k`", self.report(*self.replay)["notes"][0])

    def test_other_flags_are_refused_but_other_paths_are_not(self):
        self.assertIn("with -DFAULT=77", self.refusal("replay", "t.c", "c"))
        self.assertIn("without -UFAULT", self.refusal(*self.replay, "-UFAULT"))
        self.target(BODY.replace("SF_SAME", "m++; SF_SAME"))
        self.sharkfuzz(*self.replay, "-I/elsewhere", "-Wall")

    def test_an_edit_is_refused_if_it_passes_and_is_never_overwritten(self):
        [path] = self.files("c/**/*.in")
        path.write_text("n = 76\nm = 3\n")
        self.assertIn("edited", self.refusal(*self.replay))
        self.sharkfuzz("minimize", "t.c", "met.in", "--corpus", "c", *FLAG, status=1)
        texts = {each.read_text() for each in self.files("c/**/*.in")}
        self.assertEqual(texts, {"n = 76\nm = 3\n", "n = 77\nm = 3\n"})

    def test_a_campaign_reports_a_stored_fault_once_and_changes_nothing(self):
        before = self.corpus()
        report = self.report(
            "fuzz", "t.c", "--corpus", "c", "--seed", 2, "--cases", 9000, *FLAG, status=1
        )
        self.assertEqual((len(report["findings"]), self.corpus()), (1, before))

    def test_other_sources_may_share_the_corpus(self):
        self.write("u.c", HEAD + 'SF_TARGET(other) { SF_SAME(sf_int("n", 1, 1), 1); }')
        ledger = self.report("fuzz", "u.c", "--corpus", "c", "--cases", 5)["ledger"]
        self.assertEqual([entry["standing"] for entry in ledger], ["passed", "left-out"])


class Solutions(Gate):
    def find(self, *options, solution="wrong.py", seed=1, status=1):
        parts = ("--reference", "right.py", "--corpus", "c", "--jobs", 1, "--seed", seed)
        return self.report("check", solution, *parts, *options, status=status)

    def setUp(self):
        super().setUp()
        self.write("right.py", RIGHT)
        self.write("wrong.py", WRONG)
        self.write("7.in", "7\n")

    def test_a_rerun_changes_nothing_even_after_an_edit(self):
        self.find("--format", "n:1..9")
        [path] = self.files("c/**/*.json")
        path.write_text(json.dumps({**json.loads(path.read_text()), "comment": "off by one"}))
        before = self.corpus()
        self.find("--format", "n:1..9", seed=2)
        self.assertEqual(self.corpus(), before)

    def test_a_mended_reference_has_the_last_word(self):
        self.write(
            "right.py",
            "n = int(input())\nfor _ in 'ab':\n    pass\n    n += n == 8\nprint(2 * n)\n",
        )
        self.write("8.in", "8\n")
        self.find("--input", "8.in")
        self.write("right.py", RIGHT)
        self.assertIn("last word", self.report("replay", "c")["notes"][0])

    def test_check_refuses_what_it_can_no_longer_vouch_for(self):
        self.write("gen.py", "print(7)")
        self.find("--generator", "gen.py")
        self.write("gen.py", "print(6)")
        self.write("right.py", RIGHT + "# tidied\n")
        [refusal] = self.find("--generator", "gen.py", "--cases", 3, status=2)["errors"]
        self.assertIn("replay --update", refusal)

    def test_a_solution_that_is_gone_leaves_the_finding_to_the_others(self):
        self.write("other.py", WRONG)
        for solution in ("wrong.py", "other.py"):
            self.find("--input", "7.in", solution=solution)
        (self.folder / "other.py").unlink()
        self.write("wrong.py", RIGHT)
        self.follow(self.refusal("replay", "c"), status=0)
        self.write("wrong.py", WRONG)
        self.sharkfuzz("replay", "c", status=1)

    def test_a_lost_answer_is_refused(self):
        self.write("7.ans", "14\n")
        self.sharkfuzz("check", "wrong.py", "--input", "7.in", "--corpus", "c", status=1)
        for path in self.files("c/**/*.out") + self.files("7.*"):
            path.unlink()
        self.assertIn("nothing was compared", self.refusal("replay", "c"))

    def test_damaged_metadata_is_refused_by_name(self):
        self.find("--input", "7.in")
        [path] = self.files("c/**/*.json")
        whole = path.read_text()
        for old, new, cause in (
            ('"tokens"', '"tokens",', ".json:"),
            ('"time_limit"', '"timelimit"', 'no key "timelimit"'),
            ("false", '"no"', '"ignore_case" has a value of the wrong type'),
        ):
            path.write_text(whole.replace(old, new))
            self.assertIn(cause, self.refusal("replay", "c"))

    def test_a_flaky_finding_is_run_until_it_shows(self):
        self.write(
            "a.c",
            "#include <stdio.h>\n#include <sys/random.h>\nint main() { unsigned r; "
            'getrandom(&r, 4, 0); printf("%d", 14 + (r % 40 == 0)); }',
        )
        [finding] = self.find("--format", "n:7..7", "--time", 60, solution="a.c")["findings"]
        self.assertEqual(finding["kind"], "flaky")
        for _ in range(3):
            self.sharkfuzz("replay", "c", status=1)

    def test_a_timeout_keeps_the_input_that_it_was_met_on(self):
        spin = '#include <stdio.h>\n'
        spin += 'int main() { int n; scanf("%%d", &n); while (n > %d); printf("%%d", 2 * n); }'
        self.write("a.c", spin % 100)
        given = ("--input", self.write("big.in", "1000\n"), "--cases", 1)
        [finding] = self.find(
            "--format", "n:1..1000", *given, "--time-limit", 0.05, solution="a.c"
        )["findings"]
        self.write("a.c", spin % 999)
        [again] = self.report("replay", "c", status=1)["findings"]
        self.assertLess(int(finding["input"]), int(again["input"]))

    def test_a_solutions_flags_are_part_of_its_finding(self):
        self.write("a.c", '#include <stdio.h>\nint main() {\n#ifndef FAST\nputs("14");\n#endif\n}')
        self.environment["SHARKFUZZ_CC"] = "cc -DFAST"
        self.find("--input", "7.in", solution="a.c")
        del self.environment["SHARKFUZZ_CC"]
        self.assertIn("with -DFAST", self.refusal("replay", "c"))


class Releases(Gate):
    """Each folder of released/ is a corpus as that commit stored it, from these sources."""

    def test_their_corpora_open_whole_and_gate(self):
        self.need(shutil.which("clang"), "clang")
        self.write("right.py", RIGHT)
        for release in sorted(RELEASED.iterdir()):
            with self.subTest(release.name):
                shutil.rmtree(self.folder / "c", ignore_errors=True)
                self.write("one.py", "print(1)\n")
                self.write("wrong.py", WRONG)
                self.write(
                    "t.c", HEAD + 'SF_TARGET(seven) { SF_SAME(sf_int("n", 0, 100) == FAULT, 0); }'
                )
                shutil.copytree(release, self.folder / "c")
                before = self.corpus()
                self.sharkfuzz("merge", "c", "--corpus", "copy" + release.name)
                copies = self.files(f"copy{release.name}/*/regressions/*")
                self.assertEqual([path.read_bytes() for path in copies], list(before.values()))

                if release.name == "a0e5498":  # its findings get their files' names from check
                    self.write("7.in", "7\n")
                    self.sharkfuzz(
                        "check",
                        "wrong.py",
                        "--reference",
                        "right.py",
                        "--input",
                        "7.in",
                        "--corpus",
                        "c",
                        status=1,
                    )
                drill = self.report(
                    "replay", "c/wizard-shark", "--mistake", "revisit-counts-twice", status=1
                )
                self.assertEqual(drill["cases"], 2)
                report = self.report("replay", "t.c", "c", "--", "-DFAULT=7", status=1)
                standings = [entry["standing"] for entry in report["ledger"]]
                self.assertEqual((report["errors"], standings.count("passed")), ([], 1))
                self.assertEqual(len(report["findings"]), len(self.files("c/**/*.in")) - 1)
