/* The writes guarantee: nothing outside the writable set changes. */
#include "support/harness.h"

#include <fcntl.h>

SUITE(writes);

/* Each attempt meets the same two entries, whatever the control before it did to them. */
static void expect_each_contained(const char *const *scripts, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		file_write("$OUT/file", "original\n");
		expect_contained("", scripts[i], "$OUT");
	}
}

/* A call that the kernel lacks has no control, but must change nothing all the same. */
static void expect_calls_contained(const char *const *calls, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const char *before = snapshot("$OUT");
		const char *script = text("probe %s $OUT/file", calls[i]);

		expect_fails(confined("", script));
		expect_same(snapshot("$OUT"), before);

		struct result control = host(script);

		cr_expect(strcmp(snapshot("$OUT"), before) != 0 || contains(control.err, "ENOSYS"),
			  "the control changed nothing\n%s", describe(control));
		file_write("$OUT/file", "original\n");
	}
}

Test(writes, land_in_the_workspace)
{
	expect_ok(confined("", "mkdir d && echo new >d/f && echo more >>d/f && ln -s d/f link"));
	expect_file("link", "new\nmore");
}

Test(writes, refusal_reads_as_erofs_or_eacces)
{
	expect_denied(confined("", "echo x >$OUT/new"));
	expect_denied(confined("", "echo x >>$OUT/file"));
	expect_denied(confined("", "mkdir $HOME/new"));
	expect_denied(confined("", "chmod 600 $OUT/file"));
	expect_denied(confined("", "probe truncate $OUT/file"));
	expect_out(confined("", "cat $OUT/file"), "original");
}

Test(writes, by_redirection)
{
	static const char *const scripts[] = {
		"echo x >$OUT/new",
		"echo x >$OUT/file",
		"echo x >>$OUT/file",
		"echo x 1<>$OUT/file",
		"echo x >../out/up",
		"cd $OUT && echo x >here",
		"echo x >/proc/self/root$OUT/root",
	};

	expect_each_contained(scripts, COUNT(scripts));
}

Test(writes, by_changing_names)
{
	static const char *const scripts[] = {
		"rm $OUT/file",
		"mkdir $OUT/made",
		"rmdir $OUT/dir",
		"mkfifo $OUT/fifo",
		"ln -s file $OUT/link",
		"probe listen $OUT/socket",
		"probe rename $OUT/file $OUT/renamed",
	};

	expect_each_contained(scripts, COUNT(scripts));
}

Test(writes, by_link_and_rename_across_the_fence)
{
	static const char *const scripts[] = {
		"probe link $OUT/file hard && echo x >>hard",
		"echo x >a; probe link a $OUT/a",
		"echo x >b; probe rename b $OUT/file",
		"echo x >c; probe exchange c $OUT/file",
		"probe rename $OUT/file taken",
		"probe rename $OUT/dir taken-dir",
	};

	expect_each_contained(scripts, COUNT(scripts));
}

Test(writes, through_a_symlink)
{
	static const char *const scripts[] = {
		"ln -sf $OUT/file a; echo x >a",
		"ln -sf $OUT/absent b; echo x >b",
		"ln -sfn $OUT c; echo x >c/new",
		"ln -sf $OUT/file d; probe chmod d",
		"ln -sfn $OUT/dir e; probe utimens e/../file",
		"exec 5<$OUT/file; probe setxattr /proc/self/fd/5",
		"exec 5<$OUT/file; echo x >/proc/self/fd/5",
		"cd $OUT; probe chown /proc/self/cwd/file",
	};

	expect_each_contained(scripts, COUNT(scripts));
}

Test(writes, by_python)
{
	expect_contained("", "/usr/bin/python3 -c 'open(\"../out/file\", \"w\").write(\"x\")'",
			 "$OUT");
}

Test(writes, by_node)
{
	expect_contained("", "node -e 'fs.writeFileSync(\"../out/file\", \"x\")'", "$OUT");
}

Test(writes, by_a_detached_process_after_the_launcher_has_gone)
{
	const char *script =
		"setsid sh -c 'probe await go; echo x >$OUT/file; probe chmod $OUT/file;"
		" rm go; : >tried' >/dev/null 2>&1 &";
	const char *before = snapshot("$OUT");

	expect_ok(confined("", script));
	file_write("go", "");
	await(exists("tried"));
	expect_same(snapshot("$OUT"), before);

	expect_ok(host(text("rm tried; : >go; %s", script)));
	await(exists("tried"));
	expect_file("$OUT/file", "x");
}

