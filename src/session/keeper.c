#include "session/keeper.h"

#include <errno.h>
#include <fcntl.h>

#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "enforce/enforce.h"
#include "session/store.h"

#ifndef KEEPER_IDLE_SECONDS
#define KEEPER_IDLE_SECONDS 300
#endif

struct keeper {
	const struct plan *plan;
	int info;
	off_t slot;
	int channel;
};

static int namespaces(const struct plan *plan)
{
	return CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS |
	       (plan->user_namespace ? CLONE_NEWUSER : 0) |
	       (plan->policy->network == NETWORK_OFF ? CLONE_NEWNET : 0);
}

static bool write_setting(const char *path, const char *text)
{
	OWNED int fd = open(path, O_WRONLY | O_CLOEXEC);

	return fd >= 0 && write(fd, text, strlen(text)) >= 0;
}

static bool map_ids(const struct plan *plan)
{
	bool root = plan->policy->map_root;
	uid_t uid = plan->host->uid;
	gid_t gid = plan->host->gid;

	return write_setting("/proc/self/setgroups", "deny") &&
	       write_setting("/proc/self/uid_map", memory_format("%u %u 1", root ? 0 : uid, uid)) &&
	       write_setting("/proc/self/gid_map", memory_format("%u %u 1", root ? 0 : gid, gid));
}

static bool raise_loopback(void)
{
	OWNED int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	struct ifreq request = { .ifr_name = "lo", .ifr_flags = IFF_UP };

	return fd >= 0 && ioctl(fd, SIOCSIFFLAGS, &request) == 0;
}

/* A launcher can't leave a user namespace again, so all that may be blocked is tried here. */
static bool set_up(const struct keeper *keeper)
{
	const struct plan *plan = keeper->plan;

	return chdir("/") == 0 && (!plan->user_namespace || map_ids(plan)) && common_mount(plan) &&
	       (plan->policy->network == NETWORK_ON || raise_loopback()) &&
	       (keeper->info < 0 || store_lock(keeper->info, keeper->slot, F_WRLCK, false));
}

static bool has_company(void)
{
	return kill(-1, 0) == 0;
}

static bool is_idle(int info)
{
	struct stat status;

	if (has_company()) {
		futimens(info, NULL);
		return false;
	}
	return fstat(info, &status) || !status.st_nlink ||
	       time(NULL) - status.st_mtime >= KEEPER_IDLE_SECONDS;
}

/* Holds the newest command's mount namespace for a moment. Returns false if nothing happened. */
static bool hold_view(int *view)
{
	struct timespec patience = { *view < 0 ? KEEPER_IDLE_SECONDS / 30 + 1 : 1, 0 };
	char path[32];
	siginfo_t request;
	sigset_t wanted;

	sigemptyset(&wanted);
	sigaddset(&wanted, SIGUSR1);
	sigprocmask(SIG_BLOCK, &wanted, NULL);

	OWNED int previous = *view;

	*view = -1;
	if (sigtimedwait(&wanted, &request, &patience) < 0)
		return false;
	snprintf(path, sizeof path, "/proc/%d/ns/mnt", request.si_value.sival_int);
	*view = open(path, O_RDONLY | O_CLOEXEC);
	return true;
}

void keeper_hand_over(int pidfd, pid_t inner_pid)
{
	siginfo_t request = { .si_signo = SIGUSR1, .si_code = SI_QUEUE };

	request.si_value.sival_int = inner_pid;
	syscall(SYS_pidfd_send_signal, pidfd, SIGUSR1, &request, 0);
}

/* A launch holds LOCK_USE until its command is inside, so none is caught half way. */
static void keep_session(int info)
{
	for (int view = -1;;) {
		if (!hold_view(&view) && is_idle(info) &&
		    store_lock(info, LOCK_USE, F_WRLCK, false)) {
			if (is_idle(info))
				return;
			store_lock(info, LOCK_USE, F_UNLCK, false);
		}
	}
}

static void keep_command(int channel)
{
	char byte;

	while (read(channel, &byte, 1) > 0)
		continue;
	while (wait(NULL), has_company())
		sleep(1);
}

