/* Whether a Unix socket's address is one that a process of the session is serving. */
#ifndef SUPERVISE_LISTENERS_H
#define SUPERVISE_LISTENERS_H

#include <sys/stat.h>

#include "supervise/call.h"

struct address_query {
	int type;
	const struct stat *file; /* for a path */
	const char *name;        /* else an abstract name, with its leading NUL */
	size_t length;
};

/* `held` gets a copy of the socket where that is possible, so that it keeps its name meanwhile. */
bool listeners_has(const struct supervisor *supervisor, const struct address_query *query,
		   int *held);

#endif
