#include <string.h>

#include "mutation/edits.h"
#include "run/languages/languages.h"
#include "run/scratch.h"
#include "unit.h"

struct example {
    const char *name, *slip, *part_of_fix;
};

#define CPP_FRAME                                                                                  \
    "#define SIDE 9\n"                                                                             \
    "struct Point { int x, y; } p;\n"                                                              \
    "struct List { int size(); void clear(); } lists[4];\n"                                        \
    "int n, x, y, a[4][4], b[4]; bool done;\n"                                                     \
    "int scanf(const char *, ...), h(int); void f() {} void g(int, int), say(const char *);\n"     \
    "void count() { y++; }\n"                                                                      \
    "int main() { %s }\n"

static const struct example CPP[] = {
    {"sibling-operator", "n = x < y;", "x <= y"},
    {"mirrored-comparison", "n = x < y;", "x > y"},
    {"other-operator", "n = x + y;", "x * y"},
    {"look-alike-operator", "if (x & y) f();", "x && y"},
    {"one-zero-less", "n = 5000;", "n = 500;"},
    {"other-string", "say(\"a\"); say(\"b\");", "say(\"b\"); say(\"b\")"},
    {"as-the-answer", "say(\"-YSE-\");", "-YES-"},
    {"missing-deduction", "int m = 1; n = x;", "x - m"},
    {"drop-print", "int puts(const char *); f(); puts(\"x\");", "f();  }"},
    {"missing-else", "if (n) f();", "puts(\"YES\")"},
    {"move-in", "x = 0; while (n) { f(); }", "{ x = 0; f();"},
    {"missing-conversion", "n = x-y;", "x-(-y)"},
    {"missing-modulus", "x = y % n; y = x + 2;", "(x + 2) % n"},
    {"round-up", "n = x / y;", "(x + y - 1) / y"},
    {"missing-look-up", "n = x;", "n = b[x]"},
    {"combine-in-place", "n = x;", "n |= x"},
    {"equals-for-assignment", "if (n = 1) f();", "n == 1"},
    {"count-for-assignment", "n = 7;", "n += 1"},
    {"wider-arithmetic", "n = x * y;", "1LL * x * y"},
    {"drop-term", "n = x - 1;", "n = x;"},
    {"drop-condition", "if (x && y) f();", "if (x)"},
    {"add-brackets", "n = x + y * 2;", "(x + y) * 2"},
    {"regroup-condition", "if (n && x && y) f();", "(x || y)"},
    {"equality-for-bound", "if (n < 1) f();", "n == 0"},
    {"step-by-one", "n = x * 5;", "x + 1"},
    {"reverse-rotation", "n = (x + y) % 8;", "x - y + 8"},
    {"swap-operands", "n = x - y;", "y - x"},
    {"reverse-step", "n++;", "n--"},
    {"step-before-or-after", "x = n++;", "++n"},
    {"drop-negation", "if (!n) f();", "if (n)"},
    {"drop-address", "scanf(\"\", &n);", "\"\", n)"},
    {"swap-entries", "int t[] = {4, 9};", "{9, 4}"},
    {"swap-arguments", "g(x, y);", "g(y, x)"},
    {"swap-indices", "n = a[x][y];", "a[y][x]"},
    {"drop-call", "return(h)(x);", "return x;"},
    {"off-by-one", "n = 7;", "n = 8"},
    {"negate-entry", "int t[] = {4, 9};", "{-4, 9}"},
    {"constant-zero", "n = 7;", "n = 0"},
    {"constant-one", "n = 7;", "n = 1;"},
    {"off-by-two", "n = 7;", "n = 5"},
    {"one-more-zero", "n = 7;", "n = 70"},
    {"twice-the-constant", "n = 7;", "n = 14"},
    {"both-constants", "n = n / 100 * 100;", "n / 1000 * 1000"},
    {"other-modulus", "n %= 1000000007;", "998244353"},
    {"test-operand", "if (b[x] < 9) f();", "b[x] > 0"},
    {"test-parity", "if (x <= y) f();", "(x - y) % 2 == 0"},
    {"test-difference", "if (b[x] == b[y]) f();", "x != y"},
    {"start-low", "n = 0;", "n = -1000000000"},
    {"other-constant", "n = 7; x = 55;", "n = 55"},
    {"larger-array", "int t[30];", "t[300]"},
    {"other-format", "say(\"%d\");", "%lld"},
    {"word-of-the-answer", "say(\"Yes\");", "\"YES\""},
    {"missing-newline", "say(\"a\");", "\"a\\n\""},
    {"missing-space", "say(\"a\");", "\"a \""},
    {"near-character", "n = 'a';", "'A'"},
    {"other-character", "n = 'a'; x = '#';", "n = '#'"},
    {"opposite-word", "done = true;", "done = false"},
    {"other-name", "n = x;", "n = y"},
    {"other-name-throughout", "n = x * x;", "y * y"},
    {"other-subscript-twice", "n = b[x] * b[x] + x;", "b[y] * b[y] + x"},
    {"other-pair", "int nx = 0, ny = 0; n = a[x][y] + a[nx][ny];", "a[nx][ny] + a[nx][ny]"},
    {"variable-for-field", "n = p.x;", "n = x"},
    {"variable-for-value", "n = 7;", "n = x"},
    {"element-for-subscript", "n = b[0]; x = p.y;", "b[p.y]"},
    {"other-element", "n = x; y = b[1];", "n = b[1]"},
    {"plus-or-minus-one", "n = x;", "x + 1"},
    {"zero-for-value", "n = x;", "n = 0"},
    {"one-for-value", "n = x;", "n = 1"},
    {"double", "n = x;", "x * 2"},
    {"missing-term", "int k = 1; n = x;", "x + k"},
    {"missing-address", "scanf(\"%d\", n);", "&n"},
    {"negate-condition", "if (x < y) f();", "!(x < y)"},
    {"test-flag", "if (n) f();", "n && !done"},
    {"test-variable", "if (n) x = 1;", "n && x == 0"},
    {"test-cell", "if (x < y) n = a[x][y];", "a[x][y] == 0"},
    {"test-same-place", "int nx = 0, ny = 0; if (a[nx][ny]) n = a[x][y];", "!(nx == x && ny == y)"},
    {"test-other-variable-too", "if (x < 5) y = 0;", "x < 5 && y < 5"},
    {"compare-with-other", "if (n == 0) x = b[1];", "n != b[1]"},
    {"test-as-elsewhere", "if (x > 55) f(); if (n) f();", "n && x > 55"},
    {"repeat-for-twin", "n = a[x][y]; x += 7;", "y += 7"},
    {"missing-call", "g(h(1), 2); count(); say(\"\");", "f();"},
    {"repeat-statement", "g(4, 5); while (n) n--;", "n--; g(4, 5);"},
    {"missing-break", "while (n) { if (x) { f(); } }", "break;"},
    {"missing-return", "if (x) { f(); }", "return 0;"},
    {"clear-inner-collection", "n = lists[x].size();", "lists[x].clear()"},
    {"missing-reset", "n = 1; while (x) y += x--;", "y = 0; while"},
    {"reset-before-call", "n = 1; count();", "y = 0; count"},
    {"missing-count", "while (n < 5) { f(); }", "n += 1"},
    {"missing-record", "if (x > n) { f(); }", "n = x"},
    {"undo-mark", "b[x] = 1; f();", "b[x] = 0"},
    {"missing-store", "if (b[x]) { f(); }", "b[x] = 1"},
    {"set-flag", "f();", "done = true"},
    {"restore-element", "int old = b[x]; b[x] = 7; f();", "b[x] = old"},
    {"update-companion", "int best = 0, at = 0; if (n > best) { best = n; }", "at = n"},
    {"stray-semicolon", "if (n); f();", "if (n) f();"},
    {"drop-statement", "f(); n = 1; x = 2;", "f();  x = 2;"},
    {"break-or-continue", "while (n) break;", "continue"},
    {"return-for-jump", "while (n) break;", "return;"},
    {"if-or-while", "if (n) n--;", "while (n)"},
    {"jump-for-return", "while (n) return 1;", "break;"},
    {"else-before-if", "if (n) f(); if (x) f();", "else if (x)"},
    {"else-before-statement", "if (n) f(); x = 1;", "else x = 1"},
    {"drop-else", "if (n) f(); else x = 1;", "f(); x = 1;"},
    {"shift-loop", "for (int i = 0; i < n; i++) f();", "i = 1; i <= n"},
    {"reverse-loop", "for (int i = 1; i < n; i++) f();", "i = n - 1; i >= 1; i--)"},
    {"move-along", "n = 1; x = 2;", "x = 2; n = 1;"},
    {"move-out", "while (n) { n--; f(); }", "} f();"},
    {"wider-integer", "int k;", "long long k"},
    {"wider-type", "float k;", "double k"},
    {"macro-constant", "n = SIDE;", "SIDE 10"},
    {"missing-first-value", "int k, l;", "k = 0, l = 0;"},
    {"reference-or-copy", "Point q = p; q.x = 1;", "&q"},
};

