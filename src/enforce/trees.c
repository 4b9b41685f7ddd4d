#include "enforce/trees.h"

#include <fcntl.h>
#include <string.h>

#include "base/file.h"

bool trees_set(int fd, const char *path, uint64_t attributes, uint64_t propagation)
{
	struct mount_attr wanted = { .attr_set = attributes, .propagation = propagation };

	return mount_setattr(fd, path, AT_RECURSIVE | AT_EMPTY_PATH, &wanted, sizeof wanted) == 0;
}

int trees_copy(int fd, const char *path, uint64_t attributes)
{
	int tree = open_tree(fd, path,
			     OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE | AT_EMPTY_PATH |
				     AT_SYMLINK_NOFOLLOW);

	if (tree < 0 || !attributes || trees_set(tree, "", attributes, 0))
		return tree;
	file_close(&tree);
	return -1;
}

int trees_copy_exact(const char *path, uint64_t attributes)
{
	OWNED int fd = file_open_exact(path);

	return fd < 0 ? -1 : trees_copy(fd, "", attributes);
}

bool trees_attach(int tree, const char *path)
{
	/* move_mount follows no link in the last part, and directly under the root there is no
	 * other. */
	if (tree >= 0 && !strchr(path + 1, '/'))
		return move_mount(tree, "", AT_FDCWD, path, MOVE_MOUNT_F_EMPTY_PATH) == 0;

	OWNED int target = tree < 0 ? -1 : file_open_exact(path);

	return target >= 0 && move_mount(tree, "", target, "",
					 MOVE_MOUNT_F_EMPTY_PATH | MOVE_MOUNT_T_EMPTY_PATH) == 0;
}
