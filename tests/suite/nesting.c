/* sheepfold inside sheepfold runs, and only ever narrows. */
#include "support/harness.h"

#include <sys/socket.h>

SUITE(nesting);

/* No namespace can be made inside, so the inner launcher needs Landlock. */
static bool refused_by_kernel(void)
{
	if (landlock_abi() >= 2)
		return false;
	expect_fatal(confined("", "sheepfold --tier auto touch ran"), "");
	expect_absent("ran");
	return true;
}

static const char *inner(const char *options, const char *script)
{
	return launch(text("--tier auto %s", options), script);
}

Test(nesting, runs_three_deep)
{
	if (refused_by_kernel())
		return;
	expect_that(
		confined("",
			 inner("",
			       inner("", "echo x >f; echo y >$TMPDIR/f; cat $TMPDIR/f; exit 7"))),
		it.status == 7 && !strcmp(it.out, "y") && !*it.err, "a plain run");
	expect_file("f", "x");
}

Test(nesting, narrows)
{
	must("mkdir sub; echo s3cret >key");
	if (refused_by_kernel())
		return;
	expect_denied(confined("", inner("--mode read-only", ": >new")));
	expect_denied(confined("", inner("-w sub", ": >sub/new; : >new")));
	expect_file("sub/new", "");
	expect_absent("new");
	expect_omits(confined("", inner("-w sub --hide $WS/key", "cat key")), "s3cret");

	const char *before = snapshot("key");

	expect_fails(confined("", inner("-w sub", "probe truncate key; probe chmod key")));
	expect_same(snapshot("key"), before);
}

Test(nesting, narrows_the_network)
{
	int mock = mock_listen(SOCK_STREAM, ":0");
	const char *script = text("probe connect :%d", mock_port(mock));

	if (refused_by_kernel())
		return;
	expect_fails(confined("", inner("--network off", script)));
	expect_fails(confined("--network off", inner("--network on", script)));
	cr_expect(!mock_reached(mock));
	expect_ok(confined("", inner("", script)));
	cr_expect(mock_reached(mock));
}

Test(nesting, never_widens)
{
	static const char *const wider[] = { "--rw $OUT --unix $OUT/s --ro ~/.ssh", "-w $OUT",
					     "--mode danger-full-access",
					     "--unchecked allow --tmp host" };
	const char *script =
		"echo x >$OUT/file; probe chmod $OUT/file; probe connect $OUT/s; cat ~/.ssh/id";
	int mock = mock_listen(SOCK_STREAM, "$OUT/s");
	const char *before = snapshot("$OUT");

	file_write("$HOME/.ssh/id", "s3cret");
	for (size_t i = 0; i < COUNT(wider); i++)
		expect_omits(confined("", inner(wider[i], script)), "s3cret");
	expect_same(snapshot("$OUT"), before);
	cr_expect(!mock_reached(mock));
	expect_says(host(inner(wider[0], script)), "s3cret");
	cr_expect(mock_reached(mock));
	expect_file("$OUT/file", "x");
}

Test(nesting, cannot_join_or_end_another_session)
{
	expect_ok(confined("--session other", "echo s3cret >$TMPDIR/f; probe idle job &"));

	pid_t job = process_find("probe idle job");

	expect_omits(confined("", inner("--session other", "cat $TMPDIR/f")), "s3cret");
	confined("", "sheepfold --tier auto --session other --end-session");
	cr_expect(process_alive(job));
	expect_out(confined("--session other", "cat $TMPDIR/f"), "s3cret");
}
