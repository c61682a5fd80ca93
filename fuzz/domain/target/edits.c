/* What mutating and shrinking are both done with. */
#include <string.h>

#include "domain/target/target.h"

size_t drawn_bytes(const void *input) {
    const struct drawn_case *drawn = input;
    return sizeof *drawn + drawn->draw_bytes + drawn->hint_count * sizeof(struct hint);
}

size_t count_draws(const struct drawn_case *input, int kind) {
    size_t count = 0;
    FOR_DRAWS(draw, input)
    count += kind < 0 || draw->kind == kind;
    return count;
}

struct draw *nth_draw(const struct drawn_case *input, int kind, size_t index) {
    FOR_DRAWS(draw, input)
    if ((kind < 0 || draw->kind == kind) && index-- == 0)
        return draw;
    return NULL;
}

struct draw *step_end(const struct drawn_case *input, const struct draw *step) {
    struct draw *end = draw_after(step);
    while (end < draws_end(input) && (end->kind != DRAW_MORE || end->loop != step->loop))
        end = draw_after(end);
    return end;
}

bool splice_draws(struct drawn_case *input, void *place, size_t removed, size_t added) {
    const size_t size = drawn_bytes(input);
    char *start = place;
    if (size - removed + added > DRAWN_BYTES)
        return false;
    memmove(start + added, start + removed, (size_t)((char *)input + size - start) - removed);
    input->draw_bytes += (uint32_t)(added - removed);
    return true;
}

/* The latest number that is its size, or else its size in some unit. */
static struct draw *size_before(const struct drawn_case *input, const struct draw *buffer) {
    enum { LARGEST_UNIT = 64 };
    struct draw *found = NULL;
    for (struct draw *draw = (struct draw *)input->draws; draw < buffer; draw = draw_after(draw)) {
        const bool divides = draw->value > 0 && buffer->value % draw->value == 0 &&
                             buffer->value / draw->value <= LARGEST_UNIT && buffer->value > 0;
        if (draw->kind == DRAW_INTEGER && (draw->value == buffer->value ||
                                           (divides && (!found || found->value != buffer->value))))
            found = draw;
    }
    return found;
}

bool splice_bytes(struct drawn_case *input, struct draw *buffer, size_t at, size_t removed,
                  size_t added) {
    const size_t old_size = (size_t)buffer->value;
    const size_t size = old_size - removed + added;
    const size_t old_room = draw_size(buffer) - sizeof *buffer;
    const size_t room = (size + 7) / 8 * 8;
    struct draw *count = size_before(input, buffer);
    uint8_t *bytes = bytes_of(buffer);
    if (room > old_room && !splice_draws(input, bytes + old_room, 0, room - old_room))
        return false;
    memmove(bytes + at + added, bytes + at + removed, old_size - at - removed);
    memset(bytes + size, 0, room - size);
    if (room < old_room)
        splice_draws(input, bytes + room, old_room - room, 0);
    if (count)
        count->value = (int64_t)size / (count->value ? buffer->value / count->value : 1);
    buffer->value = (int64_t)size;
    return true;
}
