/* What rows ask of the host and of the plan. A home without a tool must cost next to nothing. */
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "plan/toolchains/toolchains.h"

static unsigned char hash_start(const char *name)
{
	return name[0] && name[1] ? (unsigned char)(name[0] * 37 + name[1] * 7 + name[2]) : 0;
}

/* Few of the table's variables are ever set, and these two spare a search for the others. */
const char *site_get(const struct site *site, const char *variable)
{
	return site->inherited[hash_start(variable)] ? environment_get(site->plan, variable) : NULL;
}

/* Once for each variable. */
void site_offer(struct site *site, const char *variable, const char *value)
{
	if (site->has_variable_rules || site->inherited[hash_start(variable)])
		environment_offer(site->plan, variable, value);
	else
		list_add(site->plan->environment, memory_join(variable, "=", value));
}

static const char *base(const struct site *site, const char *variable, const char *home,
			const char *usual)
{
	const char *value = site_get(site, variable);

	if (value && *value == '/')
		return value;
	return home ? path_join(home, usual) : NULL;
}

static bool has_grants(const struct site *site)
{
	const struct plan *plan = site->plan;

	for (enum root root = HOME; root <= DATA; root++)
		if (site->roots[root] && plan_lookup(plan, site->roots[root])->rights & MAY_WRITE)
			return true;
	list_each (rule, plan->policy->rules)
		if (rule->origin.source != FROM_BUILTIN && rule->rights & MAY_WRITE)
			return true;
	return false;
}

struct site site_survey(struct plan *plan)
{
	const char *home = environment_get(plan, "HOME");
	struct site site = { plan };

	list_each (entry, plan->environment)
		site.inherited[hash_start(*entry)] = true;
	list_each (rule, plan->policy->variables)
		site.has_variable_rules |= rule->origin.source != FROM_BUILTIN;
	if (!home || *home != '/')
		home = plan->policy->home_dir;
	site.roots[HOME] = home;
	site.roots[CACHE] = base(&site, "XDG_CACHE_HOME", home, ".cache");
	site.roots[CONFIG] = base(&site, "XDG_CONFIG_HOME", home, ".config");
	site.roots[DATA] = base(&site, "XDG_DATA_HOME", home, ".local/share");
	site.roots[JVM_HOME] = plan->policy->home_dir;
	site.grants = has_grants(&site);
	site.uses_pnpm = plan->cache_dir && pnpm_is_in_use(&site);
	return site;
}

const char *site_path(const struct site *site, struct spot spot)
{
	const char *root = site->roots[spot.root];

	return root && *spot.path ? path_join(root, spot.path) : root;
}

/* Rows ask for a tool's directory before they ask for what is in it. */
bool site_has(struct site *site, const char *directory, const char *name)
{
	if (!directory)
		return false;

	const char *path = *name ? path_join(directory, name) : directory;

	if (site->last_absent && path_below(path, site->last_absent))
		return false;
	if (access(path, F_OK) == 0)
		return true;
	site->last_absent = path;
	return false;
}

/* A usual location that is absent, and in nothing writable, is not worth following. */
bool site_may_write(struct site *site, const char *path, bool chosen)
{
	return (chosen || plan_lookup(site->plan, path)->rights & MAY_WRITE ||
		site_has(site, path, "")) &&
	       plan_follow(site->plan, path, &path)->rights & MAY_WRITE;
}

/* The command follows the link in its own view, so it gains nothing that is hidden or read-only. */
void site_link(struct site *site, const char *private, const char *name, const char *directory)
{
	struct plan *plan = site->plan;
	char present[PATH_MAX];

	if (!site_has(site, directory, name) || *directory != '/')
		return;

	struct fixture link = { plan->cache_dir, path_join(private, name),
				.link = path_join(directory, name) };

	if (!file_read_link(AT_FDCWD, path_join(plan->cache_dir, link.name), present) ||
	    !text_equal(present, link.link))
		list_add(plan->fixtures, link);
}

/* Start scripts split these variables at blanks, and not all of them know quotes. */
void site_add_option(struct site *site, const char *variable, const char *option, const char *path)
{
	size_t length = strlen(variable);

	if (strpbrk(path, " \t\n\"'\\,*?["))
		return;
	option = memory_join(option, path, "");
	list_each (entry, site->plan->environment) {
		if (**entry == *variable && text_after(*entry, variable) &&
		    (*entry)[length] == '=') {
			*entry = memory_join(*entry, " ", option);
			return;
		}
	}
	site_offer(site, variable, option);
}
