/* Kernel interfaces that are newer than the oldest headers we build with. */
#ifndef BASE_KERNEL_H
#define BASE_KERNEL_H

#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

enum {
	FS_EXECUTE = 1 << 0,
	FS_WRITE_FILE = 1 << 1,
	FS_READ_FILE = 1 << 2,
	FS_READ_DIR = 1 << 3,
	FS_REMOVE_AND_MAKE = 0x1ff << 4,
	FS_REFER = 1 << 13,
	FS_TRUNCATE = 1 << 14,
	FS_IOCTL_DEV = 1 << 15,
	FS_RESOLVE_UNIX = 1 << 16,
};
enum { NET_BIND_TCP = 1 << 0, NET_CONNECT_TCP = 1 << 1 };
enum { SCOPE_ABSTRACT_SOCKETS = 1 << 0, SCOPE_SIGNALS = 1 << 1 };
enum { LOG_SAME_EXEC_OFF = 1 << 0, LOG_NEW_EXEC_ON = 1 << 1, LOG_SUBDOMAINS_OFF = 1 << 2 };
enum { RULE_PATH_BENEATH = 1, RULE_NET_PORT = 2 };
enum { RULESET_VERSION = 1 };

/* The Landlock ABI that brought each feature. */
enum { ABI_REFER = 2, ABI_TRUNCATE, ABI_TCP, ABI_IOCTL, ABI_SCOPES, ABI_LOGGING, ABI_UNIX = 9 };

struct ruleset_attr {
	uint64_t files, network, scopes;
};

struct path_attr {
	uint64_t allowed;
	int32_t fd;
} __attribute__((packed));

struct port_attr {
	uint64_t allowed, port;
};

/* New calls have one number on every architecture that we support. */
#ifndef SYS_fchmodat2
#define SYS_fchmodat2 452
#endif

enum { IOPRIO_PROCESS = 1, IOPRIO_GROUP = 2 };
enum { FILTER_WAIT_KILLABLE = 1 << 5, NOTIFY_SYNC_WAKE_UP = 1 };
#define NOTIFY_SET_FLAGS _IOW('!', 4, uint64_t)

#endif
