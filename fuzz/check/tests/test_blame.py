"""Whoever is at fault gets the finding, and where that cannot be told, nobody does alone."""
from packages import READ, RIGHT, RIGHT_IN_C, PackageCase
from support import Case

SUM = '#include <stdio.h>\nint main() { int a, b; scanf("%%d %%d", &a, &b); printf("%%lld", %s); }'


class OwnReference(Case):
    def check(self, reference, status=1):
        self.write("a.c", SUM % "(long long)a + b")
        parts = ("--reference", self.write("ref.c", reference), "--format", "a:0..2e9 b:0..2e9")
        return self.report("check", "a.c", *parts, "--seed", 1, "--cases", 100, status=status)

    def test_one_that_a_sanitizer_objects_to(self):
        report = self.check(SUM % "(long long)(a + b)")
        [finding] = report["findings"]
        self.assertEqual((finding["subject"], finding["needs"]), ("ref.c", "sanitizers"))
        self.assertIn("overflow", finding["detail"])
        self.assertEqual([entry["standing"] for entry in report["ledger"]], ["skipped", "failed"])
        self.sharkfuzz("replay", "sharkfuzz-findings", status=1)
        self.write("ref.c", SUM % "a + (long long)b")
        self.sharkfuzz("replay", "sharkfuzz-findings")

    def test_one_that_crashes(self):
        [finding] = self.check(SUM % "b ? (long long)a + b : (__builtin_trap(), 0)")["findings"]
        self.assertEqual((finding["subject"], finding["input"]), ("ref.c", "0 0\n"))


class Packages(PackageCase):
    def standings(self):
        report = self.check(status=1)
        return {entry["name"].split("/")[-1]: entry["standing"] for entry in report["ledger"]}

    def test_a_crashing_reference_is_blamed_and_the_others_pass(self):
        self.write(
            "p/submissions/accepted/loop.c",
            RIGHT_IN_C.replace("printf(", "if (n == 1) return 3; printf("),
        )
        self.write("p/submissions/accepted/a.py", RIGHT)
        self.assertEqual(self.standings(), {"a.py": "passed", "loop.c": "failed"})

    def test_one_against_one_is_a_tie(self):
        self.write("p/submissions/accepted/a.py", READ + "print(max(row + [0]))\n")
        self.assertEqual([row["verdict"] for row in self.rows(status=1).values()], ["tie", "tie"])

    def test_the_vote_uses_the_problems_comparison_on_whole_outputs(self):
        self.write("p/problem.yaml", "validator_flags: float_tolerance 1e-3\n")
        self.write("p/submissions/accepted/loop.c", RIGHT_IN_C.replace("-1000", "0"))
        self.write("p/submissions/accepted/a.py", READ + "print(max(row) + 1e-6)\n")
        self.write("p/submissions/accepted/b.py", READ + "print(f'{max(row):.2000f}')\n")
        self.assertEqual(self.standings(), {"a.py": "passed", "b.py": "passed", "loop.c": "failed"})
        self.sharkfuzz("replay", "sharkfuzz-findings", status=1)
        self.write("p/submissions/accepted/loop.c", RIGHT_IN_C.replace("-1000", "-1 + 1"))
        self.sharkfuzz("replay", "sharkfuzz-findings", status=1)
        self.write("p/submissions/accepted/loop.c", RIGHT_IN_C)
        self.sharkfuzz("replay", "sharkfuzz-findings")

    def test_the_whole_smaller_side_is_blamed(self):
        for name in ("loop.c", "twin.c"):
            self.write(f"p/submissions/accepted/{name}", RIGHT_IN_C.replace("-1000", "0"))
        for name in "abc":
            self.write(f"p/submissions/accepted/{name}.py", RIGHT)
        failed = {name for name, standing in self.standings().items() if standing == "failed"}
        self.assertEqual(failed, {"loop.c", "twin.c"})

    def test_two_answers_to_one_input_are_both_judged(self):
        self.write("p/data/secret/1.ans", "999\n")
        self.assertEqual(self.rows(status=1)["loop.c"]["failed_test"], "p/data/secret/1.in")
