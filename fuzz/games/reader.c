/* Raw bytes as a problem, so that every engine can fuzz the readers. */
#include <glib.h>
#include <string.h>

#include "games/builtin.h"
#include "search/cases.h"

enum { MAX_BYTES = 16384 };

struct raw_case {
    size_t size;
    char bytes[MAX_BYTES];
};

static size_t bytes_used(const void *input) {
    return offsetof(struct raw_case, bytes) + ((const struct raw_case *)input)->size;
}

static bool read_raw(const struct problem *problem, const char *bytes, size_t size,
                     const char *source, void *input, struct error *error) {
    struct raw_case *raw = input;
    if (size > MAX_BYTES)
        return fail(error, "%s: %s takes at most %d bytes", source, problem->name, MAX_BYTES);
    raw->size = size;
    memcpy(raw->bytes, bytes, size);
    return true;
}

static void print(const struct problem *problem, const void *input, struct buffer *text) {
    (void)problem;
    const struct raw_case *raw = input;
    buffer_add(text, raw->bytes, raw->size);
}

static void splice(struct raw_case *raw, size_t at, size_t dropped, const char *added,
                   size_t length) {
    dropped = min_size(dropped, raw->size - at);
    if (raw->size - dropped + length > MAX_BYTES)
        return;
    memmove(raw->bytes + at + length, raw->bytes + at + dropped, raw->size - at - dropped);
    memcpy(raw->bytes + at, added, length);
    raw->size += length - dropped;
}

static bool mutate(const struct problem *problem, struct rng *rng, void *input, bool may_resize) {
    static const char *const pieces[] = {
        "",  " ",    "\n",         "\r",           "0",        "9",       "-",
        "+", "1000", "4294967297", "\xEF\xBB\xBF", "\xFF\xFE", "title\n", "\xEF\xBC\x91"};
    struct raw_case *raw = input;
    const size_t at = rng_one_in(rng, 8) ? 0 : (size_t)rng_below(rng, (int)raw->size + 1);
    const char *piece = pieces[rng_below(rng, COUNT_OF(pieces))];
    const char byte = (char)rng_below(rng, 256);
    (void)problem;
    if (may_resize && rng_one_in(rng, 2))
        splice(raw, at, (size_t)rng_below(rng, 4), piece, strlen(piece));
    else
        splice(raw, at, 1, &byte, 1);
    return true;
}

static void generate_format(struct rng *rng, struct raw_case *raw) {
    static const char *const pieces[] = {"n:1..2e5 ",
                                         "a[n]:-1e9..n^2 ",
                                         "s:/[a-z]{1,n}|x+/ ",
                                         "r:0.0..9.99 ",
                                         "w:\"a\"|\"b\" ",
                                         "distinct ",
                                         "n times i { ",
                                         "0..9 times { ",
                                         "} ",
                                         "until \"0\" ",
                                         "if 1 < n < 9 { ",
                                         "else ",
                                         "where sum(n) <= ",
                                         "min(n, a[1]) ",
                                         "(",
                                         "- ",
                                         "tree(n) ",
                                         "graph(n, 3) connected ",
                                         "; "};
    raw->size = 0;
    for (int i = 0, count = rng_between(rng, 1, 12); i < count; i++) {
        const char *piece = pieces[i ? rng_below(rng, COUNT_OF(pieces)) : 0];
        splice(raw, raw->size, 0, piece, strlen(piece));
    }
}

static enum reply generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error) {
    const struct problem *source = builtin_problems[rng_below(rng, 4)];
    g_autofree struct test_case *valid = case_new(source);
    source->domain.generate(source, rng, number % 64 ? 0 : number, valid, error);
    AUTO_BUFFER text = case_text(source, valid);
    read_raw(problem, text.data, text.length, "", input, error);
    if (rng_one_in(rng, 4))
        generate_format(rng, input);
    for (int changes = rng_below(rng, 4); changes > 0; changes--)
        mutate(problem, rng, input, true);
    return REPLY_YES;
}

/* Runs of half the bytes, then of a quarter, and so on down to single ones. */
static bool drop_bytes(void *input, int index) {
    struct raw_case *raw = input;
    int first = 0;
    const int run = nth_run((int)raw->size, index, &first);
    splice(raw, (size_t)first, (size_t)run, "", 0);
    return run > 0;
}

static bool complete(const struct problem *problem, void *input) {
    (void)problem;
    (void)input;
    return true;
}

static struct size size_of(const void *input) {
    return (struct size){(int)((const struct raw_case *)input)->size, 0};
}

static int compare(const void *a, const void *b) {
    const int order = size_of(a).major - size_of(b).major;
    return order ? order : memcmp(a, b, bytes_used(a));
}

static const struct shrink_pass passes[] = {{PASS(drop_bytes)}};

const struct problem reader_problem = {
    .name = "reader",
    .domain = {.max_text_bytes = MAX_BYTES,
               .max_case_bytes = sizeof(struct raw_case),
               .bytes_used = bytes_used,
               .read = read_raw,
               .print = print,
               .generate = generate,
               .mutate = mutate,
               .distribution = &mostly_new,
               .shrinker = {.passes = passes,
                            .pass_count = COUNT_OF(passes),
                            .complete = complete,
                            .size_of = size_of,
                            .compare = compare,
                            .overtime = USUAL_OVERTIME},
               .engine_form = {.host = "reader",
                               .settings = (const char *const[]){SIGNALS_ARE_OURS, NULL},
                               .takes_any_bytes = true}}};
