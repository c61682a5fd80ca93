/* Records and replays choices: see exchange.h. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "exchange.h"
#include "runtime.h"

static struct exchange *mapped;
static uint64_t first_result;

__attribute__((constructor(101))) static void map_exchange(void) {
    const int access = PROT_READ | PROT_WRITE;
    mapped = mmap(NULL, sizeof *mapped, access, MAP_SHARED, EXCHANGE_FD, 0);
    first_result = RESULT_ANSWERED | (mapped == MAP_FAILED ? RESULT_RUN_BY_HAND : 0);
    if (mapped == MAP_FAILED)
        mapped = mmap(NULL, sizeof *mapped, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        abort();
}

struct exchange *sf_exchange(void) {
    mapped->result |= first_result;
    return mapped;
}

/* The low bits are left for the parts of one value, such as a token's length and characters. */
uint32_t sf_site(const void *address) {
    return (uint32_t)((uintptr_t)address - (uintptr_t)sf_exchange) << 2;
}

bool sf_enumerates(void) {
    return mapped->action == ACTION_ENUMERATE;
}

void sf_leave_some_out(void) {
    mapped->ranks.is_partial = true;
}

uint64_t sf_random(uint64_t count) {
    if (sf_enumerates())
        return (uint64_t)draw_by_rank(&mapped->ranks, 0,
                                      count - 1 < INT64_MAX ? (int64_t)count - 1 : INT64_MAX);
    uint64_t z = sf_exchange()->seed += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    z ^= z >> 31;
    return count ? z % count : z;
}

const struct choice *sf_recall(uint32_t site) {
    static struct replay replay;
    if (!replay.next) {
        replay.next = sf_exchange()->given;
        replay.end = replay.next + sf_exchange()->given_count;
    }
    return recall(&replay,
                  &(struct choice){.site = site,
                                   .kind = site == LINE_END ? CHOICE_LINE_END : CHOICE_INTEGER});
}

void sf_record(uint32_t site, int64_t value, enum choice_kind kind) {
    struct exchange *exchange = sf_exchange();
    if (exchange->made_count < MAX_CHOICES)
        exchange->made[exchange->made_count] =
            (struct choice){.value = value, .site = site, .kind = (uint8_t)kind};
    if (++exchange->made_count > exchange->budget && exchange->budget) {
        exchange->result |= RESULT_OVER_BUDGET;
        _exit(SF_FAIL);
    }
}

void sf_record_text(uint32_t site, const char *text, size_t length) {
    sf_record(site + SITE_OF_LENGTH, (int64_t)length, CHOICE_INTEGER);
    for (size_t i = 0; i < length; i++)
        sf_record(site + SITE_OF_CHARACTERS, (unsigned char)text[i], CHOICE_CHARACTER);
}

int64_t sf_steer(uint32_t site, int64_t low, int64_t high) {
    const int64_t value = sf_invent(site, low, high);
    sf_note_value(site, value);
    return value;
}

static int64_t clamped(int64_t value, int64_t low, int64_t high) {
    if (value < low)
        return low;
    return value > high ? high : value;
}

int64_t sf_draw(uint32_t site, int64_t low, int64_t high) {
    if (low > high)
        sf_quit(NULL, SF_FAIL, "a value's low bound is above its high one");
    const struct choice *given = sf_recall(site);
    const int64_t invented = sf_invent(site, low, high); /* always, so that its shape keeps count */
    const int64_t value = clamped(given ? given->value : invented, low, high);
    sf_note_value(site, value);
    sf_record(site, value, CHOICE_INTEGER);
    return value;
}

/* Sizes tend to be drawn first, and once. Only those draws lean, or a loop that draws until it gets
 * a new value might never end. */
int64_t sf_choose(const void *site, int64_t fresh, int64_t count) {
    static uint32_t seen[256];
    const struct exchange *exchange = sf_exchange();
    const uint32_t id = sf_site(site);
    const struct choice *given = sf_recall(id);
    uint32_t *slot = &seen[id * 2654435761U >> 24];
    if (given) {
        fresh = clamped(given->value, 0, count - 1);
    } else if (*slot != id && exchange->action >= ACTION_LEAN_LOW &&
               (uint64_t)count > 4 * exchange->scale) {
        const int64_t near = (int64_t)sf_random(exchange->scale);
        fresh = exchange->action == ACTION_LEAN_LOW ? near : count - 1 - near / 2;
    }
    *slot = id;
    sf_record(id, fresh, CHOICE_INTEGER);
    return fresh;
}

/* Under sharkfuzz a run makes one input, so of several tests it keeps one at random. */
void sf_start_test(int number) {
    static int output = -1, tests;
    char name[16];
    snprintf(name, sizeof name, "%d", number);
    fflush(stdout);
    if (sf_exchange()->result & RESULT_RUN_BY_HAND) {
        if (!freopen(name, "w", stdout))
            sf_quit(NULL, SF_FAIL, "startTest cannot write its file");
        return;
    }
    output = output < 0 ? dup(STDOUT_FILENO) : output;
    tests++;
    const int is_kept = sf_choose(&tests, (int64_t)sf_random((uint64_t)tests), tests) == tests - 1;
    const int nowhere = open("/dev/null", O_WRONLY);
    if (dup2(is_kept ? output : nowhere, STDOUT_FILENO) < 0 ||
        (is_kept && ftruncate(output, 0) != 0))
        abort();
    close(nowhere);
}
