/* Packs a run into the page under page/. To stay small, a frame lists only the cells that changed
 * by more than their smell aging, each as an index into a table of the views that occur. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/json.h"
#include "games/trace/trace.h"

/* Distinct values, in order of first use. */
struct table {
    json_t *values, *indices;
};

struct packer {
    struct frame_sink sink;
    const struct trace *trace;
    struct table views, texts;
    json_t *frames;
    struct cell_view shown[MAX_FRAME_CELLS]; /* what the page has after the frames so far */
};

/* Takes over the value. */
static int intern(struct table *table, json_t *value) {
    g_autofree char *key = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    if (!json_object_get(table->indices, key)) {
        json_object_set_new(table->indices, key,
                            json_integer((json_int_t)json_array_size(table->values)));
        json_array_append(table->values, value);
    }
    const int index = (int)json_integer_value(json_object_get(table->indices, key));
    json_decref(value);
    return index;
}

/* Five bits a character, lowest first; a character from the second half says that more follow. */
static void add_index(struct buffer *text, int index) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (; index >= 32; index /= 32)
        buffer_add_char(text, digits[32 + index % 32]);
    buffer_add_char(text, digits[index]);
}

/* As texts, since the page's numbers have only 53 bits. One that was not printed is null. */
static json_t *pack_prints(const struct cell_view *view) {
    json_t *values = json_array();
    for (int field = 0; view->printed_fields >> field; field++)
        json_array_append_new(values, view->printed_fields >> field & 1
                                          ? json_sprintf("%ld", view->printed[field])
                                          : json_null());
    return values;
}

static void pack_frame(struct frame_sink *sink, const struct frame *frame) {
    struct packer *packer = (struct packer *)sink;
    AUTO_BUFFER changes = {0};
    for (int cell = 0; cell < frame->side * frame->side; cell++) {
        const struct cell_view *view = &frame->cells[cell];
        struct cell_view *shown = &packer->shown[cell];
        if (frame->ages_smell && shown->smell_left > 0 && --shown->smell_left == 0)
            shown->smell_owner = 0;
        if (same_view(view, shown))
            continue;
        *shown = *view;
        add_index(&changes, intern(&packer->views,
                                   json_pack("[isiiisio]", cell, view->words, view->smell_owner,
                                             view->smell_left, view->highlight, view->odd_smell,
                                             view->printing, pack_prints(view))));
    }
    const int phase = intern(&packer->texts, json_text(frame->phase));
    const int event = intern(&packer->texts, json_text(frame->event));
    json_array_append_new(packer->frames, json_pack("[iiiis]", frame->step, phase, event,
                                                    frame->ages_smell, buffer_text(&changes)));
}

static json_t *pack_run(struct packer *packer, const struct track *track) {
    json_t *mistakes = json_array();
    for (uint64_t left = track->mistakes.ids; left; left &= left - 1) {
        const struct mistake *mistake =
            &game_of(packer->trace->problem)->model->mistakes[__builtin_ctzll(left)];
        json_array_append_new(mistakes, json_pack("{ss ss}", "explanation", mistake->explanation,
                                                  "rule", mistake->rule));
    }
    memset(packer->shown, 0, sizeof packer->shown);
    packer->frames = json_array();
    play_track(packer->trace, track, &packer->sink);
    return json_pack("{so so ss so so}", "name", json_text(track->name), "mistakes", mistakes,
                     "result", track->result, "ending", json_text(track->ending), "frames",
                     packer->frames);
}

static char *pack_data(const struct trace *trace) {
    const struct problem *problem = trace->problem;
    g_autofree struct packer *packer = allocate(sizeof *packer);
    packer->sink.add = pack_frame;
    packer->trace = trace;
    packer->views = (struct table){.values = json_array(), .indices = json_object()};
    packer->texts = (struct table){.values = json_array(), .indices = json_object()};

    json_t *runs = json_pack("[o]", pack_run(packer, &trace->right));
    const struct first_difference first = find_first_difference(trace);
    if (has_comparison(trace))
        json_array_append_new(runs, pack_run(packer, &trace->wrong));
    AUTO_BUFFER input = case_text(problem, trace->input);
    json_t *data = json_pack(
        "{ss ss ss ss ss si si so so so so so}", "legendOfPrints",
        trace->wrong.printed ? " · " LEGEND_OF_PRINTS : "", "problem", problem->name, "stepName",
        game_of(problem)->stepper->step_name, "legend", game_of(problem)->stepper->legend, "input",
        input.data, "side", game_of(problem)->stepper->board_side(trace->input), "firstStep",
        trace->first_step, "firstDifference",
        json_integer_if(first.exists, (json_int_t)first.frame), "difference", json_text(first.text),
        "views", packer->views.values, "texts", packer->texts.values, "runs", runs);
    AUTO_STRINGS fields = {0};
    strings_add_all(&fields, game_of(problem)->stepper->cell_fields);
    json_object_set_new(data, "fields", strings_json(&fields));
    char *text = json_dumps(data, JSON_COMPACT);
    json_decref(data);
    json_decref(packer->views.indices);
    json_decref(packer->texts.indices);
    return text;
}

/* Copies the page up to the marker, and returns what follows it. */
static const char *copy_until(struct buffer *html, const char *page, const char *marker) {
    const char *found = strstr(page, marker);
    buffer_add(html, page, (size_t)(found - page));
    return found + strlen(marker);
}

char *trace_html(const struct trace *trace) {
    struct buffer html = {0};
    const char *page =
        copy_until(&html, asset_text("fuzz/games/trace/page/trace.html"), "/* STYLE */");
    buffer_add_text(&html, asset_text("fuzz/games/trace/page/trace.css"));

    page = copy_until(&html, page, "\"DATA\"");
    char *data = pack_data(trace);
    for (const char *c = data; *c; c++)
        if (*c == '<')
            buffer_add_text(&html,
                            "\\u003c"); /* nothing in the data may close its script element */
        else
            buffer_add_char(&html, *c);
    free(data);

    page = copy_until(&html, page, "/* SCRIPT */");
    buffer_add_text(&html, asset_text("fuzz/games/trace/page/trace.js"));
    buffer_add_text(&html, page);
    return html.data;
}
