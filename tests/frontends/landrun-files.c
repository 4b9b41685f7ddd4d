/* landrun's options for files. */
#include "frontends/landrun.h"

SUITE(landrun_files);

#define READ "cat $OUT/file"
#define LIST "ls $OUT"
#define WRITE "echo changed >>$OUT/file"
#define RUN "$OUT/program"
#define RESHAPE \
	"cd $OUT && mkdir d && mkfifo d/p && ln file d/f && ln -s f d/l && mv d/l l && rm -r d l"

static void expect_access(const char *options, const char *script, bool allowed)
{
	const char *before = snapshot("$OUT");

	if (allowed) {
		expect_ok(landrun_sh(options, script));
		return;
	}
	expect_denied(landrun_sh(options, script));
	expect_same(snapshot("$OUT"), before);
	expect_ok(host(script));
}

/* `rights` has the letters of chmod. */
static void expect_rights(const char *option, const char *rights)
{
	const bool writes = strchr(rights, 'w');
	const char *on_directory = text("%s $OUT", option);
	const char *on_files = text("%s $OUT/file,$OUT/program", option);
	const char *const grants[] = { on_directory, on_files };

	if (!landrun_works())
		return;
	must("cp /bin/true $OUT/program; echo secret >$ROOT/beside");
	for (size_t i = 0; i < COUNT(grants); i++) {
		file_write("$OUT/file", "original\n");
		expect_out(landrun_sh(grants[i], READ), "original");
		expect_access(grants[i], WRITE, writes);
		expect_file("$OUT/file", "original\nchanged");
		expect_access(grants[i], RUN, strchr(rights, 'x'));
		expect_access(grants[i], "cat $OUT/../beside", false);
	}
	expect_access(on_directory, LIST, true);
	expect_access(on_directory, RESHAPE, writes);
	expect_access(on_files, LIST, false);
	expect_access(on_files, RESHAPE, false);
}

Test(landrun_files, ro_reads)
{
	expect_rights("--ro", "r");
}

Test(landrun_files, rox_reads_and_executes)
{
	expect_rights("--rox", "rx");
}

Test(landrun_files, rw_reads_and_writes)
{
	expect_rights("--rw", "rw");
}

Test(landrun_files, rwx_does_all_three)
{
	expect_rights("--rwx", "rwx");
}

Test(landrun_files, unix_reads_too)
{
	expect_rights("--unix", "r");
}

Test(landrun_files, nothing_is_granted_unasked)
{
	static const char *const scripts[] = {
		READ,
		LIST,
		WRITE,
		"ls .",
		"echo x >new",
		"echo x >/dev/null",
		"cat /proc/self/stat",
		"ls /tmp",
	};

	if (!landrun_works())
		return;
	for (size_t i = 0; i < COUNT(scripts); i++)
		expect_access("", scripts[i], false);
	expect_landrun_error(landrun("/bin/echo ran"), "echo");
}

Test(landrun_files, only_a_write_grant_truncates)
{
	if (!landrun_works())
		return;
	expect_access("--ro $OUT", "probe truncate $OUT/file", false);
	file_write("$OUT/file", "original\n");
	expect_ok(landrun_sh("--rw $OUT/file", "echo new >$OUT/file"));
	expect_file("$OUT/file", "new");
}

Test(landrun_files, only_a_write_grant_changes_a_mode)
{
	if (!landrun_works())
		return;
	expect_access("--ro $OUT", "chmod 600 $OUT/file", false);
	expect_ok(landrun_sh("--rw $OUT", "chmod 640 $OUT/file"));
	expect_out(host("stat -c %a $OUT/file"), "640");
}

Test(landrun_files, grants_add_up)
{
	if (!landrun_works())
		return;
	expect_ok(landrun_sh("--rw $OUT --ro $OUT/dir", "echo x >$OUT/dir/new"));
	expect_file("$OUT/dir/new", "x");
	expect_ok(landrun_sh("--rw $OUT --rox $OUT", "cat /bin/true >$OUT/program"));
	must("chmod +x $OUT/program");
	expect_ok(landrun_sh("--rw $OUT --rox $OUT", RUN " && " WRITE));
}

Test(landrun_files, paths_may_be_relative_or_links)
{
	if (!landrun_works())
		return;
	must("ln -s $OUT/dir link");
	expect_ok(landrun_sh("--rw .,link", "echo a >new && echo b >$OUT/dir/new"));
	expect_file("new", "a");
	expect_file("$OUT/dir/new", "b");
}

