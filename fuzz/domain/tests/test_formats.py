"""Formats make, check and shrink inputs. What they make is judged here, apart from them."""
import graphlib
import math
import re

from support import Case

LIST = "n:1..2e5 k:1..n; a[n]:-1e9..1e9"
NUMBERS = "rows = [list(map(int, line.split())) for line in open(0)]\n"


def parts_of(size, edges):
    leaders = list(range(size + 1))

    def leader(vertex):
        while leaders[vertex] != vertex:
            leaders[vertex] = vertex = leaders[leaders[vertex]]
        return vertex

    for one, other, *_ in edges:
        leaders[leader(one)] = leader(other)
    return len({leader(vertex) for vertex in range(1, size + 1)})


class Making(Case):
    def texts(self, format):
        inputs = self.report("gen", "--format", format, "--count", 70, "--seed", 1)["inputs"]
        self.assertEqual(len({each["input"] for each in inputs}), 70)
        return [each["input"] for each in inputs]

    def tables(self, format):
        return [
            [[int(token) for token in line.split(" ") if line] for line in text.splitlines()]
            for text in self.texts(format)
        ]

    def test_rows(self):
        tables = self.tables("n:0..3000 k:n..2*n; p[n]:1..n distinct; a[k]:-9..k sorted distinct")
        for (n, k), permutation, row in tables:
            self.assertEqual(sorted(permutation), list(range(1, n + 1)))
            self.assertEqual((sorted(set(row)), len(row)), (row, k))
            self.assertTrue(n <= k <= 2 * n and all(-9 <= value <= k for value in row))
        self.assertGreater(max(table[0][0] for table in tables), 1000)

    def test_trees_and_graphs(self):
        for (n,), *edges in self.tables("n:1..3000; tree(n) w:1..9"):
            self.assertEqual((len(edges), parts_of(n, edges)), (n - 1, 1))
            self.assertTrue(all(1 <= weight <= 9 for _, _, weight in edges))
        for (n, m), *edges in self.tables("n:1..300 m:0..2000; graph(n, m) connected"):
            pairs = {frozenset(edge) for edge in edges if len(set(edge)) == 2}
            self.assertEqual((len(edges), len(pairs), parts_of(n, edges)), (m, m, 1))
        for (n, m), *edges in self.tables("n:1..300 m:0..900; graph(n, m) directed acyclic from0"):
            order = graphlib.TopologicalSorter()
            for edge in edges:
                order.add(*edge)
            self.assertLessEqual(set(order.static_order()), set(range(n)))

    def test_conditions_are_met_at_size(self):
        format = "t:1..900; t times { a:1..1e3 b:1..1e3 where a != b }; where sum(a) <= 2e3"
        tables = self.tables(format)
        for (t,), *pairs in tables:
            self.assertTrue(len(pairs) == t and all(a != b for a, b in pairs))
            self.assertLessEqual(sum(a for a, _ in pairs), 2000)
        self.assertGreater(max(map(len, tables)), 300)
        for (_, total), row in self.tables("n:1..500 s:n..9*n; a[n]:1..9 where sum(a) == s"):
            self.assertEqual(sum(row), total)
        for _, *lines in self.tables("n:1..50; n times distinct i { x:1..20 y:1..i }"):
            self.assertEqual(len(set(map(tuple, lines))), len(lines))
            self.assertTrue(all(y <= i for i, (_, y) in enumerate(lines, 1)))

    def test_matrices_permutations_and_totals_of_each_test(self):
        for (n, m), *rows in self.tables("n:1..40 m:1..40; a[n][m]:permutation from0"):
            self.assertEqual([len(row) for row in rows], [m] * n)
            self.assertEqual(sorted(sum(rows, [])), list(range(n * m)))
        format = "t:1..50; t times { a[3]:0..10**3; where sum(a) == 2·10^3; b[9]:1..99; "
        for _, *rows in self.tables(
            format + "where max(b) == 70; x:1..1e9 y:1..x where gcd(x, y) ≤ 1 }"
        ):
            self.assertEqual({sum(row) for row in rows[::3]}, {2000})
            self.assertEqual({max(row) for row in rows[1::3]}, {70})
            self.assertEqual({math.gcd(*row) for row in rows[2::3]}, {1})

    def test_a_counter_has_a_sum_too(self):
        tables = self.tables("n:1..9; n times i { a:1..99 }; where sum(i) <= 6")
        self.assertEqual(max(table[0][0] for table in tables), 3)

    def test_a_sum_of_products(self):
        tables = self.tables("t:1..20; t times { n:1..99 m:1..99 }; where sum(n * m) <= 900")
        sums = [sum(n * m for n, m in pairs) for _, *pairs in tables]
        self.assertTrue(800 < max(sums) <= 900, sums)

    def test_grids_and_brackets_are_built_to_fit(self):
        format = 'n:30..90; n times i { g:/[.#SG]{n}/ where i != n or g[n] == "#" }; '
        texts = self.texts(format + 'where count(g, "S") == 1 and count(g, "G") == 1')
        for text in texts:
            self.assertEqual((text.count("S"), text.count("G"), text[-2]), (1, 1, "#"))
        self.assertGreater(len({text.count("\n", 0, text.index("S")) for text in texts}), 15)
        for text in self.texts(r"s:/[()\[\]]{2,300}/ balanced"):
            while "()" in text or "[]" in text:
                text = text.replace("()", "").replace("[]", "")
            self.assertEqual(text, "\n")

    def test_checktestdata_is_read_as_its_own_tool_reads_it(self):
        reference = self.write("a.py", "print(1)")
        for commands, valid, invalid in (
            ("FLOAT(-9, 9)", ("7.5", "-0", "1e-3"), ("07.5", "+7", "7.", ".5", "1e03")),
            ("FLOATP(0, 99, 1, 2)", ("9.02e+1",), ("90.2e0", "9")),
            ("INT(0, 9, a) ASSERT(!(a == 0) || a > 4)", ("1",), ("0", "5")),
            ("INT(0, 2^2^3)", ("64",), ("65",)),
            ('REGEX("N|E|NE")', ("NE", "N"), ("EN",)),
            (
                "REPI(i, 2, SPACE) INT(1, 9, x) IF(i > 0) ASSERT(x > y) END SET(y = x) END",
                ("1 2",),
                ("2 1",),
            ),
            ("REPI(i, 2, SPACE) FLOAT(0, 9, x[i]) END ASSERT(UNIQUE(x))", ("1.5 2",), ("2.0 2",)),
            ("INT(1, 10^18, a) SET(b = a * a) ASSERT(b % 7 == 1)", (10**18,), (10**17,)),
            ("INT(-9223372036854775808, 2^63 - 1)", (-(2**63),), (2**63,)),
        ):
            parts = (
                "solve",
                "--format",
                self.write("a.ctd", commands + " NEWLINE"),
                "--reference",
                reference,
                "-",
            )
            for text in valid + invalid:
                with self.subTest(commands=commands, text=text):
                    self.sharkfuzz(*parts, stdin=f"{text}\n", status=0 if text in valid else 2)

    def test_a_format_with_only_huge_inputs_says_so(self):
        error = self.sharkfuzz("gen", "--format", "a[1e9]:1..9", status=2).stderr
        self.assertIn("too large to make", error)

    def test_checktestdata(self):
        commands = """SET(most = 2^5) INT(1, most, n) SPACE REGEX("[ab]{2,4}", s) NEWLINE
            REPI(i, n)  # a comment
                INT(0, 40, x[i]) IF(x[i] % 2 == 1) SPACE FLOATP(0, 1, 1, 2) END NEWLINE
            END
            ASSERT(UNIQUE(x) && STRLEN(s) != 3) EOF
        """
        for text in self.texts(self.write("a.ctd", commands)):
            (n, word), *lines = (line.split(" ") for line in text.splitlines())
            self.assertRegex(word, "^([ab]{2}){1,2}$")
            self.assertTrue(1 <= int(n) == len({line[0] for line in lines}) == len(lines) <= 32)
            for x, *real in lines:
                self.assertRegex("".join(real), r"^(0\.\d\d?|1\.00?)$" if int(x) % 2 else "^$")

    def test_texts_reals_and_kinds(self):
        format = """m:1..30  # the width
            s:/[.#]{m}/ t:/[a-c ]{1,m}/
            0..40 times { op:"add"|"pop" if op == "add" { x:-1.50..1.50 fixed } } until "end"
        """
        for text in self.texts(format):
            m, rest = text.split("\n", 1)
            pattern = rf"[.#]{{{m}}} [a-c ]{{1,{m}}}\n(pop\n|add -?[01]\.\d\d\n){{0,40}}end\n"
            self.assertTrue(re.fullmatch(pattern, rest), text)

    def test_a_set_holds_bars_and_brackets_as_characters(self):
        texts = self.texts(r"s:/[|]a|[(][\]|]|b/ n:1..1e9")
        self.assertEqual({text.split()[0] for text in texts}, {"|a", "(]", "(|", "b"})

    def test_a_set_leaves_characters_for_what_follows_it(self):
        texts = self.texts("s:/[1-9][0-9]{0,5}0/")
        self.assertEqual({len(text) - 1 for text in texts}, set(range(2, 8)))
        for text in texts:
            self.assertRegex(text, r"^[1-9][0-9]{0,5}0\n$")
        solve = ("solve", "--format", "s:/[ab]{0,2}a[bc]{1,2}/")
        solve += ("--reference", self.write("a.py", "print(1)"))
        for text in ("ab", "aab", "babb", "baacb", "a", "bb", "bbbab", "abbb", "acab"):
            fits = re.fullmatch("[ab]{0,2}a[bc]{1,2}", text)
            self.sharkfuzz(*solve, stdin=text + "\n", status=0 if fits else 2)

    def test_a_named_class_may_open_a_set(self):
        for text in self.texts(self.write("a.ctd", 'REGEX("[[:alpha:]]{3}") NEWLINE')):
            self.assertRegex(text, r"^[A-Za-z]{3}\n$")


