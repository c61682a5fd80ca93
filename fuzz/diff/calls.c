/* Draws the arguments of one call, makes it, and observes what it has written. */
#include "diff/writing.h"

#define COUNT_NAME                                                                                 \
    "len|size|count|num|cnt|bytes|cap|room|limit|max|^n(b|memb|elem.*|_.*)?$|_n$|sz|^l$"
#define EXACT_NAME "len|size|bytes|sz"
#define PLACE_NAME "off|pos|idx|index|start|seed|stride|align"
#define OUTPUT_NAME "^p?_?(out|dst|dest|res|ret|target)|(out|dst|dest)$"
#define CONTEXT_NAME                                                                               \
    "ctx|context|user|udata|opaque|^arg|state|priv|handle|self|obj|node|cookie|^p(tr)?$"
#define END_NAME "^(.*_)?p?(end|last|limit|stop)(_?p(tr)?)?$"

enum { MOST_ELEMENTS = 1024, MOST_RECORDS = 16, LONGEST_STRING = 256 };

struct argument {
    const char *name;
    const json_t *type;
    const char *value;        /* NULL until it is drawn */
    struct argument *partner; /* a buffer's count or end, and the other way round */
};

struct arguments {
    struct block_of_code *block, after;
    const struct call *call;
    struct argument *all;
    size_t count;
    const char *shared_count; /* of the first buffer that has one */
    const char *length;       /* of what the call returns, if it says so */
};

/* What is added to has contents already. */
static bool is_output(const struct arguments *arguments, const struct argument *argument) {
    return !is_set(inner_of(argument->type), "is_const") && is_like(argument->name, OUTPUT_NAME) &&
           !is_like(arguments->call->symbol->name, "cat$|append");
}

static bool is_buffer(const struct writing *file, const json_t *type) {
    return is_kind(type, "pointer") &&
           (is_kind(inner_of(type), "void") || is_plain(file, inner_of(type)));
}

static bool is_number_of_things(const json_t *type) {
    return is_kind(type, "integer") && !is_set(type, "is_char");
}

static bool is_count(const struct argument *argument) {
    const json_t *type = argument->type;
    if (is_pointer_to(type, "integer") && !is_set(inner_of(type), "is_const"))
        return number_at(inner_of(type), "size") > 2 && is_like(argument->name, EXACT_NAME);
    return is_number_of_things(type) && (is_like(argument->name, COUNT_NAME) ||
                                         (strcmp(text_at(type, "written"), "size_t") == 0 &&
                                          !is_like(argument->name, PLACE_NAME)));
}

static bool is_named_for(const struct argument *count, const struct argument *buffer) {
    g_autofree char *whole = g_ascii_strdown(count->name, -1);
    g_autofree char *part = g_ascii_strdown(buffer->name, -1);
    return has_prefix(whole, part) && is_like(whole + strlen(part), "^_?(" COUNT_NAME ")");
}

/* By name; then a count after its buffer; then one before it. A length that the call can write is
 * a capacity only for a buffer that it can write too. */
static bool belong_together(const struct argument *buffer, const struct argument *other,
                            int round) {
    if (is_kind(other->type, "pointer") && !is_count(other))
        return round == 1 && other == buffer + 1 && is_like(other->name, END_NAME) &&
               is_scalar(inner_of(buffer->type)) &&
               is_kind(inner_of(other->type), text_at(inner_of(buffer->type), "kind"));
    if (!is_count(other) || round == 0)
        return is_count(other) && is_named_for(other, buffer);
    if (is_kind(other->type, "pointer") && is_set(inner_of(buffer->type), "is_const"))
        return false;
    return other == (round == 1 ? buffer + 1 : buffer - 1);
}

static bool is_free(const struct argument *argument) {
    return !argument->partner && !argument->value;
}

static void pair_buffers(struct arguments *arguments) {
    struct argument *const end = arguments->all + arguments->count;
    for (int round = 0; round < 3; round++)
        for (struct argument *buffer = arguments->all; buffer < end; buffer++)
            for (struct argument *other = arguments->all; other < end; other++)
                if (is_free(buffer) && is_free(other) && other != buffer && !is_count(buffer) &&
                    is_buffer(arguments->block->file, buffer->type) &&
                    belong_together(buffer, other, round)) {
                    buffer->partner = other;
                    other->partner = buffer;
                }
}

