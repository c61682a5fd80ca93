/* The search is linked here with the toys alone, so it cannot know any real kind. */
#include <glib.h>

#include "search/tests/toy/toy.h"
#include "search/triage/investigation.h"
#include "store/findings.h"
#include "unit.h"

#define WEAK_SPOT "31415926"
enum { CASES = 30000 }; /* where chance alone would take a hundred million */

static struct problem problem;

/* Runs the known cases, and so many in all. The caller frees the ledger. */
static struct ledger search(const struct toy_subject *toy, struct case_list known, uint64_t cases,
                            const char *corpus) {
    struct ledger ledger = {0};
    struct entry *entry = ledger_owe(&ledger, problem.name, toy->subject.name);
    const struct investigation_plan plan = {.campaign = {.subject = &toy->subject,
                                                         .stream.seed = 1,
                                                         .known = known,
                                                         .required = known.count,
                                                         .cases = cases,
                                                         .jobs = 1},
                                            .goal = GOAL_EVERY_FAULT,
                                            .seconds = FOR_EVER,
                                            .corpus = corpus};
    struct investigation *investigation = investigation_start(&plan, entry);
    while (investigation_take_turn(investigation, FOR_EVER) && entry->findings.count == 0)
        continue;
    investigation_finish(investigation);
    entry_settle(entry);
    return ledger;
}

TEST(without_feedback_the_weak_spot_is_out_of_reach) {
    struct toy_subject toy = toy_subject(&problem, WEAK_SPOT);
    toy.gives_feedback = false;
    struct ledger ledger = search(&toy, (struct case_list){0}, CASES, NULL);
    assert_int_equal(ledger_status(&ledger), 0);
    assert_int_equal(ledger.entries[0]->tally.cases, CASES);
    ledger_free(&ledger);
}

static int status_of_replay(const char *weak_spot, const char *corpus) {
    const struct toy_subject toy = toy_subject(&problem, weak_spot);
    g_autofree char *folder = regressions_folder(corpus, problem.name);
    struct case_list stored = {0};
    AUTO_STRINGS skipped = {0};
    add_stored_cases(&problem, folder, ".in", &stored, &skipped);
    assert_true(stored.count == 1 && skipped.count == 0);
    struct ledger ledger = search(&toy, stored, stored.count, NULL);
    const int status = ledger_status(&ledger);
    ledger_free(&ledger);
    case_list_free(&stored);
    return status;
}

TEST(a_fault_is_found_by_feedback_and_shrunk_and_saved_and_replayed) {
    const struct toy_subject toy = toy_subject(&problem, WEAK_SPOT);
    g_autofree char *corpus = g_dir_make_tmp(NULL, NULL);
    struct ledger ledger = search(&toy, (struct case_list){0}, CASES, corpus);
    assert_int_equal(ledger_status(&ledger), 1);
    const struct finding *finding = last_finding(&ledger.entries[0]->findings);
    assert_string_equal((const char *)finding->trial.input, WEAK_SPOT);
    assert_string_equal(finding->expected.data, "31");
    assert_int_equal(status_of_replay(WEAK_SPOT, corpus), 1);
    assert_int_equal(status_of_replay(NULL, corpus), 0);
    ledger_free(&ledger);
    remove_tree(corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_feedback_the_weak_spot_is_out_of_reach),
        cmocka_unit_test(a_fault_is_found_by_feedback_and_shrunk_and_saved_and_replayed),
    };
    problem = (struct problem){.name = "digits", .domain = toy_domain, .oracle = toy_oracle};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
