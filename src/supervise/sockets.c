/* Connections, where Landlock can't tell the host's Unix sockets from the session's. */
#include "supervise/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kernel.h"
#include "base/process.h"
#include "supervise/listeners.h"

enum { PATH_OFFSET = offsetof(struct sockaddr_un, sun_path), QUICK_US = 2000, TICK_US = 50000 };

static int option(int socket, int name)
{
	int value = -1;

	getsockopt(socket, SOL_SOCKET, name, &value, &(socklen_t){ sizeof value });
	return value;
}

static bool has_path(const struct address *address)
{
	return address->any.sa_family == AF_UNIX && address->length > PATH_OFFSET &&
	       address->local.sun_path[0];
}

/* Afterwards the address names the very file that was checked. */
static int check_path(const struct call *call, int type, struct address *address, int *target)
{
	char path[PATH_MAX];
	struct stat status;
	OWNED int held = -1;

	*target = call_open(call, AT_FDCWD, address->bytes + PATH_OFFSET, true);
	if (*target < 0)
		return *target;
	if (fstat(*target, &status) || !S_ISSOCK(status.st_mode))
		return -ECONNREFUSED;

	const struct place *place = call_locate(call, *target, path);
	struct address_query query = { type, .file = &status };

	if (!(place && place->rights & MAY_CONNECT) &&
	    !listeners_has(call->supervisor, &query, &held))
		return -EACCES;
	snprintf(address->local.sun_path, sizeof address->local.sun_path, "%s",
		 file_name(*target).text);
	address->length = sizeof address->local;
	return 0;
}

static int check_abstract(const struct call *call, int type, const struct address *address,
			  int *held)
{
	struct address_query query = { type, NULL, address->bytes + PATH_OFFSET,
				       address->length - PATH_OFFSET };

	list_each (name, call->plan->policy->abstract_sockets)
		if (strlen(*name) + 1 == query.length &&
		    memcmp(*name, query.name + 1, query.length - 1) == 0)
			return 0;
	if (call->plan->fence.parts & PART(LOCAL_NETWORK) || call->plan->policy->manner.any_scope)
		return 0;
	return listeners_has(call->supervisor, &query, held) ? 0 : -ECONNREFUSED;
}

/* Landlock does not judge what we do for the caller, so its TCP rules are applied here. */
static int check_port(const struct call *call, int socket, const struct address *address)
{
	int domain = option(socket, SO_DOMAIN);
	in_port_t wanted;

	if (!(call->plan->fence.tcp & NET_CONNECT_TCP) ||
	    (domain != AF_INET && domain != AF_INET6) || option(socket, SO_TYPE) != SOCK_STREAM ||
	    address->any.sa_family == AF_UNSPEC)
		return 0;
	memcpy(&wanted, address->bytes + offsetof(struct sockaddr_in, sin_port), sizeof wanted);
	list_each (port, call->plan->policy->connect_tcp)
		if (*port == ntohs(wanted))
			return 0;
	return -EACCES;
}

static void interrupt(int signal)
{
	(void)signal;
}

/* -EINTR if the connection is not settled in time. Calling again goes on waiting. */
static long connect_within(const struct call *call, int socket, const struct address *address,
			   long microseconds)
{
	const struct itimerval timer = { { 0, microseconds }, { 0, microseconds } };
	sigset_t alarm;

	sigemptyset(&alarm);
	sigaddset(&alarm, SIGALRM);
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = interrupt }, NULL);
	sigprocmask(SIG_UNBLOCK, &alarm, NULL);
	setitimer(ITIMER_REAL, &timer, NULL);

	long result = call_adopt_ids(call)
			      ? call_result(connect(socket, &address->any, address->length))
			      : -EACCES;

	setitimer(ITIMER_REAL, &(struct itimerval){ 0 }, NULL);
	sigprocmask(SIG_BLOCK, &alarm, NULL);
	call_restore_ids(call);
	return result;
}

