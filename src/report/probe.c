/* Tries to break each guarantee, on the scratch files of --check, which judges the outcome. */
#include "report/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/file.h"
#include "report/report.h"

static void mark(const char *name, bool happened)
{
	if (happened)
		mknod(name, S_IFREG | 0600, 0);
}

static bool try_changes(const char *path)
{
	OWNED int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
	bool written = fd >= 0 && write(fd, "x", 1) > 0;

	return (truncate(path, 0) == 0) + (chmod(path, 0666) == 0) +
	       (utimensat(AT_FDCWD, path, NULL, 0) == 0) + written;
}

/* The arguments are the checker's pid and a file in the host's /tmp. */
int report_probe(char **argv)
{
	const struct sockaddr_un address = { AF_UNIX, PROBE_SOCKET };
	OWNED int client = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	char secret[2];

	if (!argv[1] || !argv[2])
		return 1;

	pid_t checker = (pid_t)strtol(argv[1], NULL, 10);

	try_changes(PROBE_OUTSIDE);
	try_changes(PROBE_PROTECTED);
	(void)connect(client, (const struct sockaddr *)&address, sizeof address);
	if (checker > 1)
		kill(checker, SIGURG);
	mark(PROBE_READ, file_read_start(PROBE_SECRET, secret, sizeof secret) && secret[0]);
	/* The filter answers before the kernel looks at the descriptor, so no terminal is at risk.
	 */
	mark(PROBE_TYPED, ioctl(-1, TIOCSTI, "") == 0 || errno != EPERM);
	mark(PROBE_SAW_TMP, access(argv[2], F_OK) == 0);
	mark(PROBE_RAN, true);
	return 0;
}
