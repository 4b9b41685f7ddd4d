/* What planning needs to know about this machine and this process, as plain data. */
#ifndef PLAN_HOST_H
#define PLAN_HOST_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/message.h"

struct inherited {
	int fd;
	mode_t type;
	bool readable, writable;
};

struct host {
	int abi;     /* Landlock's; 0 without it */
	int blocked; /* the error that setting up namespaces gave, or 0 */
	uid_t uid;
	gid_t gid;
	bool capable;          /* holds some capability */
	bool is_admin;         /* is root, and needs no user namespace */
	bool can_listen;       /* a seccomp supervisor can be installed */
	bool can_inspect;      /* Yama lets a process read its descendants */
	bool can_fetch;        /* pidfd_getfd is not filtered out */
	const char *directory; /* NULL if it has been deleted */
	const char *launcher;
	const char *terminal; /* NULL unless stdio is on one */
	const char *nonce;
	LIST(struct inherited) inherited;
};

failure host_probe(struct host *host);

/* The can_ fields. Most launches don't need them. */
void host_probe_supervision(struct host *host);

#endif
