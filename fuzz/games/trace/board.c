#include "games/trace/board.h"
#include "games/trace/trace.h"

#include <stdio.h>
#include <string.h>

#include "base/terminal.h"
#include "games/trace/trace.h"

enum { ROW_LABEL = 3, GAP = 2, MIN_CELL = 3 };

struct layout {
    const struct frame *frames[2];
    int boards, side;
    int cell_columns;
    int first, last; /* the band of columns being drawn */
};

static bool differs(const struct layout *layout, int cell) {
    return layout->boards == 2 &&
           cells_differ(&layout->frames[0]->cells[cell], &layout->frames[1]->cells[cell]);
}

/* Words come first, then the smell and the mark of a difference. */
static void cell_lines(const struct layout *layout, int board, int cell, int columns,
                       struct strings *lines) {
    const struct cell_view *view = &layout->frames[board]->cells[cell];
    char smell[sizeof view->odd_smell] = "";
    if (*view->odd_smell)
        SET_TEXT(smell, "%s", view->odd_smell);
    else if (view->smell_left && view->smell_owner)
        SET_TEXT(smell, "%d~%d", view->smell_owner, view->smell_left);
    else if (view->smell_left)
        SET_TEXT(smell, "~%d", view->smell_left);
    wrap_text(view->printing == PRINT_IS_ABSENT ? "·" : view->words, columns, lines);
    wrap_text(smell, columns, lines);
    if (differs(layout, cell))
        strings_add(lines, "≠");
}

/* The widest line of any cell, when lines wrap at `columns`. */
static int widest_line(const struct layout *layout, int columns) {
    AUTO_STRINGS lines = {0};
    int widest = MIN_CELL;
    for (int board = 0; board < layout->boards; board++)
        for (int cell = 0; cell < layout->side * layout->side; cell++)
            cell_lines(layout, board, cell, columns, &lines);
    for (size_t i = 0; i < lines.count; i++)
        widest = max_int(widest, text_columns(lines.items[i], strlen(lines.items[i])));
    return widest;
}

static void draw_rule(const struct layout *layout, const char *left, const char *middle,
                      const char *right) {
    for (int board = 0; board < layout->boards; board++) {
        printf("%*s%s", ROW_LABEL + board * GAP, "", style(STYLE_DIM));
        for (int column = layout->first; column <= layout->last; column++) {
            fputs(column == layout->first ? left : middle, stdout);
            for (int i = 0; i < layout->cell_columns; i++)
                fputs("─", stdout);
        }
        printf("%s%s", right, style(STYLE_PLAIN));
    }
    putchar('\n');
}

static void draw_heading(const struct layout *layout) {
    const int width =
        ROW_LABEL + (layout->last - layout->first + 1) * (layout->cell_columns + 1) + 1;
    if (layout->boards == 2)
        printf("%*s%-*s%s\n", ROW_LABEL + 1, "", width + GAP, "right", "wrong");
    int padding = ROW_LABEL + 1;
    for (int board = 0; board < layout->boards; board++, padding += GAP + ROW_LABEL + 1)
        for (int column = layout->first; column <= layout->last; column++) {
            printf("%*s", padding, "");
            padding = layout->cell_columns + 1 - printf("%d", column + 1);
        }
    putchar('\n');
}

static enum style cell_style(const struct layout *layout, int board, int cell) {
    static const enum style styles[] = {[HIGHLIGHT_NONE] = STYLE_PLAIN,
                                        [HIGHLIGHT_SHARK] = STYLE_BOLD,
                                        [HIGHLIGHT_PATH] = STYLE_ACCENT,
                                        [HIGHLIGHT_COLLISION] = STYLE_BAD};
    return differs(layout, cell) ? STYLE_MARKED
                                 : styles[layout->frames[board]->cells[cell].highlight];
}

/* Draws line `line` of one cell, and returns whether the cell has more. */
static bool draw_cell_line(const struct layout *layout, int board, int cell, size_t line) {
    AUTO_STRINGS lines = {0};
    cell_lines(layout, board, cell, layout->cell_columns, &lines);
    const char *text = line < lines.count ? lines.items[line] : "";
    printf("%s%s%*s%s", style(cell_style(layout, board, cell)), text,
           layout->cell_columns - text_columns(text, strlen(text)), "", style(STYLE_PLAIN));
    return line + 1 < lines.count;
}

static void draw_bar(void) {
    printf("%s│%s", style(STYLE_DIM), style(STYLE_PLAIN));
}

static void draw_row(const struct layout *layout, int row) {
    bool has_more = true;
    for (size_t line = 0; has_more; line++) {
        has_more = false;
        for (int board = 0; board < layout->boards; board++) {
            printf("%*.0d ", ROW_LABEL - 1 + board * GAP,
                   line == 0 ? row + 1 : 0); /* 0 prints blank */
            for (int column = layout->first; column <= layout->last; column++) {
                draw_bar();
                has_more |= draw_cell_line(layout, board, row * layout->side + column, line);
            }
            draw_bar();
        }
        putchar('\n');
    }
}

void draw_boards(const struct frame *frame, const struct frame *other) {
    struct layout layout = {.frames = {frame, other}, .boards = other ? 2 : 1, .side = frame->side};
    const int room = (terminal_columns() - (other ? GAP : 0)) / layout.boards - ROW_LABEL - 1;
    layout.cell_columns = widest_line(&layout, room / layout.side - 1);
    const int band = max_int(1, room / (layout.cell_columns + 1));
    for (layout.first = 0; layout.first < layout.side; layout.first += band) {
        layout.last = min_int(layout.first + band, layout.side) - 1;
        draw_heading(&layout);
        draw_rule(&layout, "┌", "┬", "┐");
        for (int row = 0; row < layout.side; row++) {
            if (row > 0)
                draw_rule(&layout, "├", "┼", "┤");
            draw_row(&layout, row);
        }
        draw_rule(&layout, "└", "┴", "┘");
    }
}
