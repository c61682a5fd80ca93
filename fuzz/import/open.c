#include "import/open.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/terminal.h"
#include "domain/drawing.h"
#include "import/stored.h"
#include "judge/custom/custom.h"

static bool read_given(const struct problem *problem, const struct strings *paths,
                       const struct strings *named, struct case_list *given, struct error *error) {
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        g_autofree struct test_case *input =
            read_case_file(path, strings_contain(named, path), &problem, error);
        if (!input || !problem->oracle.take_answer(problem, path, input, error))
            return false;
        case_list_add(given, problem, input);
    }
    case_list_sort(given, problem, 0);
    return true;
}

/* Where nothing is judged, a package's tests are only parents of new inputs, as long ones seldom
 * are. */
static struct strings paths_to_read(const struct problem_request *request) {
    enum { LONG_BYTES = 100000 };
    const struct problem_parts *parts = &request->parts;
    struct strings paths = {0};
    struct stat status;
    for (size_t i = 0; i < parts->inputs.count; i++)
        if (request->judges || !parts->conventions.has_full_tests ||
            stat(parts->inputs.items[i], &status) != 0 || status.st_size < LONG_BYTES)
            strings_add(&paths, parts->inputs.items[i]);
    return paths;
}

const struct problem *problem_open(struct problem_request request, struct case_list *given,
                                   struct strings *notes, struct error *error) {
    const struct strings named = request.parts.inputs;
    struct problem_parts *parts = &request.parts;
    const struct problem *problem = NULL;
    bool is_listed = true;
    parts->inputs = (struct strings){0};
    *parts = problem_parts_copy(parts);
    for (size_t i = 0; is_listed && i < named.count; i++)
        is_listed = add_input_paths(named.items[i], &parts->inputs, error);
    is_listed = is_listed && (!parts->folder || read_problem_folder(parts, error));
    AUTO_STRINGS paths = paths_to_read(&request);
    for (size_t i = 0; is_listed && i < paths.count; i++)
        is_listed = strcmp(paths.items[i], "-") == 0 || access(paths.items[i], R_OK) == 0 ||
                    fail(error, "%s: %s", paths.items[i], strerror(errno));

    show_stage("Building");
    if (is_listed && request.builtin)
        programs_prepare(request.solutions, request.solution_count, request.jobs);
    if (is_listed)
        problem = request.builtin ? request.builtin : custom_open(&request, given, notes, error);
    if (problem && given && !read_given(problem, &paths, &named, given, error)) {
        problem_close(problem);
        problem = NULL;
    }
    set_parts_deadline(FOR_EVER);
    show_stage(NULL);
    problem_parts_free(parts);
    return problem;
}

void problem_close(const struct problem *problem) {
    if (problem && problem->files.close)
        problem->files.close(problem);
}
