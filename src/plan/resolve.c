#include "plan/resolve.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

enum { MAX_LINKS = 40 };

static void reach(struct resolved *result, const char *path, const struct stat *status)
{
	result->reached = path;
	result->type = status->st_mode & S_IFMT;
	result->owner = status->st_uid;
}

/* Takes one step, and returns what is still to be walked. */
static const char *step(struct resolved *result, const char *name, const char *rest)
{
	const char *from = result->path;
	char target[PATH_MAX];
	struct stat status;

	result->path = text_equal(name, "..") ? path_parent(from) : path_join(from, name);
	if (result->error)
		return rest;
	if (lstat(result->path, &status)) {
		result->error = errno;
	} else if (!S_ISLNK(status.st_mode)) {
		reach(result, result->path, &status);
	} else if (result->links.count == MAX_LINKS ||
		   !file_read_link(AT_FDCWD, result->path, target)) {
		result->error = ELOOP;
	} else {
		list_add(result->links, (struct link){ result->path, memory_text(target) });
		result->path = from;
		if (*target == '/' && lstat("/", &status) == 0)
			reach(result, result->path = "/", &status);
		return memory_join(target, "/", rest);
	}
	return rest;
}

static struct resolved walk(const char *rest)
{
	struct resolved result = { .path = "/", .reached = "/", .type = S_IFDIR };

	if (strlen(rest) >= PATH_MAX)
		return (struct resolved){ rest, "/", ENAMETOOLONG, .type = S_IFDIR };
	while (*(rest += strspn(rest, "/"))) {
		size_t length = strcspn(rest, "/");
		const char *name = memory_copy(rest, length);

		rest = text_equal(name, ".") ? rest + length : step(&result, name, rest + length);
	}
	return result;
}

/* The usual case, in which there is no link on the way. Otherwise the error is ELOOP. */
static struct resolved resolve_plain(const char *path)
{
	struct resolved result = { .path = path, .reached = "/", .error = ELOOP };
	struct stat status;

	if (!path_is_tidy(path))
		return result;

	OWNED int fd = file_open_exact(path);

	if (fd < 0 && errno == ENOENT) {
		result.error = ENOENT;
	} else if (fd >= 0 && fstat(fd, &status) == 0 && !S_ISLNK(status.st_mode)) {
		result.error = 0;
		reach(&result, path, &status);
	}
	return result;
}

struct resolved resolve(const char *path)
{
	struct resolved result = resolve_plain(path);

	if (result.error != ENOENT)
		return result.error ? walk(path) : result;
	result = resolve(path_parent(path));
	result.path = path;
	result.error = ENOENT;
	return result;
}

struct resolved resolve_present(const char *path)
{
	struct resolved result = resolve_plain(path);
	struct stat status;

	if (result.error != ELOOP)
		return result;
	if (lstat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR))
		return walk(path);
	result.error = errno;
	return result;
}
