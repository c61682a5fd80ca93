#include "diff/index_clang.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/buffer.h"

#define ASSEMBLY "__asm__"

static CXTranslationUnit unit;
static const char *root;
static json_t *files, *macros, *constants, *records, *items;

const char *kept_text(CXString text) {
    const char *kept = g_intern_string(clang_getCString(text) ? clang_getCString(text) : "");
    clang_disposeString(text);
    return kept;
}

json_t *text_json(CXString text) {
    return json_text(kept_text(text));
}

static const char *name_of_file(CXFile file) {
    g_autofree char *full =
        file ? g_canonicalize_filename(kept_text(clang_getFileName(file)), NULL) : NULL;
    return g_intern_string(full ? full : "");
}

static int line_of(CXSourceLocation location) {
    unsigned line = 0;
    clang_getExpansionLocation(location, NULL, &line, NULL, NULL);
    return (int)line;
}

const char *file_of(CXCursor cursor) {
    CXFile file = NULL;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    return name_of_file(file);
}

/* A project's folders may be given as the system's. */
static bool is_own_file(const char *path) {
    return *path && (has_prefix(path, root) || !has_prefix(path, "/usr/"));
}

static void set_place(json_t *object, CXCursor cursor) {
    const CXSourceRange range = clang_getCursorExtent(cursor);
    json_object_update_new(object, json_pack("{so si si}", "file", json_text(file_of(cursor)),
                                             "first", line_of(clang_getRangeStart(range)), "last",
                                             line_of(clang_getRangeEnd(range))));
}

static json_t *digest_json(const void *bytes, size_t size) {
    return json_sprintf("%016" PRIx64, hash_bytes(bytes, size));
}

struct definition {
    json_t *item, *uses;
    struct buffer meaning;
};

/* The compiler's own functions, and the system's that are inline, reach nothing outside. */
static void note_use(CXCursor used, struct definition *definition) {
    const char *name = kept_text(clang_getCursorSpelling(used));
    const enum CXLinkageKind linkage = clang_getCursorLinkage(used);
    if (used.kind == CXCursor_FunctionDecl && linkage == CXLinkage_External)
        buffer_add_text(&definition->meaning, kept_text(clang_Cursor_getMangling(used)));
    if (used.kind == CXCursor_EnumConstantDecl)
        buffer_format(&definition->meaning, "=%lld", clang_getEnumConstantDeclValue(used));
    else if (linkage == CXLinkage_External
                 ? !has_prefix(name, "__builtin_")
                 : linkage == CXLinkage_Internal && is_own_file(file_of(used)))
        json_object_set_new(definition->uses, name, json_true());
}

/* A definition's text means something else once a type that it uses has another layout. */
static enum CXChildVisitResult visit_part(CXCursor cursor, CXCursor parent, void *context) {
    struct definition *definition = context;
    const CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    const CXType pointee = clang_getPointeeType(type);
    const CXCursor used = clang_getCursorReferenced(cursor);
    const bool is_step = parent.kind == CXCursor_ArraySubscriptExpr ||
                         parent.kind == CXCursor_BinaryOperator ||
                         parent.kind == CXCursor_UnaryOperator;
    if (type.kind > CXType_Unexposed) /* libclang dies of the size of a builtin function */
        buffer_format(&definition->meaning, " %d/%lld", type.kind, clang_Type_getSizeOf(type));
    if (pointee.kind > CXType_Unexposed && is_step)
        buffer_format(&definition->meaning, "*%lld", clang_Type_getSizeOf(pointee));
    if (cursor.kind == CXCursor_DeclRefExpr)
        note_use(used, definition);
    else if (used.kind == CXCursor_FieldDecl)
        buffer_format(&definition->meaning, "@%lld:%d", clang_Cursor_getOffsetOfField(used),
                      clang_getFieldDeclBitWidth(used));
    else if (cursor.kind == CXCursor_VarDecl &&
             clang_Cursor_getStorageClass(cursor) == CX_SC_Static &&
             !clang_isConstQualifiedType(type))
        json_object_set_new(definition->item, "has_state", json_true());
    return CXChildVisit_Recurse;
}

