#include "search/campaign/campaign.h"

#include <glib.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"
#include "search/campaign/faults.h"
#include "search/campaign/small_end.h"

enum { MAX_UNJUDGED = 32 };

/* A solver's every call has a watchdog, so a silence this long is the engine's. */
static const double STALL_SECONDS = 12;

struct job {
    struct worker worker;
    struct assignment assignment;
    bool has_failure; /* and waits until the supervisor has dealt with it */
    bool is_worth_a_look;
    bool is_retired;
    uint64_t cases_seen;
    double last_progress;
};

struct campaign {
    struct campaign_plan plan;
    struct campaign_state *state;
    size_t state_bytes;
    int state_fd;
    char *folder; /* of an engine other than the built-in one */
    double seconds, last_novelty;
    uint64_t novelties_seen;
    struct faults_met faults;
    uint64_t failures, repeats_left;
    struct error trouble;
    struct job *held; /* its failure is with the caller */
    struct job jobs[];
};

static struct slot *slot_of(const struct job *job) {
    return job->assignment.worker.slot;
}

static void set_going(struct job *job) {
    job->has_failure = job->is_worth_a_look = false;
    if (job->worker.pid)
        worker_resume(&job->worker);
    else if (!job->is_retired)
        worker_start(&job->worker, work_on_slot, &job->assignment);
}

/* The code under test may change folder. */
static void share_path(const char *path, char shared[PATH_MAX]) {
    g_autofree char *here = !path || *path == '/' ? NULL : get_current_dir_name();
    format_into(shared, PATH_MAX, "%s%s%s", here ? here : "", here ? "/" : "", path ? path : "");
}

static void share_plan(const struct campaign_plan *plan, struct campaign_state *state) {
    SET_TEXT(state->problem, "%s", plan->subject->problem->name);
    SET_TEXT(state->host, "%s",
             plan->engine ? plan->subject->problem->domain.engine_form.host : "");
    state->has_sanitizers = plan->subject->sanitize != NULL;
    state->time_limit = plan->subject->time_limit;
    state->memory_bytes = plan->subject->memory_bytes;
    share_path(plan->learned, state->learned);
    share_path(plan->dictionary, state->dictionary);
    SET_TEXT(state->variant, "%s", plan->subject->variant ? plan->subject->variant : "");
    state->stream = plan->stream;
    state->stream.ancestors = (struct case_list){0}; /* an engine gets them as seeds */
    state->max_cases = plan->cases && plan->cases < plan->required ? plan->required : plan->cases;
    state->required = plan->required;
    state->known = plan->known.count;
    state->jobs = plan->jobs;
    state->slot_bytes = slot_bytes(plan->subject->problem);
    state->mode = plan->mode;
    state->deadline = plan->deadline;
    state->draws = plan->known.count;
    state->kept = plan->learned ? plan->known.count - plan->required : 0;
}

struct campaign *campaign_start(const struct campaign_plan *plan) {
    const struct problem *problem = plan->subject->problem;
    const bool is_external = plan->engine && plan->engine->command;
    struct campaign *campaign =
        allocate(sizeof *campaign + (size_t)plan->jobs * sizeof(struct job));
    campaign->plan = *plan;
    campaign->repeats_left = UINT64_MAX;
    campaign->state_fd = -1;
    campaign->state_bytes = sizeof *campaign->state + (size_t)plan->jobs * slot_bytes(problem);
    campaign->state = is_external ? allocate_shared_file(campaign->state_bytes, &campaign->state_fd)
                                  : allocate_shared(campaign->state_bytes);
    share_plan(plan, campaign->state);
    campaign->folder = is_external ? engine_prepare(plan, &campaign->trouble) : NULL;
    for (int i = 0; i < plan->jobs; i++) {
        struct job *job = &campaign->jobs[i];
        job->assignment = (struct assignment){
            .plan = &campaign->plan,
            .worker = {.state = campaign->state,
                       .slot = slot_at(campaign->state, i),
                       .subject = plan->subject},
            .job = i,
            .core = is_external && plan->engine->keeps_to_one_core ? claim_core(i) : -1,
            .state_fd = campaign->state_fd,
            .folder = campaign->folder};
        if (i == plan->jobs - 1 && plan->stream.shard == 0 && problem->domain.enumeration.next)
            job->assignment.small_end = allocate_shared(small_end_bytes(problem));
        job->is_retired = is_external && !campaign->folder;
        stream_open(&slot_of(job)->stream, problem, plan->stream);
        set_going(job);
    }
    return campaign;
}

