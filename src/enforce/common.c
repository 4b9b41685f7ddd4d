/* The /proc and /dev that a session's commands share. The keeper mounts them once. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "enforce/enforce.h"
#include "enforce/trees.h"
#include "plan/devices.h"

static bool mount_new(const char *type, const char *path, unsigned long flags, const char *options)
{
	return (mkdir(path, 0755) == 0 || errno == EEXIST) &&
	       mount(type, path, type, MS_NOSUID | flags, options) == 0;
}

static bool add_device(const struct device *device, int tree)
{
	if (device->link)
		return symlink(device->link, device->path) == 0;
	return tree < 0 ||
	       (mknod(device->path, S_IFREG, 0) == 0 && trees_attach(tree, device->path));
}

bool common_mount(const struct plan *plan)
{
	/* A device can be written on a read-only mount, but root can't change its mode there. */
	uint64_t attributes = plan->host->uid ? 0 : MOUNT_ATTR_RDONLY;
	int trees[COUNT(devices)];

	umask(022);
	/* As a slave, this namespace keeps none of the host's file systems busy. */
	if (!trees_set(AT_FDCWD, "/", 0, MS_SLAVE) ||
	    !mount_new("proc", "/proc", MS_NODEV | MS_NOEXEC, NULL))
		return false;
	for (size_t i = 0; i < COUNT(devices); i++) {
		trees[i] = devices[i].link ? -1 : trees_copy(AT_FDCWD, devices[i].path, attributes);
		if (trees[i] < 0 && !devices[i].link && errno != ENOENT)
			return false;
	}
	if (!mount_new("tmpfs", "/dev", MS_NODEV, "mode=755"))
		return false;
	for (size_t i = 0; i < COUNT(devices); i++) {
		OWNED int tree = trees[i];

		if (!add_device(&devices[i], tree))
			return false;
	}
	return mount_new("devpts", "/dev/pts", MS_NOEXEC, "newinstance,ptmxmode=0666,mode=620") &&
	       mount_new("tmpfs", "/dev/shm", MS_NODEV, "mode=1777") &&
	       trees_set(AT_FDCWD, "/dev", 0, MS_PRIVATE);
}
