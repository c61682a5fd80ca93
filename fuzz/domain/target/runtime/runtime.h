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
_Noreturn void end_case(enum case_ending how);
__attribute__((format(printf, 1, 2))) void add_to_detail(const char *format, ...);

/* For a call that can mean nothing. */
#define REFUSE(...) (add_to_detail(__VA_ARGS__), end_case(CASE_REFUSED))

/* draws.c: for those who put the bytes in a buffer of their own. */
const struct choice *draw_bytes(const char *name, size_t size);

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
bool is_unwritten(const void *place, size_t size);
void show_pointer(uintptr_t address, char text[NUMBER_BYTES]);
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
