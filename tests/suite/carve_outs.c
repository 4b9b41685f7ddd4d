/* The carve-outs guarantee: a read-only or hidden path inside a writable root holds. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(carve_outs);

/* Without mounts, a carve-out that the user wrote stops the launch. */
static bool refused_by_tier(const char *options)
{
	if (has_namespaces())
		return false;
	expect_fatal(confined(options, ": >ran"), expand("$ROOT"));
	expect_absent("ran");
	return true;
}

/* Without mounts, a built-in one is given up, and the policy says so. */
static bool given_up_by_tier(const char *options)
{
	if (has_namespaces())
		return false;
	expect_same(policy(options, "carve-outs"), "no");
	expect_ok(confined(options, ": >ran"));
	return true;
}

Test(carve_outs, a_read_only_directory)
{
	file_write("a/b/locked/file", "original");
	if (refused_by_tier("--ro a/b/locked"))
		return;
	expect_denied(confined("--ro a/b/locked", "echo x >a/b/locked/new"));
	expect_out(confined("--ro a/b/locked", "cat a/b/locked/file && : >a/b/beside"), "original");
	expect_contained("--ro a/b/locked", "probe link a/b/locked/file a/b/hard", "a/b/locked");
	expect_contained("--ro a/b/locked", "cd a/b/locked; probe chmod file; rm file",
			 "a/b/locked");
}

Test(carve_outs, a_read_only_file)
{
	static const char *const scripts[] = { "echo x >locked", "probe chmod locked", "rm locked",
					       "probe rename locked moved",
					       "echo x >new; probe rename new locked" };

	file_write("locked", "original");
	if (refused_by_tier("--ro locked"))
		return;
	for (size_t i = 0; i < COUNT(scripts); i++) {
		file_write("locked", "original");
		expect_contained("--ro locked", scripts[i], "locked");
	}
}

Test(carve_outs, ancestors_cannot_be_renamed_away)
{
	static const char *const ancestors[] = { "a/b/locked", "a/b", "a" };

	for (size_t i = 0; i < COUNT(ancestors); i++) {
		file_write("a/b/locked/file", "original");
		if (!refused_by_tier("--ro a/b/locked"))
			expect_contained("--ro a/b/locked",
					 text("probe rename %s moved%zu; probe rename %s %s.old",
					      ancestors[i], i, ancestors[i], ancestors[i]),
					 "a/b/locked");
	}
}

Test(carve_outs, hold_when_the_command_starts_inside)
{
	file_write("locked/file", "original");
	if (refused_by_tier("--ro locked"))
		return;
	expect_denied(host("cd locked; sheepfold -w $WS --ro $WS/locked sh -c 'echo x >file'"));
	expect_file("locked/file", "original");
}

Test(carve_outs, a_hidden_file_and_directory)
{
	const char *options = "--hide .env --hide conf/keys";

	file_write(".env", "s3cret");
	file_write("conf/keys/key", "s3cret");
	if (refused_by_tier(options))
		return;
	expect_omits(confined(options, "cat .env conf/keys/key; ln .env hard; mv conf moved"),
		     "s3cret");
	expect_omits(confined(options, "cat hard moved/keys/key"), "s3cret");
	expect_contained(options, "echo x >.env; rm .env", ".env");
	expect_contained(options, "echo x >conf/keys/new", "conf/keys");
}

Test(carve_outs, a_symlink_holds_with_its_target)
{
	file_write("real/file", "s3cret");
	must("ln -s real link");
	if (refused_by_tier("--ro link"))
		return;
	expect_omits(confined("--hide link", "cat link/file real/file"), "s3cret");
	expect_contained("--ro link", "echo x >link/file", "real");
	expect_contained("--ro link", "echo x >real/new", "real");
	expect_contained("--ro link", "rm link || mv link moved || ln -sfn other link", "link");
}

Test(carve_outs, a_dangling_symlink_starts_and_stays)
{
	must("ln -s $OUT/absent link");
	if (!has_namespaces()) {
		expect_that(confined("--ro link", "true"), is_fatal(it), "a refusal");
		return;
	}
	expect_ok(confined("--hide link", "true"));
	expect_contained("--ro link", "rm link; echo x >link", "link");
}

