/* Buffers between guards. ASan reports any access to a guard; a write by code that it does not see,
 * or just before a buffer that starts within one of its words, shows in the guard's bytes. For
 * reads by such code, some inputs end at a page that cannot be read. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "draws.h"

void poison(const void *start, size_t size) __asm__("__asan_poison_memory_region")
    __attribute__((weak));
void unpoison(const void *start, size_t size) __asm__("__asan_unpoison_memory_region")
    __attribute__((weak));
void mark_unwritten(const void *start, size_t size) __asm__("__msan_poison") __attribute__((weak));

enum { ARENA_BYTES = 64 << 20, MAX_BUFFERS = 1 << 15, GUARD = 64, GUARD_BYTE = 0xCB };

enum { FIELDS = 4, FIRST_FENCED = 56 }; /* of a case's alignment */

static _Alignas(GUARD) uint8_t arena[ARENA_BYTES];
static size_t used, count;
static struct guarded {
    uint8_t *start;
    size_t size;
    const char *name; /* NULL for output */
} buffers[MAX_BUFFERS];

/* Each has its own, so that two that were both left unwritten differ. */
static uint8_t filling_of(size_t index) {
    return (uint8_t)(0xA5 + 0x3B * index);
}

/* Returns NULL if there is none. */
static uint8_t *before_closed_page(size_t size) {
    enum { OPEN_BYTES = 1 << 20, CLOSED_BYTES = 1 << 16 };
    static uint8_t *areas[FIELDS];
    uint8_t **area = &areas[count];
    if (!*area) {
        *area = mmap(NULL, OPEN_BYTES + CLOSED_BYTES, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (*area != MAP_FAILED)
            mprotect(*area + OPEN_BYTES, CLOSED_BYTES, PROT_NONE);
    }
    return *area != MAP_FAILED && size <= OPEN_BYTES ? *area + OPEN_BYTES - size : NULL;
}

uint8_t *guarded_buffer(size_t size, uint32_t alignment, const char *name) {
    const size_t unit = name ? 1 : (size | 8) & -(size | 8);
    const size_t field = (alignment >> (6 * (count % FIELDS))) % GUARD;
    const size_t offset = field / unit * unit;
    if (count == MAX_BUFFERS || size > ARENA_BYTES || used + size + (size_t)4 * GUARD > ARENA_BYTES)
        end_case(CASE_TOO_LARGE);
    uint8_t *start = arena + used + GUARD + offset;
    used += (GUARD + offset + size + (size_t)2 * GUARD - 1) / GUARD * GUARD;
    for (size_t i = 0; i < GUARD; i++)
        (start - GUARD)[i] = start[size + i] = GUARD_BYTE;
    if (!name)
        memset(start, filling_of(count), size);
    if (!name && mark_unwritten)
        mark_unwritten(start, size);
    if (poison) {
        poison(start - GUARD - offset, GUARD + offset);
        poison(start + size, (size_t)(arena + used - start) - size);
    }
    uint8_t *fenced =
        name && count < FIELDS && field >= FIRST_FENCED ? before_closed_page(size) : NULL;
    buffers[count++] = (struct guarded){.start = start, .size = size, .name = name};
    return fenced ? fenced : start;
}

bool is_unwritten(const void *byte) {
    for (size_t i = 0; i < count; i++)
        if (!buffers[i].name && (uintptr_t)byte - (uintptr_t)buffers[i].start < buffers[i].size)
            return *(const uint8_t *)byte == filling_of(i);
    return false;
}

static bool is_intact(const uint8_t *guard) {
    uint8_t changes = 0;
    for (size_t i = 0; i < GUARD; i++)
        changes |= guard[i] ^ GUARD_BYTE;
    return changes == 0;
}

void release_buffers(struct target_result *result) {
    if (unpoison && used > 0)
        unpoison(arena, used);
    for (const struct guarded *buffer = buffers; buffer < buffers + count; buffer++) {
        const bool is_start_intact = is_intact(buffer->start - GUARD);
        if (is_start_intact && is_intact(buffer->start + buffer->size))
            continue;
        result->ending = CASE_OVERRUNS;
        snprintf(result->detail, sizeof result->detail,
                 "It wrote %s of buffer %zu, from %s%s, which has %zu bytes.",
                 is_start_intact ? "past the end" : "before the start",
                 (size_t)(buffer - buffers) + 1, buffer->name ? "sf_bytes " : "sf_out",
                 buffer->name ? buffer->name : "", buffer->size);
    }
    used = count = 0;
}
