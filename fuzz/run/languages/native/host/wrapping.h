/* The linker sends each call of a symbol in hosts.c's list to its wrapper first. */
#ifndef SHARKFUZZ_WRAPPING_H
#define SHARKFUZZ_WRAPPING_H

#define WRAPPER(type, name, symbol, ...)                                                           \
    type name(__VA_ARGS__) __asm__("__wrap_" symbol);                                              \
    type name(__VA_ARGS__)
#define REAL(symbol) __asm__("__real_" symbol)

#endif
