/*
 * Calls that open for writing, or make, move or remove a name. --explain watches them. And in the
 * landlock tier we make them in a linked worktree's repository: git needs to create and rename
 * files beside the config and hooks, and Landlock can't grant that and keep those read-only.
 * Everything else continues, and Landlock, which grants nothing there, judges it.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "gen/aliases.h"
#include "supervise/call.h"

enum operation { OPEN, CREAT, MKDIR, MKNOD, UNLINK, RMDIR, RENAME, LINK, SYMLINK };

static const struct shape {
	int number;
	enum operation operation;
	bool at;        /* each path follows a directory descriptor */
	bool has_flags; /* after the paths */
} shapes[] = {
	{ SYS_openat, OPEN, true, true },        { SYS_mkdirat, MKDIR, true, true },
	{ SYS_mknodat, MKNOD, true, false },     { SYS_unlinkat, UNLINK, true, true },
	{ SYS_renameat2, RENAME, true, true },   { SYS_linkat, LINK, true, true },
	{ SYS_symlinkat, SYMLINK, true, false }, { SYS_renameat, RENAME, true, false },
	{ SYS_open, OPEN, false, true },         { SYS_creat, CREAT, false, true },
	{ SYS_mkdir, MKDIR, false, true },       { SYS_mknod, MKNOD, false, false },
	{ SYS_unlink, UNLINK, false, false },    { SYS_rmdir, RMDIR, false, false },
	{ SYS_rename, RENAME, false, false },    { SYS_link, LINK, false, false },
	{ SYS_symlink, SYMLINK, false, false },
};

struct name {
	int directory;
	char path[PATH_MAX];
	const char *last;
	int parent;
};

struct request {
	enum operation operation;
	struct name names[2];
	size_t count;
	unsigned flags, mode;
};

static bool read_request(const struct call *call, const struct shape *shape,
			 struct request *request)
{
	const __u64 *next = call->arguments + (shape->operation == SYMLINK);

	request->operation = shape->operation;
	request->count = shape->operation == RENAME || shape->operation == LINK ? 2 : 1;
	for (struct name *name = request->names; name < request->names + request->count; name++) {
		name->directory = shape->at ? (int)*next++ : AT_FDCWD;
		if (call_read_text(call, *next++, name->path, sizeof name->path) || !name->path[0])
			return false;
	}
	request->flags = shape->has_flags ? (unsigned)next[0] : 0;
	request->mode = shape->operation == OPEN ? (unsigned)next[1] : request->flags;
	if (shape->operation == CREAT)
		request->flags = O_WRONLY | O_CREAT | O_TRUNC;
	if (shape->operation == RMDIR)
		request->flags = AT_REMOVEDIR;
	return true;
}

static enum attempt attempt_on(const struct request *request, size_t index)
{
	switch (request->operation) {
	case OPEN:
	case CREAT:
		if (!(request->flags & O_CREAT))
			return ATTEMPT_CHANGE;
		return request->flags & O_EXCL ? ATTEMPT_CREATE : ATTEMPT_WRITE_OR_CREATE;
	case UNLINK:
	case RMDIR:
		return ATTEMPT_REMOVE;
	case RENAME:
		return index ? ATTEMPT_REPLACE : ATTEMPT_REMOVE;
	default:
		return ATTEMPT_CREATE;
	}
}

/* Opens the name's directory, and returns its place if both it and the name may be written. */
static const struct place *open_parent(const struct call *call, struct name *name)
{
	char path[PATH_MAX + NAME_MAX + 2];
	char *slash = strrchr(path_trim(name->path), '/');

	name->last = slash ? slash + 1 : name->path;
	if (slash == name->path || strlen(name->last) > NAME_MAX || text_equal(name->last, ".") ||
	    text_equal(name->last, ".."))
		return NULL;
	if (slash)
		*slash = '\0';
	name->parent = call_open(call, name->directory, slash ? name->path : "", true);

	const struct place *place = name->parent < 0 ? NULL : call_locate(call, name->parent, path);

	if (!place || !(place->rights & MAY_WRITE))
		return NULL;
	stpcpy(stpcpy(path + strlen(path), "/"), name->last);
	/* What has a place of its own is protected, or leads to something that is. */
	return plan_lookup(call->plan, path) == place ? place : NULL;
}

static long open_for_caller(const struct call *call, const struct request *request)
{
	const struct name *name = request->names;
	OWNED int fd = openat(name->parent, name->last,
			      (int)request->flags | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC,
			      request->mode);

	if (fd < 0 || fcntl(fd, F_SETFL, request->flags))
		return -errno;
	return call_give(call, fd, -1, request->flags & O_CLOEXEC);
}

static long perform(const struct call *call, const struct request *request)
{
	const struct name *first = &request->names[0], *second = &request->names[1];

	umask((mode_t)process_field(call->thread, "status", "\nUmask:", 8));
	if (!call_is_waiting(call))
		return -ESRCH;
	switch (request->operation) {
	case OPEN:
	case CREAT:
		return open_for_caller(call, request);
	case MKDIR:
		return call_result(mkdirat(first->parent, first->last, request->mode));
	case UNLINK:
	case RMDIR:
		return call_result(unlinkat(first->parent, first->last, (int)request->flags));
	case RENAME:
		return call_result(renameat2(first->parent, first->last, second->parent,
					     second->last, request->flags));
	case LINK:
		return call_result(
			linkat(first->parent, first->last, second->parent, second->last, 0));
	default:
		return CALL_CONTINUE;
	}
}

static long broker(const struct call *call, struct request *request)
{
	bool writable = true, brokered = false;

	for (struct name *name = request->names; name < request->names + request->count; name++) {
		const struct place *place = open_parent(call, name);

		writable = writable && place;
		brokered = brokered || place_is_brokered(place);
	}

	long result = writable && brokered ? perform(call, request) : CALL_CONTINUE;

	for (size_t i = 0; i < request->count; i++)
		file_close(&request->names[i].parent);
	return result;
}

long entries_handle(const struct call *call)
{
	const struct shape *shape = shapes;
	struct request request;

	while (shape->number != call->number)
		if (++shape == shapes + COUNT(shapes))
			return CALL_NOT_MINE;
	request.names[0].parent = request.names[1].parent = -1;
	if (!read_request(call, shape, &request))
		return CALL_CONTINUE;
	for (size_t i = request.operation == LINK; i < request.count; i++)
		call_observe(call, attempt_on(&request, i), request.names[i].directory,
			     request.names[i].path);
	return call_enforces(call, PART(WRITES)) ? broker(call, &request) : CALL_CONTINUE;
}
