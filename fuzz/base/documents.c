#include "base/documents.h"

#include <glib.h>
#include <string.h>

#ifdef SHARKFUZZ_HAS_YAML
#include <yaml.h>
#endif

#include "base/encoding.h"
#include "base/files.h"

static bool read_document(const char *path, struct buffer *text, struct error *error) {
    return require_regular_file(path, error) && read_text(path, SMALL_FILE_BYTES, text, error);
}

#ifdef SHARKFUZZ_HAS_YAML
/* NULL past a limit. An alias counts each time, and a long text as several values, so that a short
 * file cannot fill the memory. */
static json_t *value_of(yaml_document_t *document, const yaml_node_t *node, int depth,
                        int *values) {
    *values += 1 + (node->type == YAML_SCALAR_NODE ? (int)node->data.scalar.length / 32 : 0);
    if (depth > MAX_DOCUMENT_DEPTH || *values > MAX_DOCUMENT_VALUES)
        return NULL;
    if (node->type == YAML_SCALAR_NODE)
        return json_text((const char *)node->data.scalar.value);
    const bool is_list = node->type == YAML_SEQUENCE_NODE;
    json_auto_t *whole = is_list ? json_array() : json_object();
    for (const yaml_node_item_t *item = node->data.sequence.items.start;
         is_list && item < node->data.sequence.items.top; item++)
        if (json_array_append_new(whole, value_of(document, yaml_document_get_node(document, *item),
                                                  depth + 1, values)) != 0)
            return NULL;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         !is_list && pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        *values += key->type == YAML_SCALAR_NODE ? (int)key->data.scalar.length / 32 : 0;
        json_t *value =
            value_of(document, yaml_document_get_node(document, pair->value), depth + 1, values);
        if (json_object_set_new(
                whole, key->type == YAML_SCALAR_NODE ? (const char *)key->data.scalar.value : "",
                value) != 0)
            return NULL;
    }
    return json_incref(whole);
}

/* Loading takes time by the square of the depth, so that is found first. */
static bool is_shallow(const char *path, const struct buffer *text, struct error *error) {
    yaml_parser_t parser;
    int depth = 0;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)buffer_text(text), text->length);
    for (yaml_event_t event; depth <= MAX_DOCUMENT_DEPTH && yaml_parser_parse(&parser, &event) &&
                             event.type != YAML_NO_EVENT;
         yaml_event_delete(&event))
        depth += (event.type == YAML_SEQUENCE_START_EVENT) +
                 (event.type == YAML_MAPPING_START_EVENT) -
                 (event.type == YAML_SEQUENCE_END_EVENT) - (event.type == YAML_MAPPING_END_EVENT);
    yaml_parser_delete(&parser);
    return depth <= MAX_DOCUMENT_DEPTH ||
           fail(error, "%s: it nests deeper than %d", path, MAX_DOCUMENT_DEPTH);
}

/* A second value for a key would hide the first. */
static bool has_single_keys(const char *path, yaml_document_t *document, struct error *error) {
    for (const yaml_node_t *node = document->nodes.start; node < document->nodes.top; node++) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
             node->type == YAML_MAPPING_NODE && pair < node->data.mapping.pairs.top; pair++) {
            const yaml_node_t *key = yaml_document_get_node(document, pair->key);
            if (key->type == YAML_SCALAR_NODE && !g_hash_table_add(seen, key->data.scalar.value))
                return fail(error, "%s:%zu: `%.60s` is given twice", path, key->start_mark.line + 1,
                            (const char *)key->data.scalar.value);
        }
    }
    return true;
}

static void name_problem(const char *path, const char *text, const yaml_parser_t *parser,
                         struct error *error) {
    for (size_t line = 0; line < parser->problem_mark.line && strchr(text, '\n'); line++)
        text = strchr(text, '\n') + 1;
    fail(error, "%s:%zu: %s", path, parser->problem_mark.line + 1,
         text[strspn(text, " ")] == '\t'
             ? "this line is indented with a tab, and YAML takes only spaces"
             : parser->problem);
}

