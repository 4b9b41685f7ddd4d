/* Turns claims into places, so that nothing a command has planted widens this launch. */
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"

/* Grants that this mode ignores count too: another launch may have honoured them. */
void settle_plantable(struct draft *draft)
{
	const struct plan *plan = draft->plan;
	const struct policy *policy = draft->policy;
	/* In read-only mode the workspace may be any directory at all, even one around the home. */
	bool nominal = policy->manner.no_workspace ||
		       (policy->mode == MODE_READ_ONLY && policy->home_dir &&
			path_below(policy->home_dir, plan->workspace));
	const char *roots[] = { nominal ? NULL : plan->workspace, plan->session.root,
				plan->caches.root };

	for (size_t i = 0; i < COUNT(roots); i++)
		if (roots[i])
			places_add(&draft->plantable, (struct place){ .path = roots[i] });
	list_each (claim, draft->claims)
		if (claim->rule.rights & MAY_WRITE && S_ISDIR(claim->target.type))
			places_add(&draft->plantable, (struct place){ .path = claim->target.path });
	places_sort(&draft->plantable, false);
}

static const char *planted_link(const struct draft *draft, const struct claim *claim)
{
	list_each (link, claim->target.links)
		if (places_find(&draft->plantable, link->path))
			return link->path;
	return NULL;
}

/* Hiding more does no harm, wherever a link leads. */
static bool is_plain(const struct draft *draft, const struct claim *claim)
{
	return claim->effect == SETS && (!claim->rule.rights || !planted_link(draft, claim));
}

/* Read-only mode keeps only the built-in grants that store nothing: devices, and make's pipe. */
static bool is_ignored(struct draft *draft, const struct claim *claim)
{
	const struct rule *rule = &claim->rule;
	const char *device = path_below(claim->target.path, "/dev");

	if (draft->policy->mode != MODE_READ_ONLY || !(rule->rights & MAY_WRITE) ||
	    (rule->origin.source <= FROM_PROFILE &&
	     (S_ISFIFO(claim->target.type) || (device && !text_after(device, "shm/")))))
		return false;
	claim_skip(draft->plan, claim->target.path, N_("read-only mode"), rule->origin);
	return true;
}

/* With namespaces, /proc is the session's: a rule can hide part of it or make it all writable. */
static void add(struct draft *draft, places *list, const struct claim *claim)
{
	struct place place = claim_place(draft, claim);
	const char *below = path_below(place.path, "/proc");

	if (below && place.claimed && plan_has_namespaces(draft->plan)) {
		if (*below) {
			claim_skip(draft->plan, place.path, N_("the session's own"), place.origin);
			return;
		}
		place.fill = FILL_PROC;
	}
	places_add(list, place);
}

/* A claim that depends on what surrounds it. */
static failure weigh(struct draft *draft, places *added, const struct claim *claim)
{
	const struct rule *rule = &claim->rule;
	const struct place *around = plan_lookup(draft->plan, claim->target.path);
	unsigned present = place_is_real(around) ? around->rights : 0;
	const char *link = planted_link(draft, claim);

	if (!(rule->rights & (MAY_WRITE | MAY_CONNECT))) {
		/* A link of the host's, such as resolv.conf, is honoured under the user's `hide`
		 * too. */
		bool masked = around->origin.source == FROM_BUILTIN || claim->target.links.count;

		if (claim->effect == REVEALS ? !present && !link && masked : present & MAY_WRITE)
			add(draft, added, claim);
	} else if (rule->rights & ~present) {
		if (rule->required)
			return memory_format(
				_("%s: %s is a link in a writable directory, which can't carry a grant; name its target, %s"),
				policy_describe(&rule->origin), link, claim->target.path);
		claim_skip(draft->plan, rule->path, N_("reached by a link in a writable directory"),
			   rule->origin);
	}
	return NULL;
}

static bool is_writable(const struct place *place)
{
	return place->fill == FILL_HOST && place->rights & MAY_WRITE;
}

/* Keeps each link on the way to a path: present where it is masked, fixed where it is writable. */
static void keep_links(const struct plan *plan, places *added, const struct claim *claim)
{
	const struct place *target = plan_lookup(plan, claim->target.path);
	bool dangles = claim->target.error;
	bool protects =
		!(claim->rule.rights & (MAY_WRITE | MAY_CONNECT)) && claim->effect != REVEALS;

	list_each (link, claim->target.links) {
		const struct place *around = plan_lookup(plan, link->path);
		struct place place = { link->path, link->target, .origin = claim->rule.origin,
				       .type = S_IFLNK, .claimed = READ_ONLY };

		if (protects && is_writable(around)) {
			/* Only a cover stops a write from making the missing target. */
			if (dangles && is_writable(target) &&
			    link == &claim->target.links.items[claim->target.links.count - 1])
				place.fill = FILL_EMPTY, place.claimed = 0;
			places_add(added, place);
		} else if (!dangles && claim->rule.rights && claim->effect != NARROWS &&
			   !place_is_real(around) && place_is_real(target) &&
			   plan_has_namespaces(plan) && !text_equal(around->path, link->path)) {
			place.fill = FILL_LINK;
			place.implied = true;
			places_add(added, place);
		}
	}
}

static void merge(struct plan *plan, places *added)
{
	list_each (place, *added)
		places_add(&plan->places, *place);
	places_arrange(&plan->places, plan->policy->manner.bare);
	*added = (places){ 0 };
}

failure settle_claims(struct draft *draft)
{
	places added = { 0 };
	size_t kept = 0;

	list_each (claim, draft->claims)
		if (!is_ignored(draft, claim))
			draft->claims.items[kept++] = *claim;
	draft->claims.count = kept;

	list_each (claim, draft->claims)
		if (is_plain(draft, claim))
			add(draft, &added, claim);
	merge(draft->plan, &added);
	list_each (claim, draft->claims)
		if (!is_plain(draft, claim) && !claim->target.error)
			TRY(weigh(draft, &added, claim));
	merge(draft->plan, &added);
	list_each (claim, draft->claims)
		keep_links(draft->plan, &added, claim);
	merge(draft->plan, &added);
	return NULL;
}
