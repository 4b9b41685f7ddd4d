/* Makes paths canonical, and remembers the links that were followed on the way. */
#ifndef PLAN_RESOLVE_H
#define PLAN_RESOLVE_H

#include <sys/types.h>

#include "base/memory.h"

struct link {
	const char *path, *target;
};

struct resolved {
	const char *path;    /* after an error, the rest is appended as it was written */
	const char *reached; /* the deepest part that exists */
	int error;
	mode_t type; /* these two describe what was reached */
	uid_t owner;
	LIST(struct link) links;
};

/* The path must be absolute. */
struct resolved resolve(const char *path);

/* The same, but of a path that is plainly absent it tells only the error, and quickly. */
struct resolved resolve_present(const char *path);

#endif
