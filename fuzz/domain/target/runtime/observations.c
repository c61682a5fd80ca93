/* What a target observes. The old revision's values are recorded as the choices of a case of their
 * own, each named for its line and its expression, and the new revision's are held to those in
 * their order. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

const char *first_poisoned(const void *start, size_t size) __asm__("__asan_region_is_poisoned")
    __attribute__((weak));

int is_allocated(const void *start) __asm__("__sanitizer_get_ownership") __attribute__((weak));

enum { MOST_BYTES = 1 << 18, USUAL_PAGE = 4096 };

struct place {
    const char *file;
    int line;
    const char *text;
};

static const struct choice *awaited;
static double tolerance;

static struct printing {
    const char *name;
    FILE **stream, *own, *usual;
    char *text;
    size_t length;
} printings[] = {{.name = PRINTED_OUTPUT, .stream = &stdout},
                 {.name = PRINTED_ERRORS, .stream = &stderr}};

enum { PRINTINGS = sizeof printings / sizeof *printings };

void sf_tolerate(double error) {
    tolerance = error;
}

static size_t rule(void) {
    return tolerance > 0 ? SF_RELATIVELY : SF_EXACTLY;
}

static void record(struct place place, struct choice value, const void *bytes) {
    struct drawn_case *observed = sf_host.observed;
    struct choice *choice = choices_end(observed);
    const size_t size = value.kind == CHOICE_BYTES ? (size_t)value.value : 0;
    if (observed->choices.end + 2 * sizeof value + NAME_BYTES + size > MAX_GROWN_BYTES)
        end_case(CASE_TOO_LARGE);
    start_choice(choice, value.kind, place.line > 0 ? "" : place.text);
    if (place.line > 0 && sf_host.names_observations) {
        char name[NAME_BYTES];
        name_observation(place.line, place.text, name);
        start_choice(choice, value.kind, name);
    }
    choice->value = value.value;
    choice->traits = value.traits;
    if (size > 0)
        memcpy(bytes_of(choice), bytes, size);
    observed->choices.end = (uint32_t)((char *)choice_after(choice) - (char *)observed);
}

void name_observation(int line, const char *text, char name[NAME_BYTES]) {
    const char *expression = strchr(text, '(') + 1;
    snprintf(name, NAME_BYTES, "%d:%.*s", line, (int)strlen(expression) - 1, expression);
}

static bool awaits_value(void) {
    return awaited < choices_end(sf_host.observed) && *choice_name(awaited) != '@';
}

_Noreturn static void differ_in(struct place place, const char *now, const char *then) {
    snprintf(current_result()->fast, NUMBER_BYTES, "%s", now);
    snprintf(current_result()->plain, NUMBER_BYTES, "%s", then);
    differ(place.file, place.line, place.text);
}

/* The old revision's value; or NULL if this is the one to record. */
static const struct choice *exchange(struct place place, struct choice value, const void *bytes) {
    const struct choice *then = awaited;
    reach(place.text, SF_SIGNED, SF_SIGNED);
    if (sf_host.observing == OBSERVING_OLD) {
        record(place, value, bytes);
        return NULL;
    }
    if (!awaits_value())
        differ_in(place, "a further value", "no more values");
    awaited = choice_after(awaited);
    return then;
}

static struct choice so_many_bytes(size_t size) {
    return (struct choice){.kind = CHOICE_BYTES, .value = (int64_t)size};
}

static bool is_all(const uint8_t *bytes, size_t size, uint8_t filling) {
    while (size > 0 && bytes[size - 1] == filling)
        size--;
    return size == 0;
}

/* One byte is too likely to be meant, unless it is among others. */
static bool is_unset(const void *bytes, size_t size, bool is_real) {
    return is_all(bytes, size, is_real ? UNSET_LOCAL_REAL : UNSET_LOCAL) ||
           is_all(bytes, size, UNSET_HEAP);
}

/* Its type is no longer known, so each that could hold it is tried. */
static bool is_unset_number(const struct choice *number) {
    const float single = (float)number->real;
    if (number->kind == CHOICE_REAL)
        return is_unset(&number->real, sizeof(double), true) ||
               (!(single < number->real) && !(single > number->real) &&
                is_unset(&single, sizeof single, true));
    for (size_t size = 2; number->kind == CHOICE_INTEGER && size < sizeof(int64_t); size *= 2)
        if ((number->value >> 8 * size == 0 || number->value >> 8 * size == -1) &&
            is_unset(&number->value, size, false))
            return true;
    return number->kind == CHOICE_INTEGER && is_unset(&number->value, sizeof(int64_t), false);
}

