/* Looks for a fix, and gives the finding its diffs and its patch. */
#include <math.h>

#include "base/terminal.h"
#include "repair/patch.h"
#include "repair/repair.h"
#include "run/confinement.h"
#include "run/languages/languages.h"

static void show_edits(const struct program *original, const struct repairs *repairs,
                       const char *patch, struct finding *finding, struct strings *notes) {
    struct whole saved = whole_source(original);
    struct error error;
    if (repairs->fix && !(finding->diff = shown_diff(original, &saved, repairs->fix, &error)))
        add_note(notes, "The fix cannot be shown: %s", error.text);
    if (repairs->untested)
        finding->untested_diff = shown_diff(original, &saved, repairs->untested, &error);
    if (repairs->partial_fix)
        finding->partial.diff = shown_diff(original, &saved, repairs->partial_fix, &error);
    if (patch && repairs->fix && !write_patch(original, &saved, repairs->fix, patch, &error))
        add_note(notes, "The patch was not written: %s", error.text);
    else if (patch && repairs->fix)
        finding->apply = patch_command(original, patch);
    whole_free(&saved);
}

void offer_fix(struct repair_plan plan, const struct program *original, const char *patch,
               struct finding *finding, struct strings *notes) {
    const struct program *tested = &plan.setup.solution->program;
    if (!can_confine() && could_change_files(tested)) {
        add_note(notes,
                 "No edits of %s were tried: they could change files, and this kernel cannot "
                 "prevent that (it takes Landlock, of Linux 6.2).",
                 original->name);
        return;
    }
    struct whole source = whole_source(tested);
    struct error error;
    plan.source = &source;
    tell("Looking for the faulty line of %s, for up to %.3g s", original->name,
         round(10 * plan.seconds) / 10);
    struct repairs repairs = repair(&plan, finding, &error);
    /* What a stray write does depends on the build, but a sanitizer sees it in any. */
    if (repairs.is_unreproduced && !plan.setup.needs_sanitizers && program_is_sanitized(original)) {
        plan.setup.needs_sanitizers = true;
        plan.seconds -= finding->explain_seconds;
        repairs = repair(&plan, finding, &error);
    }
    if (*error.text)
        add_note(notes, "No edits of %s could be tried: %s.", original->name, error.text);
    show_edits(original, &repairs, patch, finding, notes);
    free(repairs.fix);
    free(repairs.untested);
    free(repairs.partial_fix);
    whole_free(&source);
}
