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

static const char *const ARROWS[DIRECTIONS] = {"↑", "↓", "←", "→"};

static void add_shark(int id, int facing, bool is_expelled, struct cell_view *view) {
    const size_t used = strlen(view->words);
    format_into(view->words + used, sizeof view->words - used, "%s%s%d%s", used ? " " : "",
                is_expelled ? "×" : "", id,
                facing >= 0 && facing < DIRECTIONS ? ARROWS[facing] : "");
    view->highlight = used || is_expelled ? HIGHLIGHT_COLLISION : HIGHLIGHT_SHARK;
}

void adult_view_cell(const long values[MAX_CELL_FIELDS], unsigned known, struct cell_view *view) {
    enum { SHARK, FACING, OWNER, SECONDS };
    char texts[SECONDS + 1][24] = {""};
    for (int field = SHARK; field <= SECONDS; field++)
        if (known >> field & 1)
            SET_TEXT(texts[field], "%ld", values[field]);
    *view = (struct cell_view){.highlight = values[SHARK] ? HIGHLIGHT_SHARK : HIGHLIGHT_NONE};
    if (values[OWNER] > 0 && values[OWNER] <= INT_MAX && values[SECONDS] > 0 &&
        values[SECONDS] <= INT_MAX) {
        view->smell_owner = (int)values[OWNER];
        view->smell_left = (int)values[SECONDS];
    } else if (values[OWNER] || values[SECONDS]) {
        SET_TEXT(view->odd_smell, "%s~%s", texts[OWNER], texts[SECONDS]);
    }
    if (values[FACING] >= 1 && values[FACING] <= DIRECTIONS)
        SET_TEXT(view->words, "%s%s", texts[SHARK], ARROWS[values[FACING] - 1]);
    else if (*texts[FACING] && (values[SHARK] || values[FACING]))
        SET_TEXT(view->words, "%s[%s]", texts[SHARK], texts[FACING]);
    else if (values[SHARK])
        SET_TEXT(view->words, "%s", texts[SHARK]);
}

static void draw(struct adult_game *game, enum adult_phase phase) {
    struct narrator *narrator = (struct narrator *)game->sink;
    struct frame *frame = &narrator->frame;
    const int side = frame->side = game->input->side;
    frame->step = game->second;
    frame->ages_smell = phase == SHARKS_MOVED;
    frame->state = phase == CELLS_MARKED ? adult_game_state(game) : NULL;
    for (int cell = 0; cell < side * side; cell++) {
        const struct game_cell *here = &game->cells[padded_cell(cell / side, cell % side)];
        const int left = max_int(0, here->until - game->second);
        frame->cells[cell] =
            (struct cell_view){.smell_left = left, .smell_owner = left ? here->owner : 0};
        if (phase == SHARKS_MOVED && here->until == game->second)
            SET_TEXT(frame->cells[cell].odd_smell, "%d~0", here->owner);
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
