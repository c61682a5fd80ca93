/* A user's C target as a subject. Both sides run in this process, which is built with sanitizers.
 */
#ifndef SHARKFUZZ_JUDGE_TARGETS_H
#define SHARKFUZZ_JUDGE_TARGETS_H

#include "search/subject.h"

#define TARGET_SUBJECT "the target"

/* The sites of the crashes that a target's own buffers show. */
#define STRAY_WRITE "a write outside a buffer"
#define CLOBBERING "a write into a const input"

enum { USUAL_TARGET_SECONDS = 5, USUAL_TARGET_MB = 2048 };

struct comparison_made;
struct target_result;

/* What each target's subject gets, of how this program was built and is to be run. */
struct targets_setup {
    const char *first_source; /* which a libFuzzer entry point goes by */
    char *const *flags;
    double time_limit;
    long memory_bytes;
    void (*widen_path)(struct code_path *path);
    void (*add_invocation)(const struct subject *subject, struct json_t *record, const char *root);
};

void set_up_targets(struct targets_setup chosen);
struct subject target_subject(const struct problem *problem);
void take_target_result(const struct target_result *result, struct outcome *outcome);

/* Those that a run of any target has made under MODE_THOROUGH, up to one with no text. */
const struct comparison_made *comparisons_made(void);

#endif
