/* What a Java source must be called and started as, before it can be compiled. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_JAVA_NAMES_H
#define SHARKFUZZ_RUN_LANGUAGES_JAVA_NAMES_H

#include <stdbool.h>
#include <stddef.h>

struct java_names {
    char file[256];        /* what the file must be called, without .java */
    char main_class[1024]; /* with its package; empty if there is none */
    bool has_classic_main; /* public static void main(String[]) */
    bool main_is_static, main_takes_arguments;
    bool is_compact, uses_io_class; /* as Java 25 allows: no class round main, and its IO */
    size_t body_start;              /* after the package and the imports */
};

struct java_names find_java_names(const char *code);

#endif
