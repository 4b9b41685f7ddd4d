/* Sockets that stand for the host's services, and only record that someone came. */
#include "support/address.h"
#include "support/harness.h"

#include <errno.h>

int mock_listen(int type, const char *name)
{
	struct address address = address_parse(expand(name));
	int mock = socket(address.any.sa_family, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

	cr_assert(mock >= 0 && !bind(mock, &address.any, address.size) &&
			  (type == SOCK_DGRAM || !listen(mock, 128)),
		  "cannot listen on %s: %s", name, strerror(errno));
	return mock;
}

int mock_port(int mock)
{
	return address_port(mock);
}

static bool take_one(int mock)
{
	int peer = accept(mock, NULL, NULL);
	char byte;

	if (peer >= 0)
		return !close(peer);
	return errno == EOPNOTSUPP && recv(mock, &byte, 1, 0) >= 0;
}

bool mock_reached(int mock)
{
	bool reached = false;

	while (take_one(mock))
		reached = true;
	return reached;
}