static void draw_fields(struct block_of_code *block, const json_t *type, const char *place,
                        const char *name, int loops) {
    size_t i = 0;
    const json_t *field = NULL;
    if (is_scalar(type) && is_set(type, "is_const")) {
        add_line(block, "*(%s *)&%s = %s;", name_of_type(type), place,
                 draw_of(block->file, type, name));
    } else if (is_scalar(type)) {
        add_line(block, "%s = %s;", place, draw_of(block->file, type, name));
    } else if (is_kind(type, "array")) {
        open_brace(block, spelt("for (int i%d = 0; i%d < %d; i%d++)", loops, loops,
                                number_at(type, "count"), loops));
        draw_fields(block, inner_of(type), spelt("%s[i%d]", place, loops), name, loops + 1);
        close_brace(block);
    }
    json_array_foreach (json_object_get(record_of(block->file, type, NEW), "fields"), i, field) {
        const char *own = text_at(field, "name");
        if (i > 0 && is_set(record_of(block->file, type, NEW), "is_union"))
            break;
        draw_fields(block, type_of(field), *own ? spelt("%s.%s", place, own) : place,
                    *own ? spelt("%s.%s", name, own) : name, loops);
    }
}

static const char *drawn_elements(const json_t *element, const char *name, const char *count) {
    if (number_at(element, "size") == 1 && is_kind(element, "integer"))
        return spelt("sf_bytes(\"%s\", %s)", name, count);
    return spelt("SF_ARRAY(%s, \"%s\", %s, %s)", name_of_type(element), name, count,
                 bounds_of(element));
}

static const json_t *bytes_type(void) {
    static json_t *type;
    if (!type)
        type = json_pack("{ss ss si}", "kind", "integer", "written", "uint8_t", "size", 1);
    return type;
}

/* Of `count` drawn elements, in room for so many. */
static void draw_buffer(struct arguments *arguments, struct argument *argument, const char *count,
                        const char *room) {
    struct block_of_code *block = arguments->block;
    long inner_count = 0;
    const json_t *inner = inner_of(argument->type);
    const json_t *element = is_kind(inner, "void") ? bytes_type() : element_of(inner, &inner_count);
    const bool is_const = is_set(inner, "is_const") || is_set(element, "is_const");
    const bool is_exact = count == room;
    const char *type = name_of_type(element);
    const char *name = argument->name;
    const char *unit = number_at(element, "size") == 1 ? "" : spelt(" * sizeof(%s)", type);
    argument->value = inner_count > 1 ? spelt("(void *)%s", name) : name;
    block->has_buffers = true;
    count = inner_count > 1 ? spelt("%s * %ld", count, inner_count) : count;
    room = inner_count > 1 ? spelt("%s * %ld", room, inner_count) : room;
    if (!is_const && is_output(arguments, argument)) {
        add_line(block, "%s *%s = SF_OUT_ARRAY(%s, %s);", type, name, type, room);
    } else if (!is_scalar(element) || is_kind(element, "enum") || number_at(element, "size") > 8) {
        add_line(block, "%s *%s = sf_copy(NULL, 0, %s * sizeof(%s));", type, name, room, type);
        open_brace(block, spelt("for (size_t i = 0; i < %s; i++)", count));
        draw_fields(block, element, spelt("%s[i]", name), name, 0);
        close_brace(block);
    } else if (is_const && is_exact) {
        add_line(block, "const %s *%s = (const %s *)%s;", type, name, type,
                 drawn_elements(element, name, count));
    } else {
        add_line(block, "%s *%s = sf_copy(%s, %s%s, %s%s);", type, name,
                 drawn_elements(element, name, count), count, unit, room, unit);
    }
    if (!is_const && is_scalar(element)) {
        add_line(&arguments->after, "SF_OBSERVE_ARRAY(%s, %s);", name, room);
    } else if (!is_const) {
        open_brace(&arguments->after, spelt("for (size_t i = 0; i < %s; i++)", count));
        observe_fields(&arguments->after, element, spelt("%s[i].", name));
        close_brace(&arguments->after);
    }
}

