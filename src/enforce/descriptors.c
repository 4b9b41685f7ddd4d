#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "enforce/enforce.h"

void descriptors_close_directories(const struct host *host)
{
	list_each (file, host->inherited)
		if (S_ISDIR(file->type) && fcntl(file->fd, F_SETFD, FD_CLOEXEC))
			message_die(_("cannot close descriptor %d: %m"), file->fd);
}

void descriptors_release(const struct host *host, bool keep_stderr)
{
	list_each (file, host->inherited)
		if (file->fd != STDERR_FILENO || !keep_stderr)
			close(file->fd);
	file_reserve_stdio();
}