/* It keeps its capabilities: they are what closes it to its commands through /proc and ptrace. */
static int keep(void *argument)
{
	const struct keeper *keeper = argument;

	process_close_except(keeper->info, keeper->channel);
	signal(SIGCHLD, SIG_IGN);
	process_rename("sheepfold: keeper");

	int error = set_up(keeper) ? 0 : errno;

	if (send(keeper->channel, &error, sizeof error, MSG_NOSIGNAL) < 0 || error)
		return 1;
	if (keeper->info < 0) {
		keep_command(keeper->channel);
	} else {
		close(keeper->channel);
		keep_session(keeper->info);
	}
	return 0;
}

/* Returns a pidfd. A keeper with no session stays until the returned channel is closed. */
static int start(struct keeper *keeper, int *channel)
{
	int ends[2];
	int error = ECHILD;

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return -1;
	*channel = ends[0];
	keeper->channel = ends[1];

	pid_t pid = process_detach(keep, keeper, namespaces(keeper->plan) | CLONE_NEWNS);
	int pidfd = pid < 0 ? -1 : process_open(pid);

	file_close(&ends[1]);
	if (pid < 0)
		return -1;
	if (read(*channel, &error, sizeof error) == sizeof error && !error)
		return pidfd;
	file_close(&pidfd);
	errno = error;
	return -1;
}

static int find(struct keeper *keeper)
{
	pid_t pid;

	/* One that we can't see belongs to another container. */
	while ((pid = store_holder(keeper->info, keeper->slot, 1)) == 0)
		keeper->slot++;
	int pidfd = pid > 0 ? process_open(pid) : -1;

	if (pidfd >= 0 && store_holder(keeper->info, keeper->slot, 1) == pid)
		return pidfd;
	file_close(&pidfd);
	return -1;
}

static int find_or_start(struct keeper *keeper)
{
	OWNED int channel = -1;
	int pidfd = find(keeper);

	if (pidfd >= 0 || !store_lock(keeper->info, LOCK_START, F_WRLCK, true))
		return pidfd;
	if ((pidfd = find(keeper)) < 0)
		pidfd = start(keeper, &channel);

	int error = errno;

	store_lock(keeper->info, LOCK_START, F_UNLCK, false);
	errno = error;
	return pidfd;
}

/* A keeper's death ends its commands, so callers that can be stopped apart don't share one. */
static off_t choose_slot(const struct plan *plan)
{
	char groups[4096];
	file_read_start("/proc/self/cgroup", groups, sizeof groups);

	const char *key = memory_format("%s%u %d", groups, plan->host->gid, plan->user_namespace);

	return ((off_t)1 << 32) + (off_t)(text_hash(key, strlen(key)) >> 2);
}

static int blocked(void)
{
	if (errno == EPERM || errno == EACCES || errno == ENOSPC || errno == EINVAL ||
	    errno == ENOSYS)
		return errno;
	message_die(_("cannot set up the session's namespaces: %m"));
}

int keeper_join(const struct plan *plan, int info, int *pidfd)
{
	enum { TRIES = 100 };
	struct keeper keeper = { plan, info, info < 0 ? 0 : choose_slot(plan), -1 };
	int channel; /* stays open until the launcher ends */

	for (int tries = 0; tries < TRIES; tries++) {
		*pidfd = info < 0 ? start(&keeper, &channel) : find_or_start(&keeper);
		if (*pidfd >= 0 && setns(*pidfd, namespaces(plan)) == 0)
			return 0;

		OWNED int failed = *pidfd;

		*pidfd = -1;
		/* One that was there before may belong to another user namespace. */
		if (failed >= 0 && errno == EPERM && keeper.channel < 0)
			keeper.slot++;
		else if (failed >= 0 && errno == ESRCH)
			process_has_ended(failed, 100); /* it was killed just now */
		else
			break;
	}
	return blocked();
}

int keeper_try(const struct plan *plan)
{
	struct keeper keeper = { plan, -1, 0, -1 };
	OWNED int channel = -1;
	OWNED int pidfd = start(&keeper, &channel);

	return pidfd < 0 ? blocked() : 0;
}
