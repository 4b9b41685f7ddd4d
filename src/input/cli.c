/* sheepfold's own command line. */
#include <string.h>

#include "base/text.h"
#include "input/input.h"

/* Splits --name=value or -xvalue. */
static const struct option *identify(const char *word, const char **attached)
{
	const char *equals = strchr(word, '=');

	for (const struct option *option = options; option->name; option++) {
		if (option->letter == word[1] && (!word[2] || option->argument)) {
			*attached = word[2] ? word + 2 : NULL;
			return option;
		}
	}
	*attached = equals ? equals + 1 : NULL;
	return word[1] == '-' ? options_find(input_option_name(word)) : NULL;
}

static failure read_option(char ***words, settings *given)
{
	const char *word = *(*words)++;
	const char *value;
	const struct option *option = identify(word, &value);

	if (!option)
		return memory_format(_("unknown option '%s'; did you mean '--%s'?"), word,
				     options_nearest(input_option_name(word), false));
	if (value && option->type == OPTION_ACTION)
		return memory_format(_("--%s takes no value"), option->name);
	if (!value && !option->argument)
		value = "on";
	else if (!value && option->optional_argument)
		value = options_choice(option->name, 0);
	else if (!value && !(value = *(*words)++))
		return memory_format(_("--%s needs a value: %s"), option->name, option->argument);
	list_add(*given, input_setting(option->name, value, option->name));
	return NULL;
}

/* The launch asks before it runs anything. */
static failure escalate(struct policy *policy)
{
	if (policy->escalate < 0)
		return NULL;
	if (!policy_is_wider(policy->escalate, policy->mode))
		return memory_format(_("--escalate needs a mode that is wider than %s"),
				     options_choice("mode", policy->mode));
	if (!policy->reason)
		return _("--escalate needs a --reason");
	policy->mode = policy->escalate;
	return NULL;
}

failure cli_read(struct policy *policy, char **argv)
{
	settings given = { 0 };
	struct policy alone = { 0 };
	char **words = argv + 1;

	while (input_is_option(*words))
		TRY(read_option(&words, &given));
	policy->command = input_command(words);
	policy->manner.checks_arguments = true;

	/* Help works even when a configuration file is broken. */
	list_each (setting, given)
		TRY(options_apply(&alone, setting));
	if (alone.action == ACTION_HELP || alone.action == ACTION_VERSION) {
		policy->action = alone.action;
		return NULL;
	}
	if (!alone.action && !*policy->command)
		return _("no command given; see 'sheepfold --help'");
	if (alone.action && *policy->command)
		return memory_format(_("an action runs no command, but '%s' follows it"),
				     *policy->command);
	TRY(sources_merge(policy, &given));
	return escalate(policy);
}
