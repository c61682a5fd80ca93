/* What the files behind target.h give each other. */
#ifndef SHARKFUZZ_DOMAIN_TARGET_RUNTIME_RUNTIME_H
#define SHARKFUZZ_DOMAIN_TARGET_RUNTIME_RUNTIME_H

#include <stdio.h>

#include "draws.h"

/* run.c */
extern struct case_run {
    struct replay replay;
    struct drawn_case *made;
    struct ranks *ranks; /* or NULL */
    bool invents;
} case_run;

struct target_result *current_result(void);
__attribute__((format(printf, 1, 2))) void add_to_detail(const char *format, ...);

/* For a call that can mean nothing. */
#define REFUSE(...) (add_to_detail(__VA_ARGS__), end_case(CASE_REFUSED))

/* draws.c: for those who put the bytes in a buffer of their own. */
const struct choice *draw_bytes(const char *name, size_t size);

/* comparisons.c. The first returns false while the case is ending, when a destructor or a handler
 * may yet compare. */
bool reach(const char *text, enum sf_kind fast, enum sf_kind plain);
/* Whether they differ so as to end the case. If so, the result shows them. */
bool set_apart(const struct sf_number *fast, const struct sf_number *plain, size_t rule,
               double tolerance);
_Noreturn void differ(const char *file, int line, const char *text);
void compare_texts(const char *file, int line, const char *text, const char *fast,
                   size_t fast_length, const char *plain, size_t plain_length);

/* observations.c: the second is for a body that has run to its end. */
void start_observing(void);
void observe_the_rest(const char *file);
void stop_observing(void);

/* numbers.c. A type is an SF_TYPE. */
static inline size_t size_of_type(size_t type) {
    return type / SF_KINDS;
}

static inline enum sf_kind kind_of_type(size_t type) {
    return (enum sf_kind)(type % SF_KINDS);
}

struct sf_number load_number(size_t type, const void *place);
void show_number(struct sf_number number, char text[NUMBER_BYTES]);

/* buffers.c */
struct layout {
    size_t element, unit;         /* in bytes: it starts at a multiple of the second */
    size_t width, height, stride; /* in elements */
};

/* One with a name is an input, which is filled in and then sealed. */
uint8_t *guarded_buffer(struct layout layout, uint32_t alignment, const char *name);
const void *seal_input(void);
bool is_in_buffer(const void *place);
bool is_unwritten(const void *place, size_t size);
void show_pointer(uintptr_t address, char text[NUMBER_BYTES]);
void show_place(uintptr_t address, char text[NUMBER_BYTES]); /* the same in any process */
void release_buffers(struct target_result *result);

/* invention.c */
struct real_range {
    double low, high;
    bool is_single;
};

void start_inventing(uint64_t seed);
/* Between these, the numbers that are invented are the elements of one array. */
void start_array(void);
void end_array(void);
sf_wide invent_integer(sf_wide low, sf_wide high, uint32_t site);
double invent_real(struct real_range range);
void invent_bytes(uint8_t *bytes, size_t size);
bool invent_more(void);
void remember_draw(const struct choice *draw);

#endif
