#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "enforce/enforce.h"

/*
 * All that the view needs in memory comes from one tmpfs, an entry for each place. Only an
 * attached mount can be copied, so it is mounted where the session's /proc will cover it.
 */
#define STAGE "/proc"

struct view {
	const struct plan *plan;
	int *trees; /* for each place, a detached copy of what the host has there */
	int stage;
};

static void check(bool done, const struct place *place)
{
	if (!done)
		message_die(_("cannot mount %s: %m"), place->path);
}

static bool set_attributes(int fd, const char *path, uint64_t attributes, uint64_t propagation)
{
	struct mount_attr wanted = { .attr_set = attributes, .propagation = propagation };

	return mount_setattr(fd, path, AT_RECURSIVE | AT_EMPTY_PATH, &wanted, sizeof wanted) == 0;
}

static int copy_tree(int fd, const char *path, uint64_t attributes)
{
	int tree = open_tree(fd, path,
			     OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE | AT_EMPTY_PATH);

	if (tree < 0 || !attributes || set_attributes(tree, "", attributes, 0))
		return tree;
	file_close(&tree);
	return -1;
}

static int copy_host_tree(const char *path, uint64_t attributes)
{
	OWNED int fd = file_open_exact(path);

	return fd < 0 ? -1 : copy_tree(fd, "", attributes);
}

static bool attach(int tree, const char *path)
{
	OWNED int target = tree < 0 ? -1 : file_open_exact(path);

	return target >= 0 && move_mount(tree, "", target, "",
					 MOVE_MOUNT_F_EMPTY_PATH | MOVE_MOUNT_T_EMPTY_PATH) == 0;
}

