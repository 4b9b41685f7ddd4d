/* landrun's command line, environment, logging and exit status. */
#include "frontends/landrun.h"

SUITE(landrun_command);

#define SYSTEM "--rox /usr,/bin,/lib "

Test(landrun_command, help_and_version)
{
	expect_says(host("$LINKS/landrun --help"), "--unrestricted-network");
	expect_ok(host("$LINKS/landrun -h"));
	expect_says(host("$LINKS/landrun --version"), "landrun version 0.1.17");
	expect_ok(host("$LINKS/landrun -v"));
}

Test(landrun_command, options_have_several_spellings)
{
	static const char *const grants[] = { "--ro $OUT", "--ro=$OUT", "-ro $OUT", "-ro=$WS,$OUT",
					      "--ro $OUT --ro $WS --" };

	if (!landrun_works())
		return;
	for (size_t i = 0; i < COUNT(grants); i++)
		expect_out(landrun(text(SYSTEM "%s cat $OUT/file", grants[i])), "original");
}

Test(landrun_command, arguments_pass_untouched)
{
	if (!landrun_works())
		return;
	expect_out(landrun(SYSTEM "printf '<%s>' --rw a,b -- '' --help"),
		   "<--rw><a,b><--><><--help>");
	expect_out(landrun(SYSTEM "sh -c 'echo $0'"), "sh");
}

Test(landrun_command, its_own_failures_are_status_1)
{
	static const char *const cases[][2] = {
		{ "", "command" },
		{ "--ro", "--ro" },
		{ "--no-such-option echo ran", "no-such-option" },
		{ "--bind-tcp http echo ran", "http" },
		{ "--connect-tcp 80,x echo ran", "'x'" },
		{ "--connect-tcp 65536 echo ran", "65536" },
		{ "--ldd=maybe echo ran", "maybe" },
		{ "no-such-program", "no-such-program" },
		{ "$OUT/file", "file" },
	};

	if (!landrun_works())
		return;
	for (size_t i = 0; i < COUNT(cases); i++)
		expect_landrun_error(landrun(text(SYSTEM "%s", cases[i][0])), cases[i][1]);
}

/* systemd takes notices from, and passes sockets to, the very process that it started. */
Test(landrun_command, becomes_the_command_for_a_service_manager)
{
	static const char *const variables[] = { "NOTIFY_SOCKET", "LISTEN_PID" };

	if (!landrun_works())
		return;
	for (size_t i = 0; i < COUNT(variables); i++) {
		const char *script = landrun_script(
			text(SYSTEM "--env %s sh -c 'echo x >new; echo $$'", variables[i]));
		struct job job = job_start(text("export %s=1; %s", variables[i], script));

		expect_out(job_finish(job), text("%d", job.pid));
		expect_absent("new");
	}
}

Test(landrun_command, a_name_that_only_starts_like_systemds_keeps_the_supervisor)
{
	const char *before = snapshot("$OUT");

	if (!landrun_works())
		return;
	expect_denied(
		host(text("export NOTIFY_SOCKET=1; %s",
			  landrun_script(SYSTEM "--env NOTIFY_SOCKET_X=1 chmod 604 $OUT/file"))));
	expect_same(snapshot("$OUT"), before);
	must("chmod 604 $OUT/file");
	cr_expect(strcmp(snapshot("$OUT"), before) != 0);
}

Test(landrun_command, a_signal_reaches_the_command)
{
	static const int signals[] = { SIGTERM, SIGHUP, SIGKILL };

	if (!landrun_works())
		return;
	for (size_t i = 0; i < COUNT(signals); i++) {
		struct job job = job_start(landrun_script(SYSTEM "--add-exec probe idle service"));
		pid_t command = process_find("probe idle service");

		kill(job.pid, signals[i]);
		expect_that(job_finish(job), it.signal == signals[i], "death by that signal");
		await(!process_alive(command));
	}
}

Test(landrun_command, the_status_and_directory_are_the_commands)
{
	if (!landrun_works())
		return;
	expect_status(landrun_sh("", "exit 42"), 42);
	expect_that(landrun_sh("", "kill $$"), it.signal == SIGTERM, "death by SIGTERM");
	expect_out(host(text("cd /; %s", landrun_script(SYSTEM "sh -c pwd"))), "/");
}

Test(landrun_command, env)
{
	if (!landrun_works())
		return;
	expect_out(landrun(SYSTEM "env"), "");
	expect_out(landrun(SYSTEM "--env UNSET env"), "");
	expect_out(landrun(SYSTEM "--env 'A=b=c d',EMPTY= --env WS env | sort"),
		   text("A=b=c d\nEMPTY=\nWS=%s", expand("$WS")));
	expect_out(host(text("export MY_TOKEN=t; %s", landrun_script(SYSTEM "--env MY_TOKEN env"))),
		   "MY_TOKEN=t");
	expect_out(landrun(SYSTEM "--env PATH=/absent env"), "PATH=/absent");
	expect_out(landrun(SYSTEM "--env 'A=~/$HOME' env"), "A=~/$HOME");
	expect_out(
		landrun("--unrestricted-filesystem --unrestricted-network --unrestricted-scoped env"),
		"");
}

Test(landrun_command, best_effort)
{
	const char *script = "$LINKS/landrun %s " SYSTEM "sh -c 'echo ran; echo x >new'";

	if (!landrun_works())
		return;
	expect_says(host(text(script, "--best-effort")), "ran");
	if (landlock_abi() >= ABI_TCP)
		expect_denied(host(text(script, "")));
	else
		expect_landrun_error(host(text(script, "")), "Landlock ABI 4");
	expect_says(host(text(script, "--unrestricted-network")), "ran");
	expect_absent("new");
}

static const char *log_of(const char *variable, const char *options)
{
	const char *script = landrun_script(text(SYSTEM "--ro $OUT %s echo ran", options));
	struct result result = host(text("export LANDRUN_LOG_LEVEL=%s; %s", variable, script));

	expect_out(result, "ran");
	return result.err;
}

Test(landrun_command, log_level)
{
	if (!landrun_works())
		return;
	expect_same(log_of("", ""), "");
	expect_same(log_of("debug", "--log-level error"), "");
	expect_same(log_of("", "--log-level unheard-of"), "");
	cr_expect(*log_of("", "--log-level info"));
	cr_expect(contains(log_of("", "--log-level debug"), expand("$OUT")));
	cr_expect(contains(log_of("DEBUG", ""), expand("$OUT")));
}

/* The audit log is the host's, so look at what the kernel is asked for instead. */
Test(landrun_command, audit_flags)
{
	static const char *const options[] = { "--log-disable-originating",
					       "--log-enable-subprocesses",
					       "--log-disable-subdomains" };

	if (!landrun_works())
		return;
	for (size_t i = 0; i < COUNT(options); i++) {
		const char *script = landrun_script(text(SYSTEM "%s cat $OUT/file", options[i]));
		const char *flags = landlock_abi() < ABI_LOGGING ? "0" : text("%#x", 1U << i);

		expect_denied(host(text("strace -f -o trace -e trace=landlock_restrict_self "
					"-e raw=all sh -c %s",
					quoted(script))));
		cr_expect(contains(file_read("trace"), text(", %s)", flags)), "%s",
			  file_read("trace"));
	}
}
