#include "supervise/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kernel.h"
#include "base/process.h"
#include "enforce/enforce.h"
#include "run/channel.h"
#include "session/store.h"
#include "session/tree.h"
#include "supervise/call.h"

enum { GRACE_MS = 3000, KILL_AGAIN_MS = 50 };

struct watch {
	struct command *command;
	struct supervisor supervisor;
	int signals;
	bool running; /* the command itself */
	bool timed_out;
	int64_t deadline; /* 0 for none */
};

static int64_t now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static void set_up(struct watch *watch)
{
	const struct plan *plan = watch->command->plan;
	int info = watch->supervisor.info;
	sigset_t children;

	sigemptyset(&children);
	sigaddset(&children, SIGCHLD);
	watch->signals = signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK);
	/* Orphans stay our descendants: that is how they are found, and why Yama lets us read them.
	 */
	if (watch->signals < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) ||
	    (plan->tier == TIER_LANDLOCK && info >= 0 &&
	     !store_lock(info, LOCK_HOLDERS + getpid(), F_WRLCK, false)))
		message_die(_("cannot start the supervisor: %m"));
}

/* Out of the caller's process group and streams: it may outlive them. */
static void withdraw(struct watch *watch)
{
	setsid();
	descriptors_release(watch->command->plan->host, false);
	channel_send(watch->supervisor.channel, EVENT_STARTED, 0, false, NULL);
	process_rename("sheepfold: supervisor");
	watch->supervisor.shortcuts->own_descriptors = open("/proc/self/fd", O_PATH | O_CLOEXEC);
	watch->supervisor.listener = watch->command->listener;
	watch->supervisor.ruleset = watch->command->ruleset;
	ioctl(watch->supervisor.listener, NOTIFY_SET_FLAGS, NOTIFY_SYNC_WAKE_UP);
}

/* False once no descendant is left. */
static bool reap(struct watch *watch)
{
	struct signalfd_siginfo info;
	int status, final = -1;
	pid_t pid;

	while (read(watch->signals, &info, sizeof info) > 0)
		continue;
	while ((pid = waitpid(-1, &status, WNOHANG | WUNTRACED | __WALL)) > 0) {
		if (pid != watch->command->pid || !watch->running)
			continue;
		if (WIFSTOPPED(status))
			channel_send(watch->supervisor.channel, EVENT_STATUS, status, false, NULL);
		else
			final = status;
	}
	watch->running = watch->running && final < 0;
	if (final >= 0 && !watch->timed_out) {
		watch->deadline = 0;
		channel_send(watch->supervisor.channel, EVENT_STATUS, final, pid < 0, NULL);
	}
	if (watch->timed_out && pid < 0)
		channel_send(watch->supervisor.channel, EVENT_TIMED_OUT, 0, true, NULL);
	return pid == 0;
}

static void expire(struct watch *watch)
{
	process_signal_descendants(watch->timed_out ? SIGKILL : SIGTERM, getpid());
	if (!watch->timed_out)
		process_signal_descendants(SIGCONT, getpid());
	watch->deadline = now() + (watch->timed_out ? KILL_AGAIN_MS : GRACE_MS);
	watch->timed_out = true;
}

/* False once the launcher has gone. It takes the command with it. */
static bool hear_launcher(const struct watch *watch)
{
	struct event event;
	bool present = channel_receive(watch->supervisor.channel, &event);

	if (watch->running)
		command_signal(watch->command, present ? event.value : SIGKILL,
			       present && event.flag);
	return present;
}

static void serve(struct watch *watch)
{
	enum { CALLS, LAUNCHER, CHILDREN };
	struct pollfd sources[] = { [CALLS] = { watch->supervisor.listener, POLLIN, 0 },
				    [LAUNCHER] = { watch->supervisor.channel, POLLIN, 0 },
				    [CHILDREN] = { watch->signals, POLLIN, 0 } };

	for (;;) {
		int64_t left = watch->deadline ? watch->deadline - now() : -1;

		if (watch->deadline && left <= 0) {
			expire(watch);
			continue;
		}
		if (poll(sources, COUNT(sources), left > INT_MAX ? INT_MAX : (int)left) <= 0)
			continue;
		if (sources[CALLS].revents & POLLIN)
			call_serve(&watch->supervisor);
		else if (sources[CALLS].revents)
			sources[CALLS].fd = -1;
		if (sources[LAUNCHER].revents && !hear_launcher(watch))
			sources[LAUNCHER].fd = -1;
		if (sources[CHILDREN].revents && !reap(watch))
			return;
	}
}

static _Noreturn void supervise(struct command *command, int info, int channel)
{
	const struct plan *plan = command->plan;
	struct shortcuts shortcuts = { -1, 0, -1 };
	struct watch watch = { command,
			       { &shortcuts, plan, -1, channel, info, -1 },
			       .running = true };

	set_up(&watch);
	command_start(command, true);
	if (plan->policy->timeout)
		watch.deadline = now() + plan->policy->timeout;
	withdraw(&watch);
	serve(&watch);
	if (plan_stores_private_tmpdir(plan))
		tree_remove(AT_FDCWD, plan->private_tmpdir);
	_exit(0);
}

pid_t supervisor_start(struct command *command, int info, int *channel)
{
	int ends[2];
	pid_t pid = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) ? -1 : fork();

	if (pid < 0)
		message_die(_("cannot start the supervisor: %m"));
	close(ends[pid ? 1 : 0]);
	if (pid == 0)
		supervise(command, info, ends[1]);
	*channel = ends[0];
	return pid;
}

static int try_listener(void *possible)
{
	const struct fence fence = { .parts = PART(NO_LISTENER), .listens = true };
	int listener;

	prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	*(bool *)possible = filter_apply(&fence, &listener);
	return 0;
}

bool supervisor_is_possible(void)
{
	bool possible = false;
	pid_t pid = process_spawn(try_listener, &possible, 0, NULL);

	if (pid > 0)
		waitpid(pid, NULL, 0);
	return possible;
}
