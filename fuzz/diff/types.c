/* What the types of an index mean for a target. */
#include "diff/writing.h"

bool is_scalar(const json_t *type) {
    return is_kind(type, "bool") || is_kind(type, "integer") || is_kind(type, "real") ||
           is_kind(type, "enum");
}

bool is_pointer_to(const json_t *type, const char *kind) {
    return is_kind(type, "pointer") && is_kind(inner_of(type), kind);
}

bool is_string(const json_t *type) {
    return is_kind(type, "pointer") && is_set(inner_of(type), "is_char");
}

const char *name_of_type(const json_t *type) {
    const char *written = text_at(type, "written");
    if (is_kind(type, "record") || is_like(written, "^(u?int(8|16|32|64)_t|size_t)$"))
        return written;
    if (is_kind(type, "enum"))
        return number_at(type, "size") == sizeof(int) ? "int" : written;
    return is_kind(type, "bool") ? "_Bool" : text_at(type, "canonical");
}

const json_t *element_of(const json_t *type, long *count) {
    for (*count = 1; is_kind(type, "array"); type = inner_of(type))
        *count *= number_at(type, "count");
    return type;
}

/* A new source has no old side of its own, and a tag may have been renamed behind its typedef. */
const json_t *record_of(const struct writing *file, const json_t *type, enum side side) {
    const json_t *record = look_up(file->source->index[side], "records", text_at(type, "record"));
    return record || side == NEW ? record : record_of(file, type, NEW);
}

static bool have_same_type(const json_t *type, const json_t *old) {
    static GRegex *qualifiers;
    qualifiers = qualifiers ? qualifiers
                            : g_regex_new("\\b(const|restrict|volatile)\\b| |\\[\\w*\\]$|\\*$",
                                          G_REGEX_RAW, 0, NULL);
    if (!is_kind(type, text_at(old, "kind")) && !(inner_of(type) && inner_of(old)))
        return false;
    if (inner_of(type))
        return have_same_type(inner_of(type), inner_of(old));
    g_autofree char *now =
        g_regex_replace_literal(qualifiers, text_at(type, "canonical"), -1, 0, "", 0, NULL);
    g_autofree char *then =
        g_regex_replace_literal(qualifiers, text_at(old, "canonical"), -1, 0, "", 0, NULL);
    if (is_kind(type, "integer"))
        return number_at(type, "size") == number_at(old, "size") &&
               is_set(type, "is_signed") == is_set(old, "is_signed");
    return strcmp(now, then) == 0 ||
           (!is_kind(type, "real") &&
            strcmp(text_at(type, "written"), text_at(old, "written")) == 0) ||
           (strstr(now, "unnamed") && strstr(then, "unnamed")) ||
           (strstr(now, "anonymous") && strstr(then, "anonymous"));
}

static bool have_same_types(const json_t *list, const json_t *old_list) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!have_same_type(type_of(json_array_get(list, i)), type_of(json_array_get(old_list, i))))
            return false;
    return json_array_size(list) == json_array_size(old_list);
}

bool has_same_signature(const json_t *item, const json_t *old_item) {
    return old_item && have_same_type(type_of(item), type_of(old_item)) &&
           have_same_types(json_object_get(item, "parameters"),
                           json_object_get(old_item, "parameters"));
}

bool has_field(const json_t *record, const json_t *field) {
    size_t i = 0;
    const json_t *other = NULL;
    json_array_foreach (json_object_get(record, "fields"), i, other)
        if (strcmp(text_at(other, "name"), text_at(field, "name")) == 0 &&
            have_same_type(type_of(field), type_of(other)) &&
            number_at(type_of(field), "count") == number_at(type_of(other), "count"))
            return true;
    return false;
}

bool has_same_fields(const struct writing *file, const json_t *type) {
    const json_t *old = record_of(file, type, OLD);
    size_t i = 0;
    const json_t *field = NULL;
    json_array_foreach (json_object_get(record_of(file, type, NEW), "fields"), i, field)
        if (!has_field(old, field))
            return false;
    return i == json_array_size(json_object_get(old, "fields"));
}

bool is_plain(const struct writing *file, const json_t *type) {
    long count = 0;
    size_t i = 0;
    const json_t *field = NULL;
    type = element_of(type, &count);
    if (!is_kind(type, "record"))
        return is_scalar(type) && number_at(type, "size") <= 16;
    const json_t *record = record_of(file, type, NEW);
    json_array_foreach (json_object_get(record, "fields"), i, field)
        if (!is_plain(file, type_of(field)))
            return false;
    return record && has_same_fields(file, type);
}

const char *bounds_of(const json_t *type) {
    const int bits = 8 * min_int(number_at(type, "size"), 8);
    if (is_kind(type, "real"))
        return "-__builtin_inf(), __builtin_inf()";
    if (!is_kind(type, "integer"))
        return "0, 1";
    return is_set(type, "is_signed") ? spelt("INT%d_MIN, INT%d_MAX", bits, bits)
                                     : spelt("0, UINT%d_MAX", bits);
}

/* By name, since a constant may have another value on the old side. */
static const char *draw_of_enum(const struct writing *file, const json_t *type, const char *name) {
    const json_t *old_index = file->source->index[file->source->index[OLD] ? OLD : NEW];
    AUTO_BUFFER constants = {0};
    int count = 0;
    size_t i = 0;
    const json_t *constant = NULL;
    json_array_foreach (json_object_get(type, "constants"), i, constant)
        if (look_up(old_index, "constants", json_string_value(constant)) ||
            !look_up(file->source->index[NEW], "constants", json_string_value(constant)))
            buffer_format(&constants, "%s%s", count++ ? ", " : "", json_string_value(constant));
    return count ? spelt("(int[]){%s}[sf_pick(\"%s\", %d)]", constants.data, name, count) : "0";
}

const char *draw_of(const struct writing *file, const json_t *type, const char *name) {
    const char *function = "sf_int";
    if (is_kind(type, "enum"))
        return draw_of_enum(file, type, name);
    if (is_kind(type, "real"))
        function = number_at(type, "size") == sizeof(float) ? "sf_float" : "sf_real";
    else if (number_at(type, "size") >= 8 && !is_set(type, "is_signed"))
        function = "sf_uint";
    return spelt("%s(\"%s\", %s)", function, name, bounds_of(type));
}
