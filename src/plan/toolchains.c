/* Points each toolchain whose cache is not granted at a private one. */
#include "plan/toolchains/toolchains.h"

#include <string.h>

#include "base/path.h"

static bool may_write(struct site *site, const char *host, const char *part, bool chosen)
{
	return site_may_write(site, part ? path_join(host, part) : host, chosen);
}

static void set(struct site *site, const struct cache *cache, const char *path)
{
	const char *list = cache->is_list ? settings_get(site, cache->variable, cache->keys) : NULL;

	if (cache->property) {
		site_add_option(site, cache->variable, cache->property, path);
		return;
	}
	if (cache->alias && site_get(site, cache->alias))
		environment_offer(site->plan, cache->alias, path);
	if (list)
		path = memory_join(path, strchrnul(list, ':'), "");
	site_offer(site, cache->variable, path);
}

/* A link can't replace a directory that has been filled, so granted parts get one of their own. */
static const char *link_parts(struct site *site, const struct cache *cache, const char *host)
{
	const char *private = cache->private;

	for (const char *const *part = cache->parts; part && *part; part++) {
		if (!may_write(site, host, *part, false))
			continue;
		private = memory_join(cache->private, "-shared", "");
		site_link(site, private, *part, host);
	}
	return private;
}

static void link_settings(struct site *site, const struct cache *cache,
			  const struct outcome *outcome)
{
	if (cache->links && site_has(site, outcome->host, ""))
		for (const char *const *name = cache->links; *name; name++)
			site_link(site, outcome->private, *name, outcome->host);
}

static void apply(struct site *site, const struct cache *cache)
{
	bool used = !cache->sign || site_has(site, site->roots[cache->usual.root], cache->sign);
	bool chosen;
	struct outcome outcome = { settings_location(site, cache, &chosen), cache->private };
	bool in_reach = outcome.host && (chosen || site->grants);

	if (cache->is_list)
		site->roots[GO] = outcome.host;
	if (cache->if_absent && site_has(site, outcome.host, ""))
		return;
	if (in_reach && may_write(site, outcome.host, cache->needs, chosen)) {
		outcome.private = NULL;
		if (cache->pinned)
			set(site, cache, outcome.host);
	} else {
		if (in_reach)
			outcome.private = link_parts(site, cache, outcome.host);
		set(site, cache, path_join(site->plan->cache_dir, outcome.private));
		if (used)
			link_settings(site, cache, &outcome);
	}
	if (cache->finish)
		cache->finish(site, &outcome);
}

void toolchains_redirect(struct plan *plan)
{
	struct site site = site_survey(plan);

	for (const struct cache *cache = toolchain_caches; plan->cache_dir && cache->variable;
	     cache++)
		if (!cache->unless || !site_has(&site, plan->workspace, cache->unless))
			apply(&site, cache);
	daemons_separate(&site);
}
