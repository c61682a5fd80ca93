"""No false verdict, whatever state the machine or the corpus is in."""
import json
import os
import resource
import signal
import subprocess

from checking import Checking, line_of, variation
from support import SHARKFUZZ, WIZARD, wait_until

TWICE = [("(c == a ? 0 : in_cell[c])", "in_cell[c]")]
OUT_OF_BOUNDS = "if (rounds == 4) { volatile int unused = fish[0][4 + rounds]; }"
BURN = "\n#ifndef __SANITIZE_ADDRESS__\nlong clock(void); while (clock() < {}) {{}}\n#endif"


class Conditions(Checking):
    def test_ctrl_c_keeps_a_timeout(self):
        self.write("a.c", variation(".c", after="while (rounds > 2) srand(1);"))
        process = self.start("check", "23290", "a.c", "--time", 200, "--time-limit", 0.2, "--json")
        wait_until(lambda: "Found a failure (timeout)" in process.stderr.readline())
        os.killpg(process.pid, signal.SIGINT)
        [finding] = json.load(process.stdout)["findings"]
        self.assertEqual((process.wait(), finding["kind"]), (1, "timeout"))
        self.assertTrue((self.folder / finding["path"]).exists())

    def test_time_limits_are_processor_time(self):
        def pin():
            os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

        self.write("a.c", variation(".c", after=BURN.format(300000)))
        self.sharkfuzz("check", "23290", "a.c", "--cases", 1)
        for _ in range(4):
            hog = subprocess.Popen(["sh", "-c", "while :; do :; done"], preexec_fn=pin)
            self.addCleanup(lambda hog=hog: (hog.kill(), hog.wait()))
        report = self.report(
            "check", "23290", "a.c", "--cases", 1, "--time-limit", 0.5, preexec_fn=pin
        )
        self.assertIn("busy", " ".join(report["notes"]))

    def test_sleeping_gets_its_own_words(self):
        report = self.report(
            "check", "19237", "--time-limit", 0.01, "--cases", 1, "--", "sleep", 600, status=1
        )
        self.assertIn("asleep", report["findings"][0]["detail"])

    def test_a_timeout_says_what_passed_and_a_few_cases_get_a_warning(self):
        text = variation(".c", after="while (rounds == 4) srand(1);")
        self.assertRegex(
            " ".join(self.check("a.c", text, "--time-limit", 0.1, cases=40)["notes"]),
            r"[1-9]\d* passed",
        )
        self.assertIn(
            "Only 5 different", self.check("a.c", variation(".c"), cases=5, status=0)["notes"][0]
        )
        noisy = variation(".c", after='puts("debug");')
        self.assertIn("says little", self.check("a.c", noisy, cases=5)["notes"][0])

    def test_java_that_never_flushes_prints_nothing(self):
        unflushed = 'for (char c : ("" + answer).toCharArray()) System.out.write(c);'
        unflushed += "if (rounds > 0) return;"
        self.finding("no-output", "a.java", variation(".java", after=unflushed))

    def test_sanitizers_run_or_say_that_they_did_not(self):
        self.write("a.c", variation(".c", after=OUT_OF_BOUNDS))
        arguments = ("check", "23290", "a.c", "--cases", 150, "--seed", 1, "--explain-time", 0)
        self.assertIn(
            "out of bounds", self.execute("stdbuf", "-oL", SHARKFUZZ, *arguments, status=1).stdout
        )
        result = self.sharkfuzz(
            *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (8 << 30,) * 2)
        )
        self.assertIn("Sanitizers were off", result.stderr)

    def mounted(self, options, folder):
        """The words that run a command with an empty file system of that kind on the folder."""
        mount = f'mount -t tmpfs -o {options} none {folder} && exec "$@"'
        isolated = ("unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh")
        if self.execute(*isolated, "true", status=None).returncode != 0:
            self.skipTest("this machine allows no private mounts")
        return isolated

    def test_a_temporary_folder_where_nothing_can_run(self):
        check = (SHARKFUZZ, "check", "23290", self.write("a.c", variation(".c")), "--cases", 5)
        self.execute(*self.mounted("noexec", "scratch"), *check)

    def test_undefined_behaviour_does_not_hide_wrong_answers(self):
        """The first case that shows it is answered wrongly, and the smallest one rightly."""
        fault = "if (rounds > 2) { volatile int unused = fish[0][8 + rounds % 2]; }"
        text = variation(".c", after=fault + "answer += rounds > 2 && rounds + fish_count > 4;")
        self.assertEqual(
            [finding["kind"] for finding in self.check("a.c", text)["findings"]],
            ["crash", "wrong-answer"],
        )

    def test_an_array_of_no_elements_is_no_finding(self):
        self.passes("a.c", variation(".c", after="volatile int none[rounds - 1];"))

    def test_other_ways_to_read_standard_input_are_no_local_file(self):
        text = variation(".c", before='freopen("/dev/stdin", "r", stdin);', replace=TWICE)
        self.assertEqual(
            self.finding("wrong-answer", "a.c", text)["mistake"], "revisit-counts-twice"
        )
        self.assertNotIn(
            "local file", self.finding("crash", "a.c", variation(".c", before="abort();"))["detail"]
        )

    def test_a_mapped_descriptor_is_no_local_file(self):
        mapping = """extern void *mmap(void *, long, int, int, int, long);
            char *input = mmap(0, 4096, 1, 2, 0, 0);
            stdin = fmemopen(input, __builtin_strlen(input), "r");"""
        finding = self.finding(
            "wrong-answer", "a.c", variation(".c", before=mapping, replace=TWICE)
        )
        self.assertEqual(finding["mistake"], "revisit-counts-twice")

    def test_a_slow_program_shows_progress_and_is_not_run_for_long(self):
        """The program itself counts the tenths of a second that it is given."""
        slow = f"""long clock(void);
        for (long tenths = 1; rounds > 1; tenths++) {{
            while (clock() < 100000 * tenths) {{}}
            FILE *log = fopen("{self.folder}/tenths", "a");
            fputc('.', log);
            fclose(log);
        }}"""
        self.write("a.c", variation(".c", after=slow))
        options = ("--time", "1", "--time-limit", "2", "--jobs", "1", "--explain-time", "0")
        shown = self.on_a_terminal("check", "23290", "a.c", *options, status=1)
        self.assertLess(len((self.folder / "tenths").read_text()), 100)
        self.assertIn(b"\rConfirming and shrinking", shown)

    def test_logic_is_tested_behind_a_local_file(self):
        text = variation(".c", before='freopen("input.txt", "r", stdin);', replace=TWICE)
        first, second = self.check("a.c", text)["findings"]
        self.assertIn("local file", first["detail"])
        self.assertEqual(second["mistake"], "revisit-counts-twice")

    def test_an_exception_in_a_thread_has_its_message_and_line(self):
        for name, fault in (
            (
                "a.py",
                "import threading; threading.Thread(target=lambda: {}['lost']).start(); exit()",
            ),
            (
                "Wizard.java",
                'new Thread(() -> { throw new Error("lost"); }).start(); if (rounds > 0) return;',
            ),
        ):
            text = variation(name[name.index(".") :], after=fault)
            finding = self.finding("crash", name, text)
            self.assertEqual(
                (finding["line"], "lost" in finding["detail"]), (line_of(text, fault), True)
            )

    def test_a_damaged_corpus_is_repaired_and_blocks_nothing(self):
        one_order = ("--jobs", 1)  # so that both runs meet the same failure first
        finding = self.finding("wrong-answer", "a.c", variation(".c", replace=TWICE), *one_order)
        saved = self.folder / finding["path"]
        saved.write_text("")
        os.mkfifo(saved.with_name("pipe.in"))
        saved.with_name("link.in").symlink_to("absent")
        again = self.report(
            "check", "23290", "./a.c", "--seed", 1, "--cases", 150, *one_order, status=1
        )
        self.assertEqual(
            (again["findings"][0]["path"], saved.read_text()), (finding["path"], finding["input"])
        )
        report = self.report("replay", "sharkfuzz-findings", status=1)
        self.assertEqual((report["cases"], len(report["errors"])), (1, 2))

    def test_a_read_only_corpus_says_so(self):
        (self.folder / "kept").mkdir()
        check = (SHARKFUZZ, "check", "19237", "--corpus", "kept", "--", "echo", 5)
        output = self.execute(*self.mounted("ro", "kept"), *check, status=1).stdout
        self.assertRegex(output, "Not saved .* kept/.*Read-only file system")

    def test_nothing_outlives_a_kill(self):
        for number in (signal.SIGQUIT, signal.SIGKILL):
            self.write("loop", "echo $$ >pid.new; mv pid.new pid; while :; do sleep 0.1; done")
            process = self.start(
                "check",
                "23290",
                "--jobs",
                1,
                "--time-limit",
                300,
                "--",
                "sh",
                "-c",
                "sh loop; true",
            )
            wait_until((self.folder / "pid").exists)
            process.send_signal(number)
            stat = self.folder / f"/proc/{int((self.folder / 'pid').read_text())}/cwd"
            wait_until(lambda: not stat.exists() and not list((self.folder / "scratch").iterdir()))
            (self.folder / "pid").unlink()

    def test_the_judges_allowances(self):
        """A small problem of one's own keeps the test light."""
        self.write("small/metadata.yaml", "memoryLimitMb: 64\n")
        self.write("small/correct.py", variation(".py"))
        self.write("small/a.in", WIZARD)
        self.write("a.py", variation(".py", after="while True: fish[len(fish)] = b'x' * 10**7"))
        self.assertIn(
            "160 MB", self.report("check", "small", "a.py", status=1)["findings"][0]["detail"]
        )
        heap = "answer += (int)(Math.abs((Runtime.getRuntime().maxMemory() >> 20) - 140) / 5);"
        self.sharkfuzz("check", "small", self.write("a.java", variation(".java", after=heap)))
        deep = "class Deep { int go(int n) { return n == 0 ? 0 : 1 + go(n - 1); } }"
        deep += "new Deep().go(3000000);"
        self.check("a.java", variation(".java", after=deep), cases=1, status=0)

    def test_old_c_builds_on_a_compiler_that_refuses_it(self):
        strict = "-Werror=implicit-function-declaration -Werror=implicit-int"
        self.write(
            "cc",
            f'#!/bin/sh\nfor word; do shift; [ "$word" = -w ] || set -- "$@" "$word"; done\n'
            f'exec gcc {strict} "$@"\n',
        )
        (self.folder / "cc").chmod(0o755)
        self.environment["SHARKFUZZ_CC"] = str(self.folder / "cc")
        self.passes("a.c", variation(".c", after="static old; old = toupper(1);"))

    def test_odd_spellings_of_the_answer(self):
        report = self.check("a.py", variation(".py", after="print(end=' ')"), status=0)
        self.assertIn("starts with blank space", report["notes"][0])
        for spelling in ("float(answer)", "'0%d' % answer"):
            findings = self.check("a.py", variation(".py", after=f"answer = {spelling}"), cases=5)[
                "findings"
            ]
            self.assertNotIn("debug", findings[0]["detail"])
