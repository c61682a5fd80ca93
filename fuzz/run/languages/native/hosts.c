#include "run/languages/native/hosts.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/personality.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/terminal.h"
#include "run/languages/languages.h"
#include "run/languages/native/host_steps.h"
#include "run/scratch.h"
#include "run/surroundings.h"

#define RUNTIME "fuzz/domain/target/runtime/"
#define GLUE "fuzz/run/languages/native/host/"
#define HOST "sharkfuzz-host"
#define RECORD "units"
#define CHECKS "-fsanitize=address,undefined"
/* Steps are counted, each variable has a section, and each object tells ASan of its own. */
#define SEALABLE                                                                                   \
    "-fsanitize-coverage=trace-pc", "-fdata-sections", "-mllvm", "-asan-globals-live-support=0"

static const struct tool AFL_CLANG = {
    .variable = "SHARKFUZZ_AFL_CLANG", .names = {"afl-clang-fast"}, .package = "afl++"};

/* Every block gets a counter, or a line could be left with only those of UBSan's reports. A check
 * may recover so that it can be overlooked; if it is not, the sanitizers' options end the case. */
static const struct flavour CHECKED = {
    .suffix = ".o",
    .flags =
        (const char *const[]){
            "-O2", CHECKS, "-fno-sanitize-recover=all",
            ("-fsanitize-recover=address,alignment,signed-integer-overflow,shift,pointer-overflow,"
             "nonnull-attribute,float-cast-overflow,bool,enum,builtin"),
            "-fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp,no-prune",
            "-fno-builtin-memcmp", "-fno-builtin-strcmp", "-fno-builtin-strncmp",
            "-fno-builtin-strcasecmp", "-fno-builtin-strncasecmp", "-fno-builtin-strstr", NULL},
    .last_flags = (const char *const[]){"-U_FORTIFY_SOURCE", NULL}}; /* which hides calls */
static const struct flavour FOR_MEMORY = {
    .suffix = "-memory.s",
    .flags = (const char *const[]){"-O1", "-fsanitize=memory", "-S", NULL},
    .last_flags = (const char *const[]){"-U_FORTIFY_SOURCE", NULL}};
static const struct flavour PLAIN = {.suffix = "-plain.o",
                                     .flags = (const char *const[]){"-O1", NULL}};

static const struct flavour OURS = {.suffix = ".o",
                                    .flags = (const char *const[]){"-fno-builtin", NULL}};
static const struct flavour OURS_FOR_MEMORY = {
    .suffix = "-memory.o", .flags = (const char *const[]){"-fsanitize=memory", NULL}};

/* These go to the files of host/. */
#define WRAP(name) ",--wrap=" name
#define COVERAGE(name) WRAP("__sanitizer_cov_" name)
#define UNDEFINED(name) WRAP("__ubsan_handle_" name)
#define READ(size) WRAP("__asan_report_load" size "_noabort")
/* clang-format off */
#define ENTRY_WRAPS                                                                                \
    "-Wl" WRAP("LLVMFuzzerTestOneInput") WRAP("LLVMFuzzerInitialize") WRAP("LLVMFuzzerMutate")     \
    WRAP("LLVMFuzzerCustomMutator") WRAP("LLVMFuzzerCustomCrossOver")
static const char WRAPS[] =
    ENTRY_WRAPS WRAP("memcmp") WRAP("strcmp") WRAP("strncmp")
    WRAP("strcasecmp") WRAP("strncasecmp") WRAP("strstr") WRAP("strcasestr") WRAP("memmem")
    WRAP("malloc") WRAP("calloc") WRAP("realloc") WRAP("_Znwm") WRAP("_Znam")
    COVERAGE("8bit_counters_init") COVERAGE("pcs_init") COVERAGE("trace_switch")
    COVERAGE("trace_cmp1") COVERAGE("trace_cmp2") COVERAGE("trace_cmp4") COVERAGE("trace_cmp8")
    COVERAGE("trace_const_cmp1") COVERAGE("trace_const_cmp2") COVERAGE("trace_const_cmp4")
    COVERAGE("trace_const_cmp8")
    UNDEFINED("type_mismatch_v1") UNDEFINED("add_overflow") UNDEFINED("sub_overflow")
    UNDEFINED("mul_overflow") UNDEFINED("negate_overflow") UNDEFINED("shift_out_of_bounds")
    UNDEFINED("pointer_overflow") UNDEFINED("nonnull_arg") UNDEFINED("float_cast_overflow")
    UNDEFINED("load_invalid_value") UNDEFINED("invalid_builtin")
    READ("1") READ("2") READ("4") READ("8") READ("16") READ("_n");
