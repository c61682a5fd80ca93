"""The page shows what was printed, and is whole on a phone: in Chromium and in Firefox."""
import itertools
import os
import re
import shutil
import unittest

from browsing import SPILLING, Browsing, Keys, crowded_board, start_firefox
from support import ADULT, ROOT, WIZARD, wait_until

CUT_SHORT = """
return [...document.querySelectorAll(arguments[0])]
  .filter(each => each.scrollWidth > each.clientWidth).map(each => each.textContent);
"""
FIVE_BY_FIVE = "5 2 4\n0 0 0 0 0\n0 2 0 0 0\n0 0 0 0 0\n0 0 0 1 0\n0 0 0 0 0\n"
FIVE_BY_FIVE += ADULT.split("\n", 4)[4]
FIELDS = {
    ADULT: "shark facing smell_owner smell_left".split(),
    "1 20\n1 1 1\n4 4\n": ["shark", "smell", *(f"fish{facing}" for facing in range(1, 9))],
}
READ_EVERY_CELL = """
const cells = [...document.querySelectorAll("section:nth-child(2) td")];
return Array.from({length: arguments[0]}, () => {
  const texts = cells.map(cell => {
    cell.click();
    const picture = [...cell.firstChild.children].map(span => span.textContent).join(" ");
    return [picture, document.getElementById("cell").textContent.split("prints.txt: ")[1]];
  });
  document.getElementById("forward").click();
  return texts;
});
"""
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

    def test_facings_alone_invent_no_shark(self):
        self.against(ADULT, "second row column facing\n0 1 1 3\n0 1 2 7\n0 1 3 0\n")
        self.assertEqual(self.texts(1)[:3], ["←", "[7]", ""])

    def test_a_facing_out_of_range_keeps_its_number(self):
        self.against(ADULT, "0 1 1 1 -1\n0 1 2 2 0\n0 1 3 0 5\n")
        self.assertEqual(self.texts(1)[:3], ["1[-1]", "2[0]", "0[5]"])
        self.assertIn("a facing out of range", self.element("legend").text)

    def test_two_values_for_one_place_give_no_page(self):
        prints = self.write("prints.txt", "0 1 1 1\n1 1 1 0\n0 1 1 2\n")
        arguments = ("trace", "--html", "page.html", "--against", prints)
        error = self.sharkfuzz(*arguments, stdin=ADULT, status=2).stderr
        self.assertIn("lines 1 and 3 both print second 0", error)
        self.assertFalse(self.files("page.html"))

    def test_fields_that_are_left_out_are_not_called_empty(self):
        self.against(ADULT, "0 1 2 0\n")
        self.all("section:nth-child(2) td")[1].click()
        self.assertIn("shark 0; not printed: facing, smell_owner", self.element("cell").text)

    def test_it_says_where_the_prints_end(self):
        self.against(ADULT, "0 1 1 1\n1 1 1 0\n")
        self.assertIn("prints end at second 1", self.element("difference").text)
        self.press(Keys.END)
        self.assertIn("nothing after second 1", self.all(".event")[1].text)

    def test_no_subset_of_the_fields_shows_more_or_less_than_was_printed(self):
        for case, names in FIELDS.items():
            side = 3 if case == ADULT else 4
            lines, printed = [], []
            for subset in range(1, 2 ** len(names)):
                step, cell = divmod(subset - 1, side * side)
                given = {name: 11 + i for i, name in enumerate(names) if subset >> i & 1}
                lines.append(" ".join(["step row column", *given]))
                place = (step, cell // side + 1, cell % side + 1)
                lines.append(" ".join(map(str, (*place, *given.values()))))
                printed.append(given)
            self.against(case, "\n".join(lines))
            steps = self.report("trace", "--against", "prints.txt", stdin=case, status=1)["steps"]
            listed = [cell for each in steps for cell in each["cells"]]
            shown = sum(self.run_script(READ_EVERY_CELL, step + 1), [])
            printed += [{}] * (len(shown) - len(printed))
            for given, cell, (picture, caption) in zip(printed, listed, shown):
                self.assertEqual(
                    {name: cell[name] for name in names if cell[name] is not None}, given
                )
                self.assertEqual(sorted(map(int, re.findall(r"\d+", picture))), [*given.values()])
                told = ", ".join(f"{name} {value}" for name, value in given.items())
                self.assertEqual(caption.split(";")[0], told or "not printed")

    def resize(self, width, scheme):
        self.browser.switch_to.default_content()
        self.run_script(
            "Object.assign(document.querySelector('iframe').style, arguments[0])",
            {"width": f"{width}px", "colorScheme": scheme},
        )
        self.browser.switch_to.frame(0)
        wait_until(lambda: self.run_script("return innerWidth") == width)
        self.run_script("dispatchEvent(new Event('resize'))")

    def assert_nothing_is_cut(self, name):
        for width, scheme in itertools.product((320, 390, 1280), ("light", "dark")):
            self.resize(width, scheme)
            cut = self.run_script(SPILLING) + self.run_script(CUT_SHORT, "td > div, h2, h3, body")
            self.assertEqual(cut, [], (name, width, scheme))
            if "SHARKFUZZ_SCREENSHOTS" in os.environ:
                folder = os.environ["SHARKFUZZ_SCREENSHOTS"]
                self.browser.save_screenshot(
                    f"{folder}/{self.browser.name}-{name}-{width}-{scheme}.png"
                )

    def test_no_number_is_cut_at_any_width(self):
        for side in range(2, 21):
            self.open("--mistake", "smell-never-fades", "--steps", 1, stdin=crowded_board(side))
            self.assert_nothing_is_cut(side)
        self.against(WIZARD, "0 1 1 1 2" + 8 * " 999999" + "\n0 1 2 0 -2 2147483647\n")
        self.assert_nothing_is_cut("fish")
        self.resize(390, "light")
        self.assertEqual(self.texts(1)[1], "2147483647←~-2")

    def test_long_smells_hide_no_shark_on_a_phone(self):
        self.width = 390
        self.open("--mistake", "smell-never-fades", stdin=FIVE_BY_FIVE)
        self.press("d")
        self.assertNotIn("+", "".join(self.texts(0) + self.texts(1)))
        self.assertEqual(self.run_script(CUT_SHORT, ".scroller, td > div"), [])

    def test_a_whole_step_skips_those_that_were_not_printed(self):
        self.against(WIZARD, "0 1 1 1\n5 4 3 1\n")
        self.press(Keys.SHIFT, Keys.ARROW_RIGHT)
        self.assertIn("round 5", self.press(Keys.SHIFT, Keys.ARROW_RIGHT))
        self.assertIn("round 1", self.press(Keys.SHIFT, Keys.ARROW_LEFT))

    def test_arrows_scroll_a_wide_board_that_has_the_focus(self):
        self.width = 390
        self.open(stdin=crowded_board(20))
        board = self.all(".scroller")[0]
        board.send_keys(Keys.ARROW_RIGHT)
        wait_until(lambda: board.get_property("scrollLeft") > 0)
        self.assertEqual(self.frame(), 0)

    def test_the_address_keeps_the_speed_and_falls_back_to_a_phase_that_exists(self):
        self.open(stdin="1 5\n1 1 1\n4 4\n")
        self.element("speed").send_keys(Keys.ARROW_DOWN)
        wait_until(lambda: self.run_script("return location.hash").endswith("speed=30"))
        self.reload()
        self.assertEqual(self.element("speed").get_property("value"), "30")
        self.run_script("location.hash = '#step=3&phase=99'")
        wait_until(lambda: self.position() == "round 3 of 5: copies appear")

    def test_smell_counts_the_seconds_to_come_in_every_phase(self):
        self.open(stdin=ADULT)
        counts = [self.texts(0)[0].partition("~")[2]]
        for _ in range(2):
            self.press(Keys.ARROW_RIGHT)
            counts.append(self.texts(0)[0].partition("~")[2])
        self.assertEqual(counts, ["4", "3", "3"])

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
