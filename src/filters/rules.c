#include "filters/rules.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/btrfs.h>
#include <linux/fs.h>
#include <linux/fsverity.h>
#include <linux/kd.h>
#include <linux/msdos_fs.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "base/kernel.h"

#define FAIL(error) SCMP_ACT_ERRNO(error)
#define ASK SCMP_ACT_NOTIFY

/* The kernel ignores the upper half of an int, so a plain comparison is passed by setting it. */
#define MASKED(index, mask, value)                     \
	{                                              \
		index, SCMP_CMP_MASKED_EQ, mask, value \
	}
#define IS(index, value) MASKED(index, 0xffffffff, value)
#define HAS(index, bits) MASKED(index, bits, bits)
#define NOT(index, value)                    \
	{                                    \
		index, SCMP_CMP_NE, value, 0 \
	}
#define ABOVE(index, value)                  \
	{                                    \
		index, SCMP_CMP_GT, value, 0 \
	}
#define IOCTL(request)         \
	"ioctl",               \
	{                      \
		IS(1, request) \
	}
#define FAMILY(family)        \
	"socket",             \
	{                     \
		IS(0, family) \
	}

/* Rows for a call that takes its open flags at that index. */
#define OPEN(part, action, mask, value)                       \
	{ part, action, "open", { MASKED(1, mask, value) } }, \
	{                                                     \
		part, action, "openat",                       \
		{                                             \
			MASKED(2, mask, value)                \
		}                                             \
	}

enum { PROTOCOL_SMC = 256, PROTOCOL_MPTCP = 262 };

