/* The helper that says what one C file holds once it is preprocessed, by libclang.
 *
 *     index-clang ROOT SOURCE FLAG...
 *
 * It prints an object. Of the system's headers, it has only what the project's own files use.
 *
 *   errors     the compiler's messages, or ""
 *   files      {PATH: {hash, inclusions, skipped: [[FIRST, LAST]...]}}
 *   macros     {NAME: {file, first, last, text, is_expanded}}
 *   constants  {NAME: VALUE}, of enums
 *   records    {KEY: {file, is_union, fields: [{name, type}...]}}, of those that are complete
 *   items      {NAME: {declared_in, is_static, is_inline, is_hidden, is_variadic, is_constructor,
 * has_state, type, parameters: [{name, type}...],   where a function's type is its result file,
 * first, last, digest, uses}}      if it is defined
 *
 * A type is {kind, written, canonical, size, is_const}, and as they apply {is_signed, is_char,
 * alias, to, count, record, constants}. */
#ifndef SHARKFUZZ_DIFF_INDEX_CLANG_H
#define SHARKFUZZ_DIFF_INDEX_CLANG_H

#include <clang-c/Index.h>

#include "base/json.h"

/* Both dispose of the string. The first lasts for ever. */
const char *kept_text(CXString text);
json_t *text_json(CXString text);

const char *file_of(CXCursor cursor);

/* types_clang.c: adds to `records` those that the type leads to. */
json_t *type_json(CXType type, json_t *records);

#endif
