/* Outlines the C or C++ source on standard input, with libclang: see mutation/outline.h.
 * Its arguments are a file to keep the whole library's header in, or "", and then the compiler's.
 */
#include <clang-c/Index.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/files.h"
#include "run/languages/native/native.h"

#define SOURCE_NAME "solution"

static struct buffer source;
static CXFile source_file;

struct place {
    int depth;
    const char *role; /* that its children get, unless its own kind says otherwise */
    int scope_end;
    CXCursor parent;
    int index, count; /* of its children */
    bool is_local, is_in_macro;
};

static int offset_of(CXSourceLocation location) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    return clang_File_isEqual(file, source_file) ? (int)offset : -1;
}

static int start_of(CXCursor cursor) {
    return offset_of(clang_getRangeStart(clang_getCursorExtent(cursor)));
}

static unsigned expansion_of(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getExpansionLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

/* What ends in a macro's argument, and holds the macro's name, holds all of its arguments. */
static int end_of(CXCursor cursor) {
    const CXSourceLocation location = clang_getRangeEnd(clang_getCursorExtent(cursor));
    const int macro = (int)expansion_of(location);
    int end = offset_of(location);
    if (macro < start_of(cursor))
        return end;
    for (int at = macro, depth = 0; (at < end || depth > 0) && source.data[at]; at++) {
        depth += (source.data[at] == '(') - (source.data[at] == ')');
        end = max_int(end, at + 1);
    }
    return end;
}

/* Valid until the next call. */
static const char *spelled(CXString string) {
    static char text[256];
    SET_TEXT(text, "%s", clang_getCString(string));
    clang_disposeString(string);
    return text;
}

static void print_type(CXType type) {
    type = clang_getCanonicalType(type);
    const char *name =
        spelled(clang_getTypeSpelling(clang_getCursorType(clang_getTypeDeclaration(type))));
    const bool is_sequence = has_prefix(name, "std::vector<") || has_prefix(name, "std::array<");
    CXType element =
        type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
    if (is_sequence)
        element = clang_Type_getTemplateArgumentAsType(type, 0);
    if (element.kind != CXType_Invalid) {
        print_type(element);
        fputs("[]", stdout);
    } else if (type.kind == CXType_LValueReference) {
        print_type(clang_getPointeeType(type));
    } else if (type.kind >= CXType_Bool && type.kind <= CXType_LongDouble) {
        fputs(type.kind == CXType_Bool ? "bool" : "int", stdout); /* numbers convert freely */
    } else {
        fputs(*name ? name : spelled(clang_getTypeSpelling(type)), stdout);
    }
}

static void print_symbol(CXCursor cursor, char class, int scope_end) {
    const int start = offset_of(clang_getCursorLocation(cursor));
    const char *name = spelled(clang_getCursorSpelling(cursor));
    if (!*name || strchr(name, ' '))
        return;
    printf("symbol %c %d %d %d %s ", class, start, start, scope_end, name);
    print_type(clang_getCursorType(cursor));
    putchar('\n');
}

static const char *kind_of_call(CXCursor cursor) {
    const char *name = spelled(clang_getCursorSpelling(cursor));
    if (!has_prefix(name, "operator") || strcmp(name, "operator()") == 0)
        return "call";
    name += strlen("operator");
    if (*name == '[')
        return "index";
    if (strcmp(name, "=") == 0)
        return "assign";
    return strcmp(name, "<<") == 0 || strcmp(name, ">>") == 0 ? "expression" : "binary";
}

static enum CXChildVisitResult take_first(CXCursor cursor, CXCursor parent, CXClientData first) {
    (void)parent;
    *(CXCursor *)first = cursor;
    return CXChildVisit_Break;
}

static bool assigns(CXCursor cursor) {
    CXCursor left = cursor;
    clang_visitChildren(cursor, take_first, &left);
    const char *gap = source.data + max_int(end_of(left), 0);
    gap += strspn(gap, " \t\n");
    return gap[0] == '=' && gap[1] != '=';
}

static const char *kind_of(CXCursor cursor) {
    static const struct {
        enum CXCursorKind kind;
        const char *name;
    } kinds[] = {{CXCursor_FunctionDecl, "function"},
                 {CXCursor_CXXMethod, "function"},
                 {CXCursor_Constructor, "function"},
                 {CXCursor_FunctionTemplate, "function"},
                 {CXCursor_CompoundStmt, "block"},
                 {CXCursor_IfStmt, "if"},
                 {CXCursor_ForStmt, "loop"},
                 {CXCursor_WhileStmt, "loop"},
                 {CXCursor_DoStmt, "loop"},
                 {CXCursor_CXXForRangeStmt, "loop"},
                 {CXCursor_DeclStmt, "declaration"},
                 {CXCursor_BreakStmt, "jump"},
                 {CXCursor_GotoStmt, "jump"},
                 {CXCursor_ContinueStmt, "jump"},
                 {CXCursor_ReturnStmt, "jump"},
                 {CXCursor_NullStmt, "simple"},
                 {CXCursor_CompoundAssignOperator, "assign"},
                 {CXCursor_UnaryOperator, "unary"},
                 {CXCursor_IntegerLiteral, "literal"},
                 {CXCursor_FloatingLiteral, "literal"},
                 {CXCursor_StringLiteral, "literal"},
                 {CXCursor_CharacterLiteral, "literal"},
                 {CXCursor_CXXBoolLiteralExpr, "literal"},
                 {CXCursor_DeclRefExpr, "name"},
                 {CXCursor_MemberRefExpr, "field"},
                 {CXCursor_ArraySubscriptExpr, "index"},
                 {CXCursor_InitListExpr, "list"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].kind == cursor.kind)
            return kinds[i].name;
    if (cursor.kind == CXCursor_BinaryOperator)
        return assigns(cursor) ? "assign" : "binary";
    if (cursor.kind == CXCursor_CallExpr)
        return kind_of_call(cursor);
    return clang_isExpression(cursor.kind) ? "expression" : "other";
}

/* Of a head that a macro wrote, only the arguments are in the text. */
static const char *role_in_for(CXCursor cursor, CXCursor loop) {
    if (!has_prefix(source.data + start_of(loop), "for"))
        return "none";
    int semicolons = 0;
    for (int at = start_of(loop); at < start_of(cursor); at++)
        semicolons += source.data[at] == ';';
    if (!clang_isExpression(cursor.kind))
        return "none";
    return semicolons == 1 ? "condition" : "effect";
}

static const char *role_in_variable(CXCursor cursor, const struct place *place) {
    const CXType type = clang_getCursorType(place->parent);
    if (!clang_equalCursors(cursor, clang_Cursor_getVarDeclInitializer(place->parent)))
        return "size";
    if (clang_isConstQualifiedType(type) && clang_getArrayElementType(type).kind == CXType_Invalid)
        return "none"; /* the compiler may need its value */
    if (start_of(cursor) <= offset_of(clang_getCursorLocation(place->parent)) ||
        source.data[start_of(cursor)] == '"')
        return "none";
    if (!place->is_local) /* whose variants are written at the end, outside any namespace */
        return clang_getCursorSemanticParent(place->parent).kind == CXCursor_TranslationUnit
                   ? "global"
                   : "none";
    return clang_Cursor_getStorageClass(place->parent) == CX_SC_Static ? "none" : "value";
}

static const char *role_of(CXCursor cursor, const struct place *place) {
    const bool is_first = place->index == 0;
    const bool is_last = place->index == place->count - 1;
    switch (place->parent.kind) {
    case CXCursor_CompoundStmt:
        return "statement";
    case CXCursor_IfStmt:
    case CXCursor_WhileStmt:
        if (!is_first)
            return "statement";
        return clang_isExpression(cursor.kind) ? "condition" : "none";
    case CXCursor_DoStmt:
        return is_first ? "statement" : "condition";
    case CXCursor_ForStmt:
        return is_last ? "statement" : role_in_for(cursor, place->parent);
    case CXCursor_CXXForRangeStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
        return is_last ? "statement" : "none";
    case CXCursor_VarDecl:
        return role_in_variable(cursor, place);
    case CXCursor_SwitchStmt:
        return "none";
    default:
        return cursor.kind == CXCursor_CompoundStmt ? "statement" : place->role;
    }
}

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent, CXClientData children) {
    (void)parent;
    g_array_append_val(children, cursor);
    return CXChildVisit_Continue;
}

