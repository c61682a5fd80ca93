#include "run/surroundings.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/base.h"
#include "base/process.h"

enum { THEIR_FOLDER_FD = 192, OUR_FOLDER_FD = 193, OUR_OUTPUT_FD = 194 };

static pid_t owner;
static bool is_inside;

static void keep_folder(int fd) {
    const int folder = open(".", O_PATH | O_CLOEXEC);
    if (folder < 0 || dup2(folder, fd) < 0)
        die("open the current folder");
    close(folder);
}

static void go_to(int folder) {
    if (fchdir(folder) != 0)
        die("change folder");
}

static void divert_output(void) {
    fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

void hand_over_surroundings(void) {
    keep_folder(OUR_FOLDER_FD);
    dup2(STDOUT_FILENO, OUR_OUTPUT_FD);
    divert_output();
}

void take_over_surroundings(void) {
    owner = process_id();
    is_inside = true;
    fcntl(OUR_FOLDER_FD, F_SETFD, FD_CLOEXEC);
    fcntl(OUR_OUTPUT_FD, F_SETFD, FD_CLOEXEC);
    leave_users_code();
}

void enter_users_code(void) {
    if (!owner || is_inside)
        return;
    is_inside = true;
    go_to(THEIR_FOLDER_FD);
    if (process_id() == owner)
        divert_output();
}

void leave_users_code(void) {
    if (!is_inside || process_id() != owner)
        return;
    is_inside = false;
    fflush(stdout);
    dup2(OUR_OUTPUT_FD, STDOUT_FILENO);
    keep_folder(THEIR_FOLDER_FD);
    go_to(OUR_FOLDER_FD);
}

void return_to_our_folder(void) {
    if (owner)
        go_to(OUR_FOLDER_FD);
}

void skip_users_destructors(int status) {
    if (owner)
        _exit(status);
}
