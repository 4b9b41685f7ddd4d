/* The command's own process: the last steps of confinement, and exec. */
#ifndef RUN_COMMAND_H
#define RUN_COMMAND_H

#include <signal.h>
#include <sys/resource.h>

#include "plan/plan.h"

struct command {
	const struct plan *plan;

	/* What the launcher changes for itself, and the command gets back. */
	sigset_t mask;
	struct sigaction on_child;
	struct rlimit files;

	int keeper; /* a pidfd, or -1 */
	int ruleset;
	int listener; /* -1 without one */

	/* Shared with the child while it starts. */
	struct view *view;
	int parent; /* a pidfd */
	int preparing;
	bool supervised;

	pid_t pid, inner_pid; /* outside and inside the PID namespace */
	pid_t group;          /* the caller's process group */
};

/* Blocks every signal: from here on they are read, not handled. */
void command_init(struct command *command, const struct plan *plan, int keeper);

/* Returns once the command runs, or has failed to. The caller is then in the command's view. */
void command_start(struct command *command, bool supervised);

/* Becomes the command, in a tier without namespaces. */
_Noreturn void command_exec(struct command *command);

/* Passes on a signal, unless it went to a process group that the command is in. */
void command_signal(const struct command *command, int signal, bool went_to_group);

#endif
