#ifndef RUN_APPROVE_H
#define RUN_APPROVE_H

#include "plan/plan.h"

/* Asks, if --confirm or --escalate calls for it. Anything but a yes is a failure. */
failure approve(const struct plan *plan);

#endif
