"""Each engine finds a planted mistake, and saves it minimized."""
import shutil
import zipfile

from support import ROOT, Case


class Engines(Case):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("clang") and shutil.which("afl-fuzz"), "clang and AFL++")

    def drill(self, engine, mistake, seconds):
        corpus = f"{engine} {mistake}"
        self.execute(
            ROOT / "scripts/fuzz",
            engine,
            "--mistake",
            mistake,
            "--seed",
            "1",
            "--time",
            seconds,
            "--corpus",
            corpus,
            status=1,
        )
        [case] = self.files(f"{corpus}/*/regressions/*.in")
        self.sharkfuzz("replay", corpus, "--mistake", mistake, status=1)
        self.sharkfuzz("replay", corpus)
        return case.read_text()

    def test_each_engine_finds_a_wrong_rule(self):
        for engine, seconds in (("builtin", 1), ("libfuzzer", 120), ("afl", 120)):
            with self.subTest(engine):
                self.assertRegex(self.drill(engine, "revisit-counts-twice", seconds), r"^[12] 1\n")

    def test_the_mutator_reaches_the_time_limit_on_both_engines(self):
        for engine in ("libfuzzer", "afl"):
            with self.subTest(engine):
                self.assertRegex(self.drill(engine, "limit-one-short", 120), r"^3 2 ")

    def test_a_clean_campaign_runs_every_target(self):
        output = self.execute(ROOT / "scripts/campaign", "--time", "1", "--corpus", "found").stdout
        self.assertEqual(output.count("nothing found"), 6)
        self.assertEqual(self.files("found/**/*"), [])

    def test_the_oss_fuzz_convention_gives_targets_that_run(self):
        flags = "-O1 -fsanitize=address -fsanitize=fuzzer-no-link"
        self.environment.update(
            CC="clang",
            CXX="clang++",
            CFLAGS=flags,
            CXXFLAGS=flags,
            LIB_FUZZING_ENGINE="-fsanitize=fuzzer",
            OUT=str(self.folder / "out"),
        )
        self.execute(ROOT / ".clusterfuzzlite/build.sh")
        for target in ("fuzz-adult-shark", "fuzz-wizard-shark", "fuzz-reader"):
            with zipfile.ZipFile(self.folder / f"out/{target}_seed_corpus.zip") as seeds:
                self.assertGreaterEqual(len(seeds.namelist()), 64)
                seeds.extract(min(seeds.namelist()), self.folder / target)
            self.assertIn(
                "Done 200 runs",
                self.execute(f"out/{target}", target, "-runs=200", "-seed=1").stderr,
            )
