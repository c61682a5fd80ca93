/* What mutating and shrinking are both done with. */
#include <string.h>

#include "domain/choices/choices.h"

size_t count_choices(const void *input, enum choice_kind kind) {
    size_t count = 0;
    FOR_CHOICES (choice, input)
        count += kind == ANY_CHOICE || choice->kind == kind;
    return count;
}

struct choice *any_choice(struct rng *rng, const void *input, enum choice_kind kind) {
    int index = rng_below(rng, (int)count_choices(input, kind));
    FOR_CHOICES (choice, input)
        if ((kind == ANY_CHOICE || choice->kind == kind) && index-- == 0)
            return choice;
    return NULL;
}

struct choice *span_end(const void *input, const struct choice *first, size_t spans) {
    for (struct choice *end = choice_after(first); end < choices_end(input);
         end = choice_after(end))
        if (end->site == first->site && --spans == 0)
            return end;
    return NULL;
}

bool splice_choices(void *input, void *place, size_t removed, size_t added) {
    struct choices *choices = input;
    const size_t size = choices->end + choices->tail;
    char *start = place;
    if (added > removed && size - removed + added > MAX_GROWN_BYTES)
        return false;
    memmove(start + added, start + removed, size - bytes_between(input, start) - removed);
    choices->end += (uint32_t)(added - removed);
    choices->edit = EDIT_CHOICES;
    return true;
}

/* The latest number that is its size, or else its size in some unit. */
static struct choice *size_before(const void *input, const struct choice *buffer) {
    enum { LARGEST_UNIT = 64 };
    struct choice *found = NULL;
    for (struct choice *size = first_choice(input); size < buffer; size = choice_after(size)) {
        const bool divides = size->value > 0 && buffer->value % size->value == 0 &&
                             buffer->value / size->value <= LARGEST_UNIT && buffer->value > 0;
        if (size->kind == CHOICE_INTEGER && !(size->traits & TRAIT_NO_COUNT) &&
            (size->value == buffer->value ||
             (divides && (!found || found->value != buffer->value))))
            found = size;
    }
    return found;
}

bool splice_bytes(void *input, struct choice *buffer, size_t at, size_t removed, size_t added) {
    const size_t old_size = (size_t)buffer->value;
    const size_t size = old_size - removed + added;
    const size_t old_room = padded(old_size);
    const size_t room = padded(size);
    struct choice *count = buffer->traits & TRAIT_STRING ? NULL : size_before(input, buffer);
    uint8_t *bytes = bytes_of(buffer);
    if (room > old_room && !splice_choices(input, bytes + old_room, 0, room - old_room))
        return false;
    memmove(bytes + at + added, bytes + at + removed, old_size - at - removed);
    memset(bytes + size, 0, room - size);
    if (room < old_room)
        splice_choices(input, bytes + room, old_room - room, 0);
    if (count)
        count->value = (int64_t)size / (count->value ? buffer->value / count->value : 1);
    buffer->value = (int64_t)size;
    return true;
}
