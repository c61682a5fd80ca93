/* Draws frames as text grids that fit the terminal. */
#ifndef SHARKFUZZ_REPORT_BOARD_H
#define SHARKFUZZ_REPORT_BOARD_H

#include "games/frame.h"

/* Draws one frame, or two side by side with their differences marked if `other` is not NULL.
 * A board that is too wide comes in bands of columns. */
void draw_boards(const struct frame *frame, const struct frame *other);

#endif
