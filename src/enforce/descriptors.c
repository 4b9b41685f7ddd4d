#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "enforce/enforce.h"
#include "enforce/trees.h"

void descriptors_close_directories(const struct host *host)
{
	list_each (file, host->inherited)
		if (S_ISDIR(file->type) && fcntl(file->fd, F_SETFD, FD_CLOEXEC))
			message_die(_("cannot close descriptor %d: %m"), file->fd);
}

static bool is_carved_out(const struct place *place)
{
	const struct place *root = place;

	while (root && !(root->fill == FILL_HOST && root->rights & MAY_WRITE))
		root = root->parent;
	return root && root != place;
}

static bool reopen_read_only(int fd, const char *path, ino_t inode)
{
	OWNED int tree = trees_copy_exact(path, MOUNT_ATTR_RDONLY);
	OWNED int again = tree < 0 ? -1 : open(file_name(tree).text, O_RDONLY | O_CLOEXEC);
	struct stat status;

	if (again < 0 || fstat(again, &status) || status.st_ino != inode)
		return false;
	return lseek(again, lseek(fd, 0, SEEK_CUR), SEEK_SET) >= 0 && dup2(again, fd) == fd;
}

void descriptors_reopen_carved_out(const struct plan *plan)
{
	char path[PATH_MAX];
	struct stat status;

	list_each (file, plan->host->inherited) {
		if (!S_ISREG(file->type) || !file->readable || file->writable ||
		    !file_read_link(AT_FDCWD, file_name(file->fd).text, path) ||
		    fstat(file->fd, &status) || !status.st_nlink)
			continue;
		if (is_carved_out(plan_lookup(plan, path)) &&
		    !reopen_read_only(file->fd, path, status.st_ino))
			message_die(_("cannot mount %s: %m"), path);
	}
}

void descriptors_release(const struct host *host, bool keep_stderr)
{
	list_each (file, host->inherited)
		if (file->fd != STDERR_FILENO || !keep_stderr)
			close(file->fd);
	file_reserve_stdio();
}