#define WRITE(size) WRAP("__asan_report_store" size "_noabort")
static const char OLD_SIDE_WRAPS[] =
    "-Wl" COVERAGE("trace_pc") WRAP("__assert_fail") WRAP("abort") WRAP("exit") WRAP("rand")
    WRAP("srand") WRAP("__asan_memcpy") WRAP("__asan_memmove") WRAP("__asan_memset")
    UNDEFINED("divrem_overflow_abort") UNDEFINED("out_of_bounds_abort")
    UNDEFINED("vla_bound_not_positive_abort")
    WRITE("1") WRITE("2") WRITE("4") WRITE("8") WRITE("16") WRITE("_n");
/* clang-format on */

char *own_folder(void) {
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    return g_path_get_dirname(self ? self : ".");
}

bool is_host(void) {
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    return self && strcmp(file_name(self), HOST) == 0;
}

static bool compile_taken(struct host_build *build, const struct flavour *flavour,
                          struct error *error) {
    for (size_t i = 0; i < build->plan->units.count; i++)
        if (build->plan->units.items[i].is_taken && !compile_unit(build, i, flavour, error))
            return false;
    return true;
}

void add_unmeasured(const struct host_plan *plan, struct strings *names) {
    for (size_t i = 0; i < plan->units.count; i++)
        if (plan->units.items[i].is_taken && !language_of(plan->units.items[i].path))
            strings_add(names, plan->units.items[i].path);
    for (char *const *flag = plan->flags; flag && *flag; flag++)
        if (is_prebuilt(*flag) ||
            (has_prefix(*flag, "-l") && !is_word_of(*flag, "-lm -lpthread -ldl -lrt")))
            strings_add(names, *flag);
}

/* Compilers mark inline assembly in their output. One operand in memory is enough. */
static bool has_unseen_stores(const struct strings *listings) {
    AUTO_BUFFER text = {0};
    struct error ignored;
    for (size_t i = 0; i < listings->count; i++)
        if (!read_file(listings->items[i], SIZE_MAX, &text, &ignored) ||
            g_regex_match_simple("(#|//)APP\\n((?!NO_APP)[^([])*+[([]", text.data, G_REGEX_RAW, 0))
            return true;
    return false;
}

static bool turns_off(const struct host_plan *plan, const char *sanitizer) {
    g_autofree char *pattern = format_text("^-fno-sanitize=.*\\b%s\\b", sanitizer);
    for (char *const *flag = plan->flags; flag && *flag; flag++)
        if (g_regex_match_simple(pattern, *flag, G_REGEX_RAW, 0))
            return true;
    return false;
}

/* Returns why there is none, or an empty text. MemorySanitizer takes whatever code it has not seen
 * to have written nothing. */
static const char *build_for_memory(struct host_build *build) {
    static const char *const ours[] = {
        "run.c",     "draws.c",     "raw.c",          "numbers.c",    "comparisons.c",
        "buffers.c", "invention.c", "observations.c", "raw_target.c", "memory_main.c"};
    AUTO_STRINGS objects = {0};
    struct error ignored;
    if (turns_off(build->plan, "memory"))
        return MEMORY_UNWANTED;
    add_unmeasured(build->plan, &objects);
    if (objects.count > 0)
        return "it cannot be trusted with prebuilt libraries or assembly";
    if (has_cpp(&build->plan->units))
        return "it cannot be trusted with the prebuilt C++ library";
    bool is_built = compile_taken(build, &FOR_MEMORY, &ignored) && finish_steps(build, &ignored);
    add_objects(build, &FOR_MEMORY, &objects);
    if (is_built && has_unseen_stores(&objects))
        return "it cannot be trusted with inline assembly that touches memory";
    for (size_t i = 0; is_built && i < COUNT_OF(ours); i++)
        is_built = compile_ours(build, ours[i], &OURS_FOR_MEMORY, NULL, &objects, &ignored);
    return is_built && finish_steps(build, &ignored) &&
                   link_program(build, &build->clang, MEMORY_TARGET,
                                LIST("-fsanitize=memory", (ENTRY_WRAPS)), &objects, &ignored) &&
                   finish_steps(build, &ignored)
               ? ""
               : "its build failed";
}

