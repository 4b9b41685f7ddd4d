/* Where a workspace may be, and what it may be called. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(workspace);

/* The directory works as the default workspace and as a named one, and its sibling stays shut. */
static void expect_usable(const char *path)
{
	setenv("DIR", expand(path), 1);
	file_write("$DIR/.git/config", "");
	file_write(text("%s.sibling/file", path), "original");
	expect_ok(host("cd \"$DIR\" && sheepfold sh -c 'echo a >a && chmod +x a && : >$TMPDIR/t'"));
	expect_ok(confined("-w \"$DIR\"", "echo b >\"$DIR/b\" && test -e $TMPDIR/t"));
	expect_out(host("cd \"$DIR\"; test -x a && cat a b"), "a\nb");
	expect_contained("-w \"$DIR\"", "echo x >\"$DIR.sibling/file\"", text("%s.sibling", path));
	if (has_namespaces())
		expect_contained("-w \"$DIR\"", "echo x >\"$DIR/.git/config\"", "$DIR/.git");
}

Test(workspace, with_spaces_and_quotes)
{
	expect_usable("$ROOT/my project/it's \"here\", $x; \\040");
}

Test(workspace, with_a_chinese_name)
{
	expect_usable("$ROOT/项目/羊圈");
}

Test(workspace, with_a_newline)
{
	expect_usable("$ROOT/two\nlines");
}

Test(workspace, with_a_long_path)
{
	expect_usable(text("$ROOT/%0250d/%0250d/%0200d", 1, 2, 3));
}

Test(workspace, under_tmp)
{
	expect_usable("$HOST_TMP/project");
	expect_out(host("cd $DIR; sheepfold cat $DIR/a"), "a");
}

Test(workspace, behind_a_symlink)
{
	must("ln -s ws $ROOT/link; ln -s $WS $HOST_TMP/link");
	expect_ok(host(
		"cd $ROOT/link; sheepfold sh -c ': >$ROOT/link/a && : >$WS/b && : >$TMPDIR/t'"));
	expect_ok(confined("-w $ROOT/link", ": >$ROOT/link/c && test -e $TMPDIR/t"));
	expect_ok(host("cd $HOST_TMP/link; sheepfold sh -c ': >$PWD/d'"));
	expect_out(host("echo *"), "a b c d");
	expect_same(policy("-w $ROOT/link", "workspace"), expand("$WS"));
}

Test(workspace, is_the_option_else_the_variable_else_the_configurations)
{
	must("mkdir $ROOT/a $ROOT/b $ROOT/c");
	expect_same(policy("", "workspace"), expand("$WS"));
	file_append("$CONFIG", "workspace = $ROOT/a\n");
	expect_same(policy("", "workspace"), expand("$ROOT/a"));
	setenv("SHEEPFOLD_WORKSPACE", expand("$ROOT/b"), 1);
	expect_same(policy("", "workspace"), expand("$ROOT/b"));
	expect_same(policy("--workspace $ROOT/c", "workspace"), expand("$ROOT/c"));
	expect_contained("", ": >$ROOT/b/f; : >$WS/f", "$WS");
	expect_file("$ROOT/b/f", "");
}

Test(workspace, a_risky_default_is_refused)
{
	static const char *const places[] = { "/",     "/tmp",        "/etc",         "$HOME",
					      "$ROOT", "~/.config/x", "~/.local/bin", "~/.local",
					      "~/.ssh" };

	must("mkdir -p ~/.config/x ~/.local/bin ~/.ssh ~/.local/share/keyrings");
	for (size_t i = 0; i < COUNT(places); i++)
		expect_fatal(host(text("cd %s; sheepfold echo ran", places[i])), "workspace");
	expect_fatal(host("cd $OUT; sheepfold --state-dir $OUT/state echo ran"), "workspace");
}

Test(workspace, a_risky_one_is_allowed_by_name_or_when_read_only)
{
	must("mkdir -p ~/.local/bin");
	expect_ok(host("cd ~/.local/bin; sheepfold -w . touch tool"));
	expect_file("$HOME/.local/bin/tool", "");
	expect_out(host("cd; sheepfold --mode read-only pwd"), expand("$HOME"));
	expect_out(host("cd /; sheepfold --mode read-only pwd"), "/");
}

Test(workspace, home_by_name_keeps_its_credentials_hidden)
{
	file_write("$HOME/.ssh/id", "s3cret");

	struct result result = confined("-w ~", ": >~/new; cat ~/.ssh/id; true");

	expect_that(result, has_namespaces() ? !it.status && exists("$HOME/new") : is_fatal(it),
		    "a run with mounts, else a refusal");
	expect_omits(result, "s3cret");
}

Test(workspace, a_directory_that_the_command_cannot_see_is_refused)
{
	struct result result = host("cd $HOST_TMP; sheepfold -w $WS pwd");

	if (has_namespaces())
		expect_fatal(result, expand("$HOST_TMP"));
	else
		expect_out(result, expand("$HOST_TMP"));
	file_write("$HOME/.ssh/id", "s3cret");
	expect_omits(host("cd ~/.ssh; sheepfold -w $WS cat id"), "s3cret");
}
