/* landrun's command line. Nothing is allowed that it doesn't grant, and no configuration is read.
 */
#include <string.h>

#include "base/kernel.h"
#include "base/text.h"
#include "input/input.h"
#include "input/libraries.h"
#include "input/search.h"

struct request {
	struct policy policy;
	bool ignore_missing, add_exec, ldd, help, version;
	bool log_originating_off, log_subprocesses, log_subdomains_off;
	const char *level;
};

enum type { SWITCH, GRANT, PORT, VARIABLE, LEVEL };

#define AT(member) .field = offsetof(struct request, member)

static const struct flag {
	const char *name;
	enum type type;
	unsigned rights;
	size_t field;
} flags[] = {
	{ "ro", GRANT, .rights = MAY_READ },
	{ "rox", GRANT, .rights = READ_ONLY },
	{ "rw", GRANT, .rights = MAY_READ | MAY_WRITE },
	{ "rwx", GRANT, .rights = WRITABLE },
	{ "unix", GRANT, .rights = MAY_READ | MAY_CONNECT },
	{ "bind-tcp", PORT, AT(policy.bind_tcp) },
	{ "connect-tcp", PORT, AT(policy.connect_tcp) },
	{ "env", VARIABLE, .field = 0 },
	{ "log-level", LEVEL, .field = 0 },
	{ "best-effort", SWITCH, AT(policy.manner.best_effort) },
	{ "ignore-missing", SWITCH, AT(ignore_missing) },
	{ "add-exec", SWITCH, AT(add_exec) },
	{ "ldd", SWITCH, AT(ldd) },
	{ "unrestricted-filesystem", SWITCH, AT(policy.manner.any_file) },
	{ "unrestricted-network", SWITCH, AT(policy.manner.any_port) },
	{ "unrestricted-scoped", SWITCH, AT(policy.manner.any_scope) },
	{ "log-disable-originating", SWITCH, AT(log_originating_off) },
	{ "log-enable-subprocesses", SWITCH, AT(log_subprocesses) },
	{ "log-disable-subdomains", SWITCH, AT(log_subdomains_off) },
	{ "help", SWITCH, AT(help) },
	{ "h", SWITCH, AT(help) },
	{ "version", SWITCH, AT(version) },
	{ "v", SWITCH, AT(version) },
};

static void grant(struct policy *policy, const char *path, unsigned rights, const char *option)
{
	list_add(policy->rules,
		 (struct rule){ path, rights, .origin = { FROM_OPTION, option, 0 } });
}

static failure read_list(struct request *request, const struct flag *flag, const char *value)
{
	struct policy *policy = &request->policy;
	strings items = text_split(value, ',');

	list_each (item, items) {
		if (flag->type == PORT)
			TRY(options_parse_port(*item, (void *)((char *)request + flag->field)));
		else if (flag->type == VARIABLE)
			list_add(policy->variables,
				 (struct variable){ *item, .origin = { FROM_OPTION, "env", 0 } });
		else if (**item)
			grant(policy, *item, flag->rights, flag->name);
	}
	if (policy->rules.count + policy->variables.count > MAX_RULES)
		return memory_format(_("more than %d rules"), MAX_RULES);
	return NULL;
}

static failure read_flag(struct request *request, char ***words)
{
	const char *word = *(*words)++;
	const char *name = input_option_name(word);
	const char *value = strchr(word, '=');
	const struct flag *flag = flags;

	while (!text_equal(flag->name, name))
		if (++flag == flags + COUNT(flags))
			return memory_format(_("unknown option '%s'"), word);
	if (flag->type == SWITCH)
		return options_parse_flag(value ? value + 1 : "true",
					  (bool *)((char *)request + flag->field));
	if (!(value = value ? value + 1 : *(*words)++))
		return memory_format(_("%s lacks an operand"), word);
	if (flag->type != LEVEL)
		return read_list(request, flag, value);
	request->level = value;
	return NULL;
}

static void log_policy(const struct policy *policy, const char *level)
{
	bool debug = level && strcasecmp(level, "debug") == 0;

	if (debug)
		list_each (rule, policy->rules)
			message_notice(_("granting --%s %s"), rule->origin.name, rule->path);
	if (debug || (level && strcasecmp(level, "info") == 0))
		message_notice(_("running %s"), policy->program);
}

static failure grant_command(struct request *request)
{
	struct policy *policy = &request->policy;
	strings libraries = { 0 };

	if (!*policy->command)
		return _("no command given");
	if (!(policy->program = search_program(*policy->command, NULL)))
		return memory_format(_("cannot find the command %s"), *policy->command);
	list_each (rule, policy->rules)
		rule->required = !request->ignore_missing;
	if (request->add_exec)
		grant(policy, policy->program, READ_ONLY, "add-exec");
	if (request->ldd)
		libraries = libraries_of(policy->program);
	list_each (library, libraries)
		grant(policy, *library, READ_ONLY, "ldd");
	if (policy->manner.any_file)
		policy->rules.count = 0;
	return NULL;
}

/* systemd checks that readiness and passed sockets concern the very process that it started. */
static bool must_keep_process(const struct policy *policy)
{
	static const char *const names[] = { "NOTIFY_SOCKET", "LISTEN_PID" };

	list_each (variable, policy->variables) {
		const char *name = memory_copy(variable->text, strcspn(variable->text, "="));

		for (size_t i = 0; i < COUNT(names); i++)
			if (text_equal(name, names[i]) && text_variable(name))
				return true;
	}
	return policy->manner.any_file && policy->manner.any_scope;
}

failure landrun_read(struct policy *policy, char **argv)
{
	struct request request = { *policy, .level = text_variable("LANDRUN_LOG_LEVEL") };
	struct manner *manner = &request.policy.manner;
	char **words = argv + 1;

	message_fail_as("sheepfold: fatal: landrun: ", 1);
	while (input_is_option(*words))
		TRY(read_flag(&request, &words));
	request.policy.command = input_command(words);
	manner->usage = N_(
		"Usage: landrun [OPTION]... [--] COMMAND [ARG]...\n"
		"This is sheepfold, with landrun's options. What they don't grant is denied.\n"
		"  --ro PATH, --rox PATH, --rw PATH, --rwx PATH, --unix PATH, --bind-tcp PORT, --connect-tcp PORT,\n"
		"  --env NAME[=VALUE], --best-effort, --ignore-missing, --add-exec, --ldd,\n"
		"  --unrestricted-filesystem, --unrestricted-network, --unrestricted-scoped,\n"
		"  --log-level error|info|debug, --log-disable-originating, --log-enable-subprocesses,\n"
		"  --log-disable-subdomains, --help, --version");
	manner->version = "landrun version 0.1.17";
	request.policy.action = request.help      ? ACTION_HELP
				: request.version ? ACTION_VERSION
						  : ACTION_RUN;
	if (!request.policy.action)
		TRY(grant_command(&request));
	manner->bare = manner->hides_root = true;
	manner->same_process = must_keep_process(&request.policy);
	manner->log_flags = (request.log_originating_off ? LOG_SAME_EXEC_OFF : 0) |
			    (request.log_subprocesses ? LOG_NEW_EXEC_ON : 0) |
			    (request.log_subdomains_off ? LOG_SUBDOMAINS_OFF : 0);
	*policy = request.policy;
	policy->tier = TIER_LANDLOCK;
	policy->clear_env = true;
	policy->unchecked =
		manner->best_effort || manner->same_process ? UNCHECKED_ALLOW : UNCHECKED_REFUSE;
	if (!policy->action)
		log_policy(policy, request.level);
	return NULL;
}
