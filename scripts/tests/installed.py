"""What test_copy.py has installed works with no checkout and no build tree."""
import json
import shutil
from pathlib import Path

from support import ROOT, WIZARD, Case

CONSUMER = r"""#include <sharkfuzz/wizard.h>
#include <stdio.h>

int main(void) {
    struct sf_wizard_case input = {.fish_count = 1, .rounds = 1, .shark_row = 3, .shark_column = 3};
    if (!sf_wizard_in_range(&input))
        return 1;
    printf("%d\n", sf_wizard_solve(&input));
    return 0;
}
"""
CONSUMER_BUILD = """cmake_minimum_required(VERSION 3.16)
project(consumer C)
find_package(sharkfuzz 0.1 REQUIRED)
add_executable(consumer main.c)
target_link_libraries(consumer sharkfuzz::core)
"""
LIBRARY_BUILD = """cmake_minimum_required(VERSION 3.16)
project(hex C)
find_package(sharkfuzz REQUIRED)
enable_testing()
sharkfuzz_add_test(NAME hex SOURCES targets.c own.c LIBRARIES hex::front TIME 0.5)
file(WRITE own.c "_Static_assert(OWN && SHARED, \\"it has its own macros, and the library's\\");")
set_source_files_properties(own.c PROPERTIES COMPILE_OPTIONS -DOWN)
add_library(hex hex.c)
add_library(front INTERFACE)
add_library(hex::front ALIAS front)
target_link_libraries(front INTERFACE hex)
target_compile_definitions(hex PUBLIC SHARED)
"""


class Installed(Case):
    def test_from_a_prefix_and_from_the_deb(self):
        self.need(
            all(map(shutil.which, ("dpkg-shlibdeps", "javac", "pkg-config"))),
            "dpkg-dev, a JDK and pkg-config",
        )
        [deb] = self.copy.glob("package/*.deb")
        self.assertIn("libjansson", self.execute("dpkg-deb", "--field", deb, "Depends").stdout)
        self.execute("dpkg-deb", "--extract", deb, "unpacked")
        prefixes = (self.copy / "prefix", self.folder / "unpacked/usr")
        listings = [
            {path.name.replace(".gz", "") for path in prefix.rglob("*") if path.is_file()}
            for prefix in prefixes
        ]
        self.assertLessEqual(*listings)
        self.use_the_command(prefixes[1])
        self.fuzz_a_library(prefixes[0])
        for prefix in prefixes:
            self.use_the_library(prefix)

    def use_the_command(self, prefix):
        sharkfuzz = prefix / "bin/sharkfuzz"
        self.execute(sharkfuzz, "fuzz", "--cases", "20")
        for engine in ("builtin", "libfuzzer", "afl"):
            drill = ["fuzz", "--engine", engine, "--mistake", "revisit-counts-twice", "--json"]
            drill += ["--stop-on-finding", "--time", 100, "--corpus", prefix / engine]
            first, second = (
                json.loads(self.execute(sharkfuzz, *drill, status=1).stdout) for _ in "12"
            )
            self.assertEqual(Path(first["findings"][0]["path"]).read_text()[:4], "2 1\n")
            self.assertEqual((first["resumed"], second["resumed"] > 0), (0, True))
        self.execute(sharkfuzz, "init", prefix / "sum")
        output = self.execute(
            sharkfuzz,
            "check",
            prefix / "sum",
            prefix / "sum/rejected.cpp",
            "--explain-time",
            120,
            status=1,
        )
        self.assertRegex(output.stdout, r"\n\+.*best = -")
        self.execute(sharkfuzz, "trace", "--html", "page.html", stdin=WIZARD)
        programs = ROOT / "fuzz/check/tests/programs"
        shutil.copy(programs / "wizard.c", self.folder / "wizard.cpp")
        for source in (*programs.glob("?izard.*"), "wizard.cpp"):
            output = self.execute(
                sharkfuzz, "check", "wizard-shark", source, "--cases", "64"
            ).stdout
            self.assertRegex(output, r"(\d+) of \1 features")  # so the seeds are built in
        self.assertIn(".TH SHARKFUZZ", (prefix / "share/man/man1/sharkfuzz.1").read_text())
        for words, expected in (
            ("ch", "check"),
            ("gen wi", "wizard-shark"),
            ("fuzz --sh", "--shard"),
            ("fuzz --mistake tie-", "tie-order"),
        ):
            script = (
                f'source "$0"; COMP_WORDS=("$1" {words}); COMP_CWORD={len(words.split())};'
                ' _sharkfuzz "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo'
                ' "${COMPREPLY[@]}"'
            )
            completion = prefix / "share/bash-completion/completions/sharkfuzz"
            self.assertEqual(
                self.execute("bash", "-c", script, completion, sharkfuzz).stdout, expected + "\n"
            )

    def fuzz_a_library(self, prefix):
        shutil.copytree(ROOT / "fuzz/judge/examples/hex", self.folder / "hex")
        command = (prefix / "bin/sharkfuzz", "fuzz", "hex/targets.c", "hex/hex.c", "--json")
        output = self.execute(*command, "--engine", "all", "--cases", 500, "--seed", 1, status=1)
        self.assertEqual(
            [(each["engine"], each["input"][:9]) for each in json.loads(output.stdout)["findings"]],
            [(engine, "size = 4\n") for engine in ("builtin", "libfuzzer", "afl")],
        )
        self.write("hex/CMakeLists.txt", LIBRARY_BUILD)
        test = "cmake --build hex/build && cd hex/build && ctest --output-on-failure"
        self.execute("cmake", "-S", "hex", "-B", "hex/build", f"-DCMAKE_PREFIX_PATH={prefix}")
        output = self.execute("sh", "-c", test, status=8).stdout
        self.assertIn("SF_SAME_BYTES", output)
        self.assertIn("Coverage: 100%", output)  # so the library is instrumented
        self.execute("sed", "-i", "s/5 \\* ones/6 * ones/", "hex/hex.c")
        self.execute("sh", "-c", test)

    def use_the_library(self, prefix):
        self.write("consumer/main.c", CONSUMER)
        self.write("consumer/CMakeLists.txt", CONSUMER_BUILD)
        shutil.rmtree(self.folder / "consumer/build", ignore_errors=True)
        self.execute(
            "cmake", "-S", "consumer", "-B", "consumer/build", f"-DCMAKE_PREFIX_PATH={prefix}"
        )
        self.execute("cmake", "--build", "consumer/build")
        self.assertEqual(self.execute("consumer/build/consumer").stdout, "2\n")
        self.environment["PKG_CONFIG_PATH"] = str(next(prefix.rglob("pkgconfig")))
        flags = self.execute("pkg-config", "--cflags", "--libs", "sharkfuzz").stdout.split()
        self.execute("cc", "consumer/main.c", *flags, "-o", "direct")
        self.assertEqual(self.execute("./direct").stdout, "2\n")
