/* The modes, and the options that name paths. */
#include "support/harness.h"

SUITE(grants);

Test(grants, read_only_mode_writes_nothing_but_a_tmp_of_its_own)
{
	const char *options = "--mode read-only --rw $OUT --cache $OUT/dir";

	file_write("file", "original");
	expect_denied(confined(options, "echo x >file"));
	expect_contained(options, "probe chmod file; rm file; mkdir d", "$WS");
	expect_contained(options, "echo x >$OUT/file; echo x >$OUT/dir/new", "$OUT");
	expect_out(confined(options, "echo x >$TMPDIR/f 2>/dev/null && cat $TMPDIR/f"), "x");
	expect_fails(confined(options, "cat $TMPDIR/f"));
}

Test(grants, full_access_confines_nothing)
{
	file_write("$HOME/.ssh/id", "s3cret");
	expect_out(confined("--mode danger-full-access",
			    "echo x >$OUT/file && echo y >$HOST_TMP/file && cat ~/.ssh/id"),
		   "s3cret");
	expect_file("$OUT/file", "x");
	expect_file("$HOST_TMP/file", "y");
}

Test(grants, rw_makes_a_directory_fully_writable_and_nothing_beside_it)
{
	must("mkdir $OUT/dir2");
	expect_ok(confined("--rw $OUT/dir",
			   "cd $OUT/dir && mkdir d && echo xy >d/f && chmod 700 d/f &&"
			   "touch -d 2001-01-01 d/f && truncate -s 1 d/f && mv d e"));
	expect_out(host("cd $OUT/dir/e; stat -c %a f; cat f"), "700\nx");
	expect_contained("--rw $OUT/dir", "probe chmod $OUT/dir2; : >$OUT/dir2/f", "$OUT/dir2");
	expect_contained("--rw $OUT/dir", "echo x >$OUT/dir/../file", "$OUT/file");
	expect_contained("--rw $OUT/dir", "probe rename $OUT/dir $OUT/moved", "$OUT");
}

Test(grants, rw_takes_a_single_file)
{
	expect_ok(confined("--rw $OUT/file", "echo x >$OUT/file && chmod 600 $OUT/file"));
	expect_file("$OUT/file", "x");
	expect_contained("--rw $OUT/file", "echo x >$OUT/file2; rm $OUT/file", "$OUT");
}

/* A pty of the test's stands for a device such as a GPU. */
Test(grants, rw_takes_a_device_node)
{
	const char *dev_with_extra =
		"cd $OUT/dir; mount -t tmpfs none $PWD; cd $PWD; mkdir pts shm;"
		"for n in null zero full random urandom tty ptmx; do : >$n; mount --bind /dev/$n $n; done;"
		": >extra; mount --bind $(cat $WS/name) extra; mount --rbind $PWD /dev; cd $WS";
	struct terminal other = terminal_start("tty >name; echo named; exec probe idle other");

	terminal_await(&other, "named");
	expect_ok(host_with_mounts(dev_with_extra,
				   launch("--rw /dev/extra", "echo through >/dev/extra")));
	terminal_await(&other, "through");
}

Test(grants, a_cache_is_looked_for_at_every_launch)
{
	const char *options = "--cache $OUT/cache";

	expect_denied(confined(options, "probe idle job & mkdir $OUT/cache"));
	cr_expect(contains(policy(options, "skipped"), expand("$OUT/cache")));
	for (int round = 0; round < 2; round++) {
		must("mkdir $OUT/cache");
		expect_ok(confined(options, "echo x >$OUT/cache/f"));
		expect_file("$OUT/cache/f", "x");
		must("rm -r $OUT/cache");
		expect_ok(confined(options, "true"));
	}
}

Test(grants, a_root_behind_a_symlink_is_writable_by_both_names)
{
	must("ln -s out/dir $ROOT/link");
	expect_ok(confined("--cache $ROOT/link", "echo a >$ROOT/link/a && echo b >$OUT/dir/b"));
	expect_out(host("cat $OUT/dir/a $OUT/dir/b"), "a\nb");
}

Test(grants, paths_are_canonical_and_listed_once)
{
	must("ln -s out/dir $ROOT/link");
	file_write("$ROOT/list", policy("--rw $OUT/dir --rw ../out//dir/ --rw $ROOT/link "
					"--cache $OUT/dir/../dir/.",
					"writable"));
	expect_out(host("tr '\"' '\\n' <$ROOT/list | grep -e /out/ -e /link"), expand("$OUT/dir"));
}

Test(grants, for_one_path_the_later_rule_wins)
{
	expect_contained("--rw $OUT --ro $OUT", "echo x >$OUT/file", "$OUT");
	expect_ok(confined("--hide $OUT --rw $OUT", "echo y >$OUT/file"));
	expect_file("$OUT/file", "y");
	expect_fails(confined("--rw $OUT --hide $OUT", "cat $OUT/file"));
}

Test(grants, the_most_specific_path_wins_in_any_order)
{
	static const char *const orders[] = { "--hide $OUT --rw $OUT/dir",
					      "--rw $OUT/dir --hide $OUT" };

	for (size_t i = 0; i < COUNT(orders); i++) {
		expect_out(
			confined(orders[i], "echo x >$OUT/dir/f; cat $OUT/file $OUT/dir/f; true"),
			"x");
		cr_expect(!unlink(expand("$OUT/dir/f")));
	}
}

Test(grants, a_mount_inside_a_writable_root_is_writable)
{
	expect_out(
		host_with_mounts(
			"mkdir sub; mount -t tmpfs none sub",
			"sheepfold sh -c 'echo x >sub/f; chmod +x sub/f'; test -x sub/f && cat sub/f"),
		"x");
}
