"""Drives the HTML trace in headless Chromium."""
import os
import shutil

from support import ROOT, WIZARD, Case, wait_until

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.keys import Keys
except ImportError:
    webdriver = None

CELL_TEXTS = """
const cells = document.querySelectorAll("section")[arguments[0]].querySelectorAll("td");
return [...cells].map(cell => [...cell.children].map(s => s.textContent.replace("\u200b", "")));
"""


class Page(Case):
    def setUp(self):
        super().setUp()
        browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
        self.need(webdriver and browser and driver, "chromium, chromedriver and selenium")
        options = webdriver.ChromeOptions()
        options.binary_location = browser
        for flag in (
            "headless",
            "disable-gpu",
            "disable-quic",
            "no-first-run",
            "disable-sync",
            "disable-background-networking",
            "disable-component-update",
        ):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.browser = webdriver.Chrome(service=Service(driver), options=options)
        self.addCleanup(self.browser.quit)

    def open(self, *arguments, **options):
        self.sharkfuzz("trace", "--html", "page.html", *arguments, **options)
        self.browser.get((self.folder / "page.html").as_uri())

    def element(self, name):
        return self.browser.find_element("id", name)

    def position(self):
        return self.element("position").get_attribute("textContent")

    def press(self, *keys):
        self.browser.find_element("tag name", "body").send_keys(*keys)
        return self.position()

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
        self.assertEqual(
            self.browser.execute_script("return performance.getEntriesByType('resource')"), []
        )

    def test_light_and_dark(self):
        self.open(stdin=WIZARD)
        self.assertFalse(self.element("jump").is_displayed())
        backgrounds = set()
        for scheme in ("light", "dark"):
            self.browser.execute_cdp_cmd(
                "Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": scheme}]},
            )
            backgrounds.add(
                self.browser.find_element("tag name", "body").value_of_css_property(
                    "background-color"
                )
            )
        self.assertEqual(len(backgrounds), 2)

    def test_a_full_board_for_1000_seconds_is_small_and_ends_in_the_right_state(self):
        seeds = (ROOT / "corpus/adult-shark/seeds").glob("*.in")
        header, rest = max((seed.read_text() for seed in seeds), key=len).split("\n", 1)
        crowded = f"{header.rsplit(' ', 1)[0]} 300\n{rest}"
        for side, options in enumerate(([], ["--mistake", "smell-lasts-longer"])):
            self.open(*options, stdin=crowded)
            self.assertLess((self.folder / "page.html").stat().st_size, 5_000_000)
            self.assertEqual(self.press(Keys.END), "second 1000 of 1000: cells are marked")
            [last] = self.report("trace", "--steps", "1000", *options, stdin=crowded)["steps"]
            expected = [
                [
                    f"{cell['shark']}{' ↑↓←→'[cell['facing']]}" if cell["shark"] else "",
                    f"{cell['smell_owner']}~{cell['smell_left']}" if cell["smell_left"] else "",
                ]
                for cell in last["cells"]
            ]
            self.assertEqual(self.browser.execute_script(CELL_TEXTS, side), expected)