static const struct example JAVA[] = {
    {"compare-contents", "if (a[0] == a[1]) return;", "a[0].equals(a[1])"},
    {"take-a-part", "a[0] = a[1].substring(5);", "substring(0, 5)"},
    {"print-a-variable", "System.out.println();", "println(a)"}};

static const struct example PYTHON[] = {
    {"print-otherwise", "print([n])", "print(*[n])"},
    {"answer-for-variable", "m = []\nm.append(n)", "m.append(\"YES\")"},
    {"use-the-result", "abs(n)", "n = abs(n)"},
    {"keep-the-best", "for i in range(9): n = i + 1", "n = max(n, i + 1)"},
    {"drop-two-prints", "print(1)\nm = 1\nprint(2)\nn = 2", "n = 3\nm = 1\nn = 2"},
    {"test-each-constant", "m = n == 1 or 5 or 9", "n == 1 or n == 5 or n == 9"},
    {"test-size", "s = input()\nif s < 'b': n = 1", "len(s) == 6"},
    {"computed-as-elsewhere", "m = n // 2 + 1\nprint(n)", "print(n // 2)"},
    {"drop-argument", "print(f'{max(1, n)}')", "{max(n)}"},
    {"separate-rows", "g = [[0] * 2] * 3", "[[0] * 2 for _ in range(3)]"},
    {"missing-copy", "a = [1]\nb = a", "b = a[:]"},
    {"if-for-elif", "if n: n = 1\nelif n: n = 2", "\nif n: n = 2"},
    {"shift-range", "for i in range(n): print(i)", "range(1, n + 1)"},
};