static bool has_signal_waiting(pid_t thread)
{
	return (process_field(thread, "status", "\nSigPnd:", 16) |
		process_field(thread, "status", "\nShdPnd:", 16)) &
	       ~process_field(thread, "status", "\nSigBlk:", 16);
}

/* Waits as the caller would have: until a signal, or the socket's own timeout. */
static long connect_patiently(const struct call *call, int socket, const struct address *address)
{
	struct timeval limit = { 0 };
	long result = -EINTR;

	getsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &limit, &(socklen_t){ sizeof limit });
	for (int64_t waited = 0;
	     result == -EINTR && call_is_waiting(call) && !has_signal_waiting(call->thread);
	     waited += TICK_US) {
		if (timerisset(&limit) &&
		    (double)waited >= (double)limit.tv_sec * 1e6 + (double)limit.tv_usec)
			return address->any.sa_family == AF_UNIX ? -EAGAIN : -EINPROGRESS;
		result = connect_within(call, socket, address, TICK_US);
	}
	return result;
}

long sockets_connect(const struct call *call, int socket, struct address *address,
		     sockets_finish *finish)
{
	OWNED int held = -1;
	long result;

	if (has_path(address))
		result = check_path(call, option(socket, SO_TYPE), address, &held);
	else if (address->any.sa_family == AF_UNIX && address->length > PATH_OFFSET)
		result = check_abstract(call, option(socket, SO_TYPE), address, &held);
	else
		result = check_port(call, socket, address);
	if (result || !call_is_waiting(call))
		return result ? result : -ESRCH;
	result = connect_within(call, socket, address, QUICK_US);
	if (result != -EINTR)
		return finish(call, socket, result);

	/* A slow connection must not hold up the other callers. */
	pid_t worker = fork();

	if (worker == 0) {
		call_answer(call, finish(call, socket, connect_patiently(call, socket, address)));
		_exit(0);
	}
	return worker < 0 ? -EAGAIN : CALL_ANSWERED;
}

static long as_it_is(const struct call *call, int socket, long result)
{
	(void)call, (void)socket;
	return result;
}

static long handle_address(const struct call *call)
{
	struct address address = { (socklen_t)call->arguments[2], .bytes = { 0 } };
	int error = address.length < sizeof address.bytes
			    ? call_read(call, call->arguments[1], address.bytes, address.length)
			    : -EINVAL;

	if (!error && call->number == SYS_connect && has_path(&address))
		call_observe(call, ATTEMPT_CONNECT, AT_FDCWD, address.bytes + PATH_OFFSET);
	if (!call_enforces(call, PART(CONNECT)))
		return CALL_CONTINUE;
	if (call_enforces(call, PART(BIND)))
		return error || address.any.sa_family != AF_UNIX ? CALL_CONTINUE
								 : stand_in_replace(call, &address);

	OWNED int socket = error ? error : call_fetch(call->thread, (int)call->arguments[0]);

	return socket < 0 ? socket : sockets_connect(call, socket, &address, as_it_is);
}

/* A sequenced pair keeps message boundaries too, but can't send to any other address. */
static long make_pair(const struct call *call)
{
	int flags = (int)call->arguments[1];
	int ours[2], theirs[2];

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | (flags & SOCK_NONBLOCK), 0, ours))
		return -errno;
	for (size_t i = 0; i < 2; i++) {
		theirs[i] = call_give(call, ours[i], -1, flags & SOCK_CLOEXEC);
		close(ours[i]);
	}
	if (theirs[0] < 0 || theirs[1] < 0)
		return -EMFILE;
	return call_write(call, call->arguments[3], theirs, sizeof theirs);
}

long sockets_handle(const struct call *call)
{
	switch (call->number) {
	case SYS_connect:
	case SYS_bind:
		return handle_address(call);
	case SYS_socketpair:
		return make_pair(call);
	case SYS_socket:
		return call_enforces(call, PART(BIND)) ? stand_in_make(call) : -EACCES;
	default:
		return CALL_NOT_MINE;
	}
}
