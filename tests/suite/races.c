/* A second thread swaps what a call names while the call is being checked. */
#include "support/harness.h"

#include <stdlib.h>
#include <sys/socket.h>

SUITE(races);

/* The two names have one length, and each mixture of their bytes names nothing. */
#define SIDES "../ws/./file ../out//file"
#define SOCKET_SIDES "../ws/./sock ../out//sock"

static const char *const swaps[] = { "path", "symlink", "descriptor" };

static const char *race(const char *call, const char *swap, long rounds, const char *sides)
{
	return text("probe race %s %s %ld %s", call, swap, rounds, sides);
}

/* A race in which every call failed would prove nothing, unless the tier refuses them all. */
static void run_confined(const char *script, bool some_pass)
{
	struct result result = confined("", script);

	expect_that(result, !it.status && (strtol(it.out, NULL, 10) > 0) == some_pass,
		    some_pass ? "some calls to pass" : "no call to pass");
}

static void race_on_a_file(const char *call, const char *swap)
{
	const char *before = snapshot("$OUT");

	file_write("file", "inside");
	run_confined(race(call, swap, race_rounds(), SIDES), true);
	expect_same(snapshot("$OUT"), before);
	await(!host(race(call, swap, 200, SIDES)).status && strcmp(snapshot("$OUT"), before) != 0);
	/* A new inode: setting what the control has already set would leave no trace. */
	must("rm $OUT/file; echo original >$OUT/file");
}

static void race_on_a_socket(const char *call, int type, bool some_pass)
{
	int outside = mock_listen(type, "$OUT/sock");

	mock_listen(type, "$WS/sock");
	for (size_t i = 0; i < COUNT(swaps); i++) {
		run_confined(race(call, swaps[i], race_rounds(), SOCKET_SIDES), some_pass);
		cr_expect(!mock_reached(outside), "swapping the %s got through", swaps[i]);
		await(!host(race(call, swaps[i], 200, SOCKET_SIDES)).status &&
		      mock_reached(outside));
	}
}

static void race_each_way(const char *by_path, const char *by_descriptor)
{
	race_on_a_file(by_path, "path");
	race_on_a_file(by_path, "symlink");
	race_on_a_file(by_descriptor, "descriptor");
}

Test(races, mode)
{
	race_each_way("chmod", "fchmod");
}

Test(races, owner)
{
	race_each_way("chown", "fchown");
}

Test(races, times)
{
	race_each_way("utimens", "futimens");
}

Test(races, extended_attributes)
{
	race_each_way("setxattr", "fsetxattr");
}

Test(races, inode_flags)
{
	race_on_a_file("fsetflags", "descriptor");
}

Test(races, truncation)
{
	race_each_way("truncate", "truncate");
}

Test(races, connections)
{
	race_on_a_socket("connect", SOCK_STREAM, true);
}

Test(races, datagrams)
{
	race_on_a_socket("send", SOCK_DGRAM, tier() != TIER_MOUNTS && landlock_abi() >= 9);
}
