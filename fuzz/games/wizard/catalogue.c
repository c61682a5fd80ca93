#include "games/wizard/model.h"

#define COPY_RULE                                                                                  \
    "Every fish is copied before any moves, and the copies appear at the end of the round."
#define MOVE_RULE "A fish may not enter the shark's cell or a cell with smell, nor leave the grid."
#define TURN_RULE                                                                                  \
    "A fish turns counter-clockwise, through all eight directions, until it can move, and keeps "  \
    "the new direction."
#define BLOCKED_RULE "A fish that cannot move stays in its cell and keeps its direction."
#define PATH_RULE                                                                                  \
    "The shark takes exactly three steps, anywhere inside the grid, even if it eats nothing."
#define REVISIT_RULE "The shark may enter a cell twice; its fish count once."
#define START_RULE "The shark's start cell counts if, and only if, the shark steps back into it."
#define TIE_RULE                                                                                   \
    "The shark takes the path that eats most; ties go to the first in the order up, left, down, "  \
    "right."
#define SMELL_RULE                                                                                 \
    "Eaten fish leave smell, which replaces any older smell and blocks the next two rounds."
#define SIZE_RULE "There can be up to 1,000,000 fish, and any number of them in one cell."
#define INPUT_RULE                                                                                 \
    "There are up to 10 fish, which may be identical, and all S rounds, up to 100, are played."

const struct mistake wizard_mistakes[WIZARD_MISTAKES] = {
    [REVISIT_COUNTS_TWICE] = {"revisit-counts-twice",
                              "adds a cell's fish to the catch again when a path re-enters it",
                              REVISIT_RULE},
    [PATH_CELLS_AS_OFFSETS] =
        {"path-cells-as-offsets",
         "treats the cells of the best path as steps, which walks the shark off the grid",
         PATH_RULE},
    [BLOCKED_FISH_VANISHES] = {"blocked-fish-vanishes", "loses a fish that has nowhere to go",
                               BLOCKED_RULE},
    [BLOCKED_FISH_TURNS] = {"blocked-fish-turns",
                            "gives a blocked fish the last direction that it tried", BLOCKED_RULE},
    [BLOCKED_FISH_OVERWRITES] =
        {"blocked-fish-overwrites",
         "assigns blocked fish to their cell, which erases those that arrived there", BLOCKED_RULE},
    [REVISIT_FORBIDDEN] = {"revisit-forbidden",
                           "never lets the third step return to the cell of the first",
                           REVISIT_RULE},
    [START_CELL_EATEN] = {"start-cell-eaten",
                          "eats the fish on the shark's start cell without a step into it",
                          START_RULE, .extra_forms = 2},
    [START_CELL_UNCOUNTED] =
        {"start-cell-uncounted",
         "leaves the start cell's fish out of the catch when a path returns there", START_RULE,
         .extra_forms = 1},
    [BEST_STARTS_AT_ZERO] = {"best-starts-at-zero",
                             "keeps the shark where it is when every path eats nothing", PATH_RULE},
    [TIE_ORDER] = {"tie-order", "settles ties in the order up, down, left, right", TIE_RULE},
    [SMELL_WITHOUT_KILL] = {"smell-without-kill",
                            "puts smell on cells of the path that had no fish", SMELL_RULE},
    [SMELL_ONE_ROUND] = {"smell-one-round", "removes smell after it has blocked one round",
                         SMELL_RULE},
    [SMELL_THREE_ROUNDS] = {"smell-three-rounds", "lets smell block a third round", SMELL_RULE},
    [TURNS_CLOCKWISE] = {"turns-clockwise", "turns fish clockwise", TURN_RULE},
    [COPIES_AFTER_MOVE] = {"copies-after-move", "takes the copies once the fish have moved",
                           COPY_RULE},
    [TIES_TAKE_LAST] = {"ties-take-last", "takes the last of the tied paths", TIE_RULE},
    [START_CELL_FORBIDDEN] = {"start-cell-forbidden",
                              "never lets the shark step back into its start cell", START_RULE,
                              .extra_forms = 1},
    [SMELL_NOT_RENEWED] = {"smell-not-renewed", "keeps the old time when smell is laid on smell",
                           SMELL_RULE},
    [SMELL_ADDS_UP] = {"smell-adds-up", "adds new smell's time to what the old had left",
                       SMELL_RULE},
    [FISH_IGNORE_SHARK] = {"fish-ignore-shark", "lets fish swim into the shark's cell", MOVE_RULE},
    [FISH_KEEP_FACING] = {"fish-keep-facing",
                          "gives a fish its old direction back after it has turned and moved",
                          TURN_RULE},
    [SEVEN_DIRECTIONS] = {"seven-directions", "calls a fish blocked after trying seven directions",
                          TURN_RULE},
    [IDENTICAL_FISH_MERGE] = {"identical-fish-merge",
                              "reads fish with the same cell and direction as one", INPUT_RULE},
    [COUNTS_8_BIT] = {"counts-8-bit", "counts the fish of one cell and direction in 8 bits",
                      SIZE_RULE, .extra_forms = 1},
    [COUNTS_16_BIT] = {"counts-16-bit", "counts the fish of one cell and direction in 16 bits",
                       SIZE_RULE, .extra_forms = 1},
    [CATCH_16_BIT] = {"catch-16-bit", "adds up a path's catch in 16 bits", SIZE_RULE,
                      .extra_forms = 1},
    [TOTAL_16_BIT] = {"total-16-bit", "adds up the answer in 16 bits", SIZE_RULE, .extra_forms = 1},
    [TENTH_FISH_LOST] = {"tenth-fish-lost", "has room for nine fish of the input", INPUT_RULE},
    [ROUND_100_LOST] = {"round-100-lost", "plays at most 99 rounds", INPUT_RULE},
    [FISH_LIST_TOO_SHORT] = {"fish-list-too-short",
                             "drops the fish that do not fit in a list of 900,000", SIZE_RULE},
    [FISH_WRAP_AT_SIDES] =
        {"fish-wrap-at-sides",
         "checks only the flat cell number, so fish leave one side and enter the other", MOVE_RULE},
    [SHARK_AVOIDS_LAST_ROW] = {"shark-avoids-last-row",
                               "treats row 4 as outside the grid for the shark", PATH_RULE},
    [STOPS_WHEN_STEADY] = {"stops-when-steady",
                           "stops early once the population has stood still for a while",
                           INPUT_RULE, .extra_forms = 2},
    [EMPTY_PATH_CRASHES] =
        {"empty-path-crashes",
         "records no path when every path eats nothing, and crashes on reading it", PATH_RULE,
         .effect = EFFECT_CRASH},
    [BLOCKED_FISH_SPINS] = {"blocked-fish-spins", "turns a blocked fish for ever", BLOCKED_RULE,
                            .effect = EFFECT_HANG},
    [EATEN_FISH_RETURN] = {"eaten-fish-return",
                           "brings eaten fish back when a copy lands on their cell",
                           "Eaten fish are gone for good; only the copies appear.",
                           .extra_forms = 1},
};
