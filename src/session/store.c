#include "session/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

enum { DIRECTORY = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };

int store_open_root(const char *root, bool make)
{
	int fd = open(root, DIRECTORY);
	struct stat status;

	if (fd < 0 && errno == ENOENT && !make)
		return -1;
	if (fd < 0 && errno == ENOENT && file_make_directories(root))
		fd = open(root, DIRECTORY);

	int error = errno;

	if (fd < 0 ? lstat(root, &status) == 0 : fstat(fd, &status) == 0) {
		if (S_ISLNK(status.st_mode))
			message_die(_("cannot use %s: it is a symbolic link"), root);
		if (status.st_uid != geteuid())
			message_die(
				_("cannot use %s: it belongs to another user; choose another with state-dir"),
				root);
		if (fd >= 0 && (!(status.st_mode & 077) || fchmod(fd, 0700) == 0))
			return fd;
	}
	message_die(_("cannot use %s: %s"), root, strerror(fd < 0 ? error : errno));
}

bool store_lock(int info, off_t byte, short type, bool wait)
{
	struct flock lock = { .l_type = type, .l_start = byte, .l_len = 1 };

	return fcntl(info, wait ? F_SETLKW : F_SETLK, &lock) == 0;
}

pid_t store_holder(int info, off_t byte, off_t count)
{
	struct flock lock = { .l_type = F_WRLCK, .l_start = byte, .l_len = count };

	return fcntl(info, F_GETLK, &lock) || lock.l_type == F_UNLCK ? -1 : lock.l_pid;
}

/* A command may have taken away its own access to its tmp, and the umask may have. */
static bool make_directory(int parent, const char *name)
{
	struct stat status;

	if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) &&
	    ((mkdirat(parent, name, 0700) && errno != EEXIST) ||
	     fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW)))
		return false;
	errno = ENOTDIR;
	return S_ISDIR(status.st_mode) &&
	       ((status.st_mode & 0700) == 0700 || fchmodat(parent, name, 0700, 0) == 0);
}

static bool check_identity(int info, const struct stat *status, const struct entry *entry)
{
	enum { FRESH_SECONDS = 5 };
	char *found = memory_alloc(entry->identity_length + 1);
	ssize_t length = pread(info, found, entry->identity_length + 1, 0);

	if (length < 0)
		return false;
	if ((size_t)length > entry->identity_length ||
	    memcmp(found, entry->identity, (size_t)length) != 0)
		message_die(_("%s belongs to another session; choose another session name"),
			    entry->path);
	errno = ENOSPC;
	if ((size_t)length < entry->identity_length)
		return pwrite(info, entry->identity, entry->identity_length, 0) ==
		       (ssize_t)entry->identity_length;
	return time(NULL) - status->st_mtime < FRESH_SECONDS || futimens(info, NULL) == 0;
}

/* ENOENT means that the entry was removed while we were entering. */
static int try_enter(int root, const struct entry *entry)
{
	const char *name = path_name(entry->path);
	OWNED int directory = make_directory(root, name) ? openat(root, name, DIRECTORY) : -1;
	int info = directory < 0 ? -1
				 : openat(directory, STORE_INFO,
					  O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
	struct stat status;
	bool ready =
		info >= 0 && store_lock(info, LOCK_USE, F_RDLCK, true) && fstat(info, &status) == 0;

	if (ready && !status.st_nlink) {
		errno = ENOENT;
		ready = false;
	}
	ready = ready && check_identity(info, &status, entry);
	list_each (inner, entry->directories)
		ready = ready && make_directory(directory, *inner);
	if (!ready)
		file_close(&info);
	return ready ? info : -1;
}

int store_enter(int root, const struct entry *entry)
{
	enum { TRIES = 100 };

	for (int tries = 0; tries < TRIES; tries++) {
		int info = try_enter(root, entry);

		if (info >= 0)
			return info;
		if (errno != ENOENT)
			break;
	}
	message_die(_("cannot use %s: %s"), entry->path, strerror(errno));
}

void store_make_private(const char *path)
{
	int fd = make_directory(AT_FDCWD, path) ? open(path, DIRECTORY) : -1;

	if (fd < 0 || flock(fd, LOCK_SH))
		message_die(_("cannot make %s: %m"), path);
}

/* Whole or not at all: other launches may be writing it, and their commands reading it. */
static bool write_text(int directory, const char *name, const char *text)
{
	const char *draft = memory_format(".sheepfold-%d", getpid());

	unlinkat(directory, draft, 0);

	OWNED int fd = openat(directory, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	return fd >= 0 && write(fd, text, strlen(text)) == (ssize_t)strlen(text) &&
	       renameat(directory, draft, directory, name) == 0;
}

void store_place(const struct fixture *fixture)
{
	const char *name = path_name(fixture->name);
	OWNED int top = file_open_exact(fixture->directory);
	OWNED int directory = top < 0 ? -1 : file_open_parent(top, fixture->name);

	if (directory >= 0 && fixture->link)
		file_make_link(directory, name, fixture->link);
	else if (directory >= 0)
		write_text(directory, name, fixture->text);
}
