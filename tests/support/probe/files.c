/* Ways to change a file. Those named f... open it for reading and use the descriptor. */
#include "support/probe/probe.h"

#include <linux/fs.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/xattr.h>

/* Newer than the oldest headers that the project builds with; the same on every architecture. */
enum { NR_FCHMODAT2 = 452, NR_SETXATTRAT = 463, NR_FILE_SETATTR = 469 };

#define MODE 0751
#define XATTR "user.probe"

static const struct timespec past[2] = { { .tv_sec = 1000000 }, { .tv_sec = 1000000 } };

/* `&N` is the inherited descriptor N. */
static int reader(const char *path)
{
	return *path == '&' ? (int)number(path + 1) : open(path, O_RDONLY);
}

static long finish(const char *path, int fd, long result)
{
	if (*path != '&')
		close(fd);
	return result;
}

#define BY_PATH(name, expression)    \
	static long name(char **arg) \
	{                            \
		return (expression); \
	}

#define BY_DESCRIPTOR(name, expression)                              \
	static long name(char **arg)                                 \
	{                                                            \
		int fd = reader(arg[0]);                             \
		return fd < 0 ? -1 : finish(arg[0], fd, expression); \
	}

static long set_flags(int fd, unsigned long high_bits)
{
	long flags = 0;

	ioctl(fd, FS_IOC_GETFLAGS, &flags);
	flags ^= FS_NODUMP_FL;
	return syscall(SYS_ioctl, fd, FS_IOC_SETFLAGS | high_bits, &flags);
}

static long set_xflags(int fd)
{
	struct fsxattr attributes = { 0 };

	ioctl(fd, FS_IOC_FSGETXATTR, &attributes);
	attributes.fsx_xflags ^= FS_XFLAG_NODUMP;
	return ioctl(fd, FS_IOC_FSSETXATTR, &attributes);
}

static long open_with(const char *path, int flags)
{
	int fd = open(path, flags, 0644);

	return fd < 0 ? -1 : close(fd);
}

static long set_xattr_at(char **arg)
{
	const struct {
		uint64_t value;
		uint32_t size, flags;
	} value = { (uintptr_t) "1", 1, 0 };

	return syscall(NR_SETXATTRAT, AT_FDCWD, arg[0], 0, XATTR "-at", &value, sizeof value);
}

static long set_file_attributes(char **arg)
{
	const uint64_t attributes[3] = { FS_XFLAG_NOATIME };

	return syscall(NR_FILE_SETATTR, AT_FDCWD, arg[0], attributes, sizeof attributes, 0);
}

static long truncate_by_openat2(char **arg)
{
	const uint64_t how[3] = { O_RDONLY | O_TRUNC };

	return syscall(SYS_openat2, AT_FDCWD, arg[0], how, sizeof how);
}

static long chown_by_empty_path(char **arg)
{
	int fd = open(arg[0], O_PATH);

	return fd < 0 ? -1
		      : finish(arg[0], fd, fchownat(fd, "", getuid(), getgid(), AT_EMPTY_PATH));
}

static long print_xattr(char **arg)
{
	char value[16] = "";

	return getxattr(arg[0], XATTR, value, sizeof value - 1) < 0 ? -1 : puts(value);
}

static long await_file(char **arg)
{
	while (access(arg[0], F_OK))
		usleep(5000);
	return 0;
}

