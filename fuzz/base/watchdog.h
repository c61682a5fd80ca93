/* Ends a process that spends too much time in one call, or too much memory. */
#ifndef SHARKFUZZ_BASE_WATCHDOG_H
#define SHARKFUZZ_BASE_WATCHDOG_H

#include <stdbool.h>

enum { EXIT_OUT_OF_MEMORY = 122, EXIT_ASLEEP = 123, EXIT_HUNG = 124 };
enum { GENERATOR_MS = 2000 /* to make one case */ };

/* Until this is called, allowances cost a few stores and do nothing. */
void watchdog_start(void);

/* The process exits with EXIT_HUNG unless this is called again within that processor time. */
void watchdog_allow(int milliseconds);

/* From now on it also exits with EXIT_ASLEEP once a call has slept for as long as it is allowed,
 * and with EXIT_OUT_OF_MEMORY once its peak has grown by so much since this was last called. It
 * does nothing if the watchdog has not been started. */
void watchdog_watch(long memory_bytes);

/* Holds the memory to its limit now. It is otherwise looked at a hundred times a second. */
void watchdog_check_memory(void);

/* Whether its peak is so high that it would hide much of what the next call uses. */
bool watchdog_is_worn(void);

#endif