static bool offers(const struct program *program, const char *text, const struct example *example) {
    struct outline outline;
    struct edits edits = {
        .outline = &outline, .may_overflow = true, .printed = "YSE", .wanted = "YES"};
    struct error error;
    bool is_offered = false;
    strings_add(&edits.words, "YES");
    REQUIRE(outline_read(&outline, program, text, &error), "%s: %s\n", example->name, error.text);
    edits_find(&edits);
    for (const struct edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        g_autofree char *edited =
            edited_text(&outline, &(struct combination){.edits = {edit}, .count = 1});
        is_offered |= edited && strcmp(edit->maker->name, example->name) == 0 &&
                      strstr(edited, example->part_of_fix);
    }
    edits_free(&edits);
    outline_free(&outline);
    return is_offered;
}

static void expect_fixes(const char *path, const char *frame, const struct example *examples,
                         size_t count) {
    const struct program program = {.request = {.language = language_of(path)},
                                    .standard = "-std=gnu++17"};
    AUTO_BUFFER missed = {0};
    for (const struct example *example = examples; example < examples + count; example++) {
        const char *hole = strstr(frame, "%s");
        g_autofree char *text =
            format_text("%.*s%s%s", (int)(hole - frame), frame, example->slip, hole + 2);
        if (strstr(text, example->part_of_fix) || !offers(&program, text, example))
            buffer_format(&missed, "%s ", example->name);
    }
    assert_string_equal(buffer_text(&missed), "");
}

