#include "run/launch.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "enforce/enforce.h"
#include "run/approve.h"
#include "run/relay.h"
#include "session/keeper.h"
#include "session/store.h"
#include "session/upkeep.h"
#include "supervise/supervisor.h"

/* Returns the session's info file with LOCK_USE held, or -1 if there is no session. */
static int enter_stores(const struct plan *plan)
{
	bool stores = plan->session.path || plan_stores_private_tmpdir(plan);
	OWNED int state = stores ? store_open_root(plan->session.root, true) : -1;
	OWNED int caches = plan->caches.path ? store_open_root(plan->caches.root, true) : -1;

	if (state >= 0)
		upkeep_daily(plan, state);
	if (caches >= 0)
		close(store_enter(caches, &plan->caches));
	return plan->session.path ? store_enter(state, &plan->session) : -1;
}

/* Only trying shows whether namespaces work. If they don't, the plan is made again without. */
static int enter_tier(struct plan *plan, struct host *host, int *keeper)
{
	int info = enter_stores(plan);

	if (!plan_has_namespaces(plan) || !(host->blocked = keeper_join(plan, info, keeper)))
		return info;
	file_close(&info);
	message_must(plan_make(plan, plan->policy, host));
	return enter_stores(plan);
}

/* In a main repository this file makes git take its hooks and configuration from elsewhere. */
static void remove_commondir(const struct plan *plan)
{
	OWNED int directory = plan->git_dir ? file_open_exact(plan->git_dir) : -1;

	if (directory >= 0 && plan_lookup(plan, plan->git_dir)->rights & MAY_WRITE) {
		struct stat status;

		/* The command may have shut the directory to keep the file there. */
		if (fstat(directory, &status) == 0 && S_ISDIR(status.st_mode) &&
		    (status.st_mode & 0300) != 0300 &&
		    faccessat(directory, "commondir", F_OK, AT_SYMLINK_NOFOLLOW) == 0)
			chmod(file_name(directory).text, status.st_mode | 0300);
		if (unlinkat(directory, "commondir", 0) == 0)
			message_notice(
				_("removed %s, which would have redirected git's hooks and configuration"),
				path_join(plan->git_dir, "commondir"));
	}
}

static bool needs_supervisor(const struct plan *plan)
{
	const struct policy *policy = plan->policy;

	/* In the landlock tier it is also what marks the session's processes. */
	return plan->fence.listens || policy->timeout ||
	       (plan->tier == TIER_LANDLOCK && !policy->manner.same_process);
}

static int run(const struct plan *plan, int info, int keeper)
{
	struct command command;
	struct relay relay;

	command_init(&command, plan, keeper);
	if (plan_stores_private_tmpdir(plan))
		store_make_private(plan->private_tmpdir);
	list_each (fixture, plan->fixtures)
		store_place(fixture);
	if (!needs_supervisor(plan) &&
	    (plan->tier == TIER_NONE || plan->policy->manner.same_process))
		command_exec(&command);
	/* The child borrows our memory until exec, in sight of the session's other commands. */
	if (prctl(PR_SET_DUMPABLE, 0))
		message_die(_("cannot drop privileges: %m"));
	relay_init(&relay, &command);
	if (needs_supervisor(plan))
		relay.supervisor = supervisor_start(&command, info, &relay.channel);
	else
		command_start(&command, false);
	relay_await_start(&relay);
	file_close(&info);
	descriptors_release(plan->host, true);
	relay_wait(&relay);
	remove_commondir(plan);
	explain_print(&relay.refusals, plan);
	return relay_conclude(&relay);
}

int launch(const struct policy *policy, struct host *host)
{
	struct plan plan;
	int keeper = -1;

	message_must(plan_make(&plan, policy, host));
	message_must(approve(&plan));

	int info = plan.tier == TIER_NONE ? -1 : enter_tier(&plan, host, &keeper);

	return run(&plan, info, keeper);
}

failure launch_foresee(struct plan *plan, const struct policy *policy, struct host *host)
{
	TRY(plan_make(plan, policy, host));
	if (plan_has_namespaces(plan) && (host->blocked = keeper_try(plan)))
		TRY(plan_make(plan, policy, host));
	if (plan->fence.listens && !supervisor_is_possible())
		plan->fence = plan->fence_alone;
	return NULL;
}
