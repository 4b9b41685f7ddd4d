#include "run/channel.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>

void channel_send(int channel, enum event_kind kind, int value, bool flag, const char *path)
{
	struct event event = { kind, value, flag, "" };
	size_t length = path ? strnlen(path, sizeof event.path - 1) : 0;

	if (length)
		memcpy(event.path, path, length);
	send(channel, &event, offsetof(struct event, path) + length + 1, MSG_NOSIGNAL);
}

bool channel_receive(int channel, struct event *event)
{
	ssize_t length = recv(channel, event, sizeof *event, 0);

	/* A peer that left with mail unread gives this error once, ahead of its last words. */
	if (length < 0 && errno == ECONNRESET)
		length = recv(channel, event, sizeof *event, 0);
	return length > 0;
}
