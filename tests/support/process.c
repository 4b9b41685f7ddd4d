/* The test's descendants. It is their subreaper, and reaps them whenever it waits, as init would.
 */
#include "support/internal.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>

static struct {
	pid_t pid;
	int status;
} ended[4096];
static size_t ended_count;

void process_reap(void)
{
	int status;

	for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | __WALL)) > 0; ended_count++) {
		ended[ended_count % COUNT(ended)].pid = pid;
		ended[ended_count % COUNT(ended)].status = status;
	}
}

static int take_status(pid_t pid)
{
	process_reap();
	for (size_t i = 0; i < COUNT(ended); i++) {
		if (ended[i].pid == pid) {
			ended[i].pid = 0;
			return ended[i].status;
		}
	}
	return -1;
}

int process_wait(pid_t pid)
{
	struct pollfd exit = { .fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN };
	double end = patience_end();
	int status;

	while ((status = take_status(pid)) < 0 && (poll(&exit, 1, 50) > 0 || patience_left(end)))
		continue;
	close(exit.fd);
	return status;
}

/* 0 for a process that has ended. */
static pid_t parent_of(pid_t pid)
{
	char path[32], line[256] = "";

	snprintf(path, sizeof path, "/proc/%d/stat", pid);

	FILE *file = fopen(path, "re");

	if (!file)
		return 0;

	const char *name_end = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;

	fclose(file);
	return name_end && name_end[2] != 'Z' ? (pid_t)strtol(name_end + 3, NULL, 10) : 0;
}

bool process_alive(pid_t pid)
{
	return parent_of(pid) != 0;
}

static pid_t next_descendant(DIR *proc)
{
	for (struct dirent *entry; (entry = readdir(proc));) {
		pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);

		for (pid_t above = pid; above > 2;)
			if ((above = parent_of(above)) == getpid())
				return pid;
	}
	return 0;
}

static size_t search(const char *command_line, pid_t *found)
{
	DIR *proc = opendir("/proc");
	size_t count = 0;

	for (pid_t pid; (pid = next_descendant(proc));) {
		const char *actual = file_read(text("/proc/%d/cmdline", pid));

		if (!strncmp(actual, command_line, strlen(command_line))) {
			*found = pid;
			count++;
		}
	}
	closedir(proc);
	return count;
}

size_t process_count(const char *command_line)
{
	pid_t unused;

	return search(command_line, &unused);
}

pid_t process_find(const char *command_line)
{
	pid_t pid = 0;

	for (double end = patience_end(); !search(command_line, &pid);)
		cr_assert(patience_left(end), "no process \"%s\" appeared", command_line);
	return pid;
}

static bool has_children(void)
{
	siginfo_t info;

	process_reap();
	return !waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT | __WALL) || errno != ECHILD;
}

void process_end_all(void)
{
	for (double end = patience_end(); has_children();) {
		DIR *proc = opendir("/proc");

		for (pid_t pid; (pid = next_descendant(proc));)
			kill(pid, SIGKILL);
		closedir(proc);
		if (!patience_left(end))
			return;
	}
}