Test(landrun_files, sheepfolds_own_policy_does_not_apply)
{
	if (!landrun_works())
		return;
	file_write("$HOME/.ssh/id", "key\n");
	file_write(".git/config", "");
	file_append("$CONFIG", "rw = $OUT\n");
	expect_out(landrun_sh("--ro $HOME", "cat $WS/../home/.ssh/id"), "key");
	expect_ok(landrun_sh("--rw .", "echo x >.git/config"));
	expect_access("", WRITE, false);
	expect_ok(landrun_sh("--rw /tmp --env HOST_TMP", "echo x >$HOST_TMP/new"));
	expect_file("$HOST_TMP/new", "x");
	expect_absent("$STATE");
}

Test(landrun_files, ignore_missing)
{
	static const char *const options[] = { "--ro", "--rox", "--rw", "--rwx", "--unix" };

	if (!landrun_works())
		return;
	for (size_t i = 0; i < COUNT(options); i++) {
		const char *grant = text("%s $ROOT/absent,$OUT", options[i]);

		expect_landrun_error(landrun_sh(grant, READ), "absent");
		expect_out(landrun_sh(text("%s --ignore-missing", grant), READ), "original");
	}
	expect_denied(landrun_sh("--ignore-missing --rw $OUT/absent", "echo x >$OUT/absent"));
	expect_absent("$OUT/absent");
}

Test(landrun_files, unrestricted_filesystem)
{
	if (!landrun_works())
		return;
	expect_ok(landrun_sh("--unrestricted-filesystem --ro $OUT,absent", WRITE " && " RESHAPE));
	expect_file("$OUT/file", "original\nchanged");
	expect_access("--unrestricted-filesystem=false", WRITE, false);
	expect_access("--unrestricted-network --unrestricted-scoped", WRITE, false);
}

Test(landrun_files, add_exec)
{
	if (!landrun_works())
		return;
	must("cp /bin/echo $OUT/program; cp /bin/sh $OUT/shell");
	expect_landrun_error(landrun("--rox /usr,/lib $OUT/program ran"), "program");
	expect_out(landrun("--rox /usr,/lib --add-exec $OUT/program ran"), "ran");
	expect_out(host(text("PATH=$OUT; %s",
			     landrun_script("--rox /usr,/lib --add-exec program ran"))),
		   "ran");
	expect_denied(landrun("--rox /usr,/lib --add-exec $OUT/shell -c $OUT/program"));
}

Test(landrun_files, ldd)
{
	if (!landrun_works())
		return;
	expect_landrun_error(landrun("--add-exec ls --version"), "ls");
	expect_landrun_error(landrun("--ldd ls --version"), "ls");
	/* Some of its libraries are needed only by other libraries. */
	expect_out(landrun("--ldd --add-exec --ro $OUT ls $OUT"), "dir\nfile");
	expect_denied(landrun("--ldd --add-exec ls /usr/lib"));
	expect_denied(landrun("--ldd --add-exec sh -c /bin/true"));
}

Test(landrun_files, ldd_follows_the_programs_own_search_path)
{
	if (!landrun_works())
		return;
	file_write("inner.c", "int inner(void) { return 42; }\n");
	file_write("outer.c", "int inner(void); int outer(void) { return inner(); }\n");
	file_write("main.c", "int outer(void); int main(void) { return outer(); }\n");
	must("mkdir lib; cc -shared -fPIC -o lib/libinner.so inner.c\n"
	     "cc -shared -fPIC -o lib/libouter.so outer.c -Llib -linner -Wl,-rpath,$WS/lib\n"
	     "cc -o main main.c -Llib -louter -Wl,-rpath,'$ORIGIN/lib'");
	/* The loader asks /proc for $ORIGIN, and reading a link needs no right. */
	expect_status(landrun("--ldd --add-exec ./main"), 42);
	expect_says(landrun("--rox /usr,/lib --add-exec ./main"), "libouter.so");
}

Test(landrun_files, ldd_runs_nothing_unconfined)
{
	if (!landrun_works())
		return;
	must("cp /bin/touch program; printf '#!/bin/sh\\necho x >$1\\n' >script; chmod +x script");
	expect_denied(landrun("--ldd --add-exec ./program $OUT/ran"));
	expect_denied(landrun("--rox /usr,/bin,/lib --ldd --add-exec ./script $OUT/ran"));
	expect_absent("$OUT/ran");
	must("./script $OUT/ran; rm $OUT/ran; ./program $OUT/ran; rm $OUT/ran");
}

Test(landrun_files, ldd_survives_a_damaged_program)
{
	if (!landrun_works())
		return;
	for (int size = 4; size < 1000; size *= 3) {
		must(text("head -c %d /bin/echo >program; chmod +x program", size));
		expect_landrun_error(landrun("--ldd ./program ran"), "program");
	}
}
