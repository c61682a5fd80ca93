/* Puts a pasted test together. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/assets.h"
#include "judge/targets.h"
#include "report/pasted/pasted.h"
#include "run/languages/languages.h"

static const char INCLUDES[] = "#undef NDEBUG\n#include <assert.h>\n#include <math.h>\n"
                               "#include <stdbool.h>\n#include <stdint.h>\n#include <stdlib.h>\n"
                               "#include <string.h>\n";

static const char RAW_ENTRY[] =
    "WITH_C_LINKAGE int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);\n";
static const char RAW_INITIALIZER[] =
    "WITH_C_LINKAGE int LLVMFuzzerInitialize(int *count, char ***arguments);\n";
static const char INITIALIZING[] =
    "    static char name[] = \"test\", *words[] = {name, NULL}, **arguments = words;\n"
    "    static int count = 1;\n    LLVMFuzzerInitialize(&count, &arguments);\n";
static const char RAW_BODY[] = "{\n    size_t size = sf_int(\"size\", 0, 1000000);\n"
                               "    LLVMFuzzerTestOneInput(sf_bytes(\"data\", size), size);\n}";

struct definition {
    struct lexeme opener;
    struct lexeme index; /* of its variants, if it has any */
};

static struct definition definition_of(const char *text, const struct target *target) {
    g_autofree char *name = g_strndup(target->name, strcspn(target->name, "."));
    struct lexeme at = lexeme_at(&braces_lexicon, text);
    while (at.kind && !(lexeme_is(at, "SF_TARGET SF_TARGET_EACH") &&
                        lexeme_is(next_lexeme(next_lexeme(at)), name)))
        at = next_lexeme(at);
    const struct lexeme after_name = next_lexeme(next_lexeme(next_lexeme(at)));
    return (struct definition){.opener = next_lexeme(closer_of(next_lexeme(at))),
                               .index = lexeme_is(after_name, ",") ? next_lexeme(after_name)
                                                                   : (struct lexeme){0}};
}

/* Only the test itself ends with a bare brace, so that its end is plain to see. */
static void name_last_brace(struct buffer *text, const char *name, int length) {
    if (has_suffix(buffer_text(text), "\n}"))
        buffer_format(text, " /* %.*s */", length, name);
    buffer_add_char(text, '\n');
}

static void add_items(struct rewriting *test) {
    const struct items *items = test->items;
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i].is_needed)
            note_literal_names(test, items->items[i].first, items->items[i].end);
    test->is_in_helper = true;
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i].is_needed) {
            rewrite(test, items->items[i].first, items->items[i].end);
            name_last_brace(&test->text, items->items[i].name.start, items->items[i].name.length);
        }
    test->is_in_helper = false;
}

/* What the test does before and after its case, so that the fault shows. */
static void add_harness(const struct rewriting *test, const struct finding *finding,
                        const struct subject *subject, struct buffer *before,
                        struct buffer *after) {
    size_t runs = 0;
    FOR_CHOICES (draw, test->input)
        runs += starts_run(draw);
    if (is_raw_target(finding->problem) && sf_host.initialize)
        buffer_add_text(before, INITIALIZING);
    if (finding->trial.outcome.verdict == VERDICT_TIMEOUT) {
        buffer_format(before, "    alarm(%.0f);\n", ceil(subject->time_limit));
        buffer_add_text(after, "    alarm(0);\n");
    }
    if (finding->trial.outcome.verdict == VERDICT_MEMORY)
        buffer_format(after, "    assert(peak_megabytes() < %ld);\n", subject->memory_bytes >> 20);
    if (test->watches_writes)
        buffer_add_text(after, "    assert_unchanged(); /* see watch_bytes */\n");
    if (runs > 1)
        buffer_format(before, "    for (int left = %zu; left > 0; left--)\n    ", runs);
}

static void add_function(struct rewriting *test, const struct finding *finding,
                         const struct subject *subject, struct definition definition) {
    AUTO_BUFFER before = {0};
    AUTO_BUFFER after = {0};
    const struct lexeme first = next_lexeme(definition.opener);
    add_harness(test, finding, subject, &before, &after);
    const bool is_wrapped = before.length + after.length > 0;
    buffer_format(&test->text, "static void %s_%s(void) {", is_wrapped ? "run" : "test", test->id);
    if (test->input->alignment)
        buffer_add_text(&test->text, "\n    restart_offsets();");
    if (definition.index.kind)
        buffer_format(&test->text, "\n    __attribute__((unused)) const size_t %.*s = %zu;",
                      definition.index.length, definition.index.start,
                      target_of(finding->problem)->index);
    buffer_add(&test->text, definition.opener.start + 1,
               (size_t)(first.start - definition.opener.start) - 1);
    rewrite(test, first, closer_of(definition.opener).start + 1);
    if (is_wrapped) {
        name_last_brace(&test->text, "the case", (int)strlen("the case"));
        buffer_format(&test->text, "static void test_%s(void) {\n%s    run_%s();\n%s}", test->id,
                      buffer_text(&before), test->id, buffer_text(&after));
    }
    buffer_add_char(&test->text, '\n');
}

