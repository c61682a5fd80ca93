"""The search for the costliest input, and what it says of the cost."""
from support import Case

CLIMB_TO_THE_ROOT = """#include <stdio.h>
int parent[100001];
int main(void) {
    long n, total = 0;
    scanf("%ld", &n);
    for (int i = 2; i <= n; i++)
        scanf("%d", &parent[i]);
    for (int i = 1; i <= n; i++)
        for (int at = i; at > 1; at = parent[at]) total++;
    printf("%ld\\n", total);
}
"""


class Slow(Case):
    def test_a_shape_is_found_with_no_reference(self):
        format = "n:2..1e5; n-1 inline i { p:1..i }"
        options = ("--format", format, "--time", 60, "--time-limit", 0.3, "--seed", 1)
        options += ("--explain-time", 30)
        report = self.report("check", self.write("a.c", CLIMB_TO_THE_ROOT), *options, status=1)
        [finding] = report["findings"]
        self.assertEqual((finding["kind"], finding["cost"]["hottest_line"]), ("timeout", 9))
        self.assertAlmostEqual(finding["cost"]["power"], 2, delta=0.3)
        self.assertIn("Line 2: ", finding["cost"]["input"])
        self.assertIn("only crashes and limits", " ".join(report["notes"]))
