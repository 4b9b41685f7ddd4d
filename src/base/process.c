#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

void process_await(int *word)
{
	for (int value; (value = __atomic_load_n(word, __ATOMIC_ACQUIRE));)
		syscall(SYS_futex, word, FUTEX_WAIT, value, NULL);
}

void process_release(int *word)
{
	__atomic_store_n(word, 0, __ATOMIC_RELEASE);
	syscall(SYS_futex, word, FUTEX_WAKE, 1);
}

/* AddressSanitizer never sees the child's frames return, so their marks are wiped by hand. */
__attribute__((no_sanitize("address"))) pid_t process_spawn(int (*function)(void *), void *argument,
							    int flags, void (*meanwhile)(void *))
{
	extern void __asan_unpoison_memory_region(const volatile void *, size_t)
		__attribute__((weak));
	_Alignas(16) char stack[256 * 1024];
	int borrowed = 1;
	pid_t pid = clone(function, stack + sizeof stack,
			  CLONE_VM | CLONE_CHILD_CLEARTID | SIGCHLD | flags |
				  (meanwhile ? 0 : CLONE_VFORK),
			  argument, NULL, NULL, &borrowed);

	if (pid > 0 && meanwhile) {
		meanwhile(argument);
		process_await(&borrowed);
	}
	if (__asan_unpoison_memory_region)
		__asan_unpoison_memory_region(stack, sizeof stack);
	return pid;
}

struct detached {
	int (*function)(void *);
	void *argument;
	int flags;
	pid_t pid;
	int error;
};

static int fork_and_leave(void *argument)
{
	struct detached *job = argument;
	pid_t pid = (pid_t)syscall(SYS_clone, job->flags | SIGCHLD, 0, 0, 0, 0);

	if (pid == 0) {
		setsid();
		_exit(job->function(job->argument));
	}
	job->error = errno;
	job->pid = pid;
	return 0;
}

pid_t process_detach(int (*function)(void *), void *argument, int flags)
{
	struct detached job = { function, argument, flags, .pid = -1, .error = ECHILD };
	pid_t middle = process_spawn(fork_and_leave, &job, 0, NULL);

	if (middle < 0)
		return -1;
	waitpid(middle, NULL, 0);
	errno = job.error;
	return job.pid;
}

void process_rename(const char *title)
{
	/* The arguments lie in one block, which ends where the environment starts. */
	char *start = program_invocation_name;
	char chunk[4096];
	size_t size = 0;
	OWNED int fd = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);

	for (ssize_t got; fd >= 0 && (got = read(fd, chunk, sizeof chunk)) > 0;)
		size += (size_t)got;
	if (size) {
		memset(start, 0, size);
		memcpy(start, title, strnlen(title, size - 1));
	}
	prctl(PR_SET_NAME, "sheepfold");
}

void process_close_except(int first, int second)
{
	const int kept[] = { first < second ? first : second, first < second ? second : first };
	unsigned next = 0;

	for (size_t i = 0; i < 2; i++) {
		if (kept[i] > (int)next)
			syscall(SYS_close_range, next, kept[i] - 1, 0);
		if (kept[i] >= 0)
			next = (unsigned)kept[i] + 1;
	}
	syscall(SYS_close_range, next, ~0U, 0);
}

int process_open(pid_t pid)
{
	return (int)syscall(SYS_pidfd_open, pid, 0);
}

bool process_signal(int pidfd, int signal)
{
	return syscall(SYS_pidfd_send_signal, pidfd, signal, NULL, 0) == 0;
}

bool process_has_ended(int pidfd, int milliseconds)
{
	struct pollfd watched = { .fd = pidfd, .events = POLLIN };

	return poll(&watched, 1, milliseconds) > 0;
}

/* The kernel escapes newlines in a process's name, so no label can be forged. */
long process_field(pid_t pid, const char *file, const char *label, int base)
{
	char path[64];
	char text[4096];

	snprintf(path, sizeof path, "/proc/%d/%s", pid, file);
	const char *found = file_read_start(path, text, sizeof text) ? strstr(text, label) : NULL;
	return found ? (long)strtoul(found + strlen(label), NULL, base) : -1;
}

bool process_has_ancestor(pid_t pid, process_test *test, const void *context)
{
	while ((pid = (pid_t)process_field(pid, "status", "\nPPid:", 10)) > 0)
		if (test(pid, context))
			return true;
	return false;
}

static bool is(pid_t pid, const void *other)
{
	return pid == *(const pid_t *)other;
}

struct search {
	process_test *test;
	const void *context;
	int signal;
	bool found;
};

static void test_entry(int directory, const char *name, unsigned char type, void *context)
{
	struct search *search = context;
	pid_t pid = (pid_t)strtol(name, NULL, 10);

	(void)directory, (void)type;
	if (pid > 0 && !search->found)
		search->found = search->test(pid, search->context);
}

/* The descriptor comes first, so that a number that is reused after the test is not hit. */
static void signal_entry(int directory, const char *name, unsigned char type, void *context)
{
	struct search *search = context;
	pid_t pid = (pid_t)strtol(name, NULL, 10);
	OWNED int pidfd = pid > 0 ? process_open(pid) : -1;

	(void)directory, (void)type;
	if (pidfd >= 0 && search->test(pid, search->context))
		search->found |= process_signal(pidfd, search->signal);
}

static bool search_all(file_visitor *visit, struct search search)
{
	OWNED int proc = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	file_each(proc, visit, &search);
	return search.found;
}

bool process_any(process_test *test, const void *context)
{
	return search_all(test_entry, (struct search){ .test = test, .context = context });
}

bool process_signal_all(int signal, process_test *test, const void *context)
{
	return search_all(signal_entry, (struct search){ test, context, signal, false });
}

static bool descends(pid_t pid, const void *root)
{
	return process_has_ancestor(pid, is, root);
}

bool process_signal_descendants(int signal, pid_t root)
{
	return process_signal_all(signal, descends, &root);
}
