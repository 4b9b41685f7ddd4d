/* Shared by the two ways of connecting for a caller: on its own socket, or on a stand-in's place.
 */
#ifndef SUPERVISE_SOCKETS_H
#define SUPERVISE_SOCKETS_H

#include <sys/socket.h>
#include <sys/un.h>

#include "supervise/call.h"

struct address {
	socklen_t length;
	union {
		struct sockaddr any;
		struct sockaddr_un local;
		char bytes[sizeof(struct sockaddr_storage) + 1]; /* a path always ends in a NUL */
	};
};

/* Called with the outcome, in the supervisor or in a worker that waited for the connection. */
typedef long sockets_finish(const struct call *call, int socket, long result);

/* Checks the address, and connects the socket to it. */
long sockets_connect(const struct call *call, int socket, struct address *address,
		     sockets_finish *finish);

/* stand-ins.c */
long stand_in_make(const struct call *call);
long stand_in_replace(const struct call *call, struct address *address);

#endif
