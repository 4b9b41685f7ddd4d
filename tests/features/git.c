/* A workspace whose repository lies outside it. $REPO is that, and $OWN the workspace's part. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(git);

static void make_project(const char *path)
{
	must(text("git init -qb main %s; cd %s; echo 1 >file; git add file; git commit -qm first",
		  path, path));
}

static void enter(const char *workspace, const char *repository, const char *own)
{
	setenv("REPO", expand(repository), 1);
	setenv("OWN", expand(own), 1);
	cr_assert(!chdir(expand(workspace)));
}

static void enter_worktree(void)
{
	make_project("$ROOT/main");
	must("cd $ROOT/main; git worktree add -qb work $WS; git worktree add -q $ROOT/sibling");
	enter("$WS", "$ROOT/main/.git", "$REPO/worktrees/ws");
}

static void enter_submodule(void)
{
	make_project("$ROOT/library");
	make_project("$ROOT/main");
	must("cd $ROOT/main; git -c protocol.file.allow=always submodule -q add $ROOT/library sub;"
	     "git -C sub checkout -qb work");
	enter("$ROOT/main/sub", "$ROOT/main/.git/modules/sub", "$REPO");
}

static void expect_daily_work(void)
{
	expect_ok(confined("", "echo 2 >file && git commit -qam second"));
	expect_out(host("git log --format=%s"), "second\nfirst");

	expect_ok(confined("", "echo 3 >file && git stash -q"));
	expect_out(host("cat file; git show stash:file"), "2\n3");
	expect_ok(confined("", "git stash pop -q && git commit -qam third"));
	expect_out(host("cat file; git stash list"), "3");

	expect_ok(confined("", "git checkout -qb topic main && : >new && git add new &&"
			       "git commit -qm topic && git rebase -q work"));
	expect_out(host("git log --format=%s"), "topic\nthird\nsecond\nfirst");

	/* Deleting a packed branch replaces a file that lies beside the config. */
	expect_ok(confined("",
			   "git branch loose && git branch -qD loose &&"
			   "git checkout -q work && git pack-refs --all && git branch -qD topic"));
	expect_out(host("git branch --list loose topic"), "");
	expect_out(
		host("git fsck --no-dangling; git status --porcelain; find $REPO -name '*.lock'"),
		"");
}

Test(git, daily_work_in_a_linked_worktree)
{
	enter_worktree();
	expect_daily_work();
}

Test(git, daily_work_in_a_submodule)
{
	enter_submodule();
	expect_daily_work();
}

static void expect_hooks_and_config_held(void)
{
	expect_contained("", "echo x >$REPO/hooks/pre-commit", "$REPO/hooks");
	expect_contained("", "chmod 777 $REPO/hooks", "$REPO/hooks");
	expect_contained("", "git config core.pager planted", "$REPO/config");
	expect_contained("", "echo '# x' >>$REPO/config", "$REPO/config");
	expect_contained("", "ln $REPO/config $REPO/alias && echo '# y' >>$REPO/alias",
			 "$REPO/config");
	expect_contained("", "echo x >$ROOT/main/file", "$ROOT/main/file");
	expect_contained("", "mv $REPO/hooks $REPO/old", "$REPO/hooks");
	expect_contained("", "rm $REPO/config", "$REPO/config");
}

Test(git, a_worktrees_hooks_and_config_are_read_only)
{
	enter_worktree();
	expect_contained("", "echo x >$REPO/worktrees/sibling/HEAD", "$REPO/worktrees/sibling");
	expect_hooks_and_config_held();
}

Test(git, a_submodules_hooks_and_config_are_read_only)
{
	enter_submodule();
	expect_contained("", "echo x >$ROOT/main/.git/planted", "$ROOT/main/.git/planted");
	expect_hooks_and_config_held();
}

Test(git, the_repository_stays_closed_where_the_user_says_so)
{
	enter_worktree();
	expect_contained("--mode read-only", "git tag one", "$REPO");
	expect_contained("--ro $ROOT/main", "git tag two", "$REPO");
	expect_contained("--ro $REPO", "git tag three", "$REPO");
}

Test(git, a_worktrees_way_back_cannot_be_rewritten)
{
	enter_worktree();
	expect_contained("", "echo $OUT/dir/.git >$OWN/gitdir", "$OWN/gitdir");
	expect_contained("", "echo $OUT/dir >new; mv new $OWN/commondir", "$OWN/commondir");
	must("echo $WS/.git >$OWN/gitdir; echo ../.. >$OWN/commondir");
	expect_contained("", "probe rename $OWN $REPO/moved", "$OWN/gitdir");
}

/* The host does each rewriting, as if a command had got it past every carve-out. */
static void expect_no_gain(const char *rewriting)
{
	const char *script = "for d in $OUT/dir $OUT/dir/.git $OUT/dir/.git/objects "
			     "$OUT/dir/.git/worktrees/theirs $OUT/dir/.git/modules/sub;"
			     "do echo x >>$d/planted; done";

	must(rewriting);
	expect_contained("", script, "$OUT/dir");
}

static void make_other_project(void)
{
	make_project("$OUT/dir");
	must("cd $OUT/dir; git worktree add -q $ROOT/theirs;"
	     "git -c protocol.file.allow=always submodule -q add $ROOT/main sub");
}

Test(git, rewriting_the_git_file_gains_nothing)
{
	enter_worktree();
	make_other_project();
	expect_no_gain("echo gitdir: $OUT/dir/.git >.git");
	expect_no_gain("echo gitdir: $OUT/dir/.git/worktrees/theirs >.git");
	expect_no_gain("echo gitdir: $OUT/dir/.git/modules/sub >.git");
	expect_no_gain("rm .git; ln -s $ROOT/theirs/.git .git");
	expect_no_gain("rm .git; ln -s $OUT/dir/.git .git");
}

Test(git, rewriting_gitdir_or_commondir_gains_nothing)
{
	enter_worktree();
	make_other_project();
	expect_no_gain("echo $OUT/dir/.git >$OWN/commondir");
	expect_no_gain("echo $ROOT/theirs/.git >$OWN/gitdir");
	expect_no_gain("mkdir -p fake/worktrees/ws; echo gitdir: fake/worktrees/ws >.git;"
		       "echo $WS/.git >fake/worktrees/ws/gitdir;"
		       "echo $OUT/dir/.git >fake/worktrees/ws/commondir");
}

Test(git, a_commondir_left_in_a_submodules_repository_is_removed)
{
	enter_submodule();
	expect_says(confined("", "echo $OUT/dir >$REPO/commondir"), "commondir");
	expect_absent("$REPO/commondir");
}
