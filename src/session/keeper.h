/* The keeper is PID 1 of a session's namespaces, which last as long as it does. */
#ifndef SESSION_KEEPER_H
#define SESSION_KEEPER_H

#include "plan/plan.h"

/*
 * Enters the namespaces of the session whose info file is given, starting its keeper if need be.
 * With -1, a keeper is started for this launch alone. Returns 0, or the error with which this
 * host blocks namespaces; then nothing has changed. Any other failure is fatal.
 */
int keeper_join(const struct plan *plan, int info, int *pidfd);

/* Has the keeper dismantle this process's mounts after it, so that our caller need not wait. */
void keeper_hand_over(int pidfd, pid_t inner_pid);

/* The same answer, without entering anything. */
int keeper_try(const struct plan *plan);

#endif
