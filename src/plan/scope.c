/* How far the command's reach may go: the tier, and whether the workspace is a sane one. */
#include <string.h>
#include <sys/stat.h>

#include "base/kernel.h"
#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"

failure scope_choose_tier(struct plan *plan)
{
	const struct host *host = plan->host;
	bool landlock = host->abi >= ABI_REFER;

	plan->tier = plan->policy->tier;
	if (plan->policy->mode == MODE_FULL_ACCESS)
		plan->tier = TIER_NONE;
	else if (plan->tier == TIER_AUTO && host->blocked && !landlock)
		return memory_format(
			_("nothing can confine a command here: namespaces are blocked (%s) and Landlock ABI 2 is missing"),
			strerror(host->blocked));
	else if (plan->tier == TIER_AUTO)
		plan->tier = host->blocked ? TIER_LANDLOCK : landlock ? TIER_FULL : TIER_MOUNTS;

	if (plan_has_landlock(plan) && !landlock)
		return _("this tier needs Landlock ABI 2 (Linux 5.19), which this kernel lacks");
	if (plan_has_namespaces(plan) && host->blocked)
		return memory_format(_("this tier needs namespaces, which are blocked here: %s"),
				     strerror(host->blocked));
	if (plan->tier == TIER_LANDLOCK && plan->policy->map_root && host->uid)
		return _("map-root needs namespaces, which the landlock tier lacks");
	plan->user_namespace = plan_has_namespaces(plan) && !host->is_admin;
	return NULL;
}

static const char *in_home(const struct draft *draft, const char *name)
{
	const char *home = draft->policy->home_dir;

	return home ? resolve_present(*name ? path_join(home, name) : home).path : NULL;
}

/* A built-in hidden path that the workspace holds or lies in. */
static const char *overlapping_secret(const struct draft *draft)
{
	const char *workspace = draft->plan->workspace;
	bool removable = text_after(workspace, "/run/media/") || text_after(workspace, "/mnt/wsl/");

	list_each (claim, draft->claims) {
		const char *path = claim->target.path;

		if (claim->rule.rights || claim->rule.origin.source != FROM_BUILTIN)
			continue;
		/* A project may keep the file that KUBECONFIG or the like names. It stays hidden.
		 */
		if (S_ISREG(claim->target.type) && !strstr(claim->rule.path, "/."))
			continue;
		if (path_below(path, workspace) || (path_below(workspace, path) && !removable))
			return path;
	}
	return NULL;
}

/* What makes the workspace too broad to be a project, or NULL. */
static const char *breadth(const struct draft *draft)
{
	const char *workspace = draft->plan->workspace;
	const char *held[] = { in_home(draft, ""), "/tmp", "/var/tmp", "/dev/shm",
			       draft->plan->session.root };
	const char *around[] = { "/etc", in_home(draft, ".config"), in_home(draft, ".local/bin"),
				 "/proc", "/sys" };

	for (size_t i = 0; i < COUNT(held); i++)
		if (held[i] && path_below(held[i], workspace))
			return held[i];
	for (size_t i = 0; i < COUNT(around); i++)
		if (around[i] && path_below(workspace, around[i]))
			return around[i];
	return overlapping_secret(draft);
}

failure scope_claim_workspace(struct draft *draft)
{
	const struct policy *policy = draft->policy;
	const char *workspace = draft->plan->workspace;
	bool named = policy->workspace_origin.source != FROM_BUILTIN;
	const char *overlap = breadth(draft);
	struct rule rule = { named ? policy->workspace : workspace, .required = true,
			     .origin = named ? policy->workspace_origin
					     : BUILT_IN(N_("the workspace")) };

	if (policy->manner.no_workspace || (overlap && !named && policy->mode == MODE_READ_ONLY))
		return NULL;
	draft->plan->too_broad = overlap && !named;
	if (draft->plan->too_broad)
		return memory_format(
			_("refusing %s as the workspace because of %s; start in a project, or name it with --workspace or SHEEPFOLD_WORKSPACE"),
			workspace, overlap);
	/* In a project the sockets are taken to be the session's. In a home they are the host's. */
	rule.rights = policy->mode == MODE_READ_ONLY ? READ_ONLY
		      : overlap                      ? WRITABLE
						     : WRITABLE | MAY_CONNECT;
	rule.path = path_join(draft->host->directory, rule.path);
	TRY(claim_path(draft, rule, SETS));

	/* First, so that `-w . --ro .` is read-only. */
	struct claim claim = draft->claims.items[draft->claims.count - 1];

	memmove(draft->claims.items + 1, draft->claims.items,
		(draft->claims.count - 1) * sizeof claim);
	draft->claims.items[0] = claim;
	return NULL;
}
