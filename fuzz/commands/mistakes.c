#include <glib.h>
#include <stdio.h>

#include "commands/cli.h"

static json_t *mistake_json(const struct problem *problem, const struct mistake *mistake) {
    static const enum verdict kinds[] = {[EFFECT_ANSWER] = VERDICT_WRONG_ANSWER,
                                         [EFFECT_CRASH] = VERDICT_CRASH,
                                         [EFFECT_HANG] = VERDICT_TIMEOUT};
    return json_pack("{ss ss ss ss ss si}", "problem", problem->name, "name", mistake->name,
                     "explanation", mistake->explanation, "rule", mistake->rule, "kind",
                     verdict_name(kinds[mistake->effect]), "forms", mistake->extra_forms + 1);
}

static void print_mistake(const struct mistake *mistake) {
    g_autofree char *explanation = format_text("The program %s.", mistake->explanation);
    printf("  %s%s%s", style(STYLE_BOLD), mistake->name, style(STYLE_PLAIN));
    if (mistake->extra_forms)
        printf(" (%d forms)", mistake->extra_forms + 1);
    putchar('\n');
    print_wrapped("", 6, explanation);
    print_wrapped("      Rule:", 12, mistake->rule);
}

static void run(const struct options *options, struct ledger *ledger) {
    json_t *listing = json_array();
    const struct problem *const chosen[] = {options->problem, NULL};
    for (const struct problem *const *problem = options->problem ? chosen : core_problems; *problem;
         problem++) {
        const struct model *model = game_of(*problem)->model;
        if (!wants_json(options))
            printf("%s\n", (*problem)->name);
        for (int id = 0; id < (int)model->mistake_count; id++) {
            if ((options->mistakes.ids && !(options->mistakes.ids >> id & 1)) ||
                (model->rules.ids >> id & 1))
                continue;
            if (wants_json(options))
                json_array_append_new(listing, mistake_json(*problem, &model->mistakes[id]));
            else
                print_mistake(&model->mistakes[id]);
        }
    }
    if (wants_json(options))
        print_json(json_pack("{sO}", "mistakes", listing));
    json_decref(listing);
    end_task(options, ledger, true, NULL);
}

const struct command mistakes_command = {
    .name = "mistakes",
    .operands = "[PROBLEM]",
    .summary = "List the catalogue of known mistakes.",
    .details = "check names these, and other commands plant them with --mistake; here, that lists "
               "just the one. Programs make some in more than one way: NAME:2 is the second form.",
    .options = WITH(MISTAKE),
    .problem = PROBLEM_OPTIONAL,
    .run = run,
};