TEST(operators_mend_their_slips_in_cpp) {
    expect_fixes("a.cpp", CPP_FRAME, CPP, COUNT_OF(CPP));
}

TEST(operators_mend_their_slips_in_python) {
    expect_fixes("a.py", "n = 3\n%s\n", PYTHON, COUNT_OF(PYTHON));
}

TEST(operators_mend_their_slips_in_java) {
    expect_fixes("A.java", "class A { void f(String[] a) { %s } }", JAVA, COUNT_OF(JAVA));
}

TEST(numbers_are_read_however_they_are_written) {
    static const struct example in_java[] = {
        {"one-more-zero", "long n = 5_000_000_000L;", "n = 50000000000L;"},
        {"wider-integer", "var n = 0;", "long n = 0;"}};
    static const struct example in_cpp[] = {{"off-by-one", "n = 1'000LL;", "n = 1001LL;"}};
    static const struct example in_python[] = {{"off-by-one", "m = 200_000", "m = 200001"}};
    expect_fixes("A.java", "class A { void f() { %s } }", in_java, COUNT_OF(in_java));
    expect_fixes("a.cpp", CPP_FRAME, in_cpp, COUNT_OF(in_cpp));
    expect_fixes("a.py", "%s\n", in_python, COUNT_OF(in_python));
}

TEST(names_stay_in_their_lambda_or_namespace) {
    const struct program program = {.request = {.language = language_of("a.cpp")},
                                    .standard = "-std=gnu++17"};
    const char *text = "int outer = 1; namespace io { int inner = 2; }\n"
                       "int main() { int n = [](int k) { return k; }(1); return n; }";
    struct outline outline;
    struct error error;
    int globals = 0;
    REQUIRE(outline_read(&outline, &program, text, &error), "%s\n", error.text);
    assert_non_null(look_up(&outline, "k", 1, (int)(strstr(text, "return k") - text), false));
    assert_null(look_up(&outline, "k", 1, (int)(strstr(text, "return n") - text), false));
    FOR_PARTS (node, outline.nodes)
        globals += node->role == ROLE_GLOBAL;
    assert_int_equal(globals, 1);
    outline_free(&outline);
}

static int count_examples(const struct example *examples, size_t count, const char *name) {
    int found = 0;
    while (count-- > 0)
        found += strcmp(examples[count].name, name) == 0;
    return found;
}

TEST(every_operator_has_one_example) {
    size_t count = 0;
    for (; operator_at(count); count++) {
        const char *name = operator_at(count)->name;
        REQUIRE(count_examples(CPP, COUNT_OF(CPP), name) +
                        count_examples(PYTHON, COUNT_OF(PYTHON), name) +
                        count_examples(JAVA, COUNT_OF(JAVA), name) ==
                    1,
                "%s\n", name);
    }
    assert_int_equal(count, COUNT_OF(CPP) + COUNT_OF(PYTHON) + COUNT_OF(JAVA));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_mend_their_slips_in_cpp),
        cmocka_unit_test(operators_mend_their_slips_in_python),
        cmocka_unit_test(operators_mend_their_slips_in_java),
        cmocka_unit_test(numbers_are_read_however_they_are_written),
        cmocka_unit_test(names_stay_in_their_lambda_or_namespace),
        cmocka_unit_test(every_operator_has_one_example),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    scratch_close();
    return failures;
}