/* Right code leaves a field unset, but never a whole result, whose bits may well be those. */
static bool is_member(const char *expression) {
    return strchr(expression, '.') || strstr(expression, "->");
}

static struct sf_number number_of(const struct choice *choice) {
    if (choice->kind == CHOICE_REAL)
        return sf_of_real(choice->real);
    return choice->traits & TRAIT_UNSIGNED ? sf_of_unsigned((uint64_t)choice->value)
                                           : sf_of_signed(choice->value);
}

/* What no choice can hold becomes a text. */
static struct choice choice_of(struct sf_number number, char text[NUMBER_BYTES]) {
    const double real = (double)number.real;
    if (number.kind == SF_REAL && !(real < number.real) && !(real > number.real))
        return (struct choice){.kind = CHOICE_REAL, .real = real};
    if (number.kind < SF_REAL && number.real >= INT64_MIN && number.real <= INT64_MAX)
        return (struct choice){.kind = CHOICE_INTEGER, .value = (int64_t)number.real};
    if (number.kind < SF_REAL && number.real > 0 && number.real <= UINT64_MAX)
        return (struct choice){.kind = CHOICE_INTEGER,
                               .value = (int64_t)(uint64_t)number.real,
                               .traits = TRAIT_UNSIGNED};
    if (number.kind == SF_POINTER)
        show_place((uintptr_t)number.real, text);
    else
        show_number(number, text);
    return so_many_bytes(strlen(text));
}

void sf_observe(const char *file, int line, const char *text, struct sf_number value) {
    const struct place place = {.file = file, .line = line, .text = text};
    char sides[2][NUMBER_BYTES];
    if (!sf_host.observing)
        return;
    const struct choice now = choice_of(value, sides[0]);
    const struct choice *then = exchange(place, now, sides[0]);
    if (!then || (is_member(text) && is_unset_number(then)))
        return;
    if (now.kind != CHOICE_BYTES && then->kind != CHOICE_BYTES) {
        sf_compare(file, line, text, value, number_of(then), rule(), tolerance);
        return;
    }
    if (now.kind != CHOICE_BYTES)
        show_number(value, sides[0]);
    if (then->kind != CHOICE_BYTES)
        show_number(number_of(then), sides[1]);
    else
        snprintf(sides[1], NUMBER_BYTES, "%.*s", (int)then->value, bytes_of(then));
    if (strcmp(sides[0], sides[1]) != 0)
        differ_in(place, sides[0], sides[1]);
}

static size_t readable_bytes(const void *start, size_t most) {
    const char *end = start && first_poisoned ? first_poisoned(start, most) : NULL;
    if (!start)
        return 0;
    return end ? (size_t)(end - (const char *)start) : most;
}

static size_t size_of_bytes(const struct choice *choice) {
    return choice->kind == CHOICE_BYTES ? (size_t)choice->value : 0;
}

static void compare_elements(struct place place, const uint8_t *now, const uint8_t *then,
                             size_t size, size_t type) {
    const size_t element = size_of_type(type);
    if (size == 0 || element == 0 || memcmp(now, then, size) == 0)
        return;
    for (size_t at = 0; at + element <= size; at += element) {
        const struct sf_number sides[] = {load_number(type, now + at),
                                          load_number(type, then + at)};
        const size_t before = at > 0 ? at - 1 : 0; /* a byte that is unset is not alone */
        const bool is_unset_here =
            element > 1 ? is_unset(then + at, element, kind_of_type(type) == SF_REAL)
                        : is_unset(then + before, 2, false) || is_unset(then + at, 2, false);
        if ((is_unset_here && !is_in_buffer(now)) ||
            !set_apart(&sides[0], &sides[1], rule(), tolerance))
            continue;
        add_to_detail("Index %zu differs first.", at / element);
        differ(place.file, place.line, place.text);
    }
}

void sf_observe_array(const char *file, int line, const char *text, const void *values, size_t type,
                      size_t count) {
    const struct place place = {.file = file, .line = line, .text = text};
    if (!sf_host.observing)
        return;
    const size_t size = (count < MOST_BYTES * 4 ? count : MOST_BYTES * 4) * size_of_type(type);
    if (readable_bytes(values, size) < size && sf_host.give_up)
        sf_host.give_up(CASE_FAULTS);
    if (readable_bytes(values, size) < size)
        differ_in(place, "memory that is freed or too short", "an array");
    const struct choice *then = exchange(place, so_many_bytes(size), values);
    if (then && size_of_bytes(then) != size)
        differ_in(place, size > size_of_bytes(then) ? "more elements" : "fewer elements",
                  "an array");
    if (then)
        compare_elements(place, values, bytes_of(then), size, type);
}

