#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kernel.h"
#include "base/path.h"
#include "base/text.h"
#include "enforce/enforce.h"

/* A new kernel right costs one row. */
static const struct right {
	uint64_t access;
	unsigned granted_by;
	int since_abi;
	bool on_files;
	bool beside_mounts; /* mounts do the hiding, and every right handled slows each open */
} rights[] = {
	{ FS_EXECUTE, MAY_EXECUTE, 1, .on_files = true },
	{ FS_READ_FILE, MAY_READ, 1, .on_files = true },
	{ FS_READ_DIR, MAY_READ, 1, .on_files = false },
	{ FS_WRITE_FILE, MAY_WRITE, 1, .on_files = true, .beside_mounts = true },
	{ FS_REMOVE_AND_MAKE, MAY_WRITE, 1, .beside_mounts = true },
	{ FS_REFER, MAY_WRITE, ABI_REFER, .beside_mounts = true },
	{ FS_TRUNCATE, MAY_WRITE, ABI_TRUNCATE, .on_files = true, .beside_mounts = true },
	{ FS_IOCTL_DEV, MAY_WRITE, ABI_IOCTL, .on_files = true },
	{ FS_RESOLVE_UNIX, MAY_CONNECT, ABI_UNIX, .on_files = true, .beside_mounts = true },
};

struct ruleset {
	const struct plan *plan;
	int fd;
};

static uint64_t access_for(const struct plan *plan, unsigned granted, bool directory)
{
	uint64_t access = 0;

	for (const struct right *right = rights; right < rights + COUNT(rights); right++)
		if (right->granted_by & granted && right->since_abi <= plan->host->abi &&
		    (directory || right->on_files) &&
		    (right->beside_mounts || !plan_has_namespaces(plan)))
			access |= right->access;
	return plan->policy->manner.any_file ? 0 : access;
}

static void check(bool done, const char *what)
{
	if (!done)
		message_die(_("cannot apply Landlock to %s: %m"), what);
}

/* Pipes and the kernel's other nameless files give EBADFD, and need no rule. */
static bool allow(int ruleset, int fd, uint64_t access)
{
	struct path_attr rule = { access, fd };

	return !access ||
	       syscall(SYS_landlock_add_rule, ruleset, RULE_PATH_BENEATH, &rule, 0) == 0 ||
	       errno == EBADFD;
}

/*
 * On uncached 9p a rule works only while its file stays open, so the supervisor holds it. statfs
 * gives the server's type, but 9p has no device, and few kernels that lack such mounts list it.
 */
static bool may_be_on_9p(int fd)
{
	char types[2048];
	struct stat status;

	return fstat(fd, &status) == 0 && major(status.st_dev) == 0 &&
	       file_read_start("/proc/filesystems", types, sizeof types) && strstr(types, "\t9p\n");
}

struct split {
	const struct ruleset *ruleset;
	const struct place *place;
	uint64_t access;
	bool stay_open;
};

static bool has_own_place(const struct split *split, const char *name)
{
	const char *path = path_join(split->place->path, name);

	return plan_lookup(split->ruleset->plan, path) != split->place;
}

/* An entry that vanishes or can't be opened gets no rule, and stays unreadable. */
static void allow_entry(int directory, const char *name, unsigned char type, void *context)
{
	const struct split *split = context;
	int fd = type == DT_LNK || has_own_place(split, name)
			 ? -1
			 : openat(directory, name, O_PATH | O_NOFOLLOW | O_CLOEXEC);

	if (fd < 0)
		return;
	check(allow(split->ruleset->fd, fd, split->access), split->place->path);
	if (!split->stay_open)
		close(fd);
}

/* Rights can't be taken away further down, so only listing is granted on the directory itself. */
static void allow_split(const struct ruleset *ruleset, const struct place *place, int fd)
{
	OWNED int directory = openat(fd, ".", O_RDONLY | O_CLOEXEC);
	struct split split = { ruleset, place, access_for(ruleset->plan, place->rights, false),
			       may_be_on_9p(fd) };

	check(allow(ruleset->fd, fd, FS_READ_DIR), place->path);
	if (directory >= 0)
		file_each(directory, allow_entry, &split);
}

static void allow_place(const struct ruleset *ruleset, const struct place *place)
{
	const struct plan *plan = ruleset->plan;
	unsigned granted = place->rights & ~(place_is_brokered(place) ? MAY_WRITE : 0U);
	uint64_t access = access_for(plan, granted, S_ISDIR(place->type));

	/* One rule serves all the standard devices. Nothing else in that /dev can be opened to
	 * write. */
	if (place->fill == FILL_DEV && !place->rights)
		access = access_for(plan, MAY_WRITE, false);
	else if (place->fill == FILL_DEV && place->parent->fill == FILL_DEV &&
		 !(granted & MAY_CONNECT))
		return;
	if (!access || S_ISLNK(place->type) || (place->implied && !place->split))
		return;

	int fd = file_open_exact(place->path);

	check(fd >= 0, place->path);
	if (place->split)
		allow_split(ruleset, place, fd);
	else
		check(allow(ruleset->fd, fd, access), place->path);
	/* Without a mount to hold it, it stays open, in case it is on 9p. */
	if (plan_has_namespaces(plan))
		close(fd);
}

/* So that /dev/stdout and its like can be opened, in the way that they already are. */
static void allow_inherited(const struct ruleset *ruleset)
{
	list_each (file, ruleset->plan->host->inherited) {
		unsigned granted =
			(file->readable ? MAY_READ : 0) | (file->writable ? MAY_WRITE : 0);

		if (S_ISREG(file->type) || S_ISCHR(file->type) || S_ISFIFO(file->type))
			check(allow(ruleset->fd, file->fd,
				    access_for(ruleset->plan, granted, false)),
			      file_name(file->fd).text);
	}
}

static void allow_ports(int ruleset, const ports *list, uint64_t access)
{
	list_each (port, *list) {
		struct port_attr rule = { access, *port };

		check(syscall(SYS_landlock_add_rule, ruleset, RULE_NET_PORT, &rule, 0) == 0, "TCP");
	}
}

int landlock_prepare(const struct plan *plan, const struct fence *fence)
{
	struct ruleset_attr handled = { access_for(plan, ~0U, true), fence->tcp, fence->scopes };
	struct ruleset ruleset = { plan, -1 };

	if (!plan_has_landlock(plan) || !(handled.files | handled.network | handled.scopes))
		return -1;
	ruleset.fd = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
	check(ruleset.fd >= 0, "/");
	list_each (place, plan->places)
		allow_place(&ruleset, place);
	if (!plan->policy->manner.bare)
		allow_inherited(&ruleset);
	if (fence->tcp & NET_CONNECT_TCP)
		allow_ports(ruleset.fd, &plan->policy->connect_tcp, NET_CONNECT_TCP);
	if (fence->tcp & NET_BIND_TCP)
		allow_ports(ruleset.fd, &plan->policy->bind_tcp, NET_BIND_TCP);
	return ruleset.fd;
}

void landlock_apply(const struct plan *plan, int ruleset)
{
	unsigned flags = plan->host->abi >= ABI_LOGGING ? plan->policy->manner.log_flags : 0;

	if (ruleset < 0 || syscall(SYS_landlock_restrict_self, ruleset, flags) == 0)
		return;
	if (errno == E2BIG)
		message_die(_("too many sandboxes are nested: Landlock allows 16"));
	check(false, "/");
}
