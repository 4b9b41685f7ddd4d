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

struct resolved resolve(const char *path)
{
	bool tidy = path_is_tidy(path);
	OWNED int fd = tidy ? file_open_exact(path) : -1;
	struct resolved result = { .path = path };
	struct stat status;

	/* No link was met before the missing part. */
	if (tidy && fd < 0 && errno == ENOENT) {
		result = resolve(path_parent(path));
		result.path = path;
		result.error = ENOENT;
		return result;
	}
	if (fd < 0 || fstat(fd, &status) || S_ISLNK(status.st_mode))
		return walk(path);
	reach(&result, path, &status);
	return result;
}

struct resolved resolve_present(const char *path)
{
	struct stat status;

	if (lstat(path, &status) && (errno == ENOENT || errno == ENOTDIR))
		return (struct resolved){ .path = path, .reached = "/", .error = errno };
	return resolve(path);
}
