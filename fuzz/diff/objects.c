/* An object is made, changed and observed by the library's own public functions, so how it is laid
 * out may differ. Each type gets up to three helpers. */
#include "diff/writing.h"

#define WORD(words) "(?:^|_|(?-i:(?<=[a-z0-9])(?=[A-Z])))(" words ")(?:$|_|\\d|(?-i:(?=[A-Z])))"
#define DESTRUCTOR                                                                                 \
    "free|destroy|delete|release|close|dispose|deinit|fini($|_)|cleanup|unref|decref|term"
#define INITIALIZER "init|setup|create|new|open|start|begin"
#define READER "parse|read|load|decode|from"
#define FINISHER "final|finish|digest|" WORD("end")

enum { MOST_MAKERS = 8, MOST_STEPS = 24, MOST_GETTERS = 16, MOST_DEPTH = 2 };

const char *key_of(const json_t *type) {
    const json_t *record = is_kind(type, "pointer") ? inner_of(type) : type;
    if (is_kind(record, "record"))
        return spelt("%s", text_at(record, "record"));
    return is_kind(type, "pointer") && *text_at(type, "alias") && !is_kind(record, "other")
               ? spelt("%s", text_at(type, "alias"))
               : NULL;
}

const char *handle_of(const json_t *type) {
    const json_t *inner = is_kind(type, "pointer") ? inner_of(type) : type;
    if (is_kind(type, "pointer") && *text_at(type, "alias"))
        return spelt("%s ", text_at(type, "alias"));
    return spelt("%s *", is_kind(inner, "pointer") ? "void" : name_of_type(inner));
}

bool is_destructor(const char *name) {
    return is_like(name, "(" DESTRUCTOR ")(?!.*(from|at$))") && !is_like(name, "term[a-z]|freeze");
}

static const json_t *parameter_at(const json_t *item, size_t place) {
    return type_of(json_array_get(json_object_get(item, "parameters"), place));
}

static bool can_be_filled(const struct writing *file, const json_t *type) {
    return is_pointer_to(type, "record") && !is_set(inner_of(type), "is_const") &&
           record_of(file, inner_of(type), NEW);
}

int place_to_fill(const struct writing *file, const char *name, const json_t *item) {
    const json_t *first = parameter_at(item, 0);
    const char *made = key_of(type_of(item));
    if (is_destructor(name))
        return -1;
    if (can_be_filled(file, first) && (!made || made == key_of(first)) &&
        is_like(name, made ? "init" : "init|setup|" WORD("create|new|open|starts?|begin")))
        return 0;
    for (int place = 1;
         is_kind(first, "pointer") && !key_of(first) && parameter_at(item, (size_t)place); place++)
        if (can_be_filled(file, parameter_at(item, (size_t)place)) &&
            !is_plain(file, inner_of(parameter_at(item, (size_t)place))))
            return is_like(name, "parse|load|from|init") ? place : -1;
    return -1;
}

/* The one parameter that takes it; or -1 for none, and -2 for several. */
static int place_of(const json_t *item, const char *key) {
    int place = -1;
    for (size_t i = 0; parameter_at(item, i); i++)
        if (key_of(parameter_at(item, i)) == key)
            place = place == -1 ? (int)i : -2;
    return place;
}

static int output_place_of(const json_t *item, const char *key) {
    for (size_t i = 0; parameter_at(item, i); i++)
        if (is_pointer_to(parameter_at(item, i), "pointer") &&
            key_of(inner_of(parameter_at(item, i))) == key)
            return (int)i;
    return -1;
}

/* A helper as it is written. */
struct helper {
    struct block_of_code body;
    const json_t *type;
    const char *key;
    int count;
    struct buffer callees;
};

static struct call call_of(const struct helper *helper, const char *name, const json_t *item) {
    const struct writing *file = helper->body.file;
    const int place = place_of(item, helper->key);
    return (struct call){
        .symbol = symbol_named(file->changes->symbols, file->source, name),
        .item = item,
        .callee = name,
        .object_place = place,
        .object = place >= 0 && is_kind(parameter_at(item, (size_t)place), "record") ? "*object"
                                                                                     : "object"};
}

static void add_block(struct helper *helper, const char *head, struct block_of_code *block,
                      const char *name, bool is_written) {
    if (is_written) {
        add_line(&helper->body, "%s{", head);
        buffer_add_text(&helper->body.text, block->text.data);
        add_line(&helper->body, "}");
        buffer_format(&helper->callees, "%s%s", helper->count++ ? ", " : "", name);
    }
    block_free(block);
}

static const char *next_case(const struct helper *helper) {
    return spelt("case %d: ", helper->count);
}

