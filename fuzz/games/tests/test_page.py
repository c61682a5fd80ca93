"""The HTML trace, in Chromium."""
import re

from browsing import SPILLING, Browsing, Keys, crowded_board
from support import ROOT, WIZARD, wait_until

CELL_TEXTS = """
const cells = document.querySelectorAll("section")[arguments[0]].querySelectorAll("td");
return [...cells].map(cell =>
  [...cell.firstChild.children].map(s => s.textContent.replace("\u200b", "")));
"""


class Page(Browsing):
    def test_keys_buttons_slider_and_play(self):
        self.open("--mistake", "revisit-counts-twice", stdin=WIZARD)
        self.assertEqual(self.position(), "round 0 of 1: start")
        self.assertEqual(self.press(Keys.ARROW_RIGHT), "round 1 of 1: fish move")
        self.assertFalse(self.browser.find_elements("class name", "differs"))
        self.assertEqual(self.press("d"), "round 1 of 1: shark hunts (the first difference)")
        self.assertTrue(self.browser.find_elements("class name", "differs"))
        self.assertIn("start", self.press(Keys.SHIFT, Keys.ARROW_LEFT))
        self.assertIn("copies appear", self.press(Keys.END))
        self.element("back").click()
        self.assertIn("smell fades", self.position())
        self.element("slider").click()  # its middle
        self.assertIn("shark hunts", self.position())
        self.element("first").click()
        self.element("play").click()
        wait_until(
            lambda: "copies appear" in self.position() and self.element("play").text == "Play"
        )
        self.element("jump").click()
        self.assertIn("first difference", self.position())
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.run_script("return performance.getEntriesByType('resource')"), [])

    def test_light_and_dark(self):
        backgrounds = set()
        for scheme in ("light", "dark"):
            self.open(stdin=WIZARD, scheme=scheme)
            self.assertFalse(self.element("jump").is_displayed())
            backgrounds.add(self.all("body")[0].value_of_css_property("background-color"))
        self.assertEqual(len(backgrounds), 2)

    def test_a_full_board_for_1000_seconds_is_small_and_ends_in_the_right_state(self):
        seeds = (ROOT / "corpus/adult-shark/seeds").glob("*.in")
        header, rest = max((seed.read_text() for seed in seeds), key=len).split("\n", 1)
        crowded = f"{header.rsplit(' ', 1)[0]} 300\n{rest}"
        for side, options in enumerate(([], ["--mistake", "smell-lasts-longer"])):
            self.open(*options, stdin=crowded)
            self.assertLess(self.page.stat().st_size, 5_000_000)
            self.assertEqual(self.press(Keys.END), "second 1000 of 1000: cells are marked")
            [last] = self.report("trace", "--steps", "1000", *options, stdin=crowded)["steps"]
            expected = [
                [
                    f"{cell['shark']}{' ↑↓←→'[cell['facing']]}" if cell["shark"] else "",
                    f"{cell['smell_owner']}~{cell['smell_left']}" if cell["smell_left"] else "",
                ]
                for cell in last["cells"]
            ]
            self.assertEqual(self.run_script(CELL_TEXTS, side), expected)

    def test_text_stays_in_its_cell_and_the_rest_is_a_tap_away(self):
        for width, side in ((390, 8), (390, 9), (390, 20), (1280, 20)):
            self.width = width
            self.open("--mistake", "highest-id-survives", stdin=crowded_board(side))
            for _ in range(3):
                self.press(Keys.ARROW_RIGHT)
                self.assertEqual(self.run_script(SPILLING), [], (width, side))
        self.width = 320
        self.open(
            "--mistake",
            "tie-order",
            stdin="10 1" + "".join(f" 2 2 {d % 8 + 1}" for d in range(10)) + " 4 4",
        )
        self.assertEqual(self.run_script(SPILLING), [])
        next(cell for cell in self.all("td") if "+" in cell.text).click()
        self.assertIn("Cell (2, 2). Right: 2← 2↖ 1↑ 1↗ 1→ 1↘ 1↓ 1↙", self.element("cell").text)

    def test_jump_names_the_cells_and_brings_them_into_sight(self):
        self.width = 390
        self.exposing("row-20-missing")
        self.element("jump").click()
        self.assertRegex(self.element("difference").text, r"in cells? \(\d+, \d+\)")
        for cell in self.all(".differs.chosen"):
            self.assertTrue(self.is_in_sight(cell))
        self.assertEqual(len(self.all(".differs.chosen")), 2)

    def test_a_run_says_why_it_ends(self):
        self.open("--mistake", "blocked-fish-spins", stdin="1 3\n1 1 1\n1 2\n")
        self.assertIn("fish move (the first difference)", self.press("d"))
        self.assertIn("hangs", self.all(".event")[1].text)
        self.open(stdin=crowded_board(2).replace("1 0\n0 2", "1 2\n0 0"))
        self.press(Keys.END)
        self.assertIn("time limit", self.all(".event")[0].text)

    def test_board_and_caption_agree(self):
        self.exposing("highest-id-survives")
        self.press("d")
        for caption, table in zip(self.all(".event"), self.all("table")):
            named = re.findall(r"Shark (\d+) is expelled", caption.text)
            self.assertEqual(re.findall(r"×(\d+)", table.text), named)
            self.assertTrue(named)

    def test_keys_work_whatever_has_the_focus(self):
        self.open(stdin=WIZARD)
        for control in ("first", "speed", "slider"):
            self.press(Keys.HOME)
            self.element(control).send_keys(Keys.ARROW_RIGHT)
            self.assertEqual(self.position(), "round 1 of 1: fish move")
            self.element(control).send_keys(" ")
            wait_until(lambda: "copies appear" in self.position())
        self.assertEqual(self.element("speed").get_attribute("value"), "300")

    def test_it_says_when_only_the_answer_differs(self):
        for mistake in ("total-16-bit", "limit-one-short"):
            self.exposing(mistake)
            self.assertIn("Only the answer does", self.element("difference").text)
            self.assertIn("The rule: ", self.element("summary").text)

    def test_a_phone_shows_both_boards_steadily_and_never_grows_wider(self):
        self.width = 390
        self.open("--mistake", "revisit-counts-twice", stdin=WIZARD)
        places = [table.rect for table in self.all("table")]
        for _ in range(4):
            self.press(Keys.ARROW_RIGHT)
            self.assertEqual([table.rect for table in self.all("table")], places)
        for place in places:
            self.assertLess(place["y"] + place["height"], 720)
            self.assertLessEqual(place["x"] + place["width"], 390)
        self.assertLess(self.all("nav")[0].rect["height"], 130)
        self.open(stdin=crowded_board(20))
        self.run_script("document.querySelector('details').open = true")
        self.assertEqual(self.run_script("return document.body.scrollWidth") // 390, 0)
