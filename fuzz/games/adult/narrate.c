/* Turns an adult-shark game into frames. */
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "games/adult/model.h"

struct narrator {
    struct adult_sink events; /* first, so that a game leads to its narrator */
    struct frame_sink *sink;
    struct frame frame;
};

static void add_shark(long id, long facing, bool is_expelled, struct cell_view *view) {
    static const char *const arrows[DIRECTIONS] = {"↑", "↓", "←", "→"};
    const size_t used = strlen(view->words);
    const char *no_arrow = facing == -1 ? "" : "?";
    format_into(view->words + used, sizeof view->words - used, "%s%s%ld%s", used ? " " : "",
                is_expelled ? "×" : "", id,
                facing >= 0 && facing < DIRECTIONS ? arrows[facing] : no_arrow);
    view->highlight = used || is_expelled ? HIGHLIGHT_COLLISION : HIGHLIGHT_SHARK;
}

void adult_view_cell(const long values[MAX_CELL_FIELDS], struct cell_view *view) {
    *view = (struct cell_view){.smell_owner = (int)values[2], .smell_left = (int)values[3]};
    if (values[3] < 0 || values[3] > INT_MAX || (values[2] && !values[3]))
        SET_TEXT(view->odd_smell, "%.0ld~%ld", values[2], values[3]);
    if (values[0] || values[1])
        add_shark(values[0], values[1] - 1, false, view);
}

static void draw(struct adult_game *game, enum adult_phase phase) {
    struct narrator *narrator = (struct narrator *)game->sink;
    struct frame *frame = &narrator->frame;
    const int side = frame->side = game->input->side;
    frame->step = game->second;
    frame->ages_smell = phase == CELLS_MARKED;
    frame->state = phase == CELLS_MARKED ? adult_game_state(game) : NULL;
    for (int cell = 0; cell < side * side; cell++) {
        /* Until the marking, smell counts the current second. */
        const struct game_cell *here = &game->cells[padded_cell(cell / side, cell % side)];
        const int left = max_int(0, here->until - game->second + (phase == SHARKS_MOVED));
        frame->cells[cell] =
            (struct cell_view){.smell_left = left, .smell_owner = left ? here->owner : 0};
    }
    for (const struct live_shark *shark = game->sharks; shark < game->sharks + game->count; shark++)
        add_shark(shark->id, shark->facing, shark->is_expelled,
                  &frame->cells[board_cell(side, shark->cell)]);
    narrator->sink->add(narrator->sink, frame);
}

static void describe_moves(const struct adult_game *game, struct frame *frame) {
    enum { MAX_NAMED = 4 };
    AUTO_BUFFER text = {0};
    int stayed = 0;
    int fenced_in = 0;
    int expelled = 0;
    for (int i = 0; i < game->count; i++) {
        stayed += game->sharks[i].was_skipped;
        fenced_in += !game->sharks[i].was_skipped && game->sharks[i].paced > 0;
    }
    buffer_format(&text, "The sharks move: %d to a free cell, %d with none free.",
                  game->count - stayed - fenced_in, fenced_in);
    if (stayed)
        buffer_format(&text, " %d %s not move.", stayed, stayed == 1 ? "does" : "do");
    for (const struct live_shark *shark = game->sharks; shark < game->sharks + game->count; shark++)
        if (shark->is_expelled && ++expelled <= MAX_NAMED)
            buffer_format(&text, " Shark %d is expelled at (%d, %d).", shark->id,
                          shark->cell / WIDTH, shark->cell % WIDTH);
    if (expelled > MAX_NAMED)
        buffer_format(&text, " In all, %d sharks are expelled.", expelled);
    SET_TEXT(frame->event, "%s", text.data);
}

static void after_phase(struct adult_game *game, enum adult_phase phase) {
    struct frame *frame = &((struct narrator *)game->sink)->frame;
    frame->phase = phase == SHARKS_MOVED ? "sharks move" : "cells are marked";
    if (phase == SHARKS_MOVED)
        describe_moves(game, frame);
    else if (game->count == 1)
        SET_TEXT(frame->event, "Smell ages. Shark %d is alone.", game->sharks[0].id);
    else
        SET_TEXT(frame->event, "Smell ages, and %d sharks are left.", game->count);
    draw(game, phase);
}

static const char *ending_of(const struct adult_game *game) {
    if (game->effect == EFFECT_CRASH)
        return "The program crashes: it has no room for this many sharks.";
    if (game->effect == EFFECT_HANG)
        return "The program hangs: it plays on past the time limit, for ever.";
    if (adult_game_is_won(game))
        return game->count == 1 ? "The game is over: one shark is left."
                                : "The program stops: it takes one shark to be left.";
    return adult_game_gives_up(game) ? "The program gives up before the time limit."
                                     : "The time limit is reached before shark 1 is alone.";
}

const char *adult_narrate(struct mistake_set mistakes, const void *input, struct frame_sink *sink) {
    g_autofree struct narrator *narrator = allocate(sizeof *narrator);
    struct adult_game game;
    narrator->events.after_phase = after_phase;
    narrator->sink = sink;
    adult_game_start(&game, mistakes, input);
    game.sink = &narrator->events;
    narrator->frame.phase = "start";
    SET_TEXT(narrator->frame.event, "%d sharks start, and k is %d.", game.count,
             game.input->smell_seconds);
    draw(&game, CELLS_MARKED);
    while (adult_game_step(&game))
        continue;
    return ending_of(&game);
}
