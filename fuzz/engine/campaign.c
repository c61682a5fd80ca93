#include "engine/campaign.h"

#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/process.h"
#include "engine/watchdog.h"

enum {
    MAX_FAULTS = 32,
    SANITIZE_EVERY = 16, /* of generated cases: a sanitized run costs five plain ones */
    GENERATOR_MS = 2000,
    HURRIED_GENERATOR_MS = 300
};

/* One worker's share, in shared memory, so that its successor goes on where it died. */
struct lane {
    struct campaign *campaign;
    struct trial trial;
    struct stream stream;
    _Atomic uint64_t position; /* of the case on trial; the known cases come first */
    uint64_t next, end;        /* what is left of its claim */
    _Atomic bool is_generating;
    bool has_suspect; /* the generator died on the trial's input, which is still to be judged */
    _Atomic uint64_t cases, digest, reached, lost_cases;
};

struct controls {
    _Atomic uint64_t claims;
    _Atomic unsigned mode;
};

struct job {
    struct worker worker;
    struct lane *lane;
    bool has_failure; /* and waits until the supervisor has dealt with it */
};

struct campaign {
    struct campaign_plan plan;
    struct controls *controls;
    double started, deadline;
    uint64_t faults[MAX_FAULTS];
    size_t fault_count;
    uint64_t repeats_left;
    struct tally tally;
    struct job *held; /* its failure is with the caller */
    struct job jobs[];
};

/* A claim is one known case, or one block of the stream. */
static void claim(struct lane *lane) {
    const uint64_t known = lane->campaign->plan.known.count;
    const uint64_t number = lane->campaign->controls->claims++;
    lane->next = number < known ? number : known + (number - known) * BLOCK_CASES;
    lane->end = lane->next + (number < known ? 1 : BLOCK_CASES);
    if (number >= known)
        stream_seek_block(&lane->stream, number - known);
}

static bool choose_case(struct lane *lane) {
    const struct campaign_plan *plan = &lane->campaign->plan;
    const struct problem *problem = plan->subject->problem;
    struct test_case *input = &lane->trial.input;
    if (lane->next == lane->end)
        claim(lane);
    if (plan->cases && lane->next >= plan->cases)
        return false;
    if (plan->seconds > 0 && lane->next > 0 && seconds_now() >= lane->campaign->deadline)
        return false;
    lane->position = lane->next++;
    if (lane->position < plan->known.count) {
        case_copy(problem, input, &plan->known.items[lane->position]);
        struct observation observation = problem->observe(input, NO_NUDGE);
        lane->reached |= decisive_features(problem, input, &observation, ~lane->reached);
        return true;
    }
    lane->is_generating = true;
    watchdog_allow(lane->campaign->controls->mode & MODE_HURRY ? HURRIED_GENERATOR_MS
                                                               : GENERATOR_MS);
    stream_next(&lane->stream, input);
    watchdog_allow(INT_MAX);
    lane->is_generating = false;
    lane->reached |= lane->stream.reached;
    return true;
}

static void count_case(struct lane *lane) {
    lane->cases++;
    lane->digest += case_hash(lane->stream.problem, &lane->trial.input);
    lane->lost_cases += lane->has_suspect && lane->trial.outcome.verdict == VERDICT_PASSED;
    lane->has_suspect = false;
}

static void work(void *context) {
    struct lane *lane = context;
    const struct campaign_plan *plan = &lane->campaign->plan;
    while (lane->has_suspect || choose_case(lane)) {
        unsigned mode = lane->campaign->controls->mode;
        if (lane->position >= plan->known.count && lane->position % SANITIZE_EVERY != 0)
            mode &= ~(unsigned)MODE_SANITIZE;
        plan->subject->judge(plan->subject, &lane->trial.input, mode, &lane->trial.outcome);
        count_case(lane);
        if (lane->trial.outcome.verdict != VERDICT_PASSED)
            worker_pause();
    }
}

static void set_going(struct job *job) {
    job->has_failure = false;
    if (job->worker.pid)
        worker_resume(&job->worker);
    else
        worker_start(&job->worker, work, job->lane);
}

struct campaign *campaign_start(const struct campaign_plan *plan) {
    struct campaign *campaign =
        allocate(sizeof *campaign + (size_t)plan->jobs * sizeof(struct job));
    campaign->plan = *plan;
    campaign->controls = allocate_shared(sizeof *campaign->controls);
    campaign->controls->mode = plan->mode;
    campaign->started = seconds_now();
    campaign->deadline = campaign->started + plan->seconds;
    campaign->repeats_left = UINT64_MAX;
    for (struct job *job = campaign->jobs; job < campaign->jobs + plan->jobs; job++) {
        job->lane = allocate_shared(sizeof *job->lane);
        job->lane->campaign = campaign;
        stream_open(&job->lane->stream, plan->subject->problem, plan->stream);
        set_going(job);
    }
    return campaign;
}

