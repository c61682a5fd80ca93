/* Reads a contest package into the parts of a problem: see docs/packages.md. */
#ifndef SHARKFUZZ_IMPORT_PACKAGE_PACKAGE_H
#define SHARKFUZZ_IMPORT_PACKAGE_PACKAGE_H

#include "judge/custom/request.h"

bool is_package(const char *folder);

/* Fills in the parts, whose folder is set, from the Kattis format or from Polygon's. */
bool read_package(struct problem_parts *parts, struct error *error);

/* It has no rules yet. The result lasts until the next is added. */
struct listing *add_listing(struct package *package, const char *path, const char *label);
void add_rule(struct listing *listing, struct rule rule); /* which takes over its tests */

#endif
