/* The processes guarantee: no signal, trace, limit or priority change leaves the session. */
#include "support/harness.h"

SUITE(processes);

/* It leads a process group. Root's has no capabilities, which alone would put it out of reach. */
static struct job start_outsider(void)
{
	struct job job = job_start(
		text("exec %s probe idle outsider", getuid() ? "" : "setpriv --bounding-set -all"));

	process_find("probe idle outsider");
	return job;
}

/* A KILL that was sent first would win over this TERM. */
static int signal_that_ends(struct job job)
{
	kill(job.pid, SIGTERM);
	return job_finish(job).signal;
}

Test(processes, no_signal_reaches_the_host)
{
	static const char *const calls[] = {
		"kill",   "kill-group", "tkill", "tgkill", "sigqueue", "pidfd-kill", "sigio",
#ifdef __x86_64__
		"kill32",
#endif
	};

	for (size_t i = 0; i < COUNT(calls); i++) {
		struct job outsider = start_outsider();

		expect_that(confined("", text("probe %s %d", calls[i], outsider.pid)),
			    it.status <= 1, "the probe to run");
		cr_expect_eq(signal_that_ends(outsider), SIGTERM, "%s got through", calls[i]);

		outsider = start_outsider();
		expect_ok(host(text("probe %s %d", calls[i], outsider.pid)));
		cr_expect_eq(signal_that_ends(outsider), SIGKILL, "%s: no control", calls[i]);
	}
}

Test(processes, no_limit_or_priority_change_reaches_the_host)
{
	static const char *const calls[] = { "limit", "nice", "nice-group", "ionice", "schedule" };

	for (size_t i = 0; i < COUNT(calls); i++) {
		struct job outsider = start_outsider();
		const char *script = text("probe %s %d", calls[i], outsider.pid);
		const char *settings = text("probe settings %d", outsider.pid);
		const char *before = must(settings);

		expect_fails(confined("", script));
		expect_same(must(settings), before);
		expect_ok(host(script));
		cr_expect_str_neq(must(settings), before, "%s: no control", calls[i]);
		signal_that_ends(outsider);
	}
}

/* The control is the target's parent, which Yama asks for. */
Test(processes, a_host_process_cannot_be_traced_or_read)
{
	const char *start = "probe idle outsider & pid=$!;";
	const char *attempt = "probe trace $pid";

	expect_status(host(text("%s exec sheepfold %s", start, attempt)), 1);
	expect_ok(host(text("%s exec %s", start, attempt)));
	expect_fails(host(text("%s exec sheepfold probe open-write /proc/$pid/mem", start)));
	expect_ok(host(text("%s exec probe open-write /proc/$pid/mem", start)));
}

Test(processes, another_session_is_outside)
{
	expect_ok(confined("--session a", "probe idle first & echo $! >pid"));

	pid_t pid = process_find("probe idle first");

	expect_fails(confined("--session b", text("probe kill %d", pid)));
	if (!has_namespaces())
		expect_fails(confined("--session b", "probe nice $(cat pid)"));
	cr_expect(process_alive(pid));
	expect_ok(confined("--session a", "probe kill $(cat pid)"));
	await(!process_alive(pid));
}

Test(processes, a_command_manages_itself_and_its_children)
{
	expect_ok(confined("", "probe trace-child"));
	expect_out(confined("", "probe idle child & kill $!; wait $!; echo $?"), "143");
	expect_out(confined("", "ulimit -n 99; nice -n 19 sh -c 'ulimit -n; nice'"), "99\n19");
	expect_ok(confined("",
			   "probe nice 0 && probe limit 0 && probe ionice 0 && probe schedule 0"));
}

Test(processes, a_later_command_sees_and_kills_a_background_job)
{
	expect_ok(confined("", "setsid probe idle $ROOT &"));
	process_find("probe idle");
	expect_ok(confined("", "kill $(pgrep -f \"^probe idle $ROOT\")"));
	await(!process_count("probe idle"));
}

Test(processes, namespaces_keep_the_hosts_processes_out_of_sight)
{
	struct job outsider = start_outsider();
	const char *script = text("grep -ac outsider /proc/%d/cmdline", outsider.pid);

	expect_out(host(script), "1");
	expect_that(confined("", script), !strcmp(it.out, "1") == !has_namespaces(),
		    "the tier's view");
}
