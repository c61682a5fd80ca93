#include "search/campaign/engine.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "run/scratch.h"
#include "run/surroundings.h"
#include "search/campaign/campaign.h"
#include "store/store.h"

#define AFL_MUTATOR "afl-mutator.so"

/* Both engines take 32 bits, and libFuzzer takes 0 to mean "choose one". */
static unsigned seed_for(const struct campaign_plan *plan, int job) {
    struct rng rng = rng_for(plan->stream.seed, (uint64_t)plan->stream.shard << 32 | (unsigned)job);
    return (unsigned)(rng_next(&rng) >> 33) + 1;
}

/* The harness sees crashes and hangs for itself, so neither engine gets a say in them. */
static void libfuzzer_command(const struct campaign_plan *plan, const char *target,
                              const char *folder, int job, struct strings *arguments) {
    STRINGS_ADD(arguments, target, "-verbosity=0", "-len_control=0", "-reload=0", "-timeout=0",
                "-report_slow_units=100000000", "-rss_limit_mb=0", "-malloc_limit_mb=0",
                "-shuffle=0", "-handle_segv=0", "-handle_bus=0", "-handle_abrt=0", "-handle_ill=0",
                "-handle_fpe=0", "-handle_int=0", "-handle_term=0", "-detect_leaks=0",
                "-print_funcs=0");
    strings_format(arguments, "-max_len=%zu", max_engine_bytes(plan->subject->problem));
    strings_format(arguments, "-seed=%u", seed_for(plan, job));
    strings_format(arguments, "-artifact_prefix=%s/", folder);
    strings_format(arguments, "%s/%d", folder, job);
    strings_format(arguments, "%s/seeds", folder);
}

static void afl_command(const struct campaign_plan *plan, const char *target, const char *folder,
                        int job, struct strings *arguments) {
    /* Jobs that start together would all choose the same core, so the campaign chooses. */
    static const char *const switches[] = {"AFL_SKIP_CPUFREQ",
                                           "AFL_NO_AFFINITY",
                                           "AFL_NO_UI",
                                           "AFL_FAST_CAL",
                                           "AFL_DISABLE_TRIM",
                                           "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES",
                                           "AFL_IGNORE_UNKNOWN_ENVS",
                                           "AFL_AUTORESUME"};
    g_autofree char *mutator = find_helper(AFL_MUTATOR);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        setenv(switches[i], "1", 1);
    setenv("AFL_CUSTOM_MUTATOR_LIBRARY", mutator, 1);
    /* It refuses, or sleeps over, what it would not have set itself. */
    unsetenv("MSAN_OPTIONS");
    unsetenv("AFL_NO_COLOR");
    setenv("ASAN_OPTIONS", IN_PROCESS_ASAN_OPTIONS ":abort_on_error=1:symbolize=0", 1);
    setenv("UBSAN_OPTIONS", "halt_on_error=1:abort_on_error=1:symbolize=0", 1);
    setenv("LSAN_OPTIONS", "symbolize=0", 1);
    /* The rare schedule is the one that takes no account of time, and so repeats with the seed. */
    STRINGS_ADD(arguments, "afl-fuzz", "-p", "rare", "-t", "2000000", "-m", "none", "-s");
    strings_format(arguments, "%u", seed_for(plan, job));
    strings_format(arguments, "-i%s/seeds", folder);
    strings_format(arguments, "-o%s/%d", folder, job);
    STRINGS_ADD(arguments, "--", target);
}

const struct engine *const engines[] = {
    &(const struct engine){.name = "builtin", .title = "the built-in engine"},
    &(const struct engine){.name = "libfuzzer",
                           .title = "libFuzzer",
                           .package = "clang and libclang-rt-dev",
                           .command = libfuzzer_command},
    &(const struct engine){.name = "afl",
                           .title = "AFL++",
                           .package = "afl++",
                           .keeps_to_one_core = true,
                           .program = "afl-fuzz",
                           .command = afl_command},
    NULL};

const struct engine *engine_named(const char *name) {
    const struct engine *const *engine = engines;
    while (*engine && strcmp((*engine)->name, name) != 0)
        engine++;
    return *engine;
}

static char *find_target(const struct engine *engine, const struct problem *problem) {
    char name[64];
    SET_TEXT(name, "%s-%s", engine->name, problem->domain.engine_form.host);
    return find_helper(name);
}

