/*
 * A signal does not say whether it was sent to the launcher or to its process group. In the second
 * case the command has it already, and a copy would run a cleanup trap twice. So an idle process
 * stands in the group, and is asked.
 */
#ifndef RUN_WITNESS_H
#define RUN_WITNESS_H

#include <stdbool.h>
#include <sys/types.h>

struct witness {
	pid_t pid; /* 0 before it is started, -1 if it is gone */
	int socket;
};

/* Signals must be blocked. */
void witness_start(struct witness *witness);
bool witness_saw(struct witness *witness, int signal);
void witness_dismiss(struct witness *witness);

#endif
