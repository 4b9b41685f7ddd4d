/* Where the workspace is, and where its session and private caches are stored. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"
#include "policy/options.h"

/* The identity is its fields, each ended by a NUL. The first names the format. */
static void identify(struct entry *entry, const char *const *fields, size_t count)
{
	for (size_t i = 0; i < count; i++)
		entry->identity_length += strlen(fields[i]) + 1;

	char *end = memory_alloc(entry->identity_length);

	entry->identity = end;
	for (size_t i = 0; i < count; i++)
		end = stpcpy(end, fields[i]) + 1;
	entry->path = memory_format("%s/%016" PRIx64, entry->root,
				    text_hash(entry->identity, entry->identity_length));
}

static failure absolute(const struct host *host, const char **path)
{
	if (**path != '/' && !host->directory)
		return _("the current directory no longer exists");
	*path = path_join(host->directory, *path);
	return NULL;
}

static failure locate_workspace(struct plan *plan)
{
	const struct policy *policy = plan->policy;
	const char *path = policy->workspace ? policy->workspace : ".";

	TRY(absolute(plan->host, &path));

	struct resolved found = resolve(policy->workspace ? path : plan->host->directory);

	plan->workspace = found.path;
	errno = found.error ? found.error : S_ISDIR(found.type) ? 0 : ENOTDIR;
	/* A session can be ended after its workspace has been deleted. */
	if (errno && policy->action != ACTION_END_SESSION)
		return memory_format(_("cannot use the workspace %s: %m"), path);
	return NULL;
}

const char *locate_usual_state(const struct host *host)
{
	return memory_format("/var/tmp/sheepfold-%u", host->uid);
}

static failure locate_state(struct plan *plan)
{
	const char *path = plan->policy->state_dir;
	const char *outer = plan->policy->enclosing ? text_variable("TMPDIR") : NULL;

	/* Inside a sandbox the real state is out of reach. */
	if (outer)
		path = memory_format("%s/sheepfold-%u", outer, plan->host->uid);
	else if (!path)
		path = locate_usual_state(plan->host);
	TRY(absolute(plan->host, &path));

	const char *bare = path_trim(memory_text(path));

	/* The last part is left alone: the store refuses a link there. */
	plan->session.root = path_join(resolve(path_parent(bare)).path, path_name(bare));
	if (!path_is_tidy(plan->session.root))
		return memory_format(_("cannot keep sessions in %s"), path);
	return NULL;
}

static void locate_caches(struct plan *plan)
{
	const char *base = text_variable("XDG_CACHE_HOME");
	const char *home = plan->policy->home_dir;

	if (!base || *base != '/')
		base = home ? path_join(home, ".cache") : NULL;
	if (!base || plan->policy->enclosing)
		return;

	struct resolved found = resolve(path_join(base, "sheepfold"));

	/* Under sudo, root would leave in the user's home a directory that the user can't write. */
	if ((!found.error || found.error == ENOENT) && found.owner == plan->host->uid &&
	    access(found.reached, W_OK) == 0)
		plan->caches.root = found.path;
}

static void name_entries(struct plan *plan)
{
	const struct policy *policy = plan->policy;
	const char *session[] = {
		"sheepfold-session-1",
		plan->workspace,
		plan->session_name,
		options_choice("mode", policy->mode),
		options_choice("network", policy->network),
		policy->map_root ? "root" : "self",
	};
	const char *caches[] = { "sheepfold-caches-1", plan->workspace };

	if (policy->tmp != TMP_COMMAND)
		identify(&plan->session, session, COUNT(session));
	if (plan->caches.root && policy->mode == MODE_WORKSPACE_WRITE &&
	    policy->toolchain_caches == CACHES_PRIVATE &&
	    !path_below(plan->caches.root, plan->workspace))
		identify(&plan->caches, caches, COUNT(caches));
}

failure plan_locate(struct plan *plan, const struct policy *policy, const struct host *host)
{
	*plan = (struct plan){ policy, host,
			       .session_name = policy->session ? policy->session : "default" };
	if (policy->manner.bare)
		return NULL;
	TRY(locate_state(plan));
	locate_caches(plan);
	if (policy->action == ACTION_LIST_SESSIONS || policy->action == ACTION_PRUNE)
		return NULL;
	TRY(locate_workspace(plan));
	if (policy->mode != MODE_FULL_ACCESS)
		name_entries(plan);
	return NULL;
}
