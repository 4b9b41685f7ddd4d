/* Builds the command's view of the file system, one place at a time. */
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "enforce/enforce.h"
#include "enforce/trees.h"

/*
 * All that the view needs in memory comes from one tmpfs, an entry for each place. Only an
 * attached mount can be copied, so it is mounted where the session's /proc will cover it.
 */
#define STAGE "/proc"

struct view {
	const struct plan *plan;
	int *trees; /* for each place, a detached copy of what the host has there */
	int stage;
	strings shared; /* the shared entries that have been made */
};

static void check(bool done, const struct place *place)
{
	if (!done)
		message_die(_("cannot mount %s: %m"), place->path);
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

/* Hidden places that hold nothing can share an entry. */
static const char *stage_name(const struct view *view, const struct place *place)
{
	const places *all = &view->plan->places;
	bool holds = place + 1 < all->items + all->count && place[1].parent == place;

	if (place->fill == FILL_EMPTY && !holds)
		return S_ISDIR(place->type) ? "directory" : "file";
	return memory_format("%td", place - all->items);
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

	if (!parent || place_is_real(parent) ||
	    (place->fill == FILL_DEV && parent->fill == FILL_DEV))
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

static bool mount_staged(struct view *view, const struct place *place)
{
	const char *name = stage_name(view, place);
	bool staged = text_listed(&view->shared, name) || stage_entry(view->stage, name, place);
	OWNED int tree = staged ? trees_copy(view->stage, name, attributes_of(place)) : -1;

	if (!isdigit((unsigned char)*name) && !text_listed(&view->shared, name))
		list_add(view->shared, name);
	/* A mount on the root takes effect only for a process that moves its root there. */
	return trees_attach(tree, place->path) &&
	       (place->parent || (fchdir(tree) == 0 && chroot(".") == 0));
}

static bool mount_place(struct view *view, const struct place *place)
{
	OWNED int tree = view->trees[place - view->plan->places.items];

	if (!prepare_target(view, place))
		return false;
	switch (place->fill) {
	case FILL_HOST:
	case FILL_MOVED:
	case FILL_PROC:
	case FILL_DEV:
		return tree < 0 || trees_attach(tree, place->path);
	case FILL_EMPTY:
	case FILL_SCRATCH:
	case FILL_TEXT:
		return mount_staged(view, place);
	case FILL_LINK:
		break;
	}
	return true;
}

/* The copies come first: they keep the host's own flags, and nothing covers their sources yet. */
static void copy_host_trees(struct view *view)
{
	const struct plan *plan = view->plan;

	for (size_t i = 0; i < plan->places.count; i++) {
		const struct place *place = &plan->places.items[i];

		if (!needs_host_tree(place))
			continue;
		view->trees[i] =
			trees_copy_exact(place->fill == FILL_MOVED ? place->source : place->path,
					 attributes_of(place));
		check(view->trees[i] >= 0, place);
	}
}

/* A mount can be copied only from inside its namespace. */
static void copy_common_trees(const struct view *view, int keeper)
{
	const struct plan *plan = view->plan;
	OWNED int own = open("/proc/self/ns/mnt", O_RDONLY | O_CLOEXEC);

	check(own >= 0 && setns(keeper, CLONE_NEWNS) == 0, plan->places.items);
	for (size_t i = 0; i < plan->places.count; i++) {
		const struct place *place = &plan->places.items[i];

		if (place->fill != FILL_PROC &&
		    (place->fill != FILL_DEV || place->parent->fill == FILL_DEV))
			continue;
		view->trees[i] = trees_copy(AT_FDCWD, place->path,
					    place->fill == FILL_PROC ? attributes_of(place) : 0);
		check(view->trees[i] >= 0, place);
	}
	check(setns(own, CLONE_NEWNS) == 0, plan->places.items);
}

/* Last, because mount points are made in it; and not what is mounted there. */
static void seal_dev(const struct plan *plan)
{
	const struct place *place = plan_lookup(plan, "/dev");
	struct mount_attr sealed = { .attr_set = MOUNT_ATTR_RDONLY };

	check(place->fill != FILL_DEV ||
		      mount_setattr(AT_FDCWD, "/dev", 0, &sealed, sizeof sealed) == 0,
	      place);
}

struct view *mounts_begin(const struct plan *plan, int keeper)
{
	struct view *view = memory_alloc(sizeof *view);

	*view = (struct view){ plan, memory_alloc(plan->places.count * sizeof *view->trees), -1 };
	memset(view->trees, -1, plan->places.count * sizeof *view->trees);
	check(unshare(CLONE_NEWNS) == 0, plan->places.items);
	copy_common_trees(view, keeper);
	return view;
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

void mounts_finish(struct view *view)
{
	const struct plan *plan = view->plan;
	const struct place *root = plan->places.items;
	mode_t mask = umask(022);

	/* Private, or what the host mounts later would arrive writable. */
	check(trees_set(AT_FDCWD, "/", 0, MS_PRIVATE), root);
	copy_host_trees(view);
	descriptors_reopen_carved_out(plan);
	check(trees_set(AT_FDCWD, "/", attributes_of(root), 0) &&
		      mount("sheepfold", STAGE, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755") == 0,
	      root);
	view->stage = open(STAGE, O_PATH | O_CLOEXEC);
	list_each (place, plan->places)
		check(mount_place(view, place), place);
	close(view->stage);
	seal_dev(plan);
	umask(mask);
	change_directory(plan);
}
