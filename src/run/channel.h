/* What the launcher and its supervisor tell each other, a message to each packet. */
#ifndef RUN_CHANNEL_H
#define RUN_CHANNEL_H

#include <limits.h>
#include <stdbool.h>

enum event_kind {
	EVENT_SIGNAL, /* to the supervisor; `flag`: it went to the whole process group */
	EVENT_STARTED,
	EVENT_STATUS,    /* a wait status; `flag`: the supervisor is about to end too */
	EVENT_TIMED_OUT, /* the command and all its descendants are gone */
	EVENT_ATTEMPT,   /* for --explain: an `enum attempt` and a path */
};

enum attempt {
	ATTEMPT_CHANGE,
	ATTEMPT_CREATE,
	ATTEMPT_WRITE_OR_CREATE,
	ATTEMPT_REMOVE,
	ATTEMPT_REPLACE,
	ATTEMPT_CONNECT
};

struct event {
	enum event_kind kind;
	int value;
	bool flag;
	char path[PATH_MAX];
};

void channel_send(int channel, enum event_kind kind, int value, bool flag, const char *path);

/* False once the other side has gone. */
bool channel_receive(int channel, struct event *event);

#endif
