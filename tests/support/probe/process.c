/* Calls that act on a process or a terminal, and calls by number. */
#include "support/probe/probe.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define ON_PROCESS(name, expression)               \
	static long name(char **arg)               \
	{                                          \
		pid_t pid = (pid_t)number(arg[0]); \
		return (expression);               \
	}

static long signal_by_descriptor(int fd)
{
	return fd < 0 ? -1 : syscall(SYS_pidfd_send_signal, fd, SIGKILL, NULL, 0);
}

/* The owner of a descriptor gets a signal of the caller's choice when input arrives. */
static long signal_as_owner(pid_t pid)
{
	int ends[2];

	if (pipe(ends) || fcntl(ends[0], F_SETOWN, pid) || fcntl(ends[0], F_SETSIG, SIGKILL) ||
	    fcntl(ends[0], F_SETFL, O_ASYNC))
		return -1;
	return write(ends[1], "x", 1);
}

ON_PROCESS(do_kill, kill(pid, SIGKILL))
ON_PROCESS(do_kill_group, killpg(pid, SIGKILL))
ON_PROCESS(do_tkill, syscall(SYS_tkill, pid, SIGKILL))
ON_PROCESS(do_tgkill, tgkill(pid, pid, SIGKILL))
ON_PROCESS(do_sigqueue, sigqueue(pid, SIGKILL, (union sigval){ 0 }))
ON_PROCESS(do_pidfd_kill, signal_by_descriptor((int)syscall(SYS_pidfd_open, pid, 0)))
ON_PROCESS(do_sigio, signal_as_owner(pid))
ON_PROCESS(do_trace, ptrace(PTRACE_SEIZE, pid, 0, 0))
ON_PROCESS(do_limit, prlimit(pid, RLIMIT_NOFILE, &(struct rlimit){ 77, 77 }, NULL))
ON_PROCESS(do_nice, setpriority(PRIO_PROCESS, (id_t)pid, 19))
ON_PROCESS(do_nice_group, setpriority(PRIO_PGRP, (id_t)pid, 19))
ON_PROCESS(do_ionice, syscall(SYS_ioprio_set, 1, pid, 3 << 13))
ON_PROCESS(do_schedule, sched_setscheduler(pid, SCHED_BATCH, &(struct sched_param){ 0 }))

/* What the calls above can change, short of killing. */
static long print_settings(char **arg)
{
	pid_t pid = (pid_t)number(arg[0]);
	struct rlimit files;

	if (prlimit(pid, RLIMIT_NOFILE, NULL, &files))
		return -1;
	return printf("files=%lu nice=%d io=%ld policy=%d\n", (unsigned long)files.rlim_cur,
		      getpriority(PRIO_PROCESS, (id_t)pid), syscall(SYS_ioprio_get, 1, pid),
		      sched_getscheduler(pid));
}

static long trace_child(char **arg)
{
	pid_t child = fork();
	int status;

	(void)arg;
	if (child == 0)
		_exit(pause());

	long result = child < 0 ? -1 : ptrace(PTRACE_ATTACH, child, 0, 0);

	if (result == 0)
		result = waitpid(child, &status, 0);
	if (child > 0)
		kill(child, SIGKILL);
	return result;
}

/* The tag only tells one idle process from another in a listing. */
static long idle(char **arg)
{
	(void)arg;
	return pause();
}

/* The kernel reads only the low 32 bits of the request. */
static long push_input(char **arg)
{
	for (const char *c = arg[1]; *c; c++)
		if (syscall(SYS_ioctl, 0, TIOCSTI | (unsigned long)number(arg[0]) << 32, c))
			return -1;
	return 0;
}

static long add_listener(char **arg)
{
	struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);

	(void)arg;
	prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
		       &(struct sock_fprog){ 1, &allow });
}

/* Makes another of the probe's calls from a process whose memory others may not read. */
static long undumpable(char **arg)
{
	const struct call *call = call_named(arg[0]);

	return !call || prctl(PR_SET_DUMPABLE, 0) ? -1 : call->make(arg + 1);
}

static long print_landlock_abi(char **arg)
{
	long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, 1);

	(void)arg;
	return printf("%ld\n", abi < 0 ? 0 : abi);
}

static long by_number(char **arg)
{
	long word[7] = { 0 };

	for (int i = 0; i < 7 && arg[i]; i++)
		word[i] = number(arg[i]);
	return syscall(word[0], word[1], word[2], word[3], word[4], word[5], word[6]);
}

#ifdef __x86_64__
ON_PROCESS(do_kill32, syscall32(37, pid, SIGKILL, 0))

static long by_number32(char **arg)
{
	return syscall32(number(arg[0]), number(arg[1]), number(arg[2]), number(arg[3]));
}
#endif

const struct call process_calls[] = {
	{ "idle", "TAG", idle },
	{ "kill", "PID", do_kill },
	{ "kill-group", "PID", do_kill_group },
	{ "tkill", "PID", do_tkill },
	{ "tgkill", "PID", do_tgkill },
	{ "sigqueue", "PID", do_sigqueue },
	{ "pidfd-kill", "PID", do_pidfd_kill },
	{ "sigio", "PID", do_sigio },
	{ "trace", "PID", do_trace },
	{ "trace-child", "", trace_child },
	{ "limit", "PID", do_limit },
	{ "nice", "PID", do_nice },
	{ "nice-group", "PID", do_nice_group },
	{ "ionice", "PID", do_ionice },
	{ "schedule", "PID", do_schedule },
	{ "settings", "PID", print_settings },
	{ "push-input", "HIGH-BITS TEXT", push_input },
	{ "add-listener", "", add_listener },
	{ "undumpable", "CALL ARG", undumpable },
	{ "landlock-abi", "", print_landlock_abi },
	{ "syscall", "NUMBER", by_number },
#ifdef __x86_64__
	{ "kill32", "PID", do_kill32 },
	{ "syscall32", "NUMBER A B C", by_number32 },
#endif
	{ 0 },
};
