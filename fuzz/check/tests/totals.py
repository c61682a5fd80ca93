"""A tiny problem of one's own: add up the numbers on the second line."""
from support import Case

RIGHT = "input()\nprint(sum(map(int, input().split())))\n"
WRONG = "input()\nprint(sum(set(map(int, input().split()))))\n"
GENERATOR = """import random, sys
random.seed(sys.argv[-1])
count = random.randint(1, 6)
print(count)
print(*(random.randint(1, 9) for _ in range(count)))
"""
IN_C = """#include <stdio.h>
#include <stdlib.h>
%s
int main(void) {
    int count, number, total = 0;
    %s
    for (scanf("%%d", &count); count-- && scanf("%%d", &number);) total = ADD(total, number);
    printf("%%d\\n", total);
}
"""
ADD = "#define ADD(a, b) a + b"


class Totals(Case):
    def setUp(self):
        super().setUp()
        self.write("right.py", RIGHT)
        self.write("gen.py", GENERATOR)
        self.write("given/1.in", "3\n4 4 5\n")

    def check(self, source, *options, reference="right.py", status=0):
        """On the given input, unless the options name a source of inputs."""
        has_inputs = {"--generator", "--validator", "--input"} & set(options)
        parts = ("--reference", reference, *(() if has_inputs else ("--input", "given")))
        return self.report("check", source, "--seed", 1, *parts, *options, status=status)

    def error(self, source, *options, **keywords):
        report = self.check(source, *options, **keywords, status=2)
        self.assertFalse(report.get("findings"))
        return report["error"]

    def detail(self, source, *options, **keywords):
        return self.check(source, *options, **keywords, status=1)["findings"][-1]["detail"]
