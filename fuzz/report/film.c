#include <stdlib.h>
#include <string.h>

#include "report/trace.h"

static uint64_t hash_frame(const struct frame *frame) {
    uint64_t hash = 0;
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        const struct cell_view *view = &frame->cells[cell];
        const uint64_t parts[] = {hash, hash_bytes(view->words, strlen(view->words)),
                                  (uint64_t)view->smell_left, (uint64_t)view->smell_owner};
        hash = hash_bytes(parts, sizeof parts);
    }
    return hash;
}

bool same_view(const struct cell_view *a, const struct cell_view *b) {
    return a->smell_left == b->smell_left && a->smell_owner == b->smell_owner &&
           strcmp(a->words, b->words) == 0;
}

static void add_frame(struct story *story, const struct frame *frame) {
    struct film *film = (struct film *)story;
    film->shots = reallocate(film->shots, (film->count + 1) * sizeof *film->shots);
    struct shot *shot = &film->shots[film->count++];
    *shot = (struct shot){hash_frame(frame), frame->step, NULL};
    if (frame->step >= film->first_step && frame->step <= film->last_step)
        shot->frame = memcpy(allocate(sizeof *frame), frame, sizeof *frame);
}

struct film film_shoot(const struct trace *trace, struct variant mistake, int first_step,
                       int last_step) {
    struct film film = {.story = {add_frame}, .first_step = first_step, .last_step = last_step};
    trace->problem->narrate(mistake, trace->input, &film.story);
    return film;
}

void film_free(struct film *film) {
    for (size_t i = 0; i < film->count; i++)
        free(film->shots[i].frame);
    free(film->shots);
}

struct parting find_parting(const struct trace *trace) {
    struct film right = film_shoot(trace, NO_MISTAKE, 0, -1);
    struct film wrong = film_shoot(trace, trace->mistake, 0, -1);
    const struct film *longer = right.count > wrong.count ? &right : &wrong;
    size_t frame = 0;
    while (frame < right.count && frame < wrong.count &&
           right.shots[frame].hash == wrong.shots[frame].hash)
        frame++;
    struct parting parting = {0};
    if (frame < longer->count)
        parting = (struct parting){true, frame, longer->shots[frame].step};
    film_free(&right);
    film_free(&wrong);
    return parting;
}

void describe_result(const struct trace *trace, struct variant mistake, char text[32]) {
    struct prediction prediction = trace->problem->predict(mistake, trace->input);
    if (prediction.effect == EFFECT_ANSWER)
        format_into(text, 32, "%ld", prediction.answer);
    else
        format_into(text, 32, "a %s", prediction.effect == EFFECT_CRASH ? "crash" : "hang");
}
