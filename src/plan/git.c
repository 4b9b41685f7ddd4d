/*
 * A linked worktree or a submodule keeps its repository outside the workspace. A command can
 * rewrite the .git file that says where, so the repository has to vouch for the workspace.
 */
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"

/* The canonical path named by the rest of a line, or NULL. */
static const char *named_path(const char *text, const char *base)
{
	if (!text)
		return NULL;

	struct resolved found =
		resolve(path_join(base, memory_copy(text, strcspn(text, "\r\n\""))));

	return found.error ? NULL : found.path;
}

static bool names(const char *text, const char *base, const char *expected)
{
	const char *path = named_path(text, base);

	return path && text_equal(path, expected);
}

static const char *read_in(const char *directory, const char *name)
{
	return file_read_regular(path_join(directory, name));
}

static bool is_repository(const char *directory)
{
	return !resolve_present(path_join(directory, "HEAD")).error &&
	       !resolve_present(path_join(directory, "objects")).error;
}

/* The main repository comes from where the directory lies; `commondir` only has to agree. */
static const char *worktree_repository(const char *own, const char *workspace)
{
	const char *common = path_parent(path_parent(own));

	if (text_equal(path_name(path_parent(own)), "worktrees") && is_repository(common) &&
	    names(read_in(own, "commondir"), own, common) &&
	    names(read_in(own, "gitdir"), own, path_join(workspace, ".git")))
		return common;
	return NULL;
}

static const char *submodule_repository(const char *own, const char *workspace)
{
	static const char key[] = "\tworktree = ";
	const char *config = is_repository(own) ? read_in(own, "config") : NULL;
	const char *value = config ? strstr(config, key) : NULL;

	if (!value)
		return NULL;
	value += strlen(key);
	return names(value + (*value == '"'), own, workspace) ? own : NULL;
}

static void protect(struct draft *draft, const char *directory, const char *const *entries)
{
	for (; *entries; entries++)
		claim_path(draft,
			   (struct rule){ path_join(directory, *entries), READ_ONLY,
					  .origin = BUILT_IN(N_("git obeys it")) },
			   NARROWS);
}

static void grant(struct draft *draft, const char *directory)
{
	places_add(&draft->plan->places,
		   (struct place){ directory,
				   .origin = BUILT_IN(N_("the workspace's git repository")),
				   .type = S_IFDIR, .claimed = WRITABLE,
				   .brokered = draft->plan->tier == TIER_LANDLOCK });
	places_add(&draft->plantable, (struct place){ .path = directory });
}

static bool is_off_limits(const struct draft *draft, const char *path)
{
	list_each (claim, draft->claims)
		if (!(claim->rule.rights & MAY_WRITE) && claim->effect == SETS &&
		    (!claim->rule.rights || claim->rule.origin.source > FROM_PROFILE) &&
		    path_below(path, claim->target.path) &&
		    !path_below(draft->plan->workspace, claim->target.path))
			return true;
	return places_find(&draft->plantable, path);
}

static void follow(struct draft *draft, const char *dot_git)
{
	static const char *const shared[] = { "hooks",   "config",    "config.worktree",
					      "modules", "worktrees", NULL };
	static const char *const private[] = { "gitdir", "commondir", "config.worktree", NULL };
	const char *workspace = draft->plan->workspace;
	const char *text = file_read_regular(dot_git);
	const char *own = named_path(text ? text_after(text, "gitdir: ") : NULL, workspace);

	if (!own || is_off_limits(draft, own))
		return;

	const char *common = worktree_repository(own, workspace);

	if (!common && !(common = submodule_repository(own, workspace)))
		return;
	grant(draft, draft->plan->git_dir = common);
	protect(draft, common, shared);
	if (common != own) {
		grant(draft, own);
		protect(draft, own, private);
	}
	places_sort(&draft->plantable, false);
}

void git_claim(struct draft *draft)
{
	const char *workspace = draft->plan->workspace;
	const char *dot_git = path_join(workspace, ".git");
	struct resolved found = resolve_present(dot_git);

	if (draft->policy->mode != MODE_WORKSPACE_WRITE || draft->policy->manner.no_workspace)
		return;
	if (found.error || !S_ISREG(found.type)) {
		draft->plan->git_dir = found.path;
		return;
	}
	protect(draft, workspace, (const char *const[]){ ".git", NULL });
	follow(draft, dot_git);
}
