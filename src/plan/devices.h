#ifndef PLAN_DEVICES_H
#define PLAN_DEVICES_H

#include <stddef.h>

/* The files of a small, complete /dev. It also has the directories pts and shm. */
static const struct device {
	const char *path;
	const char *link; /* NULL for the host's own device */
} devices[] = {
	{ "/dev/fd", "/proc/self/fd" },
	{ "/dev/full", NULL },
	{ "/dev/null", NULL },
	{ "/dev/ptmx", "pts/ptmx" },
	{ "/dev/random", NULL },
	{ "/dev/stderr", "/proc/self/fd/2" },
	{ "/dev/stdin", "/proc/self/fd/0" },
	{ "/dev/stdout", "/proc/self/fd/1" },
	{ "/dev/tty", NULL },
	{ "/dev/urandom", NULL },
	{ "/dev/zero", NULL },
};

#endif
