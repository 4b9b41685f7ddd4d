/* Resolves each rule's path, and deals with those that aren't there. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"
#include "plan/listing.h"

void claim_skip(struct plan *plan, const char *path, const char *reason, struct origin origin)
{
	list_add(plan->skipped, (struct skipped){ path, reason, origin });
}

struct place claim_place(const struct draft *draft, const struct claim *claim)
{
	return (struct place){
		.path = claim->target.path,
		.origin = claim->rule.origin,
		.fill = claim->rule.rights ? FILL_HOST : FILL_EMPTY,
		.type = claim->target.type,
		.claimed = claim->rule.rights,
		.owned = claim->target.owner == draft->host->uid,
	};
}

static failure claim_missing(struct draft *draft, struct claim claim)
{
	const struct rule *rule = &claim.rule;
	int error = claim.target.error;

	/* A fault of the file system's may pass, and the path be readable after all. */
	if (rule->required || (!rule->rights && error != ENOENT && error != ENOTDIR &&
			       error != EACCES && error != ELOOP))
		return memory_format(_("%s: cannot use %s: %s"), policy_describe(&rule->origin),
				     rule->path,
				     rule->unset ? _("it names a variable that is not set")
						 : strerror(claim.target.error));
	if (rule->origin.source > FROM_BUILTIN && rule->origin.source < FROM_GUARD)
		claim_skip(draft->plan, rule->path, N_("absent"), rule->origin);
	if (rule->rights & (MAY_WRITE | MAY_CONNECT))
		return NULL;
	/* Or a command could shut a directory, and open it again under the next launch. */
	if (claim.target.error == EACCES) {
		claim.target.path = claim.target.reached;
		claim.target.error = 0;
	}
	/* A dangling link is kept too: writing through it would make its target. */
	claim.effect = NARROWS;
	if (!claim.target.error || claim.target.links.count)
		list_add(draft->claims, claim);
	return NULL;
}

static failure claim_resolved(struct draft *draft, struct claim claim)
{
	if (claim.target.error)
		return claim_missing(draft, claim);
	list_add(draft->claims, claim);
	return NULL;
}

failure claim_path(struct draft *draft, struct rule rule, enum effect effect)
{
	return claim_resolved(draft, (struct claim){ rule, resolve_present(rule.path), effect });
}

/*
 * A relative path in an option is tried in the current directory, then in the workspace. One that
 * takes rights away holds in both, or a command could undo it by making the first.
 */
static failure claim_relative(struct draft *draft, struct claim claim)
{
	const char *written = claim.rule.path;
	const char *workspace = draft->plan->workspace;
	const char *directory = draft->host->directory;

	if (claim.rule.origin.source == FROM_OPTION && directory &&
	    !(workspace && text_equal(workspace, directory))) {
		claim.target = resolve_present(claim.rule.path = path_join(directory, written));
		if (!workspace || claim.target.error != ENOENT || claim.target.links.count) {
			TRY(claim_resolved(draft, claim));
			if (!workspace || claim.rule.rights & (MAY_WRITE | MAY_CONNECT))
				return NULL;
			claim.rule.required = false;
		}
	}
	if (!workspace)
		return _("the current directory no longer exists");
	claim.target = resolve_present(claim.rule.path = path_join(workspace, written));
	return claim_resolved(draft, claim);
}

/* A built-in `ro` protects part of a project, or brings back part of a masked directory. */
static enum effect effect_of(const struct rule *rule)
{
	if (rule->rights != READ_ONLY || rule->origin.source > FROM_PROFILE)
		return SETS;
	if (*rule->path != '/')
		return NARROWS;
	return rule->origin.source == FROM_BUILTIN ? REVEALS : SETS;
}

failure claim_rules(struct draft *draft)
{
	const char *home_dir = draft->policy->home_dir;
	struct listing home, config;

	listing_read(&home, home_dir);
	listing_read(&config, home_dir ? path_join(home_dir, ".config") : NULL);
	list_each (rule, draft->policy->rules) {
		if (rule->origin.source == FROM_BUILTIN &&
		    (rule->unset || listing_lacks(&home, rule->path) ||
		     listing_lacks(&config, rule->path)))
			continue;

		struct claim claim = { .rule = *rule,
				       .target.error = ENOENT,
				       .effect = effect_of(rule) };

		if (draft->policy->mode == MODE_READ_ONLY && rule->rights & MAY_WRITE)
			claim.rule.required = false;
		if (rule->unset)
			TRY(claim_missing(draft, claim));
		else if (*rule->path == '/')
			TRY(claim_path(draft, claim.rule, claim.effect));
		else
			TRY(claim_relative(draft, claim));
	}
	return NULL;
}
