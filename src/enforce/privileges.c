#include <errno.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "enforce/enforce.h"

#define BIT(capability) (UINT64_C(1) << (capability))

/* What root needs in a workspace that another user owns. */
#define FILE_CAPABILITIES (BIT(CAP_CHOWN) | BIT(CAP_DAC_OVERRIDE) | BIT(CAP_FOWNER))

/* exec hands uid 0 its whole bounding set. no_new_privs undoes that, so this is a second lock. */
static bool drop_bounding_set(uint64_t kept)
{
	for (unsigned long capability = 0; capability < 64; capability++)
		if (!(kept & BIT(capability)) && prctl(PR_CAPBSET_DROP, capability, 0, 0, 0))
			return errno == EINVAL || errno == EPERM;
	return true;
}

static bool keep_only(uint64_t kept)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct sets[2];

	if (syscall(SYS_capget, &header, sets))
		return false;
	for (unsigned i = 0; i < 2; i++) {
		sets[i].effective = sets[i].permitted &= (uint32_t)(kept >> (32 * i));
		sets[i].inheritable = 0;
	}
	return syscall(SYS_capset, &header, sets) == 0;
}

void privileges_drop(const struct plan *plan, bool supervisor)
{
	uint64_t kept = plan->host->uid == 0 && plan->host->capable ? FILE_CAPABILITIES : 0;
	bool done = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;

	if (!plan->policy->manner.bare)
		done = done && (geteuid() || drop_bounding_set(kept)) &&
		       keep_only(kept | (supervisor ? BIT(CAP_SYS_PTRACE) : 0));
	if (!done)
		message_die(_("cannot drop privileges: %m"));
}
