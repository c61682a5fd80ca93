"""Mistakes get their right name, and nothing else gets one."""
from checking import Checking, variation
from support import SHARKFUZZ

ALIKE = ["moves-in-turn", "highest-id-survives"]  # both always answer -1


class Diagnosis(Checking):
    def test_every_mistake_that_changes_answers_is_named_as_an_outside_program(self):
        for mistake in self.report("mistakes")["mistakes"]:
            name = mistake["name"]
            if mistake["kind"] != "wrong-answer":
                continue
            with self.subTest(name):
                [finding] = self.report(
                    "check",
                    mistake["problem"],
                    "--seed",
                    "1",
                    "--corpus",
                    name,
                    "--",
                    SHARKFUZZ,
                    "solve",
                    "--mistake",
                    name,
                    status=1,
                )["findings"]
                self.assertEqual(finding["mistakes"], ALIKE if name in ALIKE else [name])

    def test_an_unknown_fault_gets_clues_and_no_name(self):
        text = variation(
            ".c",
            replace=[
                (
                    "turns = 7; turns >= 0; turns--) {",
                    "turns = 7; turns >= 0; turns -= 1 + (turns == 6)) {",
                )
            ],
        )
        finding = self.finding("wrong-answer", "a.c", text)
        self.assertIsNone(finding["mistake"])
        self.assertIn("turns-5", finding["situations"])

    def test_a_known_mistake_beside_a_rare_unknown_one_gets_no_name(self):
        text = variation(
            ".c",
            after="answer += rounds == 100;",
            replace=[("(c == a ? 0 : in_cell[c])", "in_cell[c]")],
        )
        self.assertIsNone(self.finding("wrong-answer", "a.c", text)["mistake"])
