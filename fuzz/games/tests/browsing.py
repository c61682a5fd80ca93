"""Drives a trace page in a headless browser.

The page lies in a frame, since Firefox has no window as narrow as a phone's.
"""
import os
import shutil
from pathlib import Path

from support import ROOT, Case

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service as ChromeService
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.firefox.service import Service as FirefoxService
except ImportError:
    webdriver = Keys = None

BUILDS = Path(os.environ.get("SHARKFUZZ_BUILDS", ROOT / "build"))
IS_IN_SIGHT = """
const box = arguments[0].getBoundingClientRect();
const topmost = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
return arguments[0].contains(topmost);
"""
SPILLING = """
return [...document.querySelectorAll("td span")].filter(span => {
  const range = document.createRange();
  range.selectNodeContents(span);
  const text = range.getBoundingClientRect(), cell = span.closest("td").getBoundingClientRect();
  return span.textContent && (text.left < cell.left || text.right > cell.right ||
                              text.top < cell.top - 1 || text.bottom > cell.bottom + 1);
}).map(span => span.textContent);
"""


def crowded_board(side):
    """Every shark is on one colour, and they meet in twos and more at once."""
    ids = iter(range(1, side * side))
    rows = [[0 if (r + c) % 2 else next(ids) for c in range(side)] for r in range(side)]
    count = max(map(max, rows))
    orders = ["1 2 3 4", "2 1 3 4", "3 4 1 2", "4 3 2 1"]
    return "\n".join(
        [f"{side} {count} 1000", *(" ".join(map(str, row)) for row in rows), "1 " * count]
        + [orders[shark * 7 % 11 % 4] for shark in range(count) for _ in range(4)]
    )


def start_chromium():
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (webdriver and browser and driver):
        return None
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    flags = "headless disable-gpu disable-quic no-first-run disable-sync"
    flags += " disable-background-networking disable-component-update"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(service=ChromeService(driver), options=options)


def start_firefox():
    browser = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver") or shutil.which(BUILDS / "geckodriver/bin/geckodriver")
    if not (webdriver and browser and driver):
        return None
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(browser)
    options.add_argument("--headless")
    service = FirefoxService(str(driver), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


class Browsing(Case):
    start_browser = staticmethod(start_chromium)
    needs = "chromium, chromedriver and selenium"

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start_browser()
        if cls.browser:
            cls.addClassCleanup(cls.browser.quit)
            cls.browser.set_window_size(1400, 1000)

    def setUp(self):
        super().setUp()
        self.need(self.browser, self.needs)
        self.width = 1280
        self.pages = 0

    def open(self, *arguments, scheme="light", **options):
        self.pages += 1
        self.page = self.folder / f"{self.pages}.html"
        self.sharkfuzz("trace", "--html", self.page, *arguments, **options)
        style = f"border: 0; width: {self.width}px; height: 720px; color-scheme: {scheme}"
        self.write("frame.html", f'<!doctype html><iframe src="{self.page.name}" style="{style}">')
        self.browser.get(f"{(self.folder / 'frame.html').as_uri()}?{self.pages}")
        self.browser.switch_to.frame(0)

    def run_script(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def is_in_sight(self, element):
        return self.run_script(IS_IN_SIGHT, element)

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def exposing(self, mistake):
        [finding] = self.report(
            "fuzz",
            "--mistake",
            mistake,
            "--seed",
            1,
            "--stop-on-finding",
            "--corpus",
            "found",
            status=1,
        )["findings"]
        self.open("--mistake", mistake, stdin=finding["input"])

    def element(self, name):
        return self.browser.find_element("id", name)

    def position(self):
        return self.element("position").get_attribute("textContent")

    def press(self, *keys):
        self.element("first").send_keys(*keys)
        return self.position()