/* libclang shows these only in the text. */
static void note_attributes(const char *text, struct definition *definition) {
    g_autoptr(GRegex) user = g_regex_new(
        "\\(\\((?:cleanup|alias|ifunc)\\(\"?(\\w+)|asm[^;]*\\b(syscall|svc|rdtsc|rdrand)",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(user, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, g_match_info_get_match_count(match) - 1);
        json_object_set_new(definition->uses, name, json_true());
    }
    if (strstr(text, "__attribute__((constructor"))
        json_object_set_new(definition->item, "is_constructor", json_true());
}

static void add_definition(CXCursor cursor, json_t *item) {
    struct definition definition = {.item = item, .uses = json_object()};
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, 0);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_IncludeTagDefinition, 1);
    buffer_format(
        &definition.meaning, "%s %s", kept_text(clang_getCursorPrettyPrinted(cursor, policy)),
        cursor.kind == CXCursor_FunctionDecl ? text_at(json_object_get(item, "type"), "kind") : "");
    if (g_regex_match_simple("__attribute__|asm", definition.meaning.data, G_REGEX_RAW, 0))
        note_attributes(definition.meaning.data, &definition);
    visit_part(cursor, cursor, &definition);
    clang_visitChildren(cursor, visit_part, &definition);
    set_place(item, cursor);
    buffer_add_text(&definition.meaning,
                    clang_getCursorVisibility(cursor) == CXVisibility_Hidden ? "hidden" : "");
    json_object_set_new(item, "digest",
                        digest_json(definition.meaning.data, definition.meaning.length));
    json_object_set_new(item, "uses", definition.uses);
    clang_PrintingPolicy_dispose(policy);
    buffer_free(&definition.meaning);
}

static void set_signature(CXCursor cursor, json_t *item) {
    json_t *parameters = json_array();
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++) {
        const CXCursor parameter = clang_Cursor_getArgument(cursor, (unsigned)i);
        json_array_append_new(
            parameters, json_pack("{so so}", "name", text_json(clang_getCursorSpelling(parameter)),
                                  "type", type_json(clang_getCursorType(parameter), records)));
    }
    json_object_update_new(
        item,
        json_pack("{so so sb sb}", "type", type_json(clang_getCursorResultType(cursor), records),
                  "parameters", parameters, "is_inline", clang_Cursor_isFunctionInlined(cursor),
                  "is_variadic",
                  clang_Cursor_isVariadic(cursor) && json_array_size(parameters) > 0));
}

static void add_item(CXCursor cursor) {
    const char *name = kept_text(clang_getCursorSpelling(cursor));
    const bool is_alias =
        clang_Cursor_hasAttrs(cursor) &&
        g_regex_match_simple("\\(\\((alias|ifunc)\\(",
                             kept_text(clang_getCursorPrettyPrinted(cursor, NULL)), G_REGEX_RAW, 0);
    const bool is_definition =
        clang_isCursorDefinition(cursor) || is_alias ||
        (cursor.kind == CXCursor_VarDecl && clang_Cursor_getStorageClass(cursor) != CX_SC_Extern &&
         clang_Cursor_isNull(clang_getCursorDefinition(cursor)));
    json_t *item = json_object_get(items, name);
    if (item && !is_definition)
        return;
    if (!item)
        json_object_set_new(items, name,
                            item = json_pack("{so}", "declared_in", json_text(file_of(cursor))));
    json_object_update_new(
        item,
        json_pack("{sb sb}", "is_static", clang_getCursorLinkage(cursor) == CXLinkage_Internal,
                  "is_hidden", clang_getCursorVisibility(cursor) == CXVisibility_Hidden));
    if (cursor.kind == CXCursor_FunctionDecl)
        set_signature(cursor, item);
    else
        json_object_set_new(item, "type", type_json(clang_getCursorType(cursor), records));
    if (is_definition)
        add_definition(cursor, item);
}

/* All of a file's is one variable, which nothing uses. */
static void add_assembly(CXCursor cursor) {
    g_autofree char *text = format_text("%s%s", text_at(json_object_get(items, ASSEMBLY), "digest"),
                                        kept_text(clang_getCursorPrettyPrinted(cursor, NULL)));
    json_t *item = json_pack("{so}", "digest", digest_json(text, strlen(text)));
    set_place(item, cursor);
    json_object_set_new(items, ASSEMBLY, item);
}

