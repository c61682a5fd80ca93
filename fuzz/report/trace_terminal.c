#include <stdio.h>

#include "report/board.h"
#include "report/terminal.h"
#include "report/trace.h"

struct drawing {
    struct story story;
    const struct trace *trace;
};

static void print_title(const struct trace *trace, const struct frame *frame, const char *remark) {
    printf("\n%s%s %d: %s%s%s\n", style(STYLE_BOLD), trace->problem->step_name, frame->step,
           frame->phase, remark, style(STYLE_PLAIN));
}

static void draw_frame(const struct trace *trace, const struct frame *frame, const char *remark) {
    print_title(trace, frame, remark);
    print_wrapped("", 0, frame->event);
    draw_boards(frame, NULL);
}

static void draw_if_in_range(struct story *story, const struct frame *frame) {
    const struct trace *trace = ((const struct drawing *)story)->trace;
    if (frame->step >= trace->first_step && frame->step <= trace->last_step)
        draw_frame(trace, frame, "");
}

static const struct frame *frame_at(const struct film *film, size_t index) {
    return index < film->count ? film->shots[index].frame : NULL;
}

static void draw_pair(const struct trace *trace, const struct frame *right,
                      const struct frame *wrong, const char *remark) {
    print_title(trace, right ? right : wrong, remark);
    print_wrapped("right", 7, right ? right->event : "The game is over before this.");
    print_wrapped("wrong", 7, wrong ? wrong->event : "The program never gets here.");
    draw_boards(right ? right : wrong, right ? wrong : NULL);
}

/* The chosen steps, or else the first difference and the frame before it. */
static void draw_comparison(const struct trace *trace) {
    const struct parting parting = find_parting(trace);
    const int first_step = trace->has_range ? trace->first_step : parting.step - 1;
    const int last_step = trace->has_range ? trace->last_step : parting.step;
    struct film rights = film_shoot(trace, NO_MISTAKE, first_step, last_step);
    struct film wrongs = film_shoot(trace, trace->mistake, first_step, last_step);
    for (size_t i = 0; i < rights.count || i < wrongs.count; i++) {
        const struct frame *right = frame_at(&rights, i);
        const struct frame *wrong = frame_at(&wrongs, i);
        const bool is_near = parting.exists && (i == parting.frame || i + 1 == parting.frame);
        if ((!right && !wrong) || (!trace->has_range && !is_near))
            continue;
        if (right && (!parting.exists || i < parting.frame))
            draw_frame(trace, right, " (the same in both)");
        else
            draw_pair(trace, right, wrong,
                      i == parting.frame ? " (the first difference, marked ≠)" : "");
    }
    if (!parting.exists)
        puts("\nThe boards never differ on this input.");
    film_free(&rights);
    film_free(&wrongs);
}

void draw_trace(const struct trace *trace) {
    char right[32];
    char wrong[32];
    describe_result(trace, NO_MISTAKE, right);
    print_wrapped("Key", 5, trace->problem->legend);
    if (trace->mistake.id < 0) {
        struct drawing drawing = {{draw_if_in_range}, trace};
        trace->problem->narrate(NO_MISTAKE, trace->input, &drawing.story);
        printf("\nThe answer is %s.\n", right);
        return;
    }
    draw_comparison(trace);
    describe_result(trace, trace->mistake, wrong);
    printf("\nThe answer is %s; %s gives %s.\n", right,
           trace->problem->mistakes[trace->mistake.id].name, wrong);
}
