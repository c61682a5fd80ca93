"""Makes variations of the right solutions in programs/, and checks them."""
import re
import shutil
from pathlib import Path

from support import Case

PROGRAMS = Path(__file__).parent / "programs"
RIGHT = {".c": "wizard.c", ".cpp": "wizard.c", ".py": "wizard.py", ".java": "Wizard.java"}


def variation(suffix, before="", after="", replace=()):
    """`before` runs before the input is read, and `after` just before the answer is printed."""
    text = (PROGRAMS / RIGHT[suffix]).read_text()
    text = re.sub(r"(/\*|#|//) BEFORE.*", lambda _: before, text)
    text = re.sub(r"(/\*|#|//) AFTER.*", lambda _: after, text)
    for old, new in replace:
        assert old in text
        text = text.replace(old, new)
    return text


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


class Checking(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "scratch").mkdir()
        self.environment["TMPDIR"] = str(self.folder / "scratch")

    def tearDown(self):
        self.assertEqual(list((self.folder / "scratch").iterdir()), [])

    def check(self, name, text, *options, status=1, cases=150):
        self.need(not name.endswith(".java") or shutil.which("javac"), "a JDK")
        self.write(name, text)
        shutil.rmtree(self.folder / "sharkfuzz-findings", ignore_errors=True)
        return self.report(
            "check",
            "wizard-shark",
            f"./{name}",
            "--seed",
            "1",
            "--cases",
            cases,
            *options,
            status=status,
        )

    def passes(self, name, text, *options):
        report = self.check(name, text, *options, status=0)
        self.assertEqual((report["cases"], report["findings"]), (150, []))
        return report

    def finding(self, kind, name, text, *options):
        [finding] = self.check(name, text, *options)["findings"]
        self.assertEqual(finding["kind"], kind, finding)
        return finding
