/* Every key that a package's settings may have, and what becomes of it. Any other is refused. */
#include <string.h>

#include "import/package/readers.h"
#include "run/lexer.h"

static const struct known_keys {
    const char *place;
    const char *honoured;
    const char
        *idle; /* they bear on no test's verdict: scores and margins of time are not checked */
    const char *refused, *feature;
} KEYS[] = {
    {.place = "problem.yaml",
     .honoured = "problem_format_version type limits validation validator_flags constants",
     .idle = "name uuid version author credits source source_url license rights_owner keywords "
             "embargo_until languages allow_file_writing grading scoring",
     .refused = "libraries",
     .feature = "libraries that the judge provides"},
    {.place = "limits",
     .honoured = "time_limit time_multiplier time_multipliers time_resolution memory output code",
     .idle = "time_safety_margin compilation_time compilation_memory validation_time "
             "validation_memory validation_output",
     .refused = "validation_passes",
     .feature = "multi-pass problems"},
    {.place = "time_multipliers", .honoured = "ac_to_time_limit", .idle = "time_limit_to_tle"},
    {.place = "a test or a group",
     .honoured = "input_validator_args input_validator_flags output_validator_args "
                 "output_validator_flags args",
     .idle = "on_reject grading grader_flags accept_score reject_score range scoring max_score "
             "score_aggregation require_pass static_validation_score static_validator_args "
             "input_visualizer_args output_visualizer_args full_feedback hint description"},
    {.place = "a submission's rule",
     .honoured = "language entrypoint permitted required use_for_time_limit",
     .idle = "authors model_solution score",
     .refused = "message",
     .feature = "rules on a validator's message"},

    /* The attributes and children of the elements of problem.xml. */
    {.place = "problem",
     .honoured = "judging files assets",
     .idle = "revision short-name url names statements tutorials properties stresses tags "
             "documents materials"},
    {.place = "judging",
     .honoured = "input-file output-file run-count testset",
     .idle = "cpu-name cpu-speed"},
    {.place = "testset",
     .honoured = "name time-limit memory-limit input-path-pattern answer-path-pattern tests",
     .idle = "test-count output-path-pattern groups"},
    {.place = "test",
     .honoured = "cmd group",
     .idle = "method sample description from-file points"},
    {.place = "file",
     .idle = "path type main",
     .refused = "for-types stages assets",
     .feature = "graders, and other resources that are built into solutions,"},
    {.place = "assets",
     .honoured = "checker validator validators solutions",
     .idle = "programs scorer",
     .refused = "interactor",
     .feature = "interactive problems"},
    {.place = "solution",
     .honoured = "tag source",
     .idle = "binary note",
     .refused = "extra-tags",
     .feature = "tags for a group or a testset"},
};

bool require_known_key(const char *path, const char *place, const char *key, struct error *error) {
    const struct known_keys *known = KEYS;
    while (strcmp(known->place, place) != 0)
        known++;
    if (is_word_of(key, known->refused))
        return fail(error, "%s: `%s`: %s are not supported", path, key, known->feature);
    return is_word_of(key, known->honoured) || is_word_of(key, known->idle) ||
           strcmp(key, XML_TEXT) == 0 ||
           fail(error, "%s: `%s` is no key of %s, so what it would do is not known", path, key,
                place);
}

bool require_known_keys(const char *path, const char *place, const json_t *settings,
                        struct error *error) {
    const char *key = NULL;
    json_t *value = NULL;
    if (json_is_array(settings) || json_string_length(settings) > 0)
        return fail(error, "%s: %s must be a mapping of keys to values", path, place);
    json_object_foreach ((json_t *)settings, key, value)
        if (!require_known_key(path, place, key, error))
            return false;
    return true;
}
