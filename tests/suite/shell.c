/* The shell front end. The script that calls it stands for an agent, and stays in $WS. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(shell);

/* The subshell becomes the front end, so the front end's parent is the agent. */
static struct result from_agent(const char *call)
{
	return host(text("(%s); exit $?", call));
}

Test(shell, confines_to_the_parents_directory)
{
	expect_denied(from_agent("exec sheepfold-sh -c 'echo x >inside; echo x >$OUT/file'"));
	expect_file("inside", "x");
	expect_file("$OUT/file", "original");
	expect_status(from_agent("exec sheepfold-sh -c 'exit 42'"), 42);
}

Test(shell, its_own_directory_grants_nothing)
{
	must("ln -s $OUT escape; mkdir sub");
	expect_denied(from_agent("cd $OUT; exec sheepfold-sh -c 'touch x'"));
	expect_denied(from_agent("cd escape; exec $LINKS/bash -c 'touch x'"));
	expect_absent("$OUT/x");
	expect_out(from_agent("cd sub; exec sheepfold-sh -c 'touch ../x; pwd'"), expand("$WS/sub"));
	expect_file("x", "");
}

Test(shell, the_variable_then_the_configuration_name_the_workspace)
{
	const char *call = "exec sheepfold-sh -c 'touch $WS/f $ROOT/a/f $ROOT/b/f'";

	must("mkdir $ROOT/a $ROOT/b");
	file_append("$CONFIG", "workspace = $ROOT/a\n");
	expect_denied(from_agent(call));
	expect_out(host("cd $ROOT; echo */f; rm */f"), "a/f");
	setenv("SHEEPFOLD_WORKSPACE", expand("$ROOT/b"), 1);
	expect_denied(from_agent(call));
	expect_out(host("cd $ROOT; echo */f"), "b/f");
}

Test(shell, a_parent_in_a_risky_directory_is_refused)
{
	expect_fatal(host("cd; (cd $WS; exec sheepfold-sh -c ': >ran'); exit $?"), "workspace");
	expect_absent("ran");
}

Test(shell, each_link_runs_the_shell_of_its_name)
{
	const char *script =
		"-c 'echo ${BASH_VERSION:+bash}${ZSH_VERSION:+zsh}.; echo x >$OUT/file; true'";

	expect_out(from_agent(text("exec $LINKS/bash %s", script)), "bash.");
	expect_out(from_agent(text("exec $LINKS/zsh %s", script)), "zsh.");
	expect_out(from_agent("exec $LINKS/sh -c 'readlink /proc/$$/exe; echo x >$OUT/file; true'"),
		   must("readlink -f /bin/sh"));
	expect_file("$OUT/file", "original");
}

Test(shell, the_shell_setting_picks_the_one_behind_sheepfold_sh)
{
	const char *call = "exec sheepfold-sh -c 'echo ${BASH_VERSION:+bash}${ZSH_VERSION:+zsh}'";

	file_append("$CONFIG", text("shell = %s\n", must("command -v zsh")));
	expect_out(from_agent(call), "zsh");
	setenv("SHEEPFOLD_SHELL", must("command -v bash"), 1);
	expect_out(from_agent(call), "bash");
	setenv("SHEEPFOLD_SHELL", expand("$OUT/absent"), 1);
	expect_that(from_agent(call), it.status == 125 || it.status == 127, "no shell at all");
}

Test(shell, every_argument_is_the_shells)
{
	expect_out(
		from_agent(
			"exec $LINKS/bash --norc -e -c 'printf \"[%s]\" \"$0\" \"$@\"' name --rw '' 'a b'"),
		"[name][--rw][][a b]");
	expect_says(from_agent("exec $LINKS/bash --version"), "GNU bash");
	expect_out(
		from_agent(
			"exec $LINKS/bash --noprofile -l -c 'shopt -q login_shell && echo login'"),
		"login");
	expect_fails(from_agent("exec $LINKS/bash --mode danger-full-access -c ': >$OUT/new'"));
	expect_absent("$OUT/new");
}

Test(shell, with_no_argument_it_reads_its_input)
{
	file_write("script", "echo read; echo x >$OUT/file; exit 0\n");
	expect_out(from_agent("exec sheepfold-sh <script"), "read");
	expect_file("$OUT/file", "original");
}

Test(shell, an_argument_in_the_hosts_tmp_is_not_its_business)
{
	file_write("$HOST_TMP/f", "");
	expect_out(from_agent("exec sheepfold-sh -c 'echo ran' $HOST_TMP/f"), "ran");
}

Test(shell, never_resolves_to_itself)
{
	expect_out(from_agent("PATH=$LINKS:$PATH; exec bash -c 'echo ran'"), "ran");
	expect_out(
		from_agent(
			"SHELL=$BIN/sheepfold-sh PATH=$LINKS:$PATH exec sheepfold-sh -c 'echo ran'"),
		"ran");
	expect_that(from_agent("SHEEPFOLD_SHELL=$BIN/sheepfold-sh exec sheepfold-sh -c 'echo ran'"),
		    is_fatal(it) || !strcmp(it.out, "ran"), "a refusal or a real shell");
}

Test(shell, inside_itself_neither_loops_nor_widens)
{
	file_append("$CONFIG", "tier = auto\n");
	if (landlock_abi() < 2) {
		expect_fatal(from_agent("exec sheepfold-sh -c 'sheepfold-sh -c true; exit $?'"),
			     "");
		return;
	}
	file_write("inner",
		   "cd $OUT; export SHEEPFOLD_WORKSPACE=$OUT SHEEPFOLD_MODE=danger-full-access\n"
		   "sh -c 'echo x >$OUT/file'\n");
	expect_out(
		from_agent(
			"PATH=$LINKS:$PATH; exec sh -c 'bash -c \"sheepfold-sh -c \\\"echo x >f; cat f\\\"; :\"; :'"),
		"x");
	expect_that(from_agent("PATH=$LINKS:$PATH; exec sh inner"), it.status, "a failure");
	expect_file("$OUT/file", "original");
}

Test(shell, shares_its_session_with_the_launcher)
{
	expect_ok(from_agent("AGENT_SESSION_ID=one exec sheepfold-sh -c 'echo x >$TMPDIR/f'"));
	expect_out(confined("--session one", "cat $TMPDIR/f"), "x");
}
