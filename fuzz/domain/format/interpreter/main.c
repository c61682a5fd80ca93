/* Runs a format's lines and blocks. Its argument is the format's file. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "domain/format/interpreter/interpreter.h"

struct format format;
struct sf_stream input;
bool is_writing;

static enum { LINE_UNBEGUN, LINE_EMPTY, LINE_HAS_TOKEN } line;

void refuse(const char *cause, ...) {
    char message[256];
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(message, sizeof message, cause, arguments);
    va_end(arguments);
    sf_quit(&input, SF_FAIL, message);
}

void give_up(const char *cause) {
    if (is_writing)
        refuse("%s", cause);
    fprintf(stderr, "%s\n", cause);
    abort();
}

struct loop start_loop(int64_t count, const struct node *node, const struct loop *outer) {
    static uint64_t loops;
    struct exchange *exchange = sf_exchange();
    if (count < 0)
        refuse("the format gives a count of %" PRId64, count);
    if (is_writing && (uint64_t)count + exchange->made_count > exchange->budget) {
        exchange->result |= RESULT_OVER_BUDGET;
        sf_reject();
    }
    return (struct loop){.id = ++loops, .count = count, .node = node, .outer = outer};
}

void start_token(void) {
    if (line == LINE_HAS_TOKEN)
        sf_read_character(&input, NULL, ' ');
    line = LINE_HAS_TOKEN;
}

/* An empty row or word is an empty line, which an editor may drop at the end of a file. */
void end_line(void) {
    const bool was_dropped =
        !is_writing && input.at == input.size &&
        (line == LINE_EMPTY || input.at == 0 || input.data[input.at - 1] == '\n');
    if (line != LINE_UNBEGUN && !was_dropped)
        sf_read_character(&input, NULL, '\n');
    line = LINE_UNBEGUN;
}

void note_line_taken(void) {
    line = LINE_UNBEGUN;
}

static size_t position(void) {
    return is_writing ? sf_exchange()->text_size : input.at;
}

/* Whether the text at `start` is the line that ends the repeat. */
static bool is_last_line(const struct node *node, size_t start) {
    const size_t length = (size_t)node->text.length;
    return length > 0 && start + length < (is_writing ? position() : input.size) &&
           memcmp(input.data + start, node->text.start, length) == 0 &&
           input.data[start + length] == '\n';
}

/* Backwards, a turn that repeats an earlier one is taken back, and drawn again. */
static void run_turn(const struct node *node, const struct loop *loop, GHashTable *turns) {
    enum { TRIES = 32 };
    struct exchange *exchange = sf_exchange();
    const size_t start = position();
    const uint64_t made = exchange->made_count;
    for (int tries = 1;; tries++) {
        restart_totals(node);
        variables[node->name].is_set = true;
        variables[node->name].value = loop->done + 1;
        if (tries == 1)
            add_to_totals(node->name, false);
        run_nodes(node->body, loop);
        if (!(node->traits & IS_INLINE))
            end_line();
        if (is_last_line(node, start))
            refuse("this line would end the input");
        if (!turns || g_hash_table_add(turns, GSIZE_TO_POINTER(value_of_text(input.data + start,
                                                                             position() - start))))
            return;
        if (!is_writing || sf_enumerates() || tries == TRIES || exchange->given_count > 0)
            refuse("these lines must be distinct, but this one came before");
        exchange->text_size = start;
        exchange->made_count = made;
        exchange->result |= RESULT_NEEDS_READING; /* the sums still count it */
    }
}

