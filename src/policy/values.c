/* Checks a setting's value and stores it in the policy. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/options.h"

/* 1 or 0 for any usual way to say yes or no, else -1. */
static int truth(const char *text)
{
	static const char *const words[] = { "off", "on", "no", "yes", "false", "true", "0", "1" };

	for (size_t i = 0; i < COUNT(words); i++)
		if (strcasecmp(text, words[i]) == 0)
			return (int)(i % 2);
	return -1;
}

failure options_parse_flag(const char *text, bool *flag)
{
	if (truth(text) < 0)
		return memory_format(_("'%s' is neither 'on' nor 'off'"), text);
	*flag = truth(text);
	return NULL;
}

static failure parse_choice(const char *text, const struct option *option, int *choice)
{
	strings choices = text_split(option->argument, '|');
	const char *word = truth(text) < 0 ? text : truth(text) ? "on" : "off";

	list_each (name, choices) {
		if (strcasecmp(word, *name) == 0) {
			*choice = (int)(name - choices.items);
			return NULL;
		}
	}
	return memory_format(_("unknown value '%s' for %s; did you mean '%s'? (choices: %s)"), text,
			     option->name, text_nearest(text, &choices), option->argument);
}

failure options_parse_port(const char *text, ports *list)
{
	char *end;
	unsigned long port = strtoul(text, &end, 10);

	if (!isdigit((unsigned char)*text) || *end || port > UINT16_MAX)
		return memory_format(_("'%s' is not a port from 0 to 65535"), text);
	list_add(*list, (uint16_t)port);
	return NULL;
}

static failure parse_duration(const char *text, int64_t *milliseconds)
{
	static const struct {
		const char *name;
		double scale;
	} units[] = { { "", 1e3 },  { "ms", 1 },     { "s", 1e3 },
		      { "m", 6e4 }, { "h", 3600e3 }, { "d", 86400e3 } };
	char *end;
	double number = strtod(text, &end);
	bool decimal = end != text && end == text + strspn(text, "0123456789.");

	end += strspn(end, " ");
	for (size_t i = 0; decimal && i < COUNT(units); i++) {
		if (strcasecmp(end, units[i].name) == 0 && number * units[i].scale < 1e15) {
			*milliseconds = (int64_t)(number * units[i].scale + 0.999999);
			return NULL;
		}
	}
	return memory_format(_("'%s' is not a duration such as 500ms, 30s, 10m or 2h"), text);
}

static failure add_variable(struct policy *policy, const struct setting *setting)
{
	bool drop = setting->option->type == OPTION_UNSET_ENV;
	size_t length = strcspn(setting->value, drop ? "= \t," : "= \t,*");
	char after = setting->value[length];

	if (length == 0 || (after && (drop || after != '=')))
		return memory_format(_("'%s' is not of the form %s; give one for each %s"),
				     setting->value, setting->option->argument,
				     setting->option->name);
	list_add(policy->variables, (struct variable){ setting->value, drop, setting->origin });
	return NULL;
}

static void add_rule(struct policy *policy, const struct setting *setting)
{
	const struct option *option = setting->option;

	if (option->rights & MAY_CONNECT && *setting->value == '@')
		list_add(policy->abstract_sockets, setting->value + 1);
	else
		list_add(policy->rules,
			 (struct rule){ setting->value, option->rights, option->required,
					setting->unset, setting->origin });
}

static failure set_path(struct policy *policy, const struct setting *setting, const char **path)
{
	if (setting->unset)
		return memory_format(_("'%s' names a variable that is not set"), setting->value);
	*path = setting->value;
	if (path == &policy->workspace)
		policy->workspace_origin = setting->origin;
	return NULL;
}

static failure store(struct policy *policy, const struct setting *setting)
{
	const struct option *option = setting->option;
	void *field = (char *)policy + option->field;

	if (!*setting->value)
		return memory_format(_("%s needs a value"), option->name);
	switch (option->type) {
	case OPTION_FLAG:
		return options_parse_flag(setting->value, field);
	case OPTION_CHOICE:
		return parse_choice(setting->value, option, field);
	case OPTION_PORT:
		return options_parse_port(setting->value, field);
	case OPTION_DURATION:
		return parse_duration(setting->value, field);
	case OPTION_ENV:
	case OPTION_UNSET_ENV:
		return add_variable(policy, setting);
	case OPTION_TEXT:
	case OPTION_PATH:
		return set_path(policy, setting, field);
	case OPTION_RULE:
		add_rule(policy, setting);
		break;
	case OPTION_PROFILE:
	case OPTION_ACTION:
		break;
	}
	return NULL;
}

failure options_apply(struct policy *policy, const struct setting *setting)
{
	failure problem = store(policy, setting);

	if (setting->option->action) {
		if (policy->action && policy->action != setting->option->action)
			problem = _("only one action can be given");
		policy->action = setting->option->action;
	}
	if (policy->rules.count + policy->variables.count + policy->connect_tcp.count +
		    policy->bind_tcp.count + policy->abstract_sockets.count >
	    MAX_RULES)
		problem = memory_format(_("more than %d rules"), MAX_RULES);
	return problem ? memory_join(policy_describe(&setting->origin), ": ", problem) : NULL;
}
