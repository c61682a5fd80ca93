#include <stdio.h>

#include "base/terminal.h"
#include "games/trace/board.h"
#include "games/trace/trace.h"

struct drawing {
    struct frame_sink sink;
    const struct trace *trace;
};

static void print_title(const struct trace *trace, const struct frame *frame, const char *remark) {
    printf("\n%s%s %d: %s%s%s\n", style(STYLE_BOLD), game_of(trace->problem)->stepper->step_name,
           frame->step, frame->phase, remark, style(STYLE_PLAIN));
}

static void draw_frame(const struct trace *trace, const struct frame *frame, const char *remark) {
    print_title(trace, frame, remark);
    print_wrapped("", 0, frame->event);
    draw_boards(frame, NULL);
}

static void draw_if_in_range(struct frame_sink *sink, const struct frame *frame) {
    const struct trace *trace = ((const struct drawing *)sink)->trace;
    if (frame->step >= trace->first_step && frame->step <= trace->last_step)
        draw_frame(trace, frame, "");
}

static const struct frame *frame_at(const struct recording *recording, size_t index) {
    return index < recording->count ? recording->frames[index].frame : NULL;
}

static void draw_pair(const struct trace *trace, const struct frame *right,
                      const struct frame *wrong, const char *remark) {
    const char *alone = right ? " (the right board alone)" : " (the wrong board alone)";
    print_title(trace, right ? right : wrong, right && wrong ? remark : alone);
    print_wrapped("right", 7, right ? right->event : trace->right.ending);
    print_wrapped("wrong", 7, wrong ? wrong->event : trace->wrong.ending);
    draw_boards(right ? right : wrong, right ? wrong : NULL);
}

/* The chosen steps, or else the first difference and the frame before it. */
static void draw_comparison(const struct trace *trace) {
    const struct first_difference first = find_first_difference(trace);
    const int first_step = trace->has_range ? trace->first_step : first.step - 1;
    const int last_step = trace->has_range ? trace->last_step : first.step;
    struct recording rights = record_track(trace, &trace->right, first_step, last_step);
    struct recording wrongs = record_track(trace, &trace->wrong, first_step, last_step);
    for (size_t i = 0; i < rights.count || i < wrongs.count; i++) {
        const struct frame *right = frame_at(&rights, i);
        const struct frame *wrong = frame_at(&wrongs, i);
        const bool is_near = first.exists && (i == first.frame || i + 1 == first.frame);
        if ((!right && !wrong) || (!trace->has_range && !is_near))
            continue;
        if (right && (!first.exists || i < first.frame) &&
            !(trace->wrong.printed && trace->has_range))
            draw_frame(trace, right,
                       trace->wrong.printed ? " (the right board)" : " (the same in both)");
        else
            draw_pair(trace, right, wrong,
                      first.exists && i == first.frame ? " (the first difference, marked ≠)" : "");
    }
    putchar('\n');
    print_wrapped("", 0, first.text);
    recording_free(&rights);
    recording_free(&wrongs);
}

void draw_trace(const struct trace *trace) {
    char summary[400];
    print_wrapped("Key", 5, game_of(trace->problem)->stepper->legend);
    if (trace->wrong.printed)
        print_wrapped("", 5, LEGEND_OF_PRINTS);
    if (has_comparison(trace)) {
        draw_comparison(trace);
    } else {
        play_track(trace, &trace->right,
                   &(struct drawing){.sink = {draw_if_in_range}, .trace = trace}.sink);
        putchar('\n');
    }
    if (has_comparison(trace) && *trace->wrong.result)
        SET_TEXT(summary, "The answer is %s; %s gives %s.", trace->right.result, trace->wrong.name,
                 trace->wrong.result);
    else
        SET_TEXT(summary, "The answer is %s.", trace->right.result);
    print_wrapped("", 0, summary);
}
