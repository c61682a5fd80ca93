"""diff draws arguments for each kind of signature, and compares each kind of result."""
import shutil

from revisions import DiffCase

HEAD = """#include <assert.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum mode { PLAIN = 3, FANCY = 700 };
struct point { char tag; double x; short cells[2]; };
struct node { struct node *next; int *value; };
int total;
"""

# Each alters what its function does.
SLIPS = {
    "scalar": ("int scalar(long a, _Bool b) { return b && a > 70000; }", ">", ">="),
    "real": ("float real(float x) { return x < 2 ? x : 2; }", "< 2", "< 1.5f"),
    "choice": ("int choice(enum mode m) { return m == FANCY; }", "m == FANCY", "0"),
    "string": ('int string(const char *s) { return !strncmp(s, "magic", 5); }', "5", "4"),
    "after": ("int after(const int *a, size_t n) { return n > 2 && a[2] < 0; }", "[2]", "[1]"),
    "before": ("int before(int len, const char *a) { return len && a[len - 1]; }", "len - 1", "0"),
    "ends": ("long ends(const char *p, const char *end) { return end - p; }", "- p", "> p"),
    "output": ("void output(char *out, const char *s) { strcpy(out, s); }", "strcpy", "sprintf"),
    "in_place": ("void in_place(short *a, int n) { if (n) a[n / 2] = 1; }", "n / 2", "0"),
    "matrix": ("int matrix(const int m[2][3]) { return m[1][2]; }", "[1][2];", "[1][1];"),
    "fields": ("void fields(struct point *p) { p->cells[1] = p->tag; }", "[1]", "[0]"),
    "by_value": ("struct point by_value(struct point p) { p.x /= 2; return p; }", "2", "3"),
    "offset": ("char *offset(const char *s) { return strchr(s, 'a'); }", "strchr", "strrchr"),
    "heap": ("int *heap(int x) { int *p = malloc(9); p[0] = p[1] = x; return p; }", "] = x", "]=0"),
    "cursor": ("void cursor(const char **s) { *s += **s == ' '; }", "' '", "'x'"),
    "global": ("void global(short x) { total += x; }", "+=", "="),
    "stateful": ("int stateful(void) { static int n; return n++ % 3; }", "3", "4"),
    "mask": ("unsigned mask(_Bool b) { return b ? 0xAAAAAAAA : 1; }", "0xAAAAAAAA", "0"),
    "table": ("const int *table(void) { static const int t[] = {1, 2}; return t; }", "2", "3"),
    "error": ("int error(void) { errno = EINVAL; return -1; }", "EINVAL", "ERANGE"),
    "linked": (
        "struct node *linked(void) { static int v = 4; static struct node a, b = {&a};\n"
        "  a.value = &v; return &b; }",
        "4",
        "5",
    ),
    "prints": ('void prints(int x) { if (x == 77) puts("a"); }', '"a"', '"b"'),
    "overreads": (
        "int overreads(const char *a, size_t len) { return len ? *a : 0; }",
        "len ?",
        "1?",
    ),
}

# None does.
REFACTORS = {
    "padding": (
        "struct point padding(int x) { struct point p; memset(&p, 1, sizeof p);\n"
        "  p.tag = p.x = p.cells[0] = p.cells[1] = x & 1; return p; }",
        "memset(&p, 1, sizeof p);",
        "",
    ),
    "unset": (
        "struct point unset(void) { struct point p; p.tag = 1; return p; }",
        "t p;",
        "t p = {0};",
    ),
    "slack": ("int *slack(int x) { int *p = malloc(4); *p = x; return p; }", "(4)", "(40)"),
    "address": ('void address(void) { static int a; printf("%p", &a); }', "c int", "c long"),
    "random_": ("int random_(void) { return rand() % 7; }", "7", "(3 + 4)"),
    "lines": ('void lines(int x) { printf("%d", __LINE__ + !x); }', "!x", "\n(x == 0)"),
    "named": ("void named(void) { puts(__FILE__); }", "puts(", 'printf("%s\\n", '),
    "endless": ("int endless(int x) { while (x == 5); return x; }", "x == 5", "0"),
    "deep": ("int deep(int n) { return n > 0 ? deep(n - 1) : 0; }", "deep(n - 1)", "0"),
    "asserts": ("int asserts(int x) { assert(x & 1); return x & 1; }", "return x & 1", "return 1"),
    "exits": ("int exits(int x) { if (x & 1) exit(2); return x & 1; }", "return x & 1", "return 0"),
    "in_libc": (
        "int in_libc(const char *s, size_t len) { return len == 1 ? strlen(s) : 0; }",
        "strlen(s)",
        "0",
    ),
    "lazy": (
        "int lazy(int x) { static int t[2], is_made;\n"
        "  if (!is_made) { is_made = 1; t[0] = 9 / (x & 3); t[0] = t[1] = 4; } return t[x & 1]; }",
        "t[x & 1]",
        "4",
    ),
    "key": ("int key(const uint8_t *k) { return k[0] ? 0 : 0 * k[15]; }", "k[0] ? 0 :", ""),
}

STACK = """typedef struct stack stack;
stack *stack_new(void);
void stack_push(stack *s, int value);
int stack_top(const stack *s), stack_size(const stack *s);
void stack_free(stack *s);
"""
STACK_CODE = """#include <stdlib.h>
#include "stack.h"
struct stack { int count, room, *items; };
stack *stack_new(void) { return calloc(1, sizeof(stack)); }
static void make_room(stack *s) {
    s->room = s->room + 4;
    s->items = realloc(s->items, s->room * sizeof(int));
}
void stack_push(stack *s, int value) {
    if (s->count == s->room)
        make_room(s);
    s->items[s->count++] = value;
}
int stack_top(const stack *s) { return s->count ? s->items[s->count - 1] : 0; }
int stack_size(const stack *s) { return s->count; }
void stack_free(stack *s) { free(s->items); free(s); }
"""


