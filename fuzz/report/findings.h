/* Findings and campaign summaries, for people and as JSON. */
#ifndef SHARKFUZZ_REPORT_FINDINGS_H
#define SHARKFUZZ_REPORT_FINDINGS_H

#include "base/json.h"
#include "engine/campaign.h"
#include "engine/finding.h"

/* text.c */
void print_finding(const struct finding *finding);
void print_finding_briefly(const struct finding *finding); /* on one line */
void print_tally(const struct problem *problem, const struct tally *tally);
void show_tally(const struct problem *problem, const struct tally *tally); /* as live progress */

/* The finding without colour or wrapping. The caller frees it. */
char *finding_text(const struct finding *finding);

/* json.c. The report has "cases" and "findings", and commands add their own keys. */
json_t *report_json(uint64_t cases, const struct findings *findings);
json_t *tally_json(const struct problem *problem, const struct tally *tally);

#endif
