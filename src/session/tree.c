#include "session/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

enum { MAX_DEPTH = 32 };

static int enter(int parent, const char *name, bool unlock)
{
	OWNED int fd = openat(parent, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	struct statx status;

	if (fd < 0 || statx(fd, "", AT_EMPTY_PATH, STATX_MODE, &status) ||
	    status.stx_attributes & STATX_ATTR_MOUNT_ROOT)
		return -1;
	if (unlock && (status.stx_mode & 0700) != 0700)
		chmod(file_name(fd).text, 0700);
	return openat(fd, ".", O_RDONLY | O_CLOEXEC);
}

struct removal {
	int top;
	int depth;
	unsigned long progress;
};

static void remove_entry(int parent, const char *name, unsigned char type, void *context)
{
	struct removal *removal = context;
	char lifted[32];

	(void)type;
	if (unlinkat(parent, name, 0) == 0) {
		removal->progress++;
		return;
	}

	OWNED int directory = enter(parent, name, true);

	if (directory < 0)
		return;
	/* What lies too deep for the stack is moved to the top, for the next pass. */
	if (removal->depth == MAX_DEPTH) {
		snprintf(lifted, sizeof lifted, "deep-%lu", removal->progress++);
		if (renameat(parent, name, removal->top, lifted) && errno != ENOTEMPTY &&
		    errno != ENOTDIR)
			removal->progress--;
		return;
	}
	removal->depth++;
	file_each(directory, remove_entry, removal);
	removal->depth--;
	removal->progress += unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool tree_remove(int parent, const char *name)
{
	if (unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT ||
	    unlinkat(parent, name, 0) == 0)
		return true;

	OWNED int top = enter(parent, name, true);
	struct removal removal = { .top = top };

	for (unsigned long before = ~0UL; top >= 0 && before != removal.progress;) {
		before = removal.progress;
		lseek(top, 0, SEEK_SET);
		file_each(top, remove_entry, &removal);
	}
	return unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT;
}

struct measure {
	uint64_t bytes;
	int depth;
};

static void measure_entry(int parent, const char *name, unsigned char type, void *context)
{
	struct measure *measure = context;
	struct stat status;

	(void)type;
	if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW))
		return;
	measure->bytes += (uint64_t)status.st_blocks * 512;

	OWNED int directory = S_ISDIR(status.st_mode) && measure->depth < MAX_DEPTH
				      ? enter(parent, name, false)
				      : -1;

	measure->depth++;
	if (directory >= 0)
		file_each(directory, measure_entry, measure);
	measure->depth--;
}

uint64_t tree_size(int parent, const char *name)
{
	struct measure measure = { 0 };

	measure_entry(parent, name, 0, &measure);
	return measure.bytes;
}