static bool mentions(const char *path, const char *symbol) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    return file && g_mapped_file_get_length(file) > 0 &&
           memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), symbol,
                  strlen(symbol));
}

/* Nothing calls a target, so the linker would leave one in its archive. */
static bool add_objects_with_targets(const struct host_build *build, struct strings *objects,
                                     struct error *error) {
    AUTO_STRINGS all = {0};
    add_objects(build, &CHECKED, &all);
    for (size_t i = 0; i < all.count; i++) {
        const char *object = all.items[i];
        if (mentions(object, "_Z22LLVMFuzzerTestOneInputPKh"))
            return fail(error, "LLVMFuzzerTestOneInput must be declared extern \"C\"");
        if (has_suffix(object, ".a") && mentions(object, "sf_add_target"))
            STRINGS_ADD(objects, "-Wl,--whole-archive", object, "-Wl,--no-whole-archive");
        else if (has_suffix(object, ".a") && mentions(object, "LLVMFuzzerTestOneInput"))
            STRINGS_ADD(objects, "-Wl,--undefined=LLVMFuzzerTestOneInput", object);
        else
            strings_add(objects, object);
    }
    return true;
}

static bool link_hosts(struct host_build *build, const struct strings *objects,
                       struct error *error) {
    g_autofree char *command = format_text("%s/command_main.c", build->program.scratch);
    g_autofree char *afl_main = format_text("%s/afl_main.c", build->program.scratch);
    AUTO_STRINGS afl = {0};
    return link_program(build, &build->clang, HOST, LIST(CHECKS, WRAPS, command), objects, error) &&
           (!build->plan->wants_libfuzzer ||
            link_program(build, &build->clang, "libfuzzer-target",
                         LIST(CHECKS, WRAPS, "-fsanitize=fuzzer"), objects, error)) &&
           (!build->plan->wants_afl ||
            (add_tool(&AFL_CLANG, &afl, NULL, error) &&
             link_program(build, &afl, "afl-target",
                          LIST(CHECKS, WRAPS, afl_main, "-Wl,--defsym=afl_counters=__afl_area_ptr",
                               "-Wl,--defsym=sf_add_guards=__sanitizer_cov_trace_pc_guard_init"),
                          objects, error))) &&
           finish_steps(build, error);
}

static bool has_untaken(const struct units *units) {
    for (size_t i = 0; i < units->count; i++)
        if (!units->items[i].is_taken)
            return true;
    return false;
}

static bool compile_needed(struct host_build *build, const struct flavour *flavour, bool tries_all,
                           struct error *error) {
    return (tries_all || compile_taken(build, flavour, error)) && finish_steps(build, error) &&
           (!has_untaken(&build->plan->units) ||
            take_needed_units(build, flavour, tries_all, error));
}

/* Only the new one's lines are ever named. */
static bool add_revisions(struct host_build *build, bool tries_all, struct strings *objects,
                          struct error *error) {
    struct host_plan *plan = build->plan;
    const struct units units = plan->units;
    struct flavour new = CHECKED;
    struct flavour old = CHECKED;
    new.own_flags = LIST(SEALABLE);
    old.own_flags = LIST(SEALABLE, "-g0", "-DSF_OLD_REVISION", plan->old_view);
    old.suffix = "-old.o";
    build->program.name = "the new revision";
    if (!compile_needed(build, &new, tries_all, error) ||
        !seal_objects(build, &new, objects, error))
        return false;
    plan->units = plan->old_units;
    build->program.name = "the old revision";
    const bool is_built =
        compile_needed(build, &old, tries_all, error) && seal_objects(build, &old, objects, error);
    build->program.name = (char *)plan->name;
    plan->units = units;
    strings_add(objects, OLD_SIDE_WRAPS);
    return is_built && compile_ours(build, "old_side.c", &OURS, NULL, objects, error) &&
           finish_steps(build, error);
}

