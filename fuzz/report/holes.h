/* What an audit has found. */
#ifndef SHARKFUZZ_REPORT_HOLES_H
#define SHARKFUZZ_REPORT_HOLES_H

#include "audit/audit.h"
#include "base/json.h"
#include "report/junit.h"

void print_audit(const struct audit *audit);
json_t *audit_json(const struct audit *audit);
void junit_add_audit(struct junit *suite, const struct audit *audit);

#endif
