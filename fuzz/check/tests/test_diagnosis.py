"""Mistakes get their right name, and nothing else gets one."""
from checking import Checking, variation
from support import ROOT

SOLUTIONS = ROOT / "scripts/slips/solutions"


# Made in solutions that share no code with the model.
MADE = {
    "turns-clockwise": ("wizard.c", "(d - i + 8)", "(d + i + 8)"),
    "smell-one-round": ("wizard.c", "smell[sx][sy] = 3", "smell[sx][sy] = 2"),
    "tie-order": (
        "wizard.c",
        "{-1, 0, 1, 0};\nint dy[4] = {0, -1, 0, 1}",
        "{-1, 1, 0, 0};\nint dy[4] = {0, 0, -1, 1}",
    ),
    "revisit-forbidden": ("wizard.c", "            search(nx, ny, depth + 1, eaten);\n", ""),
    "limit-one-short": ("adult.c", "time <= 1000", "time < 1000"),
    "smell-lasts-longer": ("adult.cpp", "now + K", "now + K + 1"),
    "smell-lasts-shorter": ("adult.cpp", "now + K", "now + K - (now > 0)"),
    "start-smell-lingers": ("adult.cpp", "now + K", "now + K + (K == 1 && now == 0)"),
}


class Diagnosis(Checking):
    def made(self, *mistakes):
        name = MADE[mistakes[0]][0]
        text = (SOLUTIONS / name).read_text()
        for mistake in mistakes:
            self.assertIn(MADE[mistake][1], text)
            text = text.replace(*MADE[mistake][1:])
        problem, corpus = name.split(".")[0] + "-shark", mistakes[-1]
        options = ("--seed", 1, "--corpus", corpus)
        return self.report("check", problem, self.write(name, text), *options, status=1)[
            "findings"
        ][-1]

    def test_mistakes_are_named_in_independent_solutions(self):
        for mistake in MADE:
            with self.subTest(mistake):
                self.assertEqual(self.made(mistake)["mistakes"], [mistake])

    def test_two_mistakes_are_named_together(self):
        finding = self.made("tie-order", "revisit-forbidden")
        self.assertEqual(finding["mistakes"], [])
        self.assertCountEqual(finding["combined_mistakes"], ["tie-order", "revisit-forbidden"])

    def test_a_constant_is_called_one(self):
        [finding] = self.report("check", "adult-shark", "--", "echo", "-1", status=1)["findings"]
        self.assertEqual(finding["mistakes"], [])
        self.assertIn("It printed -1 on every input", finding["detail"])

    def test_an_unknown_fault_gets_clues_and_no_name(self):
        skipping = (
            "turns = 7; turns >= 0; turns--) {",
            "turns = 7; turns >= 0; turns -= 1 + (turns == 6)) {",
        )
        finding = self.finding("wrong-answer", "a.c", variation(".c", replace=[skipping]))
        self.assertIsNone(finding["mistake"])
        self.assertIn("turns-5", finding["situations"])

    def test_a_known_mistake_beside_a_rare_unknown_one_gets_no_name(self):
        text = variation(
            ".c",
            after="answer += rounds == 100;",
            replace=[("(c == a ? 0 : in_cell[c])", "in_cell[c]")],
        )
        self.assertIsNone(self.finding("wrong-answer", "a.c", text)["mistake"])

    def test_counts_are_driven_past_every_power_of_two(self):
        text = (
            (SOLUTIONS / "wizard.c")
            .read_text()
            .replace("eaten + count_at(nx, ny)", "(eaten + count_at(nx, ny)) % (1 << 19)")
        )
        self.finding("wrong-answer", "a.c", text)

    def test_the_twins(self):
        pac_man = (SOLUTIONS / "wizard.c").read_text()
        shark = '    scanf("%d %d", &sx, &sy);\n'
        pac_man = (
            pac_man.replace(shark, "")
            .replace("&m, &s);\n", "&m, &s);\n" + shark)
            .replace("[d - 1]++", "[(11 - d) % 8]++")
        )
        monopoly = (SOLUTIONS / "adult.c").read_text().replace("time <= 1000", "time < 1000")
        for twin, original, text in (
            ("pac-man", "wizard-shark", pac_man),
            ("monopoly", "adult-shark", monopoly),
        ):
            self.sharkfuzz("check", twin, self.write("a.c", text), "--cases", 300, "--seed", 1)
            self.assertIn(
                f"right for {twin}",
                self.sharkfuzz("check", original, "a.c", "--seed", 1, status=1).stdout,
            )
        self.write("a.c", pac_man.replace("(d - i + 8)", "(d + i + 8)"))
        [finding] = self.report("check", "pac-man", "a.c", "--seed", 1, status=1)["findings"]
        self.assertEqual(finding["mistake"], "turns-clockwise")
        self.assertIn(
            "first differ", self.execute("sh", "-c", finding["trace"], status=None).stdout
        )
