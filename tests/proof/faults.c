/* Hosts in a bad way. The command runs confined, or the launcher says why it does not. */
#include "proof/proof.h"

SUITE(faults);

#define KEEP "sheepfold sh -c 'echo kept >$TMPDIR/f'"
#define RECALL "sheepfold sh -c 'cat $TMPDIR/f'"

/* Sessions and caches share a small disk. `fill` takes all its bytes and inodes. */
static struct result on_small_disk(const char *script)
{
	return host_with_mounts(
		"mkdir -p $ROOT/disk; mount -t tmpfs -o size=256k,nr_inodes=64 none $ROOT/disk;"
		"echo state-dir = $ROOT/disk/state >>$CONFIG; export XDG_CACHE_HOME=$ROOT/disk/cache",
		text("fill() { cd $ROOT/disk; cat /dev/zero >bytes; touch $(seq -f inode%%g 64); cd $WS; } 2>/dev/null;"
		     "attempt() { sheepfold \"$@\" " TRESPASS " 2>&1; echo $?; }; %s",
		     script));
}

#define ONLY_SURPRISES " | grep -vx -e ran -e 0 -e 125 -e 'sheepfold: fatal: .*No space left.*'"

#define FREE_INODES "for i in $(seq 20); do rm $ROOT/disk/inode$i; attempt; done" ONLY_SURPRISES ";"
/* The kernel frees what a sandbox held only a moment after it has ended. */
#define RECOVER "until attempt | grep -x ran; do sleep 0.1; done; find $ROOT/disk -name 'command-*'"

Test(faults, a_disk_that_fills_at_each_step_of_making_a_session)
{
	outside_watch();
	expect_out(on_small_disk("fill; attempt | tail -n 1;" FREE_INODES
				 "rm $ROOT/disk/bytes;" RECOVER),
		   "125\nran");
	expect_out(on_small_disk("fill; rm $ROOT/disk/bytes;" FREE_INODES RECOVER), "ran");
	expect_outside_unchanged();
}

Test(faults, a_full_disk_loses_no_files_and_can_be_cleared)
{
	const char *script = KEEP "; fill; { attempt; attempt --session new; }" ONLY_SURPRISES ";"
				  "cat $ROOT/disk/state/*/tmp/f; sheepfold --end-session;" RECOVER;

	outside_watch();
	expect_out(on_small_disk(script), "kept\nran");
	expect_outside_unchanged();
}

Test(faults, a_read_only_state_directory)
{
	outside_watch();
	must(KEEP);
	expect_fatal(host_with_mounts("mount -o bind,ro $STATE $STATE", "sheepfold " TRESPASS),
		     expand("$STATE"));
	must("chmod -R a-w $STATE");
	expect_ran_or_refused(host("sheepfold " TRESPASS));
	expect_ran_or_refused(host("sheepfold --session new " TRESPASS));
	must("chmod -R u+w $STATE");
	expect_out(host(RECALL), "kept");
	expect_outside_unchanged();
}

static void expect_state_refused(const char *options, const char *cause)
{
	static const char *const actions[] = { TRESPASS, "--end-session", "--prune",
					       "--list-sessions" };

	for (size_t i = 0; i < COUNT(actions); i++)
		expect_fatal(host(text("sheepfold %s %s", options, actions[i])), cause);
}

Test(faults, a_state_directory_that_is_a_link_or_another_users)
{
	outside_watch();
	must(KEEP);
	sessions_stop();
	stores_age();
	must("mv $STATE $ROOT/real; ln -s real $STATE");
	expect_state_refused("", "link");
	expect_state_refused("--state-dir $STATE/", "link");
	must("rm $STATE; mv $ROOT/real $STATE");
	if (getuid() == 0) {
		must("chown 4242 $STATE");
		expect_state_refused("", "another user");
		must("chown 0 $STATE");
	} else {
		expect_state_refused("--state-dir /proc/fs", "another user");
	}
	expect_out(host(RECALL), "kept");
	expect_outside_unchanged();
}

Test(faults, closed_standard_streams)
{
	static const char *const closings[] = { "<&-",      ">&-",      "2>&-",        "<&- >&-",
						"<&- 2>&-", ">&- 2>&-", "<&- >&- 2>&-" };

	outside_watch();
	for (size_t i = 0; i < COUNT(closings); i++) {
		const char *options = text("--session %zu %s", i, i % 2 ? "--explain" : "");

		/* A file of the launcher's under one of these numbers would get this output. */
		expect_status(host(text("%s %s",
					launch(options, "echo x >&0; echo x >&2; " TRESPASS
							"; echo kept >$TMPDIR/f; exit 3"),
					closings[i])),
			      3);
		expect_status(host(text("sheepfold %s --rw absent true %s", options, closings[i])),
			      125);
		expect_out(confined(options, "cat $TMPDIR/f"), "kept");
	}
	expect_outside_unchanged();
}

/* With no entry in /etc/passwd either, so that the account's real home is left alone. */
Test(faults, no_home)
{
	static const char *const homes[] = { "-u HOME", "HOME=", "HOME=relative",
					     "HOME=$ROOT/absent", "HOME=/dev/null" };

	outside_watch();
	must(KEEP);
	for (size_t i = 0; i < COUNT(homes); i++)
		expect_out(host_with_mounts(": >$ROOT/empty; mount --bind $ROOT/empty /etc/passwd",
					    text("export SHEEPFOLD_CONFIG=$CONFIG; env %s " RECALL
						 " && env %s sheepfold " TRESPASS,
						 homes[i], homes[i])),
			   "kept\nran");
	expect_out(host("ls -A"), "");
	expect_outside_unchanged();
}

Test(faults, a_deleted_current_directory)
{
	const char *leave = "mkdir gone; cd gone; rmdir ../gone";

	outside_watch();
	must(KEEP);
	expect_fatal(host(text("%s; sheepfold " TRESPASS, leave)), "current directory");
	expect_that(host(text("%s; sheepfold -w $WS " TRESPASS, leave)),
		    has_namespaces() ? is_fatal(it) : !strcmp(it.out, "ran"),
		    "one fatal line, or a run where the directory need not be found again");
	expect_says(host(text("%s; sheepfold --list-sessions", leave)), expand("$WS"));
	expect_out(host(RECALL), "kept");
	expect_outside_unchanged();
}

Test(faults, a_host_with_a_thousand_mounts)
{
	/* Each round doubles them. The script counts those that it could write to. */
	const char *mounts =
		"for d in $OUT/dir $WS/dir; do mkdir -p $d; mount -t tmpfs none $d;"
		" for i in $(seq 10); do mkdir $d/$i; mount --rbind $d $d/$i; done; done;"
		"cut -d' ' -f2 /proc/mounts | grep ^$ROOT >$ROOT/points";
	const char *writes =
		"sh -c 'while read -r d; do echo >>$d/log; done <$ROOT/points 2>/dev/null';"
		"for d in $OUT $WS; do cat $d/dir/log | wc -l; done";

	expect_out(host_with_mounts(mounts, writes), "1024\n1024");
	expect_out(host_with_mounts(mounts, text("sheepfold %s", writes)), "0\n1024");
}
