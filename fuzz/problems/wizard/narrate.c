/* Turns a wizard-shark game into frames. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "problems/wizard/faulty.h"

struct narrator {
    struct wizard_game game; /* first, so that a game leads to its narrator */
    struct story *story;
    struct frame frame;
};

static void view_cell(const struct wizard_game *game, int cell, bool shows_path,
                      struct cell_view *view) {
    static const char *const arrows[DIRECTIONS] = {"←", "↖", "↑", "↗", "→", "↘", "↓", "↙"};
    struct buffer words = {0};
    *view = (struct cell_view){0};
    for (int step = 0; shows_path && step < 3; step++)
        if (game->path[step] == cell) {
            buffer_format(&words, " (%d)", step + 1);
            view->highlight = HIGHLIGHT_PATH;
        }
    if (cell == game->shark) {
        buffer_add_text(&words, " S");
        view->highlight = HIGHLIGHT_SHARK;
    }
    for (int facing = 0; facing < DIRECTIONS; facing++)
        if (game->fish[cell][facing] != 0)
            buffer_format(&words, " %" PRId64 "%s", game->fish[cell][facing], arrows[facing]);
    SET_TEXT(view->words, "%s", buffer_text(&words) + (words.length > 0));
    buffer_free(&words);
}

static void draw(struct narrator *narrator, enum wizard_phase phase) {
    const struct wizard_game *game = &narrator->game;
    struct frame *frame = &narrator->frame;
    frame->step = game->round;
    frame->side = SIDE;
    frame->ages_smell = phase == SMELL_FADED;
    frame->state = phase == COPIES_PLACED ? wizard_game_state(&narrator->game) : NULL;
    for (int cell = 0; cell < CELLS; cell++) {
        /* Older smell counts the current round until it has faded. */
        bool counts_now =
            phase == FISH_MOVED || (phase == SHARK_HUNTED && !(game->eaten_cells >> cell & 1));
        view_cell(game, cell, phase == SHARK_HUNTED, &frame->cells[cell]);
        frame->cells[cell].smell_left =
            max_int(0, game->smell_until[cell] - game->round + counts_now);
    }
    narrator->story->add(narrator->story, frame);
}

static void describe_hunt(const struct wizard_game *game, struct frame *frame) {
    struct buffer path = {0};
    for (int step = 0; step < 3; step++) {
        const int cell = game->path[step];
        if (cell != OFF_GRID)
            buffer_format(&path, " (%d, %d)", cell / SIDE + 1, cell % SIDE + 1);
    }
    if (game->shark == OFF_GRID)
        SET_TEXT(frame->event, "The shark is off the grid, and eats %" PRId64 " fish.",
                 game->caught);
    else if (path.length == 0)
        SET_TEXT(frame->event, "The shark stays where it is.");
    else
        SET_TEXT(frame->event, "The shark goes through%s and eats %" PRId64 " fish.", path.data,
                 game->caught);
    buffer_free(&path);
}

static void describe_fading(const struct wizard_game *game, struct frame *frame) {
    int cleared = 0;
    for (int cell = 0; cell < CELLS; cell++)
        cleared += game->smell_until[cell] == game->round;
    SET_TEXT(frame->event, "Smell goes from %d cell%s.", cleared, cleared == 1 ? "" : "s");
}

static void after_phase(struct wizard_game *game, enum wizard_phase phase) {
    static const char *const names[] = {"fish move", "shark hunts", "smell fades", "copies appear"};
    struct narrator *narrator = (struct narrator *)game;
    struct frame *frame = &narrator->frame;
    frame->phase = names[phase];
    if (phase == FISH_MOVED)
        SET_TEXT(frame->event,
                 "The fish are copied and move: %" PRId64 " in all, %" PRId64
                 " after turning, %" PRId64 " blocked.",
                 game->population, game->turned, game->blocked);
    else if (phase == SHARK_HUNTED)
        describe_hunt(game, frame);
    else if (phase == SMELL_FADED)
        describe_fading(game, frame);
    else
        SET_TEXT(frame->event, "The copies bring the fish to %" PRId64 ".", game->population);
    draw(narrator, phase);
}

void wizard_narrate(struct variant mistake, const void *input, struct story *story) {
    struct narrator *narrator = allocate(sizeof *narrator);
    narrator->story = story;
    wizard_game_start(&narrator->game, mistake, input);
    narrator->game.after_phase = after_phase;
    narrator->frame.phase = "start";
    SET_TEXT(narrator->frame.event, "The shark starts with %" PRId64 " fish.",
             narrator->game.population);
    draw(narrator, COPIES_PLACED);
    while (wizard_game_step(&narrator->game))
        continue;
    free(narrator);
}
