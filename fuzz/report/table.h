/* The table of several solutions. */
#ifndef SHARKFUZZ_REPORT_TABLE_H
#define SHARKFUZZ_REPORT_TABLE_H

#include "base/json.h"
#include "check/check.h"

void print_table(const struct check *check);
json_t *table_json(const struct check *check);

#endif