static bool mount_stage(void)
{
	return mount("sheepfold", STAGE, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755") == 0;
}

static bool mount_proc(bool writable)
{
	return mount("proc", "/proc", "proc",
		     MS_NOSUID | MS_NODEV | MS_NOEXEC | (writable ? 0 : MS_RDONLY), NULL) == 0;
}

/* The keeper stays in this namespace, so it must not keep the host's file systems busy. */
bool mounts_try(void)
{
	if (!set_attributes(AT_FDCWD, "/", 0, MS_SLAVE) || !mount_proc(false))
		return false;

	OWNED int tree = copy_host_tree("/proc", 0);

	return attach(tree, "/proc");
}

static bool is_device(const struct place *place)
{
	return S_ISCHR(place->type) || S_ISBLK(place->type);
}

/* A device can be written on a read-only mount, but its owner can't change its mode there. */
static uint64_t attributes_of(const struct place *place)
{
	bool writable = place->rights & MAY_WRITE;
	bool devices = writable && (is_device(place) ||
				    (path_below(place->path, "/dev") && place->fill == FILL_HOST));

	return (writable && !(is_device(place) && place->owned) ? 0 : MOUNT_ATTR_RDONLY) |
	       (devices ? 0 : MOUNT_ATTR_NODEV);
}

static bool needs_host_tree(const struct place *place)
{
	if (place->fill != FILL_HOST || !place->parent)
		return place->fill == FILL_MOVED;
	return place->pinned || !place_is_real(place->parent) ||
	       attributes_of(place) != attributes_of(place->parent);
}

/* Such a file could be opened anew, for writing, through the mount that it was opened on. */
static void reopen_if_carved_out(const struct plan *plan, int fd)
{
	char path[PATH_MAX];
	struct stat old, new;

	if (!file_read_link(AT_FDCWD, file_name(fd).text, path) || fstat(fd, &old) || !old.st_nlink)
		return;

	const struct place *place = plan_lookup(plan, path), *root = place;

	while (root && !(root->fill == FILL_HOST && root->rights & MAY_WRITE))
		root = root->parent;
	if (!root || root == place)
		return;

	OWNED int tree = copy_host_tree(path, MOUNT_ATTR_RDONLY);
	OWNED int again = tree < 0 ? -1 : open(file_name(tree).text, O_RDONLY | O_CLOEXEC);

	check(again >= 0 && fstat(again, &new) == 0 &&
		      new.st_ino ==
			      old.st_ino &&lseek(again, lseek(fd, 0, SEEK_CUR), SEEK_SET) >= 0 &&
		      dup2(again, fd) == fd,
	      place);
}

static const char *stage_name(const struct view *view, const struct place *place)
{
	return memory_format("%td", place - view->plan->places.items);
}

static bool stage_entry(int stage, const char *name, const struct place *place)
{
	if (S_ISDIR(place->type))
		return mkdirat(stage, name, place->fill == FILL_SCRATCH ? 0700 : 0755) == 0;

	const char *text = place->fill == FILL_TEXT ? place->source : "";
	OWNED int fd =
		openat(stage, name, O_WRONLY | O_CREAT | O_CLOEXEC, place->rights ? 0444 : 0);

	return fd >= 0 && write(fd, text, strlen(text)) == (ssize_t)strlen(text);
}

static bool make_node(int directory, const char *name, const struct place *place)
{
	if (place->fill == FILL_LINK)
		return file_make_link(directory, name, place->source);
	if (S_ISDIR(place->type))
		return mkdirat(directory, name, 0755) == 0;
	return mknodat(directory, name, S_IFREG | 0644, 0) == 0;
}

/* In the session's tmp a command may have left anything under that name, a link above all. */
static bool make_mount_point(int directory, const char *name, const struct place *place)
{
	struct stat status;

	if (make_node(directory, name, place))
		return true;
	if (errno != EEXIST || fstatat(directory, name, &status, AT_SYMLINK_NOFOLLOW))
		return false;
	if (!S_ISLNK(status.st_mode) && !S_ISDIR(status.st_mode) == !S_ISDIR(place->type))
		return true;
	errno = EEXIST;
	return (!S_ISREG(status.st_mode) || !status.st_size) &&
	       unlinkat(directory, name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0) == 0 &&
	       make_node(directory, name, place);
}

static bool prepare_target(const struct view *view, const struct place *place)
{
	const struct place *parent = place->parent;

	if (!parent || place_is_real(parent))
		return true;

	const char *below = path_below(place->path, parent->path);

	if (parent->fill == FILL_EMPTY && !strchr(below, '/'))
		return make_node(view->stage, path_join(stage_name(view, parent), below), place);

	OWNED int top = parent->fill == FILL_EMPTY
				? openat(view->stage, stage_name(view, parent), O_PATH | O_CLOEXEC)
				: file_open_exact(parent->path);
	OWNED int directory = top < 0 ? -1 : file_open_parent(top, below);

	return directory >= 0 && make_mount_point(directory, path_name(below), place);
}

static bool mount_staged(const struct view *view, const struct place *place)
{
	const char *name = stage_name(view, place);
	OWNED int tree = stage_entry(view->stage, name, place)
				 ? copy_tree(view->stage, name, attributes_of(place))
				 : -1;

	/* A mount on the root takes effect only for a process that moves its root there. */
	return attach(tree, place->path) &&
	       (place->parent || (fchdir(tree) == 0 && chroot(".") == 0));
}

static bool mount_place(const struct view *view, const struct place *place)
{
	OWNED int tree = view->trees[place - view->plan->places.items];

	if (!prepare_target(view, place))
		return false;
	switch (place->fill) {
	case FILL_HOST:
	case FILL_MOVED:
		return tree < 0 || attach(tree, place->path);
	case FILL_EMPTY:
	case FILL_SCRATCH:
	case FILL_TEXT:
		return mount_staged(view, place);
	case FILL_PROC:
		return mount_proc(place->rights & MAY_WRITE);
	case FILL_PTYS:
		return mount("devpts", place->path, "devpts", MS_NOSUID | MS_NOEXEC,
			     "newinstance,ptmxmode=0666,mode=620") == 0;
	case FILL_LINK:
		break;
	}
	return true;
}

/* The copies come first: they keep the host's own flags, and nothing covers their sources yet. */
static void copy_host_trees(struct view *view)
{
	const struct plan *plan = view->plan;

	view->trees = memory_alloc(plan->places.count * sizeof *view->trees);
	for (size_t i = 0; i < plan->places.count; i++) {
		const struct place *place = &plan->places.items[i];

		view->trees[i] = -1;
		if (!needs_host_tree(place))
			continue;
		view->trees[i] =
			copy_host_tree(place->fill == FILL_MOVED ? place->source : place->path,
				       attributes_of(place));
		check(view->trees[i] >= 0, place);
	}
	list_each (file, plan->host->inherited)
		if (S_ISREG(file->type) && file->readable && !file->writable)
			reopen_if_carved_out(plan, file->fd);
}

/* The old working directory is still on the old mount. */
static void change_directory(const struct plan *plan)
{
	const char *directory = plan->host->directory;

	if (!directory)
		message_die(_("the current directory no longer exists"));
	if (chdir(directory))
		message_die(
			_("the command could not see the current directory, %s: %m; start elsewhere, or pass it with --ro"),
			directory);
}

void mounts_apply(const struct plan *plan)
{
	const struct place *root = plan->places.items;
	struct view view = { .plan = plan };
	mode_t mask = umask(022);

	/* Private, or what the host mounts later would arrive writable. */
	check(unshare(CLONE_NEWNS) == 0 && set_attributes(AT_FDCWD, "/", 0, MS_PRIVATE), root);
	copy_host_trees(&view);
	check(set_attributes(AT_FDCWD, "/", attributes_of(root), 0) && mount_stage(), root);
	view.stage = open(STAGE, O_PATH | O_CLOEXEC);
	list_each (place, plan->places)
		check(mount_place(&view, place), place);
	close(view.stage);
	umask(mask);
	change_directory(plan);
}
