#include "search/campaign/spread.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* Its own place, or else a free one; or NULL. */
static struct answer_count *place_of(struct spread *spread, uint64_t hash) {
    for (struct answer_count *place = spread->answers; place < spread->answers + COUNTED_ANSWERS;
         place++)
        if (place->inputs == 0 || place->hash == hash)
            return place;
    return NULL;
}

void spread_add(struct spread *spread, size_t input_bytes, const char *answer) {
    const uint64_t hash = hash_bytes(answer, strlen(answer));
    struct answer_count *place = place_of(spread, hash);
    int decade = 0;
    for (; input_bytes >= 10 && decade + 1 < SIZE_DECADES; input_bytes /= 10)
        decade++;
    spread->sizes[decade]++;
    if (!place || place->inputs++ > 0)
        return;
    const char *end = NULL;
    g_utf8_validate(
        answer, (gssize)min_size(strcspn(answer, "\n"), sizeof place->start - sizeof "..."), &end);
    place->hash = hash;
    SET_TEXT(place->start, "%.*s%s", (int)(end - answer), answer, *end ? "..." : "");
}

static int by_inputs(const void *first, const void *second) {
    const struct answer_count *a = first;
    const struct answer_count *b = second;
    return (a->inputs < b->inputs) - (a->inputs > b->inputs);
}

void spread_join(struct spread *spread, const struct spread *other) {
    for (int i = 0; i < SIZE_DECADES; i++)
        spread->sizes[i] += other->sizes[i];
    for (const struct answer_count *added = other->answers;
         added < other->answers + COUNTED_ANSWERS; added++) {
        struct answer_count *place = place_of(spread, added->hash);
        if (!place)
            continue;
        const uint64_t inputs = place->inputs + added->inputs;
        *place = *added;
        place->inputs = inputs;
    }
    qsort(spread->answers, COUNTED_ANSWERS, sizeof *spread->answers, by_inputs);
}
