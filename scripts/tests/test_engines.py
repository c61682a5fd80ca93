"""The engines, through the command and through the scripts."""
import os
import re
import shutil
import signal
import zipfile

from support import ROOT, SHARKFUZZ, Case, wait_until

ENGINES = ("builtin", "libfuzzer", "afl")


class Engines(Case):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("clang") and shutil.which("afl-fuzz"), "clang and AFL++")

    def test_the_mutator_reaches_the_time_limit_on_both_engines(self):
        for engine in ENGINES[1:]:
            with self.subTest(engine):
                drill = ("--mistake", "limit-one-short")
                self.execute(
                    ROOT / "scripts/fuzz",
                    engine,
                    *drill,
                    "--seed",
                    1,
                    "--time",
                    120,
                    "--corpus",
                    engine,
                    status=1,
                )
                [case] = self.files(f"{engine}/*/regressions/*.in")
                self.assertRegex(case.read_text(), r"^3 2 ")
                self.sharkfuzz("replay", engine, *drill, status=1)
                self.sharkfuzz("replay", engine)

    def test_a_clean_campaign_runs_every_engine_and_dirties_no_checkout(self):
        self.execute("git", "init", "-q")
        output = self.execute(ROOT / "scripts/campaign", "--time", "1", "--corpus", "found").stdout
        self.assertEqual(output.count("nothing found"), 6)
        self.assertTrue(self.files("found/*/learned/*.txt"))
        self.assertEqual(self.execute("git", "status", "--porcelain").stdout, "")

    def test_the_readers_are_fuzzed_on_every_engine(self):
        tallies = self.report("fuzz", "reader", "--engine", "all", "--cases", 300, "--time", 100)[
            "problems"
        ]
        self.assertEqual(
            [(tally["engine"], tally["cases"] > 0) for tally in tallies],
            [(name, True) for name in ENGINES],
        )

    def test_what_was_learned_survives_a_kill_and_can_be_merged(self):
        process = self.start("fuzz", "--time", 0, "--small", "--corpus", "a")
        wait_until(
            lambda: all(self.files(f"a/{name}-shark/learned/*.txt") for name in ("adult", "wizard"))
        )
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        kept = self.report("merge", "a", "--corpus", "b")["kept"]
        self.assertIn(kept, range(2, len(self.files("a/*/learned/*.txt")) + 1))
        self.assertEqual(
            self.report("fuzz", "--engine", "afl", "--cases", 400, "--small", "--corpus", "b")[
                "resumed"
            ],
            kept,
        )
        self.assertEqual(
            self.report("fuzz", "--cases", 2, "--seed", 1, "--corpus", "b")["resumed"], 0
        )

    def test_any_seed_repeats_on_every_engine(self):
        for engine in ENGINES:
            options = ("--engine", engine, "--cases", 150, "--jobs", 1, "--small", "--time", 100)
            digests = [
                self.report("fuzz", "19237", *options, "--seed", seed)["problems"][0]["digest"]
                for seed in (0, 0, 2**32, 2**32)
            ]
            self.assertEqual(
                (digests[0], digests[2], len(set(digests))), (digests[1], digests[3], 2), engine
            )

    def test_a_missing_or_dying_engine_is_never_clean(self):
        self.environment["PATH"] = str(self.folder)
        self.assertIn("afl++", self.sharkfuzz("fuzz", "--engine", "afl", status=2).stderr)
        self.write("afl-fuzz", "#!/bin/sh\nexit 0\n")
        (self.folder / "afl-fuzz").chmod(0o755)
        self.assertNotIn(
            "nothing found", self.sharkfuzz("fuzz", "--engine", "afl", "--time", 2, status=2).stdout
        )

    def test_without_the_sanitized_core_a_campaign_says_so(self):
        shutil.copy(SHARKFUZZ, self.folder)
        self.assertIn(
            "Sanitizers are off", self.execute("./sharkfuzz", "fuzz", "--cases", 2).stderr
        )

    def test_the_services_get_what_they_need(self):
        self.assertNotRegex((ROOT / ".clusterfuzzlite/Dockerfile").read_text(), r"(?m)^ARG")
        workflow = (ROOT / ".github/workflows/fuzz.yml").read_text()
        for action, first_on_node_24 in (("checkout", 5), ("upload-artifact", 6)):
            versions = re.findall(rf"actions/{action}@v(\d+)", workflow)
            self.assertGreaterEqual(min(map(int, versions)), first_on_node_24)

    def test_the_oss_fuzz_convention_gives_targets_that_run(self):
        name = f"libclang_rt.fuzzer-{os.uname().machine}.a"
        archive = self.execute("clang", f"-print-file-name={name}")
        flags = "-O0 -fsanitize=address -fsanitize=fuzzer-no-link"
        self.environment.update(
            CC="clang",
            CXX="clang++",
            CFLAGS=flags,
            CXXFLAGS=flags,
            LIB_FUZZING_ENGINE=archive.stdout.strip(),
            OUT=str(self.folder / "out"),
        )
        self.execute(ROOT / ".clusterfuzzlite/build.sh")
        for target in ("fuzz-adult-shark", "fuzz-wizard-shark", "fuzz-reader"):
            with zipfile.ZipFile(self.folder / f"out/{target}_seed_corpus.zip") as seeds:
                self.assertGreaterEqual(len(seeds.namelist()), 64)
                seeds.extract(min(seeds.namelist()), self.folder / target)
            self.assertIn(
                "Done 40 runs",
                self.execute(f"out/{target}", target, "-runs=40", "-seed=1").stderr,
            )
