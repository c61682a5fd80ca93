/* The C files of a project, as each of two revisions has them once they are preprocessed.
 *
 * Both sides are built from the same paths with the same flags. The old one looks through a view,
 * an overlay of clang's that puts each altered file's old text in its place. */
#ifndef SHARKFUZZ_DIFF_PROJECT_H
#define SHARKFUZZ_DIFF_PROJECT_H

#include "base/json.h"
#include "import/revisions.h"
#include "run/languages/native/units.h"

enum side { NEW, OLD, SIDES };

struct source {
    struct unit unit;
    struct strings macros; /* that a header needs defined, to hold its code */
    bool is_vouched_for;   /* by the user or a database, so it has to compile */
    bool is_subject;       /* its changes are compared */
    json_t *index[SIDES];  /* see index_clang.h; NULL where the side lacks it */
};

/* Set those up to `jobs`, and leave the rest zero. */
struct project {
    struct revisions revisions;
    struct strings named; /* files and folders */
    struct units known;   /* of a database */
    struct strings flags; /* for every file; those that it takes are added */
    const char *folder;   /* for the view */
    bool is_always_read;  /* even if no file has been altered */
    int jobs;

    char *view; /* the flag that gives it */
    struct source *sources;
    size_t source_count;
    struct strings written_targets; /* the named files that hold targets */
    json_t *broken;                 /* {PATH: why it does not compile} */
    struct strings programs;        /* that were left out */
    struct strings lacking_flags;
};

bool project_open(struct project *project, struct error *error);
void project_close(struct project *project);

/* Those that a side's targets may be linked with. */
struct units units_of_side(const struct project *project, enum side side);

bool is_header(const char *path);

/* A test, an example or the like that the user has not named. */
bool is_auxiliary(const struct project *project, const char *path);
bool is_in_scope(const struct project *project, const char *path);

/* As reports name it. It lasts for ever. */
const char *short_path(const char *path);

/* The key of an index's files that leads to that one; or NULL. */
const char *spelling_in(const json_t *index, const char *path);

/* indexing.c: reads both sides of the sources from `first` on. */
bool index_sources(struct project *project, size_t first, struct error *error);

/* Its part of that name, such as "items", and in that the member. NULL if there is none. */
static inline json_t *look_up(const json_t *index, const char *part, const char *name) {
    return json_object_get(json_object_get(index, part), name);
}

static inline bool is_set(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static inline int number_at(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

#endif