class Checking(Case):
    def test_an_input_that_does_not_fit_gets_the_place_and_the_cause(self):
        self.write("a.py", "print(1)")
        for format, text, message in (
            (LIST, "2 3\n1 1\n", 'line 1: expected k from 1 to 2, but found "3"'),
            (LIST, "2 1\n1\n", "line 2: expected a space"),
            ("a[3]:1..9 distinct", "1 2 1\n", "a must be distinct"),
            ("a[3]:1..9 sorted", "1 3 2\n", "2 follows 3"),
            ("tree(4)", "1 2\n2 3\n3 1\n", "not connected"),
            ("graph(3, 2)", "1 2\n2 1\n", "line 2: these two vertices have an edge already"),
            ("graph(3, 3) directed acyclic", "1 2\n2 3\n3 1\n", "has a cycle"),
            ("a[2]:1..9 where sum(a) < 5", "2 3\n", "does not hold: sum(a) < 5"),
            ('1..2 times { a:1..9 } until "0"', "1\n2\n3\n0\n", 'expected the line "0"'),
            ("a:-1|1..3", "0\n", 'expected a, but found "0"'),
        ):
            parts = ("--format", format, "--reference", "a.py", "--input", self.write("a.in", text))
            self.assertIn(message, self.report("check", "a.py", *parts, status=2)["error"])

    def test_a_format_that_nothing_fits_says_why(self):
        error = self.report("gen", "--format", "a:1..9 where a > 9", status=2)["error"]
        self.assertIn("does not hold: a > 9", error)

    def smallest(self, format, right, wrong):
        parts = ("--format", format, "--reference", self.write("right.py", right), "--seed", 1)
        report = self.report("check", self.write("a.py", wrong), *parts, "--time", 200, status=1)
        return report["findings"][0]["input"]

    def test_a_finding_is_shrunk_whole_and_replays_without_a_compiler(self):
        self.environment["SHARKFUZZ_CXX"] = self.environment["SHARKFUZZ_CC"] = "absent"
        degree = NUMBERS + "ends = sum(rows[1:], [])\nprint(max(map(ends.count, ends), default=0)"
        star = self.smallest("n:1..1e3; tree(n)", degree + ")", degree + " % 3)")
        self.assertEqual(star, "4\n1 2\n1 3\n1 4\n")
        self.sharkfuzz("replay", "sharkfuzz-findings", status=1)
        self.write("a.py", degree + ")")
        self.sharkfuzz("replay", "sharkfuzz-findings")

    def test_the_empty_word_is_drawn_and_read_again(self):
        for _ in range(2):
            self.assertEqual(
                self.smallest("s:/[ab]{0,2}/", "print(len(input()))", "print(len(input()) or 1)"),
                "\n",
            )

    def test_what_the_sources_mention_is_tried(self):
        rare = "print(input() == 'marmalade')"
        self.assertEqual(self.smallest("s:/[a-z]{1,20}/", rare, "print(False)"), "marmalade\n")
        rare = "print(int(input()) == 48271)"
        self.assertEqual(self.smallest("n:1..1e9", "print(False)", rare), "48271\n")
        rare = "print(int(input()[1:]) == 271828)"
        self.assertEqual(self.smallest("s:/A[0-9]{7}/", rare, "print(False)"), "A0271828\n")

    def test_without_a_reference_only_crashes_and_limits_are_found(self):
        check = ("check", "a.py", "--format", LIST, "--seed", 1, "--cases", 60, "--small")
        self.write("a.py", NUMBERS + "print(rows[1][0])")
        self.assertIn("No answer was checked", self.sharkfuzz(*check).stdout)
        self.write("a.py", NUMBERS + "print(rows[1][1])")
        [finding] = self.report(*check, status=1)["findings"]
        self.assertEqual((finding["kind"], finding["input"]), ("crash", "1 1\n0\n"))
        self.sharkfuzz("replay", "sharkfuzz-findings", status=1)
        self.write("a.py", "print(0)")
        self.sharkfuzz("replay", "sharkfuzz-findings")

    def test_a_draft_is_used_only_once_it_is_corrected(self):
        self.write("given/1.in", b"\xef\xbb\xbf3\r\n1 2 3 \r\n")
        self.write("given/2.in", "1\n5")
        self.sharkfuzz("init", "mine", "--input", "given")
        self.write("mine/correct.py", NUMBERS + "print(max(rows[1]))")
        check = ("check", "mine", self.write("a.py", NUMBERS + "print(rows[1][-1])"))
        self.assertIn("this is a guess", self.report(*check, status=2)["error"])
        draft = (self.folder / "mine/format.txt").read_text()
        self.write("mine/format.txt", draft.split("\n", 1)[1].replace("\n", "\r\n"))
        self.assertEqual(self.report(*check, status=1)["findings"][0]["input"], "2\n2 1\n")
        self.sharkfuzz("init", "mine", "--input", "given", status=2)
