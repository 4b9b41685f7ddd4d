/* The one resolved plan that feeds enforcement, --print-policy and --why. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "plan/host.h"
#include "plan/parts.h"
#include "policy/policy.h"

/* What the command finds at a place. Without namespaces, always the host's or nothing. */
enum fill {
	FILL_HOST,    /* the host's own file or tree */
	FILL_EMPTY,   /* nothing: the place is hidden */
	FILL_MOVED,   /* the host's file or tree at `source` */
	FILL_SCRATCH, /* a new directory that only this command sees */
	FILL_TEXT,    /* a file that holds `source` */
	FILL_LINK,    /* a link to `source` */
	FILL_PROC,    /* the session's own, which its keeper holds */
	FILL_DEV,     /* likewise */
};

/* A path, and what holds for it and for all beneath it that has no place of its own. */
struct place {
	const char *path; /* canonical */
	const char *source;
	const struct place *parent;
	struct origin origin;
	size_t order;
	enum fill fill;
	mode_t type;
	unsigned claimed, rights; /* before and after inheritance */
	bool owned;               /* by the caller */
	bool implied; /* there for the sake of a deeper place, not by a rule of its own */
	bool pinned;  /* can't be renamed or removed */
	bool split;   /* landlock tier: holds something hidden, so its entries are granted singly */
	bool brokered; /* landlock tier: written only through the supervisor */
};

typedef LIST(struct place) places;

struct skipped {
	const char *path;
	const char *reason; /* untranslated */
	struct origin origin;
};

/* A directory that lasts between launches: a session, or a workspace's private caches. */
struct entry {
	const char *root;
	const char *path; /* NULL if there is none */
	const char *identity;
	size_t identity_length;
	strings directories;
};

/* A link or file that the launcher puts in a directory that commands can write. */
struct fixture {
	const char *directory, *name;
	const char *link, *text;
};

/* How the calls that paths and namespaces don't cover are held. */
struct fence {
	unsigned parts;    /* in the filter */
	unsigned needed;   /* for every guarantee to hold */
	unsigned enforced; /* the other parts only observe */
	unsigned scopes;   /* Landlock's */
	unsigned tcp;      /* what Landlock limits to the policy's ports */
	bool listens;      /* without a listener, a call that would be asked about is refused */
};

struct plan {
	const struct policy *policy;
	const struct host *host;
	int tier;
	bool user_namespace;
	const char *workspace;
	bool too_broad; /* planning failed because the workspace is no project */
	const char *session_name;
	struct entry session, caches;
	const char *tmpdir;         /* as the command sees it */
	const char *tmpdir_on_host; /* NULL if it exists only in memory */
	const char *private_tmpdir;
	const char *home;      /* NULL unless it is private */
	const char *cache_dir; /* NULL without private caches */
	const char *git_dir;   /* a writable main repository */
	places places;         /* sorted: "/" first, and a directory before its contents */
	LIST(struct skipped) skipped;
	LIST(struct fixture) fixtures;
	struct fence fence;
	struct fence fence_alone; /* for when the kernel refuses a listener after all */
	strings environment;      /* ends with NULL */
};

failure plan_make(struct plan *plan, const struct policy *policy, struct host *host);

/* Only the workspace and where things are stored: enough for actions on sessions. */
failure plan_locate(struct plan *plan, const struct policy *policy, const struct host *host);

/* The place that governs a canonical path. Allocates nothing. */
const struct place *plan_lookup(const struct plan *plan, const char *path);

/* The same for a path as the user gives it, with links followed as the command would. */
const struct place *plan_follow(const struct plan *plan, const char *path, const char **canonical);

static inline bool plan_has_namespaces(const struct plan *plan)
{
	return plan->tier == TIER_FULL || plan->tier == TIER_MOUNTS;
}

static inline bool plan_has_landlock(const struct plan *plan)
{
	return plan->tier == TIER_FULL || plan->tier == TIER_LANDLOCK;
}

/* Without mounts, the command's private directory is a real one in the state directory. */
static inline bool plan_stores_private_tmpdir(const struct plan *plan)
{
	return plan->tier == TIER_LANDLOCK && plan->private_tmpdir;
}

/* Whether what lies beneath the place is there by itself, under its usual name. */
static inline bool place_is_real(const struct place *place)
{
	return place->fill == FILL_HOST || place->fill == FILL_PROC;
}

static inline bool place_is_brokered(const struct place *place)
{
	while (place && !place->brokered)
		place = place->parent;
	return place;
}

#endif