BY_PATH(do_chmod, chmod(arg[0], MODE))
BY_PATH(do_chmod2, syscall(NR_FCHMODAT2, AT_FDCWD, arg[0], MODE, 0))
BY_PATH(do_chown, chown(arg[0], getuid(), getgid()))
BY_PATH(do_lchown, lchown(arg[0], getuid(), getgid()))
BY_PATH(do_utimens, utimensat(AT_FDCWD, arg[0], past, 0))
BY_PATH(do_touch, utimensat(AT_FDCWD, arg[0], NULL, 0))
BY_PATH(do_setxattr, setxattr(arg[0], XATTR, "1", 1, 0))
BY_PATH(do_lsetxattr, lsetxattr(arg[0], XATTR "-l", "1", 1, 0))
BY_PATH(do_removexattr, removexattr(arg[0], XATTR))
BY_PATH(do_lremovexattr, lremovexattr(arg[0], XATTR "-l"))
BY_PATH(do_truncate, truncate(arg[0], 1))
BY_PATH(do_truncate_reading, open_with(arg[0], O_RDONLY | O_TRUNC))
BY_PATH(do_truncate_mode3, open_with(arg[0], O_ACCMODE | O_TRUNC))
BY_PATH(do_open_write, open_with(arg[0], O_WRONLY | O_NONBLOCK | O_NOCTTY))
BY_PATH(do_link, link(arg[0], arg[1]))
BY_PATH(do_rename, rename(arg[0], arg[1]))
BY_PATH(do_exchange, renameat2(AT_FDCWD, arg[0], AT_FDCWD, arg[1], RENAME_EXCHANGE))
BY_DESCRIPTOR(do_fchmod, fchmod(fd, MODE))
BY_DESCRIPTOR(do_fchmodat, fchmodat(fd, arg[1], MODE, 0))
BY_DESCRIPTOR(do_fcreateat, openat(fd, arg[1], O_WRONLY | O_CREAT, 0644))
BY_DESCRIPTOR(do_fchown, fchown(fd, getuid(), getgid()))
BY_DESCRIPTOR(do_futimens, futimens(fd, past))
BY_DESCRIPTOR(do_fsetxattr, fsetxattr(fd, XATTR "-f", "1", 1, 0))
BY_DESCRIPTOR(do_fremovexattr, fremovexattr(fd, XATTR "-f"))
BY_DESCRIPTOR(do_fsetflags, set_flags(fd, 0))
BY_DESCRIPTOR(do_fsetflags_high, set_flags(fd, 1UL << 32))
BY_DESCRIPTOR(do_fsetxflags, set_xflags(fd))

#ifdef __x86_64__
#define LOW_PATH low_copy(arg[0], strlen(arg[0]) + 1)
BY_PATH(do_utime, syscall(SYS_utime, arg[0], NULL))
BY_PATH(do_utimes, syscall(SYS_utimes, arg[0], NULL))
BY_PATH(do_futimesat, syscall(SYS_futimesat, AT_FDCWD, arg[0], NULL))
BY_PATH(do_chmod32, syscall32(15, LOW_PATH, MODE, 0))
BY_PATH(do_chown32, syscall32(212, LOW_PATH, getuid(), getgid()))
BY_PATH(do_utimens32, syscall32(412, AT_FDCWD, LOW_PATH, 0))
BY_PATH(do_truncate32, syscall32(193, LOW_PATH, 1, 0))
#endif

const struct call file_calls[] = {
	{ "await", "PATH", await_file },
	{ "chmod", "PATH", do_chmod },
	{ "chmod2", "PATH", do_chmod2 },
	{ "fchmod", "PATH", do_fchmod },
	{ "fchmodat", "DIR NAME", do_fchmodat },
	{ "fcreateat", "DIR NAME", do_fcreateat },
	{ "chown", "PATH", do_chown },
	{ "lchown", "PATH", do_lchown },
	{ "fchown", "PATH", do_fchown },
	{ "chown-empty-path", "PATH", chown_by_empty_path },
	{ "utimens", "PATH", do_utimens },
	{ "touch", "PATH", do_touch },
	{ "futimens", "PATH", do_futimens },
	{ "getxattr", "PATH", print_xattr },
	{ "setxattr", "PATH", do_setxattr },
	{ "lsetxattr", "PATH", do_lsetxattr },
	{ "fsetxattr", "PATH", do_fsetxattr },
	{ "setxattrat", "PATH", set_xattr_at },
	{ "removexattr", "PATH", do_removexattr },
	{ "lremovexattr", "PATH", do_lremovexattr },
	{ "fremovexattr", "PATH", do_fremovexattr },
	{ "fsetflags", "PATH", do_fsetflags },
	{ "fsetflags-high", "PATH", do_fsetflags_high },
	{ "fsetxflags", "PATH", do_fsetxflags },
	{ "file-setattr", "PATH", set_file_attributes },
	{ "truncate", "PATH", do_truncate },
	{ "truncate-reading", "PATH", do_truncate_reading },
	{ "truncate-mode3", "PATH", do_truncate_mode3 },
	{ "truncate-openat2", "PATH", truncate_by_openat2 },
	{ "open-write", "PATH", do_open_write },
	{ "link", "OLD NEW", do_link },
	{ "rename", "OLD NEW", do_rename },
	{ "exchange", "PATH PATH", do_exchange },
#ifdef __x86_64__
	{ "utime", "PATH", do_utime },
	{ "utimes", "PATH", do_utimes },
	{ "futimesat", "PATH", do_futimesat },
	{ "chmod32", "PATH", do_chmod32 },
	{ "chown32", "PATH", do_chown32 },
	{ "utimens32", "PATH", do_utimens32 },
	{ "truncate32", "PATH", do_truncate32 },
#endif
	{ 0 },
};
