/* The launcher's wait: passes signals down, and stops and status up. */
#ifndef RUN_RELAY_H
#define RUN_RELAY_H

#include "report/explain.h"
#include "run/command.h"

struct relay {
	struct command *command;
	pid_t supervisor; /* 0 if the command is our own child */
	int channel, signals;
	int parent; /* a pidfd if the command is to die with our parent, else -1 */
	refusals refusals;
	sigset_t received;
	bool done, timed_out;
	int status;
};

void relay_init(struct relay *relay, struct command *command);

/* Returns once the supervisor, if any, has started the command. */
void relay_await_start(struct relay *relay);
void relay_wait(struct relay *relay);

/* The exit status. Ends the process by a signal where the caller expects that. */
int relay_conclude(struct relay *relay);

#endif
