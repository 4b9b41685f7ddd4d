/* Changes to a file that Landlock doesn't see: mode, owner, times, attributes and, on ABI 2, size.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kernel.h"
#include "base/text.h"
#include "gen/aliases.h"
#include "supervise/call.h"

enum change {
	MODE,
	OWNER,
	SECONDS,
	MICROSECONDS,
	NANOSECONDS,
	SET_XATTR,
	REMOVE_XATTR,
	SIZE,
	FLAGS
};

/* How a call names its file. The arguments that say what to change follow directly. */
enum naming { BY_PATH, BY_LINK, BY_FD, BY_FD_AND_PATH };

static const struct shape {
	int number;
	enum change change;
	enum naming naming;
	int flags; /* the index of its AT_ flags, or 0 */
} shapes[] = {
	{ SYS_fchmod, MODE, BY_FD, 0 },
	{ SYS_fchmodat, MODE, BY_FD_AND_PATH, 0 },
	{ SYS_fchmodat2, MODE, BY_FD_AND_PATH, 3 },
	{ SYS_fchown, OWNER, BY_FD, 0 },
	{ SYS_fchownat, OWNER, BY_FD_AND_PATH, 4 },
	{ SYS_utimensat, NANOSECONDS, BY_FD_AND_PATH, 3 },
	{ SYS_setxattr, SET_XATTR, BY_PATH, 0 },
	{ SYS_lsetxattr, SET_XATTR, BY_LINK, 0 },
	{ SYS_fsetxattr, SET_XATTR, BY_FD, 0 },
	{ SYS_removexattr, REMOVE_XATTR, BY_PATH, 0 },
	{ SYS_lremovexattr, REMOVE_XATTR, BY_LINK, 0 },
	{ SYS_fremovexattr, REMOVE_XATTR, BY_FD, 0 },
	{ SYS_truncate, SIZE, BY_PATH, 0 },
	{ SYS_ioctl, FLAGS, BY_FD, 0 },
	{ SYS_chmod, MODE, BY_PATH, 0 },
	{ SYS_chown, OWNER, BY_PATH, 0 },
	{ SYS_lchown, OWNER, BY_LINK, 0 },
#ifdef SYS_utime
	{ SYS_utime, SECONDS, BY_PATH, 0 },
	{ SYS_utimes, MICROSECONDS, BY_PATH, 0 },
	{ SYS_futimesat, MICROSECONDS, BY_FD_AND_PATH, 0 },
#endif
};

/* Our one copy of the call. */
struct request {
	enum change change;
	const __u64 *values;
	int directory;
	bool follow;
	char path[PATH_MAX];
	char name[XATTR_NAME_MAX + 1];
	union {
		char bytes[XATTR_SIZE_MAX];
		long seconds[2];
		struct timeval micro[2];
		struct timespec nano[2];
	} data;
};

static bool is_time(enum change change)
{
	return change == SECONDS || change == MICROSECONDS || change == NANOSECONDS;
}

static int read_target(const struct call *call, const struct shape *shape, struct request *request)
{
	bool has_fd = shape->naming == BY_FD || shape->naming == BY_FD_AND_PATH;
	uint64_t address = call->arguments[has_fd];
	unsigned flags = shape->flags ? (unsigned)call->arguments[shape->flags] : 0;

	request->change = shape->change;
	request->values = call->arguments + 1 + (shape->naming == BY_FD_AND_PATH);
	request->directory = has_fd ? (int)call->arguments[0] : AT_FDCWD;
	request->follow = shape->naming != BY_LINK && !(flags & AT_SYMLINK_NOFOLLOW);
	request->path[0] = '\0';
	if (flags & ~(unsigned)(AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH))
		return -EINVAL;
	/* futimens is utimensat with no path. */
	if (shape->naming == BY_FD || (has_fd && !address && is_time(shape->change)))
		return request->directory < 0 ? -EBADF : 0;

	int error = call_read_text(call, address, request->path, sizeof request->path);

	return error ? error : request->path[0] || flags & AT_EMPTY_PATH ? 0 : -ENOENT;
}