class Signatures(DiffCase):
    def test_each_slip_is_found_and_its_test_fails_only_on_the_new_side(self):
        report = self.diff_pairs(HEAD, SLIPS, status=1)
        self.assertEqual(self.standings(report), dict.fromkeys(SLIPS, "failed"))
        findings = {finding["problem"]: finding for finding in reversed(report["findings"])}
        self.assertEqual(findings["scalar"]["input"], "a = 70000\nb = 1\n")
        self.assertEqual((findings["scalar"]["expected"], findings["scalar"]["actual"]), ("0", "1"))
        self.assertEqual(findings["overreads"]["kind"], "crash")
        self.assertIsNone(findings.pop("prints")["test"])

        tests = "".join(finding["test"] for finding in findings.values())
        calls = "".join(f'if (!strcmp(v[1], "{name}")) test_{name}();\n' for name in findings)
        self.environment["ASAN_OPTIONS"] = "detect_leaks=0"
        for side in ("old", "new"):
            self.write("t.c", f'#include "{side}.c"\n{tests}int main(int c, char **v) {{{calls}}}')
            self.execute("clang", "-w", "-fsanitize=address", "t.c", "-lm", "-o", side)
            for name in findings:
                status = self.execute(f"./{side}", name, status=None).returncode
                self.assertEqual(status != 0, side == "new", (name, findings[name]["test"]))

        count = len(self.files("sharkfuzz-findings/*/regressions/*.in"))
        shutil.move(self.folder / "old.c", self.folder / "kept")
        self.assertEqual(
            len(self.report("replay", "sharkfuzz-findings", status=1)["findings"]), count
        )
        shutil.move(self.folder / "kept", self.folder / "new.c")
        self.report("replay", "sharkfuzz-findings", status=0)

    def test_no_refactor_is_blamed(self):
        report = self.diff_pairs(HEAD, REFACTORS, status=0)
        self.assertEqual(self.standings(report), dict.fromkeys(REFACTORS, "passed"))
        drops = {entry["group"]: entry["dropped"] for entry in report["ledger"]}
        self.assertIn("too_long", drops["endless"])
        self.assertIn("old_fails", drops["asserts"])
        self.assertIn("old_fails", drops["in_libc"])

    def test_a_fault_of_the_old_side_alone_is_mended(self):
        ratio = {"ratio": ("int ratio(char a, char b) { return a / b; }", "a / b", "b ? a / b : 0")}
        self.assertGreater(self.diff_pairs("", ratio, status=0)["changes"][0]["mended"], 0)

    def test_reals_agree_only_within_a_tolerance(self):
        third = {"third": ("double third(short x) { return x / 3.0; }", "/ 3.0", "* (1 / 3.0)")}
        self.diff_pairs("", third, "--tolerance", 1e-12, status=0)
        self.diff_pairs("", third, status=1)

    def test_an_object_is_made_and_observed_by_its_functions(self):
        self.commit({"stack.h": STACK, "stack.c": STACK_CODE})
        self.edit("stack.c", "s->room + 4", "2 * s->room + 1")
        self.edit("stack.c", "int count, room", "int room, count")
        self.assertEqual(self.standings(self.diff("HEAD", status=0))["make_room"], "passed")
        self.git("checkout", ".")
        self.edit("stack.c", "++] = value", "++] = s->room > 8 ? 0 : value")
        report = self.diff("HEAD", status=1, cases=20000)
        self.assertEqual(self.standings(report), {"stack_push": "failed"})
        self.assertEqual(report["findings"][0]["suspects"][0]["line"], 12)

    def test_what_cannot_be_called_is_named(self):
        self.write("victim", "")
        pairs = {
            "callback": ("int callback(int (*f)(int)) { return f(1); }", "1", "2"),
            "removes": ('int removes(int x) { return x + remove("victim"); }', "+", "-"),
            "cleans": (
                'static void rm(int *p) { remove("victim"); }\n'
                "int cleans(void) { int x __attribute__((cleanup(rm))) = 1; return x; }",
                "1",
                "2",
            ),
            "hidden": ("int hidden(void) { return 1; }", "int", "static int"),
            "plug": (
                "static int plug(void) { return 1; } int (*const ops)(void) = plug;",
                "1",
                "2",
            ),
            "early": (
                "__attribute__((constructor)) static void early(void) { total = 1; }",
                "1",
                "2",
            ),
            "names": ("char **names(void) { return calloc(1, 8); }", "1", "2"),
            "widened": ("int widened(int x) { return x; }", "int x", "long x"),
            "gone": ("int gone(void) { return 1; }", "int gone(void) { return 1; }", ""),
            "rare": (
                "int rare(double x) {\nif (x != x && x == x)\nreturn 1;\nreturn 0; }",
                "1",
                "2",
            ),
        }
        report = self.diff_pairs(HEAD, pairs, status=2)
        self.assertEqual(self.standings(report), dict.fromkeys(pairs, "skipped"))
        for words in ("`f`", "leads to remove", "signature", "removed", "reached its change"):
            self.assertIn(words, "".join(report["errors"]))
        self.assertTrue(self.files("victim"))
