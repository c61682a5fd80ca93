/* Ends a process that spends too much processor time in one call. */
#ifndef SHARKFUZZ_BASE_WATCHDOG_H
#define SHARKFUZZ_BASE_WATCHDOG_H

enum { EXIT_HUNG = 124, GENERATOR_MS = 2000 /* to make one case */ };

/* Until this is called, allowances cost one store and do nothing. */
void watchdog_start(void);

/* The process exits with EXIT_HUNG unless this is called again in time. */
void watchdog_allow(int milliseconds);

#endif