/* One that is defined again has the texts of both. */
static void add_macro(CXCursor cursor, const char *name) {
    json_t *macro = json_object_get(macros, name);
    AUTO_BUFFER text = {0};
    CXToken *tokens = NULL;
    unsigned count = 0;
    if (!macro)
        json_object_set_new(macros, name, macro = json_object());
    buffer_add_text(&text, text_at(macro, "text"));
    clang_tokenize(unit, clang_getCursorExtent(cursor), &tokens, &count);
    for (unsigned i = 1; i < count; i++)
        if (clang_getTokenKind(tokens[i]) != CXToken_Comment)
            buffer_format(&text, " %s", kept_text(clang_getTokenSpelling(unit, tokens[i])));
    clang_disposeTokens(unit, tokens, count);
    set_place(macro, cursor);
    json_object_set_new(macro, "text", json_text(buffer_text(&text)));
}

static enum CXChildVisitResult visit_top(CXCursor cursor, CXCursor parent, void *context) {
    (void)parent, (void)context;
    if (!is_own_file(file_of(cursor)))
        return CXChildVisit_Continue;
    const char *name = kept_text(clang_getCursorSpelling(cursor));
    if (cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl)
        add_item(cursor);
    else if (cursor.kind == CXCursor_UnexposedDecl &&
             has_prefix(kept_text(clang_getCursorPrettyPrinted(cursor, NULL)), "__asm"))
        add_assembly(cursor);
    else if (cursor.kind == CXCursor_MacroDefinition)
        add_macro(cursor, name);
    else if (cursor.kind == CXCursor_MacroExpansion && json_object_get(macros, name))
        json_object_set_new(json_object_get(macros, name), "is_expanded", json_true());
    else if (cursor.kind == CXCursor_EnumConstantDecl)
        json_object_set_new(constants, name, json_integer(clang_getEnumConstantDeclValue(cursor)));
    return cursor.kind == CXCursor_EnumDecl || cursor.kind == CXCursor_StructDecl
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

static void add_file(CXFile file, CXSourceLocation *stack, unsigned depth, void *context) {
    const char *path = name_of_file(file);
    const json_int_t before =
        json_integer_value(json_object_get(json_object_get(files, path), "inclusions"));
    size_t size = 0;
    (void)stack, (void)depth, (void)context;
    const char *text = is_own_file(path) ? clang_getFileContents(unit, file, &size) : NULL;
    if (text)
        json_object_set_new(files, path,
                            json_pack("{so sI s[]}", "hash", digest_json(text, size), "inclusions",
                                      before + 1, "skipped"));
}

static void add_skipped_ranges(void) {
    CXSourceRangeList *list = clang_getAllSkippedRanges(unit);
    for (unsigned i = 0; i < list->count; i++) {
        CXFile file = NULL;
        clang_getExpansionLocation(clang_getRangeStart(list->ranges[i]), &file, NULL, NULL, NULL);
        json_array_append_new(
            json_object_get(json_object_get(files, name_of_file(file)), "skipped"),
            json_pack("[ii]", line_of(clang_getRangeStart(list->ranges[i])),
                      line_of(clang_getRangeEnd(list->ranges[i]))));
    }
    clang_disposeSourceRangeList(list);
}

static json_t *errors_json(void) {
    enum { SHOWN = 3 };
    AUTO_BUFFER text = {0};
    for (unsigned i = 0, count = 0; i < clang_getNumDiagnostics(unit) && count < SHOWN; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            buffer_format(&text, "%s%s", count++ ? "\n" : "",
                          kept_text(clang_formatDiagnostic(
                              diagnostic, clang_defaultDiagnosticDisplayOptions())));
        clang_disposeDiagnostic(diagnostic);
    }
    return json_text(buffer_text(&text));
}

int main(int argc, char **argv) {
    CXIndex index = clang_createIndex(0, 0);
    if (argc < 3 || clang_parseTranslationUnit2(
                        index, argv[2], (const char *const *)argv + 3, argc - 3, NULL, 0,
                        CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing,
                        &unit) != CXError_Success)
        return EXIT_TROUBLE;
    root = argv[1];
    json_t *whole =
        json_pack("{so so so so so so}", "errors", errors_json(), "files", files = json_object(),
                  "macros", macros = json_object(), "constants", constants = json_object(),
                  "records", records = json_object(), "items", items = json_object());
    clang_getInclusions(unit, add_file, NULL);
    add_skipped_ranges();
    clang_visitChildren(clang_getTranslationUnitCursor(unit), visit_top, NULL);
    print_json(whole);
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
    return EXIT_SUCCESS;
}
