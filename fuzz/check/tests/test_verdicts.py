"""Every verdict, and every accident."""
import os
import signal
from pathlib import Path
from xml.etree import ElementTree

from checking import Checking, line_of, variation
from support import wait_until

TWICE = [("(c == a ? 0 : in_cell[c])", "in_cell[c]")]


class Verdicts(Checking):
    def test_a_wrong_answer_is_shrunk_and_named_in_every_language(self):
        for name, replace in (
            ("a.c", TWICE),
            ("a.cpp", TWICE),
            ("a.py", [("set(cells)", "cells")]),
            ("a.java", [("(c == a ? 0 : inCell[c])", "inCell[c]")]),
        ):
            finding = self.finding("wrong-answer", name, variation(name[1:], replace=replace))
            self.assertEqual(
                (finding["input"][:4], finding["mistake"], finding["step"]),
                ("2 1\n", "revisit-counts-twice", 1),
            )

    def test_earlier_findings_run_first_and_junit_is_written(self):
        finding = self.finding(
            "wrong-answer",
            "a b.c",
            variation(".c", after="answer += rounds == 4 && fish_count == 3;"),
            "--cases",
            "2000",
        )
        again = self.report(
            "check", "wizard-shark", "a b.c", "--cases", "1", "--junit", "r.xml", status=1
        )
        self.assertEqual(again["findings"][0]["input"], finding["input"])
        failure = ElementTree.parse(self.folder / "r.xml").find(".//failure")
        self.assertEqual(failure.get("type"), "wrong-answer")
        self.execute("sh", "-c", finding["reproduce"], status=1)

    def test_crashes_have_their_cause_and_line(self):
        for name, fault, cause in (
            ("a.c", "if (rounds > 2) *(volatile int *)0 = 1;", "SIGSEGV"),
            ("a.c", "if (rounds > 2) abort();", "SIGABRT"),
            ("a.py", "if rounds > 2: [][0]", "IndexError"),
            ("Wizard.java", "if (rounds > 2) smell[16]++;", "ArrayIndexOutOfBoundsException"),
        ):
            text = variation(name[name.index(".") :], after=fault)
            finding = self.finding("crash", name, text)
            self.assertIn(cause, finding["detail"])
            self.assertEqual(
                (finding["line"], finding["input"][:4]), (line_of(text, fault), "1 3\n")
            )

    def test_a_bad_exit_status_is_a_crash(self):
        for suffix, fault in ((".c", "exit(3);"), (".py", "exit(3)"), (".java", "System.exit(3);")):
            self.assertIn(
                "exit status 3",
                self.finding("crash", "a" + suffix, variation(suffix, after=fault))["detail"],
            )

    def test_an_index_out_of_bounds_is_reported_beside_right_answers(self):
        fault = "if (rounds == 4) { volatile int unused = fish[0][4 + rounds]; }"
        text = variation(".c", after=fault)
        finding = self.finding("crash", "a.c", text)
        self.assertEqual(
            (finding["line"], finding["actual"]), (line_of(text, fault), finding["expected"])
        )
        self.assertIn("out of bounds", finding["detail"])

    def test_the_sanitized_build_decides_no_limit(self):
        slow = (
            "\n#ifdef __SANITIZE_ADDRESS__\nif (rounds == 4 && fish_count == 7) for (;;)"
            " pause();\n#endif"
        )
        self.passes("a.c", variation(".c", after=slow), "--time-limit", "0.2")

    def test_endless_loops_time_out(self):
        for suffix, loop in (
            (".c", "while (rounds > 2) srand(1);"),
            (".py", "while rounds > 2: pass"),
            (".java", "while (rounds > 2) answer++;"),
        ):
            finding = self.finding(
                "timeout", "a" + suffix, variation(suffix, after=loop), "--time-limit", "0.5"
            )
            self.assertGreater(int(finding["input"].split()[1]), 2)

    def test_a_wrong_answer_outranks_a_timeout(self):
        text = variation(".c", after="while (rounds == 4) srand(1);", replace=TWICE)
        finding = self.finding("wrong-answer", "a.c", text, "--time-limit", "0.1", "--jobs", "1")
        self.assertEqual(finding["mistake"], "revisit-counts-twice")

    def test_a_timeout_that_does_not_repeat_is_a_note(self):
        once = f'if (!system("mkdir {self.folder}/slow 2>/dev/null")) for (;;) srand(1);'
        text = variation(".c", after=once)
        report = self.check("a.c", text, "--time-limit", "0.2", status=0, cases=5)
        self.assertEqual(report["findings"], [])
        self.assertRegex(report["notes"][0], "over the time limit on .* once")

    def test_runaway_memory(self):
        for suffix, hog in (
            (
                ".c",
                "for (;;) { char *volatile p = (char *)malloc(1 << 20); memset(p, 1, 1 << 20); }",
            ),
            (".py", "while True: fish[len(fish)] = b'x' * 10**6"),
            (
                ".java",
                "for (Object[] all = null; rounds > 0;) all = new Object[] {all, new int[99999]};",
            ),
        ):
            self.finding(
                "memory", "a" + suffix, variation(suffix, after=hog), "--memory-limit", "64"
            )

    def test_no_output(self):
        self.finding("no-output", "a.py", variation(".py", after="exit()"))

    def test_endless_output(self):
        finding = self.finding(
            "bad-output", "a.c", variation(".c", after='for (;;) printf("%9999d", 1);')
        )
        self.assertIn("more than 64 MB", finding["detail"])

    def test_debug_prints_are_reported_and_the_logic_is_still_tested(self):
        noise = 'printf("<\\1\\377> rounds=%d\\n", rounds);'
        finding = self.finding("bad-output", "a.c", variation(".c", after=noise))
        self.assertIn("right answer is there", finding["detail"])
        for after in (noise, 'printf("%d\\n", answer); answer = 123456789;'):
            findings = self.check("a.c", variation(".c", after=after, replace=TWICE))["findings"]
            self.assertEqual(
                [(finding["kind"], finding["mistake"]) for finding in findings],
                [("bad-output", None), ("wrong-answer", "revisit-counts-twice")],
            )

    def test_flaky_shows_both_outputs(self):
        counter = self.folder / "counter"
        fault = (
            f"with open({str(counter)!r}, 'ab') as log: answer += log.tell() % 2; log.write(b'.')"
        )
        finding = self.finding("flaky", "a.py", variation(".py", after=fault), "--jobs", "1")
        self.assertEqual(abs(int(finding["actual"]) - int(finding["other_actual"])), 1)


class Strays(Checking):
    def survivors(self):
        """Processes that run in the scratch folder."""
        found = []
        for link in Path("/proc").glob("[0-9]*/cwd"):
            try:
                found += [link] if str(self.folder / "scratch") in os.readlink(link) else []
            except OSError:
                pass
        return found

    def test_stray_children_are_killed(self):
        self.passes(
            "a.c",
            variation(".c", before="if (!fork()) { setsid(); fork(); sleep(600); _exit(0); }"),
        )
        self.assertEqual(self.survivors(), [])

    def test_ctrl_c_leaves_nothing(self):
        stuck = f'fclose(fopen("{self.folder}/running", "w")); if (!fork()) setsid(); sleep(600);'
        process = self.start(
            "check",
            "wizard-shark",
            self.write("a.c", variation(".c", before=stuck)),
            "--time-limit",
            "300",
        )
        wait_until((self.folder / "running").exists)
        self.assertNotEqual(self.survivors(), [])
        os.killpg(process.pid, signal.SIGINT)
        self.assertEqual(process.wait(60), 2)
        self.assertEqual(self.survivors(), [])
