#include "run/command.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "enforce/enforce.h"
#include "session/keeper.h"

void command_init(struct command *command, const struct plan *plan, int keeper)
{
	const struct sigaction usual = { .sa_handler = SIG_DFL };
	sigset_t all;

	*command =
		(struct command){ .plan = plan, .keeper = keeper, .ruleset = -1, .listener = -1 };
	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, &command->mask);
	/* If it is ignored, the kernel discards the command's status. */
	sigaction(SIGCHLD, &usual, &command->on_child);
	/* Mounting holds a descriptor for each rule. */
	getrlimit(RLIMIT_NOFILE, &command->files);
	setrlimit(RLIMIT_NOFILE,
		  &(struct rlimit){ command->files.rlim_max, command->files.rlim_max });
}

void command_prepare(struct command *command)
{
	const struct plan *plan = command->plan;

	if (plan_has_namespaces(plan))
		mounts_apply(plan, command->keeper); /* first: Landlock forbids mounting */
	command->ruleset = landlock_prepare(plan, &plan->fence);
	command->prepared = true;
}

static void confine(struct command *command)
{
	const struct plan *plan = command->plan;

	if (!command->prepared)
		command_prepare(command);
	if (!plan->policy->manner.bare)
		descriptors_close_directories(plan->host);
	privileges_drop(plan, false);
	/* Before Landlock, which has more to do if the kernel refuses the listener. */
	if (!filter_apply(&plan->fence, &command->listener)) {
		filter_apply(&plan->fence_alone, &command->listener);
		command->ruleset = landlock_prepare(plan, &plan->fence_alone);
	}
	landlock_apply(plan, command->ruleset);
}

void command_exec(struct command *command)
{
	const struct policy *policy = command->plan->policy;
	const char *program = policy->program ? policy->program : policy->command[0];
	char **environment = (char **)command->plan->environment.items;

	if (command->plan->tier != TIER_NONE)
		confine(command);
	if (policy->manner.new_session)
		setsid();
	setrlimit(RLIMIT_NOFILE, &command->files);
	sigaction(SIGCHLD, &command->on_child, NULL);
	sigprocmask(SIG_SETMASK, &command->mask, NULL);

	/* The program is looked up on the command's PATH if it has one, and else on the caller's.
	 */
	for (char **entry = environment; *entry; entry++)
		if (text_after(*entry, "PATH="))
			environ = environment;
	execvpe(program, policy->command, environment);

	int error = errno;

	if (policy->manner.bare)
		message_die(_("cannot run %s: %m"), program);
	message_notice(_("cannot run %s: %m"), program);
	_exit(error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN);
}

static int begin(void *argument)
{
	struct command *command = argument;

	command->inner_pid = getpid();
	if (prctl(PR_SET_PDEATHSIG, SIGKILL) || process_has_ended(command->parent, 0))
		message_die(_("cannot tie the command to the launcher: %m"));
	command_exec(command);
}

void command_start(struct command *command)
{
	OWNED int self = command->parent = process_open(getpid());
	char **own = environ;

	command->group = getpgrp();
	/* The listener is made in the child; with one descriptor table it is ours as well. */
	command->pid =
		self < 0 ? -1 : process_spawn(begin, command, command->prepared ? CLONE_FILES : 0);
	environ = own;
	if (command->pid < 0)
		message_die(_("cannot start a process: %m"));
	if (command->keeper >= 0)
		keeper_hand_over(command->keeper, command->inner_pid);
}

void command_signal(const struct command *command, int signal, bool went_to_group)
{
	if (!went_to_group || getpgid(command->pid) != command->group)
		kill(command->pid, signal);
}
