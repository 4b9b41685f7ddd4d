/* The bwrap front end, with the arguments that dsh and dsh-bash-win send. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(bwrap);

#define READ_ONLY "--ro-bind / / --dev /dev --proc /proc --die-with-parent "
#define WRITABLE READ_ONLY "--tmpfs /tmp --bind $WS $WS "
/* dsh-bash-win's, with $OUT for /mnt/c. Not every architecture has a /lib64. */
#define LISTED                                                                          \
	"--die-with-parent --new-session --ro-bind /usr /usr --ro-bind /lib /lib "      \
	"--ro-bind-try /lib64 /lib64 --ro-bind /bin /bin --ro-bind /sbin /sbin "        \
	"--ro-bind /etc /etc --proc /proc --dev /dev --tmpfs /tmp --ro-bind $OUT $OUT " \
	"--bind $OUT/dir $OUT/dir "

static struct result bwrap_in(const char *directory, const char *options, const char *script)
{
	return host(text("cd %s && exec $LINKS/bwrap %s -- sh -c %s", directory, options,
			 quoted(script)));
}

static struct result bwrap(const char *options, const char *script)
{
	return bwrap_in(".", options, script);
}

static void expect_unwritable(const char *directory, const char *options, const char *path)
{
	const char *script = text("echo x >%s", path);

	expect_denied(bwrap_in(directory, options, script));
	expect_absent(path);
	must(text("%s; rm %s", script, path));
}

Test(bwrap, passes_dshs_probe)
{
	static const char *const directories[] = { "/", "$HOME", "$WS", "/tmp" };

	for (size_t i = 0; i < COUNT(directories); i++)
		expect_that(bwrap_in(directories[i], READ_ONLY "--unshare-pid", "true"),
			    !it.status && !*it.err, "silent success");
}

Test(bwrap, only_what_is_bound_is_writable)
{
	expect_ok(bwrap(WRITABLE "--bind $OUT/dir $OUT/dir", "echo a >new; echo b >$OUT/dir/new"));
	expect_file("new", "a");
	expect_file("$OUT/dir/new", "b");
	expect_unwritable(".", WRITABLE, "$OUT/new");
}

Test(bwrap, the_current_directory_grants_nothing)
{
	expect_out(bwrap_in("$OUT", WRITABLE, "echo a >$WS/new; pwd"), expand("$OUT"));
	expect_file("new", "a");
	expect_unwritable("$OUT", WRITABLE, "$OUT/new");
	expect_unwritable("$OUT", READ_ONLY "--tmpfs /tmp", "$OUT/new");
}

Test(bwrap, the_workspace_may_be_in_the_hosts_tmp)
{
	expect_ok(bwrap_in("$HOST_TMP", READ_ONLY "--tmpfs /tmp --bind $HOST_TMP $HOST_TMP",
			   "echo a >new"));
	expect_file("$HOST_TMP/new", "a");
}

Test(bwrap, the_read_only_form_writes_nowhere_and_sees_the_hosts_tmp)
{
	file_append("$CONFIG", "cache = $OUT/dir\nrw = $OUT\n");
	file_write("$HOST_TMP/file", "the host's\n");
	expect_out(bwrap(READ_ONLY, "cat $HOST_TMP/file 2>/dev/null"), "the host's");
	expect_unwritable(".", READ_ONLY, "$WS/new");
	expect_unwritable(".", READ_ONLY, "$OUT/new");
	expect_unwritable(".", READ_ONLY, "$OUT/dir/new");
	expect_unwritable(".", READ_ONLY, "$HOST_TMP/new");
}

Test(bwrap, tmpfs_is_the_sessions_tmp)
{
	const char *tmp = has_namespaces() ? "/tmp" : "$TMPDIR";

	setenv("DSH_SESSION_ID", "one", 1);
	expect_ok(bwrap(WRITABLE, text("echo kept >%s/note", tmp)));
	expect_out(bwrap_in("$OUT", WRITABLE, text("cat %s/note", tmp)), "kept");
	expect_file(text("%s/note", policy("", "tmp")), "kept");
	setenv("DSH_SESSION_ID", "two", 1);
	expect_fails(bwrap(WRITABLE, text("cat %s/note", tmp)));
}

Test(bwrap, a_server_outlives_die_with_parent)
{
	expect_ok(bwrap(WRITABLE "--unshare-pid", "probe serve :0 ready & probe await ready"));
	expect_out(bwrap(WRITABLE "--unshare-pid", "probe fetch $(cat ready)"), "hello");
}

Test(bwrap, die_with_parent_ends_the_command)
{
	struct job parent = job_start("$LINKS/bwrap " WRITABLE "probe idle orphan & wait");
	pid_t command = process_find("probe idle orphan");

	kill(parent.pid, SIGKILL);
	await(!process_alive(command));
}

