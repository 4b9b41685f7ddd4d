#include "plan/host.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kernel.h"
#include "base/text.h"

static void note_descriptor(struct host *host, int fd)
{
	char path[PATH_MAX];
	struct stat status, named;

	if (fcntl(fd, F_GETFD) & FD_CLOEXEC || fstat(fd, &status))
		return;

	int mode = fcntl(fd, F_GETFL) & (O_ACCMODE | O_PATH);

	list_add(host->inherited, (struct inherited){ fd, status.st_mode & S_IFMT,
						      mode == O_RDONLY || mode == O_RDWR,
						      mode == O_WRONLY || mode == O_RDWR });
	if (fd <= STDERR_FILENO && !host->terminal && S_ISCHR(status.st_mode) && isatty(fd) &&
	    file_read_link(AT_FDCWD, file_name(fd).text, path) && stat(path, &named) == 0 &&
	    named.st_dev == status.st_dev && named.st_ino == status.st_ino)
		host->terminal = memory_text(path);
}

static void note_entry(int directory, const char *name, unsigned char type, void *host)
{
	(void)directory, (void)type;
	note_descriptor(host, (int)strtol(name, NULL, 10));
}

static failure list_descriptors(struct host *host)
{
	struct stat status;

	/* Since Linux 6.2 the size is their number, and main() has made sure of the first three. */
	if (stat("/proc/self/fd", &status) == 0 && status.st_size == 3) {
		for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
			note_descriptor(host, fd);
		return NULL;
	}

	OWNED int directory = open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (directory < 0 || !file_each(directory, note_entry, host))
		return memory_format(_("cannot read %s: %m"), "/proc/self/fd");
	return NULL;
}

static void read_capabilities(struct host *host)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct sets[2] = { 0 };

	syscall(SYS_capget, &header, sets);
	host->capable = sets[0].permitted || sets[1].permitted;
	host->is_admin = host->uid == 0 && sets[0].effective & CAP_TO_MASK(CAP_SYS_ADMIN);
}

static failure find_landlock(struct host *host)
{
	long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, RULESET_VERSION);

	if (abi < 0 && errno != ENOSYS && errno != EOPNOTSUPP && errno != EPERM)
		return memory_format(_("cannot ask the kernel about Landlock: %m"));
	host->abi = abi < 0 ? 0 : (int)abi;
	return NULL;
}

failure host_probe(struct host *host)
{
	char directory[PATH_MAX];
	uint32_t nonce;

	*host = (struct host){ .uid = geteuid(), .gid = getegid() };
	if (getauxval(AT_SECURE))
		return _("refusing to run setuid, setgid or with file capabilities");
	if (getrandom(&nonce, sizeof nonce, GRND_INSECURE) < 0)
		return memory_format(_("cannot get random bytes: %m"));
	host->nonce = memory_format("%08" PRIx32, nonce);
	host->launcher = (const char *)getauxval(AT_EXECFN);
	if (getcwd(directory, sizeof directory))
		host->directory = memory_text(directory);
	read_capabilities(host);
	TRY(find_landlock(host));
	return list_descriptors(host);
}

void host_probe_supervision(struct host *host)
{
	char scope[8];

	/* Given nonsense, a call that no outer filter stops reports the nonsense. */
	syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, NULL);
	host->can_listen = errno != EBUSY;
	syscall(SYS_pidfd_getfd, -1, 0, 0);
	host->can_fetch = errno == EBADF;
	file_read_start("/proc/sys/kernel/yama/ptrace_scope", scope, sizeof scope);
	host->can_inspect = scope[0] < '2';
}