static void draw_counted_buffer(struct arguments *arguments, struct argument *buffer) {
    struct block_of_code *block = arguments->block;
    struct argument *other = buffer->partner;
    const bool is_end = !is_count(other);
    const json_t *type = is_kind(other->type, "pointer") ? inner_of(other->type) : other->type;
    const char *count = is_end ? fresh_name(block, spelt("%s_count", buffer->name)) : other->name;
    int most = is_kind(inner_of(buffer->type), "record") ? MOST_RECORDS : MOST_ELEMENTS;
    most = !is_end && number_at(type, "size") == 1 ? INT8_MAX : most;
    add_line(block, "%s %s = sf_int(\"%s\", 0, %d);", is_end ? "size_t" : name_of_type(type), count,
             count, most);
    other->value = is_end ? spelt("%s + %s", buffer->name, count) : count;
    if (!is_end && is_kind(other->type, "pointer")) {
        const char *copy = fresh_name(block, spelt("%s_after", count));
        add_line(block, "%s %s = %s;", name_of_type(type), copy, count);
        add_line(&arguments->after, "SF_OBSERVE(%s);", copy);
        other->value = spelt("&%s", copy);
    }
    const bool may_be_string = is_string(buffer->type) && !is_end && !is_like(count, EXACT_NAME) &&
                               is_set(inner_of(buffer->type), "is_const");
    draw_buffer(arguments, buffer, count, may_be_string ? spelt("%s + 1", count) : count);
    if (is_end)
        assume(block, "%s is the end of %s", other->name, buffer->name);
    else
        assume(block, "%s has %s elements%s", buffer->name, count,
               may_be_string ? ", and then a NUL" : "");
    if (!arguments->shared_count && most == MOST_ELEMENTS)
        arguments->shared_count = count;
}

/* With ample room, so that a size that the signature does not give blames nobody. */
static void draw_open_buffer(struct arguments *arguments, struct argument *argument) {
    struct block_of_code *block = arguments->block;
    const char *count = arguments->shared_count;
    const char *room = count ? spelt("(8 * %s + 256)", count) : spelt("%d", MOST_ELEMENTS);
    if (!count && !is_output(arguments, argument)) {
        count = fresh_name(block, spelt("%s_count", argument->name));
        add_line(block, "size_t %s = sf_int(\"%s\", 0, %d);", count, count, MOST_ELEMENTS / 4);
    }
    draw_buffer(arguments, argument, count ? count : "0", room);
    assume(block, "%s has no count of its own, so it gets ample room", argument->name);
}

static void draw_string(struct arguments *arguments, struct argument *argument, bool is_const) {
    struct block_of_code *block = arguments->block;
    const char *name = argument->value = argument->name;
    const char *text = is_const ? name : fresh_name(block, spelt("%s_text", name));
    add_line(block, "const char *%s = sf_string(\"%s\", 0, %d);", text, name, LONGEST_STRING);
    assume(block, "%s is a string%s", name, is_const ? "" : ", with ample room");
    if (is_const)
        return;
    const char *room = arguments->shared_count
                           ? spelt("8 * %s + %d", arguments->shared_count, MOST_ELEMENTS)
                           : spelt("%d", MOST_ELEMENTS);
    add_line(block, "char *%s = sf_copy(%s, __builtin_strlen(%s), %s);", name, text, text, room);
    add_line(&arguments->after, "SF_OBSERVE_ARRAY(%s, %s);", name, room);
}

static void draw_record(struct arguments *arguments, struct argument *argument,
                        const json_t *record) {
    struct block_of_code *block = arguments->block;
    const bool is_by_value = record == argument->type;
    const bool is_writable = !is_by_value && !is_set(record, "is_const");
    add_line(block, "%s %s = {0};", name_of_type(record), argument->name);
    if (is_by_value || !is_output(arguments, argument))
        draw_fields(block, record, argument->name, argument->name, 0);
    argument->value = spelt("%s%s", is_by_value ? "" : "&", argument->name);
    assume(block, "the fields of %s may have any values", argument->name);
    if (is_writable)
        observe_fields(&arguments->after, record, spelt("%s.", argument->name));
}

/* A call that gives back such an object may have moved this one. */
static bool outlives_call(const struct call *call, const json_t *type) {
    const json_t *result = type_of(call->item);
    return !is_destructor(call->symbol->name) &&
           !(is_kind(result, "pointer") && key_of(result) == key_of(type) &&
             (!is_pointer_to(type, "record") ||
              is_like(call->symbol->name,
                      "realloc|grow|resize|reserve|shrink|push|append|cat|insert|remove")));
}