Test(bwrap, new_session_leaves_the_terminal)
{
	const char *script =
		"$LINKS/bwrap " WRITABLE "%s sh -c 'true </dev/tty' && echo has || echo lost";
	struct terminal kept = terminal_start(text(script, ""));
	struct terminal left = terminal_start(text(script, "--new-session"));

	terminal_await(&kept, "has");
	terminal_await(&left, "lost");
}

Test(bwrap, the_configuration_and_built_in_policy_apply)
{
	file_append("$CONFIG", "cache = $OUT/dir\n");
	file_write("$HOME/.ssh/id", "private key\n");
	setenv("MY_TOKEN", "t", 1);
	expect_ok(bwrap(WRITABLE, "echo warm >$OUT/dir/entry"));
	expect_file("$OUT/dir/entry", "warm");
	expect_omits(bwrap(WRITABLE, "cat $HOME/.ssh/id"), "private key");
	expect_omits(bwrap(READ_ONLY, "cat $HOME/.ssh/id"), "private key");
	expect_out(bwrap(WRITABLE, "echo ${MY_TOKEN-scrubbed}"), "scrubbed");
}

Test(bwrap, without_the_root_only_listed_paths_are_readable)
{
	file_write("$HOME/unlisted", "not for the command\n");
	expect_out(bwrap_in("$OUT/dir", LISTED, "echo a >new; cat $OUT/file 2>/dev/null"),
		   "original");
	expect_file("$OUT/dir/new", "a");
	expect_out(bwrap_in("$OUT/dir", LISTED, "echo b >$TMPDIR/t; cat /proc/self/comm $TMPDIR/t"),
		   "cat\nb");
	expect_unwritable("$OUT/dir", LISTED, "$OUT/new");
	expect_fails(bwrap_in("$OUT/dir", LISTED, "cat $HOME/unlisted"));
	expect_out(bwrap(WRITABLE, "cat $HOME/unlisted"), "not for the command");
}

Test(bwrap, ro_bind_inside_a_bind_holds_or_refuses)
{
	const char *options = WRITABLE "--ro-bind $WS/kept $WS/kept";

	must("mkdir kept");
	if (has_namespaces())
		expect_unwritable(".", options, "$WS/kept/new");
	else
		expect_fatal(bwrap(options, "echo x >kept/new"), "kept");
}

Test(bwrap, try_forms_skip_what_is_absent)
{
	expect_ok(bwrap(WRITABLE "--bind-try /absent /absent --ro-bind-try /gone /gone "
				 "--bind-try $OUT $OUT",
			"echo a >$OUT/new"));
	expect_file("$OUT/new", "a");
	expect_fatal(bwrap(WRITABLE "--bind /absent /absent", "touch ran"), "/absent");
	expect_fatal(bwrap(WRITABLE "--ro-bind /absent /absent", "touch ran"), "/absent");
	expect_absent("ran");
}

Test(bwrap, anything_else_is_refused_by_name)
{
	static const char *const cases[][2] = {
		{ "--unshare-net", "" },
		{ "--unshare-all", "" },
		{ "--chdir", "/" },
		{ "--setenv", "A b" },
		{ "--dev-bind", "/dev /dev" },
		{ "--symlink", "a /b" },
		{ "--tmpfs", "$OUT" },
		{ "--dev", "$OUT" },
		{ "--proc", "$OUT" },
		{ "--bind", "$OUT $HOME" },
		{ "--ro-bind", "$OUT $HOME" },
		{ "--bind-try", "$OUT $HOME" },
		{ "--ro-bind-try", "$OUT /" },
		{ "--no-such-option", "" },
	};

	for (size_t i = 0; i < COUNT(cases); i++)
		expect_fatal(bwrap(text(WRITABLE "%s %s", cases[i][0], cases[i][1]), "touch ran"),
			     cases[i][0]);
	expect_absent("ran");
	expect_fatal(host("$LINKS/bwrap " WRITABLE "--bind $OUT"), "--bind");
	expect_fatal(host("$LINKS/bwrap " WRITABLE), "command");
}

/* dsh takes a failure with either of these words for a broken sandbox. */
Test(bwrap, only_its_own_failures_carry_the_signatures)
{
	static const char *const commands[] = { "no-such-program", "$OUT/file", "false" };
	static const int statuses[] = { 127, 126, 1 };

	expect_fatal(bwrap(WRITABLE "--bind /absent /absent", "true"), "bwrap: ");
	for (size_t i = 0; i < COUNT(commands); i++)
		expect_that(host(text("$LINKS/bwrap " WRITABLE "%s", commands[i])),
			    it.status == statuses[i] && !contains(it.err, "bwrap: ") &&
				    !contains(it.err, "fatal"),
			    "the command's own failure");
}

Test(bwrap, arguments_pass_untouched)
{
	expect_out(host("$LINKS/bwrap " WRITABLE "printf '<%s>' --bind '' -- $HOST_TMP"),
		   text("<--bind><><--><%s>", expand("$HOST_TMP")));
}
