#include "run/command.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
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

/* Returns an errno. Allocates nothing, and changes errno only when it fails. */
static int restrict_calls(struct command *command, const struct fence *fence)
{
	if (command->plan->tier == TIER_NONE ||
	    (privileges_drop(command->plan, false) && filter_apply(fence, &command->listener)))
		return 0;

	int error = errno;

	return error ? error : EIO;
}

static void confine(struct command *command, int error)
{
	const struct plan *plan = command->plan;

	if (error == EBUSY && plan->fence.listens) {
		error = restrict_calls(command, &plan->fence_alone);
		command->ruleset = landlock_prepare(plan, &plan->fence_alone);
	}
	if (error)
		message_die(_("cannot drop privileges and load the seccomp filter: %s"),
			    strerror(error));
	if (plan->tier != TIER_NONE && !plan->policy->manner.bare)
		descriptors_close_directories(plan->host);
	landlock_apply(plan, command->ruleset);
}

static _Noreturn void become(struct command *command)
{
	const struct policy *policy = command->plan->policy;
	const char *program = policy->program ? policy->program : policy->command[0];
	char **environment = (char **)command->plan->environment.items;

	if (policy->manner.new_session)
		setsid();
	setrlimit(RLIMIT_NOFILE, &command->files);
	sigaction(SIGCHLD, &command->on_child, NULL);
	sigprocmask(SIG_SETMASK, &command->mask, NULL);

	/* The command's PATH is searched if it has one, and else the caller's. */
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

void command_exec(struct command *command)
{
	command->ruleset = landlock_prepare(command->plan, &command->plan->fence);
	confine(command, restrict_calls(command, &command->plan->fence));
	become(command);
}

/*
 * The kernel takes as long to compile the filter as the parent does to mount, so they overlap.
 * The parent may overwrite the child's errno, which can misname a failure but not hide one.
 */
static int begin(void *argument)
{
	struct command *command = argument;

	command->inner_pid = getpid();
	if (prctl(PR_SET_PDEATHSIG, SIGKILL))
		message_die(_("cannot start a process: %m"));
	if (process_has_ended(command->parent, 0))
		return STATUS_FATAL;
	int error = restrict_calls(command, &command->plan->fence);
	process_await(&command->preparing);
	if (command->view && unshare(CLONE_FS))
		message_die(_("cannot start a process: %m"));
	confine(command, error);
	become(command);
}

static void prepare(void *argument)
{
	struct command *command = argument;
	const struct plan *plan = command->plan;

	if (command->view)
		mounts_finish(command->view);
	command->ruleset = landlock_prepare(plan, &plan->fence);
	/* What a supervisor does for a command, it does with no more rights than that has. */
	if (command->supervised && plan->tier != TIER_NONE && !privileges_drop(plan, true))
		message_die(_("cannot drop privileges: %m"));
	process_release(&command->preparing);
}

/* Growing a shared descriptor table waits milliseconds for other processors. */
static void reserve_descriptors(const struct plan *plan, int any)
{
	enum { AT_FIRST = 64, SPARE = 24 };
	size_t needed = plan->places.count + plan->host->inherited.count + SPARE;

	if (needed > AT_FIRST)
		close(fcntl(any, F_DUPFD_CLOEXEC, needed));
}

void command_start(struct command *command, bool supervised)
{
	const struct plan *plan = command->plan;
	OWNED int self = command->parent = process_open(getpid());
	char **own = environ;

	command->group = getpgrp();
	command->supervised = supervised;
	command->preparing = 1;
	reserve_descriptors(plan, self);
	if (plan_has_namespaces(plan))
		command->view = mounts_begin(plan, command->keeper);
	/* With one descriptor table, its listener is ours and our ruleset is its. */
	command->pid =
		self < 0 ? -1
			 : process_spawn(begin, command,
					 CLONE_FILES | (command->view ? CLONE_FS : 0), prepare);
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