static bool draw_object(struct arguments *arguments, struct argument *argument) {
    struct block_of_code *block = arguments->block;
    const struct call *call = arguments->call;
    const json_t *type = argument->type;
    const char *name = argument->name;
    const bool is_fresh =
        argument - arguments->all == place_to_fill(block->file, call->symbol->name, call->item);
    const char *maker = is_fresh ? NULL : maker_of(block, type);
    if (!maker && !is_fresh)
        return false;
    const char *changer = call->is_tested ? changer_of(block, type) : NULL;
    const char *observer = call->is_tested ? observer_of(block, type) : NULL;
    add_line(block, "%s%s = %s;", handle_of(type), name,
             is_fresh ? spelt("sf_copy(NULL, 0, sizeof *%s)", name) : spelt("%s()", maker));
    if (changer && !is_fresh)
        add_line(block, "%s = %s(%s);", name, changer, name);
    argument->value = spelt("%s%s", is_kind(type, "record") ? "*" : "", name);
    if (is_kind(type, "record") || is_set(inner_of(type), "is_const") || !outlives_call(call, type))
        return true;
    if (changer)
        add_line(&arguments->after, "%s = %s(%s);", name, changer, name);
    if (observer)
        add_line(&arguments->after, "%s(%s);", observer, name);
    return true;
}

/* It is where the call leaves a pointer; or a cursor, which the call moves along a string. */
static void draw_pointer_place(struct arguments *arguments, struct argument *argument) {
    struct block_of_code *block = arguments->block;
    const json_t *inner = inner_of(argument->type);
    const char *name = argument->name;
    const bool is_cursor =
        is_string(inner) && argument == arguments->all && !is_like(name, OUTPUT_NAME);
    if (is_cursor)
        add_line(block, "const char *%s = sf_string(\"%s\", 0, %d);", name, name, LONGEST_STRING);
    else
        add_line(block, "%s%s = NULL;", handle_of(inner), name);
    assume(block, is_cursor ? "*%s is a string" : "*%s is an output", name);
    argument->value = spelt("&%s", name);
    observe_value(&arguments->after, inner, name, arguments->length, arguments->call->is_tested);
}

static bool draw_pointer(struct arguments *arguments, struct argument *argument) {
    struct block_of_code *block = arguments->block;
    const json_t *inner = inner_of(argument->type);
    const bool is_const = is_set(inner, "is_const");
    if (strcmp(text_at(inner, "record"), "struct _IO_FILE") == 0) {
        argument->value = "stdout";
        assume(block, "%s is standard output", argument->name);
    } else if (is_string(inner) && is_like(argument->name, "^argv$")) {
        argument->value = "(char *[]){\"program\", (char *)sf_string(\"argv[1]\", 0, 40), NULL}";
        assume(block, "argv has one argument");
    } else if (is_kind(inner, "pointer") && !is_const && !is_pointer_to(inner, "other") &&
               !(argument + 1 < arguments->all + arguments->count && is_count(argument + 1) &&
                 is_kind(argument[1].type, "integer"))) {
        draw_pointer_place(arguments, argument);
    } else if (is_kind(inner, "record") && is_plain(block->file, inner)) {
        draw_record(arguments, argument, inner);
    } else if (is_string(argument->type) && !is_output(arguments, argument)) {
        draw_string(arguments, argument, is_const);
    } else if (is_buffer(block->file, argument->type) &&
               !(is_kind(inner, "void") && is_like(argument->name, CONTEXT_NAME))) {
        draw_open_buffer(arguments, argument);
    }
    return argument->value != NULL;
}

/* A call that only sets the scene gets no size that would reach past ASan's guards. */
static const char *scalar_for(const struct arguments *arguments, const struct argument *argument) {
    const bool is_size = is_count(argument) || (is_number_of_things(argument->type) &&
                                                is_like(argument->name, "inc|off|pos|idx|index"));
    if (is_like(argument->name, "^argc$"))
        return "2";
    return is_size && !arguments->call->is_tested
               ? spelt("sf_int(\"%s\", 0, 64)", argument->name)
               : draw_of(arguments->block->file, argument->type, argument->name);
}

static const char *obstacle_of(const struct writing *file, const json_t *type) {
    const json_t *record = is_kind(type, "pointer") ? inner_of(type) : type;
    if (json_array_size(json_object_get(record_of(file, record, NEW), "fields")) > 0 &&
        !has_same_fields(file, record))
        return ", whose fields have changed";
    return key_of(type) ? ", which has no constructor that can be called" : "";
}

