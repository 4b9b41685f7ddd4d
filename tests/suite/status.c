/* Exit statuses and signals. */
#include "support/harness.h"

SUITE(status);

Test(status, is_the_commands_own)
{
	static const int codes[] = { 0, 1, 42, 124, 125, 127, 255 };

	for (size_t i = 0; i < COUNT(codes); i++)
		expect_that(confined("", text("exit %d", codes[i])),
			    it.status == codes[i] && !*it.err, text("%d, in silence", codes[i]));
}

/* Some callers hang when their shell dies by a signal. */
Test(status, a_command_killed_by_a_signal_gives_128_plus_its_number)
{
	static const int signals[] = { SIGTERM, SIGINT, SIGKILL, SIGSEGV };

	for (size_t i = 0; i < COUNT(signals); i++) {
		const char *script = text("ulimit -c 0; kill -%d $$; exit 1", signals[i]);

		expect_that(confined("", script), it.status == 128 + signals[i] && !it.signal,
			    "an exit");
		expect_that(confined("--tmp command", script), it.status == 128 + signals[i],
			    "128+N");
	}
}

Test(status, a_command_that_cannot_be_run_gives_126_or_127)
{
	file_write("plain", "");
	expect_that(host("sheepfold no-such-command"),
		    it.status == 127 && contains(it.err, "no-such-command"), "127 and the name");
	expect_omits(host("sheepfold no-such-command"), "sheepfold: fatal: ");
	expect_status(host("sheepfold ./absent"), 127);
	expect_status(host("sheepfold ./plain"), 126);
	expect_status(host("sheepfold $OUT"), 126);
}

Test(status, a_script_without_an_interpreter_line_runs)
{
	must("echo 'exit 9' >script; chmod +x script");
	expect_status(host("sheepfold ./script"), 9);
}

Test(status, the_launcher_dies_by_a_signal_that_it_passed_on)
{
	static const int signals[] = {
		SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM
	};

	for (size_t i = 0; i < COUNT(signals); i++) {
		struct job job = job_start("ulimit -c 0; exec sheepfold probe idle job");
		pid_t command = process_find("probe idle job");

		kill(job.pid, signals[i]);
		expect_that(job_finish(job), it.signal == signals[i], strsignal(signals[i]));
		await(!process_alive(command));
	}
}

Test(status, a_cleanup_trap_finishes_after_term_to_the_launcher)
{
	struct job job =
		job_start(launch("", "trap ': >trapped; probe await go; : >cleaned; exit 3' TERM;"
				     "probe idle job & : >began; wait"));

	await(exists("began"));
	kill(job.pid, SIGTERM);
	await(exists("trapped"));
	cr_expect(process_alive(job.pid), "the launcher left before the trap had finished");
	file_write("go", "");
	expect_status(job_finish(job), 3);
	cr_expect(exists("cleaned"));
}

Test(status, a_signal_to_the_callers_group_reaches_the_whole_command)
{
	struct job job = job_start(launch("", "probe idle first & probe idle second; true"));

	await(process_count("probe idle") == 2);
	kill(-job.pid, SIGTERM);
	expect_status(job_finish(job), 128 + SIGTERM);
	await(!process_count("probe idle"));
}

Test(status, a_signal_to_the_callers_group_spares_the_sessions_other_jobs)
{
	struct job first = job_start("exec sheepfold probe idle first");

	process_find("probe idle first");
	expect_ok(confined("", "(probe await go; : >f; chmod +x f; : >done) &"));
	kill(-first.pid, SIGKILL);
	job_finish(first);
	file_write("go", "");
	await(exists("done"));
	expect_ok(host("test -x f"));
}

Test(status, killing_the_launcher_takes_the_command_along)
{
	struct job job = job_start(launch("", "trap '' TERM HUP; exec probe idle job"));
	pid_t command = process_find("probe idle job");

	kill(job.pid, SIGKILL);
	await(!process_alive(command));
}

Test(status, ignored_and_blocked_signals_are_inherited)
{
	static const char *const callers[] = { "env", "env --ignore-signal=HUP,PIPE,CHLD",
					       "env --block-signal=USR1,TERM" };
	const char *report = "grep -E '^Sig(Ign|Blk)' /proc/self/status";

	for (size_t i = 0; i < COUNT(callers); i++)
		expect_out(host(text("%s sheepfold %s", callers[i], report)),
			   must(text("%s %s", callers[i], report)));
}
