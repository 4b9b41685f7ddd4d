/* Sessions: their identity, their keeper, and the actions that manage them. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(sessions);

#define KEEPER "sheepfold: keeper"

Test(sessions, the_name_comes_from_the_first_source_that_has_one)
{
	static const char *const weakest_first[] = { "AGENT_SESSION_ID", "CLAUDE_CODE_SESSION_ID",
						     "DSH_SESSION_ID", "SHEEPFOLD_SESSION" };

	expect_same(policy("", "session"), "default");
	for (size_t i = 0; i < COUNT(weakest_first); i++) {
		setenv(weakest_first[i], text("name%zu", i), 1);
		expect_same(policy("", "session"), text("name%zu", i));
	}
	expect_same(policy("--session option", "session"), "option");
	expect_ok(confined("", "echo x >$TMPDIR/f"));
	expect_out(confined("--session name3", "cat $TMPDIR/f"), "x");
}

Test(sessions, different_identities_share_nothing)
{
	const char *const others[] = { "--session other", "-w $OUT/dir", "--mode read-only",
				       "--network off",
				       has_namespaces() && getuid() ? "--map-root"
								    : "--session third" };

	expect_ok(confined("", "echo s3cret >$TMPDIR/f"));

	const char *script = text("cat $TMPDIR/f %s/f; echo ran", session_tmp(""));

	for (size_t i = 0; i < COUNT(others); i++)
		expect_out(confined(others[i], script), "ran");
	expect_says(host(script), "s3cret");
	expect_contained("--session other", text("echo x >%s/f", session_tmp("")), session_tmp(""));
}

Test(sessions, a_new_cache_root_keeps_the_session_and_is_this_commands_alone)
{
	expect_ok(confined("", "echo x >$TMPDIR/f; probe idle job & echo $! >pid"));
	expect_out(
		confined("--cache $OUT", "kill -0 $(cat pid) && cp $TMPDIR/f $OUT && cat $OUT/f"),
		"x");
	expect_contained("", "echo y >$OUT/f", "$OUT");
}

Test(sessions, any_text_is_a_name_and_never_a_path)
{
	const char *const names[] = { "../../out/dir", "a/b", "会话 one", ".", text("%0200d", 7) };
	const char *before = snapshot("$OUT");

	for (size_t i = 0; i < COUNT(names); i++) {
		const char *options = text("--session %s", quoted(names[i]));

		expect_ok(confined(options, "test ! -e $TMPDIR/f && : >$TMPDIR/f"));
		expect_ok(confined(options, "test -e $TMPDIR/f"));
		expect_ok(host(text("sheepfold %s --end-session", options)));
	}
	expect_same(snapshot("$OUT"), before);
}

Test(sessions, background_jobs_do_not_hold_up_a_pipeline)
{
	expect_out(
		host("sheepfold sh -c 'probe idle job >/dev/null 2>&1 7>&- & echo x' 2>&1 7>&1 | cat"),
		"x");
	process_find("probe idle job");
}

Test(sessions, first_commands_that_start_together_share_one)
{
	expect_ok(host("for i in 1 2 3 4 5 6; do"
		       " sheepfold sh -c \"probe idle job & : >\\$TMPDIR/f$i\" & done; wait"));
	expect_out(confined("", "cd $TMPDIR; echo f?"), "f1 f2 f3 f4 f5 f6");
	await(process_count("probe idle job") == 6);
	await(process_count(KEEPER) == has_namespaces());
}

Test(sessions, the_keeper_is_closed_to_its_commands)
{
	expect_ok(confined("", "probe idle job &"));
	if (!has_namespaces()) {
		cr_expect_eq(process_count(KEEPER), 0);
		return;
	}

	pid_t keeper = process_find(KEEPER);

	cr_assert(contains(must("sheepfold cat /proc/1/cmdline"), KEEPER),
		  "PID 1 is not the keeper");
	expect_out(confined("", "for f in environ maps; do cat /proc/1/$f; done; ls /proc/1/root/;"
				"readlink /proc/1/cwd /proc/1/fd/* /proc/1/ns/*; echo ran"),
		   "ran");
	expect_fails(confined("", "probe trace 1"));
	confined("", "kill -TERM 1; kill -INT 1; kill -HUP 1; kill -KILL 1");
	expect_ok(confined("", "true"));
	cr_expect(process_alive(keeper) && process_count("probe idle job") == 1);
}

Test(sessions, the_keepers_death_ends_the_jobs_and_keeps_the_tmp)
{
	expect_ok(confined("", "echo kept >$TMPDIR/f; probe idle job &"));

	pid_t job = process_find("probe idle job");

	kill(has_namespaces() ? process_find(KEEPER) : job, SIGKILL);
	await(!process_alive(job) && !process_count(KEEPER));
	expect_out(confined("", "cat $TMPDIR/f"), "kept");
}

Test(sessions, ipc_and_host_name_are_the_sessions_where_there_are_namespaces)
{
	const char *script = "readlink /proc/self/ns/ipc /proc/self/ns/uts /proc/self/ns/pid";
	const char *first = must(launch("", script));

	expect_out(confined("", script), first);
	cr_expect_eq(strcmp(first, must(script)) != 0, has_namespaces());
	cr_expect_eq(strcmp(first, must(launch("--session b", script))) != 0, has_namespaces());
}

Test(sessions, list_names_each_with_its_workspace)
{
	expect_ok(host("sheepfold --list-sessions"));
	must("sheepfold --session alpha true; sheepfold --session beta -w $OUT/dir true");

	struct result list = host("sheepfold --list-sessions");

	expect_says(list, "alpha");
	expect_says(list, "beta");
	expect_says(list, expand("$WS"));
	expect_says(list, expand("$OUT/dir"));
}

Test(sessions, end_stops_the_processes_and_removes_the_tmp_of_that_session_only)
{
	const char *tmp = session_tmp("--session doomed");

	expect_ok(confined("--session doomed",
			   "trap '' TERM; setsid probe idle doomed & cd $TMPDIR; ln -s $OUT link;"
			   "mkdir -p a/b; : >a/b/f; chmod 0 a/b a"));
	expect_ok(confined("--session doomed --network off", "probe idle doomed &"));
	expect_ok(confined("--session spared", "probe idle spared & echo x >$TMPDIR/f"));
	await(process_count("probe idle") == 3);

	expect_out(host("sheepfold --session doomed --end-session"), "");
	await(!process_count("probe idle doomed"));
	expect_absent(tmp);
	expect_file("$OUT/file", "original");
	expect_omits(host("sheepfold --list-sessions"), "doomed");
	cr_expect_eq(process_count("probe idle spared"), 1);
	expect_out(confined("--session spared", "cat $TMPDIR/f"), "x");
	expect_ok(confined("--session doomed", "test ! -e $TMPDIR/a"));
}

Test(sessions, end_stops_a_foreground_command)
{
	struct job job = job_start("exec sheepfold probe idle job");

	process_find("probe idle job");
	expect_ok(host("sheepfold --end-session"));
	expect_that(job_finish(job), it.status > 128, "death by a signal");
}

static void age(const char *session, int days)
{
	must(text("find %s/.. -exec touch -h -d '%d days ago' {} +",
		  session_tmp(text("--session %s", session)), days));
}

Test(sessions, prune_removes_what_was_unused_for_seven_days)
{
	must("for s in old recent; do sheepfold --session $s true; done");
	for (size_t left; (left = process_count(KEEPER));) {
		kill(process_find(KEEPER), SIGKILL);
		await(process_count(KEEPER) < left);
	}
	await(!process_count("sheepfold: supervisor"));
	expect_ok(confined("--session busy", "probe idle job &"));
	age("old", 8);
	age("recent", 6);
	age("busy", 8);
	expect_ok(host("sheepfold --prune"));
	expect_absent(session_tmp("--session old"));
	cr_expect(exists(session_tmp("--session recent")));
	cr_expect(exists(session_tmp("--session busy")));
	cr_expect_eq(process_count("probe idle job"), 1);
}

Test(sessions, state_is_private_and_in_var_tmp_by_default)
{
	expect_out(host_with_mounts(
			   "mount -t tmpfs none /var/tmp; sed -i /state-dir/d $CONFIG",
			   "sheepfold sh -c ': >$TMPDIR/f' && cd /var/tmp/sheepfold-$(id -u) &&"
			   "stat -c %a . && find . -name f -printf %f"),
		   "700\nf");
}

Test(sessions, state_dir_moves_it)
{
	expect_ok(confined("--state-dir $ROOT/other", ": >$TMPDIR/f"));
	expect_out(host("find $ROOT/other -name f -printf %f"), "f");
	expect_absent("$STATE");
}

Test(sessions, a_state_directory_that_cannot_be_trusted_is_refused)
{
	const char *before = snapshot("$OUT");

	must("ln -s $OUT/dir $STATE");
	expect_fatal(confined("", ": >ran"), expand("$STATE"));
	expect_same(snapshot("$OUT"), before);
	must("rm $STATE; : >$STATE");
	expect_fatal(confined("", ": >ran"), expand("$STATE"));
	if (getuid() == 0) {
		must("rm $STATE; mkdir -m 700 $STATE; chown 4242 $STATE");
		expect_fatal(confined("", ": >ran"), expand("$STATE"));
	}
	expect_absent("ran");
}
