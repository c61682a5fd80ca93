/* Formats as the rest of the harness meets them: as validators that need no compiler. */
#ifndef SHARKFUZZ_DOMAIN_FORMAT_LANGUAGE_H
#define SHARKFUZZ_DOMAIN_FORMAT_LANGUAGE_H

#include "run/program.h"

/* A format is given as its text, or as the path of a file. */
bool is_format_text(const char *format);
struct program_request request_format(const char *format);

#endif
