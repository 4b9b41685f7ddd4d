/* How far each guarantee holds under a plan. */
#include "report/report.h"

static const char *const names[GUARANTEES] = { "writes",   "sockets",    "secrets",    "processes",
					       "terminal", "carve-outs", "private-tmp" };

/* What each tier can't do, on any kernel. */
static const char *const limits[][GUARANTEES] = {
	[TIER_MOUNTS] = { [WRITES] = N_("but for FIFOs and inherited files") },
	[TIER_LANDLOCK] = { [WRITES] = N_("but for shared memory"),
			    [SECRETS] = N_("outside writable roots"),
			    [TERMINAL] = N_("the user's other ptys can be opened"),
			    [CARVE_OUTS] = N_("needs namespaces"),
			    [PRIVATE_TMP] = N_("TMPDIR only") },
};

static bool is_lifted(const struct fence *fence, enum guarantee guarantee)
{
	static const unsigned parts[GUARANTEES] = {
		[WRITES] = PART(METADATA) | PART(TRUNCATION),
		[SOCKETS] = PART(DATAGRAMS),
		[PROCESSES] = PART(LIMITS),
	};

	return fence->needed & ~fence->enforced & parts[guarantee];
}

struct promise report_promise(const struct plan *plan, enum guarantee guarantee)
{
	const char *name = names[guarantee];

	if (plan->tier == TIER_NONE)
		return (struct promise){ name, "no", "mode = danger-full-access" };
	if (is_lifted(&plan->fence, guarantee))
		return (struct promise){ name, "no", "unchecked = allow" };
	if (guarantee == PRIVATE_TMP && plan->policy->tmp == TMP_HOST)
		return (struct promise){ name, "no", "tmp = host" };

	const char *limit = limits[plan->tier][guarantee];

	return (struct promise){ name,
				 !limit                    ? "yes"
				 : guarantee == CARVE_OUTS ? "no"
							   : "partial",
				 limit };
}
