/* The network setting and TCP ports, against mocks on loopback. */
#include "support/harness.h"

#include <sys/socket.h>

SUITE(network);

static bool can_limit_ports(void)
{
	return tier() != TIER_MOUNTS && landlock_abi() >= 4;
}

static bool arrives(const char *options, const char *call, int mock)
{
	struct result result = confined(options, text("probe %s :%d", call, mock_port(mock)));

	expect_that(result, it.status <= 1, "the probe to run");
	return mock_reached(mock);
}

Test(network, is_on_by_default_and_can_be_turned_off)
{
	int tcp = mock_listen(SOCK_STREAM, ":0"), udp = mock_listen(SOCK_DGRAM, ":0");

	cr_expect(arrives("", "connect", tcp));
	cr_expect(arrives("--network on", "send", udp));
	cr_expect(!arrives("--network off", "connect", tcp));
	cr_expect(!arrives("--network off", "connect-mptcp", tcp));
	cr_expect(!arrives("--network off", "send", udp));
#ifdef __x86_64__
	cr_expect(!arrives("--network off", "connect32", tcp));
#endif
}

static void expect_server_to_last(const char *options)
{
	const char *curl = "curl -sS --http0.9 http://127.0.0.1$(cat ready)/ 2>&1 | grep -c hello";

	expect_ok(confined(options, "nohup probe serve :0 ready >/dev/null 2>&1 & echo $! >pid"));
	await(exists("ready"));
	expect_out(confined(options, "probe fetch $(cat ready)"), "hello");
	expect_out(confined(options, curl), "1");
	expect_ok(confined(options, "kill $(cat pid)"));
	await(!process_count("probe serve"));
	expect_fails(confined(options, "probe fetch $(cat ready)"));
}

Test(network, a_server_is_started_reached_and_killed_by_three_commands)
{
	expect_server_to_last("");
}

Test(network, off_keeps_a_loopback_where_there_are_namespaces)
{
	if (has_namespaces())
		expect_server_to_last("--network off");
	else
		expect_fails(confined("--network off", "probe listen :0"));
}

Test(network, off_shares_its_loopback_with_nobody)
{
	const char *options = "--network off --session a";

	if (!has_namespaces()) {
		expect_fails(confined(options, "probe serve :0 ready"));
		return;
	}
	expect_ok(confined(options, "probe serve :0 ready &"));
	await(exists("ready"));
	expect_out(confined(options, "probe fetch $(cat ready)"), "hello");
	expect_fails(confined("--network off --session b", "probe fetch $(cat ready)"));
}

Test(network, connect_tcp_allows_only_the_listed_ports)
{
	int first = mock_listen(SOCK_STREAM, ":0"), second = mock_listen(SOCK_STREAM, ":0");
	int other = mock_listen(SOCK_STREAM, ":0");
	const char *options =
		text("--connect-tcp %d --connect-tcp %d", mock_port(first), mock_port(second));

	if (!can_limit_ports()) {
		expect_fatal(confined(options, ": >ran"), "TCP");
		expect_absent("ran");
		return;
	}
	cr_expect(arrives(options, "connect", first));
	cr_expect(arrives(options, "connect", second));
	cr_expect(!arrives(options, "connect", other));
	cr_expect(!arrives(options, "connect-mptcp", other));
	cr_expect(arrives("", "connect", other));
	cr_expect(arrives(options, "send", mock_listen(SOCK_DGRAM, ":0")), "UDP is not covered");
}

Test(network, mptcp_is_a_way_in_only_without_port_rules)
{
	int mock = mock_listen(SOCK_STREAM, ":0");
	struct result control = host(text("probe connect-mptcp :%d", mock_port(mock)));

	expect_that(control, mock_reached(mock) || contains(it.err, "PROTO"),
		    "MPTCP, or none here");
	expect_that(confined(text("--connect-tcp %d", mock_port(mock)),
			     text("probe connect-mptcp :%d", mock_port(mock))),
		    it.status == (can_limit_ports() ? 1 : 125), "a refusal");
	cr_expect(!mock_reached(mock));
}

/* The mocks keep both ports taken: a bind that Landlock lets through ends in EADDRINUSE. */
Test(network, bind_tcp_allows_only_the_listed_ports)
{
	int allowed = mock_port(mock_listen(SOCK_STREAM, ":0"));
	int other = mock_port(mock_listen(SOCK_STREAM, ":0"));
	const char *options = text("--bind-tcp %d", allowed);

	if (!can_limit_ports()) {
		expect_fatal(confined(options, "true"), "TCP");
		return;
	}
	expect_says(confined(options, text("probe listen :%d", allowed)), "EADDRINUSE");
	expect_denied(confined(options, text("probe listen :%d", other)));
	expect_says(confined("", text("probe listen :%d", other)), "EADDRINUSE");
}
