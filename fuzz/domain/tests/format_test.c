/* The parser of formats, and drafts from samples. */
#include <string.h>

#include "domain/format/draft.h"
#include "domain/format/format.h"
#include "unit.h"

static struct format format;

static void expect_slip(const char *text, const char *message) {
    struct error error = {""};
    assert_false(parse_format(text, "f", &format, &error));
    if (!strstr(error.text, message))
        assert_string_equal(error.text, message);
}

static void a_slip_gets_its_place_and_cause(void **state) {
    static const char *const slips[][2] = {
        {"n:1..9\na[m]:1..9", "f:2:3: at `m]:1..9`: m has no value yet"},
        {"n:9..1", "f:1:3: at `9..1`: this range is empty"},
        {"n:1..", "expected a number or a name"},
        {"n:1..1,000", "numbers have no commas"},
        {"n:1..1e19", "must fit 64 bits"},
        {"n:1..9 m:1..2n", "for a product, write *"},
        {"n:1..9; n times { a:1..9", "expected `}`"},
        {"n:1..9 }", "no block is open"},
        {"n:1..9; n { a:1..9 }", "expected `times`"},
        {"n:1..9; n times { }", "is empty"},
        {"s:/[a-z]{3}", "not closed"},
        {"s:/\\d+/", "no such class"},
        {"s:/(ab)+/", "has no groups"},
        {"s:/[z-a]/", "runs backwards"},
        {"s:/a+/ n:1..s", "not a text"},
        {"s:/a+/ sorted", "`sorted` does not apply"},
        {"a[3]:1..9 b:1..a", "a row needs an index"},
        {"x:0.0..1.0 where x > 0", "a real number cannot"},
        {"n:1..9; graph(n, n) acyclic", "must be directed"},
        {"n:1..10^19", "must fit 64 bits"},
        {"p:permutation", "is a row"},
        {"2 inline distinct { a:1..9 }", "`distinct` does not apply"},
        {"a[2][2]:1..9 where a[1][1] > 1", "only a row or a text has an index"},
        {"n:1..9 where count(n, \"1\") > 0", "count() takes a text"},
        {"# nothing", "has no value"},
        {"draft\nn:1..9", "this is a guess"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        expect_slip(slips[i][0], slips[i][1]);
}

static void size_and_depth_have_limits(void **state) {
    static const char *const pieces[][2] = {
        {"(", "nests at most"},           {"-", "nests at most"},
        {"1+", "at most 2048"},           {"1 a:", "at most 512"},
        {"1 if 1 { a:", "nests at most"}, {"                ", "16384 bytes"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        AUTO_BUFFER text = {0};
        buffer_add_text(&text, "n:");
        for (int times = 0; times < 1200; times++)
            buffer_add_text(&text, pieces[i][0]);
        expect_slip(text.data, pieces[i][1]);
    }
}

static void a_draft_has_the_samples_layout(void **state) {
    static const char *const cases[][3] = {
        {"3\n5 -1 2\n", "1\n700", "a:1..100\nrow2[a]:-1000..1000\n"},
        {"2 3\n.#.\n##.\n", "1 4\n....\n", "a:1..100 b:1..100\na times { a2:/[#.]{b}/ }\n"},
        {"1000000000000000000\n", "0\n", "a:0..1000000000000000000\n"},
        {"0.123456789012345\n", "7\n", "a:0.000000000..100.000000000\n"},
        {"3\n1 2\n2 3\n", "2\n1 2\n", "a:1..100\ntree(a)\n"},
        {"3\n1 2\n2 1\n", "2\n1 2\n", "a:1..100\na-1 times { a2:1..100 b2:1..100 }\n"},
        {"2\n1\n4\n3\n1 2 3\n", "1\n2\n0 1\n",
         "tests:1..1e4\ntests times {\n    a:1..100\n    row2[a]:0..100\n}\n"},
        {"1 2\n3 4\n0 0\n", "5 6\n0 0\n",
         "1..1e4 times {\n    a:1..100 b:1..100\n} until \"0 0\"\n"},
        {"4\npush 1\npop\npush 2\npush 3\n", "2\npop\npush 5\n",
         "a:1..100\na times { kind:\"push\"|\"pop\" if kind == \"push\" { b2:1..100 } }\n"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO_STRINGS samples = {0};
        AUTO_BUFFER draft = {0};
        struct error error;
        STRINGS_ADD(&samples, cases[i][0], cases[i][1]);
        assert_true(draft_format(&samples, NULL, &draft));
        assert_string_equal(strchr(draft.data, '\n') + 1, cases[i][2]);
        assert_true(parse_format(cases[i][2], "f", &format, &error));
        expect_slip(draft.data, "this is a guess");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_slip_gets_its_place_and_cause),
                                       cmocka_unit_test(size_and_depth_have_limits),
                                       cmocka_unit_test(a_draft_has_the_samples_layout)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
