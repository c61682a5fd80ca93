/* What every part of the harness needs: memory, errors, time and hashes. */
#ifndef SHARKFUZZ_BASE_BASE_H
#define SHARKFUZZ_BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(__typeof__(*(array))))
#define EXPORTED __attribute__((visibility("default")))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Of a process that cannot go on. A command's own status comes from search/ledger.h. */
enum { EXIT_TROUBLE = 2 };

struct error {
    char text[8192];
};

/* To a question that may fail: TROUBLE comes with an error. */
enum reply { REPLY_NO, REPLY_YES, REPLY_TROUBLE };

/* Fills in the error and returns false. */
PRINTF_LIKE(2) bool fail(struct error *error, const char *format, ...);

/* For a machine that is out of memory, processes or files: names errno and exits with 2. */
_Noreturn void die(const char *action);

/* These return zeroed memory or die. Shared memory stays shared across fork. */
__attribute__((returns_nonnull)) void *allocate(size_t size);
__attribute__((returns_nonnull)) void *allocate_shared(size_t size);
void free_shared(void *memory, size_t size);

/* Shared memory that another program can map too, through the descriptor. */
__attribute__((returns_nonnull)) void *allocate_shared_file(size_t size, int *fd);
__attribute__((returns_nonnull)) void *map_shared_file(int fd, size_t size);

__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t size);

/* A new string, which the caller frees. */
PRINTF_LIKE(1) __attribute__((returns_nonnull)) char *format_text(const char *format, ...);

/* Like snprintf, for text that may be cut short. */
PRINTF_LIKE(3) void format_into(char *text, size_t size, const char *format, ...);
#define SET_TEXT(array, ...) format_into(array, sizeof(array), __VA_ARGS__)

/* Monotonic. */
double seconds_now(void);

/* XXH3, the same on every machine and in every release: corpus names depend on it. */
uint64_t hash_bytes(const void *bytes, size_t size);

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline uint64_t magnitude(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

/* Makes room for one more item in an array that has only ever grown through this. */
__attribute__((returns_nonnull)) void *grow(void *items, size_t count, size_t item_size);

/* Numbers the runs of half of `count` items, then of a quarter, and so on down to single ones, each
 * from the back. Returns the length of run `index`, or 0 if there are not that many. */
int nth_run(int count, int index, int *first);

/* A time that never comes. */
#define FOR_EVER 1e18

#endif
