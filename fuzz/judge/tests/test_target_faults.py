"""A campaign on C targets looks past what it knows, and stands in for libFuzzer."""
import shutil

from support import ROOT, Case

RUNTIME = ROOT / "fuzz/domain/target/runtime"
FORGETFUL = """#include <sharkfuzz/target.h>
#include <signal.h>
SF_TARGET(table) {
    static volatile int is_filled;
    sigset_t all;
    int n = sf_int("n", 0, 2);
    is_filled |= n == 0;
    sigfillset(&all);
    while (n == 2)
        sigprocmask(SIG_BLOCK, &all, 0);
    SF_CHECK(is_filled);
}"""

BEHIND = """#include <sharkfuzz/target.h>
#include <stdlib.h>
#include <string.h>
#define CODE __attribute__((noinline)) static
CODE int low(int n) {
    return n - (n == 15);
}
CODE int high(int n) {
    return n + (n > 500);
}
SF_TARGET(two_faults) {
    int n = sf_int("n", 0, 1000);
    SF_SAME(sf_pick("kernel", 2) ? high(n) : low(n), n);
}
SF_TARGET(one_fault) {
    int sum = 0;
    while (sf_more())
        sum += sf_int("n", 0, 9);
    SF_CHECK(sum < 30);
}
SF_TARGET(unaligned) {
    char *bytes = memset(aligned_alloc(8, 8), 0, 8);
    int *volatile place = (int *)(bytes + 1), word = *place;
    free(bytes);
    SF_SAME(high(sf_int("n", 0, 501)) < 502, !word);
}
SF_TARGET(over_read) {
    int n = sf_int("n", 0, 501);
    ((const volatile uint8_t *)sf_bytes("data", 1))[1];
    SF_SAME(high(n), n);
}
SF_TARGET(long_sequence) {
    int steps = 0;
    while (sf_more())
        steps++;
    SF_CHECK(steps / 2 * 2 < 4098);
}
SF_TARGET(dropped_memory) {
    void *volatile block = malloc(1 << 16);
    memset(block, 1, 1 << 16);
    sf_assume(sf_int("n", 0, 1 << 20) % 2);
    free(block);
    SF_CHECK(true);
}
SF_TARGET(searched_word) {
    SF_CHECK(!strstr(sf_string("text", 0, 30), "marmalade"));
}
SF_TARGET(balanced_leak) {
    static void *volatile cached, *volatile lost;
    free(cached);
    cached = NULL;
    *(sf_pick("leaks", 2) ? &lost : &cached) = malloc(8);
    lost = NULL;
    SF_CHECK(true);
}
SF_TARGET(failed_malloc) {
    volatile int *size = malloc(sizeof *size);
    void *volatile block = malloc(sf_pick("huge", 2) ? (size_t)1 << 50 : 1);
    if (block)
        *size = 1;
    SF_SAME(*size == 77, false);
    free(block);
    free((void *)size);
}"""

SCOPES = """#include <sharkfuzz/target.h>
#include <vector>
static int depth;
struct Scope {
    Scope() { depth++; }
    ~Scope() { SF_CHECK(--depth >= 0); }
};
static void assume_odd(int n) noexcept { sf_assume(n % 2); }
SF_TARGET(destructors) {
    Scope scope;
    std::vector<int> values(sf_int("n", 0, 200));
    sf_assume(values.size() % 2);
    SF_SAME(depth, 1);
}
SF_TARGET(failed_new) {
    try { std::vector<char> huge(sf_int("n", 1, 9) << 50); SF_CHECK(!huge.data()); }
    catch (const std::bad_alloc &) { SF_CHECK(true); }
}
SF_TARGET(in_noexcept) { assume_odd(sf_int("n", 0, 200)); SF_CHECK(true); }
SF_TARGET(in_a_try) {
    try { sf_assume(sf_int("n", 0, 200) % 2); } catch (...) { SF_CHECK(false); }
    SF_CHECK(true);
}"""

ENTRY = """#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static char **arguments;
static void *volatile kept;
__attribute__((constructor)) static void announce(void) { puts("loaded"); }
__attribute__((destructor)) static void leave(void) { puts("bye"); fflush(stdout); _exit(0); }
int LLVMFuzzerInitialize(int *count, char ***words) {
    arguments = *words;
    usleep(300000);
    if (access("data/here", F_OK) != 0 || chdir("data") != 0)
        abort();
    return 0;
}
static unsigned digest(const uint8_t *data, size_t size) {
    unsigned sum = 0;
    while (size--)
        sum = sum * 31 + *data++;
    return sum % 1000003;
}
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    abort();
#endif
    printf("%s %u\\n", arguments[0], size < 4 ? 0 : *(const unsigned *)data);
    if (size >= 9 && digest(data, 9) == digest((const uint8_t *)"open\\"\\x01\\\\up", 9))
        abort();
    if (size == 70000 && data[69999] == 'x')
        free(kept = malloc((size_t)3 << 30));
    return 0;
}"""

MUTATOR = """#include <stdint.h>
#include <stdlib.h>
#include <string.h>
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    size = 4 + LLVMFuzzerMutate(data + 4, size > 4 ? size - 4 : 0, room - 4);
    memcpy(data, "HEAD", 4);
    return size;
}
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    unsigned sum = 0;
    for (size_t i = 0; i < 4 && i < size; i++)
        sum = sum * 31 + data[i];
    if (size > 5 && sum * sum * sum == 2213344U * 2213344U * 2213344U &&
        data[4] == 'g' && data[5] == 'o')
        abort();
    return 0;
}"""