bool engine_is_available(const struct engine *engine, const struct problem *problem,
                         struct error *error) {
    if (!engine->command)
        return true;
    char *paths[] = {find_target(engine, problem),
                     engine->program ? find_helper(AFL_MUTATOR) : NULL,
                     engine->program ? find_executable(engine->program) : NULL};
    const bool is_built = paths[0] && (!engine->program || paths[1]);
    const bool can_run = !engine->program || paths[2];
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        free(paths[i]);
    if (!is_built)
        return fail(error, "this sharkfuzz was built without %s. Install %s, and build it again",
                    engine->title, engine->package);
    return can_run || fail(error, "%s: command not found. Install the package %s", engine->program,
                           engine->package);
}

/* The engines run each seed several times, so heavy ones are left to the workers. */
static bool write_seeds(const struct problem *problem, const struct case_list *cases,
                        const char *folder, struct error *error) {
    for (size_t i = 0; i < cases->count; i++) {
        AUTO_BUFFER text = case_text(problem, cases->items[i]);
        if (!case_observe(problem, cases->items[i], 0).is_heavy &&
            store_learned(folder, &text, error) == REPLY_TROUBLE)
            return false;
    }
    return true;
}

char *engine_prepare(const struct campaign_plan *plan, struct error *error) {
    const struct problem *problem = plan->subject->problem;
    char *folder = scratch_folder(error);
    if (!folder)
        return NULL;
    g_autofree char *seeds = format_text("%s/seeds", folder);
    g_autofree struct test_case *tiny = case_new(problem);
    struct rng rng = rng_for(plan->stream.seed, 0);
    problem->domain.generate(problem, &rng, 0, tiny, error);
    AUTO_BUFFER text = case_text(problem, tiny);
    buffer_add_text(&text, text.length ? "" : "\n"); /* an empty seed would be passed over */
    const bool is_written = write_seeds(problem, &plan->seeds, seeds, error) &&
                            write_seeds(problem, &plan->known, seeds, error) &&
                            store_learned(seeds, &text, error) != REPLY_TROUBLE;
    if (is_written)
        return folder;
    free(folder);
    return NULL;
}

static void keep_to(int core) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

void engine_become(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    const char *folder = assignment->folder;
    const int job = assignment->job;
    struct strings arguments = {0};
    char *target = find_target(plan->engine, plan->subject->problem);
    char *own_folder = format_text("%s/%d", folder, job);
    make_folder(own_folder);
    setenv(SLOT_VARIABLE, file_name(own_folder), 1);
    for (const char *const *setting = plan->subject->problem->domain.engine_form.settings; *setting;
         setting++)
        putenv((char *)*setting);
    plan->engine->command(plan, target, folder, job, &arguments);

    setitimer(ITIMER_PROF, &(struct itimerval){{0, 0}, {0, 0}}, NULL); /* it would survive exec */
    setsid(); /* Ctrl-C is for us to handle */
    if (assignment->core >= 0)
        keep_to(assignment->core);
    dup2(assignment->state_fd, CAMPAIGN_FD);
    fcntl(CHANNEL_FD, F_SETFD, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    assignment->worker.slot->engine_starts++;
    return_to_our_folder();
    execvp(arguments.items[0], arguments.items);
    fprintf(stderr, "cannot run %s: %s\n", arguments.items[0], strerror(errno));
    _exit(127);
}

enum reply engine_replay(const struct engine *engine, const struct subject *subject,
                         const struct test_case *input, struct error *error) {
    const struct problem *problem = subject->problem;
    char *target = find_target(engine, problem);
    if (!target) {
        engine_is_available(engine, problem, error);
        return REPLY_TROUBLE;
    }
    struct executable executable = {0};
    AUTO_BUFFER text = case_text(problem, input);
    struct run run = {0};
    STRINGS_ADD(&executable.plain.arguments, target, "/proc/self/fd/0");
    strings_format(&executable.plain.settings, "SHARKFUZZ_PROBLEM=%s", problem->name);
    strings_format(&executable.plain.settings, "SHARKFUZZ_MISTAKE=%s",
                   subject->variant ? subject->variant : "");
    executable_run(
        &executable,
        (struct request){.input = &text, .limits = {.cpu_seconds = 5, .memory_bytes = 4L << 30}},
        &run);
    const bool passes = ended_well(&run);
    fail(error, "%.2000s", buffer_text(&run.errors));
    executable_free(&executable);
    run_free(&run);
    free(target);
    return passes ? REPLY_YES : REPLY_NO;
}
