/* Points each toolchain whose cache is not granted at a private one. */
#include "base/path.h"
#include "plan/draft.h"

static const struct cache {
	const char *variable;
	const char *usual;   /* under the home directory */
	const char *private; /* under the private caches */
} caches[] = {
	{ "GOCACHE", ".cache/go-build", "go-build" },
};

static bool is_granted(const struct plan *plan, const struct cache *cache)
{
	const char *home = environment_get(plan, "HOME");
	const char *path = environment_get(plan, cache->variable);

	if (!path && home)
		path = path_join(home, cache->usual);
	return path && plan_follow(plan, path, &path)->rights & MAY_WRITE;
}

void toolchains_redirect(struct plan *plan)
{
	for (size_t i = 0; i < COUNT(caches); i++)
		if (!is_granted(plan, &caches[i]))
			environment_offer(plan, caches[i].variable,
					  path_join(plan->cache_dir, caches[i].private));
}
