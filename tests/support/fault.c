/*
 * fault CALL N MARK LAUNCHER [ARG]...
 *
 * Runs the launcher, and makes the Nth use of the system call by it and its children fail with EIO.
 * Counting stops when a second program is executed. The file MARK is made if there was an Nth use.
 * Exits as the launcher does, and kills what it left.
 */
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

/* Of these calls, only some uses confine. Without a program, seccomp only asks a question. */
static const struct use {
	int call;
	struct scmp_arg_cmp condition;
} uses[] = {
	{ SCMP_SYS(seccomp), { 2, SCMP_CMP_NE, 0, 0 } },
	{ SCMP_SYS(prctl), { 0, SCMP_CMP_EQ, PR_SET_NO_NEW_PRIVS, 0 } },
	{ SCMP_SYS(prctl), { 0, SCMP_CMP_EQ, PR_SET_SECCOMP, 0 } },
	{ SCMP_SYS(prctl), { 0, SCMP_CMP_EQ, PR_SET_SECUREBITS, 0 } },
	{ SCMP_SYS(prctl), { 0, SCMP_CMP_EQ, PR_CAPBSET_DROP, 0 } },
};

static void check(long result, const char *what)
{
	if (result < 0) {
		perror(what);
		exit(99);
	}
}

static void become_launcher(const char *name, char **argv)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
	int call = seccomp_syscall_resolve_name(name), rules = 0;

	for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
		if (uses[i].call == call) {
			check(seccomp_rule_add(filter, SCMP_ACT_TRACE(0), call, 1,
					       uses[i].condition),
			      name);
			rules++;
		}
	}
	if (!rules)
		check(seccomp_rule_add(filter, SCMP_ACT_TRACE(0), call, 0), name);
	check(ptrace(PTRACE_TRACEME, 0, 0, 0), "ptrace");
	raise(SIGSTOP);
	check(seccomp_load(filter), "seccomp_load");
	check(execvp(argv[0], argv), argv[0]);
}

/* The kernel skips call number -1, and returns what the result register holds. */
static void fail_call(pid_t pid)
{
	struct user_regs_struct registers;
	struct iovec all = { &registers, sizeof registers };

	check(ptrace(PTRACE_GETREGSET, pid, NT_PRSTATUS, &all), "reading registers");
#if defined __x86_64__
	registers.orig_rax = -1ULL;
	registers.rax = -(unsigned long long)EIO;
#elif defined __aarch64__
	int none = -1;

	registers.regs[0] = -(unsigned long long)EIO;
	check(ptrace(PTRACE_SETREGSET, pid, NT_ARM_SYSTEM_CALL,
		     &(struct iovec){ &none, sizeof none }),
	      "skipping the call");
#else
#error "name this architecture's registers"
#endif
	check(ptrace(PTRACE_SETREGSET, pid, NT_PRSTATUS, &all), "writing registers");
}

static int trace(pid_t launcher, long calls_left, const char *mark)
{
	int programs = 0, status;

	for (pid_t pid; (pid = waitpid(-1, &status, __WALL)) > 0;) {
		int event = status >> 16, signal = WSTOPSIG(status);

		if (pid == launcher && !WIFSTOPPED(status))
			return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
		programs += event == PTRACE_EVENT_EXEC;
		if (event == PTRACE_EVENT_SECCOMP && programs < 2 && --calls_left == 0) {
			check(close(creat(mark, 0644)), mark);
			fail_call(pid);
		}
		ptrace(PTRACE_CONT, pid, 0, event || signal == SIGSTOP ? 0 : signal);
	}
	return 99;
}

int main(int argc, char **argv)
{
	check(argc > 4 ? 0 : -1, "fault CALL N MARK LAUNCHER");

	pid_t launcher = fork();

	if (launcher == 0)
		become_launcher(argv[1], argv + 4);
	check(launcher, "fork");
	check(waitpid(launcher, NULL, 0), "waitpid");
	check(ptrace(PTRACE_SETOPTIONS, launcher, 0,
		     PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEFORK |
			     PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL),
	      "ptrace");
	ptrace(PTRACE_CONT, launcher, 0, 0);
	return trace(launcher, strtol(argv[2], NULL, 10), argv[3]);
}
