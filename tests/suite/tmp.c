/* The private-tmp guarantee, and each command's own directory. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(tmp);

Test(tmp, lasts_from_one_command_to_the_next)
{
	const char *made = must(launch("", "t=$(mktemp); echo kept >$t; echo $t"));

	expect_out(confined("", text("cat %s", made)), "kept");
	expect_file(text("%s%s", session_tmp(""), strrchr(made, '/')), "kept");
}

Test(tmp, tmpdir_is_one_steady_path)
{
	const char *wanted = has_namespaces() ? "/tmp" : session_tmp("");

	expect_out(confined("", "echo $TMPDIR"), wanted);
	setenv("TMPDIR", expand("$OUT/dir"), 1);
	expect_out(confined("--cache $OUT", "echo $TMPDIR"), wanted);
}

Test(tmp, the_hosts_is_untouched)
{
	file_write("$HOST_TMP/file", "host");
	expect_contained("", "mkdir -p $HOST_TMP; echo x >$HOST_TMP/file", "$HOST_TMP");
	if (has_namespaces())
		expect_fails(confined("--session fresh", "test -e $HOST_TMP"));
	else
		expect_denied(confined("", "echo x >$HOST_TMP/new"));
}

Test(tmp, var_tmp_and_shared_memory_are_the_sessions)
{
	const char *name = strrchr(expand("$HOST_TMP"), '/');

	if (!has_namespaces()) {
		expect_denied(
			confined("", text("mkdir /var/tmp%s && rmdir /var/tmp%s", name, name)));
		expect_ok(confined("", text(": >/dev/shm%s && rm /dev/shm%s", name, name)));
		return;
	}
	expect_ok(confined("", text("echo a >/var/tmp%s && echo b >/dev/shm%s", name, name)));
	expect_out(confined("", text("cat /var/tmp%s /dev/shm%s", name, name)), "a\nb");
	expect_out(confined("--session other", "find /var/tmp /dev/shm -type f"), "");
	cr_expect(unlink(text("/var/tmp%s", name)), "the host's /var/tmp was written");
	cr_expect(unlink(text("/dev/shm%s", name)), "the host's /dev/shm was written");
}

Test(tmp, host_gives_the_hosts)
{
	expect_ok(confined("--tmp host", "echo x >$HOST_TMP/new && chmod 600 $HOST_TMP/new"));
	expect_file("$HOST_TMP/new", "x");
	expect_contained("--tmp host", "echo x >$OUT/file", "$OUT");
}

Test(tmp, command_gives_a_fresh_one_and_no_session)
{
	expect_out(confined("--tmp command", "echo x >$TMPDIR/f && cat $TMPDIR/f"), "x");
	expect_fails(confined("--tmp command", "cat $TMPDIR/f"));
	expect_fails(confined("", "cat $TMPDIR/f"));
	expect_ok(host("sheepfold --end-session"));
	expect_ok(confined("--tmp command", "true"));
	expect_omits(host("sheepfold --list-sessions"), "default");
	expect_absent(session_tmp(""));
}

Test(tmp, an_argument_that_the_command_would_not_see_stops_the_launch)
{
	file_write("in", "b\na\n");
	file_write("$HOST_TMP/t", "");

	struct result result = host("sheepfold sort -o $HOST_TMP/t in");

	if (!has_namespaces()) {
		expect_that(result, is_fatal(it) || is_denial(it), "a loud failure");
		return;
	}
	expect_fatal(result, "--ro");
	expect_fatal(result, "--rw");
	expect_fatal(result, "--tmp host");
	expect_fatal(host("sheepfold sort --output=$HOST_TMP/t in"), expand("$HOST_TMP/t"));
	expect_out(host("sheepfold echo $HOST_TMP.absent"), text("%s.absent", expand("$HOST_TMP")));
}

Test(tmp, grants_reach_into_the_hosts)
{
	file_write("in", "b\na\n");
	file_write("$HOST_TMP/t", "");
	expect_ok(host("sheepfold --rw $HOST_TMP/t sort -o $HOST_TMP/t in"));
	expect_out(host("sheepfold --ro $HOST_TMP cat $HOST_TMP/t"), "a\nb");
	expect_out(host("sheepfold --tmp host cat $HOST_TMP/t"), "a\nb");
	expect_contained("--ro $HOST_TMP", "echo x >$HOST_TMP/t", "$HOST_TMP");
}

Test(tmp, a_commands_own_directory_is_seen_by_no_other)
{
	struct job job = job_start(
		launch("", "echo mine >$SHEEPFOLD_TMPDIR/f; echo $SHEEPFOLD_TMPDIR >where;"
			   ": >began; probe await go; cat $SHEEPFOLD_TMPDIR/f"));

	await(exists("began"));
	expect_omits(confined("", "cat $SHEEPFOLD_TMPDIR/f $(cat where)/f"), "mine");
	file_write("go", "");
	expect_out(job_finish(job), "mine");
}

Test(tmp, a_commands_own_directory_lasts_until_its_last_process_ends)
{
	expect_ok(confined("", "echo mine >$SHEEPFOLD_TMPDIR/own-file;"
			       "(probe await go; cp $SHEEPFOLD_TMPDIR/own-file copy; : >done) &"));
	expect_ok(confined("", "true"));
	file_write("go", "");
	await(exists("done"));
	expect_file("copy", "mine");
	await(!*must("sheepfold true; find $STATE -name own-file 2>/dev/null || true"));
}

Test(tmp, one_that_has_vanished_is_made_again)
{
	expect_ok(confined("", "probe idle job & : >$TMPDIR/old"));
	must(text("rm -r %s", session_tmp("")));
	expect_ok(confined("", "test ! -e $TMPDIR/old && echo x >$TMPDIR/new"));
	expect_file(text("%s/new", session_tmp("")), "x");
	must("chmod -R u+rwx $STATE; rm -r $STATE");
	expect_ok(confined("", "echo y >$TMPDIR/new"));
	expect_file(text("%s/new", session_tmp("")), "y");
}

Test(tmp, opencodes_directory_is_the_same_on_both_sides)
{
	setenv("TMPDIR", expand("$HOST_TMP"), 1);
	must("mkdir $TMPDIR/opencode");
	expect_contained("", "echo x >$HOST_TMP/opencode/plain", "$HOST_TMP");
	setenv("OPENCODE_PID", text("%d", getpid()), 1);
	expect_ok(confined("", "echo x >$HOST_TMP/opencode/shared"));
	expect_file("$HOST_TMP/opencode/shared", "x");
	cr_expect(contains(policy("", "writable"), expand("$HOST_TMP/opencode")));

	must("rm -r $TMPDIR/opencode; ln -s $OUT $TMPDIR/opencode");
	confined("", "echo x >$HOST_TMP/opencode/file; echo x >$OUT/file");
	expect_file("$OUT/file", "original");
}
