/*
 * Docker's default filter denies pidfd_getfd, so there we can't connect a caller's socket for it.
 * Instead no command ever holds a Unix socket that could be connected: socket() gives a stand-in,
 * half of a closed pair, and connect() or bind() swaps it for one that is connected or listening.
 * That makes it safe to let every other connect() and bind() through.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "enforce/enforce.h"
#include "supervise/sockets.h"

long stand_in_make(const struct call *call)
{
	int flags = (int)call->arguments[1];
	int type = flags & ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
	int ends[2];

	/* The filter has refused these already, unless the user allowed them. */
	if (type != SOCK_STREAM && type != SOCK_SEQPACKET)
		return call_enforces(call, PART(DATAGRAMS)) ? -EACCES : CALL_CONTINUE;
	if (socketpair(AF_UNIX, flags | SOCK_CLOEXEC, 0, ends))
		return -errno;
	close(ends[1]);

	OWNED int stand_in = ends[0];

	return call_give(call, stand_in, -1, flags & SOCK_CLOEXEC);
}

static long descriptor_flags(const struct call *call)
{
	char file[32];

	snprintf(file, sizeof file, "fdinfo/%d", (int)call->arguments[0]);
	return process_field(call->thread, file, "\nflags:", 8);
}

static int make_like_stand_in(const struct call *call)
{
	char path[64], protocol[32] = "";

	snprintf(path, sizeof path, "/proc/%d/fd/%d", call->thread, (int)call->arguments[0]);
	if (getxattr(path, "system.sockprotoname", protocol, sizeof protocol - 1) < 0)
		return -ENOTSOCK;
	if (!text_after(protocol, "UNIX"))
		return -EAFNOSUPPORT;
	return (int)call_result(socket(
		AF_UNIX,
		(text_equal(protocol, "UNIX") ? SOCK_SEQPACKET : SOCK_STREAM) | SOCK_CLOEXEC |
			(descriptor_flags(call) & O_NONBLOCK ? SOCK_NONBLOCK : 0),
		0));
}

static long swap(const struct call *call, int socket, long result)
{
	if (result == 0)
		result = call_give(call, socket, (int)call->arguments[0],
				   descriptor_flags(call) & O_CLOEXEC);
	return result < 0 ? result : 0;
}

/* The address must stay as the caller wrote it, so the kernel has to judge the path. */
static _Noreturn void bind_confined(const struct call *call, int socket,
				    const struct address *address)
{
	int directory = call_open(call, AT_FDCWD, "", true);

	umask((mode_t)process_field(call->thread, "status", "\nUmask:", 8));
	if (fchdir(directory) || !call_adopt_ids(call))
		_exit(EACCES);
	landlock_apply(call->plan, call->supervisor->ruleset);
	_exit(bind(socket, &address->any, address->length) || listen(socket, SOMAXCONN) ? errno
											: 0);
}

static long bind_and_listen(const struct call *call, int socket, const struct address *address)
{
	pid_t worker = fork();
	int status;

	if (worker == 0)
		bind_confined(call, socket, address);
	if (worker < 0 || waitpid(worker, &status, 0) < 0 || !WIFEXITED(status))
		return -EAGAIN;
	return -WEXITSTATUS(status);
}

long stand_in_replace(const struct call *call, struct address *address)
{
	OWNED int socket = make_like_stand_in(call);

	if (socket < 0)
		return socket;
	if (call->number == SYS_connect)
		return sockets_connect(call, socket, address, swap);
	return swap(call, socket, bind_and_listen(call, socket, address));
}
