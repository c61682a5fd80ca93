/* The steps that build a user's targets. They run side by side, and are cached. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_NATIVE_HOST_STEPS_H
#define SHARKFUZZ_RUN_LANGUAGES_NATIVE_HOST_STEPS_H

#include "run/build.h"
#include "run/languages/native/hosts.h"

struct host_build {
    struct host_plan *plan;
    struct program program; /* for its folder and its messages */
    struct strings clang;
    char *library; /* the harness */
    struct build_step *steps;
    size_t started, finished;
    bool is_tolerant;       /* a step that fails only leaves no product */
    struct error tolerated; /* the first such failure */
};

/* How the units are compiled for one purpose. */
struct flavour {
    const char *suffix;
    const char *const *flags, *const *last_flags; /* before and after the user's */
    const char *const *own_flags;                 /* of one revision; may be NULL */
};

/* Its program needs a scratch folder. Close it whether or not this succeeds. */
bool host_build_open(struct host_build *build, struct error *error);
void host_build_close(struct host_build *build);

/* The file that stands for the unit in a link. The caller frees it. */
char *object_of(const struct host_build *build, size_t unit, const struct flavour *flavour);

/* Each of these may leave its step running. */
bool compile_unit(struct host_build *build, size_t unit, const struct flavour *flavour,
                  struct error *error);
/* `name` is one of the files of host/ or of the targets' runtime. `macro` is a flag, or NULL. */
bool compile_ours(struct host_build *build, const char *name, const struct flavour *flavour,
                  const char *macro, struct strings *objects, struct error *error);
bool link_program(struct host_build *build, const struct strings *compiler, const char *name,
                  const char *const *flags, const struct strings *objects, struct error *error);

bool finish_steps(struct host_build *build, struct error *error);

/* The objects of the taken units, with libraries last. */
void add_objects(const struct host_build *build, const struct flavour *flavour,
                 struct strings *objects);
bool has_cpp(const struct units *units);

/* sealing.c: adds one object for all that are taken, and the shared libraries among those. */
bool seal_objects(struct host_build *build, const struct flavour *flavour, struct strings *sealed,
                  struct error *error);

/* closure.c: compiles and takes the units that define what the taken ones lack. Unless it
 * `tries_all`, it compiles only those whose text looks as if it did. */
bool take_needed_units(struct host_build *build, const struct flavour *flavour, bool tries_all,
                       struct error *error);

#endif