static const char *engine_title(const struct campaign *campaign) {
    return (campaign->plan.engine ? campaign->plan.engine : engines[0])->title;
}

static void handle_death(struct campaign *campaign, struct job *job) {
    const struct subject *subject = campaign->plan.subject;
    struct slot *slot = slot_of(job);
    const bool was_generating = slot->is_generating;
    const bool was_judging = slot->is_judging;
    const bool was_worn = slot->is_worn && !was_judging;
    slot->is_generating = slot->is_judging = slot->is_worn = false;
    const bool was_dropped = was_judging && !slot->outcome.verdict;
    if (was_dropped)
        slot_count_case(&job->assignment.worker);
    if (was_worn || was_dropped) {
        set_going(job);
        return;
    }
    /* libFuzzer and AFL++ would start from their seeds, and die of the same fault again. */
    job->is_retired = campaign->folder || (!was_generating && !was_judging);
    if (was_generating) /* it searches with the core, so a fault there often strikes first */
        campaign->state->avoids_core = true;
    if (was_judging && subject->is_isolated) {
        fail(&campaign->trouble, "a worker died: %s", slot->outcome.fault.detail);
        job->is_retired = true;
    } else if (was_judging || (was_generating && subject->makes_cases)) {
        slot->outcome.circumstances.was_generating = was_generating;
        if (was_judging) {
            slot_count_case(&job->assignment.worker);
            slot_remember(&job->assignment.worker, slot_input(slot));
        }
        job->has_failure = true;
    } else if (job->is_retired) {
        fail(&campaign->trouble, "%s died: %s", engine_title(campaign), slot->outcome.fault.detail);
    } else {
        set_going(job);
    }
}

static bool is_running(const struct job *job) {
    return job->worker.pid && !job->has_failure;
}

static void watch_progress(struct campaign *campaign, struct job *job) {
    const struct slot *slot = slot_of(job);
    const struct subject *subject = campaign->plan.subject;
    /* A case may compute and sleep for as long, and runs again where it seems to leak. */
    const double patience = STALL_SECONDS + 6 * subject->time_limit + 2 * subject->setup_limit;
    if (slot->cases != job->cases_seen || !is_running(job)) {
        job->cases_seen = slot->cases;
        job->last_progress = campaign->seconds;
    } else if (!subject->is_isolated && campaign->seconds - job->last_progress > patience) {
        fail(&campaign->trouble, "%s hung: it finished no case for %g s", engine_title(campaign),
             patience);
        worker_stop(&job->worker);
        job->is_retired = true;
    }
    if (slot->unjudged > MAX_UNJUDGED && slot->unjudged > slot->cases)
        campaign->state->is_over = true;
}

/* Waits a moment for news from the workers. Returns false if none is running. */
static bool listen_to_workers(struct campaign *campaign, double until) {
    struct pollfd channels[MAX_JOBS];
    bool any_running = false;
    const double started = seconds_now();
    for (int i = 0; i < campaign->plan.jobs; i++) {
        const struct job *job = &campaign->jobs[i];
        channels[i] =
            (struct pollfd){.fd = is_running(job) ? job->worker.channel : -1, .events = POLLIN};
        any_running |= is_running(job);
    }
    if (!any_running)
        return false;
    poll(channels, (nfds_t)campaign->plan.jobs,
         (int)(1000 * min_double(0.1, max_double(0, until - started))) + 1);
    for (struct job *job = campaign->jobs; job < campaign->jobs + campaign->plan.jobs; job++) {
        const enum worker_event event = is_running(job) && !was_interrupted()
                                            ? worker_wait(&job->worker, 0, &slot_of(job)->outcome)
                                            : WORKER_BUSY;
        job->has_failure |= event == WORKER_PAUSED;
        if (event == WORKER_DIED)
            handle_death(campaign, job);
        watch_progress(campaign, job);
    }
    /* A longer gap means that the whole campaign was stopped, or the machine suspended. */
    campaign->seconds += min_double(seconds_now() - started, 2);
    if (campaign->state->novelties != campaign->novelties_seen) {
        campaign->novelties_seen = campaign->state->novelties;
        campaign->last_novelty = campaign->seconds;
    }
    return true;
}

