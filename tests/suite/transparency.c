/* Arguments, descriptors and the workspace are as they would be with no sandbox. */
#include "support/harness.h"

SUITE(transparency);

/* The script runs twice, with $RUN empty and with $RUN the launcher, and must print the same. */
static void expect_as_unconfined(const char *script, const char *output)
{
	expect_out(host(text("RUN=; %s", script)), output);
	expect_out(host(text("RUN=sheepfold; %s", script)), output);
}

Test(transparency, arguments_pass_untouched)
{
	expect_as_unconfined(
		"$RUN printf '[%s]' '' 'a  b' '*' '$HOME' '~' --rw -- '中\n文' \"'\\\"\" '\377'",
		"[][a  b][*][$HOME][~][--rw][--][中\n文]['\"][\377]");
	expect_as_unconfined("$RUN sh -c 'echo $#' sh $(seq 20000)", "20000");
	expect_as_unconfined("$RUN cat /proc/self/cmdline", "cat /proc/self/cmdline ");
}

Test(transparency, options_end_at_the_command)
{
	must("printf '#!/bin/sh\\necho \"$@\"\\n' >--help; chmod +x ./--help");
	expect_out(host("PATH=$WS:$PATH sheepfold -- --help --version"), "--version");
	expect_out(host("sheepfold --network=on ./--help --mode nonsense"), "--mode nonsense");
}

Test(transparency, success_prints_nothing)
{
	for (int run = 0; run < 2; run++)
		expect_that(host("sheepfold --cache $OUT/absent --hide absent true"),
			    !it.status && !*it.out && !*it.err, "silence");
}

Test(transparency, directory_umask_and_limits_are_the_callers)
{
	must("mkdir sub");
	expect_as_unconfined("umask 027; ulimit -n 200; $RUN sh -c 'umask; ulimit -n'",
			     "0027\n200");
	expect_out(host("cd sub; sheepfold -w .. pwd"), expand("$WS/sub"));
	expect_out(host("cd $OUT; sheepfold -w $WS cat file"), "original");
}

Test(transparency, nothing_appears_in_the_workspace)
{
	const char *status = "git --no-optional-locks status --porcelain --ignored";

	must("git init -q --template=; : >f; git add f; git commit -qm one");

	const char *before = snapshot("$WS");
	struct job job =
		job_start(launch("--profile strict", text("%s; exec probe idle job", status)));

	process_find("probe idle job");
	expect_same(snapshot("$WS"), before);
	kill(job.pid, SIGKILL);
	expect_same(job_finish(job).out, "");
	expect_ok(confined("", "true"));
	expect_same(snapshot("$WS"), before);
	expect_out(host(status), "");
}

Test(transparency, pipes_carry_input_and_output)
{
	expect_as_unconfined("seq 50000 | $RUN cat | $RUN wc -l", "50000");
	expect_as_unconfined("$RUN sh -c 'echo out; echo err >&2' 2>&1 >/dev/null | cat", "err");
	expect_as_unconfined("{ $RUN yes; echo $? >status; } | head -n 1; cat status", "y\n141");
}

Test(transparency, standard_streams_can_be_reopened)
{
	expect_as_unconfined("$RUN sh -c 'echo x >/dev/stdout' | cat", "x");
	expect_as_unconfined("$RUN sh -c 'echo x >/dev/stdout' >$OUT/log; cat $OUT/log", "x");
	expect_as_unconfined("$RUN sh -c 'echo x >>/dev/stderr' 2>$HOST_TMP/log; cat $HOST_TMP/log",
			     "x");
	expect_as_unconfined("echo x | $RUN cat /dev/stdin", "x");
	expect_as_unconfined("$RUN cat /dev/stdin <$OUT/file", "original");
}

Test(transparency, other_descriptors_are_inherited)
{
	expect_as_unconfined("$RUN sh -c 'echo a >&3; echo b >>/dev/fd/3' 3>$OUT/log; cat $OUT/log",
			     "a\nb");
	expect_as_unconfined("{ $RUN sh -c 'read a <&9'; cat <&9; } 9<<E\none\ntwo\nE", "two");
	expect_as_unconfined("bash -c \"$RUN cat <(echo a) <(echo b)\"", "a\nb");
	expect_as_unconfined("bash -c \"echo a | $RUN tee >(cat >&2) >/dev/null\" 2>&1 | cat", "a");
}

Test(transparency, no_descriptor_of_the_launchers_leaks)
{
	for (int run = 0; run < 2; run++)
		expect_as_unconfined("$RUN ls /proc/self/fd 8</dev/null", "0\n1\n2\n3\n8");
}

Test(transparency, closed_standard_streams_get_nothing_of_the_launchers)
{
	expect_ok(host("sheepfold sh -c 'ls -l /proc/$$/fd/ >listing; true' <&- >&- 2>&-"));
	expect_out(host("grep -e '->' listing | grep -v -e /dev/null -e listing; true"), "");
}

/* Each job waits for the other, so they only finish if the inner make gets a second slot. */
Test(transparency, makes_jobserver_reaches_a_confined_make)
{
	file_write("Makefile", "outer:\n\t+@$(RUN) $(MAKE) -s a b\n"
			       "a:\n\t@: >a.began; probe await b.began\n"
			       "b:\n\t@: >b.began; probe await a.began\n");
	expect_as_unconfined("rm -f ?.began; make -s -j2 RUN=$RUN 2>&1; echo *.began",
			     "a.began b.began");
}