static int read_values(const struct call *call, struct request *request)
{
	const __u64 *values = request->values;
	size_t size = request->change == SECONDS ? sizeof request->data.seconds
						 : sizeof request->data.nano;

	if (is_time(request->change))
		return values[0] ? call_read(call, values[0], &request->data, size) : 0;
	if (request->change == FLAGS)
		return call_read(call, values[1], &request->data,
				 (unsigned)values[0] == FS_IOC_SETFLAGS ? sizeof(int)
									: sizeof(struct fsxattr));
	if (request->change != SET_XATTR && request->change != REMOVE_XATTR)
		return 0;

	int error = call_read_text(call, values[0], request->name, sizeof request->name);

	if (error || request->change == REMOVE_XATTR)
		return error == -ENAMETOOLONG ? -ERANGE : error;
	return values[2] > XATTR_SIZE_MAX ? -E2BIG
					  : call_read(call, values[1], &request->data, values[2]);
}

static bool may_change(const struct call *call, const struct request *request, int fd,
		       const struct stat *status)
{
	char path[PATH_MAX];

	/* Left so if the name can't be read, which then counts as outside. */
	path[0] = '/';

	const struct place *place = call_locate(call, fd, path);

	/* A pipe, a socket or a deleted file is nowhere. */
	if (!status->st_nlink || path[0] != '/')
		return true;
	if (!place || !(place->rights & MAY_WRITE))
		return false;
	/* Devices are granted for their data. `touch /dev/null` does no more than a write. */
	if (S_ISCHR(status->st_mode) || S_ISBLK(status->st_mode))
		return is_time(request->change) && !request->values[0];
	return !text_equal(path, "/dev/shm") && !text_equal(path, "/dev/pts");
}

static int set_flags(const struct request *request, int fd, mode_t mode)
{
	errno = ENOTTY;

	OWNED int opened = S_ISREG(mode) || S_ISDIR(mode)
				   ? open(file_name(fd).text, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
				   : -1;

	return opened < 0 ? -1 : ioctl(opened, (unsigned)request->values[0], &request->data);
}

static int apply(const struct request *request, int fd, mode_t mode)
{
	const __u64 *values = request->values;
	const long *seconds = request->data.seconds;

	switch (request->change) {
	case MODE:
		errno = EOPNOTSUPP;
		return S_ISLNK(mode) ? -1 : chmod(file_name(fd).text, (mode_t)values[0]);
	case OWNER:
		return fchownat(fd, "", (uid_t)values[0], (gid_t)values[1], AT_EMPTY_PATH);
	case SECONDS:
		return utimes(file_name(fd).text,
			      values[0] ? (struct timeval[]){ { seconds[0], 0 }, { seconds[1], 0 } }
					: NULL);
	case MICROSECONDS:
		return utimes(file_name(fd).text, values[0] ? request->data.micro : NULL);
	case NANOSECONDS:
		return utimensat(fd, "", values[0] ? request->data.nano : NULL, AT_EMPTY_PATH);
	case SET_XATTR:
		return setxattr(file_name(fd).text, request->name, &request->data, values[2],
				(int)values[3]);
	case REMOVE_XATTR:
		return removexattr(file_name(fd).text, request->name);
	case SIZE:
		return truncate(file_name(fd).text, (off_t)values[0]);
	case FLAGS:
		break;
	}
	return set_flags(request, fd, mode);
}

static long perform(const struct call *call, struct request *request)
{
	struct stat status;
	int error = read_values(call, request);
	OWNED int fd =
		error ? error : call_open(call, request->directory, request->path, request->follow);

	if (fd < 0)
		return fd;
	if (fstat(fd, &status) || !may_change(call, request, fd, &status) || !call_is_waiting(call))
		return -EACCES;

	long result =
		call_adopt_ids(call) ? call_result(apply(request, fd, status.st_mode)) : -EACCES;

	call_restore_ids(call);
	return result;
}

long metadata_handle(const struct call *call)
{
	const struct shape *shape = shapes;
	struct request request;

	while (shape->number != call->number)
		if (++shape == shapes + COUNT(shapes))
			return CALL_NOT_MINE;

	bool enforced = call_enforces(call, shape->change == SIZE ? PART(TRUNCATION) | PART(WRITES)
								  : PART(METADATA));
	int error = read_target(call, shape, &request);

	if (!error)
		call_observe(call, ATTEMPT_CHANGE, request.directory, request.path);
	if (!enforced)
		return CALL_CONTINUE;
	return error ? error : perform(call, &request);
}
