/*
 * The supervisor is the command's parent and the reaper of its orphans. It answers the calls that
 * the filter asks about, enforces the timeout, and ends with the last of its descendants. Without
 * it those calls fail.
 */
#ifndef SUPERVISE_SUPERVISOR_H
#define SUPERVISE_SUPERVISOR_H

#include "run/command.h"

/* `info` is the session's info file, or -1. Gives back the launcher's end of the channel. */
pid_t supervisor_start(struct command *command, int info, int *channel);

/* Really tries to get a listener: an outer sandbox may hold the only one. */
bool supervisor_is_possible(void);

#endif
