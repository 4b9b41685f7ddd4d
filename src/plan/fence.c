/* Chooses what seccomp and the supervisor must do, given what the tier and kernel do alone. */
#include <sys/stat.h>

#include "base/kernel.h"
#include "plan/draft.h"

enum {
	ASKING = PART(TRUNCATION) | PART(DATAGRAMS) | PART(METADATA) | PART(CONNECT) |
		 PART(SIGNALS) | PART(LIMITS) | PART(WRITES),
};

static int abi_in_use(const struct plan *plan)
{
	return plan_has_landlock(plan) ? plan->host->abi : 0;
}

/* Landlock lets a grant on the session's /tmp reach a host directory that is mounted in it. */
static bool inherits_sockets(const struct place *place)
{
	if (place->fill != FILL_HOST || place->rights & MAY_CONNECT ||
	    !(S_ISDIR(place->type) || S_ISSOCK(place->type)))
		return false;
	while (place && !(place->rights & MAY_CONNECT))
		place = place->parent;
	return place;
}

static bool needs_socket_checks(const struct plan *plan)
{
	if (plan->policy->manner.any_file)
		return !plan->policy->manner.any_scope && abi_in_use(plan) < ABI_SCOPES;
	list_each (place, plan->places)
		if (inherits_sockets(place))
			return true;
	return abi_in_use(plan) < ABI_UNIX || plan->policy->abstract_sockets.count;
}

/* Read-only mounts stop truncation, except of a file that was opened before they were made. */
static bool needs_truncation_checks(const struct plan *plan)
{
	if (abi_in_use(plan) != ABI_REFER || plan->policy->manner.any_file)
		return false;
	list_each (file, plan->host->inherited)
		if (S_ISREG(file->type) && !file->writable)
			return true;
	return plan->tier == TIER_LANDLOCK;
}

static unsigned needed_checks(const struct plan *plan)
{
	const struct manner *manner = &plan->policy->manner;
	unsigned parts = 0;

	if (needs_socket_checks(plan))
		parts |= PART(CONNECT) | PART(DATAGRAMS);
	if (needs_truncation_checks(plan))
		parts |= PART(TRUNCATION);
	if (plan->tier == TIER_LANDLOCK && !manner->any_file)
		parts |= PART(METADATA) | PART(NO_ATTRIBUTES);
	if (plan->tier == TIER_LANDLOCK && !manner->any_scope)
		parts |= PART(SIGNALS) | PART(LIMITS) | PART(NO_OWNERS);
	list_each (place, plan->places)
		if (place->brokered)
			parts |= PART(WRITES);
	return parts;
}

static failure choose_network(const struct plan *plan, struct fence *fence)
{
	const struct policy *policy = plan->policy;
	bool always = policy->manner.bare;
	unsigned tcp = (always || policy->connect_tcp.count ? NET_CONNECT_TCP : 0) |
		       (always || policy->bind_tcp.count ? NET_BIND_TCP : 0);

	if (policy->manner.any_port)
		tcp = 0;
	if (tcp && abi_in_use(plan) < ABI_TCP && !policy->manner.best_effort)
		return _(
			"limiting TCP ports needs Landlock ABI 4 (Linux 6.7) and a tier that uses it");
	if (tcp && abi_in_use(plan) >= ABI_TCP) {
		fence->tcp = tcp;
		fence->parts |= PART(PLAIN_TCP);
	}
	if (policy->network == NETWORK_OFF)
		fence->parts |= plan_has_namespaces(plan) ? PART(LOCAL_NETWORK) : PART(NO_NETWORK);
	/* In a network namespace of its own, every abstract socket is the session's. */
	if (abi_in_use(plan) >= ABI_SCOPES && !policy->manner.any_scope &&
	    !(fence->parts & PART(LOCAL_NETWORK)))
		fence->scopes |= SCOPE_ABSTRACT_SOCKETS;
	return NULL;
}

static struct fence supervised(const struct plan *plan, struct fence fence, unsigned checks)
{
	const struct host *host = plan->host;
	bool allow = plan->policy->unchecked == UNCHECKED_ALLOW;

	/* A connection can't be made for a caller that can't be read; stop it having the socket. */
	if (checks & PART(CONNECT) && !host->can_inspect && !plan_has_namespaces(plan))
		checks = (checks & ~PART(CONNECT)) | (allow ? 0 : PART(UNIX_SOCKET));
	else if (checks & PART(CONNECT) && !host->can_fetch)
		checks |= PART(UNIX_SOCKET) | PART(BIND);
	if (allow)
		checks &= ~PART(DATAGRAMS);
	fence.enforced = checks;
	fence.parts |= checks | PART(NO_LISTENER);
	if (plan->policy->explain)
		fence.parts |= PART(WRITES) | PART(METADATA) | PART(CONNECT);
	fence.listens = true;
	return fence;
}

static struct fence alone(const struct plan *plan, struct fence fence, unsigned checks)
{
	if (checks & PART(SIGNALS) && abi_in_use(plan) >= ABI_SCOPES) {
		checks &= ~PART(SIGNALS);
		fence.scopes |= SCOPE_SIGNALS;
	}
	if (checks & PART(CONNECT))
		checks = (checks & ~PART(CONNECT)) | PART(UNIX_SOCKET);
	if (plan->policy->unchecked == UNCHECKED_ALLOW)
		checks = 0;
	fence.enforced = checks & ~PART(WRITES);
	fence.parts |= fence.enforced | PART(NO_LISTENER);
	return fence;
}

failure fence_choose(struct plan *plan, struct host *host)
{
	unsigned checks = needed_checks(plan);
	struct fence fence = { .parts = PART(BASE) | (plan_has_namespaces(plan) ? PART(KEEPER) : 0),
			       .needed = checks };

	TRY(choose_network(plan, &fence));
	plan->fence = fence;
	if (!(checks & ASKING) && !plan->policy->explain)
		return NULL;
	host_probe_supervision(host);
	plan->fence_alone = alone(plan, fence, checks);
	plan->fence = host->can_listen && !plan->policy->manner.same_process
			      ? supervised(plan, fence, checks)
			      : plan->fence_alone;
	return NULL;
}
