#include <sys/stat.h>

#include "base/path.h"
#include "plan/draft.h"

static failure collect(struct draft *draft)
{
	furnish_system(draft);
	TRY(claim_rules(draft));
	if (draft->policy->manner.bare)
		return NULL;
	TRY(scope_claim_workspace(draft));
	callers_claim(draft);
	copies_claim(draft);
	settle_plantable(draft);
	git_claim(draft);
	return guards_claim(draft);
}

static failure confine(struct plan *plan, struct host *host)
{
	struct draft draft = { plan, plan->policy, host, .claims = { 0 } };

	TRY(collect(&draft));
	TRY(settle_claims(&draft));
	furnish_private_tmpdir(&draft);
	TRY(shape_for_tier(plan));
	TRY(arguments_check(plan));
	return fence_choose(plan, host);
}

failure plan_make(struct plan *plan, const struct policy *policy, struct host *host)
{
	TRY(plan_locate(plan, policy, host));
	TRY(scope_choose_tier(plan));
	environment_filter(plan);
	if (plan->tier == TIER_NONE) {
		places_add(&plan->places,
			   (struct place){ "/", .origin = BUILT_IN("danger-full-access"),
					   .claimed = WRITABLE | MAY_CONNECT });
		places_arrange(&plan->places, false);
		list_each (rule, policy->rules)
			if (rule->origin.source != FROM_BUILTIN)
				claim_skip(plan, rule->path, "danger-full-access", rule->origin);
	} else {
		TRY(confine(plan, host));
	}
	environment_finish(plan);
	return NULL;
}

const struct place *plan_lookup(const struct plan *plan, const char *path)
{
	const struct place *place = places_find(&plan->places, path);

	return place ? place : plan->places.items;
}

const struct place *plan_follow(const struct plan *plan, const char *path, const char **canonical)
{
	const char *directory = plan->host->directory;
	struct resolved target = resolve(path_join(directory ? directory : "/", path));

	/* A link that the command can't see leads nowhere. */
	list_each (link, target.links) {
		const struct place *place = plan_lookup(plan, link->path);

		if (plan_has_namespaces(plan) && !place_is_real(place) && !S_ISLNK(place->type)) {
			*canonical = link->path;
			return place;
		}
	}
	*canonical = target.path;
	return plan_lookup(plan, target.path);
}
