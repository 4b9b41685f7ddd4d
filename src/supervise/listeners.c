#include "supervise/listeners.h"

#include <fcntl.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/unix_diag.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"

static bool answers(const struct address_query *query, const struct rtattr *attribute)
{
	const struct unix_diag_vfs *file = RTA_DATA(attribute);

	if (!query->file)
		return attribute->rta_type == UNIX_DIAG_NAME &&
		       RTA_PAYLOAD(attribute) == query->length &&
		       memcmp(RTA_DATA(attribute), query->name, query->length) == 0;
	/* The device is in the kernel's own encoding. */
	return attribute->rta_type == UNIX_DIAG_VFS && file->udiag_vfs_ino == query->file->st_ino &&
	       makedev(file->udiag_vfs_dev >> 20, file->udiag_vfs_dev & 0xfffff) ==
		       query->file->st_dev;
}

static unsigned match(const struct address_query *query, const struct nlmsghdr *header)
{
	const struct unix_diag_msg *socket = NLMSG_DATA(header);
	long left = (long)header->nlmsg_len - (long)NLMSG_LENGTH(sizeof *socket);

	for (const struct rtattr *attribute = (const void *)(socket + 1); RTA_OK(attribute, left);
	     attribute = RTA_NEXT(attribute, left))
		if (socket->udiag_type == query->type && answers(query, attribute))
			return socket->udiag_ino;
	return 0;
}

/* The inode number of the socket behind the address, or 0. */
static unsigned find_socket(const struct address_query *query)
{
	struct {
		struct nlmsghdr header;
		struct unix_diag_req body;
	} request = {
		{ sizeof request, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST | NLM_F_DUMP, 0, 0 },
		{ .sdiag_family = AF_UNIX,
		  .udiag_states = 1 << TCP_LISTEN | 1 << TCP_CLOSE,
		  .udiag_show = UDIAG_SHOW_NAME | UDIAG_SHOW_VFS },
	};
	struct nlmsghdr reply[2048];
	OWNED int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);

	if (fd < 0 || send(fd, &request, sizeof request, 0) < 0)
		return 0;
	for (long left; (left = recv(fd, reply, sizeof reply, 0)) > 0;) {
		for (const struct nlmsghdr *header = reply; NLMSG_OK(header, left);
		     header = NLMSG_NEXT(header, left)) {
			if (header->nlmsg_type != SOCK_DIAG_BY_FAMILY)
				return 0;
			if (match(query, header))
				return match(query, header);
		}
	}
	return 0;
}

struct search {
	const struct supervisor *supervisor;
	unsigned inode;
	int *held;
};

struct scan {
	char link[32];
	int fd;
};

static void compare_link(int directory, const char *name, unsigned char type, void *context)
{
	struct scan *scan = context;
	char target[PATH_MAX];

	(void)type;
	if (scan->fd < 0 && file_read_link(directory, name, target) &&
	    text_equal(target, scan->link))
		scan->fd = (int)strtol(name, NULL, 10);
}

static bool holds_socket(pid_t pid, const void *context)
{
	const struct search *search = context;
	struct scan scan = { .fd = -1 };
	struct stat status;
	char path[32];

	snprintf(path, sizeof path, "/proc/%d/fd", pid);
	snprintf(scan.link, sizeof scan.link, "socket:[%u]", search->inode);

	OWNED int directory = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (directory < 0 || !supervisor_owns(search->supervisor, pid) ||
	    !file_each(directory, compare_link, &scan) || scan.fd < 0)
		return false;
	if (!search->supervisor->plan->host->can_fetch)
		return true;
	file_close(search->held);
	*search->held = call_fetch(pid, scan.fd);
	return fstat(*search->held, &status) == 0 && S_ISSOCK(status.st_mode) &&
	       status.st_ino == search->inode;
}

bool listeners_has(const struct supervisor *supervisor, const struct address_query *query,
		   int *held)
{
	struct search search = { supervisor, find_socket(query), held };

	/* Asked again once it is held: it may have given up the address to another meanwhile. */
	return search.inode && process_any(holds_socket, &search) &&
	       find_socket(query) == search.inode;
}