static void add_maker(struct helper *helper, const char *name, const json_t *item) {
    struct block_of_code block = inner_block(&helper->body, 2);
    struct call call = call_of(helper, name, item);
    const int output = output_place_of(item, helper->key);
    const bool initializes =
        call.object_place >= 0 && call.object_place == place_to_fill(block.file, name, item);
    const bool returns = call.object_place == -1 && key_of(type_of(item)) == helper->key;
    if (!initializes && !returns &&
        (call.object_place != -1 || output < 0 || !is_like(name, INITIALIZER "|alloc|" READER)))
        return;
    if (initializes)
        add_line(&block, "object = sf_copy(NULL, 0, sizeof *object);");
    if (!initializes && !returns) {
        call.object_place = output;
        call.object = "&object";
    }
    const bool is_written = is_usable(block.file, name) && write_call(&block, &call);
    if (returns && is_kind(type_of(item), "record"))
        add_line(&block, "object = sf_copy(&%s, sizeof *object, sizeof *object);", call.result);
    else if (returns)
        add_line(&block, "object = (void *)%s;", call.result);
    else if (is_set(type_of(item), "is_signed"))
        add_line(&block, "sf_assume(%s >= 0);", call.result);
    else if (is_kind(type_of(item), "bool"))
        add_line(&block, "sf_assume(%s);", call.result);
    add_line(&block, "break;");
    add_block(helper, next_case(helper), &block, name, is_written);
}

static bool is_method(const struct helper *helper, const char *name, const json_t *item) {
    return place_of(item, helper->key) >= 0 && !is_destructor(name) &&
           place_to_fill(helper->body.file, name, item) != place_of(item, helper->key);
}

static bool is_getter(const char *name, const json_t *item) {
    const json_t *type = type_of(item);
    return !parameter_at(item, 1) && (is_scalar(type) || (is_string(type) && !key_of(type))) &&
           !is_like(name, "clear|reset|pop|remove|shift|" FINISHER);
}

static void add_step(struct helper *helper, const char *name, const json_t *item) {
    struct block_of_code block = inner_block(&helper->body, 3);
    struct call call = call_of(helper, name, item);
    const bool gives_one = key_of(type_of(item)) == helper->key;
    if (!is_method(helper, name, item) || is_getter(name, item) || is_like(name, FINISHER) ||
        (gives_one && is_like(name, "realloc|grow|resize") &&
         is_pointer_to(type_of(item), "record")))
        return;
    call.observes = true;
    const bool is_written = is_usable(block.file, name) && write_call(&block, &call);
    if (is_written && gives_one && is_kind(type_of(item), "pointer") &&
        !is_pointer_to(type_of(item), "record"))
        add_line(&block, "sf_assume((object = %s) != NULL);", call.result);
    add_line(&block, "break;");
    add_block(helper, next_case(helper), &block, name, is_written);
}

static void add_reading(struct helper *helper, const char *name, const json_t *item) {
    struct block_of_code block = inner_block(&helper->body, 2);
    struct call call = call_of(helper, name, item);
    call.observes = true;
    add_block(helper, "", &block, name, is_usable(block.file, name) && write_call(&block, &call));
}

static void add_getter(struct helper *helper, const char *name, const json_t *item) {
    if (is_method(helper, name, item) && is_getter(name, item))
        add_reading(helper, name, item);
}

static void add_finisher(struct helper *helper, const char *name, const json_t *item) {
    if (is_method(helper, name, item) && is_like(name, FINISHER))
        add_reading(helper, name, item);
}

static bool is_affected(const struct helper *helper, const char *name) {
    const struct writing *file = helper->body.file;
    const struct symbol *symbol = symbol_named(file->changes->symbols, file->source, name);
    return symbol && symbol->is_affected;
}

/* In the order of their declarations. Those whose names are like `favourite` come first. */
static void offer_functions(struct helper *helper, int most, const char *favourite,
                            bool takes_affected,
                            void (*add)(struct helper *, const char *, const json_t *)) {
    const char *name = NULL;
    const json_t *item = NULL;
    for (int round = 0; round < 2; round++)
        json_object_foreach (json_object_get(helper->body.file->source->index[NEW], "items"), name,
                             item)
            if (helper->count < most && json_object_get(item, "parameters") &&
                is_like(name, favourite) == (round == 0) &&
                (takes_affected || !is_affected(helper, name)))
                add(helper, name, item);
}

static void write_maker(struct helper *helper, const char *name, struct buffer *text) {
    offer_functions(helper, MOST_MAKERS, READER, true, add_maker);
    buffer_format(
        text,
        "static %s%s(void) {\n    %sobject = NULL;\n    switch (sf_pick(\"constructor\", %d)) {\n"
        "%s    }\n    sf_assume(object != NULL);\n    return object;\n}\n\n",
        handle_of(helper->type), name, handle_of(helper->type), helper->count,
        buffer_text(&helper->body.text));
}

/* Those that the change may reach are left to their own targets, and their own blame. */
static void write_changer(struct helper *helper, const char *name, struct buffer *text) {
    const char *gap = helper->body.file->gap;
    helper->body.indent++;
    offer_functions(helper, MOST_STEPS, "add|put|push|insert|set|append|update", false, add_step);
    if (helper->count == 0)
        offer_functions(helper, MOST_STEPS, "", true, add_step);
    helper->body.file->gap = gap; /* what a step gives is a bonus */
    buffer_format(
        text,
        "static %s%s(%sobject) {\n    while (sf_more())\n        switch (sf_pick(\"step\", %d)) {\n"
        "%s        }\n    return object;\n}\n\n",
        handle_of(helper->type), name, handle_of(helper->type), helper->count,
        buffer_text(&helper->body.text));
}