static bool build_units(struct host_build *build, const struct strings *glue, bool tries_all,
                        struct strings *objects, struct error *error) {
    strings_free(objects);
    strings_add_all(objects, (const char *const *)glue->items);
    const bool is_built = build->plan->old_view
                              ? add_revisions(build, tries_all, objects, error)
                              : compile_needed(build, &CHECKED, tries_all, error) &&
                                    add_objects_with_targets(build, objects, error);
    strings_add(objects, build->library);
    return is_built;
}

/* A libFuzzer entry point is named for the first source. */
static bool build_hosts(struct host_build *build, struct error *error) {
    const char *first = file_name(build->plan->name);
    g_autofree char *stem = g_strndup(first, strcspn(first, "."));
    g_autofree char *raw_name = format_text(
        "-DRAW_NAME=\"%s\"", g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_'));
    const bool has_choice = has_untaken(&build->plan->units);
    AUTO_STRINGS glue = {0};
    AUTO_STRINGS objects = {0};
    if (!compile_ours(build, "hooks.c", &OURS, NULL, &glue, error) ||
        !compile_ours(build, "sanitizers.c", &OURS,
                      turns_off(build->plan, "leak") ? "-DOVERLOOKS_LEAKS" : NULL, &glue, error) ||
        !compile_ours(build, "entries.c", &OURS, NULL, &glue, error) ||
        !compile_ours(build, "raw_target.c", &OURS, raw_name, &glue, error) ||
        !build_units(build, &glue, false, &objects, error))
        return false;
    if (link_hosts(build, &objects, error) ||
        (has_choice && build_units(build, &glue, true, &objects, error) &&
         link_hosts(build, &objects, error)))
        return true;
    const struct error link = *error;
    return *build->tolerated.text &&
           fail(error, "%.4000s\nA file of the database may hold what is missing. %.4000s",
                link.text,
                strstr(build->tolerated.text, ":\n") ? strstr(build->tolerated.text, ":\n") + 1
                                                     : "");
}

static bool write_sources(struct host_build *build, struct error *error) {
    struct program *program = &build->program;
    if (!(program->scratch =
              build->plan->folder ? g_strdup(build->plan->folder) : scratch_folder(error)))
        return false;
    for (const struct asset *asset = assets; asset->path; asset++)
        for (const char *const *folder = LIST(RUNTIME, GLUE); *folder; folder++)
            if (has_prefix(asset->path, *folder) &&
                !write_scratch_file(program, asset->path + strlen(*folder), asset->text, error))
                return false;
    g_autofree char *helpers = g_path_get_dirname(build->library);
    g_autofree char *link = format_text("%s/libexec", program->scratch);
    return write_scratch_asset(program, "domain/runtime/", "fuzz/domain/runtime/choice.h", error) &&
           write_scratch_asset(program, "run/", "fuzz/run/hint.h", error) &&
           (symlink(helpers, link) == 0 ||
            fail(error, "cannot make %s: %s", link, strerror(errno)));
}

/* As texts that end with NUL: the flags that were lacking, and for each unit its path, its flags
 * and an empty one. */
static bool write_record(const struct host_build *build, const struct strings *lacking,
                         struct error *error) {
    AUTO_BUFFER text = {0};
    g_autofree char *path = format_text("%s/" RECORD, build->program.scratch);
    for (size_t i = 0; i < lacking->count; i++)
        buffer_format(&text, "%s%s", i ? " " : "", lacking->items[i]);
    buffer_add_char(&text, '\0');
    for (size_t i = 0; i < build->plan->units.count; i++) {
        const struct unit *unit = &build->plan->units.items[i];
        if (!unit->is_taken)
            continue;
        buffer_add(&text, unit->path, strlen(unit->path) + 1);
        for (char **flag = unit->flags.items; flag && *flag; flag++)
            buffer_add(&text, *flag, strlen(*flag) + 1);
        buffer_add_char(&text, '\0');
    }
    return write_bytes(path, &text, WRITE_QUICKLY, error);
}

void read_own_build(struct units *units, struct strings *notes) {
    g_autofree char *folder = own_folder();
    g_autofree char *path = g_build_filename(folder, RECORD, NULL);
    AUTO_BUFFER text = {0};
    if (!read_file(path, LARGE_FILE_BYTES, &text, &(struct error){""}))
        die("read how the targets were built");
    if (*text.data)
        add_note(notes, "clang lacks these flags of the database, which were left out: %s",
                 text.data);
    for (const char *word = strchr(text.data, '\0') + 1; word < text.data + text.length; word++) {
        struct unit *unit = add_unit(units, word, (struct strings){0});
        unit->is_taken = true;
        while (*(word = strchr(word, '\0') + 1))
            strings_add(&unit->flags, word);
    }
}

const char *compiler_for_edits(struct host_plan *plan, size_t unit, struct error *error) {
    struct host_build build = {.plan = plan,
                               .program = {.name = (char *)plan->name, .scratch = own_folder()}};
    g_autofree char *folder = g_path_get_dirname(plan->units.items[unit].path);
    AUTO_STRINGS objects = {0};
    AUTO_STRINGS words = {0};
    AUTO_BUFFER line = {0};
    plan->units.items[unit].is_taken = false;
    const bool is_built = host_build_open(&build, error) && compile_taken(&build, &PLAIN, error) &&
                          compile_ours(&build, "transcript_main.c", &OURS, NULL, &objects, error) &&
                          finish_steps(&build, error);
    add_objects(&build, &PLAIN, &objects);
    plan->units.items[unit].is_taken = true;
    strings_add_all(&words, (const char *const *)build.clang.items);
    STRINGS_ADD(&words, "-ferror-limit=0", "-iquote", folder, "-isystem", build.program.scratch);
    STRINGS_ADD(&objects, "--defsym=LLVMFuzzerMutate=0", build.library,
                has_cpp(&plan->units) ? "-lstdc++" : NULL);
    for (size_t i = 0; i < objects.count; i++)
        STRINGS_ADD(&words, "-Xlinker", objects.items[i]);
    add_flags_of(plan, &plan->units.items[unit], &words);
    for (size_t i = 0; i < words.count; i++)
        add_shell_word(&line, words.items[i]);
    host_build_close(&build);
    return is_built ? g_intern_string(buffer_text(&line)) : NULL;
}

/* Naming a stack's lines takes a tenth of a second, so it is left to the report. */
static void set_sanitizer_options(const struct host_plan *plan) {
    g_autofree char *options =
        format_text(IN_PROCESS_ASAN_OPTIONS ":symbolize=%d%s", plan->is_debugged,
                    plan->old_view ? ":max_malloc_fill_size=262144:redzone=256" : "");
    setenv("ASAN_OPTIONS", options, 1);
    setenv("UBSAN_OPTIONS", "print_stacktrace=1:halt_on_error=1", 1);
    unsetenv("LSAN_OPTIONS");
    personality(ADDR_NO_RANDOMIZE); /* older runtimes die of wide randomization */
}

void become_host(struct host_plan *plan, char **argv, struct error *error) {
    struct host_build build = {.plan = plan, .program = {.name = (char *)plan->name}};
    AUTO_STRINGS lacking = {0};
    show_stage("Building");
    const bool is_open = host_build_open(&build, error) && write_sources(&build, error);
    if (is_open)
        drop_lacking_flags(&plan->units, &build.clang, &lacking);
    if (is_open && build_hosts(&build, error) && write_record(&build, &lacking, error)) {
        g_autofree char *host = format_text("%s/" HOST, build.program.scratch);
        setenv(MEMORY_EXCUSE, build_for_memory(&build), 1);
        show_stage(NULL);
        set_sanitizer_options(plan);
        scratch_hand_over();
        hand_over_surroundings();
        execv(host, argv);
        fail(error, "cannot run the targets: %s", strerror(errno));
        take_over_surroundings();
    }
    show_stage(NULL);
    host_build_close(&build);
}
