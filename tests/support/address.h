/* Socket addresses as the tests write them: PATH, @ABSTRACT, or :PORT on loopback. */
#ifndef TESTS_ADDRESS_H
#define TESTS_ADDRESS_H

#include <netinet/in.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

struct address {
	union {
		struct sockaddr any;
		struct sockaddr_un local;
		struct sockaddr_in ip;
	};
	socklen_t size;
};

static inline struct address address_parse(const char *name)
{
	struct address address = { .local.sun_family = AF_UNIX };
	size_t length = strlen(name);

	if (*name == ':') {
		address.ip.sin_family = AF_INET;
		address.ip.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
		address.ip.sin_port = htons((uint16_t)strtol(name + 1, NULL, 10));
		address.size = sizeof address.ip;
		return address;
	}
	if (length >= sizeof address.local.sun_path)
		abort();
	memcpy(address.local.sun_path, name, length);
	if (*name == '@')
		address.local.sun_path[0] = '\0';
	address.size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);
	return address;
}

/* The port that an IP socket is bound to. */
static inline int address_port(int socket)
{
	struct address address = { .size = sizeof address.ip };

	return getsockname(socket, &address.any, &address.size) ? -1 : ntohs(address.ip.sin_port);
}

#endif
