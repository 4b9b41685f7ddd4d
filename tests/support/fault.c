/*
 * fault N REPORT LAUNCHER [ARG]...
 *
 * Runs the launcher, and makes the Nth set-up call of it and its children fail with EIO. Counting
 * stops when a second program is executed. The name of the failed call goes to the file REPORT,
 * which stays empty if there were fewer than N. Exits as the launcher does, and kills what it left.
 */
#include <elf.h>
#include <errno.h>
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

static const struct step {
	const char *call;
	struct scmp_arg_cmp only_if;
} steps[] = {
	{ "unshare", { 0 } },
	{ "setns", { 0 } },
	{ "clone", { 0 } },
	{ "clone3", { 0 } },
	{ "mount", { 0 } },
	{ "umount2", { 0 } },
	{ "pivot_root", { 0 } },
	{ "chroot", { 0 } },
	{ "open_tree", { 0 } },
	{ "move_mount", { 0 } },
	{ "mount_setattr", { 0 } },
	{ "fsopen", { 0 } },
	{ "fsconfig", { 0 } },
	{ "fsmount", { 0 } },
	{ "chdir", { 0 } },
	{ "capset", { 0 } },
	{ "landlock_create_ruleset", { 0 } },
	{ "landlock_add_rule", { 0 } },
	{ "landlock_restrict_self", { 0 } },
	{ "seccomp", { 2, SCMP_CMP_NE, 0, 0 } }, /* without a program it only asks a question */
	{ "prctl", { 0, SCMP_CMP_EQ, PR_SET_NO_NEW_PRIVS, 0 } },
	{ "prctl", { 0, SCMP_CMP_EQ, PR_SET_SECCOMP, 0 } },
	{ "prctl", { 0, SCMP_CMP_EQ, PR_SET_SECUREBITS, 0 } },
	{ "prctl", { 0, SCMP_CMP_EQ, PR_CAPBSET_DROP, 0 } },
};

static void check(long result, const char *what)
{
	if (result < 0) {
		perror(what);
		exit(99);
	}
}

static void become_launcher(char **argv)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

	for (unsigned i = 0; i < sizeof steps / sizeof *steps; i++)
		check(seccomp_rule_add_array(filter, SCMP_ACT_TRACE(i),
					     seccomp_syscall_resolve_name(steps[i].call),
					     steps[i].only_if.op != 0, &steps[i].only_if),
		      steps[i].call);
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

static int trace(pid_t launcher, long calls_left, FILE *report)
{
	int programs = 0, status;

	for (pid_t pid; (pid = waitpid(-1, &status, __WALL)) > 0;) {
		int event = status >> 16, signal = WSTOPSIG(status);
		unsigned long step;

		if (pid == launcher && !WIFSTOPPED(status))
			return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
		programs += event == PTRACE_EVENT_EXEC;
		if (event == PTRACE_EVENT_SECCOMP && programs < 2 && --calls_left == 0) {
			check(ptrace(PTRACE_GETEVENTMSG, pid, 0, &step), "reading the event");
			fprintf(report, "%s\n", steps[step].call);
			fail_call(pid);
		}
		ptrace(PTRACE_CONT, pid, 0, event || signal == SIGSTOP ? 0 : signal);
	}
	return 99;
}

int main(int argc, char **argv)
{
	FILE *report = argc > 3 ? fopen(argv[2], "we") : NULL;

	check(report ? 0 : -1, "fault N REPORT LAUNCHER");

	pid_t launcher = fork();

	if (launcher == 0)
		become_launcher(argv + 3);
	check(launcher, "fork");
	check(waitpid(launcher, NULL, 0), "waitpid");
	check(ptrace(PTRACE_SETOPTIONS, launcher, 0,
		     PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEFORK |
			     PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL),
	      "ptrace");
	ptrace(PTRACE_CONT, launcher, 0, 0);

	int status = trace(launcher, strtol(argv[1], NULL, 10), report);

	fclose(report);
	return status;
}
