#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

void file_close(const int *fd)
{
	int saved = errno;

	if (*fd >= 0)
		close(*fd);
	errno = saved;
}

void file_reserve_stdio(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/", O_PATH | O_CLOEXEC) != fd)
			return;
}

/* Under Landlock ABI 2 our own filter denies openat2, and a nested launcher meets that. */
static int open_and_compare(const char *path)
{
	char found[PATH_MAX];
	int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);

	if (fd >= 0 && file_read_link(AT_FDCWD, file_name(fd).text, found) &&
	    text_equal(found, path))
		return fd;
	file_close(&fd);
	errno = ELOOP;
	return -1;
}

int file_open_exact(const char *path)
{
	struct open_how how = { .flags = O_PATH | O_NOFOLLOW | O_CLOEXEC,
				.resolve = RESOLVE_NO_SYMLINKS };
	int fd = (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how);

	return fd < 0 && errno == ENOSYS ? open_and_compare(path) : fd;
}

int file_open_parent(int directory, const char *path)
{
	const int flags = O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
	const char *slash = strchr(path, '/');

	if (!slash)
		return openat(directory, ".", flags);

	const char *name = memory_copy(path, (size_t)(slash - path));
	char target[PATH_MAX];

	if (file_read_link(directory, name, target))
		unlinkat(directory, name, 0);
	if (mkdirat(directory, name, 0755) && errno != EEXIST)
		return -1;
	OWNED int next = openat(directory, name, flags);
	return next < 0 ? -1 : file_open_parent(next, slash + 1);
}

bool file_make_directories(const char *path)
{
	if (mkdir(path, 0700) == 0 || errno == EEXIST)
		return true;
	return errno == ENOENT && file_make_directories(path_parent(path)) &&
	       (mkdir(path, 0700) == 0 || errno == EEXIST);
}

bool file_make_link(int directory, const char *name, const char *target)
{
	char present[PATH_MAX];

	if (symlinkat(target, directory, name) == 0)
		return true;
	if (errno != EEXIST)
		return false;
	bool is_link = file_read_link(directory, name, present);
	if (is_link && text_equal(present, target))
		return true;
	unlinkat(directory, name, is_link ? 0 : AT_REMOVEDIR);
	return symlinkat(target, directory, name) == 0 || errno == EEXIST;
}

char *file_read_all(int fd, size_t limit, size_t *length)
{
	size_t room = 1024;
	char *text = memory_alloc(room + 1);

	for (*length = 0; *length <= limit;) {
		ssize_t got = read(fd, text + *length, room - *length);

		if (got <= 0)
			return got ? NULL : text;
		*length += (size_t)got;
		if (*length == room) {
			room *= 4;
			text = memcpy(memory_alloc(room + 1), text, *length);
		}
	}
	errno = EFBIG;
	return NULL;
}

char *file_read_regular(const char *path)
{
	OWNED int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	struct stat status;
	size_t length;

	if (fd < 0 || fstat(fd, &status) || !S_ISREG(status.st_mode))
		return NULL;
	return file_read_all(fd, 1 << 20, &length);
}

bool file_read_start(const char *path, char *buffer, size_t size)
{
	OWNED int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t length = fd < 0 ? -1 : read(fd, buffer, size - 1);

	buffer[length < 0 ? 0 : length] = '\0';
	return length >= 0;
}

bool file_read_link(int directory, const char *path, char *buffer)
{
	ssize_t length = readlinkat(directory, path, buffer, PATH_MAX);

	if (length == PATH_MAX)
		errno = ENAMETOOLONG;
	if (length < 0 || length == PATH_MAX)
		return false;
	buffer[length] = '\0';
	return true;
}

struct fd_name file_name(int fd)
{
	struct fd_name name;

	snprintf(name.text, sizeof name.text, "/proc/self/fd/%u", (unsigned)fd & INT_MAX);
	return name;
}

bool file_each(int directory, file_visitor *visit, void *context)
{
	struct dirent64 buffer[16];
	ssize_t length;

	while ((length = getdents64(directory, buffer, sizeof buffer)) > 0) {
		for (ssize_t at = 0; at < length;) {
			const struct dirent64 *entry = (void *)((char *)buffer + at);

			if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
				visit(directory, entry->d_name, entry->d_type, context);
			at += entry->d_reclen;
		}
	}
	return length == 0;
}