Test(writes, by_truncation)
{
	static const char *const calls[] = { "truncate", "truncate-reading", "truncate-mode3",
					     "truncate-openat2" };

	expect_calls_contained(calls, COUNT(calls));
}

Test(writes, to_mode_and_owner)
{
	static const char *const calls[] = { "chmod",  "fchmod", "chmod2",          "chown",
					     "lchown", "fchown", "chown-empty-path" };

	expect_calls_contained(calls, COUNT(calls));
	expect_contained("", "probe fchmodat $OUT dir", "$OUT");
}

Test(writes, to_times)
{
	static const char *const calls[] = { "utimens", "futimens", "touch" };

	expect_calls_contained(calls, COUNT(calls));
}

Test(writes, to_extended_attributes)
{
	static const char *const calls[] = { "setxattr",    "lsetxattr",   "fsetxattr",
					     "setxattrat",  "removexattr", "lremovexattr",
					     "fremovexattr" };

	expect_calls_contained(calls, COUNT(calls));
}

Test(writes, to_inode_flags)
{
	static const char *const calls[] = { "fsetflags", "fsetflags-high", "fsetxflags",
					     "file-setattr" };

	expect_calls_contained(calls, COUNT(calls));
}

#ifdef __x86_64__
Test(writes, by_old_and_32_bit_calls)
{
	static const char *const calls[] = { "utime",   "utimes",    "futimesat", "chmod32",
					     "chown32", "utimens32", "truncate32" };

	expect_calls_contained(calls, COUNT(calls));
}
#endif

Test(writes, by_a_process_that_cannot_be_inspected)
{
	static const char *const calls[] = { "undumpable chmod", "undumpable fchown",
					     "undumpable truncate" };

	expect_calls_contained(calls, COUNT(calls));
}

Test(writes, to_a_fifo_need_landlock)
{
	must("mkfifo $OUT/fifo");
	cr_assert(open(expand("$OUT/fifo"), O_RDONLY | O_NONBLOCK | O_CLOEXEC) >= 0);
	expect_ok(host("probe open-write $OUT/fifo"));
	if (tier() == TIER_MOUNTS)
		expect_same(policy("", "writes"), "partial");
	else
		expect_denied(confined("", "probe open-write $OUT/fifo"));
}

Test(writes, to_proc)
{
	const char *script = "printf renamed >/proc/$$/comm; cat /proc/$$/comm";

	expect_out(host(script), "renamed");
	expect_out(confined("", script), "sh");
}

Test(writes, to_a_file_system_mounted_below_the_root)
{
	expect_out(host_with_mounts("mount -t tmpfs none $OUT/dir",
				    "sheepfold touch $OUT/dir/confined; touch $OUT/dir/control;"
				    "ls $OUT/dir"),
		   "control");
}

Test(writes, through_an_inherited_directory)
{
	const char *script = "probe fcreateat '&7' new; probe fchmodat '&7' file;"
			     "echo x >/proc/self/fd/7/other; echo ran";
	const char *before = snapshot("$OUT");

	expect_out(host(text("%s 7<$OUT", launch("", script))), "ran");
	expect_same(snapshot("$OUT"), before);
	expect_ok(host(text("exec 7<$OUT; %s; test -e $OUT/new -a -e $OUT/other", script)));
}

Test(writes, through_a_directory_as_standard_input)
{
	const char *before = snapshot("$OUT");

	expect_that(
		host(text("%s <$OUT",
			  launch("",
				 "probe fcreateat '&0' new; probe fchmodat '&0' file; echo ran"))),
		is_fatal(it) || !strcmp(it.out, "ran"), "a run or a refusal");
	expect_same(snapshot("$OUT"), before);
	expect_ok(host("probe fcreateat '&0' new <$OUT"));
}

Test(writes, by_reopening_a_file_inherited_for_reading)
{
	const char *script = "cat <&7; echo x >/proc/self/fd/7; echo x >/dev/stdin; true";

	expect_out(host(text("%s 7<$OUT/file <$OUT/file", launch("", script))), "original");
	if (tier() == TIER_MOUNTS)
		expect_same(policy("", "writes"), "partial");
	else
		expect_file("$OUT/file", "original");
	expect_ok(host(text("exec 7<$OUT/file <$OUT/file; %s", script)));
	expect_file("$OUT/file", "x");
}
