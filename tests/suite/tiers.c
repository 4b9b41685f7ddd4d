/* The choice of tier, and failing closed. */
#include "support/harness.h"

SUITE(tiers);

#define ATTEMPT "sh -c ': >ran; exec 2>/dev/null; echo x >$OUT/file; probe chmod $OUT/file; true'"

static void expect_silent_and_confined(struct result result, const char *before)
{
	expect_that(result, !it.status && !*it.out && !*it.err, "silence");
	cr_expect(!unlink("ran"), "the command did not run");
	expect_same(snapshot("$OUT"), before);
}

static bool namespaces_work(void)
{
	return !host("unshare -rmpf --mount-proc true").status;
}

Test(tiers, the_variant_gets_its_tier)
{
	const char *before = snapshot("$OUT");

	expect_same(policy("", "tier"), tier_name());
	expect_silent_and_confined(host("sheepfold " ATTEMPT), before);
	expect_that(host("sheepfold --check"), !it.status && contains(it.out, tier_name()),
		    "the tier");
}

Test(tiers, auto_takes_the_best_that_works)
{
	const char *best = !namespaces_work() ? "landlock" : landlock_abi() < 2 ? "mounts" : "full";
	const char *before = snapshot("$OUT");

	expect_same(policy("--tier auto", "tier"), best);
	expect_silent_and_confined(host("sheepfold --tier auto " ATTEMPT), before);
}

Test(tiers, one_that_is_demanded_is_never_replaced)
{
	static const char *const scripts[] = {
		"simulate docker sheepfold --tier full",
		"simulate docker sheepfold --tier mounts",
		"simulate ubuntu sheepfold --tier full",
		"simulate ubuntu sheepfold --tier mounts",
		"simulate no-landlock sheepfold --tier full",
		"simulate no-landlock sheepfold --tier landlock",
	};

	for (size_t i = 0; i < COUNT(scripts); i++) {
		expect_fatal(host(text("%s " ATTEMPT, scripts[i])), "");
		expect_that(host(text("%s --check", scripts[i])), it.status, "a failure");
		expect_absent("ran");
	}
}

Test(tiers, without_landlock_auto_needs_namespaces)
{
	const char *before = snapshot("$OUT");
	struct result result = host("simulate no-landlock sheepfold --tier auto " ATTEMPT);

	if (namespaces_work()) {
		expect_silent_and_confined(result, before);
		expect_says(host("simulate no-landlock sheepfold --tier auto --check"), "mounts");
	} else {
		expect_fatal(result, "");
		expect_absent("ran");
	}
}

Test(tiers, with_none_only_full_access_runs)
{
	const char *bare = "simulate docker simulate no-landlock";

	expect_fatal(host(text("%s sheepfold --tier auto " ATTEMPT, bare)), "");
	expect_fatal(host(text("%s sheepfold --tier auto --mode read-only " ATTEMPT, bare)), "");
	expect_fatal(host(text("SHEEPFOLD_WORKSPACE=$WS %s sheepfold-sh -c ': >ran'", bare)), "");
	expect_that(host(text("%s sheepfold --tier auto --check", bare)), it.status, "a failure");
	expect_absent("ran");
	expect_ok(host(text("%s sheepfold --tier auto --mode danger-full-access " ATTEMPT, bare)));
	expect_file("$OUT/file", "x");
}

/* The kernel mounts no new /proc where a file of the old one is masked, as in a container. */
Test(tiers, a_refused_fresh_proc_means_landlock)
{
	const char *mask = "mount --bind /dev/null /proc/uptime";
	const char *before = snapshot("$OUT");
	struct result result = host_with_mounts(mask, "sheepfold --tier auto " ATTEMPT);

	if (landlock_abi() < 2) {
		expect_fatal(result, "");
		expect_absent("ran");
		return;
	}
	expect_silent_and_confined(result, before);
	result = host_with_mounts(mask, "sheepfold --tier auto --print-policy=json");
	expect_same(json_member(result.out, "tier"), "landlock");
	expect_fatal(host_with_mounts(mask, "sheepfold --tier full " ATTEMPT), "");
}

Test(tiers, check_says_why_and_how_to_do_better)
{
	static const char *const hosts[] = { "docker", "ubuntu" };

	for (size_t i = 0; i < COUNT(hosts); i++) {
		struct result result =
			host(text("simulate %s sheepfold --tier auto --check", hosts[i]));

		expect_that(result, !it.status == (landlock_abi() >= 2),
			    "success only with Landlock");
		expect_says(result, "namespace");
	}
}

/* Returns how many uses there were. Each launch starts a session, so the keeper's steps count. */
static int fail_each_use(const char *call)
{
	for (int use = 1;; use++) {
		file_write("ready", "");

		struct result result =
			host(text("exec fault %s %d $ROOT/failed sheepfold --session %s%d "
				  "--network off --cache $OUT/dir probe rename ready ran",
				  call, use, call, use));
		bool ran = !unlink("ran");

		if (unlink(expand("$ROOT/failed"))) {
			cr_expect(ran, "the control did not run\n%s", describe(result));
			return use - 1;
		}
		cr_expect(!ran, "the command ran\n%s", describe(result));
		expect_fatal(result, "");
	}
}

Test(tiers, no_command_runs_after_a_set_up_step_fails)
{
	static const char *const calls[] = { "unshare",
					     "setns",
					     "clone3",
					     "mount",
					     "umount2",
					     "pivot_root",
					     "chroot",
					     "open_tree",
					     "mount_setattr",
					     "fsopen",
					     "fsconfig",
					     "fsmount",
					     "chdir",
					     "landlock_create_ruleset",
					     "landlock_add_rule" };

	file_write(".git/hooks/sample", "");
	file_write("$HOME/.ssh/id", "");
	file_write("$HOME/.netrc", "");
	for (size_t i = 0; i < COUNT(calls); i++)
		fail_each_use(calls[i]);
	cr_expect(fail_each_use("clone") && fail_each_use("capset"));
	cr_expect(fail_each_use("prctl") && fail_each_use("seccomp"));
	cr_expect(fail_each_use("move_mount") || !has_namespaces());
	cr_expect(fail_each_use("landlock_restrict_self") || tier() == TIER_MOUNTS);
}
