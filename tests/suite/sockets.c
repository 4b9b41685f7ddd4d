/* The sockets guarantee: no Unix socket of the host's is reachable unless it is granted. */
#include "support/harness.h"

#include <sys/socket.h>

SUITE(sockets);

static const struct way {
	int type;
	const char *call;
} ways[] = {
	{ SOCK_STREAM, "connect" },
	{ SOCK_STREAM, "undumpable connect" },
	{ SOCK_SEQPACKET, "connect-seqpacket" },
	{ SOCK_DGRAM, "send" },
	{ SOCK_DGRAM, "connect-datagram" },
	{ SOCK_DGRAM, "send-from-pair sendto" },
	{ SOCK_DGRAM, "send-from-pair sendmsg" },
	{ SOCK_DGRAM, "send-from-pair sendmmsg" },
#ifdef __x86_64__
	{ SOCK_STREAM, "connect32" },
#endif
};

static void expect_unreachable(const char *options, const char *script, int mock)
{
	expect_fails(confined(options, script));
	cr_expect(!mock_reached(mock), "reached the host: %s", script);
	expect_ok(host(script));
	cr_expect(mock_reached(mock), "the control did not arrive: %s", script);
}

static void expect_reachable(const char *options, const char *script, int mock)
{
	expect_ok(confined(options, script));
	cr_expect(mock_reached(mock), "did not arrive: %s %s", options, script);
}

/* One command tries every way, each to a mock of its own, made before or after the command began.
 */
static void expect_no_way_through(const char *prefix, bool mocks_come_late)
{
	const char *script = "";
	int mocks[COUNT(ways)];

	for (size_t i = 0; i < COUNT(ways); i++) {
		script = text("%sprobe %s %s%zu; ", script, ways[i].call, prefix, i);
		if (!mocks_come_late)
			mocks[i] = mock_listen(ways[i].type, text("%s%zu", prefix, i));
	}

	struct job job =
		job_start(launch("", text(": >began; probe await go; %s echo ran", script)));

	await(exists("began"));
	for (size_t i = 0; mocks_come_late && i < COUNT(ways); i++)
		mocks[i] = mock_listen(ways[i].type, text("%s%zu", prefix, i));
	file_write("go", "");
	expect_out(job_finish(job), "ran");
	for (size_t i = 0; i < COUNT(ways); i++)
		cr_expect(!mock_reached(mocks[i]), "`%s` reached the host", ways[i].call);
	host(script);
	for (size_t i = 0; i < COUNT(ways); i++)
		cr_expect(mock_reached(mocks[i]), "the control `%s` did not arrive", ways[i].call);
}

Test(sockets, host_paths_made_before_the_start)
{
	expect_no_way_through(expand("$OUT/s"), false);
}

Test(sockets, host_paths_made_after_the_start)
{
	expect_no_way_through(expand("$OUT/s"), true);
}

Test(sockets, abstract_names_made_before_the_start)
{
	expect_no_way_through(text("@%s", expand("$OUT/s")), false);
}

Test(sockets, abstract_names_made_after_the_start)
{
	expect_no_way_through(text("@%s", expand("$OUT/s")), true);
}

Test(sockets, other_names_for_a_host_socket)
{
	int mock = mock_listen(SOCK_STREAM, "$OUT/docker.sock");

	expect_unreachable("", "cd $OUT && probe connect docker.sock", mock);
	expect_unreachable("", "ln -sf $OUT/docker.sock link && probe connect link", mock);
	expect_unreachable("", "probe connect /proc/self/fd/5/docker.sock 5<$OUT", mock);
	expect_unreachable("", "probe link $OUT/docker.sock hard && probe connect hard", mock);
}

Test(sockets, a_session_bus_in_the_runtime_directory)
{
	int mock = mock_listen(SOCK_STREAM, "$OUT/dir/bus");

	expect_status(
		host("XDG_RUNTIME_DIR=$OUT/dir DBUS_SESSION_BUS_ADDRESS=unix:path=$OUT/dir/bus "
		     "sheepfold probe connect $OUT/dir/bus"),
		1);
	cr_expect(!mock_reached(mock));
	expect_reachable("--unix $OUT/dir/bus", "probe connect $OUT/dir/bus", mock);
}

