/* The actions that only describe. Each returns an exit status. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "plan/plan.h"

int report_help(const struct policy *policy);
int report_version(const struct policy *policy);
int report_policy(const struct plan *plan);
int report_why(const struct plan *plan);
int report_check(const struct policy *policy, struct host *host);

/* The confined half of --check, which runs under this name. */
#define PROBE_NAME "sheepfold-probe"
int report_probe(char **argv);

enum guarantee {
	WRITES,
	SOCKETS,
	SECRETS,
	PROCESSES,
	TERMINAL,
	CARVE_OUTS,
	PRIVATE_TMP,
	GUARANTEES
};

struct promise {
	const char *name;
	const char *level; /* "yes", "partial" or "no" */
	const char *limit; /* untranslated; NULL with "yes" */
};

struct promise report_promise(const struct plan *plan, enum guarantee guarantee);

#endif
