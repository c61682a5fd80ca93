/* Findings and campaign summaries, for people and as JSON. */
#ifndef SHARKFUZZ_REPORT_FINDINGS_H
#define SHARKFUZZ_REPORT_FINDINGS_H

#include "base/json.h"
#include "search/campaign/campaign.h"
#include "search/ledger.h"
#include "search/triage/finding.h"

/* text.c */
void print_finding(const struct finding *finding);
void print_finding_briefly(const struct finding *finding); /* on one line */
void print_explanation(const struct finding *finding);     /* its suspects and its fix */

/* The finding without colour or wrapping. The caller frees it. */
char *finding_text(const struct finding *finding);

/* tally.c */
void print_tally(const struct campaign_plan *plan, const struct entry *entry);
void show_tally(const struct campaign_plan *plan, const struct tally *tally); /* as live progress */
json_t *tally_json(const struct campaign_plan *plan, const struct tally *tally);

/* coverage.c: of the C targets in this program, from a campaign's map. */
json_t *coverage_json(const uint8_t *covered, const struct strings *unmeasured, bool lists_lines);
void print_coverage(const json_t *coverage);

/* changes.c: of diff. `assumed` is a list of texts, or NULL. */
void print_target_of_diff(const char *title, const struct entry *entry, const json_t *assumed);
void print_change(const json_t *change);

/* json.c */
json_t *finding_json(const struct finding *finding);
json_t *feature_names(const struct problem *problem, feature_set features);

#endif
