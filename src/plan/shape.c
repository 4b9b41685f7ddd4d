/* Adds the places that each tier needs to hold the others, and drops what it can't hold. */
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/path.h"
#include "plan/draft.h"

static bool is_carve_out(const struct place *place)
{
	return place->parent && place->parent->fill == FILL_HOST &&
	       place->parent->rights & MAY_WRITE && !(place->rights & MAY_WRITE);
}

/* An enclosing sandbox, or the host, has mounted it read-only, and empty if it is to be hidden. */
static bool holds_already(const struct place *place)
{
	struct statx status;
	struct statvfs system;

	if (statx(AT_FDCWD, place->path, AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS, &status) ||
	    !(status.stx_attributes & STATX_ATTR_MOUNT_ROOT))
		return false;
	if (S_ISLNK(status.stx_mode))
		return true;
	if (statvfs(place->path, &system) || !(system.f_flag & ST_RDONLY))
		return false;
	/* A directory on a tmpfs counts 20 bytes for each entry, "." and ".." too. */
	return place->rights || status.stx_size == (S_ISDIR(status.stx_mode) ? 40 : 0);
}

/* Landlock only adds rights on the way down, so nothing inside a writable root can be less. */
static failure drop_carve_outs(struct plan *plan)
{
	for (bool again = true; again;) {
		places kept = { 0 };

		again = false;
		list_each (place, plan->places) {
			if (!is_carve_out(place) || place_is_brokered(place) ||
			    holds_already(place)) {
				places_add(&kept, *place);
				continue;
			}
			if (place->origin.source != FROM_BUILTIN)
				return memory_format(
					_("%s: cannot protect %s inside the writable %s without namespaces; see 'sheepfold --check'"),
					_(policy_describe(&place->origin)), place->path,
					place->parent->path);
			claim_skip(plan, place->path, N_("the landlock tier has no carve-outs"),
				   place->origin);
			again = true;
		}
		plan->places = kept;
		places_arrange(&plan->places, plan->policy->manner.bare);
	}
	return NULL;
}

static struct place stand_in(const struct place *around, const char *path)
{
	return (struct place){ path, .origin = around->origin, .type = S_IFDIR,
			       .claimed = around->rights, .implied = true };
}

/* A mount point can't be renamed, and so can't carry a carve-out away with it. */
static void pin_ancestors(const struct plan *plan, places *added, const char *path)
{
	while ((path = path_parent(path))[1]) {
		const struct place *outer = plan_lookup(plan, path_parent(path));
		struct place pin = stand_in(plan_lookup(plan, path), path);

		pin.pinned = true;
		if (outer->fill == FILL_HOST && outer->rights & pin.claimed & MAY_WRITE)
			places_add(added, pin);
	}
}

static void split_ancestors(const struct plan *plan, places *added, const char *path)
{
	while (path[1]) {
		path = path_parent(path);

		struct place split = stand_in(plan_lookup(plan, path), path);

		split.split = true;
		if (split.claimed &&
		    (!(split.claimed & MAY_WRITE) || place_is_brokered(plan_lookup(plan, path))))
			places_add(added, split);
	}
}

failure shape_for_tier(struct plan *plan)
{
	bool landlock = plan->tier == TIER_LANDLOCK;
	places added = { 0 };

	if (plan->policy->manner.bare)
		return NULL;
	if (landlock)
		TRY(drop_carve_outs(plan));
	list_each (place, plan->places) {
		if (is_carve_out(place) && (!landlock || place_is_brokered(place)))
			pin_ancestors(plan, &added, place->path);
		if (landlock && !place->rights)
			split_ancestors(plan, &added, place->path);
	}
	list_each (place, added)
		places_add(&plan->places, *place);
	places_arrange(&plan->places, false);
	return NULL;
}