static int by_start(const void *a, const void *b) {
    return start_of(*(const CXCursor *)a) - start_of(*(const CXCursor *)b);
}

static GArray *children_of(CXCursor cursor) {
    GArray *children = g_array_new(false, false, sizeof cursor);
    clang_visitChildren(cursor, collect, children);
    if (cursor.kind == CXCursor_VarDecl) /* clang gives an array's sizes from right to left */
        g_array_sort(children, by_start);
    return children;
}

/* Clang leaves a statement's semicolon out. */
static int end_of_statement(CXCursor cursor) {
    const char *kind = kind_of(cursor);
    const int end = max_int(end_of(cursor), 0);
    const bool ends_in_macro = end > 0 && source.data[end - 1] == ')';
    if (strcmp(kind, "jump") == 0 || clang_isExpression(cursor.kind) || ends_in_macro ||
        cursor.kind == CXCursor_DoStmt) {
        const int next = end + (int)strspn(source.data + end, " \t\n");
        return source.data[next] == ';' ? next + 1 : end;
    }
    g_autoptr(GArray) children = children_of(cursor);
    return children->len == 0 || cursor.kind == CXCursor_CompoundStmt ||
                   cursor.kind == CXCursor_DeclStmt
               ? end
               : max_int(end,
                         end_of_statement(g_array_index(children, CXCursor, children->len - 1)));
}

