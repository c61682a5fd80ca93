/* Buffers between guards. ASan reports any access to a guard; a write by code that it does not see,
 * or just before a buffer that starts within one of its words, shows in the guard's bytes. For
 * reads by such code, some inputs end at a page that cannot be read. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "runtime.h"

void poison(const void *start, size_t size) __asm__("__asan_poison_memory_region")
    __attribute__((weak));
void unpoison(const void *start, size_t size) __asm__("__asan_unpoison_memory_region")
    __attribute__((weak));
void mark_unwritten(const void *start, size_t size) __asm__("__msan_poison") __attribute__((weak));
void mark_written(const void *start, size_t size) __asm__("__msan_unpoison") __attribute__((weak));

enum { ARENA_BYTES = 64 << 20, MAX_BUFFERS = 1 << 15, GUARD = 64, GUARD_BYTE = 0xCB };

enum { FIELDS = 4, FIRST_FENCED = 56 }; /* of a case's alignment */

/* Its second half has a copy of each input, at the same place. */
static uint8_t *arena;
static size_t used, count, least_alignment;
static struct guarded {
    uint8_t *start; /* between its guards */
    uint8_t *data;  /* the same, unless it lies before a closed page */
    size_t size;
    struct layout layout;
    char name[NAME_BYTES]; /* empty for output */
    bool is_sealed;
} * buffers;

/* LeakSanitizer would search a static array for pointers. */
static void *map(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        perror("sharkfuzz: cannot map a target's buffers");
        _Exit(2);
    }
    return memory;
}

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
        *area = map(OPEN_BYTES + CLOSED_BYTES);
        mprotect(*area + OPEN_BYTES, CLOSED_BYTES, PROT_NONE);
    }
    return size <= OPEN_BYTES ? *area + OPEN_BYTES - size : NULL;
}

void sf_align(size_t bytes) {
    if (bytes == 0 || bytes > GUARD || (bytes & (bytes - 1)) != 0)
        REFUSE("sf_align takes a power of two up to %d, and not %zu", GUARD, bytes);
    least_alignment = bytes;
}

static size_t size_of_layout(struct layout layout) {
    if (layout.height > 1 && layout.stride < layout.width)
        REFUSE("a plane's stride, %zu, is less than its width, %zu", layout.stride, layout.width);
    if (layout.width == 0 || layout.height == 0)
        return 0;
    const sf_unsigned_wide elements =
        (sf_unsigned_wide)(layout.height - 1) * layout.stride + layout.width;
    if (elements > ARENA_BYTES / layout.element)
        end_case(CASE_TOO_LARGE);
    return (size_t)elements * layout.element;
}

uint8_t *guarded_buffer(struct layout layout, uint32_t alignment, const char *name) {
    const size_t size = size_of_layout(layout);
    const size_t unit = layout.unit > least_alignment ? layout.unit : least_alignment;
    const size_t field = (alignment >> (6 * (count % FIELDS))) % GUARD;
    const size_t offset = field & -unit;
    if (count == MAX_BUFFERS || used + size + (size_t)4 * GUARD > ARENA_BYTES)
        end_case(CASE_TOO_LARGE);
    if (!arena) {
        arena = map((size_t)2 * ARENA_BYTES);
        buffers = map(MAX_BUFFERS * sizeof *buffers);
    }
    uint8_t *start = arena + used + GUARD + offset;
    used += (GUARD + offset + size + (size_t)2 * GUARD - 1) / GUARD * GUARD;
    for (size_t i = 0; i < GUARD; i++)
        (start - GUARD)[i] = start[size + i] = GUARD_BYTE;
    const bool is_fenced = name && count < FIELDS && field >= FIRST_FENCED && size % unit == 0 &&
                           !sf_host.overlooks_reads && !sf_host.observing;
    uint8_t *fenced = is_fenced ? before_closed_page(size) : NULL;
    uint8_t *data = fenced ? fenced : start;
    if (!name || layout.height > 1)
        memset(data, filling_of(count), size);
    if (!name && mark_unwritten)
        mark_unwritten(start, size);
    if (poison) {
        poison(start - GUARD - offset, GUARD + offset);
        poison(start + size, (size_t)(arena + used - start) - size);
    }
    struct guarded *buffer = &buffers[count++];
    *buffer = (struct guarded){.start = start, .data = data, .size = size, .layout = layout};
    for (size_t i = 0; name && name[i] && i + 1 < NAME_BYTES; i++)
        buffer->name[i] = name[i];
    return data;
}

