/* Observes values by their types: contents, and never addresses or padding. */
#include "diff/writing.h"

enum { MOST_GETTERS = 4 };

void observe_fields(struct block_of_code *block, const json_t *type, const char *prefix) {
    const json_t *record = record_of(block->file, type, NEW);
    size_t i = 0;
    const json_t *field = NULL;
    if (!record || (is_set(record, "is_union") && !is_plain(block->file, type))) {
        note_gap(block, "what %s holds", record ? "a union" : text_at(type, "written"));
        return;
    }
    json_array_foreach (json_object_get(record, "fields"), i, field) {
        const char *name = text_at(field, "name");
        const char *value = spelt("%s%s", prefix, name);
        if (!has_field(record_of(block->file, type, OLD), field))
            assume(block, "%s is not compared, since its declaration has changed", value);
        else if (!*name)
            observe_fields(block, type_of(field), prefix);
        else if (is_pointer_to(type_of(field), "record") && walker_of(block, type_of(field)))
            add_line(block, "%s(%s, %s);", walker_of(block, type_of(field)), value,
                     block->budget ? "budget" : "&(int){200}");
        else if (is_kind(type_of(field), "pointer") && !is_scalar(inner_of(type_of(field))) &&
                 !is_pointer_to(type_of(field), "other"))
            note_gap(block, "what the field %s points to", name);
        else
            observe_value(block, type_of(field), value, NULL, false);
    }
}

static void observe_array(struct block_of_code *block, const json_t *type, const char *value) {
    long count = 0;
    const json_t *element = element_of(type, &count);
    const char *first = spelt("(const %s *)%s", name_of_type(element), value);
    if (is_scalar(element)) {
        add_line(block, "SF_OBSERVE_ARRAY(%s, %ld);", element == inner_of(type) ? value : first,
                 count);
    } else if (is_kind(inner_of(type), "record")) {
        const char *index = spelt("i%d", block->indent);
        open_brace(block, spelt("for (int %s = 0; %s < %ld; %s++)", index, index, count, index));
        observe_fields(block, element, spelt("%s[%s].", value, index));
        close_brace(block);
    } else {
        note_gap(block, "%s", value);
    }
}

static void observe_object(struct block_of_code *block, const json_t *type, const char *value) {
    const char *changer = changer_of(block, type);
    const char *observer = observer_of(block, type);
    const json_t *record = record_of(block->file, inner_of(type), NEW);
    open_brace(block, spelt("if (%s)", value));
    if (record && (is_plain(block->file, inner_of(type)) || !observer))
        observe_fields(block, inner_of(type), spelt("%s->", value));
    else if (!observer)
        note_gap(block, "what `%s` points to", value);
    if (observer && changer && !is_set(inner_of(type), "is_const"))
        add_line(block, "%s(%s(%s));", observer, changer, value);
    else if (observer)
        add_line(block, "%s((void *)%s);", observer, value);
    close_brace(block);
}

static void observe_pointer(struct block_of_code *block, const json_t *type, const char *value,
                            const char *length, bool follows_objects) {
    const json_t *inner = inner_of(type);
    const char *elements = is_kind(inner, "void") ? spelt("(const uint8_t *)%s", value) : value;
    add_line(block, "SF_OBSERVE(%s);", value);
    if (length && (is_scalar(inner) || is_kind(inner, "void"))) {
        add_line(block, "SF_OBSERVE_ARRAY(%s, %s ? %s : 0);", elements, value, length);
        assume(block, "%s has %s elements", value, length);
    } else if (is_string(type)) {
        add_line(block, "SF_OBSERVE_STRING(%s);", value);
    } else if (is_scalar(inner)) {
        add_line(block, "SF_OBSERVE_BLOCK(%s);", value);
    }
    if (!follows_objects)
        return;
    if (is_kind(inner, "record") || (key_of(type) && observer_of(block, type)))
        observe_object(block, type, value);
    else if (!is_scalar(inner) && !length && !(is_kind(inner, "void") && block->has_buffers))
        note_gap(block, "what `%s` points to", value);
    else if (is_kind(inner, "void") && !length)
        add_line(block, "SF_OBSERVE_BLOCK(%s);", elements);
}

