/* Lists the targets, and runs a case of one from its start to its end. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unwind.h>

#include "runtime.h"

typedef void terminate_handler(void);
terminate_handler *set_terminate(terminate_handler *handler) __asm__("_ZSt13set_terminatePFvvE")
    __attribute__((weak));
void forget_stack(void) __asm__("__asan_handle_no_return") __attribute__((weak));

struct sf_host sf_host;
struct case_run case_run;

static void (*lists[2 * MAX_TARGETS + 1])(void); /* of two revisions, and one too many */
static size_t list_count, listed;
static struct target_result *result;
static jmp_buf ending;
static terminate_handler *users_handler;

void sf_register(void (*list)(void)) {
    if (list_count < sizeof lists / sizeof *lists)
        lists[list_count++] = list;
}

static struct target named_target(const char *name, const char *variant) {
    struct target target = {0};
    snprintf(target.name, sizeof target.name, "%s%s%s", name, variant ? "." : "",
             variant ? variant : "");
    for (char *at = target.name; *at; at++) /* it names a folder */
        if ((unsigned char)*at <= ' ' || strchr("/\\*?[]", *at))
            *at = '_';
    return target;
}

void sf_add_target(const char *name, const char *variant, bool can_run, void (*body)(size_t index),
                   size_t index, const char *file) {
    if (sf_host.target_count++ >= MAX_TARGETS)
        return;
    struct target *target = &sf_host.targets[sf_host.target_count - 1];
    *target = named_target(name, variant);
    target->file = file;
    target->body = body;
    target->index = index;
    target->can_run = can_run;
}

/* The new revision's come first in their program. */
void sf_add_old_target(const char *name, const char *variant, bool can_run,
                       void (*body)(size_t index), size_t index, const char *file) {
    const struct target old = named_target(name, variant);
    (void)file;
    for (size_t i = 0; can_run && i < sf_host.target_count && i < MAX_TARGETS; i++)
        if (strcmp(sf_host.targets[i].name, old.name) == 0) {
            sf_host.targets[i].old_body = body;
            sf_host.targets[i].old_index = index;
        }
}

size_t count_targets(void) {
    while (listed < list_count)
        lists[listed++]();
    return sf_host.target_count;
}

struct target_result *current_result(void) {
    return result;
}

void add_to_detail(const char *format, ...) {
    size_t used = strlen(result->detail);
    va_list arguments;
    if (used > 0 && used + 1 < sizeof result->detail)
        result->detail[used++] = ' ';
    va_start(arguments, format);
    vsnprintf(result->detail + used, sizeof result->detail - used, format, arguments);
    va_end(arguments);
}

_Noreturn static void leave_body(void) {
    if (set_terminate)
        set_terminate(users_handler);
    _longjmp(ending, 1);
}

static void leave_handler(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
    (void)reason, (void)exception;
    leave_body();
}

static const char *outermost_frame;

static _Unwind_Reason_Code leave_at_outermost(int version, _Unwind_Action actions,
                                              _Unwind_Exception_Class class,
                                              struct _Unwind_Exception *exception,
                                              struct _Unwind_Context *context, void *argument) {
    (void)version, (void)class, (void)exception, (void)argument;
    if ((actions & _UA_END_OF_STACK) || _Unwind_GetCFA(context) > (uintptr_t)outermost_frame)
        leave_body();
    return _URC_NO_REASON;
}

/* In a program with C++, the stack is unwound as for a cancelled thread, so that destructors run. A
 * noexcept function or a catch (...) stops that, and the rest is jumped over. */
void end_case(enum case_ending how) {
    static struct _Unwind_Exception exception;
    if (result->ending != CASE_PASSED)
        leave_body();
    result->ending = how;
    if (set_terminate) {
        users_handler = set_terminate(leave_body);
        exception = (struct _Unwind_Exception){.exception_cleanup = leave_handler};
        if (forget_stack)
            forget_stack();
        _Unwind_ForcedUnwind(&exception, leave_at_outermost, NULL);
    }
    leave_body();
}

static void run_body(const struct target *target, struct replay replay) {
    case_run.replay = replay;
    result->ending = CASE_PASSED;
    result->reached_count = 0;
    *result->detail = '\0';
    outermost_frame = __builtin_frame_address(0);
    if (sf_host.observing)
        start_observing();
    if (_setjmp(ending) == 0) {
        if (!target->body)
            REFUSE("%s has no variants", target->name);
        if (!target->can_run)
            REFUSE("this processor cannot run %s", target->name);
        if (sf_host.restore_variables && !target->old_body)
            REFUSE("the old revision lacks the target %s", target->name);
        target->body(target->index);
        if (sf_host.observing)
            observe_the_rest(target->file);
    }
    if (sf_host.observing)
        stop_observing();
    release_buffers(result);
}

static const struct choice *next_run(const struct choice *first, const struct choice *end) {
    do
        first = choice_after(first);
    while (first < end && !starts_run(first));
    return first;
}

void run_target(const struct target *target, const struct drawn_case *given,
                struct drawn_case *record, struct target_result *outcome) {
    static const struct choice *passed_over[MAX_PASSED_OVER];
    const struct choice *end = choices_end(given);
    struct replay replay = {
        .next = first_choice(given), .end = end, .passed_over = given->seed ? NULL : passed_over};
    case_run.made = record;
    case_run.ranks = sf_host.ranks;
    case_run.invents = given->seed != 0;
    sf_host.ranks = NULL;
    result = outcome;
    *record = empty_case(given->alignment, 0);
    start_inventing(given->seed);
    if (!has_earlier_runs(given)) {
        run_body(target, replay);
        return;
    }
    for (const struct choice *mark = replay.next; mark < end && add_run(record, NULL);
         mark = replay.end) {
        replay.next = choice_after(mark);
        replay.end = next_run(mark, end);
        run_body(target, replay);
    }
}

bool add_run(struct drawn_case *sequence, const struct drawn_case *run) {
    struct choice *mark = choices_end(sequence);
    const size_t size = run ? run->choices.end - run->choices.start : 0;
    if (sequence->choices.end + sizeof *mark + padded(NAME_BYTES) + size > MAX_GROWN_BYTES)
        return false;
    start_choice(mark, CHOICE_MORE, RUN_MARK);
    mark->value = 1;
    if (run) {
        memcpy(choice_after(mark), first_choice(run), size);
        sequence->alignment = run->alignment;
    }
    sequence->choices.end = (uint32_t)((char *)choice_after(mark) + size - (char *)sequence);
    return true;
}
