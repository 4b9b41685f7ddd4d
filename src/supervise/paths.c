/* Finds the files that a caller names, and where they lie in the plan. */
#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "supervise/call.h"

static int borrow_descriptor(const struct call *call, int fd)
{
	struct shortcuts *shortcuts = call->supervisor->shortcuts;

	if (shortcuts->thread != call->thread) {
		file_close(&shortcuts->pidfd);
		shortcuts->pidfd = process_open(shortcuts->thread = call->thread);
	}
	return (int)syscall(SYS_pidfd_getfd, shortcuts->pidfd, fd, 0);
}

/* Borrowing is quicker, but fails for a later thread, a reused number, or under Docker. */
static int open_descriptor(const struct call *call, int fd)
{
	int borrowed = fd >= 0 && call->plan->host->can_fetch ? borrow_descriptor(call, fd) : -1;
	char name[64];

	if (borrowed >= 0)
		return borrowed;

	if (fd == AT_FDCWD)
		snprintf(name, sizeof name, "/proc/%d/cwd", call->thread);
	else
		snprintf(name, sizeof name, "/proc/%d/fd/%d", call->thread, fd);

	int opened = open(name, O_PATH | O_CLOEXEC);

	return opened >= 0 ? opened : errno == ENOENT ? -EBADF : -EACCES;
}

/* "self" would be the supervisor. glibc's lchmod goes this way, for one. */
static const char *own_descriptor(const char *path, int *fd)
{
	static const char *const prefixes[] = { "/proc/self/fd/", "/proc/thread-self/fd/",
						"/dev/fd/" };
	static const char *const streams[] = { "/dev/stdin", "/dev/stdout", "/dev/stderr" };

	const char *here = text_after(path, "/proc/self/cwd");

	if (here && (!*here || *here == '/')) {
		*fd = AT_FDCWD;
		return here + strspn(here, "/");
	}
	for (int i = 0; i < (int)COUNT(prefixes); i++) {
		const char *number = text_after(path, prefixes[i]);
		char *rest;

		if (text_equal(path, streams[i])) {
			*fd = i;
			return "";
		}
		if (number && *number >= '0' && *number <= '9') {
			*fd = (int)strtol(number, &rest, 10);
			return rest + strspn(rest, "/");
		}
	}
	return NULL;
}

/* No other link in /proc is followed: through one, a path could enter another mount namespace. */
int call_open(const struct call *call, int directory, const char *path, bool follow)
{
	struct open_how how = { .flags = O_PATH | O_CLOEXEC | (follow ? 0 : O_NOFOLLOW),
				.resolve = RESOLVE_NO_MAGICLINKS };
	const char *rest = own_descriptor(path, &directory);

	if (rest)
		path = rest;
	if (!*path)
		return open_descriptor(call, directory);

	OWNED int base = *path == '/' ? AT_FDCWD : open_descriptor(call, directory);

	if (base < 0 && *path != '/')
		return base;
	return (int)call_result(syscall(SYS_openat2, base, path, &how, sizeof how));
}

static bool is_seen_as(int fd, const char *path)
{
	OWNED int named = file_open_exact(path);
	struct stat ours, theirs;

	return named >= 0 && fstat(fd, &ours) == 0 && fstat(named, &theirs) == 0 &&
	       ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

const struct place *call_locate(const struct call *call, int fd, char *path)
{
	char number[16];

	snprintf(number, sizeof number, "%d", fd);
	if (!file_read_link(call->supervisor->shortcuts->own_descriptors, number, path) ||
	    *path != '/')
		return NULL;
	/* An inherited file has its name from the host, where /tmp is another directory. */
	if (plan_has_namespaces(call->plan) && !is_seen_as(fd, path))
		return NULL;
	return plan_lookup(call->plan, path);
}

/* Whether the file, or else the directory that would hold it, allows what is attempted. */
static bool is_allowed(const struct call *call, enum attempt attempt, char *path)
{
	char found[PATH_MAX];
	char *slash = strrchr(path, '/');
	OWNED int file = call_open(call, AT_FDCWD, path, attempt != ATTEMPT_REMOVE);

	*slash = '\0';

	OWNED int parent = file >= 0 ? -1 : call_open(call, AT_FDCWD, *path ? path : "/", true);
	const struct place *place = call_locate(call, file >= 0 ? file : parent, found);

	*slash = '/';
	if (!place)
		return file >= 0;
	if (file < 0 && (attempt == ATTEMPT_CONNECT || parent < 0))
		return false;
	return place->rights & (attempt == ATTEMPT_CONNECT ? MAY_CONNECT : MAY_WRITE);
}

/* The launcher decides what to say: unlike us, it sees what the host has at that path. */
void call_observe(const struct call *call, enum attempt attempt, int directory, const char *path)
{
	char whole[2 * PATH_MAX] = "";

	if (!call->plan->policy->explain)
		return;
	if (*path != '/') {
		OWNED int base = open_descriptor(call, directory);

		if (base < 0 || !file_read_link(AT_FDCWD, file_name(base).text, whole) ||
		    *whole != '/')
			return;
	}

	size_t length = strlen(whole);

	snprintf(whole + length, sizeof whole - length, "%s%s", length && *path ? "/" : "", path);
	if (!is_allowed(call, attempt, path_trim(whole)))
		channel_send(call->supervisor->channel, EVENT_ATTEMPT, (int)attempt, false, whole);
}