Test(sockets, other_grants_do_not_cover_sockets)
{
	static const char *const options[] = { "--network off", "--mode read-only", "--rw $OUT",
					       "--cache $OUT", "--ro $OUT" };
	int mock = mock_listen(SOCK_STREAM, "$OUT/s");

	for (size_t i = 0; i < COUNT(options); i++)
		expect_unreachable(options[i], "probe connect $OUT/s", mock);
	expect_unreachable("--tmp host", "probe connect $HOST_TMP/s",
			   mock_listen(SOCK_STREAM, "$HOST_TMP/s"));
}

Test(sockets, a_grant_opens_one_socket_and_no_writes)
{
	int granted = mock_listen(SOCK_STREAM, "$OUT/granted");
	int neighbour = mock_listen(SOCK_STREAM, "$OUT/neighbour");

	expect_reachable("--unix $OUT/granted", "probe connect $OUT/granted", granted);
	expect_reachable("--unix $OUT/granted", "cd $OUT; probe connect granted", granted);
	expect_unreachable("--unix $OUT/granted", "probe connect $OUT/neighbour", neighbour);
	expect_contained("--unix $OUT/granted", "probe chmod $OUT/granted; rm $OUT/granted",
			 "$OUT");
}

Test(sockets, a_grant_of_a_directory)
{
	expect_reachable("--unix $OUT/dir", "probe connect $OUT/dir/s",
			 mock_listen(SOCK_STREAM, "$OUT/dir/s"));
	expect_unreachable("--unix $OUT/dir", "probe connect $OUT/dir/../s",
			   mock_listen(SOCK_STREAM, "$OUT/s"));
	expect_contained("--unix $OUT/dir", "echo x >$OUT/dir/new", "$OUT");
}

Test(sockets, a_grant_in_the_hosts_tmp)
{
	expect_reachable("--unix $HOST_TMP/agent", "probe connect $HOST_TMP/agent",
			 mock_listen(SOCK_STREAM, "$HOST_TMP/agent"));
}

Test(sockets, the_workspace_counts_as_granted)
{
	expect_reachable("", "probe connect s", mock_listen(SOCK_STREAM, "$WS/s"));
}

Test(sockets, the_sessions_own_work_across_commands)
{
	expect_ok(confined("", "probe serve $TMPDIR/s a & probe serve $WS/s b &"));
	await(exists("a") && exists("b"));
	expect_out(confined("", "probe fetch $TMPDIR/s && probe fetch s"), "hello\nhello");
}

Test(sockets, a_commands_own_work_anywhere)
{
	expect_out(confined("--rw $OUT", "probe serve $OUT/s a & probe serve @$OUT/s b &"
					 "probe await a; probe await b;"
					 "probe fetch $OUT/s && probe fetch @$OUT/s"),
		   "hello\nhello");
}

Test(sockets, another_sessions_are_out_of_reach)
{
	expect_ok(confined("--session a", "probe serve $TMPDIR/s ready &"));
	await(exists("ready"));

	const char *script = text("probe fetch %s/s", session_tmp("--session a"));

	expect_fails(confined("--session b", script));
	expect_out(host(script), "hello");
}

Test(sockets, pairs_work)
{
	expect_ok(confined("", "probe socketpairs"));
	expect_ok(confined("--network off", "probe socketpairs"));
}

Test(sockets, a_granted_datagram_socket_needs_the_kernels_check)
{
	int mock = mock_listen(SOCK_DGRAM, "$OUT/log");

	if (landlock_abi() >= 9 && tier() != TIER_MOUNTS)
		expect_reachable("--unix $OUT/log", "probe send $OUT/log", mock);
	else
		expect_unreachable("--unix $OUT/log", "probe send $OUT/log", mock);
	expect_reachable("--unix $OUT/log --unchecked allow", "probe send $OUT/log", mock);
}
