/* The table of toolchain caches, and what its rows are applied with. */
#ifndef PLAN_TOOLCHAINS_H
#define PLAN_TOOLCHAINS_H

#include "plan/draft.h"

/* The JVM takes the account's home whatever HOME says. GO is the first directory in GOPATH. */
enum root { ROOT_NONE, HOME, CACHE, CONFIG, DATA, JVM_HOME, GO, ROOT_COUNT };

struct spot {
	enum root root;
	const char *path;
};

/* A key in one of a tool's own files. A list of them ends with an empty one. */
struct key {
	struct spot file;
	const char *name;
	bool rare; /* not worth a look in a launch that has no grants and no pnpm */
};

/* What holds for every row in one launch. */
struct site {
	struct plan *plan;
	const char *roots[ROOT_COUNT];
	bool grants; /* the user has made writable something that a usual location could lie in */
	bool uses_pnpm;
	bool has_variable_rules; /* of the user's */
	bool inherited[256]; /* by a hash of the name: whether the command may have a variable */
	const char *last_file, *last_text; /* read */
	const char *last_absent;
};

/* What became of one row. */
struct outcome {
	const char *host;    /* where the tool would have kept it; NULL if unknown or not needed */
	const char *private; /* the name under the private caches; NULL if the cache is granted */
};

struct cache {
	const char *variable;
	const char *private; /* a stored format: never rename one */
	struct spot usual;

	/* Other ways to choose the location, the strongest first. */
	const char *alias;    /* another spelling of the variable */
	const char *property; /* the variable holds options, and this one names the cache */
	const struct key *keys;
	struct {
		const char *variable, *path;
	} under;
	const char *legacy; /* in the home directory; used if it exists */

	const char
		*sign; /* under the usual root; while it is absent, nothing in it is looked for */
	const char *needs;        /* the cache counts as granted if this part is */
	const char *const *parts; /* can be granted alone, and are then reached through links */
	const char *const *links; /* settings and programs that must move with the variable */
	const char *unless;       /* the row does not apply to a workspace that has this file */
	bool if_absent;           /* holds programs, so the host's stays if there is one */
	bool is_list;             /* only the first of several directories is written */
	bool pinned; /* another row or the sandbox changes what the tool would choose */
	void (*finish)(struct site *site, const struct outcome *outcome);
};

/* table.c; ends with an empty row */
extern const struct cache toolchain_caches[];

/* site.c */
struct site site_survey(struct plan *plan);
const char *site_get(const struct site *site, const char *variable);
void site_offer(struct site *site, const char *variable, const char *value);
const char *site_path(const struct site *site, struct spot spot);
bool site_has(struct site *site, const char *directory, const char *name);
bool site_may_write(struct site *site, const char *path, bool chosen);
void site_link(struct site *site, const char *private, const char *name, const char *directory);
void site_add_option(struct site *site, const char *variable, const char *option, const char *path);

/* settings.c */
const char *settings_get(struct site *site, const char *variable, const struct key *keys);
const char *settings_location(struct site *site, const struct cache *cache, bool *chosen);

/* extras.c, pnpm.c */
void go_read_through(struct site *site, const struct outcome *outcome);
void maven_read_through(struct site *site, const struct outcome *outcome);
void gradle_read_through(struct site *site, const struct outcome *outcome);
void nuget_read_through(struct site *site, const struct outcome *outcome);
void cargo_keep_settings(struct site *site, const struct outcome *outcome);
void ccache_keep_settings(struct site *site, const struct outcome *outcome);
void uv_copy_quietly(struct site *site, const struct outcome *outcome);
bool pnpm_is_in_use(struct site *site);
void pnpm_finish(struct site *site, const struct outcome *outcome);
void daemons_separate(struct site *site);

/* The text of pnpmfile.cjs. */
extern const char toolchain_pnpmfile[];

#endif
