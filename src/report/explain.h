/* --explain: what was refused, and the narrowest rule that would allow it. */
#ifndef REPORT_EXPLAIN_H
#define REPORT_EXPLAIN_H

#include "plan/plan.h"

struct refusal {
	const char *path;
	const char *key, *grant; /* the rule to suggest */
	const char *absent;      /* a narrower grant, once this has been made as a directory */
};

typedef LIST(struct refusal) refusals;

/* Judges an `enum attempt` that the supervisor saw, by the plan and by what the host has. */
void explain_note(refusals *list, const struct plan *plan, int attempt, const char *path);
void explain_print(const refusals *list, const struct plan *plan);

#endif
