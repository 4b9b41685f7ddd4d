#ifndef RUN_LAUNCH_H
#define RUN_LAUNCH_H

#include "plan/plan.h"

/* Runs the policy's command in the best tier that sets up, and returns the exit status. */
int launch(const struct policy *policy, struct host *host);

/* The plan that such a launch would follow. Leaves no session behind. */
failure launch_foresee(struct plan *plan, const struct policy *policy, struct host *host);

#endif