static bool draw_other(struct arguments *arguments, struct argument *argument) {
    struct block_of_code *block = arguments->block;
    const json_t *type = argument->type;
    if (is_scalar(type)) {
        add_line(block, "%s %s = %s;", name_of_type(type), argument->value = argument->name,
                 scalar_for(arguments, argument));
    } else if (is_kind(type, "record") && is_plain(block->file, type)) {
        draw_record(arguments, argument, type);
    } else if (is_kind(type, "array") && is_plain(block->file, type)) {
        const char *count = spelt("%d", number_at(type, "count"));
        draw_buffer(arguments, argument, count, count);
    }
    return argument->value || (is_kind(type, "pointer") && draw_pointer(arguments, argument)) ||
           fail(&block->why_not, "no value can be made for `%s`, of type %s%s", argument->name,
                text_at(type, "written"), obstacle_of(block->file, type));
}

/* A length that belongs to no buffer is of what the call gives. */
static void declare_length(struct arguments *arguments, struct argument *argument) {
    add_line(arguments->block, "%s %s = 0;", name_of_type(inner_of(argument->type)),
             argument->name);
    add_line(&arguments->after, "SF_OBSERVE(%s);", argument->name);
    argument->value = spelt("&%s", argument->name);
    arguments->length = arguments->length ? arguments->length : argument->name;
}

static bool draw_arguments(struct arguments *arguments) {
    struct argument *const end = arguments->all + arguments->count;
    for (struct argument *each = arguments->all; each < end; each++)
        if (!each->value && key_of(each->type) &&
            !(is_kind(each->type, "record") && is_plain(arguments->block->file, each->type)))
            draw_object(arguments, each);
    pair_buffers(arguments);
    for (struct argument *each = arguments->all; each < end; each++)
        if (each->partner && !each->value && !is_count(each) &&
            !(each->partner < each && !is_count(each->partner)))
            draw_counted_buffer(arguments, each);
        else if (is_free(each) && is_count(each) && is_kind(each->type, "pointer"))
            declare_length(arguments, each);
    for (struct argument *each = arguments->all; each < end; each++)
        if (!each->value && !draw_other(arguments, each))
            return false;
    return true;
}

static void make_call(struct arguments *arguments, struct call *call) {
    struct block_of_code *block = arguments->block;
    const json_t *type = type_of(call->item);
    AUTO_BUFFER list = {0};
    for (size_t i = 0; i < arguments->count; i++)
        buffer_format(&list, "%s%s", i ? ", " : "", arguments->all[i].value);
    call->result = is_kind(type, "void") ? NULL : fresh_name(block, "result");
    if (!call->result)
        add_line(block, "%s(%s);", call->callee, buffer_text(&list));
    else
        add_line(block, "%s %s = %s(%s);", is_scalar(type) ? name_of_type(type) : "__auto_type",
                 call->result, call->callee, buffer_text(&list));
    if (call->observes && call->result)
        observe_value(block, type, call->result, arguments->length, call->is_tested);
    if (call->observes)
        buffer_add_text(&block->text, buffer_text(&arguments->after.text));
}

bool write_call(struct block_of_code *block, struct call *call) {
    const json_t *parameters = json_object_get(call->item, "parameters");
    g_autofree struct argument *all = allocate((json_array_size(parameters) + 1) * sizeof *all);
    struct arguments arguments = {.block = block,
                                  .after = inner_block(block, block->indent),
                                  .call = call,
                                  .all = all,
                                  .count = json_array_size(parameters)};
    for (size_t i = 0; i < arguments.count; i++) {
        const json_t *parameter = json_array_get(parameters, i);
        const char *name = text_at(parameter, "name");
        all[i] =
            (struct argument){.name = fresh_name(block, *name ? name : spelt("argument%zu", i + 1)),
                              .type = type_of(parameter),
                              .value = (int)i == call->object_place ? call->object : NULL};
    }
    const bool is_written = (!is_set(call->item, "is_variadic") ||
                             fail(&block->why_not, "it takes any number of arguments")) &&
                            draw_arguments(&arguments);
    if (is_written) {
        make_call(&arguments, call);
        note_declaration(block->file, call->item);
    }
    block_free(&arguments.after);
    return is_written;
}
