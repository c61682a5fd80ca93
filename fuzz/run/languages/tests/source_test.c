#include <stdlib.h>

#include "run/languages/java/names.h"
#include "run/languages/languages.h"
#include "unit.h"

static void expect_java(const char *text, const char *file, const char *main_class) {
    const struct java_names names = find_java_names(text);
    assert_string_equal(names.file, file);
    assert_string_equal(names.main_class, main_class);
}

TEST(java_names_come_from_the_code_alone) {
    expect_java("class Solution { public static void main(String[] a) {} }", "Main", "Solution");
    expect_java("package a . b; /* public class No { */ public final class 상어 {\n"
                "String s = \"}\\\" class X {\"; char c = '{'; // }\n static void main() {} }",
                "상어", "a.b.상어");
    expect_java("class A { public class B { } static class C { void main() {} } }", "Main", "A$C");
    expect_java("class Test { void main() {} } public class P { void main() {} }", "P", "P");
    expect_java("}}} class", "Main", "");
}

static int opening_line(const char *text, bool is_python) {

    int line = 0;
    free(with_standard_streams(language_of(is_python ? "a.py" : "a.cpp"), text, &line));

    return line;
}

TEST(only_code_that_opens_a_named_file_is_blamed) {
    assert_int_equal(
        opening_line("// freopen(\"a\")\nint x;\nfreopen(\"a\", \"r\", stdin);", false), 3);
    assert_int_equal(opening_line("ifstream in(\"input.txt\");", false), 1);
    int line = 0;
    char *java =
        with_standard_streams(language_of("A.java"), "f(new FileReader(new File(\"in\")));", &line);
    assert_string_equal(java, "f(new FileReader(new File(\"/dev/stdin\")));");
    free(java);
    assert_int_equal(opening_line("# open('a')\n'''\nopen('b')\n'''\nopen(0).read()", true), 0);
    assert_int_equal(opening_line("x = 4 // 2\nsys.stdin = open('in.txt')", true), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(java_names_come_from_the_code_alone),
        cmocka_unit_test(only_code_that_opens_a_named_file_is_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
