/* What some tools need besides their variable: the host's cache to read, settings, own daemons. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/toolchains/toolchains.h"

/* The host's cache, if it has been replaced and has this part. */
static bool can_read_through(struct site *site, const struct outcome *outcome, const char *part)
{
	return outcome->private && site_has(site, outcome->host, part) && *outcome->host == '/';
}

static const char *file_url(const char *path)
{
	const char *url = "file://";

	for (size_t plain; path[plain = strcspn(path, " %,|?#")]; path += plain + 1)
		url = memory_format("%s%.*s%%%02X", url, (int)plain, path, path[plain]);
	return memory_join(url, path, "");
}

/*
 * The host's cache lists only the versions that it holds, and in first place would make "latest"
 * stale. So while there is a proxy to ask, the cache answers only when that one fails.
 */
void go_read_through(struct site *site, const struct outcome *outcome)
{
	static const struct key keys[] = { { { CONFIG, "go/env" }, "GOPROXY" }, { { 0 } } };

	if (!can_read_through(site, outcome, "cache/download"))
		return;

	const char *given = settings_get(site, "GOPROXY", keys);
	const char *list = given ? given : "https://proxy.golang.org,direct";
	const char *first = memory_copy(list, strcspn(list, ",|"));

	list = memory_join(file_url(path_join(outcome->host, "cache/download")), ",", list);
	if (site->plan->policy->network == NETWORK_OFF || text_equal(first, "off"))
		/* Private modules too, since their names can reach nobody. */
		environment_offer(site->plan, "GONOPROXY", "none");
	else if (!text_equal(first, "direct"))
		list = memory_join(first, "|", list);
	environment_offer(site->plan, "GOPROXY", list);
}

void maven_read_through(struct site *site, const struct outcome *outcome)
{
	static const char option[] = "-Dmaven.repo.local.tail=";

	if (!can_read_through(site, outcome, ""))
		return;

	const char *given = environment_get(site->plan, "MAVEN_OPTS");

	if (given && !strstr(given, option))
		site_add_option(site, "MAVEN_OPTS", option, outcome->host);
}

void gradle_read_through(struct site *site, const struct outcome *outcome)
{
	if (!can_read_through(site, outcome, "caches/modules-2") ||
	    environment_get(site->plan, "GRADLE_RO_DEP_CACHE") ||
	    site_may_write(site, path_join(outcome->host, "caches/modules-2"), false))
		return;
	environment_offer(site->plan, "GRADLE_RO_DEP_CACHE", path_join(outcome->host, "caches"));
}

void nuget_read_through(struct site *site, const struct outcome *outcome)
{
	if (!can_read_through(site, outcome, ""))
		return;

	const char *given = environment_get(site->plan, "NUGET_FALLBACK_PACKAGES");

	environment_offer(site->plan, "NUGET_FALLBACK_PACKAGES",
			  given ? memory_join(given, ";", outcome->host) : outcome->host);
}

/* Cargo also reads each .cargo above the project, and a file read twice doubles its lists. */
void cargo_keep_settings(struct site *site, const struct outcome *outcome)
{
	const char *host = outcome->host;

	if (!can_read_through(site, outcome, "") ||
	    (text_equal(path_name(host), ".cargo") &&
	     path_below(site->plan->workspace, resolve(path_parent(host)).path)))
		return;
	site_link(site, outcome->private, "config.toml", host);
	site_link(site, outcome->private, "config", host);
}

/* Once CCACHE_DIR is set, ccache looks for its settings there and nowhere else. */
void ccache_keep_settings(struct site *site, const struct outcome *outcome)
{
	if (!outcome->private)
		return;
	site_link(site, outcome->private, "ccache.conf",
		  site_has(site, outcome->host, "ccache.conf")
			  ? outcome->host
			  : site_path(site, (struct spot){ CONFIG, "ccache" }));
}

/* No hard link crosses mounts, and uv warns each time that it finds so. */
void uv_copy_quietly(struct site *site, const struct outcome *outcome)
{
	if (outcome->private && plan_has_namespaces(site->plan) && !site_get(site, "UV_LINK_MODE"))
		site_offer(site, "UV_LINK_MODE", "copy");
}

/* A daemon on loopback writes what its client asks for, with its own rights and its own /tmp. */
void daemons_separate(struct site *site)
{
	enum { FIRST_PORT = 20000, PORTS = 10000 };
	struct plan *plan = site->plan;
	const char *name = plan->session.path ? plan->session.path : plan->host->nonce;
	const char *tmux = site_get(site, "TMUX_TMPDIR");

	if (!plan->tmpdir)
		return;
	/* tmux ignores TMPDIR. Inside a granted tmux of the host's, it goes by $TMUX. */
	if (!(plan_lookup(plan, tmux ? tmux : "/tmp")->rights & (MAY_WRITE | MAY_CONNECT)))
		site_offer(site, "TMUX_TMPDIR", plan->tmpdir);
	site_add_option(site, "GRADLE_OPTS", "-Dorg.gradle.daemon.registry.base=",
			path_join(plan->tmpdir, "gradle-daemons"));
	site_offer(site, "SCCACHE_SERVER_UDS", path_join(plan->tmpdir, "sccache.sock"));
	/* For versions that know no Unix socket. */
	site_offer(site, "SCCACHE_SERVER_PORT",
		   memory_format("%d", FIRST_PORT + (int)(text_hash(name, strlen(name)) % PORTS)));
}
