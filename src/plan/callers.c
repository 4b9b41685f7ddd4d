/* What a calling program has put in the host's temporary directory for its commands. */
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"

/* Anyone can make names there, so the last part is never a link or another user's. */
static const char *claim_own(struct draft *draft, const char *path, mode_t type, const char *reason)
{
	struct claim claim = { { path, WRITABLE | MAY_CONNECT, .origin = BUILT_IN(reason) },
			       resolve(path),
			       SETS };
	const char *exact = path_join(resolve(path_parent(path)).path, path_name(path));

	if (claim.target.error || claim.target.type != type ||
	    claim.target.owner != draft->host->uid || !text_equal(claim.target.path, exact))
		return NULL;
	list_add(draft->claims, claim);
	return exact;
}

/* GNU make 4.4 hands out job slots through a named pipe. */
static void claim_jobserver(struct draft *draft)
{
	static const char option[] = "--jobserver-auth=fifo:";
	const char *flags = text_variable("MAKEFLAGS");
	const char *path = flags ? strstr(flags, option) : NULL;

	if (!path)
		return;
	path += strlen(option);
	path = memory_copy(path, strcspn(path, " "));
	if (*path == '/' && text_after(path_name(path), "GMfifo"))
		claim_own(draft, path, S_IFIFO, N_("make's jobserver"));
}

/* The agent's own file tools use the directory, so it is the same one on both sides. */
static void claim_shared(struct draft *draft, const char *base, const char *name)
{
	struct plan *plan = draft->plan;

	if (!base || *base != '/')
		base = "/tmp";

	const char *path = claim_own(draft, path_join(base, name), S_IFDIR,
				     N_("shared with the calling agent"));

	if (path && plan->tmpdir_on_host && draft->policy->tmp != TMP_HOST &&
	    draft->policy->mode == MODE_WORKSPACE_WRITE &&
	    !text_equal(path, path_join(plan->tmpdir, name)))
		list_add(plan->fixtures,
			 (struct fixture){ plan->tmpdir_on_host, name, .link = path });
}

void callers_claim(struct draft *draft)
{
	if (draft->policy->manner.distrusts_environment)
		return;
	claim_jobserver(draft);
	if (text_listed(&draft->policy->profiles, "opencode"))
		claim_shared(draft, text_variable("TMPDIR"), "opencode");
}
