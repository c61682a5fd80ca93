/* Runs a case, and makes the draws of target.h. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "draws.h"

enum { SMALL_REAL = 4 }; /* in halves */

struct sf_host sf_host;

static struct replay replay;
static struct drawn_case *made;
static struct target_result *result;
static struct ranks *ranks;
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
    static const struct choice *passed_over[MAX_PASSED_OVER];
    replay = (struct replay){.next = first_choice(given),
                             .end = choices_end(given),
                             .passed_over = given->seed ? NULL : passed_over};
    made = record;
    result = outcome;
    *made = empty_case(given->alignment, 0);
    result->ending = CASE_PASSED;
    result->reached_count = 0;
    *result->detail = '\0';
    ranks = sf_host.ranks;
    sf_host.ranks = NULL;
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

void start_choice(struct choice *choice, enum choice_kind kind, const char *name) {
    char *word = (char *)(choice + 1);
    uint32_t hash = 2166136261U;
    size_t length = 0;
    for (name = *name ? name : "_"; name[length] && length + 1 < NAME_BYTES; length++) {
        word[length] =
            (char)(name[length] > ' ' && name[length] <= '~' && name[length] != '=' ? name[length]
                                                                                    : '_');
        hash = (hash ^ (uint8_t)word[length]) * 16777619U;
    }
    *choice = (struct choice){
        .site = hash, .kind = (uint8_t)kind, .name_bytes = (uint8_t)padded(length + 1)};
    while (length < choice->name_bytes)
        word[length++] = '\0';
}

/* It does not count until it is finished. */
static struct choice *begin_draw(enum choice_kind kind, const char *name, size_t bytes) {
    const size_t room = invents ? MAX_GROWN_BYTES : DRAWN_BYTES;
    const size_t spare =
        sizeof(struct choice) + padded(NAME_BYTES) + 8 + MAX_HINTS * sizeof(struct hint);
    if (bytes > room || made->choices.end + bytes + spare > room)
        end_case(CASE_TOO_LARGE);
    start_choice(choices_end(made), kind, name);
    return choices_end(made);
}

/* Ranks stand for neither reals, nor where a buffer lies. */
static void leave_some_out(void) {
    if (ranks)
        ranks->is_partial = true;
}

static void finish_draw(const struct choice *draw) {
    made->choices.end = (uint32_t)((const char *)choice_after(draw) - (const char *)made);
    if (invents)
        remember_draw(draw);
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
    struct choice *draw = begin_draw(CHOICE_INTEGER, name, 0);
    const struct choice *given = recall(&replay, draw);
    int64_t value = given ? given->value : 0;
    if (!given && invents)
        value = invent_integer(low, high);
    if (ranks)
        value = draw_by_rank(ranks, low, high);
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
    struct choice *draw = begin_draw(CHOICE_REAL, name, 0);
    const struct choice *given = recall(&replay, draw);
    double value = given ? real_of(given) : 0;
    if (!given && invents)
        value = invent_real(low, high);
    if (ranks)
        value = (double)draw_by_rank(ranks, -SMALL_REAL, SMALL_REAL) / 2;
    leave_some_out();
    value = value > high ? high : value;
    draw->real = value >= low ? value : low;
    finish_draw(draw);
    return draw->real;
}

bool sf_more_of(int loop) {
    struct choice *draw = begin_draw(CHOICE_MORE, "more", 0);
    draw->site = (uint32_t)loop;
    const struct choice *given = recall(&replay, draw);
    draw->value = given ? given->value != 0 : invents && invent_more();
    if (ranks)
        draw->value = draw_by_rank(ranks, 0, 1);
    finish_draw(draw);
    return draw->value;
}

const uint8_t *sf_bytes(const char *name, size_t size) {
    struct choice *draw = begin_draw(CHOICE_BYTES, name, size);
    const struct choice *given = recall(&replay, draw);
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
    for (size_t i = 0; ranks && i < size && i < MAX_RANKS; i++)
        bytes_of(draw)[i] = (uint8_t)draw_by_rank(ranks, INT8_MIN, INT8_MAX);
    leave_some_out();
    finish_draw(draw);
    return memcpy(guarded_buffer(size, made->alignment, choice_name(draw)), bytes_of(draw), size);
}

void *sf_out(size_t size) {
    leave_some_out();
    return guarded_buffer(size, made->alignment, NULL);
}

void sf_assume(bool condition) {
    if (!condition)
        end_case(CASE_ASSUMED_AWAY);
}
