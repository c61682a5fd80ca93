/* The .json file of a finding, which says what it takes to run it again. */
#ifndef SHARKFUZZ_STORE_METADATA_H
#define SHARKFUZZ_STORE_METADATA_H

#include "base/json.h"
#include "store/store.h"

/* The one beside an .in file; NULL, with no error text, if there is none. A key that is unknown,
 * missing or of the wrong type is an error. */
json_t *read_metadata(const char *input_path, struct error *error);

/* Whether a target's record is of diff. Its invocation then is the only way to run it. */
bool is_of_revisions(const json_t *target);

/* A path as a corpus keeps it, and back. Each gives NULL for NULL. */
json_t *path_record(const char *root, const char *path);
char *recorded_path(const char *root, const json_t *record);

/* The path of a problem's part that is no longer there, or NULL. The caller frees it. */
char *lost_part(const json_t *parts, const char *root);

/* Makes its paths fit another corpus, unless they lead somewhere from there already. */
void move_metadata(json_t *metadata, const char *from_root, const char *to_root);

/* A record, of a solution or a target, lists the builds that its finding holds for. A build is the
 * flags that can change what code does. `flags` ends with NULL, or is NULL. */
void add_build(json_t *record, char *const *flags);
bool has_build(const json_t *record, char *const *flags, struct error *difference);

/* Adds the builds and the solutions that only `other` has. Returns false, and changes nothing, if
 * it takes something else to see the other, which then needs files of its own. */
bool join_metadata(json_t *metadata, const json_t *other);

#endif
