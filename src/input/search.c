#include "input/search.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

static bool fits(const char *path, bool (*test)(const char *path))
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0 &&
	       (!test || test(path));
}

const char *search_program(const char *name, bool (*test)(const char *path))
{
	const char *path = text_variable("PATH");

	if (strchr(name, '/'))
		return fits(name, test) ? name : NULL;

	strings directories = text_split(path ? path : "/usr/local/bin:/usr/bin:/bin", ':');

	/* Entries such as "." would let the directory's contents choose the program. */
	list_each (directory, directories)
		if (**directory == '/' && fits(path_join(*directory, name), test))
			return path_join(*directory, name);
	return NULL;
}
