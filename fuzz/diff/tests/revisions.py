"""What the tests of diff share."""
import shutil

from support import Case

QUICKLY = ("--seed", 1, "--jobs", 1)


class DiffCase(Case):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("clang") and shutil.which("git"), "clang and git")

    def git(self, *arguments):
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        return self.execute("git", *identity, *arguments).stdout

    def commit(self, files):
        for name, text in files.items():
            self.write(name, text)
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-qm", "old")

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def diff(self, *arguments, status, cases=3000):
        return self.report("diff", "--cases", cases, *QUICKLY, *arguments, status=status)

    def standings(self, report):
        return {change["name"]: change["standing"] for change in report["changes"]}

    def diff_pairs(self, head, pairs, *options, status):
        """Each pair is a function's text, a part of it, and what that becomes."""
        for text, old, _ in pairs.values():
            self.assertEqual(text.count(old), 1, text)
        self.write("old.c", head + "\n".join(text for text, _, _ in pairs.values()))
        self.write("new.c", head + "\n".join(t.replace(a, b) for t, a, b in pairs.values()))
        return self.diff("old.c", "new.c", *options, status=status, cases=4000 * len(pairs))
