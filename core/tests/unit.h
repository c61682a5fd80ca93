/* cmocka, with the headers that it needs first. */
#ifndef SHARKFUZZ_UNIT_H
#define SHARKFUZZ_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#undef fail /* the harness has a function of that name */

#define TEST(name) static void name(void **state __attribute__((unused)))

#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            print_error(__VA_ARGS__);                                                              \
            mock_assert(0, #condition, __FILE__, __LINE__);                                        \
        }                                                                                          \
    } while (0)

#endif
