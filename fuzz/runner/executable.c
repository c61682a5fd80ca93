#include "runner/executable.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const struct limits START_LIMITS = {10, 4L << 30};

/* Looking for strays costs as much as several runs. */
static const double SWEEP_SECONDS = 0.1;

static void stop_server(struct executable *executable) {
    launch_kill(&executable->server);
    close(executable->request);
    close(executable->reply);
    process_kill_strays();
}

static bool read_reply(const struct executable *executable, long numbers[3]) {
    char line[64] = "";
    if (read(executable->reply, line, sizeof line - 1) <= 0)
        return false;
    char *next = line;
    for (int i = 0; i < 3; i++)
        numbers[i] = strtol(next, &next, 10);
    return true;
}

static bool start_server(struct executable *executable) {
    int requests[2];
    int replies[2];
    long ignored[3];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(replies, O_CLOEXEC) != 0)
        die("start a warm server");
    launch_start(&executable->server, &executable->warm, "", (int[]){requests[0], replies[1]});
    close(requests[0]);
    close(replies[1]);
    executable->request = requests[1];
    executable->reply = replies[0];
    return launch_watch(&executable->server, executable->reply, START_LIMITS) == ENDED_BY_ITSELF &&
           read_reply(executable, ignored);
}

/* Returns false if the server failed, and not the program. */
static bool run_warm(struct executable *executable, const char *input, struct limits limits,
                     struct run *run) {
    if (!executable->server.pid && !start_server(executable))
        return false;
    launch_feed(&executable->server, input);
    if (write(executable->request, "r", 1) != 1)
        return false;
    long reply[3] = {0};
    run->ending = launch_watch(&executable->server, executable->reply, limits);
    const bool has_ended = run->ending == ENDED_BY_ITSELF;
    if (has_ended && !read_reply(executable, reply))
        return false;
    run->status = (int)reply[0];
    launch_collect(&executable->server, limits,
                   (struct usage){(double)reply[1] / 1000, reply[2] * 1024}, run);
    if (!has_ended)
        stop_server(executable);
    return true;
}

static void give_up_on_server(struct executable *executable) {
    executable->distrusts_server = true;
    if (executable->server.pid)
        stop_server(executable);
}

void executable_run(struct executable *executable, const char *input, struct limits limits,
                    bool must_be_fresh, struct run *run) {
    bool is_warm =
        !must_be_fresh && executable->warm.arguments.count > 0 && !executable->distrusts_server;
    if (is_warm && !run_warm(executable, input, limits, run)) {
        give_up_on_server(executable);
        is_warm = false;
    }
    if (!is_warm) {
        struct launch launch;
        launch_start(&launch, &executable->plain, input, NULL);
        launch_finish(&launch, limits, run);
    }
    run->was_warm = is_warm;
    if (seconds_now() < executable->next_sweep)
        return;
    /* A stray could write into the streams that a server's runs share. */
    if (process_kill_strays())
        give_up_on_server(executable);
    executable->next_sweep = seconds_now() + SWEEP_SECONDS;
}

void executable_free(struct executable *executable) {
    command_line_free(&executable->plain);
    command_line_free(&executable->warm);
}