class TargetFaults(Case):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("clang") and shutil.which("afl-fuzz"), "clang and AFL++")

    def test_one_fault_hides_no_other(self):
        line = ("fuzz", self.write("t.c", BEHIND), "--seed", 1, "--jobs", 1, "--memory-limit", 64)
        report = self.report(*line, "--cases", 8 * 3000, "--target", "[!l]*", status=1)
        self.assertEqual(report["errors"], [])
        found = {}
        for finding in report["findings"]:
            found.setdefault(finding["problem"], []).append(finding)
        self.assertCountEqual(
            [finding["input"] for finding in found.pop("two_faults")],
            ["n = 15\nkernel = 0\n", "n = 501\nkernel = 1\n"],
        )
        self.assertIn("MemorySanitizer", found.pop("failed_malloc")[0]["detail"])
        self.assertEqual(
            {name: {finding["kind"] for finding in each} for name, each in found.items()},
            {
                "one_fault": {"wrong-answer"},
                "searched_word": {"wrong-answer"},
                "balanced_leak": {"crash"},
                "unaligned": {"crash", "wrong-answer"},
                "over_read": {"crash", "wrong-answer"},
            },
        )
        self.assertEqual(len(found["one_fault"]), 1)
        long = ("--target", "long*", "--cases", 200000, "--stop-on-finding", "--corpus", "long")
        self.assertEqual(
            self.report(*line, *long, status=1)["findings"][0]["input"].count("true"), 4098
        )
        engines = ("--engine", "all", "--target", "unaligned", "--corpus", "other")
        report = self.report(*line, *engines, "--cases", 1000, status=1)
        self.assertEqual(len({(f["engine"], f["kind"]) for f in report["findings"]}), 6)

    def test_a_dropped_case_runs_its_destructors(self):
        self.sharkfuzz("fuzz", self.write("t.cpp", SCOPES), "--cases", 900)

    def test_an_entry_point_runs_as_under_libfuzzer(self):
        self.write("data/here", "")
        self.write("t.c", ENTRY)
        line = ("fuzz", "t.c", "--seed", 1, "--jobs", 1, "--time-limit", 0.2)
        self.assertEqual(self.report(*line, "--cases", 300, "--engine", "all")["errors"], [])

        self.write("seeds/0a1b", "calm")
        self.write("seeds/deep/2c3d", "x" * 70000)
        [finding] = self.report("replay", "t.c", "seeds", status=1)["findings"]
        self.assertEqual((finding["kind"], finding["path"]), ("memory", "seeds/deep/2c3d"))
        self.assertIn(str(3 << 30), finding["detail"])
        self.sharkfuzz("replay", "t.c", "seeds", "--memory-limit", 4000)
        self.write("seeds/huge", "x" * 1000000)
        self.assertIn("seeds/huge", self.report(*line, "seeds", status=2)["error"])

        self.write("bad", '"fine"\nkey = "a\\qb"\n')
        self.assertIn("bad:2", self.report(*line, "--dict", "bad", status=2)["error"])

    def test_seeds_a_dictionary_and_a_prebuilt_entry_point(self):
        self.write("data/here", "")
        self.write("t.c", ENTRY.replace("usleep(300000);", ""))
        self.write("words", b'\xef\xbb\xbf# remark\r\n\r\nkey = "open\\"\\x01\\\\up"\r\n')
        self.write("seeds/opens", b'open"\x01\\up and more')
        self.execute("sh", "-c", "cc -c t.c && ar rc libt.a t.o")
        for source, *options in (("t.o", "seeds"), ("libt.a", "--dict", "words")):
            line = ("fuzz", source, *options, "--seed", 1, "--jobs", 1, "--cases", 500)
            [finding] = self.report(*line, status=1)["findings"]
            self.assertEqual(finding["input"], 'size = 9\ndata = "open\\x22\\x01\\x5cup"\n')
            self.assertTrue((self.folder / finding["path"]).exists())
        main = f"int main(void) {{ test_{finding['problem']}(); }}"
        self.write("pasted.c", finding["test"] + main)
        self.execute("sh", "-c", "cc -Wall -Wextra -Werror pasted.c t.o && ./a.out", status=134)

    def test_its_own_mutator_is_used_on_every_engine(self):
        line = ("fuzz", self.write("t.c", MUTATOR), "--seed", 1, "--jobs", 1, "--engine", "all")
        findings = self.report(*line, "--cases", 20000, status=1)["findings"]
        self.assertEqual([f["input"] for f in findings], 3 * ['size = 6\ndata = "HEADgo"\n'])

    def test_replay_gives_each_input_a_process_and_a_limit(self):
        self.write("t.c", FORGETFUL)
        self.execute("sh", "-c", f"cc -c -I{RUNTIME} t.c && ar rc libt.a t.o")
        paths = [self.write(f"inputs/{n}.in", f"n = {n}") for n in range(3)]
        report = self.report("replay", "libt.a", "inputs", "--time-limit", 0.2, status=1)
        self.assertEqual(
            [(finding["path"], finding["kind"]) for finding in report["findings"]],
            [(paths[1], "wrong-answer"), (paths[2], "timeout")],
        )

    def test_a_constructor_cannot_choose_the_status(self):
        head = "#include <sharkfuzz/target.h>\n#include <stdlib.h>\nSF_TARGET(a) { SF_CHECK(0); }"
        source = self.write("t.c", head + "__attribute__((constructor)) void f(void) { exit(0); }")
        self.assertIn("called exit", self.sharkfuzz("fuzz", source, status=2).stderr)