void observe_value(struct block_of_code *block, const json_t *type, const char *value,
                   const char *length, bool follows_objects) {
    const char *observer =
        follows_objects && is_kind(type, "record") && !is_plain(block->file, type)
            ? observer_of(block, type)
            : NULL;
    if (is_scalar(type) || is_like(text_at(type, "canonical"), "^_Complex"))
        add_line(block, "SF_OBSERVE(%s);", value);
    else if (observer)
        add_line(block, "%s(&%s);", observer, value);
    else if (is_kind(type, "record"))
        observe_fields(block, type, spelt("%s.", value));
    else if (is_kind(type, "array"))
        observe_array(block, type, value);
    else if (is_kind(type, "pointer"))
        observe_pointer(block, type, value, length, follows_objects);
    else if (is_like(text_at(type, "canonical"), "vector_size|ext_vector"))
        add_line(block, "SF_OBSERVE_ARRAY((const uint8_t *)&%s, sizeof %s);", value, value);
    else
        note_gap(block, "%s", value);
}

static bool is_constant(const json_t *type) {
    long count = 0;
    return is_set(type, "is_const") || is_set(element_of(type, &count), "is_const");
}

/* A static array may be scratch, and a static variable that only changed code uses may have taken
 * on another meaning. */
static bool has_same_meaning(const struct symbol *variable) {
    if (!is_set(item_of(variable), "is_static"))
        return true;
    FOR_EACH (struct symbol, user, variable->users)
        if (!user->is_changed)
            return !is_kind(type_of(item_of(variable)), "array");
    return false;
}

static bool can_observe(const struct writing *file, const struct symbol *variable) {
    const json_t *item = look_up(file->source->index[NEW], "items", variable->name);
    const json_t *old = look_up(file->source->index[OLD], "items", variable->name);
    return item && old &&
           json_equal(json_object_get(type_of(item), "size"),
                      json_object_get(type_of(old), "size")) &&
           has_same_signature(item, old) && number_at(type_of(item), "size") > 0 &&
           symbol_named(file->changes->symbols, file->source, variable->name) == variable &&
           (is_plain(file, type_of(item)) || is_scalar(inner_of(type_of(item)))) &&
           has_same_meaning(variable);
}

static bool is_getter(const json_t *item) {
    size_t i = 0;
    const json_t *parameter = NULL;
    json_array_foreach (json_object_get(item, "parameters"), i, parameter)
        if (!is_scalar(type_of(parameter)))
            return false;
    return json_object_get(item, "parameters") &&
           (is_scalar(type_of(item)) || is_string(type_of(item)));
}

/* Calls the public functions that use the variable, and take only numbers. */
static void call_getters(struct block_of_code *block, const struct symbol *function,
                         const struct symbol *variable, GPtrArray *called) {
    FOR_EACH (struct symbol, user, variable->users) {
        if (user == function || called->len == MOST_GETTERS ||
            g_ptr_array_find(called, user, NULL) || !is_getter(item_of(user)) ||
            !is_usable(block->file, user->name))
            continue;
        const json_t *item = look_up(block->file->source->index[NEW], "items", user->name);
        const bool is_optional = json_array_size(json_object_get(item, "parameters")) > 0;
        g_ptr_array_add(called, user);
        if (is_optional)
            open_brace(block, spelt("if (sf_pick(\"then_%s\", 2))", user->name));
        write_call(block, &(struct call){.symbol = user,
                                         .item = item,
                                         .callee = user->name,
                                         .object_place = -1,
                                         .observes = true});
        if (is_optional)
            close_brace(block);
    }
}

static bool sets_errno(const struct symbol *function) {
    return look_up(function->item[NEW], "uses", "__errno_location") &&
           look_up(function->item[OLD], "uses", "__errno_location");
}

bool observe_variables(struct block_of_code *block, struct symbol *function) {
    g_autoptr(GPtrArray) reach = reach_of(function);
    g_autoptr(GPtrArray) called = g_ptr_array_new();
    bool has_state = false;
    bool has_errno = false;
    FOR_EACH (struct symbol, used, reach)
        has_errno |= sets_errno(used);
    if (has_errno)
        add_line(block, "SF_OBSERVE(errno);");
    FOR_EACH (struct symbol, used, reach) {
        const json_t *item = item_of(used);
        has_state |= is_set(item, "has_state");
        if (is_function(used) || is_constant(type_of(item)))
            continue;
        has_state = true;
        if (can_observe(block->file, used)) {
            note_declaration(block->file, item);
            observe_value(block, type_of(item), used->name, NULL, false);
        } else if (used->item[NEW] && used->item[OLD]) {
            assume(block, "the variable %s shows only in what calls give", used->name);
            call_getters(block, function, used, called);
        }
    }
    return has_state;
}
