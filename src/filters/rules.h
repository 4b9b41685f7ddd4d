/* The seccomp rules. The build compiles them with libseccomp; the launcher carries the result. */
#ifndef FILTERS_RULES_H
#define FILTERS_RULES_H

#include <seccomp.h>
#include <stdbool.h>

#include "plan/parts.h"

/* No rule can name a newer call, so every newer call gets ENOSYS. */
enum { LAST_REVIEWED_CALL = 456 };

struct filter_rule {
	enum part part;
	uint32_t action;
	const char *calls; /* separated by spaces */
	struct scmp_arg_cmp conditions[2];
};

/* Ends with a row that has no calls. */
extern const struct filter_rule filter_rules[];

/* Sets of parts that are also compiled as one, which loads faster. Larger first; ends with 0. */
extern const unsigned filter_bundles[];

/*
 * The 32-bit calls that the supervisor can read as native ones, as NAME or NAME=NATIVE. It
 * refuses the others, whose arguments are laid out differently.
 */
extern const char filter_aliases[];

#endif
