/*
 * simulate HOST COMMAND [ARG]...
 *
 * Runs the command under a seccomp filter that imitates a restricted host:
 *
 *	docker       Docker's defaults: no namespaces or mounts, and few capabilities for root
 *	ubuntu       Ubuntu 24.04: a user namespace can be made, but nothing can be done in it
 *	no-landlock  a kernel that was booted without Landlock
 *	no-listener  a host where something else already holds the one seccomp listener
 */
#include <errno.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#define BIT(n) (1ULL << (n))

static void check(int result, const char *what)
{
	if (result < 0) {
		fprintf(stderr, "simulate: %s failed\n", what);
		exit(99);
	}
}

static void refuse(scmp_filter_ctx filter, int error, const char *name)
{
	int call = seccomp_syscall_resolve_name(name);

	check(seccomp_rule_add(filter, SCMP_ACT_ERRNO(error), call, 0), name);
}

static void refuse_flag(scmp_filter_ctx filter, int error, int call, unsigned argument,
			unsigned long flag)
{
	check(seccomp_rule_add(filter, SCMP_ACT_ERRNO(error), call, 1,
			       SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, flag, flag)),
	      "a rule on flags");
}

static void refuse_mounts(scmp_filter_ctx filter, int error)
{
	static const char *const calls[] = { "mount",     "umount2",    "pivot_root",
					     "open_tree", "move_mount", "mount_setattr",
					     "fsopen",    "fsconfig",   "fsmount",
					     "fspick",    NULL };

	for (const char *const *call = calls; *call; call++)
		refuse(filter, error, *call);
}

static void docker(scmp_filter_ctx filter)
{
	static const unsigned long namespaces[] = { CLONE_NEWUSER,   CLONE_NEWNS,
						    CLONE_NEWPID,    CLONE_NEWNET,
						    CLONE_NEWIPC,    CLONE_NEWUTS,
						    CLONE_NEWCGROUP, 0 };
	const unsigned long long kept =
		BIT(CAP_CHOWN) | BIT(CAP_DAC_OVERRIDE) | BIT(CAP_FOWNER) | BIT(CAP_FSETID) |
		BIT(CAP_KILL) | BIT(CAP_SETGID) | BIT(CAP_SETUID) | BIT(CAP_SETPCAP) |
		BIT(CAP_NET_BIND_SERVICE) | BIT(CAP_NET_RAW) | BIT(CAP_SYS_CHROOT) |
		BIT(CAP_MKNOD) | BIT(CAP_AUDIT_WRITE) | BIT(CAP_SETFCAP);

	refuse_mounts(filter, EPERM);
	refuse(filter, EPERM, "unshare");
	refuse(filter, EPERM, "setns");
	refuse(filter, EPERM, "pidfd_getfd");
	refuse(filter, ENOSYS, "clone3");
	for (const unsigned long *flag = namespaces; *flag; flag++)
		refuse_flag(filter, EPERM, SCMP_SYS(clone), 0, *flag);
	/* Root gets the bounding set at exec. Others may not shrink it, and get nothing. */
	for (int capability = 0; capability < 64; capability++)
		if (!(kept & BIT(capability)))
			prctl(PR_CAPBSET_DROP, capability);
}

static void ubuntu(scmp_filter_ctx filter)
{
	refuse_mounts(filter, EACCES);
}

static void no_landlock(scmp_filter_ctx filter)
{
	refuse(filter, EOPNOTSUPP, "landlock_create_ruleset");
}

static void no_listener(scmp_filter_ctx filter)
{
	refuse_flag(filter, EBUSY, SCMP_SYS(seccomp), 1, SECCOMP_FILTER_FLAG_NEW_LISTENER);
}

static const struct host {
	const char *name;
	void (*restrict_calls)(scmp_filter_ctx filter);
} hosts[] = {
	{ "docker", docker },           { "ubuntu", ubuntu }, { "no-landlock", no_landlock },
	{ "no-listener", no_listener }, { NULL, NULL },
};

int main(int argc, char **argv)
{
	const struct host *host = hosts;

	while (argc > 2 && host->name && strcmp(host->name, argv[1]) != 0)
		host++;
	check(argc > 2 && host->name ? 0 : -1, "reading HOST COMMAND");

	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

	/* Calls of other ABIs pass, so that refusing them is left to the launcher. */
	check(seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ALLOW),
	      "seccomp_attr_set");
	host->restrict_calls(filter);
	check(seccomp_load(filter), "seccomp_load");
	check(execvp(argv[2], argv + 2), argv[2]);
}
