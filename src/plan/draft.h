/* A plan in the making, and the steps that make it. plan.c calls them in order. */
#ifndef PLAN_DRAFT_H
#define PLAN_DRAFT_H

#include "plan/places.h"
#include "plan/resolve.h"

enum effect {
	SETS,    /* whatever surrounds it */
	NARROWS, /* only where the path would be writable */
	REVEALS, /* only where the path would be out of sight */
};

/* A rule whose path has been resolved. */
struct claim {
	struct rule rule;
	struct resolved target;
	enum effect effect;
};

struct draft {
	struct plan *plan;
	const struct policy *policy;
	const struct host *host;
	LIST(struct claim) claims;
	places plantable; /* where this or an earlier command may have written */
};

/* The reason is untranslated. */
#define BUILT_IN(reason) ((struct origin){ FROM_BUILTIN, reason, 0 })

/* claims.c */
failure claim_path(struct draft *draft, struct rule rule, enum effect effect);
failure claim_rules(struct draft *draft);
void claim_skip(struct plan *plan, const char *path, const char *reason, struct origin origin);
struct place claim_place(const struct draft *draft, const struct claim *claim);

/* locate.c, scope.c */
const char *locate_usual_state(const struct host *host);
failure scope_choose_tier(struct plan *plan);
failure scope_claim_workspace(struct draft *draft);

/* furnish.c, callers.c, copies.c, git.c, guards.c */
void furnish_system(struct draft *draft);
void furnish_private_tmpdir(struct draft *draft);
void callers_claim(struct draft *draft);
void copies_claim(struct draft *draft);
void git_claim(struct draft *draft);
failure guards_claim(struct draft *draft);

/* settle.c, shape.c */
void settle_plantable(struct draft *draft);
failure settle_claims(struct draft *draft);
failure shape_for_tier(struct plan *plan);

/* fence.c, environment.c, toolchains.c, arguments.c */
failure fence_choose(struct plan *plan, struct host *host);
void environment_filter(struct plan *plan);
void environment_finish(struct plan *plan);
const char *environment_get(const struct plan *plan, const char *name);
/* Gives way to the user's own `env NAME=VALUE` and `unset-env`. NULL unsets. */
void environment_offer(struct plan *plan, const char *name, const char *value);
void toolchains_redirect(struct plan *plan);
failure arguments_check(const struct plan *plan);

#endif
