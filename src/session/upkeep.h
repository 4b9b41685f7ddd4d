/* Listing, ending and removing what is stored. */
#ifndef SESSION_UPKEEP_H
#define SESSION_UPKEEP_H

#include "plan/plan.h"

/* Each returns an exit status. */
int upkeep_list(const struct plan *plan);
int upkeep_end(const struct plan *plan);
int upkeep_prune(const struct plan *plan);

/* Prunes in the background, at most once a day. */
void upkeep_daily(const struct plan *plan, int root);

#endif
