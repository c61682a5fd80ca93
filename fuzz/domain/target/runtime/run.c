/* Runs a case, and makes the draws of target.h. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "draws.h"

struct sf_host sf_host;

enum { MAX_PASSED_OVER = 64 };

static const struct draw *next, *end;
/* Of this step, in case that the target now draws in another order. */
static const struct draw *passed_over[MAX_PASSED_OVER];
static size_t passed_over_count;
static struct drawn_case *made;
static struct target_result *result;
static bool invents;
static jmp_buf ending;

void sf_register(const char *name, void (*body)(void), const char *file) {
    if (sf_host.target_count < MAX_TARGETS)
        sf_host.targets[sf_host.target_count] =
            (struct target){.name = name, .file = file, .body = body};
    sf_host.target_count++;
}

void run_target(void (*body)(void), const struct drawn_case *given, struct drawn_case *record,
                struct target_result *outcome) {
    next = given->draws;
    end = draws_end(given);
    made = record;
    result = outcome;
    *made = (struct drawn_case){.magic = DRAWN_MAGIC, .alignment = given->alignment};
    passed_over_count = 0;
    result->ending = CASE_PASSED;
    result->reached_count = 0;
    *result->detail = '\0';
    invents = given->seed != 0;
    start_inventing(given->seed);
    if (_setjmp(ending) == 0)
        body();
    release_buffers(result);
}

struct target_result *current_result(void) {
    return result;
}

void end_case(enum case_ending how) {
    result->ending = how;
    _longjmp(ending, 1);
}

/* It does not count until it is finished. A name is one word of the case's text. */
static struct draw *begin_draw(enum draw_kind kind, const char *name, size_t bytes) {
    struct draw *draw = draws_end(made);
    if (bytes > DRAWN_BYTES || sizeof *made + made->draw_bytes + sizeof *draw + bytes + 8 +
                                       MAX_HINTS * sizeof(struct hint) >
                                   DRAWN_BYTES)
        end_case(CASE_TOO_LARGE);
    *draw = (struct draw){.kind = (uint8_t)kind, .name = "_"};
    for (size_t i = 0; name[i] && i + 1 < sizeof draw->name; i++)
        draw->name[i] = (char)(name[i] > ' ' && name[i] <= '~' && name[i] != '=' ? name[i] : '_');
    return draw;
}

static void finish_draw(const struct draw *draw) {
    made->draw_bytes += (uint32_t)draw_size(draw);
    if (invents)
        remember_draw(draw);
}

/* A person may write a real as an integer. */
static bool can_stand_for(const struct draw *given, const struct draw *wanted) {
    size_t same = 0;
    while (given->name[same] && given->name[same] == wanted->name[same])
        same++;
    return (given->kind == wanted->kind ||
            (given->kind == DRAW_INTEGER && wanted->kind == DRAW_REAL)) &&
           given->name[same] == wanted->name[same] &&
           (!given->loop || !wanted->loop || given->loop == wanted->loop);
}

static const struct draw *recall_passed_over(const struct draw *wanted) {
    for (size_t i = 0; i < passed_over_count; i++) {
        const struct draw *draw = passed_over[i];
        if (draw && can_stand_for(draw, wanted)) {
            passed_over[i] = NULL;
            return draw;
        }
    }
    return NULL;
}

/* A value is sought only within its step, so that a changed step leaves the later ones alone. */
static const struct draw *recall(const struct draw *wanted) {
    const bool starts_step = wanted->kind == DRAW_MORE;
    passed_over_count = starts_step ? 0 : passed_over_count;
    const struct draw *found = recall_passed_over(wanted);
    if (found)
        return found;
    for (found = next; found < end && !can_stand_for(found, wanted); found = draw_after(found))
        if (found->kind == DRAW_MORE && !starts_step)
            return NULL;
    if (found >= end)
        return NULL;
    for (; !invents && !starts_step && next < found && passed_over_count < MAX_PASSED_OVER;
         next = draw_after(next))
        passed_over[passed_over_count++] = next;
    next = draw_after(found);
    return found->is_redrawn ? NULL : found;
}

static bool has_64_bits(sf_wide bound) {
    return bound >= INT64_MIN && bound <= UINT64_MAX;
}

static void require_range(const char *name, sf_wide low, sf_wide high) {
    if (!has_64_bits(low) || !has_64_bits(high) || (low <= high && (int64_t)low > (int64_t)high)) {
        snprintf(
            result->detail, sizeof result->detail,
            "sf_int(\"%.30s\") has a bound past INT64_MAX. For any 64 bits, draw from INT64_MIN "
            "to INT64_MAX and cast. If an unsigned n - 1 has wrapped round, put "
            "sf_assume(n > 0) before it",
            name);
        end_case(CASE_REFUSED);
    }
    if ((int64_t)low > (int64_t)high)
        end_case(CASE_LACKS_VALUE);
}

int64_t sf_int(const char *name, sf_wide wide_low, sf_wide wide_high) {
    require_range(name, wide_low, wide_high);
    const int64_t low = (int64_t)wide_low;
    const int64_t high = (int64_t)wide_high;
    struct draw *draw = begin_draw(DRAW_INTEGER, name, 0);
    const struct draw *given = recall(draw);
    int64_t value = given ? given->value : 0;
    if (!given && invents)
        value = invent_integer(low, high);
    value = value > high ? high : value;
    draw->value = value < low ? low : value;
    finish_draw(draw);
    return draw->value;
}

int sf_pick(const char *name, int count) {
    return (int)sf_int(name, 0, (int64_t)count - 1);
}

double sf_real(const char *name, double low, double high) {
    if (!(low <= high))
        end_case(CASE_LACKS_VALUE);
    struct draw *draw = begin_draw(DRAW_REAL, name, 0);
    const struct draw *given = recall(draw);
    double value = given ? real_of(given) : 0;
    if (!given && invents)
        value = invent_real(low, high);
    value = value > high ? high : value;
    draw->real = value >= low ? value : low;
    finish_draw(draw);
    return draw->real;
}

bool sf_more_of(int loop) {
    struct draw *draw = begin_draw(DRAW_MORE, "more", 0);
    draw->loop = (uint16_t)loop;
    const struct draw *given = recall(draw);
    draw->value = given ? given->value != 0 : invents && invent_more();
    finish_draw(draw);
    return draw->value;
}

const uint8_t *sf_bytes(const char *name, size_t size) {
    struct draw *draw = begin_draw(DRAW_BYTES, name, size);
    const struct draw *given = recall(draw);
    const size_t stored = given ? (size_t)given->value : 0;
    const size_t kept = stored < size ? stored : size;
    draw->value = (int64_t)size;
    if (size % 8 != 0)
        ((uint64_t *)(void *)bytes_of(draw))[size / 8] = 0;
    if (kept > 0)
        memcpy(bytes_of(draw), bytes_of(given), kept);
    if (kept < size && invents)
        invent_bytes(bytes_of(draw) + kept, size - kept);
    else if (kept < size)
        memset(bytes_of(draw) + kept, 0, size - kept);
    finish_draw(draw);
    return memcpy(guarded_buffer(size, made->alignment, draw->name), bytes_of(draw), size);
}

void *sf_out(size_t size) {
    return guarded_buffer(size, made->alignment, NULL);
}

void sf_assume(bool condition) {
    if (!condition)
        end_case(CASE_ASSUMED_AWAY);
}
