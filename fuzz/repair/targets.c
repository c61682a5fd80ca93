#include "repair/targets.h"

#include <glib.h>

#include "base/process.h"
#include "base/terminal.h"
#include "domain/target/target.h"
#include "run/languages/languages.h"
#include "store/store.h"

/* All of the sources in one, so that an edit of any of them is one build. */
static struct program_request request_whole(const struct host_plan *host, struct buffer *text) {
    const struct language *language = &c_language;
    for (size_t i = 0; i < host->sources.count; i++) {
        const struct language *own = language_of(host->sources.items[i]);
        language = own == &cpp_language ? own : language;
        if (own)
            buffer_format(text, "#include \"%s\"\n", host->sources.items[i]);
    }
    buffer_add_text(text, "#include <transcript_main.c>\n");
    return (struct program_request){.language = language,
                                    .source = "the target",
                                    .text = text->data,
                                    .compiler = compiler_of_host(host, language),
                                    .purpose = FOR_SOLVING,
                                    .sanitizing = SANITIZED};
}

/* Each of the other targets, with the inputs that the corpus has for it. */
static struct bystanders other_targets(const struct problem *own, const char *corpus,
                                       const struct program *unedited) {
    struct bystanders others = {.items = allocate(MAX_TARGETS * sizeof *others.items)};
    AUTO_STRINGS skipped = {0};
    for (size_t i = 0; target_at(i); i++) {
        const struct problem *target = target_at(i);
        if (target->context == own->context)
            continue;
        struct bystander *other = &others.items[others.count++];
        g_autofree char *findings = regressions_folder(corpus, target->name);
        g_autofree char *learned = learned_folder(corpus, target->name);
        other->problem = transcribed(target, unedited, true);
        add_stored_cases(target, findings, ".in", &other->known, &skipped);
        add_stored_cases(target, learned, LEARNED_SUFFIX, &other->known, &skipped);
    }
    return others;
}

void explain_target(const struct host_plan *host, uint64_t seed, double seconds, const char *corpus,
                    struct finding *finding, struct strings *notes) {
    const struct problem *target = finding->problem;
    if (finding->trial.outcome.verdict != VERDICT_WRONG_ANSWER || seconds <= 0 || was_interrupted())
        return;
    struct solution solution = {0};
    const struct problem problem = transcribed(target, &solution.program, false);
    const struct bystanders others = other_targets(target, corpus, &solution.program);
    const struct repair_plan plan = {
        .setup = {.solution = &solution, .is_clean = true, .jobs = host->jobs, .keeps_paths = true},
        .stream.seed = seed,
        .seconds = seconds,
        .bystanders = &others};
    AUTO_BUFFER text = {0};
    struct error error;
    finding->problem = &problem;
    if (solution_open(&solution, &problem, request_whole(host, &text), (struct chosen_limits){0},
                      &error))
        offer_fix(plan, &solution.program, NULL, finding, notes);
    else
        add_note(notes, "No edits were tried for %s: its sources do not build as one file.",
                 problem.name);
    finding->problem = target;
    for (size_t i = 0; i < others.count; i++)
        case_list_free(&others.items[i].known);
    free(others.items);
    program_close(&solution.program);
}
