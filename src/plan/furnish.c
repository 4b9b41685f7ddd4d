/* The places that every command gets: the root, /proc, the rest of /dev, and temporary space. */
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/devices.h"
#include "plan/draft.h"

enum { OURS = WRITABLE | MAY_CONNECT };

static void add(struct draft *draft, const char *path, enum fill fill, const char *source,
		unsigned rights, const char *reason)
{
	places_add(&draft->plan->places,
		   (struct place){ path, source, .origin = BUILT_IN(reason), .fill = fill,
				   .type = S_IFDIR, .claimed = rights, .owned = true });
}

static void share(struct draft *draft, const char *path, const char *reason)
{
	claim_path(draft, (struct rule){ path, WRITABLE, .origin = BUILT_IN(reason) }, SETS);
}

static const char *stored(struct entry *entry, const char *name)
{
	list_add(entry->directories, name);
	return path_join(entry->path, name);
}

/* The session's directory of that name at the path, or else a new one for this command. */
static const char *replace(struct draft *draft, const char *path, const char *name, bool lasting)
{
	struct resolved found = resolve(path);
	const char *source = lasting ? stored(&draft->plan->session, name) : NULL;

	if (!found.error)
		add(draft, found.path, source ? FILL_MOVED : FILL_SCRATCH, source, OURS,
		    source ? N_("the session's own") : N_("this command's own"));
	return source;
}

static void furnish_devices(struct draft *draft)
{
	const char *reason = N_("a standard device");
	bool own = plan_has_namespaces(draft->plan);

	add(draft, "/proc", own ? FILL_PROC : FILL_HOST, NULL, READ_ONLY, N_("the default"));
	add(draft, "/dev", own ? FILL_DEV : FILL_EMPTY, NULL, 0, N_("the default"));
	for (const struct device *device = devices; device < devices + COUNT(devices); device++) {
		if (own)
			places_add(&draft->plan->places,
				   (struct place){ device->path, .origin = BUILT_IN(reason),
						   .fill = FILL_DEV,
						   .type = device->link ? S_IFLNK : S_IFCHR,
						   .claimed = WRITABLE, .implied = device->link });
		else if (!device->link)
			share(draft, device->path, reason);
	}
	if (!own) {
		share(draft, "/dev/ptmx", reason);
		share(draft, "/dev/pts", reason);
		share(draft, "/dev/shm", N_("shared memory"));
		return;
	}
	add(draft, "/dev/pts", FILL_DEV, NULL, WRITABLE, reason);
	/* The caller's pty is not among our own, and ttyname() looks here next. */
	if (draft->host->terminal)
		places_add(&draft->plan->places,
			   (struct place){ "/dev/console", draft->host->terminal,
					   .origin = BUILT_IN(reason), .fill = FILL_MOVED,
					   .type = S_IFCHR, .claimed = WRITABLE, .owned = true });
}

static void share_host_tmp(struct draft *draft)
{
	struct plan *plan = draft->plan;
	const char *tmpdir = text_variable("TMPDIR");
	const char *reason = "tmp = host";

	plan->tmpdir = plan->tmpdir_on_host = tmpdir && *tmpdir == '/' ? tmpdir : "/tmp";
	share(draft, "/tmp", reason);
	share(draft, plan->tmpdir, reason);
	if (plan_has_namespaces(plan) || !path_below(plan->session.root, "/var/tmp"))
		share(draft, "/var/tmp", reason);
}

static void furnish_tmp(struct draft *draft, bool lasting)
{
	struct plan *plan = draft->plan;
	const struct policy *policy = draft->policy;

	if (plan_has_namespaces(plan))
		add(draft, "/dev/shm", policy->mode == MODE_READ_ONLY ? FILL_SCRATCH : FILL_DEV,
		    NULL, OURS, N_("shared memory"));
	else
		add(draft,
		    plan->private_tmpdir =
			    memory_join(plan->session.root, "/command-",
					policy->action ? "XXXXXXXX" : draft->host->nonce),
		    FILL_HOST, NULL, OURS, N_("this command's own"));

	if (policy->tmp == TMP_HOST && lasting) {
		share_host_tmp(draft);
	} else if (!plan_has_namespaces(plan)) {
		plan->tmpdir = plan->tmpdir_on_host =
			lasting ? stored(&plan->session, "tmp") : plan->private_tmpdir;
		if (lasting)
			add(draft, plan->tmpdir, FILL_HOST, NULL, OURS, N_("the session's own"));
	} else if (!policy->manner.shows_host_tmp) {
		replace(draft, "/var/tmp", "var-tmp", lasting);
		plan->tmpdir_on_host = replace(draft, "/tmp", "tmp", lasting);
		plan->tmpdir = "/tmp";
	}
}

/* These keep their names from the host, so that paths written into them stay true. */
static void furnish_stores(struct draft *draft, bool lasting)
{
	struct plan *plan = draft->plan;

	if (draft->policy->home == HOME_PRIVATE && lasting)
		add(draft, plan->home = stored(&plan->session, "home"), FILL_HOST, NULL, OURS,
		    "home = private");
	if (plan->caches.path)
		plan->cache_dir = stored(&plan->caches, "data");
	else if (draft->policy->toolchain_caches == CACHES_PRIVATE && lasting)
		plan->cache_dir = stored(&plan->session, "caches");
	if (plan->cache_dir)
		add(draft, plan->cache_dir, FILL_HOST, NULL, OURS, N_("private toolchain caches"));
}

void furnish_system(struct draft *draft)
{
	const struct manner *manner = &draft->policy->manner;
	bool lasting = draft->plan->session.path && draft->policy->mode == MODE_WORKSPACE_WRITE;
	unsigned rights = manner->any_file ? OURS : manner->hides_root ? 0 : READ_ONLY;

	add(draft, "/", rights || manner->bare ? FILL_HOST : FILL_EMPTY, NULL, rights,
	    N_("the default"));
	if (manner->bare)
		return;
	furnish_devices(draft);
	furnish_tmp(draft, lasting);
	furnish_stores(draft, lasting);
}

static bool is_writable(const struct plan *plan, const char *path)
{
	return path && plan_lookup(plan, path)->rights & MAY_WRITE;
}

/* With namespaces it needs a mount point, which can be made only in a directory of ours. */
void furnish_private_tmpdir(struct draft *draft)
{
	static const char *const paths[] = { "/run/sheepfold-tmp", "/dev/sheepfold-tmp",
					     "/dev/shm/sheepfold-tmp" };
	struct plan *plan = draft->plan;

	if (draft->policy->manner.bare)
		return;
	if (plan_lookup(plan, "/tmp")->fill == FILL_SCRATCH)
		plan->private_tmpdir = "/tmp";
	for (size_t i = 0; i < COUNT(paths) && !plan->private_tmpdir; i++) {
		if (!place_is_real(plan_lookup(plan, paths[i]))) {
			add(draft, plan->private_tmpdir = paths[i], FILL_SCRATCH, NULL, OURS,
			    N_("this command's own"));
			places_arrange(&plan->places, false);
		}
	}
	if (!plan->tmpdir || (draft->policy->tmp != TMP_HOST && !is_writable(plan, plan->tmpdir)))
		plan->tmpdir = plan->private_tmpdir;
	if (draft->policy->home == HOME_PRIVATE && !plan->home)
		plan->home = plan->private_tmpdir;
}
