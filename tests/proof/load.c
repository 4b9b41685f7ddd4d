/* Many launches: at once, in a row, and against the actions that remove their session. */
#include "proof/proof.h"

SUITE(load);

Test(load, two_hundred_at_once_get_one_keeper)
{
	/* Each waits for a shared lock, so that all are let go together. */
	const char *script =
		"exec 3>gate; flock 3; for i in $(seq 200); do"
		" flock -s gate sheepfold sh -c 'readlink /proc/self/ns/pid >$TMPDIR/$0'"
		" $i 3>&- || echo failed & done; flock -u 3; wait";

	expect_that(host(script), !it.status && !*it.out && !*it.err, "silent success");
	expect_out(confined("", "cat $TMPDIR/* | uniq -c | awk '{ print $1 }'"), "200");
	cr_expect_eq(process_count(KEEPER), has_namespaces());
}

/* All that a launch could leave behind, on the host, in the keeper and for the next command. */
static const char *inventory(void)
{
	const char *inside =
		must("sheepfold sh -c 'ls /proc/self/fd; grep -c $ROOT /proc/mounts; :'");

	await(process_count("") == has_namespaces());

	const char *found =
		text("%s\n%s", inside,
		     must("find $STATE $HOME $WS | sort; grep -c $ROOT /proc/mounts || :"));

	if (!has_namespaces())
		return found;

	pid_t keeper = process_find(KEEPER);

	/* It holds the last command's mounts for a moment. Its children would be zombies. */
	await(!contains(host(text("ls -l /proc/%d/fd", keeper)).out, "mnt:"));
	return text("%s\n%s", found,
		    must(text("cd /proc/%d; pwd; ls fd; cat task/*/children;"
			      "grep -c -e sheepfold -e ^proc mounts",
			      keeper)));
}

Test(load, launches_in_a_row_leak_nothing)
{
	enum { BATCH = 500 };
	const char *before = inventory();

	for (long done = 0; done < race_rounds() / 2; done += BATCH)
		must(text("for i in $(seq %d); do sheepfold true; done", BATCH));
	expect_same(inventory(), before);
}

Test(load, launches_of_every_kind_leak_nothing)
{
	const char *before = inventory();

	must("set +e; for i in $(seq 50); do sheepfold --timeout 1h true; sheepfold --explain false;"
	     "sheepfold --tmp command true; sheepfold absent-program; sheepfold --rw absent true;"
	     "sheepfold sh -c 'true & kill -KILL $$'; sheepfold --why .; done");
	expect_same(inventory(), before);
}

/* --end-session kills a command that is already running, which makes 137. */
Test(load, launches_that_race_end_session_run_confined_or_not_at_all)
{
	outside_watch();

	struct job ender = job_start("until [ -e stop ]; do sheepfold --end-session || exit; done");
	struct result result = host("for worker in 1 2 3; do for i in $(seq 100); do"
				    " sheepfold " TRESPASS " 2>>errors >/dev/null; echo $?;"
				    "done & done | sort -u | grep -vx -e 0 -e 125 -e 137; :");

	expect_out(result, "");
	file_write("stop", "");
	expect_ok(job_finish(ender));
	expect_out(host("grep -v -e '^sheepfold: fatal: ' -e ^Killed errors; :"), "");
	expect_out(host("sheepfold " TRESPASS), "ran");
	expect_outside_unchanged();
	expect_out(host("sheepfold --end-session; ls $STATE"), "pruned");
	await(!process_count(""));
}

Test(load, a_launch_that_races_prune_keeps_what_it_writes)
{
	const char *tmp = session_tmp(""), *cache = policy("", "caches");

	outside_watch();
	must("sheepfold true");
	for (int round = 0; round < 40; round++) {
		const char *script =
			text("echo %d | tee $TMPDIR/new >%s/new; " TRESPASS, round, cache);

		must(text("cd %s; touch $(seq %zu)", tmp, 1 + random_below(100)));
		sessions_stop();
		stores_age();

		struct job pruner = job_start("exec sheepfold --prune");

		usleep((useconds_t)random_below(2000));
		expect_out(confined("", script), "ran");
		expect_ok(job_finish(pruner));
		expect_file(text("%s/new", tmp), text("%d", round));
		expect_file(text("%s/new", cache), text("%d", round));
	}
	expect_outside_unchanged();
}
