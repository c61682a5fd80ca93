/* A user's C target as a subject. Both sides run in this process, which is built with sanitizers.
 */
#ifndef SHARKFUZZ_JUDGE_TARGETS_H
#define SHARKFUZZ_JUDGE_TARGETS_H

#include "search/subject.h"

#define TARGET_SUBJECT "the target"

struct target_result;

/* How this program was built. A libFuzzer entry point goes by the first source. */
void note_targets_build(const char *source, char *const *flags);
struct subject target_subject(const struct problem *problem);
void take_target_result(const struct target_result *result, struct outcome *outcome);

#endif