static void handle_death(struct campaign *campaign, struct job *job, const struct outcome *death) {
    const struct problem *problem = campaign->plan.subject->problem;
    struct lane *lane = job->lane;
    if (!lane->is_generating) {
        trial_record_death(problem, &lane->trial, death);
        count_case(lane);
        job->has_failure = true;
        return;
    }
    /* The generator searches with the core, so a fault in the core often strikes there first. */
    lane->is_generating = false;
    lane->has_suspect = problem->is_valid(&lane->trial.input);
    lane->lost_cases += !lane->has_suspect;
    SET_TEXT(campaign->tally.loss, "%s",
             death->verdict == VERDICT_TIMEOUT ? "a hang" : death->site);
    set_going(job);
}

static bool is_running(const struct job *job) {
    return job->worker.pid && !job->has_failure;
}

/* Waits a moment for news from the workers. Returns false if none is running. */
static bool listen_to_workers(struct campaign *campaign) {
    struct pollfd channels[MAX_JOBS];
    bool any_running = false;
    for (int i = 0; i < campaign->plan.jobs; i++) {
        const struct job *job = &campaign->jobs[i];
        channels[i] =
            (struct pollfd){.fd = is_running(job) ? job->worker.channel : -1, .events = POLLIN};
        any_running |= is_running(job);
    }
    if (!any_running || poll(channels, (nfds_t)campaign->plan.jobs, 100) <= 0)
        return any_running;
    for (int i = 0; i < campaign->plan.jobs; i++) {
        struct job *job = &campaign->jobs[i];
        struct outcome death;
        if (!channels[i].revents)
            continue;
        enum worker_event event = worker_wait(&job->worker, &death);
        job->has_failure = event == WORKER_PAUSED;
        if (event == WORKER_DIED)
            handle_death(campaign, job, &death);
    }
    return true;
}

static bool is_known(const struct campaign *campaign, const struct outcome *outcome) {
    const uint64_t signature = fault_signature(outcome);
    for (size_t i = 0; i < campaign->fault_count; i++)
        if (campaign->faults[i] == signature)
            return true;
    return campaign->fault_count == MAX_FAULTS;
}

/* Sends repeats on their way, and returns the job with the earliest new failure, if it is due. */
static struct job *sort_failures(struct campaign *campaign) {
    struct job *earliest = NULL;
    for (struct job *job = campaign->jobs; job < campaign->jobs + campaign->plan.jobs; job++) {
        if (job->has_failure && is_known(campaign, &job->lane->trial.outcome)) {
            campaign->tally.failures++;
            campaign->repeats_left -= campaign->repeats_left > 0;
            set_going(job);
        }
        /* A program can take seconds over one case, which is too long to hold a failure back. */
        const bool competes =
            job->has_failure ||
            (is_running(job) && !campaign->plan.subject->is_program && !was_interrupted());
        if (competes && (!earliest || job->lane->position < earliest->lane->position))
            earliest = job;
    }
    return earliest && earliest->has_failure ? earliest : NULL;
}

static struct tally current_tally(const struct campaign *campaign) {
    struct tally tally = campaign->tally;
    tally.seconds = seconds_now() - campaign->started;
    for (int i = 0; i < campaign->plan.jobs; i++) {
        const struct lane *lane = campaign->jobs[i].lane;
        tally.cases += lane->cases;
        tally.digest += lane->digest;
        tally.reached |= lane->reached;
        tally.lost_cases += lane->lost_cases;
    }
    return tally;
}

bool campaign_next_failure(struct campaign *campaign, struct trial *failure) {
    if (campaign->held)
        set_going(campaign->held);
    while (!(campaign->held = sort_failures(campaign))) {
        if (was_interrupted() || campaign->repeats_left == 0 || !listen_to_workers(campaign))
            return false;
        if (campaign->plan.show_progress) {
            struct tally tally = current_tally(campaign);
            campaign->plan.show_progress(campaign->plan.subject->problem, &tally);
        }
    }
    *failure = campaign->held->lane->trial;
    campaign->faults[campaign->fault_count++] = fault_signature(&failure->outcome);
    campaign->tally.failures++;
    return true;
}

void campaign_set_mode(struct campaign *campaign, unsigned mode) {
    campaign->controls->mode = mode;
}

void campaign_forget_failure(struct campaign *campaign) {
    campaign->fault_count--;
    campaign->tally.failures--;
}

void campaign_limit_repeats(struct campaign *campaign, uint64_t repeats) {
    campaign->repeats_left = repeats;
}

struct tally campaign_finish(struct campaign *campaign) {
    for (int i = 0; i < campaign->plan.jobs; i++)
        worker_stop(&campaign->jobs[i].worker);
    struct tally tally = current_tally(campaign);
    for (int i = 0; i < campaign->plan.jobs; i++)
        free_shared(campaign->jobs[i].lane, sizeof(struct lane));
    free_shared(campaign->controls, sizeof *campaign->controls);
    free(campaign);
    return tally;
}
