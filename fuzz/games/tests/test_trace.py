"""The terminal, plain and JSON forms of a trace."""
from support import ADULT, ROOT, WIZARD, Case


class Trace(Case):
    def test_every_phase_is_drawn_and_told(self):
        shown = self.sharkfuzz("trace", stdin=WIZARD).stdout
        for part in (
            "round 1: fish move",
            "round 1: shark hunts",
            "round 1: smell fades",
            "(1)",
            "round 1: copies appear",
            "1←",
            "~2",
            "eats 2 fish",
            "The answer is 2.",
        ):
            self.assertIn(part, shown)

    def test_a_collision_is_shown(self):
        shown = self.sharkfuzz("trace", "--steps", "2", stdin=ADULT).stdout
        self.assertIn("Shark 2 is expelled at (2, 2).", " ".join(shown.split()))
        self.assertRegex(shown, "1→ ×2←")
        self.assertNotIn("second 1", shown)

    def test_a_range_past_the_end_is_an_error(self):
        result = self.sharkfuzz("trace", "--steps", "3-", stdin=ADULT, status=2)
        self.assertIn("ends with second 2", result.stderr)

    def test_a_mistake_is_shown_beside_the_rules(self):
        shown = self.sharkfuzz("trace", "--mistake", "revisit-counts-twice", stdin=WIZARD).stdout
        self.assertIn("shark hunts (the first difference", shown)
        self.assertRegex(shown, r"right +wrong")
        self.assertRegex(shown, r"(?s)│≠ *│.*│≠ *│")
        self.assertNotIn("copies appear", shown)
        self.assertIn(
            "never differ", self.sharkfuzz("trace", "--mistake", "clock-8-bit", stdin=ADULT).stdout
        )

    def test_the_largest_boards_fit_80_columns(self):
        for problem, steps, mistake in (
            ("adult", "1", "facing-not-updated"),
            ("wizard", "18-", "tie-order"),
        ):
            seed = max((ROOT / f"corpus/{problem}-shark/seeds").glob("*.in"))
            for options in ([], ["--mistake", mistake]):
                lines = self.sharkfuzz(
                    "trace", seed, "--steps", steps, *options
                ).stdout.splitlines()
                self.assertLessEqual(max(map(len, lines)), 80)

    def test_plain_and_json_hold_the_same_numbers(self):
        lines = self.sharkfuzz("trace", "--plain", stdin=ADULT).stdout.splitlines()
        steps = self.report("trace", stdin=ADULT)["steps"]
        self.assertEqual(
            lines,
            [
                " ".join(map(str, [step["step"], *cell.values()]))
                for step in steps
                for cell in step["cells"]
            ],
        )
        self.assertEqual(len(lines), 3 * 9)
        self.assertIn("2 2 2 1 4 1 4", lines)
        self.assertIn("2 3 3 0 0 2 2", lines)

    def test_a_programs_own_prints_are_compared(self):
        self.write("a.in", WIZARD)
        plain = self.sharkfuzz("trace", "a.in", "--plain").stdout
        self.assertIn(
            "is right",
            self.sharkfuzz("trace", "a.in", "--against", self.write("log", plain)).stdout,
        )
        for log in ("1 2 3 7\n", "step row column smell shark\n1 2 3 0 7\n"):
            output = self.sharkfuzz(
                "trace", "a.in", "--against", self.write("log", log), status=1
            ).stdout
            self.assertIn(
                "after round 1, cell (2, 3) has shark 7 in place of 0", " ".join(output.split())
            )
        error = self.sharkfuzz(
            "trace", "a.in", "--against", self.write("log", "0 1 1 1\n0 9 1 0\n"), status=2
        ).stderr
        self.assertRegex(error, r"log:2: .*9")

    def test_only_what_was_printed_is_listed_and_drawn(self):
        against = ("trace", "--against", self.write("log", "second row column facing\n0 1 1 7\n"))
        plain = self.sharkfuzz(*against, "--plain", stdin=ADULT, status=1).stdout
        self.assertEqual(plain, "0 1 1 - 7 - -\n")
        again = ("trace", "--against", self.write("again", plain), "--plain")
        self.assertEqual(self.sharkfuzz(*again, stdin=ADULT, status=1).stdout, plain)
        drawn = " ".join(self.sharkfuzz(*against, stdin=ADULT, status=1).stdout.split())
        for part in ("│[7]", "Not printed: shark, smell_owner", "prints end at second 0"):
            self.assertIn(part, drawn)

    def test_a_mistake_of_the_other_problem_is_named_as_that(self):
        arguments = ("trace", "--mistake", "smell-never-fades")
        error = self.sharkfuzz(*arguments, stdin=WIZARD, status=2).stderr
        self.assertIn("is a mistake of adult-shark", error)
