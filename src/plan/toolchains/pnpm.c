/* pnpm's older spelling of its variables, and the hook that lets two stores serve one project. */
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "plan/toolchains/toolchains.h"

#define HOOK "pnpm/pnpmfile.cjs"

static bool is_on_path(struct site *site)
{
	const char *list = environment_get(site->plan, "PATH");

	for (size_t length; list && *(list += strspn(list, ":")); list += length) {
		length = strcspn(list, ":");
		/* Under WSL, a look into one of Windows's directories takes milliseconds. */
		if (strncmp(list, "/mnt/", strlen("/mnt/")) != 0 &&
		    site_has(site, memory_copy(list, length), "pnpm"))
			return true;
	}
	return false;
}

/* npm warns about each of pnpm's variables that it sees, so they are not for every workspace. */
bool pnpm_is_in_use(struct site *site)
{
	const char *workspace = site->plan->workspace;

	return site_has(site, workspace, "pnpm-lock.yaml") ||
	       ((site_has(site, site->roots[DATA], "pnpm") || is_on_path(site)) &&
		!site_has(site, workspace, "package-lock.json"));
}

static bool has_own_hook(struct site *site)
{
	static const struct key keys[] = {
		{ { CONFIG, "pnpm/rc" }, "global-pnpmfile" },
		{ { CONFIG, "pnpm/config.yaml" }, "globalPnpmfile" },
		{ { HOME, ".npmrc" }, "global-pnpmfile" },
		{ { 0 } },
	};

	return environment_get(site->plan, "npm_config_global_pnpmfile") ||
	       settings_get(site, "pnpm_config_global_pnpmfile", keys);
}

static void install_hook(struct plan *plan, const char *store)
{
	const char *path = path_join(plan->cache_dir, HOOK);
	struct stat status;

	if (lstat(path, &status) || (size_t)status.st_size != strlen(toolchain_pnpmfile))
		list_add(plan->fixtures,
			 (struct fixture){ plan->cache_dir, HOOK, .text = toolchain_pnpmfile });
	environment_offer(plan, "SHEEPFOLD_PNPM_STORE", store);
	environment_offer(plan, "pnpm_config_global_pnpmfile", path);
	environment_offer(plan, "npm_config_global_pnpmfile", path);
	/* A changed list of hooks would make `pnpm run` install first, which needs the network. */
	environment_offer(plan, "pnpm_config_verify_deps_before_run", "false");
}

static void respell(struct plan *plan, const char *variable)
{
	const char *value = environment_get(plan, variable);

	if (value)
		environment_offer(plan, variable + strlen("p"), value);
}

void pnpm_finish(struct site *site, const struct outcome *outcome)
{
	struct plan *plan = site->plan;

	if (!site->uses_pnpm)
		return;
	/* From version 12 it keeps its locks there, or else in /tmp whatever TMPDIR says. */
	if (!environment_get(plan, "XDG_RUNTIME_DIR") &&
	    !(plan_lookup(plan, "/tmp")->rights & MAY_WRITE))
		environment_offer(plan, "XDG_RUNTIME_DIR", plan->tmpdir);
	/* Before version 11, pnpm reads only npm_config_*. */
	respell(plan, "pnpm_config_store_dir");
	respell(plan, "pnpm_config_cache_dir");
	if (outcome->private && outcome->host && !has_own_hook(site))
		install_hook(plan, outcome->host);
}
