/* landrun's options for sockets and signals. */
#include "frontends/landrun.h"

#include <sys/socket.h>

SUITE(landrun_ipc);

static void expect_reach(const char *options, const char *address, int mock, bool reached)
{
	expect_status(landrun_sh(options, text("probe connect %s", address)), !reached);
	cr_expect(mock_reached(mock) == reached, "%s with %s", address, options);
}

/* --best-effort leaves open what the kernel cannot close. */
static bool tcp_is_open(void)
{
	return landlock_abi() < ABI_TCP;
}

/* A port that was free a moment ago. */
static int free_port(void)
{
	int mock = mock_listen(SOCK_STREAM, ":0"), port = mock_port(mock);

	close(mock);
	return port;
}

Test(landrun_ipc, connect_tcp)
{
	int mock = mock_listen(SOCK_STREAM, ":0"), port = mock_port(mock);
	const char *address = text(":%d", port);

	if (!landrun_works())
		return;
	expect_reach(text("--connect-tcp %d", port), address, mock, true);
	expect_reach(text("--connect-tcp 1,%d --connect-tcp 2", port), address, mock, true);
	expect_reach("", address, mock, tcp_is_open());
	expect_reach("--connect-tcp 1", address, mock, tcp_is_open());
	expect_reach(text("--bind-tcp %d", port), address, mock, tcp_is_open());
}

Test(landrun_ipc, bind_tcp)
{
	int port = free_port(), refused = !tcp_is_open();
	const char *script = text("probe listen :%d", port);

	if (!landrun_works())
		return;
	expect_ok(landrun_sh(text("--bind-tcp 1,%d", port), script));
	expect_status(landrun_sh("", script), refused);
	expect_status(landrun_sh("--bind-tcp 1", script), refused);
	expect_status(landrun_sh(text("--connect-tcp %d", port), script), refused);
}

Test(landrun_ipc, udp_is_not_restricted)
{
	int mock = mock_listen(SOCK_DGRAM, ":0");

	if (!landrun_works())
		return;
	expect_ok(landrun_sh("", text("probe send :%d", mock_port(mock))));
	await(mock_reached(mock));
}

Test(landrun_ipc, unrestricted_network)
{
	int mock = mock_listen(SOCK_STREAM, ":0");
	const char *address = text(":%d", mock_port(mock));

	if (!landrun_works())
		return;
	expect_reach("--unrestricted-network --connect-tcp 1", address, mock, true);
	expect_ok(landrun_sh("--unrestricted-network", "probe listen :0"));
	expect_reach("--unrestricted-filesystem --unrestricted-scoped", address, mock,
		     tcp_is_open());
}

Test(landrun_ipc, unix_sockets)
{
	int mock = mock_listen(SOCK_STREAM, "$OUT/socket");

	if (!landrun_works())
		return;
	expect_reach("--unix $OUT/socket", "$OUT/socket", mock, true);
	expect_reach("--unix $OUT", "$OUT/socket", mock, true);
	expect_reach("--unrestricted-filesystem", "$OUT/socket", mock, true);
	expect_reach("", "$OUT/socket", mock, false);
	expect_reach("--unix $OUT/dir", "$OUT/socket", mock, false);
	expect_reach("--rwx $OUT --unrestricted-scoped", "$OUT/socket", mock, false);
}

Test(landrun_ipc, unrestricted_scoped_opens_abstract_sockets)
{
	const char *address = text("@%s", expand("$ROOT"));
	int mock = mock_listen(SOCK_STREAM, address);

	if (!landrun_works())
		return;
	expect_reach("--unrestricted-scoped", address, mock, true);
	expect_reach("--unrestricted-filesystem --unrestricted-network", address, mock, false);
}

Test(landrun_ipc, unrestricted_scoped_opens_signals)
{
	if (!landrun_works())
		return;

	struct job first = job_start("exec probe idle 1"), second = job_start("exec probe idle 2");

	expect_ok(landrun_sh("--unrestricted-scoped", text("kill -KILL %d", first.pid)));
	expect_status(job_finish(first), 128 + SIGKILL);

	landrun_sh("", text("kill -KILL %d", second.pid));
	kill(second.pid, SIGTERM);
	expect_status(job_finish(second), 128 + SIGTERM);
}
