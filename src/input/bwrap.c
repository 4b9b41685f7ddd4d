/* The part of bubblewrap's command line that agent harnesses send. */
#include <string.h>

#include "base/text.h"
#include "input/input.h"

enum meaning { BIND, RO_BIND, TMPFS, DIE_WITH_PARENT, NEW_SESSION, ALWAYS, HELP, VERSION };

static const struct flag {
	const char *name;
	enum meaning meaning;
	int operands;
	const char *only; /* the one place that it may name */
	bool may_be_absent;
} flags[] = {
	{ "--bind", BIND, .operands = 2 },
	{ "--bind-try", BIND, .operands = 2, .may_be_absent = true },
	{ "--ro-bind", RO_BIND, .operands = 2 },
	{ "--ro-bind-try", RO_BIND, .operands = 2, .may_be_absent = true },
	{ "--dev", ALWAYS, 1, .only = "/dev" },
	{ "--proc", ALWAYS, 1, .only = "/proc" },
	{ "--tmpfs", TMPFS, 1, .only = "/tmp" },
	{ "--unshare-pid", ALWAYS, .operands = 0 },
	{ "--die-with-parent", DIE_WITH_PARENT, .operands = 0 },
	{ "--new-session", NEW_SESSION, .operands = 0 },
	{ "--help", HELP, .operands = 0 },
	{ "--version", VERSION, .operands = 0 },
};

struct request {
	struct policy *policy;
	settings given;
	LIST(struct rule) binds;
	bool writes, has_workspace, has_tmp, has_root;
};

static failure bind_path(struct request *request, const struct flag *flag, char **operands)
{
	const char *path = operands[0];

	if (!text_equal(path, operands[1]))
		return memory_format(_("%s %s %s: the source and the destination must be the same"),
				     flag->name, path, operands[1]);
	if (*path != '/')
		return memory_format(_("%s: '%s' must be an absolute path"), flag->name, path);
	if (request->binds.count == MAX_RULES)
		return memory_format(_("more than %d rules"), MAX_RULES);
	request->writes |= flag->meaning == BIND;
	request->has_root |= text_equal(path, "/");
	if (flag->meaning == BIND && !flag->may_be_absent && !request->has_workspace) {
		request->has_workspace = true;
		list_add(request->given, input_setting("workspace", path, flag->name));
	} else if (flag->meaning == BIND || !text_equal(path, "/")) {
		list_add(request->binds,
			 (struct rule){ path, flag->meaning == BIND ? WRITABLE : READ_ONLY,
					!flag->may_be_absent,
					.origin = { FROM_OPTION, flag->name, 0 } });
	}
	return NULL;
}

static failure read_flag(struct request *request, char ***words)
{
	const struct flag *flag = flags;
	char **operands = *words + 1;

	while (!text_equal(flag->name, **words))
		if (++flag == flags + COUNT(flags))
			return memory_format(
				_("%s is not among the options that sheepfold's bwrap takes"),
				**words);
	for (int i = 0; i < flag->operands; i++)
		if (!operands[i])
			return memory_format(_("%s lacks an operand"), flag->name);
	*words = operands + flag->operands;
	if (flag->only && !text_equal(flag->only, operands[0]))
		return memory_format(_("%s %s: only %s is supported"), flag->name, operands[0],
				     flag->only);
	request->has_tmp |= flag->meaning == TMPFS;
	request->policy->manner.dies_with_parent |= flag->meaning == DIE_WITH_PARENT;
	request->policy->manner.new_session |= flag->meaning == NEW_SESSION;
	if (flag->meaning == HELP || flag->meaning == VERSION)
		request->policy->action = flag->meaning == HELP ? ACTION_HELP : ACTION_VERSION;
	return flag->meaning == BIND || flag->meaning == RO_BIND
		       ? bind_path(request, flag, operands)
		       : NULL;
}

failure bwrap_read(struct policy *policy, char **argv)
{
	struct request request = { .policy = policy };
	char **words = argv + 1;

	/* Callers know a broken sandbox by one of these two prefixes. */
	message_fail_as("sheepfold: fatal: bwrap: ", STATUS_FATAL);
	policy->manner.usage = N_(
		"Usage: bwrap [OPTION]... [--] COMMAND [ARG]...\n"
		"This is sheepfold, not bubblewrap. It takes only these options:\n"
		"  --bind PATH PATH, --ro-bind PATH PATH, --bind-try PATH PATH, --ro-bind-try PATH PATH,\n"
		"  --dev /dev, --proc /proc, --tmpfs /tmp, --unshare-pid, --die-with-parent, --new-session");
	while (input_is_option(*words))
		TRY(read_flag(&request, &words));
	policy->command = input_command(words);
	if (policy->action)
		return NULL;
	if (!*policy->command)
		return _("no command given");
	if (!request.has_workspace)
		list_add(request.given, input_setting("workspace", "/", "--ro-bind"));
	/* dsh loads the workspace's .env into the environment that it runs us in. */
	policy->manner.distrusts_environment = true;
	TRY(sources_merge(policy, &request.given));

	/* The caller reports its own profile as enforced, so the configuration can't switch it off.
	 */
	if (!request.writes || policy->mode != MODE_READ_ONLY)
		policy->mode = request.writes ? MODE_WORKSPACE_WRITE : MODE_READ_ONLY;
	list_each (rule, request.binds)
		list_add(policy->rules, *rule);
	policy->manner.no_workspace = !request.has_workspace;
	policy->manner.hides_root = !request.has_root;
	policy->manner.shows_host_tmp = !request.has_tmp;
	return NULL;
}