json_t *read_yaml(const char *path, struct error *error) {
    AUTO_BUFFER text = {0};
    yaml_parser_t parser;
    yaml_document_t document;
    json_t *tree = NULL;
    if (!read_document(path, &text, error) || !is_shallow(path, &text, error))
        return NULL;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)buffer_text(&text), text.length);
    if (yaml_parser_load(&parser, &document)) {
        const yaml_node_t *root = yaml_document_get_root_node(&document);
        if (root && root->type != YAML_MAPPING_NODE)
            fail(error, "%s: it must be a mapping, with a key and a colon on each line", path);
        else if (has_single_keys(path, &document, error) &&
                 !(tree = root ? value_of(&document, root, 0, &(int){0}) : json_object()))
            fail(error,
                 "%s: with its aliases spelt out, it nests deeper than %d, or has more than %d "
                 "values",
                 path, MAX_DOCUMENT_DEPTH, MAX_DOCUMENT_VALUES);
        yaml_document_delete(&document);
    } else {
        name_problem(path, buffer_text(&text), &parser, error);
    }
    yaml_parser_delete(&parser);
    return tree;
}
#else
json_t *read_yaml(const char *path, struct error *error) {
    fail(error,
         "%s: this sharkfuzz was built without libyaml. Install libyaml-dev, and build it again",
         path);
    return NULL;
}
#endif

struct open_elements {
    json_t *items[MAX_DOCUMENT_DEPTH + 1];
    int depth;
};

static void start_element(GMarkupParseContext *context, const char *name, const char **keys,
                          const char **values, void *data, GError **error) {
    struct open_elements *open = data;
    json_t *parent = open->items[open->depth];
    (void)context;
    if (open->depth == MAX_DOCUMENT_DEPTH) {
        g_set_error(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                    "it nests deeper than %d", MAX_DOCUMENT_DEPTH);
        return;
    }
    json_t *element = open->items[++open->depth] = json_object();
    for (; *keys; keys++)
        json_object_set_new(element, *keys, json_text(*values++));
    if (!json_is_array(json_object_get(parent, name)))
        json_object_set_new(parent, name, json_array());
    json_array_append_new(json_object_get(parent, name), element);
}

static void end_element(GMarkupParseContext *context, const char *name, void *data,
                        GError **error) {
    (void)context, (void)name, (void)error;
    ((struct open_elements *)data)->depth--;
}

static void take_text(GMarkupParseContext *context, const char *text, gsize length, void *data,
                      GError **error) {
    const struct open_elements *open = data;
    g_autofree char *copy = g_strndup(text, length);
    (void)context, (void)error;
    json_object_set_new(open->items[open->depth], XML_TEXT, json_text(g_strstrip(copy)));
}

json_t *read_xml(const char *path, struct error *error) {
    static const GMarkupParser parser = {
        .start_element = start_element, .end_element = end_element, .text = take_text};
    json_auto_t *tree = json_object();
    struct open_elements open = {.items = {tree}};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_PREFIX_ERROR_POSITION, &open, NULL);
    g_autoptr(GError) cause = NULL;
    AUTO_BUFFER text = {0};
    if (!read_document(path, &text, error))
        return NULL;
    if (g_markup_parse_context_parse(context, buffer_text(&text), (gssize)text.length, &cause) &&
        g_markup_parse_context_end_parse(context, &cause))
        return json_incref(tree);
    fail(error, "%s: %s", path, cause->message);
    return NULL;
}

bool read_amount(const char *path, const json_t *object, const char *key, double *value,
                 struct error *error) {
    const json_t *found = json_object_get(object, key);
    const char *text = json_string_value(
        json_is_array(found) ? json_object_get(child_of(object, key), XML_TEXT) : found);
    char *end = NULL;
    if (!found || (text && !*text))
        return true;
    const double amount = text ? g_ascii_strtod(text, &end) : 0;
    if (!end || *end || !(amount >= 0 && amount < 1e12))
        return fail(error, "%s: %s must be a number, or 0 for the default", path, key);
    *value = amount > 0 ? amount : *value;
    return true;
}
