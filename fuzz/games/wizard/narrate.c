/* Turns a wizard-shark game into frames. */
#include <glib.h>
#include <limits.h>

#include "games/wizard/model.h"

struct narrator {
    struct wizard_sink events; /* first, so that a game leads to its narrator */
    struct frame_sink *sink;
    struct frame frame;
};

void wizard_view_cell(const long values[MAX_CELL_FIELDS], unsigned known, struct cell_view *view) {
    static const char *const arrows[DIRECTIONS] = {"←", "↖", "↑", "↗", "→", "↘", "↓", "↙"};
    AUTO_BUFFER words = {0};
    (void)known; /* no 0 is drawn */
    *view = (struct cell_view){.smell_left = (int)values[1],
                               .highlight = values[0] ? HIGHLIGHT_SHARK : HIGHLIGHT_NONE};
    buffer_add_text(&words, values[0] ? " S" : "");
    if (values[0] != 0 && values[0] != 1)
        buffer_format(&words, "=%ld", values[0]);
    if (values[1] < 0 || values[1] > INT_MAX)
        SET_TEXT(view->odd_smell, "~%ld", values[1]);
    for (int facing = 0; facing < DIRECTIONS; facing++)
        if (values[2 + facing] != 0)
            buffer_format(&words, " %ld%s", values[2 + facing], arrows[facing]);
    SET_TEXT(view->words, "%s", words.data + (words.length > 0));
}

static void view_cell(const struct wizard_game *game, int cell, bool shows_path,
                      struct cell_view *view) {
    long values[MAX_CELL_FIELDS] = {cell == game->shark};
    for (int facing = 0; facing < DIRECTIONS; facing++)
        values[2 + facing] = game->fish[cell][facing];
    wizard_view_cell(values, ALL_FIELDS, view);
    for (int step = 2; shows_path && step >= 0; step--)
        if (game->path[step] == cell) {
            const struct cell_view rest = *view;
            SET_TEXT(view->words, "(%d)%s%s", step + 1, *rest.words ? " " : "", rest.words);
            view->highlight = values[0] ? HIGHLIGHT_SHARK : HIGHLIGHT_PATH;
        }
}

static void draw(struct wizard_game *game, enum wizard_phase phase) {
    struct narrator *narrator = (struct narrator *)game->sink;
    struct frame *frame = &narrator->frame;
    frame->step = game->round;
    frame->side = SIDE;
    frame->ages_smell = phase == FISH_MOVED;
    frame->state = phase == COPIES_PLACED ? wizard_game_state(game) : NULL;
    for (int cell = 0; cell < CELLS; cell++) {
        const int left = game->smell_until[cell] - game->round;
        view_cell(game, cell, phase == SHARK_HUNTED, &frame->cells[cell]);
        frame->cells[cell].smell_left = max_int(0, left);
        if (left == 0 && (phase == FISH_MOVED || phase == SHARK_HUNTED))
            SET_TEXT(frame->cells[cell].odd_smell, "~0");
    }
    narrator->sink->add(narrator->sink, frame);
}

static void describe_hunt(const struct wizard_game *game, struct frame *frame) {
    AUTO_BUFFER path = {0};
    for (int step = 0; step < 3; step++) {
        const int cell = game->path[step];
        if (cell != OFF_GRID)
            buffer_format(&path, " (%d, %d)", cell / SIDE + 1, cell % SIDE + 1);
    }
    if (game->shark == OFF_GRID)
        SET_TEXT(frame->event, "The shark is off the grid, and eats %d fish.", game->caught);
    else if (path.length == 0)
        SET_TEXT(frame->event, "The shark stays where it is.");
    else
        SET_TEXT(frame->event, "The shark goes through%s and eats %d fish.", path.data,
                 game->caught);
}

static void describe_fading(const struct wizard_game *game, struct frame *frame) {
    int cleared = 0;
    for (int cell = 0; cell < CELLS; cell++)
        cleared += game->smell_until[cell] == game->round;
    SET_TEXT(frame->event, "Smell goes from %d cell%s.", cleared, cleared == 1 ? "" : "s");
}

static void after_phase(struct wizard_game *game, enum wizard_phase phase) {
    static const char *const names[] = {"fish move", "shark hunts", "smell fades", "copies appear"};
    struct frame *frame = &((struct narrator *)game->sink)->frame;
    frame->phase = names[phase];
    if (phase == FISH_MOVED)
        SET_TEXT(frame->event,
                 "The fish are copied and move: %d in all, %d after turning, %d blocked.",
                 game->population, game->turned, game->blocked);
    else if (phase == SHARK_HUNTED)
        describe_hunt(game, frame);
    else if (phase == SMELL_FADED)
        describe_fading(game, frame);
    else
        SET_TEXT(frame->event, "The copies bring the fish to %d.", game->population);
    draw(game, phase);
}

static const char *ending_of(const struct wizard_game *game, const struct sf_wizard_case *input) {
    if (game->effect == EFFECT_CRASH)
        return "The program crashes in the next hunt: it has recorded no path.";
    if (game->effect == EFFECT_HANG)
        return "The program hangs as the fish move: it turns a blocked fish for ever.";
    if (game->round == input->rounds)
        return "The game is over: all rounds are played.";
    return game->population > game->most_fish ? "The fish grow past any limit."
                                              : "The program stops before the last round.";
}

const char *wizard_narrate(struct mistake_set mistakes, const void *input,
                           struct frame_sink *sink) {
    g_autofree struct narrator *narrator = allocate(sizeof *narrator);
    struct wizard_game game;
    narrator->events.after_phase = after_phase;
    narrator->sink = sink;
    wizard_game_start(&game, mistakes, input);
    game.sink = &narrator->events;
    narrator->frame.phase = "start";
    SET_TEXT(narrator->frame.event, "The shark starts with %d fish.", game.population);
    draw(&game, COPIES_PLACED);
    while (wizard_game_step(&game))
        continue;
    return ending_of(&game, input);
}
