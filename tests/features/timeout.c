/* --timeout ends a command's whole tree, and nothing else. */
#include "support/harness.h"

SUITE(timeout);

#define STATUS_TIMEOUT 124

/* Allows more time until the script gets as far as making `ready`, however slow the host is. */
static struct result expire(const char *options, const char *script)
{
	for (int limit = 250;; limit *= 2) {
		struct result result = confined(text("%s --timeout %dms", options, limit), script);

		if (exists("ready") || result.status != STATUS_TIMEOUT)
			return result;
	}
}

Test(timeout, a_command_that_ends_in_time_keeps_its_status_and_its_jobs)
{
	expect_status(confined("--timeout 1h", "probe idle job & exit 3"), 3);
	process_find("probe idle job");
}

Test(timeout, term_comes_first_and_cleanup_finishes)
{
	expect_status(expire("", "trap 'echo done >cleaned; exit 0' TERM; : >ready;"
				 "while :; do sleep 1; done"),
		      STATUS_TIMEOUT);
	expect_file("cleaned", "done");
}

Test(timeout, ends_descendants_that_left_the_session_ignore_term_or_are_stopped)
{
	expect_status(expire("", "(setsid sh -c 'trap \"\" TERM; : >left; exec probe idle deaf' &);"
				 "probe idle stopped & kill -STOP $!; probe await left; : >ready;"
				 "exec probe idle main"),
		      STATUS_TIMEOUT);
	cr_expect_eq(process_count("probe idle"), 0);
	cr_expect_eq(process_count("sh -c"), 0);
}

Test(timeout, spares_the_sessions_other_jobs_and_the_callers_group)
{
	expect_ok(confined("", "probe idle earlier &"));
	expect_out(host("probe idle caller & sheepfold probe idle beside &"
			"sheepfold --timeout 250ms probe idle doomed; echo $?"),
		   "124");
	cr_expect_eq(process_count("probe idle doomed"), 0);
	process_find("probe idle earlier");
	process_find("probe idle caller");
	process_find("probe idle beside");
}

Test(timeout, works_with_no_session_and_with_no_sandbox)
{
	static const char *const options[] = { "--tmp command", "--mode danger-full-access" };

	for (size_t i = 0; i < COUNT(options); i++) {
		must("rm -f ready");
		expect_status(expire(options[i], "setsid probe idle job & : >ready; wait"),
			      STATUS_TIMEOUT);
		cr_expect_eq(process_count("probe idle"), 0);
	}
}

Test(timeout, a_duration_that_makes_no_sense_runs_nothing)
{
	expect_fatal(confined("--timeout soon", ": >ran"), "soon");
	expect_fatal(confined("--timeout -1", ": >ran"), "-1");
	expect_absent("ran");
}
