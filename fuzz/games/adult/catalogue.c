#include "games/adult/model.h"

#define LIMIT_RULE                                                                                 \
    "The answer is the second at which shark 1 is alone, up to and including 1000, and otherwise " \
    "-1."
#define AT_ONCE_RULE "In each second every shark moves, and all choose from the same board."
#define CHOICE_RULE                                                                                \
    "A shark takes the first free neighbour in its priority order, and otherwise the first with "  \
    "its own smell."
#define FACING_RULE "A shark faces the way that it moved."
#define SMELL_RULE                                                                                 \
    "Smell left at second t blocks the moves of seconds t + 1 to t + k, and k can be 1000."
#define MARK_RULE "At the start, and after each move, every remaining shark marks its cell afresh."
#define MEET_RULE                                                                                  \
    "Where sharks meet, the lowest id stays and all others are expelled; their old smell stays."
#define SIZE_RULE                                                                                  \
    "The board is up to 20 by 20, has edges on all sides, and can hold more than 255 sharks."

const struct mistake adult_mistakes[ADULT_MISTAKES] = {
    [LIMIT_ONE_SHORT] = {"limit-one-short", "prints -1 when the game ends at second 1000",
                         LIMIT_RULE},
    [LIMIT_ONE_LONG] = {"limit-one-long", "counts a finish that is one second too late",
                        LIMIT_RULE},
    [MOVES_IN_TURN] = {"moves-in-turn",
                       "moves and marks one shark at a time, so higher ids dodge lower ones",
                       AT_ONCE_RULE},
    [SMELL_LASTS_SHORTER] = {"smell-lasts-shorter", "removes smell one second early", SMELL_RULE,
                             .extra_forms = 1},
    [SMELL_LASTS_LONGER] = {"smell-lasts-longer", "removes smell one second late", SMELL_RULE},
    [NO_INITIAL_SMELL] = {"no-initial-smell", "marks no cells before the first move", MARK_RULE},
    [OWN_SMELL_NOT_REFRESHED] = {"own-smell-not-refreshed",
                                 "keeps a cell's old time when a shark returns to its own smell",
                                 MARK_RULE, .extra_forms = 1},
    [EXPELLED_SMELL_ERASED] = {"expelled-smell-erased",
                               "wipes out a shark's smell along with the shark", MEET_RULE},
    [FACING_NOT_UPDATED] = {"facing-not-updated",
                            "always uses the priorities of a shark's first facing", FACING_RULE},
    [THIRD_SHARK_SURVIVES] = {"third-shark-survives",
                              "expels only one shark from a cell where three or more meet",
                              MEET_RULE, .extra_forms = 2},
    [SKIPS_AFTER_COLLISION] =
        {"skips-after-collision",
         "deletes from the list of sharks while walking it, so the next one does not move",
         AT_ONCE_RULE, .extra_forms = 1},
    [HIGHEST_ID_SURVIVES] = {"highest-id-survives",
                             "keeps the highest id where sharks meet, so shark 1 is never the last",
                             MEET_RULE},
    [FOURTH_SHARK_SURVIVES] = {"fourth-shark-survives", "expels at most two sharks from a cell",
                               MEET_RULE},
    [LOSER_MARKS_CELL] = {"loser-marks-cell",
                          "leaves the expelled shark's smell on the cell of a collision",
                          MARK_RULE},
    [OWN_SMELL_AS_FREE] = {"own-smell-as-free", "ranks a shark's own smell equally with free cells",
                           CHOICE_RULE},
    [OWN_SMELL_IGNORES_PRIORITY] = {"own-smell-ignores-priority",
                                    "picks among a shark's own smell in a wrong order", CHOICE_RULE,
                                    .extra_forms = 1},
    [BACKS_UP_WHEN_FENCED_IN] =
        {"backs-up-when-fenced-in",
         "sends a shark with no free cell straight back to where it came from", CHOICE_RULE},
    [SMELL_NEVER_FADES] = {"smell-never-fades", "never removes smell", SMELL_RULE},
    [IDS_8_BIT] = {"ids-8-bit",
                   "orders ids as signed bytes, so those over 127 win their collisions", SIZE_RULE},
    [SMELL_TIMER_8_BIT] = {"smell-timer-8-bit", "stores a smell's time in 8 bits", SMELL_RULE},
    [CLOCK_8_BIT] = {"clock-8-bit", "stores the answer in 8 bits", LIMIT_RULE},
    [ONLY_100_SHARKS] = {"only-100-sharks", "leaves out the sharks with ids over 100", SIZE_RULE},
    [ROW_20_MISSING] = {"row-20-missing", "keeps sharks from entering row 20 and column 20",
                        SIZE_RULE},
    [WRAPS_AT_SIDES] =
        {"wraps-at-sides",
         "checks only the flat cell number, so sharks leave one side and enter the other",
         SIZE_RULE},
    [GIVES_UP_WHEN_QUIET] = {"gives-up-when-quiet",
                             "prints -1 after a long stretch without a collision", LIMIT_RULE,
                             .extra_forms = 1},
    [GIVES_UP_WHEN_FENCED_IN] = {"gives-up-when-fenced-in",
                                 "prints -1 as soon as no shark has a free cell", LIMIT_RULE},
    [SHARK_ARRAY_TOO_SHORT] = {"shark-array-too-short",
                               "has room for 255 sharks, and crashes on more", SIZE_RULE,
                               .effect = EFFECT_CRASH},
    [NO_TIME_LIMIT] = {"no-time-limit", "plays on for ever when shark 1 is never alone", LIMIT_RULE,
                       .effect = EFFECT_HANG},
    [START_SMELL_LINGERS] = {"start-smell-lingers",
                             "keeps the start smell past the first move when k is 1", SMELL_RULE},
    [THIRD_SHARK_DODGES] = {"third-shark-dodges",
                            "turns a shark away from a cell in which two have just met",
                            AT_ONCE_RULE},
    [LAST_SHARKS_SKIP] = {"last-sharks-skip",
                          "lowers the loop's bound at a collision, so the last sharks do not move",
                          AT_ONCE_RULE, .extra_forms = 1},
    [OWN_SMELL_COLLIDES] = {"own-smell-collides",
                            "counts a shark's return to its own smell as a collision", MEET_RULE,
                            .extra_forms = 1},
};
