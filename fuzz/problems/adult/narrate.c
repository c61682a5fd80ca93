/* Turns an adult-shark game into frames. */
#include <stdlib.h>
#include <string.h>

#include "problems/adult/faulty.h"

struct narrator {
    struct adult_game game; /* first, so that a game leads to its narrator */
    struct story *story;
    struct frame frame;
};

static void add_shark(const struct live_shark *shark, struct cell_view *view) {
    static const char *const arrows[DIRECTIONS] = {"↑", "↓", "←", "→"};
    const size_t used = strlen(view->words);
    format_into(view->words + used, sizeof view->words - used, "%s%d%s", used ? " ×" : "",
                shark->id, arrows[shark->facing]);
    view->highlight = used ? HIGHLIGHT_COLLISION : HIGHLIGHT_SHARK;
}

static void draw(struct narrator *narrator, enum adult_phase phase) {
    const struct adult_game *game = &narrator->game;
    struct frame *frame = &narrator->frame;
    frame->step = game->second;
    frame->side = game->input->side;
    frame->ages_smell = phase == CELLS_MARKED;
    frame->state = phase == CELLS_MARKED ? adult_game_state(&narrator->game) : NULL;
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        /* Until the marking, smell counts the current second. */
        const int left =
            max_int(0, game->smell[cell].until - game->second + (phase == SHARKS_MOVED));
        frame->cells[cell] = (struct cell_view){.smell_left = left,
                                                .smell_owner = left ? game->smell[cell].owner : 0};
    }
    for (int i = 0; i < game->count; i++)
        add_shark(&game->sharks[i], &frame->cells[game->sharks[i].cell]);
    narrator->story->add(narrator->story, frame);
}

static void describe_moves(const struct adult_game *game, struct frame *frame) {
    enum { MOST_NAMED = 4 };
    const int side = game->input->side;
    struct buffer text = {0};
    int expelled = 0;
    buffer_format(&text, "The sharks move: %d to a free cell, %d with none free.",
                  game->count - game->fenced_in, game->fenced_in);
    for (const struct live_shark *shark = game->sharks; shark < game->sharks + game->count; shark++)
        if (shark->is_expelled && ++expelled <= MOST_NAMED)
            buffer_format(&text, " Shark %d is expelled at (%d, %d).", shark->id,
                          shark->cell / side + 1, shark->cell % side + 1);
    if (expelled > MOST_NAMED)
        buffer_format(&text, " That is %d of %d.", MOST_NAMED, expelled);
    SET_TEXT(frame->event, "%s", text.data);
    buffer_free(&text);
}

static void after_phase(struct adult_game *game, enum adult_phase phase) {
    struct narrator *narrator = (struct narrator *)game;
    struct frame *frame = &narrator->frame;
    frame->phase = phase == SHARKS_MOVED ? "sharks move" : "cells are marked";
    if (phase == SHARKS_MOVED)
        describe_moves(game, frame);
    else if (game->count == 1)
        SET_TEXT(frame->event, "Smell ages. Shark %d is alone.", game->sharks[0].id);
    else
        SET_TEXT(frame->event, "Smell ages, and %d sharks mark their cells.", game->count);
    draw(narrator, phase);
}

void adult_narrate(struct variant mistake, const void *input, struct story *story) {
    struct narrator *narrator = allocate(sizeof *narrator);
    narrator->story = story;
    adult_game_start(&narrator->game, mistake, input);
    narrator->game.after_phase = after_phase;
    narrator->frame.phase = "start";
    SET_TEXT(narrator->frame.event, "%d sharks start, and k is %d.", narrator->game.count,
             narrator->game.input->smell_seconds);
    draw(narrator, CELLS_MARKED);
    while (adult_game_step(&narrator->game))
        continue;
    free(narrator);
}
