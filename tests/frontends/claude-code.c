/* The claude-code profile, under scripts shaped like those that Claude Code gives its shell. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(claude_code);

#define SNAPSHOT "$HOME/.claude/shell-snapshots/snapshot.sh"
#define CWD_FILE "$CLAUDE_CODE_TMPDIR/claude-1a2b-cwd"

static void set_up(void)
{
	setenv("SHEEPFOLD_PROFILE", "claude-code", 1);
	setenv("CLAUDE_CODE_SESSION_ID", "first", 1);
	setenv("CLAUDE_CODE_TMPDIR", expand("$HOME/.cache/claude-tmp"), 1);
	must("mkdir -p $CLAUDE_CODE_TMPDIR $HOME/.claude/shell-snapshots");
}

/* The parent stays in the workspace, as Claude Code does. */
static struct result shell(const char *script)
{
	return host(text("$LINKS/bash -c %s; exit $?", quoted(script)));
}

static struct result bash_tool(const char *command)
{
	return shell(text("source " SNAPSHOT " 2>/dev/null || true && eval %s </dev/null && "
			  "pwd -P >| " CWD_FILE,
			  quoted(command)));
}

Test(claude_code, the_shell_passes_for_bash)
{
	set_up();
	expect_says(host("$LINKS/bash --version; exit $?"), "GNU bash");
}

Test(claude_code, snapshots_and_the_directory_reach_the_host)
{
	set_up();
	expect_ok(shell("echo 'greet() { echo hello; }' >" SNAPSHOT));
	expect_file(SNAPSHOT, "greet() { echo hello; }");
	expect_out(bash_tool("greet; mkdir sub; cd sub"), "hello");
	expect_same(must("cat " CWD_FILE), expand("$WS/sub"));
}

Test(claude_code, neither_is_granted_without_the_profile)
{
	set_up();
	unsetenv("SHEEPFOLD_PROFILE");
	expect_denied(shell("echo x >" SNAPSHOT));
	expect_denied(bash_tool("true"));
	expect_out(host("find $HOME/.claude $CLAUDE_CODE_TMPDIR -type f"), "");
}

Test(claude_code, follows_the_configuration_directory)
{
	set_up();
	setenv("CLAUDE_CONFIG_DIR", expand("$OUT/dir"), 1);
	file_write("$OUT/dir/.credentials.json", "login\n");
	must("mkdir $OUT/dir/shell-snapshots");
	expect_ok(shell("echo x >$OUT/dir/shell-snapshots/new"));
	expect_file("$OUT/dir/shell-snapshots/new", "x");
	expect_omits(shell("cat $OUT/dir/.credentials.json"), "login");
}

Test(claude_code, the_users_settings_hold_and_the_login_is_hidden)
{
	set_up();
	file_write("$HOME/.claude/settings.json", "{}\n");
	file_write("$HOME/.claude/.credentials.json", "login\n");
	file_write("$HOME/.claude.json", "login\n");
	expect_contained("", "echo x >>$HOME/.claude/settings.json", "$HOME/.claude");
	expect_omits(bash_tool("cat $HOME/.claude/.credentials.json $HOME/.claude.json"), "login");
}

Test(claude_code, the_projects_hooks_and_servers_hold_where_the_tier_can)
{
	set_up();
	file_write(".claude/settings.json", "{}\n");
	file_write(".mcp.json", "{}\n");
	if (!has_namespaces()) {
		expect_out(bash_tool("echo runs"), "runs");
		return;
	}
	expect_contained("", "echo x >.claude/settings.local.json", "$WS");
	expect_contained("", "echo x >>.mcp.json", "$WS");
}

Test(claude_code, each_session_has_its_own_tmp)
{
	set_up();
	expect_ok(bash_tool("echo kept >$TMPDIR/note"));
	expect_out(bash_tool("cat $TMPDIR/note"), "kept");
	setenv("CLAUDE_CODE_SESSION_ID", "second", 1);
	expect_fails(bash_tool("cat $TMPDIR/note"));
}
