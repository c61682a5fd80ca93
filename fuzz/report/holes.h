/* What an audit has found. */
#ifndef SHARKFUZZ_REPORT_HOLES_H
#define SHARKFUZZ_REPORT_HOLES_H

#include "audit/audit.h"
#include "base/json.h"

void print_audit(const struct audit *audit, bool lists_idle_tests);
json_t *audit_json(const struct audit *audit);

#endif
