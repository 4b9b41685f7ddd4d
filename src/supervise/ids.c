/* landrun leaves root its capabilities, so a caller may since have become another user. */
#include <errno.h>
#include <grp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "supervise/call.h"

enum { MAX_GROUPS = 512 };

static bool may_differ(const struct call *call)
{
	return call->plan->policy->manner.bare && call->plan->host->uid == 0 &&
	       call->plan->host->capable;
}

/* The numbers on one line of /proc/PID/status. */
static size_t read_ids(const char *status, const char *label, unsigned *ids, size_t room)
{
	const char *text = strstr(status, label);
	size_t count = 0;

	for (char *end = text ? strchr(text, ':') + 1 : NULL; end && count < room; count++) {
		end += strspn(end, " \t");
		if (*end < '0' || *end > '9')
			break;
		ids[count] = (unsigned)strtoul(end, &end, 10);
	}
	return count;
}

bool call_adopt_ids(const struct call *call)
{
	char path[32], status[8192];
	unsigned uids[2], gids[2], groups[MAX_GROUPS];

	if (!may_differ(call))
		return true;
	snprintf(path, sizeof path, "/proc/%d/status", call->thread);
	if (!file_read_start(path, status, sizeof status) ||
	    read_ids(status, "\nUid:", uids, 2) != 2 || read_ids(status, "\nGid:", gids, 2) != 2)
		return false;
	if (uids[1] == 0)
		return true;
	return setgroups(read_ids(status, "\nGroups:", groups, MAX_GROUPS), groups) == 0 &&
	       setegid(gids[1]) == 0 && seteuid(uids[1]) == 0;
}

void call_restore_ids(const struct call *call)
{
	int saved = errno;

	if (may_differ(call) && (seteuid(0) || setegid(call->plan->host->gid)))
		_exit(STATUS_FATAL);
	errno = saved;
}
