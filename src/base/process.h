/* Starting processes, and finding out about others through /proc. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/*
 * Like vfork: runs the function in a child that borrows our memory, and returns once that has
 * called exec or ended. The flags are more clone flags. If there is a `meanwhile`, we run it beside
 * the child. The two then share errno, and only one of them may allocate.
 */
pid_t process_spawn(int (*function)(void *), void *argument, int flags, void (*meanwhile)(void *));

/* For two processes in one memory: wait until the word is zero, and make it so. */
void process_await(int *word);
void process_release(int *word);

/* Runs the function in a copy of this process that is nobody's child. */
pid_t process_detach(int (*function)(void *), void *argument, int flags);

/* Replaces what ps shows, so that a command's `pkill -f` doesn't match our own processes. */
void process_rename(const char *title);

/* Closes every descriptor but these two; -1 keeps none. */
void process_close_except(int first, int second);

int process_open(pid_t pid);
bool process_signal(int pidfd, int signal);
bool process_has_ended(int pidfd, int milliseconds);

/* The number after a label such as "\nPPid:" in /proc/PID/FILE, or -1. */
long process_field(pid_t pid, const char *file, const char *label, int base);

/* Whether the test holds for any ancestor of the process. */
typedef bool process_test(pid_t pid, const void *context);
bool process_has_ancestor(pid_t pid, process_test *test, const void *context);

/* Whether the test holds for any process. Stops at the first. */
bool process_any(process_test *test, const void *context);

/* Signals every process for which the test holds, and says whether there was one. */
bool process_signal_all(int signal, process_test *test, const void *context);
bool process_signal_descendants(int signal, pid_t root);

#endif
