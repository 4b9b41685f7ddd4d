/* Keeps what decides later launches out of this command's reach. */
#include <errno.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"

#define GUARD(reason) ((struct origin){ FROM_GUARD, reason, 0 })

static failure guard(struct draft *draft, const char *path, struct origin origin)
{
	const char *directory = draft->host->directory;

	if (!path || (*path != '/' && !directory))
		return NULL;
	return claim_path(draft,
			  (struct rule){ path_join(directory, path), READ_ONLY, .origin = origin },
			  NARROWS);
}

static bool is_granted(const struct draft *draft, const char *path)
{
	list_each (claim, draft->claims)
		if (claim->rule.rights & MAY_WRITE && !S_ISCHR(claim->target.type) &&
		    path_below(path, claim->target.path))
			return draft->policy->mode == MODE_WORKSPACE_WRITE;
	return false;
}

/* What is absent can't be carved out, and a command could make it. So it is made first. */
static failure guard_configuration(struct draft *draft, const char *directory)
{
	const struct origin origin = GUARD(N_("sheepfold's configuration"));

	if (resolve_present(directory).error) {
		struct resolved found = resolve(directory);

		if (!is_granted(draft, found.reached) && !found.links.count)
			return NULL;
		if (is_granted(draft, found.reached) && !plan_has_namespaces(draft->plan))
			return memory_format(
				_("a command could make %s, and without namespaces nothing can stop it; grant less than %s"),
				directory, found.reached);
		if (is_granted(draft, found.reached))
			file_make_directories(found.path);
		TRY(guard(draft, resolve(directory).reached, origin));
		/* Links on the way are held even when what they lead to is absent. */
		list_each (link, found.links)
			TRY(guard(draft, is_granted(draft, link->path) ? link->path : NULL,
				  origin));
		return NULL;
	}
	TRY(guard(draft, directory, origin));
	return guard(draft, path_join(directory, "config.ini"), origin);
}

static failure guard_state(struct draft *draft)
{
	const struct plan *plan = draft->plan;
	const char *root = plan->session.root;
	const char *others[] = { locate_usual_state(draft->host), draft->policy->state_dir };

	list_each (claim, draft->claims)
		if (claim->rule.rights & MAY_WRITE && path_below(claim->target.path, root))
			return memory_format(
				_("%s is in the state directory, which no command may write"),
				claim->target.path);
	for (size_t i = 0; i < COUNT(others); i++)
		if (others[i] && *others[i] == '/' && !path_below(root, others[i]))
			TRY(claim_path(draft,
				       (struct rule){ others[i],
						      .origin = BUILT_IN(N_("other sessions")) },
				       SETS));
	/* It is made before the command starts if this launch stores anything. */
	if (plan->session.path || plan->private_tmpdir || !resolve_present(root).error)
		places_add(&draft->plan->places,
			   (struct place){ root, .origin = GUARD(N_("sheepfold's state")),
					   .fill = FILL_EMPTY, .type = S_IFDIR });
	if (draft->policy->state_dir && *draft->policy->state_dir == '/') {
		struct resolved parent = resolve(path_parent(draft->policy->state_dir));

		list_each (link, parent.links)
			if (is_granted(draft, link->path))
				return memory_format(
					_("the state directory is reached by %s, a link that a command could change"),
					link->path);
	}
	return NULL;
}

failure guards_claim(struct draft *draft)
{
	const struct policy *policy = draft->policy;
	const char *approver = policy->approve_command;

	list_each (directory, policy->config_dirs)
		TRY(guard_configuration(draft, *directory));
	TRY(guard(draft, policy->config, GUARD(N_("sheepfold's configuration"))));
	if (approver && *approver == '/' && resolve_present(approver).error &&
	    is_granted(draft, resolve(approver).path))
		return memory_format(
			_("the approve-command %s is absent, and a command could make it"),
			approver);
	TRY(guard(draft, approver, GUARD("approve-command")));
	TRY(guard(draft, draft->host->launcher, BUILT_IN(N_("the launcher"))));
	return guard_state(draft);
}
