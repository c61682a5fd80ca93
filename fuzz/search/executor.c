#include "search/executor.h"

#include "base/process.h"

struct execution {
    struct outcome outcome;
    unsigned mode;
    _Alignas(16) unsigned char input[];
};

static void serve(void *context) {
    const struct executor *executor = context;
    struct execution *shared = executor->shared;
    for (;;) {
        executor->subject->judge(executor->subject, (void *)shared->input, shared->mode,
                                 &shared->outcome);
        worker_pause();
    }
}

void executor_begin(struct executor *executor, const struct test_case *input, unsigned mode) {
    const struct problem *problem = executor->subject->problem;
    if (!executor->shared) {
        executor->shared_bytes = sizeof *executor->shared + problem->domain.max_case_bytes;
        executor->shared = allocate_shared(executor->shared_bytes);
    }
    case_copy(problem, (void *)executor->shared->input, input);
    executor->shared->mode = mode;
    if (executor->worker.pid)
        worker_resume(&executor->worker);
    else
        worker_start(&executor->worker, serve, executor);
    executor->worker.names_frames = mode & MODE_FRESH;
}

bool executor_await(struct executor *executor, struct outcome *outcome) {
    const enum worker_event event =
        worker_wait(&executor->worker, FOR_EVER, &executor->shared->outcome);
    if (event == WORKER_BUSY) {
        worker_stop(&executor->worker);
        return false;
    }
    *outcome = executor->shared->outcome;
    if (event == WORKER_DIED && executor->subject->is_isolated) {
        make_unjudged(outcome, "a worker died:");
        add_detail(outcome, executor->shared->outcome.fault.detail);
    }
    return true;
}

bool execute(struct executor *executor, const struct test_case *input, unsigned mode,
             struct outcome *outcome) {
    if (was_interrupted())
        return false;
    executor_begin(executor, input, mode);
    const bool has_ended = executor_await(executor, outcome);
    if (has_ended && (mode & MODE_RECORD))
        case_copy(executor->subject->problem, (struct test_case *)input,
                  (void *)executor->shared->input);
    return has_ended;
}

void executor_close(struct executor *executor) {
    worker_stop(&executor->worker);
    if (executor->shared)
        free_shared(executor->shared, executor->shared_bytes);
    executor->shared = NULL;
}

bool execute_once(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    struct executor executor = {.subject = subject};
    bool judged = execute(&executor, input, mode, outcome);
    executor_close(&executor);
    return judged;
}
