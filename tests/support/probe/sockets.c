/* Socket calls. An ADDRESS is a path, @ABSTRACT, or :PORT on loopback. */
#include "support/address.h"
#include "support/probe/probe.h"

static long connect_as(const char *name, int type, int protocol)
{
	struct address address = address_parse(name);
	int fd = socket(address.any.sa_family, type, protocol);

	return fd < 0 || connect(fd, &address.any, address.size) ? -1 : fd;
}

static long do_connect(char **arg)
{
	return connect_as(arg[0], SOCK_STREAM, 0);
}

static long connect_seqpacket(char **arg)
{
	return connect_as(arg[0], SOCK_SEQPACKET, 0);
}

static long connect_mptcp(char **arg)
{
	return connect_as(arg[0], SOCK_STREAM, IPPROTO_MPTCP);
}

static long connect_and_send(char **arg)
{
	long fd = connect_as(arg[0], SOCK_DGRAM, 0);

	return fd < 0 ? -1 : write((int)fd, "x", 1);
}

static long fetch(char **arg)
{
	long fd = do_connect(arg);
	char reply[64] = "";

	return fd < 0 || read((int)fd, reply, sizeof reply - 1) < 0 ? -1 : fputs(reply, stdout);
}

static long send_to(char **arg)
{
	struct address address = address_parse(arg[0]);
	int fd = socket(address.any.sa_family, SOCK_DGRAM, 0);

	return fd < 0 ? -1 : sendto(fd, "x", 1, 0, &address.any, address.size);
}

/* One end of a datagram pair can send to any address: by `sendto`, `sendmsg` or `sendmmsg`. */
static long send_from_pair(char **arg)
{
	struct address address = address_parse(arg[1]);
	struct iovec byte = { "x", 1 };
	struct mmsghdr message = { .msg_hdr = { .msg_name = &address.any,
						.msg_namelen = address.size,
						.msg_iov = &byte,
						.msg_iovlen = 1 } };
	int pair[2];

	if (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair))
		return -1;
	if (!strcmp(arg[0], "sendmsg"))
		return sendmsg(pair[0], &message.msg_hdr, 0);
	if (!strcmp(arg[0], "sendmmsg"))
		return sendmmsg(pair[0], &message, 1, 0);
	return sendto(pair[0], "x", 1, 0, &address.any, address.size);
}

static long use_pairs(char **arg)
{
	static const int types[] = { SOCK_STREAM, SOCK_DGRAM, SOCK_SEQPACKET };
	int pair[2];
	char byte;

	(void)arg;
	for (size_t i = 0; i < sizeof types / sizeof *types; i++)
		if (socketpair(AF_UNIX, types[i], 0, pair) || send(pair[0], "x", 1, 0) != 1 ||
		    recv(pair[1], &byte, 1, 0) != 1)
			return -1;
	return 0;
}

static long do_listen(char **arg)
{
	struct address address = address_parse(arg[0]);
	int fd = socket(address.any.sa_family, SOCK_STREAM, 0);

	return fd < 0 || bind(fd, &address.any, address.size) || listen(fd, 128) ? -1 : fd;
}

/* Answers "hello" for ever. The file READY appears with the address, its port filled in. */
static long serve(char **arg)
{
	int server = (int)do_listen(arg);
	char draft[4096];

	snprintf(draft, sizeof draft, "%s.new", arg[1]);

	int ready = server < 0 ? -1 : creat(draft, 0644);

	if (ready < 0)
		return -1;
	if (*arg[0] == ':')
		dprintf(ready, ":%d\n", address_port(server));
	else
		dprintf(ready, "%s\n", arg[0]);
	if (close(ready) || rename(draft, arg[1]))
		return -1;
	for (int peer; (peer = accept(server, NULL, NULL)) >= 0; close(peer))
		send(peer, "hello\n", 6, MSG_NOSIGNAL);
	return -1;
}

#ifdef __x86_64__
static long connect_by_socketcall(char **arg)
{
	struct address address = address_parse(arg[0]);
	const uint32_t arguments[] = { (uint32_t)socket(address.any.sa_family, SOCK_STREAM, 0),
				       (uint32_t)low_copy(&address, sizeof address), address.size };

	return syscall32(102, 3, low_copy(arguments, sizeof arguments), 0);
}
#endif

const struct call socket_calls[] = {
	{ "connect", "ADDRESS", do_connect },
	{ "connect-seqpacket", "ADDRESS", connect_seqpacket },
	{ "connect-mptcp", "ADDRESS", connect_mptcp },
	{ "connect-datagram", "ADDRESS", connect_and_send },
	{ "fetch", "ADDRESS", fetch },
	{ "send", "ADDRESS", send_to },
	{ "send-from-pair", "CALL ADDRESS", send_from_pair },
	{ "socketpairs", "", use_pairs },
	{ "listen", "ADDRESS", do_listen },
	{ "serve", "ADDRESS READY", serve },
#ifdef __x86_64__
	{ "connect32", "ADDRESS", connect_by_socketcall },
#endif
	{ 0 },
};
