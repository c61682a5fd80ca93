#include "run/executable.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct limits START_LIMITS = {.cpu_seconds = 10, .memory_bytes = 4L << 30};

/* Looking for strays costs as much as several runs. */
static const double SWEEP_SECONDS = 0.2;

/* What a forked process finds here is its parent's. */
static void take_ownership(struct executable *executable) {
    if (executable->owner == process_id())
        return;
    executable->owner = process_id();
    workplace_leave(&executable->workplace);
    executable->servers[0].launch.pid = executable->servers[1].launch.pid = 0;
    executable->shared_fd = -1;
    executable->shared = executable->shared_bytes ? allocate_shared_file(executable->shared_bytes,
                                                                         &executable->shared_fd)
                                                  : NULL;
}

static void prepare_workplace(struct executable *executable, const struct given_file *files) {
    if (!executable->workplace.parent)
        return;
    workplace_prepare(&executable->workplace, files);
    executable->plain.folder = executable->warm.folder = executable->screening.folder =
        executable->workplace.path;
}

void *executable_shared(struct executable *executable) {
    take_ownership(executable);
    return executable->shared;
}

static void stop_server(struct server *server) {
    if (!server->launch.pid)
        return;
    launch_kill(&server->launch);
    close(server->request);
    close(server->reply);
    process_kill_strays();
}

static bool read_reply(const struct server *server, long numbers[3]) {
    char line[64] = "";
    if (read(server->reply, line, sizeof line - 1) <= 0)
        return false;
    char *next = line;
    for (int i = 0; i < 3; i++)
        numbers[i] = strtol(next, &next, 10);
    return true;
}

static const struct command_line *command_of(const struct executable *executable, bool screens) {
    return screens ? &executable->screening : &executable->warm;
}

static bool start_server(struct executable *executable, bool screens, struct run *run) {
    struct server *server = &executable->servers[screens];
    int requests[2];
    int replies[2];
    long ignored[3];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(replies, O_CLOEXEC) != 0)
        die("start a warm server");
    launch_start(&server->launch, command_of(executable, screens), NULL,
                 (int[]){executable->shared_fd, requests[0], replies[1]});
    close(requests[0]);
    close(replies[1]);
    server->request = requests[1];
    server->reply = replies[0];
    launch_watch(&server->launch, server->reply, START_LIMITS, run);
    const bool is_ready = run->ending == ENDED_BY_ITSELF && read_reply(server, ignored);
    launch_collect(&server->launch, START_LIMITS, (struct usage){0}, run);
    return is_ready;
}

/* Returns false if the server failed, and not the program. */
static bool ask_server(struct executable *executable, bool screens, struct request request,
                       struct run *run) {
    struct server *server = &executable->servers[screens];
    char argument[REQUEST_BYTES] = "";
    if (!server->launch.pid && !start_server(executable, screens, run))
        return false;
    launch_feed(&server->launch, request.input);
    if (request.argument)
        SET_TEXT(argument, "%s", request.argument);
    if (write(server->request, argument, sizeof argument) != sizeof argument)
        return false;

    long reply[3] = {0};
    launch_watch(&server->launch, server->reply, request.limits, run);
    const bool has_ended = run->ending == ENDED_BY_ITSELF;
    if (has_ended && !read_reply(server, reply))
        return false;
    run->status = (int)reply[0];
    launch_collect(
        &server->launch, request.limits,
        (struct usage){.cpu_seconds = (double)reply[1] / 1000, .memory_bytes = reply[2] * 1024},
        run);
    if (!has_ended)
        stop_server(server);
    return true;
}

static void give_up_on(struct server *server) {
    server->is_distrusted = true;
    stop_server(server);
}

static bool run_warm(struct executable *executable, bool screens, struct request request,
                     struct run *run) {
    if (request.way == WAY_FRESH || command_of(executable, screens)->arguments.count == 0 ||
        executable->servers[screens].is_distrusted)
        return false;
    if (ask_server(executable, screens, request, run))
        return true;
    give_up_on(&executable->servers[screens]);
    prepare_workplace(executable, request.files);
    return false;
}

static void run_plain(const struct executable *executable, struct request request,
                      struct run *run) {
    struct command_line command = executable->plain;
    struct launch launch;
    command.arguments = (struct strings){0};
    for (size_t i = 0; i < executable->plain.arguments.count; i++)
        strings_add(&command.arguments, executable->plain.arguments.items[i]);
    if (request.argument)
        strings_add(&command.arguments, request.argument);
    launch_start(&launch, &command, request.input, (int[]){executable->shared_fd, -1, -1});
    launch_finish(&launch, request.limits, run);
    strings_free(&command.arguments);
}

void executable_run(struct executable *executable, struct request request, struct run *run) {
    static double next_sweep;
    take_ownership(executable);
    prepare_workplace(executable, request.files);
    run->was_screened = request.way == WAY_SCREENED &&
                        (!request.input || request.input->length <= MAX_SCREENED_BYTES) &&
                        run_warm(executable, true, request, run);
    run->was_warm = run->was_screened || run_warm(executable, false, request, run);
    if (!run->was_warm)
        run_plain(executable, request, run);
    if (seconds_now() < next_sweep)
        return;
    /* A stray could write into the streams that a server's runs share. */
    if (process_kill_strays()) {
        give_up_on(&executable->servers[0]);
        give_up_on(&executable->servers[1]);
    }
    next_sweep = seconds_now() + SWEEP_SECONDS;
}

/* ASan wants to be the first library, which a preloaded one, such as stdbuf's, denies it. */
#define ASAN_SETTING                                                                               \
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:"      \
    "verify_asan_link_order=0"

#define MSAN_SETTING "MSAN_OPTIONS=symbolize=0:allocator_may_return_null=1"

bool executable_sanitize(struct executable *executable, struct error *error) {
    struct run run = {0};
    executable->plain.is_sanitized = executable->warm.is_sanitized = true;
    command_line_free(&executable->screening);
    executable->shared_bytes = COVERAGE_BYTES;
    STRINGS_ADD(&executable->plain.settings, (ASAN_SETTING), "UBSAN_OPTIONS=print_stacktrace=1",
                MSAN_SETTING, "LSAN_OPTIONS=");
    /* Only a confirmed report needs its lines, and finding them takes a tenth of a second. */
    STRINGS_ADD(&executable->warm.settings, (ASAN_SETTING ":symbolize=0"),
                "UBSAN_OPTIONS=symbolize=0", MSAN_SETTING, "LSAN_OPTIONS=");
    take_ownership(executable);
    const bool starts = start_server(executable, false, &run);
    stop_server(executable->servers);
    if (!starts) {
        const char *cause = buffer_text(&run.errors);
        fail(error, "the sanitized build does not start here%s%.*s", *cause ? ": " : "",
             (int)strcspn(cause, "\n"), cause);
        executable_free(executable);
    }
    run_free(&run);
    return starts;
}

void executable_free(struct executable *executable) {
    if (executable->owner == process_id()) {
        stop_server(&executable->servers[0]);
        stop_server(&executable->servers[1]);
        if (executable->shared) {
            free_shared(executable->shared, executable->shared_bytes);
            close(executable->shared_fd);
        }
    }
    workplace_leave(&executable->workplace);
    command_line_free(&executable->plain);
    command_line_free(&executable->warm);
    command_line_free(&executable->screening);
    *executable = (struct executable){0};
}
