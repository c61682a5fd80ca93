"""Files as people save them give the same answer, and invalid ones say what is wrong."""
from support import ADULT, WIZARD, Case


class AcceptedInput(Case):
    def test_every_form_gives_the_same_answer(self):
        for text in (WIZARD, ADULT):
            forms = {
                "crlf": text.replace("\n", "\r\n").encode(),
                "cr": text.replace("\n", "\r").encode(),
                "bom": text.encode("utf-8-sig"),
                "powershell": text.replace("\n", "\r\n").encode("utf-16"),
                "tabs": text.replace(" ", "\t").encode(),
                "no-break spaces": text.replace(" ", "\u00a0").encode(),
                "blank lines": ("\n" + text.replace("\n", " \n\n")).encode(),
                "one line": " ".join(text.split()).encode(),
                "heading": ("예제 입력 1 복사\n" + text).encode(),
                "heading in cp949": ("예제 입력 1\r\n\r\n" + text).encode("cp949"),
                "title with a number": ("23290번: 마법사 상어와 복제\n" + text).encode(),
                "full-width digits": text.translate(
                    {48 + i: 0xFF10 + i for i in range(10)}
                ).encode(),
                "heading and one line": ("Input 2:\n" + " ".join(text.split())).encode(),
            }
            for name, contents in forms.items():
                with self.subTest(name):
                    self.assertEqual(
                        self.sharkfuzz("solve", self.write("a", contents)).stdout, "2\n"
                    )


class RejectedInput(Case):
    def expect(self, text, *parts, problem=()):
        result = self.sharkfuzz("solve", *problem, self.write("case.in", text), status=2)
        self.assertEqual(result.stdout, "")
        for part in parts:
            self.assertIn(part, result.stderr)

    def test_empty(self):
        self.expect(" \n", "case.in:1:", "empty")

    def test_an_encoding_that_would_have_to_be_guessed(self):
        self.expect(WIZARD.encode("utf-16-be"), "case.in:", "no byte-order mark")
        self.expect(WIZARD.replace(" ", "\u00a0").encode("latin-1"), "case.in:", "UTF-8")

    def test_cut_off(self):
        self.expect(WIZARD[:-3], "case.in:4:", "ends before the shark's column")
        self.expect(ADULT[:-8], "case.in:12:", "ends before a priority of shark 2")

    def test_extra_numbers(self):
        self.expect(WIZARD + "\n7\n", "case.in:6:", "extra", '"7"')

    def test_out_of_range_and_huge(self):
        self.expect("1 1\n1 5 1\n1 1\n", "case.in:2:", "column of fish 1", "1 to 4")
        self.expect("1 18446744073709551617\n1 1 1\n1 1\n", "case.in:1:", "1 to 100")
        self.expect("1 1\n1 1 -1\n1 1\n", "case.in:2:", "direction of fish 1")

    def test_not_a_number(self):
        self.expect("1 1\n1 1.5 1\n1 1\n", "case.in:2:", '"1.5"')
        self.expect("1 1\n1 \x1b[2J 1\n1 1\n", '"\ufffd[2J"')

    def test_repeated_and_missing_ids(self):
        self.expect(ADULT.replace("0 0 2", "0 0 1"), "case.in:4:", "shark 1 is on the board twice")
        self.expect(ADULT.replace("0 0 2", "0 0 0"), "case.in:4:", "shark 2 is missing")

    def test_priorities_that_are_no_permutation(self):
        self.expect(ADULT.replace("4 2 1 3", "4 2 1 4"), "case.in:7:", "no permutation")

    def test_boxed_in(self):
        self.expect(
            "2 3 1\n2 0\n1 3\n1 1 1\n" + "1 2 3 4\n" * 12, "case.in:3:", "shark 1 is boxed in"
        )

    def test_too_many_fish(self):
        self.expect(
            "4 90\n1 2 7\n2 2 3\n1 2 6\n4 1 6\n2 1\n", "case.in:1:", "1,000,000", "round 27"
        )

    def test_the_wrong_problem(self):
        self.expect(WIZARD, "M (the number of sharks)", problem=["adult-shark"])

    def test_a_large_file_is_refused_without_reading_it_all(self):
        self.assertIn("1 MiB", self.sharkfuzz("solve", "/dev/zero", status=2).stderr)

    def test_a_bad_file_does_not_hide_the_others(self):
        result = self.sharkfuzz("solve", "absent", self.write("a", WIZARD), status=2)
        self.assertEqual(result.stdout, "2\n")
        self.assertIn("absent: No such file", result.stderr)
