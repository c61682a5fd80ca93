"""A small Kattis package, whose answer is the largest of a row of numbers."""
from support import Case

READ = "input()\nrow = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(row))\n"
NEVER_NEGATIVE = READ + "print(max(row + [0]))\n"
# Every variable is set, so that no mutant lives or dies by what the stack held.
RIGHT_IN_C = """#include <stdio.h>
int main(void) {
    int n = 0, value = 0, best = -1000;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &value);
        if (value > best)
            best = value;
    }
    printf("%d\\n", best);
}
"""
CHECKTESTDATA = "INT(1, 50, n) NEWLINE\nREP(n, SPACE) INT(-10^3, 10^3) END NEWLINE\nEOF\n"


class PackageCase(Case):
    def setUp(self):
        super().setUp()
        self.write("p/problem.yaml", "name: Largest\n")
        self.write("p/input_validators/row.ctd", CHECKTESTDATA)
        self.write("p/submissions/accepted/loop.c", RIGHT_IN_C)
        self.add_test("sample/1", 3, 9, 4)
        self.add_test("secret/1", 3, 9, 4)

    def add_test(self, name, *row):
        self.write(f"p/data/{name}.in", f"{len(row)}\n{' '.join(map(str, row))}\n")
        self.write(f"p/data/{name}.ans", f"{max(row)}\n")

    def check(self, *arguments, status):
        return self.report("check", "p", "--seed", 1, "--cases", 80, *arguments, status=status)

    def rows(self, *arguments, status):
        rows = self.check(*arguments, status=status)["solutions"]
        return {row["subject"].split("/")[-1]: row for row in rows}
