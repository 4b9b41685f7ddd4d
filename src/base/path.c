#include "base/path.h"

#include <string.h>

#include "base/text.h"

const char *path_join(const char *directory, const char *path)
{
	if (*path == '/')
		return path;
	return memory_join(directory, text_equal(directory, "/") ? "" : "/", path);
}

const char *path_below(const char *path, const char *directory)
{
	const char *rest = text_after(path, directory);

	if (!rest || !*rest || text_equal(directory, "/"))
		return rest;
	return *rest == '/' ? rest + 1 : NULL;
}

const char *path_parent(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash && slash != path ? memory_copy(path, (size_t)(slash - path)) : "/";
}

const char *path_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

char *path_trim(char *path)
{
	for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';)
		path[--end] = '\0';
	return path;
}

bool path_is_tidy(const char *path)
{
	if (*path != '/')
		return false;
	for (const char *slash = path; slash; slash = strchr(slash + 1, '/')) {
		const char *end = slash + 1;

		end += *end == '.';
		end += *end == '.';
		if (*end == '/' || !*end)
			return false;
	}
	return true;
}