/* clang-format off */
const struct filter_rule filter_rules[] = {
	/* The kernel itself, and parts of it that a build never needs. */
	{ PART_BASE, FAIL(EPERM), "init_module finit_module delete_module kexec_load kexec_file_load bpf "
		"userfaultfd perf_event_open add_key keyctl request_key open_by_handle_at", { { 0 } } },
	/* Landlock stops only some of the mount calls. A new user namespace would bring capabilities. */
	{ PART_BASE, FAIL(EPERM), "mount umount umount2 pivot_root open_tree move_mount fsopen fsconfig "
		"fsmount fspick mount_setattr setns", { { 0 } } },
	{ PART_BASE, FAIL(EPERM), "unshare clone", { HAS(0, CLONE_NEWUSER) } },
	/* These take their arguments in memory. Callers fall back on ENOSYS. */
	{ PART_BASE, FAIL(ENOSYS), "clone3 io_uring_setup io_uring_enter io_uring_register", { { 0 } } },
	/* Ways to type into the caller's terminal. */
	{ PART_BASE, FAIL(EPERM), IOCTL(TIOCSTI) },
	{ PART_BASE, FAIL(EPERM), IOCTL(TIOCLINUX) },
	{ PART_BASE, FAIL(EPERM), IOCTL(TIOCSETD) },
	{ PART_BASE, FAIL(EPERM), IOCTL(KDSKBENT) },
	{ PART_BASE, FAIL(EPERM), IOCTL(KDSKBSENT) },

	/* What a PID namespace leaves in reach: the keeper, and the caller's process group. */
	{ PART_KEEPER, FAIL(EPERM), "prlimit64", { IS(0, 1), NOT(2, 0) } },
	{ PART_KEEPER, FAIL(EPERM), "setpriority", { IS(0, PRIO_PGRP), IS(1, 0) } },
	{ PART_KEEPER, FAIL(EPERM), "ioprio_set", { IS(0, IOPRIO_GROUP), IS(1, 0) } },

	/* Or a command that outlived its supervisor could answer its own calls. */
	{ PART_NO_LISTENER, FAIL(EBUSY), "seccomp", { HAS(1, SECCOMP_FILTER_FLAG_NEW_LISTENER) } },

	{ PART_NO_SOCKETCALL, FAIL(ENOSYS), "socketcall", { { 0 } } },

	/* Families such as vsock belong to no network namespace. */
	{ PART_LOCAL_NETWORK, FAIL(EAFNOSUPPORT), "socket", { ABOVE(0, AF_NETLINK) } },

	{ PART_NO_NETWORK, FAIL(EACCES), "socket", { ABOVE(0, AF_NETLINK) } },
	{ PART_NO_NETWORK, FAIL(EACCES), FAMILY(AF_INET) },
	{ PART_NO_NETWORK, FAIL(EACCES), FAMILY(AF_INET6) },

	/* Ways to a TCP port that Landlock's rules don't see. */
	{ PART_PLAIN_TCP, FAIL(EPROTONOSUPPORT), "socket", { IS(2, PROTOCOL_MPTCP) } },
	{ PART_PLAIN_TCP, FAIL(EPROTONOSUPPORT), "socket", { IS(2, PROTOCOL_SMC) } },
	{ PART_PLAIN_TCP, FAIL(EPROTONOSUPPORT), FAMILY(AF_SMC) },
	{ PART_PLAIN_TCP, FAIL(EPROTONOSUPPORT), FAMILY(AF_RDS) },
	{ PART_PLAIN_TCP, FAIL(EOPNOTSUPP), "sendto sendmmsg", { HAS(3, MSG_FASTOPEN) } },
	{ PART_PLAIN_TCP, FAIL(EOPNOTSUPP), "sendmsg", { HAS(2, MSG_FASTOPEN) } },

	/* Rare requests that change a file through a descriptor that is only open for reading. */
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(FS_IOC_SETVERSION) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(FS_IOC32_SETVERSION) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(FS_IOC32_SETFLAGS) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(_IOW('f', 4, long)) }, /* ext4's own SETVERSION */
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(_IOW('f', 4, int)) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(_IO('f', 9)) }, /* ext4's MIGRATE */
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(FS_IOC_ENABLE_VERITY) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(FS_IOC_SET_ENCRYPTION_POLICY) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(FAT_IOCTL_SET_ATTRIBUTES) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(BTRFS_IOC_SNAP_CREATE) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(BTRFS_IOC_SNAP_CREATE_V2) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(BTRFS_IOC_SNAP_DESTROY) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(BTRFS_IOC_SNAP_DESTROY_V2) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(BTRFS_IOC_SUBVOL_CREATE) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(BTRFS_IOC_SUBVOL_CREATE_V2) },
	{ PART_NO_ATTRIBUTES, FAIL(EACCES), IOCTL(BTRFS_IOC_SUBVOL_SETFLAGS) },

	/* These name, in memory, a process that the kernel will then signal. */
	{ PART_NO_OWNERS, FAIL(EPERM), "fcntl fcntl64", { IS(1, F_SETOWN_EX) } },
	{ PART_NO_OWNERS, FAIL(EPERM), IOCTL(FIOSETOWN) },
	{ PART_NO_OWNERS, FAIL(EPERM), IOCTL(SIOCSPGRP) },

	{ PART_TRUNCATION, ASK, "truncate truncate64", { { 0 } } },
	{ PART_TRUNCATION, FAIL(ENOSYS), "openat2", { { 0 } } },
	OPEN(PART_TRUNCATION, FAIL(EACCES), O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY),
	OPEN(PART_TRUNCATION, FAIL(EACCES), O_TRUNC | O_ACCMODE, O_TRUNC | O_ACCMODE),

	/* A datagram socket can send to any address, unseen. The mask also matches SOCK_RAW. */
	{ PART_DATAGRAMS, FAIL(EACCES), "socket", { IS(0, AF_UNIX), MASKED(1, 0xe, SOCK_DGRAM) } },
	{ PART_DATAGRAMS, ASK, "socketpair", { IS(0, AF_UNIX), MASKED(1, 0xe, SOCK_DGRAM) } },

	{ PART_METADATA, ASK, "chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat chown32 fchown32 "
		"lchown32 utime utimes futimesat utimensat utimensat_time64 setxattr lsetxattr fsetxattr "
		"removexattr lremovexattr fremovexattr", { { 0 } } },
	{ PART_METADATA, ASK, IOCTL(FS_IOC_SETFLAGS) },
	{ PART_METADATA, ASK, IOCTL(FS_IOC_FSSETXATTR) },

	{ PART_CONNECT, ASK, "connect", { { 0 } } },
	{ PART_UNIX_SOCKET, ASK, FAMILY(AF_UNIX) },
	{ PART_BIND, ASK, "bind", { { 0 } } },

	{ PART_SIGNALS, ASK, "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal", { { 0 } } },

	/* A process may always act on itself, as 0. */
	{ PART_LIMITS, ASK, "prlimit64", { NOT(0, 0), NOT(2, 0) } },
	{ PART_LIMITS, ASK, "sched_setaffinity sched_setparam sched_setscheduler sched_setattr", { NOT(0, 0) } },
	{ PART_LIMITS, ASK, "setpriority", { NOT(0, PRIO_PROCESS) } },
	{ PART_LIMITS, ASK, "ioprio_set", { NOT(0, IOPRIO_PROCESS) } },
	{ PART_LIMITS, ASK, "setpriority ioprio_set", { NOT(1, 0) } },
	{ PART_LIMITS, ASK, "fcntl fcntl64", { IS(1, F_SETOWN) } },

	{ PART_WRITES, ASK, "creat truncate mkdir mkdirat mknod mknodat unlink unlinkat rmdir rename renameat "
		"renameat2 link linkat symlink symlinkat", { { 0 } } },
	OPEN(PART_WRITES, ASK, O_WRONLY, O_WRONLY),
	OPEN(PART_WRITES, ASK, O_RDWR, O_RDWR),
	OPEN(PART_WRITES, ASK, O_CREAT, O_CREAT),
	{ 0 },
};

#define SUPERVISED (PART(BASE) | PART(NO_LISTENER))
#define WITHOUT_NAMESPACES (PART(NO_ATTRIBUTES) | PART(NO_OWNERS) | PART(METADATA) | PART(SIGNALS) | PART(LIMITS))

const unsigned filter_bundles[] = { SUPERVISED | WITHOUT_NAMESPACES, SUPERVISED | PART(KEEPER), PART(BASE) | PART(KEEPER), 0 };

const char filter_aliases[] =
	"chmod fchmod fchmodat fchmodat2 chown32=chown fchown32=fchown lchown32=lchown fchownat "
	"utimensat_time64=utimensat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr "
	"socket socketpair bind connect kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo "
	"pidfd_send_signal prlimit64 sched_setaffinity sched_setparam sched_setscheduler sched_setattr "
	"setpriority ioprio_set fcntl fcntl64=fcntl open openat creat mkdir mkdirat mknod mknodat unlink "
	"unlinkat rmdir rename renameat renameat2 link linkat symlink symlinkat";
/* clang-format on */