/* A count that is not in the input is still a choice, which is known only at the end. */
static void run_repeat(const struct node *node) {
    g_autoptr(GHashTable) turns = node->traits & IS_DISTINCT ? g_hash_table_new(NULL, NULL) : NULL;
    const int64_t low = amount_of(node->low);
    const int64_t high = node->high ? amount_of(node->high) : low;
    const bool is_unknown = node->high && !is_writing;
    if (!(node->traits & IS_INLINE))
        end_line();
    const uint64_t choice = sf_exchange()->made_count;
    if (is_unknown)
        sf_record(sf_site(node), 0, CHOICE_INTEGER);
    struct loop loop =
        start_loop(node->high && is_writing ? sf_draw(sf_site(node), low, high) : high, node, NULL);
    for (; loop.done < loop.count; loop.done++) {
        if (is_unknown && (input.at >= input.size || is_last_line(node, input.at)))
            break;
        run_turn(node, &loop, turns);
    }
    if (loop.done < low)
        refuse("expected at least %" PRId64 " repeats, but found %" PRId64, low, loop.done);
    if (is_unknown && choice < MAX_CHOICES)
        sf_exchange()->made[choice].value = loop.done;
    if (is_unknown && node->text.length > 0 && !is_last_line(node, input.at))
        refuse("expected the line \"%.*s\"", node->text.length, node->text.start);
    for (int i = 0; i < node->text.length; i++) {
        sf_read_character(&input, NULL, (unsigned char)node->text.start[i]);
        line = LINE_HAS_TOKEN;
    }
    if (node->high && node->text.length == 0)
        sf_exchange()->result |= RESULT_NEEDS_READING; /* in case that more follows */
}

static void set_variable(const struct node *node, wide value, int64_t length) {
    variables[node->name].is_set = true;
    variables[node->name].value = value;
    variables[node->name].length = length;
    if (node->index)
        store_cell(node->name, node->index);
}

static void run_bare_loop(const struct node *node) {
    const bool is_counted = node->kind == NODE_REPEAT;
    struct loop loop = start_loop(is_counted ? amount_of(node->low) : 0, node, NULL);
    for (;; loop.done++) {
        set_variable(node, loop.done, 0);
        if (is_counted ? loop.done == loop.count : !evaluate(node->low))
            return;
        if (loop.done > 0)
            run_nodes(node->otherwise, &loop);
        run_nodes(node->body, &loop);
    }
}

static void run_setting(const struct node *node) {
    const struct term *term = node->low;
    if (term->kind == TERM_CELL)
        set_variable(node, evaluate(term), cell_at((int)term->number, term->left).length);
    else
        set_variable(node, evaluate(term),
                     term->kind == TERM_NAME ? variables[term->number].length : 0);
}

void run_nodes(const struct node *first, const struct loop *loop) {
    for (const struct node *node = first; node; node = node->next)
        switch (node->kind) {
        case NODE_VALUE:
            line = line == LINE_UNBEGUN && !(node->traits & IS_BARE) ? LINE_EMPTY : line;
            run_value(node, loop);
            break;
        case NODE_REPEAT:
        case NODE_WHILE:
            (node->traits & IS_BARE ? run_bare_loop : run_repeat)(node);
            break;
        case NODE_SET:
            run_setting(node);
            break;
        case NODE_UNSET:
            forget_variable(node->name);
            break;
        case NODE_END:
            sf_read_end(&input);
            break;
        case NODE_GRAPH:
            run_graph(node);
            break;
        case NODE_IF:
            run_nodes(evaluate(node->low) ? node->body : node->otherwise, loop);
            break;
        case NODE_WHERE:
            if (!evaluate(node->low))
                refuse("this does not hold: %.*s", node->text.length, node->text.start);
            break;
        default:
            end_line();
        }
}

static struct error parse_error = {"this is a helper of sharkfuzz, and takes the file of a format"};
static bool is_parsed;

/* Before the server starts, and so once for all runs. */
__attribute__((constructor(101))) static void parse(int count, char **arguments) {
    static char *text;
    is_parsed = count == 2 && g_file_get_contents(arguments[1], &text, NULL, NULL) &&
                parse_format(text, arguments[1], &format, &parse_error);
}

int main(void) {
    if (!is_parsed)
        sf_quit(NULL, SF_FAIL, parse_error.text);
    sf_open_validator(&input);
    is_writing = sf_exchange()->action != ACTION_READ;
    const struct loop whole = start_loop(1, NULL, NULL);
    run_nodes(format.first, &whole);
    end_line();
    sf_read_end(&input);
    return 0;
}
