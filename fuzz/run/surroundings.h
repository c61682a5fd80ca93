/* A user's code that runs in this process may print, change folder and exit: in its constructors,
 * in a case that is run for a debugger, and in its destructors. None of that may reach our output,
 * move our files or choose our status. */
#ifndef SHARKFUZZ_RUN_SURROUNDINGS_H
#define SHARKFUZZ_RUN_SURROUNDINGS_H

/* Before an exec of a program with such code, which then starts inside it. */
void hand_over_surroundings(void);

/* As the main function of that program begins. */
void take_over_surroundings(void);

/* These do nothing in any other program. A worker stays inside once it has entered. */
void enter_users_code(void);
void leave_users_code(void);
void return_to_our_folder(void);
void skip_users_destructors(int status); /* by exiting at once */

#endif
