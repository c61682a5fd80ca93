/* From two revisions to a program of targets, and to the plan that tells that program what it owes.
 *
 * The plan is {changes, assumed, files, flags, has_users_targets}:
 *   changes     see changes.h
 *   assumed     {TARGET: [TEXT...]}
 *   files       {PATH: the source that it includes, or ""}, of the targets
 *   has_users_targets, which take the place of ours */
#ifndef SHARKFUZZ_DIFF_PLAN_H
#define SHARKFUZZ_DIFF_PLAN_H

#include "diff/changes.h"
#include "run/languages/native/hosts.h"

/* Writes the targets, and fills in the units and flags of the host, which borrows the project's. If
 * there is nothing to run, the plan has no files. Returns NULL if it fails. */
json_t *make_plan(struct project *project, const struct changes *changes, struct host_plan *host,
                  struct error *error);

/* A path that holds that text, and is the same for the same text. The caller frees it. */
char *keep_targets(const char *text, struct error *error);

#endif
