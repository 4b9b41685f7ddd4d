/* Without a PID namespace: keeps signals, limits and priorities inside the session. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kernel.h"
#include "base/process.h"
#include "session/store.h"
#include "supervise/call.h"

static bool is_supervisor(pid_t pid, const void *context)
{
	const struct supervisor *supervisor = context;

	return pid == getpid() || (supervisor->info >= 0 &&
				   store_holder(supervisor->info, LOCK_HOLDERS + pid, 1) == pid);
}

/* Supervisors adopt orphans, so a process of the session descends from one of them for life. */
bool supervisor_owns(const struct supervisor *supervisor, pid_t pid)
{
	return plan_has_namespaces(supervisor->plan) ||
	       process_has_ancestor(pid, is_supervisor, supervisor);
}

static long judge(const struct call *call, pid_t target)
{
	/* Whether the caller is a thread of the target: runtimes signal themselves all the time. */
	if (target == call->thread || syscall(SYS_tgkill, target, call->thread, 0) == 0 ||
	    supervisor_owns(call->supervisor, target))
		return CALL_CONTINUE;
	return target > 0 && kill(target, 0) && errno == ESRCH ? -ESRCH : -EPERM;
}

struct group {
	const struct supervisor *supervisor;
	pid_t id;     /* -1 for every process */
	pid_t spared; /* kill(-1) leaves out the caller */
};

static bool is_in_group(pid_t pid, const void *context)
{
	const struct group *group = context;

	return (group->id < 0 ? pid != group->spared : getpgid(pid) == group->id) &&
	       supervisor_owns(group->supervisor, pid);
}

static long signal_group(const struct call *call, pid_t target, int signal)
{
	struct group group = { call->supervisor,
			       target == -1 ? -1
			       : target     ? -target
					    : getpgid(call->thread),
			       (pid_t)process_field(call->thread, "status", "\nTgid:", 10) };

	if (signal < 0 || signal >= NSIG)
		return -EINVAL;
	if (!call_is_waiting(call))
		return -EPERM;

	bool found = call_adopt_ids(call) && process_signal_all(signal, is_in_group, &group);

	call_restore_ids(call);
	return found ? 0 : target < -1 && kill(target, 0) == 0 ? -EPERM : -ESRCH;
}

/* The descriptor could be swapped after the check, so we send the signal ourselves. */
static long signal_by_descriptor(const struct call *call, int fd, int signal)
{
	char file[32];

	snprintf(file, sizeof file, "fdinfo/%d", fd);

	pid_t target = (pid_t)process_field(call->thread, file, "\nPid:", 10);
	OWNED int pidfd = target > 0 ? process_open(target) : -1;

	if (pidfd < 0)
		return -ESRCH;
	if (!supervisor_owns(call->supervisor, target) || !call_is_waiting(call))
		return -EPERM;

	long result = !call_adopt_ids(call) ? -EPERM : process_signal(pidfd, signal) ? 0 : -errno;

	call_restore_ids(call);
	return result;
}

long signals_handle(const struct call *call)
{

	int first = (int)call->arguments[0], second = (int)call->arguments[1],
	    third = (int)call->arguments[2];

	switch (call->number) {
	case SYS_kill:
		if (first <= 0)
			return signal_group(call, first, second);
		return second ? judge(call, first) : CALL_CONTINUE;
	case SYS_pidfd_send_signal:
		return signal_by_descriptor(call, first, second);
	case SYS_tkill:
	case SYS_tgkill:
	case SYS_rt_sigqueueinfo:
	case SYS_rt_tgsigqueueinfo:
	case SYS_prlimit64:
	case SYS_sched_setaffinity:
	case SYS_sched_setparam:
	case SYS_sched_setscheduler:
	case SYS_sched_setattr:
		return judge(call, first ? first : call->thread);
	case SYS_setpriority:
	case SYS_ioprio_set:
		if (first != (call->number == SYS_setpriority ? PRIO_PROCESS : IOPRIO_PROCESS))
			return -EPERM;
		return judge(call, second ? second : call->thread);
	case SYS_fcntl:
		return judge(call, third ? third : call->thread);
	default:
		return CALL_NOT_MINE;
	}
}