static void write_observer(struct helper *helper, const char *name, struct buffer *text) {
    const json_t *record = is_kind(helper->type, "pointer") ? inner_of(helper->type) : helper->type;
    offer_functions(helper, MOST_GETTERS, "print|str|dump|write|size|len|count", true, add_getter);
    offer_functions(helper, helper->count + 1, "final", true, add_finisher);
    if (helper->count == 0 && is_string(helper->type)) {
        add_line(&helper->body, "SF_OBSERVE_STRING(object);");
        buffer_add_text(&helper->callees, "its text");
    } else if (helper->count == 0 && record_of(helper->body.file, record, NEW)) {
        observe_fields(&helper->body, record, "object->");
        buffer_add_text(&helper->callees, "its fields");
    }
    buffer_format(text, "static void %s(%sobject) {\n%s}\n\n", name, handle_of(helper->type),
                  buffer_text(&helper->body.text));
}

/* It may need itself, so it is declared first. A list may be a ring, so the walk has a budget. */
const char *walker_of(struct block_of_code *block, const json_t *type) {
    struct writing *file = block->file;
    g_autofree char *stem =
        g_strcanon(g_strdup(key_of(type)), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    const char *name = spelt("sf_walk_%s", stem);
    const char *head = spelt("static void %s(%sobject, int *budget)", name, handle_of(type));
    if (!record_of(file, inner_of(type), NEW) || is_like(head, "unnamed|anonymous|_IO_FILE"))
        return NULL;
    if (json_object_get(file->objects, name))
        return name;
    struct block_of_code body = {.file = file, .indent = 1, .budget = true};
    json_object_set_new(file->objects, name, json_true());
    observe_fields(&body, inner_of(type), "object->");
    buffer_format(&file->declarations, "%s;\n", head);
    buffer_format(&file->helpers,
                  "%s {\n    SF_OBSERVE(object != NULL);\n    if (!object || --*budget < 0)\n      "
                  "  return;\n%s}\n\n",
                  head, buffer_text(&body.text));
    block_free(&body);
    return name;
}

struct role {
    const char *prefix, *verb;
    void (*write)(struct helper *helper, const char *name, struct buffer *text);
};

/* While one is being written it counts as none, so none needs itself. */
static const char *helper_of(struct block_of_code *block, const json_t *type, struct role role) {
    const char *key = key_of(type);
    const char *shown = is_pointer_to(type, "record") ? text_at(inner_of(type), "written")
                                                      : text_at(type, "written");
    g_autofree char *stem = g_strcanon(g_strdup(key), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    const char *name = spelt("sf_%s_%s", role.prefix,
                             stem + (has_prefix(stem, "struct_") ? strlen("struct_") : 0));
    json_t *known = block->file->objects;
    if (!json_object_get(known, name) && block->depth < MOST_DEPTH) {
        struct helper helper = {.body = inner_block(block, 1), .type = type, .key = key};
        AUTO_BUFFER text = {0};
        helper.body.depth++;
        helper.body.assumptions = NULL;
        json_object_set_new(known, name, json_string(""));
        role.write(&helper, name, &text);
        if (helper.callees.length > 0)
            buffer_add_text(&block->file->helpers, text.data);
        json_object_set_new(known, name, json_text(buffer_text(&helper.callees)));
        buffer_free(&helper.callees);
        block_free(&helper.body);
    }
    if (!*text_at(known, name))
        return NULL;
    assume(block, "a %s is %s by %s", shown, role.verb, text_at(known, name));
    return name;
}

/* One that holds only numbers needs a constructor only if something sets it up. */
static bool is_plain_data(const struct writing *file, const json_t *type) {
    const char *name = NULL;
    const json_t *item = NULL;
    if (!is_pointer_to(type, "record") || !is_plain(file, inner_of(type)))
        return false;
    json_object_foreach (json_object_get(file->source->index[NEW], "items"), name, item)
        if (key_of(parameter_at(item, 0)) == key_of(type) && place_to_fill(file, name, item) == 0)
            return false;
    return is_header(text_at(record_of(file, inner_of(type), NEW), "file")) ||
           json_object_size(json_object_get(file->source->index[NEW], "files")) == 1;
}

const char *maker_of(struct block_of_code *block, const json_t *type) {
    return is_plain_data(block->file, type)
               ? NULL
               : helper_of(block, type,
                           (struct role){.prefix = "make", .verb = "made", .write = write_maker});
}

const char *changer_of(struct block_of_code *block, const json_t *type) {
    return is_plain_data(block->file, type)
               ? NULL
               : helper_of(
                     block, type,
                     (struct role){.prefix = "change", .verb = "used", .write = write_changer});
}

const char *observer_of(struct block_of_code *block, const json_t *type) {
    return is_plain_data(block->file, type)
               ? NULL
               : helper_of(block, type,
                           (struct role){
                               .prefix = "observe", .verb = "observed", .write = write_observer});
}