static bool has_word(const char *text, const char *word) {
    g_autofree char *pattern = format_text("\\b%s\\b", word);
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* Puts before the text each helper that it names, guarded so that the tests of several targets can
 * share a file. */
static char *with_helpers(const char *text) {
    g_auto(GStrv) helpers = g_strsplit(asset_text("fuzz/report/pasted/helpers.h"), "\n\n", 0);
    char *whole = g_strdup(text);
    for (guint i = g_strv_length(helpers); i-- > 1;) {
        g_autofree char *name = g_strndup(helpers[i] + 3, strcspn(helpers[i] + 3, ":"));
        if (!has_word(whole, name))
            continue;
        g_autofree char *ending = format_text("\n} /* %s */\n", name);
        g_autofree char *lines = format_text("%s\n", g_strchomp(helpers[i]));
        g_auto(GStrv) parts = g_strsplit(lines, "\n}\n", 0);
        g_autofree char *helper = g_strjoinv(ending, parts);
        g_autofree char *rest = whole;
        whole =
            format_text("#ifndef HAS_%s\n#define HAS_%s\n%s#endif\n%s", name, name, helper, rest);
    }
    return whole;
}

static const char *advice_for(const struct outcome *outcome) {
    if (strstr(outcome->fault.detail, "MemorySanitizer"))
        return "/* Build it with clang -fsanitize=memory. */\n";
    return outcome->verdict == VERDICT_CRASH || outcome->verdict == VERDICT_MEMORY
               ? "/* Build it with -fsanitize=address,undefined -fno-sanitize-recover=all. */\n"
               : "";
}

static char *assemble(const struct rewriting *test, const struct finding *finding,
                      const struct subject *subject) {
    const bool is_raw = is_raw_target(finding->problem);
    AUTO_BUFFER text = {0};
    if (is_raw)
        buffer_format(&text, "%s%s", RAW_ENTRY, sf_host.initialize ? RAW_INITIALIZER : "");
    if (is_raw && finding->trial.outcome.verdict == VERDICT_MEMORY)
        buffer_format(&text,
                      "WITH_C_LINKAGE const char *__asan_default_options(void) { return "
                      "\"max_allocation_size_mb=%ld\"; }\n",
                      subject->memory_bytes >> 20);
    if (test->has_unknown_types)
        buffer_add_text(&text, "#pragma GCC diagnostic ignored \"-Wsign-compare\"\n");
    buffer_format(&text, "%s%s", buffer_text(&test->tables), buffer_text(&test->text));
    g_autofree char *whole = with_helpers(text.data);
    return format_text("%s%s%s", advice_for(&finding->trial.outcome), INCLUDES, whole);
}

static bool has_every_draw(const struct rewriting *test) {
    FOR_CHOICES (draw, test->input)
        if (!starts_run(draw) && !strings_contain(&test->placed, choice_name(draw)))
            return false;
    return true;
}

char *pasted_test(const struct finding *finding, const struct subject *subject,
                  const struct strings *flags) {
    const struct target *target = target_of(finding->problem);
    const char *site = finding->trial.outcome.fault.site;
    g_autofree char *id =
        g_strcanon(g_strdup(target->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    struct items items = {.flags = flags};
    struct definition definition = {.opener = lexeme_at(&braces_lexicon, RAW_BODY)};
    /* No sanitizer sees these. */
    const bool watches_writes = strcmp(site, STRAY_WRITE) == 0 || strcmp(site, CLOBBERING) == 0;
    g_autofree struct drawn_case *observed = (void *)case_new(finding->problem);
    read_draws(&any_target, buffer_text(&finding->expected), finding->expected.length, "", observed,
               &(struct error){""});
    struct rewriting test = {.input = (const void *)finding->trial.input,
                             .observed = observed,
                             .items = &items,
                             .id = id,
                             .buffer =
                                 watches_writes || strcmp(site, "SEGV") == 0 ? "guarded" : "placed",
                             .is_cpp = target->file && language_of(target->file) != &c_language,
                             .watches_writes = watches_writes};
    char *text = NULL;
    if (target->file)
        definition = read_items(target->file, &items) ? definition_of(*items.texts.items, target)
                                                      : (struct definition){0};
    if (definition.opener.kind && lexeme_is(definition.opener, "{")) {
        const char *end = closer_of(definition.opener).start;
        need_items(&items, definition.opener, end);
        note_literal_names(&test, definition.opener, end);
        add_items(&test);
        add_function(&test, finding, subject, definition);
        text = has_every_draw(&test) && !test.has_tolerance && *site != *PRINTED_OUTPUT &&
                       strcmp(site, OTHER_COURSE) != 0
                   ? assemble(&test, finding, subject)
                   : NULL;
    }
    buffer_free(&test.tables);
    buffer_free(&test.text);
    strings_free(&test.literal_names);
    strings_free(&test.placed);
    items_free(&items);
    return text;
}
