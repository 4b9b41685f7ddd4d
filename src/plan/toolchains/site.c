/* What rows ask of the host and of the plan. A home without a tool must cost next to nothing. */
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "plan/toolchains/toolchains.h"

static const char *base(const struct plan *plan, const char *variable, const char *home,
			const char *usual)
{
	const char *value = environment_get(plan, variable);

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

	if (!home || *home != '/')
		home = plan->policy->home_dir;
	site.roots[HOME] = home;
	site.roots[CACHE] = base(plan, "XDG_CACHE_HOME", home, ".cache");
	site.roots[CONFIG] = base(plan, "XDG_CONFIG_HOME", home, ".config");
	site.roots[DATA] = base(plan, "XDG_DATA_HOME", home, ".local/share");
	site.roots[JVM_HOME] = plan->policy->home_dir;
	site.grants = has_grants(&site);
	return site;
}

const char *site_path(const struct site *site, struct spot spot)
{
	const char *root = site->roots[spot.root];

	return root && *spot.path ? path_join(root, spot.path) : root;
}

bool site_has(const char *directory, const char *name)
{
	char path[PATH_MAX];

	if (!directory || strlen(directory) + strlen(name) + 2 > sizeof path)
		return false;
	stpcpy(stpcpy(stpcpy(path, directory), "/"), name);
	return access(path, F_OK) == 0;
}

/* What is absent is writable only in a writable directory, which is looked for from the end. */
bool site_may_write(const struct site *site, const char *path)
{
	const char *canonical;
	struct stat status;

	if (path_is_tidy(path) && !(plan_lookup(site->plan, path)->rights & MAY_WRITE)) {
		while (path[1] && lstat(path, &status))
			path = path_parent(path);
	}
	return plan_follow(site->plan, path, &canonical)->rights & MAY_WRITE;
}

/* The command follows the link in its own view, so it gains nothing that is hidden or read-only. */
void site_link(struct site *site, const char *private, const char *name, const char *directory)
{
	struct plan *plan = site->plan;
	char present[PATH_MAX];

	if (!site_has(directory, name) || *directory != '/')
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
	environment_offer(site->plan, variable, option);
}
