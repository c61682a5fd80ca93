// A wrong solution that passes the sample.
#include <algorithm>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = 0, ending_here = 0;
    for (int i = 0; i < n; i++) {
        long long number;
        std::cin >> number;
        ending_here = std::max(ending_here + number, number);
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
