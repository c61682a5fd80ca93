#include "engine/examiner.h"

#include "base/process.h"

struct examination {
    struct trial trial;
    unsigned mode;
};

static void serve(void *context) {
    const struct examiner *examiner = context;
    struct examination *shared = examiner->shared;
    for (;;) {
        examiner->subject->judge(examiner->subject, &shared->trial.input, shared->mode,
                                 &shared->trial.outcome);
        worker_pause();
    }
}

bool examine(struct examiner *examiner, const struct test_case *input, unsigned mode,
             struct outcome *outcome) {
    if (was_interrupted())
        return false;
    if (!examiner->shared)
        examiner->shared = allocate_shared(sizeof *examiner->shared);
    struct trial *trial = &examiner->shared->trial;
    case_copy(examiner->subject->problem, &trial->input, input);
    examiner->shared->mode = mode;
    if (examiner->worker.pid)
        worker_resume(&examiner->worker);
    else
        worker_start(&examiner->worker, serve, examiner);

    struct outcome death;
    enum worker_event event = worker_wait(&examiner->worker, &death);
    if (event == WORKER_INTERRUPTED)
        return false;
    if (event == WORKER_DIED)
        trial_record_death(examiner->subject->problem, trial, &death);
    *outcome = trial->outcome;
    return true;
}

void examiner_close(struct examiner *examiner) {
    worker_stop(&examiner->worker);
    if (examiner->shared)
        free_shared(examiner->shared, sizeof *examiner->shared);
    examiner->shared = NULL;
}

bool examine_once(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    struct examiner examiner = {.subject = subject};
    bool judged = examine(&examiner, input, mode, outcome);
    examiner_close(&examiner);
    return judged;
}
