"""The page shows what was printed, and is whole on a phone: in Chromium and in Firefox."""
import os
import re
import shutil
import unittest

from browsing import Browsing, Keys, start_firefox
from support import ADULT, ROOT, WIZARD, wait_until

CUT_SHORT = """
return [...document.querySelectorAll(arguments[0])]
  .filter(each => each.scrollWidth > each.clientWidth).map(each => each.textContent);
"""
FIVE_BY_FIVE = "5 2 4\n0 0 0 0 0\n0 2 0 0 0\n0 0 0 0 0\n0 0 0 1 0\n0 0 0 0 0\n"
FIVE_BY_FIVE += ADULT.split("\n", 4)[4]
MAY_HAVE_DRIVER = not os.environ.get("CI") or any(map(shutil.which, ("micromamba", "geckodriver")))


def luminance(colour):
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [part / 12.92 if part < 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear)) + 0.05


class InChromium(Browsing):
    def against(self, case, prints, name="prints.txt"):
        self.open("--against", self.write(name, prints), stdin=case, status=None)

    def texts(self, side):
        cells = f"section:nth-child({side + 1}) td"
        script = "return [...document.querySelectorAll(arguments[0])].map(c => c.textContent)"
        return [text.replace("\u200b", "") for text in self.run_script(script, cells)]

    def frame(self):
        return int(self.element("slider").get_property("value"))

    def reload(self):
        self.run_script("window.isOld = true; setTimeout(() => location.reload())")
        wait_until(self.is_reloaded)

    def is_reloaded(self):
        self.browser.switch_to.default_content()
        self.browser.switch_to.frame(0)
        return self.run_script("return !window.isOld && document.readyState === 'complete'")

    def test_prints_past_the_end_are_shown(self):
        self.against(WIZARD, "0 1 1 1\n2 4 4 1\n5 4 3 1\n")
        self.assertIn("round 2 of 5", self.press("d"))
        self.assertEqual(self.texts(1), 15 * [""] + ["S"])
        self.element("last").click()
        self.assertEqual(self.texts(1)[14], "S")
        self.assertIn("did not stop", self.all(".event")[1].text)
        self.assertNotIn("all rounds are played", self.all(".event")[1].text)

    def test_odd_smell_is_drawn(self):
        self.against(WIZARD, "0 2 2 0 -1\n")
        self.assertEqual((self.texts(1)[5], len(self.all(".differs"))), ("~-1", 2))
        self.against(ADULT, "1 1 2 0 0 2 0\n1 1 3 0 0 1 -2\n")
        self.press("d")
        self.assertEqual(self.texts(1)[:3], ["", "2~0", "1~-2"])

    def test_four_columns_show_only_the_sharks_number(self):
        self.against(ADULT, "0 1 1 0\n0 1 2 1\n0 3 3 2\n")
        self.assertEqual(self.texts(1), ["", "1", *6 * [""], "2"])
        self.assertEqual((len(self.all(".differs")), len(self.all(".absent"))), (4, 6))

    def assert_difference_in_sight(self):
        cells = self.all(".differs.chosen")
        self.assertEqual(len(cells), 2)
        column = int(re.search(r", (\d+)\)", self.element("cell").text)[1])
        numbers = self.all(f"tr:first-child th:nth-child({column + 1})")
        for element in (*cells, *self.all("h3"), *numbers):
            self.assertTrue(self.is_in_sight(element), element.text)

    def test_a_jump_and_a_reload_keep_the_sides_and_the_cell_in_sight(self):
        self.width = 390
        seeds = sorted((ROOT / "corpus/adult-shark/seeds").glob("*.in"))
        wrong = ("--mistake", "row-20-missing")
        case = next(
            seed
            for seed in seeds
            if seed.read_text().startswith("20 ")
            and self.report("trace", seed, *wrong, "--steps", 0)["cell"]
        )
        self.open(case, *wrong)
        self.element("jump").click()
        self.assert_difference_in_sight()
        step = self.position().split()[1]
        wait_until(lambda: self.run_script("return location.hash").startswith(f"#step={step}&"))
        self.reload()
        self.assert_difference_in_sight()

    def test_small_boards_and_all_headings_are_whole_on_a_phone(self):
        self.width = 390
        self.open("--mistake", "facing-not-updated", stdin=FIVE_BY_FIVE)
        self.press("d")
        self.assertEqual(self.run_script(CUT_SHORT, ".scroller, h2, h3"), [])
        self.against(ADULT, "1 1 1 7\n", "a folder/with_the_prints_of_my_own_program.txt")
        self.press("d")
        self.assertEqual(self.run_script(CUT_SHORT, ".scroller, h2, h3, body"), [])
        self.assertEqual(len({table.rect["y"] for table in self.all("table")}), 1)

    def test_a_run_that_has_ended_stays_readable(self):
        for scheme in ("light", "dark"):
            self.open("--mistake", "blocked-fish-spins", stdin="1 3\n1 1 1\n1 2\n", scheme=scheme)
            self.element("last").click()
            shark = self.all(".over .shark")[0]
            light, dark = sorted(
                luminance(shark.value_of_css_property(name))
                for name in ("color", "background-color")
            )[::-1]
            self.assertGreater(light / dark, 4.5)
            self.assertEqual(self.all(".over table")[0].value_of_css_property("opacity"), "1")

    def test_a_reload_during_fast_play_keeps_the_place(self):
        self.open(stdin="1 30\n1 1 1\n4 4\n")
        self.run_script("document.getElementById('speed').value = 30")
        self.element("play").click()
        wait_until(lambda: self.frame() > 24)
        self.reload()
        self.assertGreater(self.frame(), 8)

    def test_smell_in_a_hunt_counts_the_rounds_to_come(self):
        self.open(stdin="1 3\n1 1 1\n1 2\n")
        smells = {}
        while not self.press(Keys.ARROW_RIGHT).startswith("round 3"):
            smells[self.position()] = [text.partition("~")[2] for text in self.texts(0)]
        self.assertIn("1", smells["round 2 of 3: shark hunts"])
        self.assertEqual(smells["round 2 of 3: shark hunts"], smells["round 2 of 3: copies appear"])


@unittest.skipUnless(MAY_HAVE_DRIVER, "geckodriver comes from conda-forge, which needs micromamba")
class InFirefox(InChromium):
    start_browser = staticmethod(start_firefox)
    needs = "Firefox, geckodriver and selenium"