static void pass_over_repeat(struct campaign *campaign, struct job *job) {
    const struct outcome *outcome = &slot_of(job)->outcome;
    unsigned overlooked = campaign->state->overlooked;
    if (!job->has_failure || job->is_worth_a_look || !outcome->verdict) /* the last is wanted */
        return;
    const enum novelty novelty = weigh_failure(&campaign->faults, outcome, &overlooked);
    campaign->state->overlooked = overlooked;
    job->is_worth_a_look = novelty == FAILURE_WORTH_A_LOOK;
    if (novelty != FAILURE_REPEATED)
        return;
    campaign->failures += is_failure(outcome);
    campaign->repeats_left -= is_failure(outcome) && outcome->verdict != VERDICT_WRONG_ANSWER &&
                              campaign->repeats_left > 0;
    set_going(job);
}

/* Sends repeats on their way, and returns the job with the earliest new failure, if it is due. */
static struct job *sort_failures(struct campaign *campaign) {
    /* A program can take seconds over one case, so only a required one may hold a failure back. */
    const bool keeps_order =
        !campaign->plan.subject->is_costly && !campaign->folder && !was_interrupted();
    struct job *earliest = NULL;
    for (struct job *job = campaign->jobs; job < campaign->jobs + campaign->plan.jobs; job++) {
        pass_over_repeat(campaign, job);
        const bool goes_first =
            keeps_order || (slot_of(job)->position < campaign->plan.required && !was_interrupted());
        if ((job->has_failure || (is_running(job) && goes_first)) &&
            (!earliest || slot_of(job)->position < slot_of(earliest)->position))
            earliest = job;
    }
    return earliest && earliest->has_failure ? earliest : NULL;
}

void tally_add(struct tally *tally, const struct outcome *outcome) {
    const enum drop drop = drop_of(outcome);
    tally->cases++;
    tally->failures += is_failure(outcome);
    tally->compared += drop == DROP_NONE;
    tally->dropped[drop] += drop != DROP_NONE;
    if (drop == DROP_UNJUDGED)
        SET_TEXT(tally->trouble, "%s", outcome->fault.detail);
}

struct tally campaign_tally(const struct campaign *campaign) {
    const struct campaign_state *state = campaign->state;
    struct tally tally = {.failures = campaign->failures,
                          .reached = state->reached,
                          .seconds = campaign->seconds,
                          .seconds_since_new = campaign->seconds - campaign->last_novelty,
                          .resumed = campaign->plan.learned
                                         ? campaign->plan.known.count - campaign->plan.required
                                         : 0,
                          .kept = state->kept,
                          .has_lost_count = state->has_lost_count,
                          .required_left = campaign->plan.required,
                          .has_lost_a_worker = *campaign->trouble.text != '\0',
                          .core_failed = state->avoids_core};
    SET_TEXT(tally.trouble, "%s", campaign->trouble.text);
    for (size_t i = 0; i < COVERAGE_BYTES; i++)
        tally.coverage += state->coverage[i] != 0;
    for (int i = 0; i < campaign->plan.jobs; i++) {
        const struct slot *slot = slot_of(&campaign->jobs[i]);
        tally.cases += slot->cases;
        tally.compared += slot->inputs[DROP_NONE];
        for (enum drop drop = DROP_NONE + 1; drop < DROPS; drop++)
            tally.dropped[drop] += slot->inputs[drop];
        tally.required_left -= min_size(slot->required_run, tally.required_left);
        if (*slot->unanswered)
            SET_TEXT(tally.unanswered, "%s", slot->unanswered);
        tally.slowest = max_double(tally.slowest, slot->slowest);
        tally.building_seconds = max_double(tally.building_seconds, slot->building_seconds);
        tally.run_seconds += slot->run_seconds;
        tally.oracle_seconds += slot->oracle_seconds;
        tally.other_seconds += campaign->seconds - slot->run_seconds - slot->oracle_seconds;
        spread_join(&tally.spread, &slot->spread);
        tally.digest += slot->digest;
        tally.steps += slot->steps;
        tally.notices |= slot->notices;
        if (slot->unjudged && !*tally.trouble)
            SET_TEXT(tally.trouble, "%s", slot->trouble);
        if (*slot->keep_error)
            SET_TEXT(tally.keep_error, "%s", slot->keep_error);
    }
    tally.is_exhausted = tally.compared > 0 && tally.compared == state->all_inputs;
    return tally;
}

