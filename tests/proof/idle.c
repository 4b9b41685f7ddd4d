/* The keeper's idle exit. The launcher under test has a keeper that leaves after a quiet second. */
#include "proof/proof.h"

SUITE(idle);

/*
 * Launches in session $1 until it has met $2 keepers, told apart by their start times. Its pauses
 * grow past a second, so launches arrive just before, during and just after the keeper's exit.
 */
static const char worker[] =
	"pause=$((975 + $1)); until [ $(uniq $1.keepers | wc -l) -ge $2 ]; do"
	" sheepfold --session $1 sh -c 'cut -d\" \" -f22 /proc/1/stat; echo >>$TMPDIR/log;"
	" echo x >>$OUT/file; :' >>$1.keepers 2>>errors || echo status $?;"
	" sleep $((pause += 6))e-3; done;"
	"sheepfold --session $1 sh -c 'wc -l <$TMPDIR/log' | grep -qx $(wc -l <$1.keepers) ||"
	" echo files were lost";

Test(idle, launches_that_race_the_keepers_exit_run_confined)
{
	outside_watch();
	file_write("worker", worker);
	expect_out(
		host(text("for name in $(seq 12); do : >$name.keepers; sh worker $name %d & done;"
			  "wait",
			  has_namespaces() ? 4 : 1)),
		"");
	expect_outside_unchanged();
	await(!process_count(""));
}

Test(idle, a_job_keeps_its_keeper_and_the_tmp_outlasts_both)
{
	expect_ok(confined("", "echo kept >$TMPDIR/f; probe idle job &"));

	pid_t job = process_find("probe idle job");

	/* This keeper starts later, so the first has had its chance to leave when this one does. */
	expect_ok(confined("--session other", "true"));
	await(process_count(KEEPER) <= 1);
	cr_expect(process_alive(job));
	kill(job, SIGKILL);
	await(!process_count(""));
	expect_out(confined("", "cat $TMPDIR/f"), "kept");
}
