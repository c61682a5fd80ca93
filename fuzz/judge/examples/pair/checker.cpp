#include "testlib.h"

int main(int argc, char *argv[]) {
    registerTestlibCmd(argc, argv);
    int count = inf.readInt();
    int target = inf.readInt();
    std::vector<int> numbers = inf.readInts(count);
    int first = ouf.readInt(1, count, "first");
    int second = ouf.readInt(1, count, "second");
    if (first == second)
        quitf(_wa, "place %d is used twice", first);
    if (numbers[first - 1] + numbers[second - 1] != target)
        quitf(_wa, "the sum is not %d", target);
    quitf(_ok, "a right pair");
}
