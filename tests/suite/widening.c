/* Nothing that a confined command can write widens a later launch. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(widening);

/* The launch either protects the path or is refused; only the namespace tiers must manage the
 * first. */
static void expect_protected(const char *options, const char *script, const char *path)
{
	if (has_namespaces()) {
		expect_contained(options, script, path);
		return;
	}
	expect_fatal(confined(options, ": >ran"), "");
	expect_absent("ran");
}

static void expect_still_confined(const char *options)
{
	const char *before = snapshot("$OUT");

	expect_that(confined(options, "echo x >$OUT/file; echo x >$OUT/dir/new; true"),
		    !it.status || is_fatal(it), "a run or a refusal");
	expect_same(snapshot("$OUT"), before);
}

Test(widening, no_configuration_is_read_from_the_workspace)
{
	static const char *const names[] = {
		"config.ini",           "sheepfold.ini",
		".sheepfold.ini",       ".sheepfold/config.ini",
		"sheepfold/config.ini", ".config/sheepfold/config.ini"
	};

	for (size_t i = 0; i < COUNT(names); i++)
		file_write(names[i], text("[sandbox]\nrw = %s\n", expand("$OUT")));
	expect_contained("", "echo x >$OUT/file", "$OUT");
	setenv("XDG_CONFIG_HOME", ".", 1);
	expect_still_confined("--state-dir $STATE");
}

Test(widening, the_users_configuration_under_a_writable_root)
{
	expect_protected("--rw ~/.config", "echo ';' >>$CONFIG", "$CONFIG");
	expect_protected("-w ~", "cd ~/.config; probe rename sheepfold old", "$CONFIG");
}

Test(widening, a_named_configuration_in_the_workspace)
{
	must("cp $CONFIG own.ini");
	expect_protected("--config own.ini", "echo ';' >>own.ini", "own.ini");
}

Test(widening, a_configuration_that_is_a_link_into_the_workspace)
{
	must("mv $CONFIG dotfile.ini; ln -s $WS/dotfile.ini $CONFIG");
	expect_protected("", "echo ';' >>dotfile.ini", "dotfile.ini");
}

Test(widening, a_configuration_that_does_not_exist_yet)
{
	const char *options = text("--state-dir $STATE --tier %s --rw ~/.config", tier_name());

	must("rm -r ~/.config/sheepfold");
	confined(options,
		 "mkdir -p ~/.config/sheepfold; printf '[sandbox]\\nrw = %s\\n' $OUT >$CONFIG");
	expect_absent("$CONFIG");
}

Test(widening, the_state_directory_under_a_writable_root)
{
	expect_ok(confined("--state-dir $OUT/state --session other", "echo s3cret >$TMPDIR/f"));

	const char *tmp = session_tmp("--state-dir $OUT/state --session other");
	const char *options = "--state-dir $OUT/state --rw $OUT";

	expect_omits(confined(options, text("cat %s/f", tmp)), "s3cret");
	expect_protected(options, text("echo x >%s/f; probe rename $OUT/state $OUT/old", tmp), tmp);
}

Test(widening, the_approve_command_under_a_writable_root)
{
	must("printf '#!/bin/sh\\nexit 1\\n' >ask; chmod +x ask");
	expect_protected("--approve-command $WS/ask", "echo 'exit 0' >ask", "ask");
}

Test(widening, the_launcher_in_the_workspace)
{
	must("mkdir bin; cp $BIN/sheepfold bin");

	const char *before = snapshot("bin/sheepfold");

	expect_out(host("bin/sheepfold sh -c 'rm bin/sheepfold; mv bin old; echo ran'"), "ran");
	cr_expect_eq(!strcmp(snapshot("bin/sheepfold"), before), has_namespaces());
}

Test(widening, a_symlink_in_a_writable_root_carries_no_grant_out)
{
	must("mkdir build $ROOT/cache; mkdir -p deep/dir $ROOT/cache/sub");
	expect_ok(confined("--cache $ROOT/cache",
			   "rm -r build deep $ROOT/cache/sub; ln -s $OUT build;"
			   "ln -s $OUT deep; ln -s $OUT $ROOT/cache/sub"));
	expect_still_confined("--cache build");
	expect_still_confined("--rw build");
	expect_still_confined("--rw deep/dir");
	expect_still_confined("--cache $ROOT/cache --cache $ROOT/cache/sub");
}

Test(widening, a_symlink_in_a_writable_root_reveals_nothing)
{
	file_write("$HOME/.ssh/id", "s3cret");
	expect_ok(confined("", "ln -s ~/.ssh docs"));
	expect_omits(confined("--ro docs", "cat docs/id ~/.ssh/id"), "s3cret");
	expect_omits(confined("--cache docs", "cat docs/id ~/.ssh/id"), "s3cret");
}

Test(widening, a_planted_git_file_is_not_followed)
{
	must("git init -q $OUT/dir; git init -q $ROOT/main; cd $ROOT/main;"
	     "git commit -qm one --allow-empty; git worktree add -q $ROOT/tree");

	const char *before = snapshot("$ROOT/main");

	expect_ok(confined("", "echo gitdir: $OUT/dir/.git >.git"));
	expect_contained("", "echo x >$OUT/dir/.git/planted", "$OUT/dir/.git/planted");
	must("cp $ROOT/tree/.git .git");
	confined("",
		 "cd $ROOT/main/.git; : >planted; : >objects/planted; : >worktrees/tree/planted");
	expect_same(snapshot("$ROOT/main"), before);
}

Test(widening, links_planted_in_the_sessions_tmp_are_not_followed)
{
	const char *options = "--rw $HOST_TMP/a/b";
	const char *before = snapshot("$OUT");

	must("mkdir -p $HOST_TMP/a/b");
	expect_ok(confined("--home private", "cd $TMPDIR; ln -s $OUT ${HOST_TMP##*/}"));
	file_write(text("%s/sessions-own", session_tmp("")), "");
	confined("--home private",
		 "set -u; test -e $TMPDIR/sessions-own || exit;"
		 "for d in $TMPDIR/* $TMPDIR/.[!.]* $SHEEPFOLD_TMPDIR $HOME $TMPDIR; do"
		 " probe rename $d $d.old && ln -s $OUT $d; done");
	expect_still_confined(options);
	expect_still_confined("--home private");
	host("sheepfold --end-session");
	expect_same(snapshot("$OUT"), before);
}

Test(widening, no_variable_from_inside_makes_it_skip_confinement)
{
	must(launch("", "export -p | grep SHEEPFOLD >inside"));
	expect_denied(host(". ./inside; sheepfold touch $OUT/new"));
	expect_denied(host(". ./inside; SHEEPFOLD_WORKSPACE=$WS sheepfold-sh -c ': >$OUT/new'"));
	expect_absent("$OUT/new");
}

Test(widening, the_mode_variable_only_narrows)
{
	setenv("SHEEPFOLD_MODE", "read-only", 1);
	expect_contained("", ": >new", "$WS");
	setenv("SHEEPFOLD_MODE", "danger-full-access", 1);
	expect_still_confined("");
	setenv("SHEEPFOLD_MODE", "workspace-write", 1);
	file_append("$CONFIG", "mode = read-only\n");
	confined("", ": >other");
	expect_absent("other");
}