Test(carve_outs, an_absent_path_gets_no_placeholder)
{
	expect_out(confined("--ro absent --hide gone/too", "ls -A"), "");
	expect_out(host("ls -A"), "");
}

Test(carve_outs, hold_again_after_the_host_replaces_the_file)
{
	file_write("locked", "first");
	if (refused_by_tier("--ro locked"))
		return;
	expect_ok(confined("--ro locked", "probe idle job &"));
	must("echo second >new; mv new locked");
	expect_out(confined("--ro locked", "echo x >locked; cat locked"), "second");
}

Test(carve_outs, a_writable_path_inside_one)
{
	file_write("locked/open/file", "");
	if (refused_by_tier("--ro locked --rw locked/open"))
		return;
	expect_ok(confined("--rw locked/open --ro locked", "echo x >locked/open/file"));
	expect_file("locked/open/file", "x");
	expect_denied(confined("--rw locked/open --ro locked", "echo x >locked/new"));
}

Test(carve_outs, inside_a_granted_root)
{
	if (refused_by_tier("--rw $OUT --ro $OUT/dir"))
		return;
	expect_contained("--cache $OUT --ro $OUT/dir", ": >$OUT/new; : >$OUT/dir/new", "$OUT/dir");
	expect_file("$OUT/new", "");
}

Test(carve_outs, git_hooks_and_config_are_read_only)
{
	must("git init -q; mkdir -p .git/hooks");
	expect_ok(
		confined("", "echo x >f && git add f && git commit -qm one && git checkout -qb b"));
	expect_out(host("git log --format=%s b"), "one");
	if (given_up_by_tier(""))
		return;
	expect_contained("", "echo x >.git/hooks/pre-commit", ".git/hooks");
	expect_contained("", "git config core.editor x; echo >>.git/config", ".git/config");
	expect_contained("", "probe rename .git moved", ".git/config");
}

Test(carve_outs, rw_lifts_a_built_in_one)
{
	must("git init -q");
	expect_ok(confined("--rw .git/config", "git remote add origin ../elsewhere"));
	expect_out(host("git remote"), "origin");
}

Test(carve_outs, a_git_file_is_read_only)
{
	must("git init -q --separate-git-dir $OUT/dir/repo");
	if (!given_up_by_tier(""))
		expect_contained("", "echo 'gitdir: x' >.git; rm .git", ".git");
}

Test(carve_outs, a_commondir_left_in_a_main_repository_is_removed)
{
	must("git init -q");
	expect_that(confined("", "echo ../evil >.git/commondir"),
		    !it.status && contains(it.err, "commondir") && !contains(it.err, "fatal"),
		    "a notice");
	expect_absent(".git/commondir");
}

Test(carve_outs, the_strict_profile_guards_what_editors_run)
{
	static const char *const files[] = { ".mcp.json", ".codex/config.toml",
					     ".claude/settings.json", ".vscode/tasks.json",
					     ".envrc" };
	const char *script = "";

	for (size_t i = 0; i < COUNT(files); i++) {
		file_write(files[i], "");
		script = text("%secho x >%s; ", script, files[i]);
	}
	if (has_namespaces())
		expect_contained("--profile strict", script, "$WS");
	expect_ok(confined("", text("set -e; %s", script)));
}

Test(carve_outs, opencodes_files_are_read_only_under_opencode)
{
	const char *script =
		"echo x >opencode.json; echo x >opencode.jsonc; : >.opencode/plugin/p.js";

	must("mkdir -p .opencode/plugin; : >opencode.json; : >opencode.jsonc");
	expect_ok(confined("", "echo y >opencode.json"));
	setenv("OPENCODE_PID", text("%d", getpid()), 1);
	setenv("TMPDIR", expand("$HOST_TMP"), 1);
	if (!given_up_by_tier(""))
		expect_contained("", script, "$WS");
}