const void *seal_input(void) {
    struct guarded *buffer = &buffers[count - 1];
    buffer->is_sealed = true;
    memcpy(buffer->start + ARENA_BYTES, buffer->data, buffer->size);
    return buffer->data;
}

/* The one that holds the address, or ends there; or NULL. */
static const struct guarded *buffer_at(uintptr_t address) {
    for (size_t i = 0; i < count; i++)
        if (address - (uintptr_t)buffers[i].data <= buffers[i].size)
            return &buffers[i];
    return NULL;
}

static bool is_filled(const uint8_t *bytes, size_t size, uint8_t filling) {
    uint8_t changes = 0;
    for (size_t i = 0; i < size; i++)
        changes |= bytes[i] ^ filling;
    return changes == 0;
}

bool is_in_buffer(const void *place) {
    return buffer_at((uintptr_t)place) != NULL;
}

bool is_unwritten(const void *place, size_t size) {
    const struct guarded *buffer = buffer_at((uintptr_t)place);
    return buffer && !*buffer->name &&
           is_filled(place, size, filling_of((size_t)(buffer - buffers)));
}

static void name_buffer(const struct guarded *buffer, char name[NAME_BYTES]) {
    size_t outputs = 0;
    for (const struct guarded *each = buffers; each <= buffer; each++)
        outputs += !*each->name;
    if (*buffer->name)
        snprintf(name, NAME_BYTES, "%s", buffer->name);
    else
        snprintf(name, NAME_BYTES, "output %zu", outputs);
}

void show_pointer(uintptr_t address, char text[NUMBER_BYTES]) {
    const struct guarded *buffer = buffer_at(address);
    char name[NAME_BYTES];
    if (!buffer) {
        snprintf(text, NUMBER_BYTES, address ? "%#jx" : "NULL", (uintmax_t)address);
        return;
    }
    const size_t bytes = address - (uintptr_t)buffer->data;
    const bool is_whole = bytes % buffer->layout.element == 0;
    name_buffer(buffer, name);
    snprintf(text, NUMBER_BYTES, "%s + %zu%s", name,
             is_whole ? bytes / buffer->layout.element : bytes, is_whole ? "" : " bytes");
}

void show_place(uintptr_t address, char text[NUMBER_BYTES]) {
    const struct guarded *buffer = buffer_at(address);
    char name[NAME_BYTES];
    if (buffer)
        name_buffer(buffer, name);
    if (buffer)
        snprintf(text, NUMBER_BYTES, "%s + %zu bytes", name, address - (uintptr_t)buffer->data);
    else
        snprintf(text, NUMBER_BYTES, address ? "not NULL" : "NULL");
}

static bool has_clean_gaps(const struct guarded *buffer) {
    const struct layout layout = buffer->layout;
    const size_t gap = (layout.stride - layout.width) * layout.element;
    for (size_t row = 1; row < layout.height && buffer->size > 0; row++) {
        const uint8_t *start = buffer->data + row * layout.stride * layout.element - gap;
        if (mark_written)
            mark_written(start, gap);
        if (!is_filled(start, gap, filling_of((size_t)(buffer - buffers))))
            return false;
    }
    return true;
}

/* NULL if there was none. */
static const char *stray_write(const struct guarded *buffer) {
    if (!is_filled(buffer->start - GUARD, GUARD, GUARD_BYTE))
        return "before the start of";
    if (!is_filled(buffer->start + buffer->size, GUARD, GUARD_BYTE))
        return "past the end of";
    return *buffer->name || has_clean_gaps(buffer) ? NULL : "between the rows of";
}

void release_buffers(struct target_result *result) {
    if (unpoison && used > 0)
        unpoison(arena, used);
    for (size_t i = 0; i < count; i++) {
        const struct guarded *buffer = &buffers[i];
        const char *place = stray_write(buffer);
        char name[NAME_BYTES];
        if (!place && (!buffer->is_sealed ||
                       memcmp(buffer->data, buffer->start + ARENA_BYTES, buffer->size) == 0))
            continue;
        result->ending = place ? CASE_OVERRUNS : CASE_CLOBBERS;
        name_buffer(buffer, name);
        snprintf(result->detail, sizeof result->detail, "It wrote %s %s, which has %zu bytes.",
                 place ? place : "into the const input", name, buffer->size);
    }
    used = count = least_alignment = 0;
}
