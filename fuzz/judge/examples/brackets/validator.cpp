// Several strings a file, with a bound on their total length.
#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int cases = inf.readInt(1, 1000, "t");
    inf.readEoln();
    size_t total = 0;
    for (int i = 0; i < cases; i++) {
        total += inf.readToken("[\\(\\)]{1,5000}", "s").size();
        inf.readEoln();
    }
    ensuref(total <= 20000, "the strings are too long in all");
    inf.readEof();
}
