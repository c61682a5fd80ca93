/* Tells a coverage-guided engine which features a case reaches. */
#ifndef SHARKFUZZ_FEEDBACK_H
#define SHARKFUZZ_FEEDBACK_H

#include "problems/cases.h"

void report_features(const struct problem *problem, const struct test_case *input);

#endif