static void declare(CXCursor cursor, const struct place *place) {
    if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl)
        print_symbol(cursor, 'v', place->scope_end);
    else if (cursor.kind == CXCursor_FieldDecl)
        print_symbol(cursor, 'f', place->scope_end);
    else if (cursor.kind == CXCursor_FunctionDecl)
        print_symbol(cursor, 'c', place->scope_end);
}

/* Whether it lies within one argument of a macro. */
static bool is_argument(CXCursor cursor) {
    const int start = start_of(cursor);
    int depth = 0;
    for (int at = start; at < end_of(cursor) && depth >= 0; at++)
        if (strchr("([{", source.data[at]))
            depth++;
        else if (strchr(")]}", source.data[at]) || (source.data[at] == ',' && !depth))
            depth--;
    return depth == 0 && clang_isExpression(cursor.kind) &&
           (unsigned)start > expansion_of(clang_getRangeStart(clang_getCursorExtent(cursor)));
}

/* Prints the cursor's nodes, and returns the place of its children. */
static struct place enter(CXCursor cursor, const char *role, const struct place *place) {
    struct place inner = {.depth = place->depth,
                          .role = "none",
                          .scope_end = place->scope_end,
                          .is_local = place->is_local};
    const char *kind = kind_of(cursor);
    const bool is_statement = strcmp(role, "statement") == 0;
    const int end = is_statement ? end_of_statement(cursor) : end_of(cursor);
    const bool has_label = cursor.kind == CXCursor_CaseStmt ||
                           cursor.kind == CXCursor_DefaultStmt || cursor.kind == CXCursor_LabelStmt;
    if (cursor.kind == CXCursor_VarDecl)
        return inner;
    const bool is_macros_own = is_statement && clang_isStatement(place->parent.kind) &&
                               start_of(cursor) == start_of(place->parent);
    inner.is_in_macro = place->is_in_macro || is_macros_own ||
                        (place->parent.kind == CXCursor_ForStmt && !is_statement &&
                         !has_prefix(source.data + start_of(place->parent), "for"));
    if (inner.is_in_macro && !is_argument(cursor))
        return inner;
    role = inner.is_in_macro ? "none" : role;
    if (is_statement && clang_isExpression(cursor.kind))
        printf("node %d simple statement %d %d\n", inner.depth++, start_of(cursor), end);
    if (strcmp(role, "value") == 0 && source.data[start_of(cursor)] == '{') {
        inner.role = role; /* braces are no value, but what they hold is */
        role = "none";
    }
    if (is_statement &&
        (clang_isExpression(cursor.kind) || cursor.kind == CXCursor_DeclStmt || has_label))
        role = "none";
    printf("node %d %s %s %d %d\n", inner.depth++, kind, role, start_of(cursor),
           clang_isExpression(cursor.kind) ? end_of(cursor) : end);
    if (cursor.kind == CXCursor_LambdaExpr ||
        (cursor.kind != CXCursor_DeclStmt && !clang_isExpression(cursor.kind)))
        inner.scope_end = end;
    inner.is_local |= cursor.kind == CXCursor_CompoundStmt;
    return inner;
}

static void visit_children(CXCursor cursor, struct place place);