/* Up to ASan's guard. Memory that has none, such as libc's, has no known end. */
static size_t size_of_block(const void *start, size_t element) {
    enum { STEP = 256 };
    for (size_t size = 0; start && size < MOST_BYTES; size += STEP) {
        const size_t last = readable_bytes((const char *)start + size, STEP);
        if (last < STEP)
            return size + last;
        if (size + STEP >= USUAL_PAGE && !(is_allocated && is_allocated(start)))
            return element;
    }
    return start ? MOST_BYTES : 0;
}

void sf_observe_block(const char *file, int line, const char *text, const void *values,
                      size_t type) {
    const struct place place = {.file = file, .line = line, .text = text};
    if (!sf_host.observing)
        return;
    const size_t size = size_of_block(values, size_of_type(type));
    const struct choice *then = exchange(place, so_many_bytes(size), values);
    if (!then)
        return;
    const size_t shared = size < size_of_bytes(then) ? size : size_of_bytes(then);
    const size_t lost = size_of_bytes(then) - shared;
    compare_elements(place, values, bytes_of(then), shared, type);
    if (!is_all(bytes_of(then) + shared, lost, UNSET_HEAP) &&
        !is_all(bytes_of(then) + shared, lost, 0))
        differ_in(place, "a block that is freed or shorter", "a block");
}

static void observe_text(struct place place, const char *text, size_t length) {
    const struct choice *then = exchange(place, so_many_bytes(length), text);
    if (then)
        compare_texts(place.file, place.line, place.text, text, length,
                      (const char *)bytes_of(then), size_of_bytes(then));
}

/* NULL is taken for a text that no string can be. */
void sf_observe_string(const char *file, int line, const char *text, const char *string) {
    enum { STEP = 256 };
    size_t length = 0;
    if (!sf_host.observing)
        return;
    for (size_t room = STEP; string && room == STEP && length < MAX_GROWN_BYTES;) {
        room = readable_bytes(string + length, STEP);
        room = room > 0 ? strnlen(string + length, room) : 0;
        length += room;
    }
    observe_text((struct place){.file = file, .line = line, .text = text}, string ? string : "",
                 string ? length : 1);
}

void start_observing(void) {
    tolerance = 0;
    if (sf_host.observing == OBSERVING_OLD)
        *sf_host.observed = empty_case(0, 0);
    awaited = first_choice(sf_host.observed);
    for (struct printing *each = printings; each < printings + PRINTINGS; each++) {
        if (!each->own && !(each->own = open_memstream(&each->text, &each->length)))
            abort();
        rewind(each->own);
        each->usual = *each->stream;
        *each->stream = each->own;
    }
}

/* As %p prints those of this process. */
static void blot_addresses(char *text, size_t length) {
    enum { DIGITS = 12 };
    for (size_t at = 0; at + 2 + DIGITS <= length; at++) {
        size_t end = at + 2;
        if (text[at] != '0' || text[at + 1] != 'x' || text[end] < '5' || text[end] > '7')
            continue;
        while (end < length && isxdigit((unsigned char)text[end]) && text[end + 1] != 'x')
            end++;
        if (end == at + 2 + DIGITS)
            memset(text + at + 2, '.', DIGITS);
    }
}

void observe_the_rest(const char *file) {
    if (sf_host.observing == OBSERVING_NEW && awaits_value())
        differ_in((struct place){.file = file, .text = OTHER_COURSE}, "no more values",
                  choice_name(awaited));
    for (struct printing *each = printings; each < printings + PRINTINGS; each++) {
        const struct place place = {.file = file, .text = each->name};
        const struct choice *then = NULL;
        fflush(each->own);
        blot_addresses(each->text, each->length);
        if (sf_host.observing == OBSERVING_OLD && each->length > 0)
            exchange(place, so_many_bytes(each->length), each->text);
        if (sf_host.observing == OBSERVING_OLD)
            continue;
        if (awaited < choices_end(sf_host.observed) &&
            strcmp(choice_name(awaited), each->name) == 0) {
            then = awaited;
            awaited = choice_after(awaited);
        }
        if (then || each->length > 0)
            compare_texts(file, 0, each->name, each->text, each->length,
                          then ? (const char *)bytes_of(then) : "", then ? size_of_bytes(then) : 0);
    }
}

void stop_observing(void) {
    for (struct printing *each = printings; each < printings + PRINTINGS; each++)
        *each->stream = each->usual;
}
