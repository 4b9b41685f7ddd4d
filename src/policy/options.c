#include "policy/options.h"

#include "base/text.h"

#define FIELD(kind, member) .type = OPTION_##kind, .field = offsetof(struct policy, member)
#define RULE(granted) .type = OPTION_RULE, .rights = (granted)
#define ACTION(which) .action = ACTION_##which, .not_a_key = true
#define MODES "workspace-write|read-only|danger-full-access"

/* clang-format off */
const struct option options[] = {
	{ "hide", "PATH", N_("make a path's contents unreadable"), RULE(0) },
	{ "ro", "PATH", N_("make a path readable and read-only"), RULE(READ_ONLY) },
	{ "rw", "PATH", N_("make a path writable; it must exist"), RULE(WRITABLE), .required = true },
	{ "cache", "PATH", N_("make a path writable, if it exists"), RULE(WRITABLE) },
	{ "unix", "PATH", N_("allow connections to a socket of the host's"), RULE(READ_ONLY | MAY_CONNECT) },
	{ "workspace", "DIR", N_("the directory to work in; by default the current one"), FIELD(PATH, workspace), .letter = 'w' },
	{ "mode", MODES, N_("what may be written"), FIELD(CHOICE, mode) },
	{ "env", "NAME[=VALUE]", N_("keep or set a variable"), .type = OPTION_ENV },
	{ "unset-env", "GLOB", N_("drop the variables that match"), .type = OPTION_UNSET_ENV },
	{ "clear-env", NULL, N_("start from an empty environment"), FIELD(FLAG, clear_env) },
	{ "network", "on|off", N_("whether the network is reachable"), FIELD(CHOICE, network) },
	{ "connect-tcp", "PORT", N_("connect only to these TCP ports"), FIELD(PORT, connect_tcp) },
	{ "bind-tcp", "PORT", N_("bind only these TCP ports"), FIELD(PORT, bind_tcp) },
	{ "session", "NAME", N_("share /tmp and processes with commands of this name"), FIELD(TEXT, session) },
	{ "tmp", "session|command|host", N_("whose /tmp the command gets"), FIELD(CHOICE, tmp) },
	{ "home", "host|private", N_("whose HOME the command gets"), FIELD(CHOICE, home) },
	{ "toolchain-caches", "private|off", N_("give toolchains caches of this workspace's"), FIELD(CHOICE, toolchain_caches) },
	{ "map-root", NULL, N_("be uid 0 inside"), FIELD(FLAG, map_root) },
	{ "timeout", "DURATION", N_("end the command and its descendants after this long"), FIELD(DURATION, timeout) },
	{ "tier", "auto|full|mounts|landlock", N_("which kernel features confine the command"), FIELD(CHOICE, tier) },
	{ "unchecked", "refuse|allow", N_("what becomes of calls that this host can't check"), FIELD(CHOICE, unchecked) },
	{ "shell", "PATH", N_("the real shell behind sheepfold-sh"), FIELD(PATH, shell) },
	{ "state-dir", "DIR", N_("where sessions are kept"), FIELD(PATH, state_dir) },
	{ "config", "FILE", N_("read this in place of the user's configuration"), FIELD(PATH, config), .not_a_key = true },
	{ "profile", "NAME", N_("apply a profile too"), .type = OPTION_PROFILE },
	{ "explain", NULL, N_("afterwards, list what was refused and how to allow it"), FIELD(FLAG, explain) },
	{ "confirm", NULL, N_("ask before running the command"), FIELD(FLAG, confirm) },
	{ "escalate", MODES, N_("ask to run this command in a wider mode"), FIELD(CHOICE, escalate), .not_a_key = true },
	{ "reason", "TEXT", N_("why, shown with the question"), FIELD(TEXT, reason), .not_a_key = true },
	{ "approval", "ask|never", N_("whether anyone may be asked"), FIELD(CHOICE, approval) },
	{ "approve-command", "PATH", N_("ask through this program, not the terminal"), FIELD(PATH, approve_command) },
	{ "check", NULL, N_("test each guarantee on this host"), .type = OPTION_ACTION, ACTION(CHECK) },
	{ "print-policy", "text|json|prompt", N_("show what a command would be allowed"), FIELD(CHOICE, format), ACTION(PRINT_POLICY), .optional_argument = true },
	{ "why", "PATH", N_("show which rule governs a path"), FIELD(PATH, why), ACTION(WHY) },
	{ "list-sessions", NULL, N_("list sessions and private caches"), .type = OPTION_ACTION, ACTION(LIST_SESSIONS) },
	{ "end-session", NULL, N_("end a session's processes and remove its files"), .type = OPTION_ACTION, ACTION(END_SESSION) },
	{ "prune", NULL, N_("remove sessions and caches that are long unused"), .type = OPTION_ACTION, ACTION(PRUNE) },
	{ "help", NULL, N_("show this help"), .type = OPTION_ACTION, ACTION(HELP), .letter = 'h' },
	{ "version", NULL, N_("show the version"), .type = OPTION_ACTION, ACTION(VERSION) },
	{ 0 },
};
/* clang-format on */

const struct option *options_find(const char *name)
{
	for (const struct option *option = options; option->name; option++)
		if (text_equal(option->name, name))
			return option;
	return NULL;
}

const char *options_nearest(const char *name, bool keys_only)
{
	strings names = { 0 };

	for (const struct option *option = options; option->name; option++)
		if (!keys_only || !option->not_a_key)
			list_add(names, option->name);
	return text_nearest(name, &names);
}

const char *options_choice(const char *option, int value)
{
	strings choices = text_split(options_find(option)->argument, '|');

	return (size_t)value < choices.count ? choices.items[value] : "none";
}
