
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "enforce/enforce.h"

#define BIT(capability) (UINT64_C(1) << (capability))

/* What root needs in a workspace that another user owns. */
#define FILE_CAPABILITIES (BIT(CAP_CHOWN) | BIT(CAP_DAC_OVERRIDE) | BIT(CAP_FOWNER))

/* exec hands uid 0 its whole bounding set. no_new_privs undoes that, so this is a second lock. */
static bool drop_from_bounding_set(uint64_t held, uint64_t kept)
{
	for (unsigned long capability = 0; held & BIT(CAP_SETPCAP) && capability < 64; capability++)
		if (held & ~kept & BIT(capability) && prctl(PR_CAPBSET_DROP, capability, 0, 0, 0))
			return false;
	return true;
}

bool privileges_drop(const struct plan *plan, bool supervisor)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct sets[2];
	uint64_t kept = plan->host->uid == 0 && plan->host->capable ? FILE_CAPABILITIES : 0;

	if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(SYS_capget, &header, sets))
		return false;
	if (plan->policy->manner.bare)
		return true;
	if (supervisor)
		kept |= BIT(CAP_SYS_PTRACE);
	else if (geteuid() == 0 &&
		 !drop_from_bounding_set((uint64_t)sets[1].effective << 32 | sets[0].effective,
					 kept))
		return false;
	for (unsigned i = 0; i < 2; i++) {
		sets[i].effective = sets[i].permitted &= (uint32_t)(kept >> (32 * i));
		sets[i].inheritable = 0;
	}
	return syscall(SYS_capset, &header, sets) == 0;
}
