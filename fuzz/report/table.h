/* The table of several solutions. */
#ifndef SHARKFUZZ_REPORT_TABLE_H
#define SHARKFUZZ_REPORT_TABLE_H

#include "base/json.h"
#include "check/check.h"

/* Writes one for each solution into the plan's folder, if it has one. Of a package's own, only
 * those with a finding get one. */
void write_reports(const struct check *check);

void print_table(const struct check *check);
json_t *table_json(const struct check *check);

#endif
