#include <glib.h>
#include <string.h>

#include "base/buffer.h"
#include "diff/index_clang.h"

static const char *kind_of(CXType plain) {
    if (plain.kind == CXType_Void || plain.kind == CXType_Bool)
        return plain.kind == CXType_Void ? "void" : "bool";
    if (plain.kind >= CXType_Char_U && plain.kind <= CXType_Int128)
        return "integer";
    if (plain.kind >= CXType_Float && plain.kind <= CXType_LongDouble)
        return "real";
    if (plain.kind == CXType_Pointer || plain.kind == CXType_IncompleteArray ||
        plain.kind == CXType_VariableArray)
        return "pointer";
    if (plain.kind == CXType_Enum || plain.kind == CXType_Record)
        return plain.kind == CXType_Enum ? "enum" : "record";
    return plain.kind == CXType_ConstantArray ? "array" : "other";
}

/* A pointer's own qualifiers come after it, and do no harm there. */
static json_t *bare_spelling(CXType type) {
    const char *text = kept_text(clang_getTypeSpelling(type));
    while (!strchr(text, '*') && (has_prefix(text, "const ") || has_prefix(text, "volatile ")))
        text = strchr(text, ' ') + 1;
    return json_text(text);
}

/* As it is written, so that it keeps any name that a typedef gave it. */
static CXType inner_type(CXType type) {
    while (type.kind == CXType_Typedef || type.kind == CXType_Elaborated)
        type = type.kind == CXType_Typedef
                   ? clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type))
                   : clang_Type_getNamedType(type);
    if (type.kind == CXType_Unexposed)
        type = clang_getCanonicalType(type);
    return type.kind == CXType_Pointer ? clang_getPointeeType(type)
                                       : clang_getArrayElementType(type);
}

static enum CXChildVisitResult add_constant(CXCursor cursor, CXCursor parent, void *names) {
    (void)parent;
    if (cursor.kind == CXCursor_EnumConstantDecl)
        json_array_append_new(names, text_json(clang_getCursorSpelling(cursor)));
    return CXChildVisit_Continue;
}

struct field_list {
    json_t *fields, *records;
};

static enum CXVisitorResult add_field(CXCursor cursor, void *context) {
    const struct field_list *list = context;
    if (*kept_text(clang_getCursorSpelling(cursor)) || !clang_Cursor_isBitField(cursor))
        json_array_append_new(
            list->fields, json_pack("{so so}", "name", text_json(clang_getCursorSpelling(cursor)),
                                    "type", type_json(clang_getCursorType(cursor), list->records)));
    return CXVisit_Continue;
}

static void add_record(CXType plain, const char *key, json_t *records) {
    const CXCursor definition = clang_getCursorDefinition(clang_getTypeDeclaration(plain));
    if (clang_Cursor_isNull(definition) || json_object_get(records, key))
        return;
    struct field_list list = {.fields = json_array(), .records = records};
    json_object_set_new(records, key,
                        json_pack("{so sb so}", "file", json_text(file_of(definition)), "is_union",
                                  definition.kind == CXCursor_UnionDecl, "fields", list.fields));
    clang_Type_visitFields(plain, add_field, &list);
}

json_t *type_json(CXType type, json_t *records) {
    const CXType plain = clang_getCanonicalType(type);
    const char *kind = kind_of(plain);
    json_t *json =
        json_pack("{ss so so sI sb}", "kind", kind, "written", bare_spelling(type), "canonical",
                  bare_spelling(plain), "size", (json_int_t)clang_Type_getSizeOf(plain), "is_const",
                  clang_isConstQualifiedType(plain));
    if (strcmp(kind, "integer") == 0) {
        json_object_set_new(json, "is_signed", json_boolean(plain.kind >= CXType_Char_S));
        json_object_set_new(
            json, "is_char",
            json_boolean(plain.kind == CXType_Char_S || plain.kind == CXType_Char_U));
    } else if (strcmp(kind, "enum") == 0) {
        json_object_set_new(json, "constants", json_array());
        clang_visitChildren(clang_getTypeDeclaration(plain), add_constant,
                            json_object_get(json, "constants"));
    } else if (strcmp(kind, "record") == 0) {
        json_object_set(json, "record", json_object_get(json, "canonical"));
        add_record(plain, text_at(json, "record"), records);
    } else if (strcmp(kind, "pointer") == 0 || strcmp(kind, "array") == 0) {
        json_t *inner = type_json(inner_type(type), records);
        if (plain.kind != CXType_Pointer && clang_isConstQualifiedType(plain))
            json_object_set_new(inner, "is_const", json_true());
        json_object_set_new(json, "to", inner);
        json_object_set_new(json, "count", json_integer(clang_getArraySize(plain)));
        if (!strpbrk(text_at(json, "written"), "*["))
            json_object_set(json, "alias", json_object_get(json, "written"));
    }
    return json;
}
