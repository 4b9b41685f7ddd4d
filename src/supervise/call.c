#include "supervise/call.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kernel.h"
#include "base/process.h"
#include "gen/aliases.h"

long call_result(long result)
{
	return result < 0 ? -errno : result;
}

void call_answer(const struct call *call, long result)
{
	struct seccomp_notif_resp response = { .id = call->id };

	if (result == CALL_CONTINUE)
		response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
	else if (result < 0)
		response.error = (int)result;
	else
		response.val = result;
	if (result != CALL_ANSWERED)
		ioctl(call->supervisor->listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

static int native_number(const struct seccomp_data *data)
{
	if (data->arch == NATIVE_ARCH)
		return data->nr;
	for (size_t i = 0; i < COUNT(call_aliases); i++)
		if (call_aliases[i].compat == data->nr)
			return call_aliases[i].native;
	return -1;
}

static long handle(const struct call *call)
{
	static long (*const handlers[])(const struct call *) = { metadata_handle, sockets_handle,
								 signals_handle, entries_handle };

	for (size_t i = 0; i < COUNT(handlers); i++) {
		long result = handlers[i](call);

		if (result != CALL_NOT_MINE)
			return result;
	}
	/* A 32-bit call that we can't read. */
	return call_enforces(call, PART(METADATA) | PART(TRUNCATION)) ? -EACCES : CALL_CONTINUE;
}

void call_serve(const struct supervisor *supervisor)
{
	struct seccomp_notif request = { 0 };

	if (ioctl(supervisor->listener, SECCOMP_IOCTL_NOTIF_RECV, &request))
		return;
	for (size_t i = 0; request.data.arch != NATIVE_ARCH && i < COUNT(request.data.args); i++)
		request.data.args[i] &= UINT32_MAX;

	const struct call call = { supervisor,
				   supervisor->plan,
				   request.id,
				   (pid_t)request.pid,
				   native_number(&request.data),
				   request.data.args };

	call_answer(&call, handle(&call));
}

bool call_is_waiting(const struct call *call)
{
	return ioctl(call->supervisor->listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &call->id) == 0;
}

static int transferred(ssize_t length, size_t size)
{
	return length == (ssize_t)size ? 0 : length < 0 && errno != EFAULT ? -EACCES : -EFAULT;
}

int call_read(const struct call *call, uint64_t address, void *buffer, size_t size)
{
	struct iovec local = { buffer, size }, remote = { (void *)address, size };

	return transferred(process_vm_readv(call->thread, &local, 1, &remote, 1, 0), size);
}

int call_write(const struct call *call, uint64_t address, const void *buffer, size_t size)
{
	struct iovec local = { (void *)buffer, size }, remote = { (void *)address, size };

	if (!call_is_waiting(call))
		return -ESRCH;
	return transferred(process_vm_writev(call->thread, &local, 1, &remote, 1, 0), size);
}

/* In aligned pieces, because the text may end just before a page that is not mapped. */
int call_read_text(const struct call *call, uint64_t address, char *buffer, size_t size)
{
	enum { PIECE = 512 };

	for (size_t done = 0, length; done < size; done += length) {
		length = PIECE - (address + done) % PIECE;
		if (length > size - done)
			length = size - done;

		int error = call_read(call, address + done, buffer + done, length);

		if (error || memchr(buffer + done, '\0', length))
			return error;
	}
	return -ENAMETOOLONG;
}

int call_fetch(pid_t thread, int fd)
{
	int leader = process_open(thread);
	OWNED int pidfd =
		leader >= 0 ? leader
			    : process_open((pid_t)process_field(thread, "status", "\nTgid:", 10));
	long copy = pidfd < 0 ? -1 : syscall(SYS_pidfd_getfd, pidfd, fd, 0);

	return copy >= 0 ? (int)copy : errno == EBADF ? -EBADF : -EACCES;
}

int call_give(const struct call *call, int fd, int number, bool close_on_exec)
{
	struct seccomp_notif_addfd gift = { call->id,
					    number < 0 ? 0 : (unsigned)SECCOMP_ADDFD_FLAG_SETFD,
					    (unsigned)fd, number < 0 ? 0 : (unsigned)number,
					    close_on_exec ? O_CLOEXEC : 0 };

	return (int)call_result(
		ioctl(call->supervisor->listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift));
}