static enum campaign_event run_until(struct campaign *campaign, double until) {
    double next_progress = 0;
    while (!(campaign->held = sort_failures(campaign))) {
        if (was_interrupted() || campaign->repeats_left == 0)
            return CAMPAIGN_OVER;
        if (seconds_now() >= until)
            return CAMPAIGN_TIME_UP;
        if (!listen_to_workers(campaign, until))
            return CAMPAIGN_OVER;
        if (campaign->plan.show_progress && seconds_now() >= next_progress) {
            const struct tally tally = campaign_tally(campaign);
            campaign->plan.show_progress(&campaign->plan, &tally);
            next_progress = seconds_now() + 0.1;
        }
    }
    return campaign->held->is_worth_a_look ? CAMPAIGN_REPEAT : CAMPAIGN_FAILURE;
}

enum campaign_event campaign_run(struct campaign *campaign, double until, struct trial *failure) {
    campaign->state->is_resting = false;
    if (campaign->held)
        set_going(campaign->held);
    const enum campaign_event event = run_until(campaign, until);
    campaign->state->is_resting = true;
    if (campaign->held) {
        struct slot *slot = slot_of(campaign->held);
        *failure =
            trial_clone(campaign->plan.subject->problem,
                        &(struct trial){.input = slot_input(slot), .outcome = slot->outcome});
        if (event == CAMPAIGN_FAILURE && failure->outcome.verdict && !campaign->plan.wants_repeats)
            add_fault(&campaign->faults, &failure->outcome);
        campaign->failures += is_failure(&failure->outcome);
    }
    return event;
}

uint64_t campaign_position(const struct campaign *campaign) {
    return slot_of(campaign->held)->position;
}

unsigned campaign_overlooked(const struct campaign *campaign) {
    return slot_of(campaign->held)->overlooked;
}

const struct test_case *campaign_history(const struct campaign *campaign) {
    const struct problem *problem = campaign->plan.subject->problem;
    const struct test_case *history = slot_history(slot_of(campaign->held), problem);
    return problem->domain.history.add && problem->domain.history.is_history(history) ? history
                                                                                      : NULL;
}

/* An engine is slow to start, so it does not wait for repeats. */
void campaign_look_past(struct campaign *campaign, unsigned mode_past) {
    if (!campaign->folder || !campaign->held->is_retired ||
        !(mode_past & ~campaign->state->overlooked))
        return;
    campaign->state->overlooked |= mode_past;
    campaign->faults.count--; /* its next death may look like this one */
    for (struct job *job = campaign->jobs; job < campaign->jobs + campaign->plan.jobs; job++)
        if (job->is_retired) {
            job->is_retired = false;
            if (!job->has_failure)
                set_going(job);
        }
}

void campaign_wind_down(struct campaign *campaign) {
    campaign->state->is_over = true;
}

void campaign_extend(struct campaign *campaign, double deadline) {
    campaign->state->is_extended = true;
    campaign->state->deadline = deadline;
}

void campaign_set_mode(struct campaign *campaign, unsigned mode) {
    campaign->state->mode = mode;
}

void campaign_forget_failure(struct campaign *campaign) {
    campaign->faults.count--;
    campaign->failures--;
}

void campaign_limit_repeats(struct campaign *campaign, uint64_t repeats) {
    campaign->repeats_left = repeats;
}

struct tally campaign_finish(struct campaign *campaign) {
    for (int i = 0; i < campaign->plan.jobs; i++) {
        campaign->jobs[i].worker.is_paused = false; /* an engine would not take the hint */
        worker_stop(&campaign->jobs[i].worker);
    }
    const struct tally tally = campaign_tally(campaign);
    for (size_t i = 0; campaign->plan.covered && i < COVERAGE_BYTES; i++)
        campaign->plan.covered[i] |= campaign->state->coverage[i];
    struct small_end *small_end = campaign->jobs[campaign->plan.jobs - 1].assignment.small_end;
    if (small_end)
        free_shared(small_end, small_end_bytes(campaign->plan.subject->problem));
    free_shared(campaign->state, campaign->state_bytes);
    if (campaign->state_fd >= 0)
        close(campaign->state_fd);
    if (campaign->folder)
        remove_tree(campaign->folder);
    free(campaign->folder);
    free(campaign);
    return tally;
}

uint64_t distil_learned(const struct campaign_plan *plan) {
    struct campaign *campaign = campaign_start(&(struct campaign_plan){.subject = plan->subject,
                                                                       .known = plan->known,
                                                                       .jobs = 1,
                                                                       .mode = MODE_SANITIZE,
                                                                       .learned = plan->learned,
                                                                       .distils = true});
    for (struct trial failure = {0}; campaign_run(campaign, FOR_EVER, &failure) != CAMPAIGN_OVER;)
        g_clear_pointer(&failure.input, free); /* it stays, for a campaign to report */
    return campaign_finish(campaign).kept;
}
