/* What the caller asked for, as data. Nothing in this directory does I/O. */
#ifndef POLICY_POLICY_H
#define POLICY_POLICY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/message.h"

enum { MAX_RULES = 10000, MAX_PROFILES = 100 };

/* Each enumeration is in the order of its option's choices, with the default first. */
enum { MODE_WORKSPACE_WRITE, MODE_READ_ONLY, MODE_FULL_ACCESS };
enum { NETWORK_ON, NETWORK_OFF };
enum { TMP_SESSION, TMP_COMMAND, TMP_HOST };
enum { HOME_HOST, HOME_PRIVATE };
enum { CACHES_PRIVATE, CACHES_OFF };
enum { TIER_AUTO, TIER_FULL, TIER_MOUNTS, TIER_LANDLOCK, TIER_NONE };
enum { UNCHECKED_REFUSE, UNCHECKED_ALLOW };
enum { APPROVAL_ASK, APPROVAL_NEVER };
enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_PROMPT };

enum action {
	ACTION_RUN,
	ACTION_CHECK,
	ACTION_PRINT_POLICY,
	ACTION_WHY,
	ACTION_LIST_SESSIONS,
	ACTION_END_SESSION,
	ACTION_PRUNE,
	ACTION_HELP,
	ACTION_VERSION,
};

/* For one path, the later source wins. A guard protects later launches, so it beats them all. */
enum source { FROM_BUILTIN, FROM_PROFILE, FROM_FILE, FROM_ENVIRONMENT, FROM_OPTION, FROM_GUARD };

struct origin {
	enum source source;
	const char *name; /* a file, variable or option, or what the launcher needs it for */
	int line;         /* 0 unless it is a file */
};

enum {
	MAY_READ = 1 << 0,
	MAY_EXECUTE = 1 << 1,
	MAY_WRITE = 1 << 2,
	MAY_CONNECT = 1 << 3,
	READ_ONLY = MAY_READ | MAY_EXECUTE,
	WRITABLE = READ_ONLY | MAY_WRITE,
};

struct rule {
	const char *path; /* as written, if it is unset */
	unsigned rights;
	bool required; /* an error if absent */
	bool unset;    /* names a variable that has no value */
	struct origin origin;
};

struct variable {
	const char *text; /* NAME, NAME=VALUE, or a pattern to drop */
	bool drop;
	struct origin origin;
};

typedef LIST(uint16_t) ports;

/* Where a front end's contract differs from sheepfold's own. */
struct manner {
	bool checks_arguments;      /* refuse arguments that name the host's /tmp */
	bool distrusts_environment; /* the caller may have loaded it from the workspace */
	bool hides_root;            /* only what the rules name is visible */
	bool shows_host_tmp;        /* /tmp is the host's, read-only */
	bool no_workspace;          /* the workspace only names the session */
	bool new_session;
	bool dies_with_parent;
	bool bare; /* landrun: grants add up; no session, built-in policy or loss of capabilities */
	bool same_process; /* the command replaces the launcher, so nothing supervises it */
	bool best_effort, any_file, any_port, any_scope;
	unsigned log_flags;
	const char *usage, *version; /* in place of sheepfold's own */
};

struct policy {
	enum action action;
	int format;
	const char *why;

	int mode, network, tmp, home, toolchain_caches, tier, unchecked, approval;
	int escalate; /* a mode, or -1 */
	bool map_root, clear_env, confirm, explain;
	const char *workspace, *session, *shell, *state_dir, *approve_command, *reason, *config;
	struct origin workspace_origin; /* built in, unless someone named the workspace */
	int64_t timeout;                /* in milliseconds; 0 for none */
	LIST(struct rule) rules;
	LIST(struct variable) variables;
	ports connect_tcp, bind_tcp;
	strings abstract_sockets;
	strings profiles;

	const char *enclosing; /* the workspace of the sandbox that we run in, or NULL */
	const char *home_dir;  /* NULL if there is none */
	strings config_dirs;   /* where a later launch looks for its configuration */
	struct manner manner;
	const char *program; /* what to execute, if it is not command[0] */
	char **command;
};

/* Whether the first mode allows more than the second. */
bool policy_is_wider(int mode, int other);

const char *policy_describe(const struct origin *origin);

/* The built-in policy and profiles, as configuration text. */
extern const char policy_builtin[];
extern const char policy_profiles[];

#endif