static enum CXChildVisitResult find_call_of_ours(CXCursor cursor, CXCursor parent, void *is_found) {
    (void)parent;
    *(bool *)is_found =
        cursor.kind == CXCursor_CallExpr &&
        g_regex_match_simple(
            "^sf_(u?int|real|float|pick|more_of|assume|bytes|string|plane|compare.*|same_.*)$",
            spelled(clang_getCursorSpelling(cursor)), 0, 0);
    return *(bool *)is_found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

/* A target, or a helper that draws or compares for one. An edit there would only avoid the fault.
 */
static bool is_judging(CXCursor function) {
    bool calls_ours = false;
    if (function.kind != CXCursor_FunctionDecl || start_of(function) < 0)
        return false;
    if (strstr(source.data, "sharkfuzz/target.h"))
        clang_visitChildren(function, find_call_of_ours, &calls_ours);
    return calls_ours || g_regex_match_simple("^sf_(target|register)_",
                                              spelled(clang_getCursorSpelling(function)), 0, 0);
}

static void visit(CXCursor cursor, struct place *place) {
    const bool is_target = is_judging(cursor);
    const bool is_ours = !is_target && start_of(cursor) >= 0 && !clang_isReference(cursor.kind) &&
                         !clang_isPreprocessing(cursor.kind);
    const char *role = is_ours ? role_of(cursor, place) : NULL;
    place->index++;
    if (!role || (cursor.kind != CXCursor_CallExpr && clang_isExpression(cursor.kind) &&
                  place->parent.kind == CXCursor_CallExpr && place->index <= 2 &&
                  has_prefix(spelled(clang_getCursorSpelling(cursor)), "operator") &&
                  clang_getCursorType(cursor).kind == CXType_Pointer))
        return;
    declare(cursor, place);
    visit_children(cursor, enter(cursor, role, place));
}

static void visit_children(CXCursor cursor, struct place place) {
    g_autoptr(GArray) children = children_of(cursor);
    place.parent = cursor;
    place.count = (int)children->len;
    for (unsigned i = 0; i < children->len; i++)
        visit(g_array_index(children, CXCursor, i), &place);
}

static void print_tokens(CXTranslationUnit unit) {
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(
        unit,
        clang_getRange(clang_getLocationForOffset(unit, source_file, 0),
                       clang_getLocationForOffset(unit, source_file, (unsigned)source.length)),
        &tokens, &count);
    for (unsigned i = 0; i < count; i++) {
        const CXSourceRange extent = clang_getTokenExtent(unit, tokens[i]);
        if (clang_getTokenKind(tokens[i]) != CXToken_Comment)
            printf("token %d %d\n", offset_of(clang_getRangeStart(extent)),
                   offset_of(clang_getRangeEnd(extent)));
    }
    clang_disposeTokens(unit, tokens, count);
}

static CXTranslationUnit parse(CXIndex index, const char *path, const struct strings *arguments,
                               unsigned options) {
    struct CXUnsavedFile file = {
        .Filename = SOURCE_NAME, .Contents = buffer_text(&source), .Length = source.length};
    return clang_parseTranslationUnit(index, path, (const char *const *)arguments->items,
                                      (int)arguments->count, &file, 1,
                                      CXTranslationUnit_KeepGoing | options);
}

/* Without its functions' bodies, saving it takes about as long as reading it once. */
static void precompile(CXIndex index, const struct strings *arguments, const char *path) {
    AUTO_STRINGS as_header = {0};
    strings_add_all(&as_header, (const char *const *)arguments->items);
    STRINGS_ADD(&as_header, "-xc++-header", "-include", WHOLE_LIBRARY);
    CXTranslationUnit unit =
        parse(index, "/dev/null", &as_header,
              CXTranslationUnit_ForSerialization | CXTranslationUnit_Incomplete |
                  CXTranslationUnit_SkipFunctionBodies);
    if (unit)
        clang_saveTranslationUnit(unit, path, 0);
    clang_disposeTranslationUnit(unit);
}

/* NULL if the header that is kept no longer fits the system's. */
static CXTranslationUnit parse_after_library(CXIndex index, const struct strings *arguments,
                                             const char *path) {
    AUTO_STRINGS with_header = {0};
    strings_add_all(&with_header, (const char *const *)arguments->items);
    STRINGS_ADD(&with_header, "-include-pch", path);
    if (access(path, R_OK) != 0)
        precompile(index, arguments, path);
    CXTranslationUnit unit = parse(index, SOURCE_NAME, &with_header, 0);
    if (!unit)
        unlink(path);
    return unit;
}

int main(int argc, char **argv) {
    AUTO_STRINGS arguments = {0};
    struct error error;
    if (argc < 2 || !read_file("-", LARGE_FILE_BYTES, &source, &error))
        return EXIT_TROUBLE;
    strings_add_all(&arguments, (const char *const *)argv + 2);
    CXIndex index = clang_createIndex(1, 0);
    CXTranslationUnit unit = *argv[1] ? parse_after_library(index, &arguments, argv[1]) : NULL;
    if (!unit && !(unit = parse(index, SOURCE_NAME, &arguments, 0)))
        return EXIT_TROUBLE;
    source_file = clang_getFile(unit, SOURCE_NAME);
    print_tokens(unit);
    visit_children(clang_getTranslationUnitCursor(unit),
                   (struct place){.depth = 1, .role = "none", .scope_end = (int)source.length});
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
    return EXIT_SUCCESS;
}
