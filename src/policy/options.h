/* The one table that defines the options and the configuration keys. */
#ifndef POLICY_OPTIONS_H
#define POLICY_OPTIONS_H

#include "policy/policy.h"

enum option_type {
	OPTION_FLAG,
	OPTION_CHOICE,
	OPTION_TEXT,
	OPTION_PATH,
	OPTION_RULE,
	OPTION_PORT,
	OPTION_ENV,
	OPTION_UNSET_ENV,
	OPTION_DURATION,
	OPTION_PROFILE,
	OPTION_ACTION,
};

struct option {
	const char *name;
	const char *argument; /* for help; a choice's values, between bars */
	const char *help;
	size_t field; /* an offset into struct policy */
	enum option_type type;
	enum action action;
	unsigned rights;
	bool required;
	bool optional_argument;
	bool not_a_key;
	char letter;
};

/* One use of an option or key. */
struct setting {
	const struct option *option;
	const char *value;
	const char *section; /* a profile's name, or NULL if it always applies */
	bool unset;          /* the value names a variable that has none */
	struct origin origin;
};

typedef LIST(struct setting) settings;

/* Ends with a row that has no name. */
extern const struct option options[];

const struct option *options_find(const char *name);
const char *options_nearest(const char *name, bool keys_only);

/* The name of one of an option's choices. */
const char *options_choice(const char *option, int value);

failure options_apply(struct policy *policy, const struct setting *setting);
failure options_parse_flag(const char *text, bool *flag);
failure options_parse_port(const char *text, ports *list);

#endif
