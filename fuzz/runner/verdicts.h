/* Reads a verdict out of what a run left behind. */
#ifndef SHARKFUZZ_VERDICTS_H
#define SHARKFUZZ_VERDICTS_H

#include "runner/program.h"

/* output.c: compares standard output, by tokens, with `outcome->expected`. */
void judge_output(const struct buffer *output, unsigned mode, struct outcome *outcome);

/* crash.c: for a run that ended with a signal or a bad exit status. `source_name` may be NULL. */
void explain_crash(const struct run *run, const char *source_name, struct outcome *outcome);

/* crash.c: if a sanitized run holds a report, makes that the verdict. */
void apply_sanitizer_report(const struct run *run, const char *source_name,
                            struct outcome *outcome);

#endif
