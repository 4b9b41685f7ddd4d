/* The command's environment. */
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"

static bool has_name(const char *entry, const char *name, size_t length)
{
	return *entry == *name && strncmp(entry, name, length) == 0 &&
	       (entry[length] == '=' || !entry[length]);
}

/* The entry is NAME=VALUE, or NAME alone to unset it. */
static void put(strings *list, const char *entry)
{
	size_t length = strcspn(entry, "=");
	size_t kept = 0;

	list_each (present, *list)
		if (!has_name(*present, entry, length))
			list->items[kept++] = *present;
	list->count = kept;
	if (entry[length])
		list_add(*list, entry);
}

/* Built-in patterns are upper case and have only stars at their ends. fnmatch is far slower. */
static bool matches_builtin(const char *pattern, const char *upper, size_t length)
{
	bool open_start = *pattern == '*';
	size_t size = strcspn(pattern += open_start, "*");

	if (size > length)
		return false;
	if (pattern[size])
		return memmem(upper, open_start ? length : size, pattern, size);
	return (open_start || size == length) && memcmp(upper + length - size, pattern, size) == 0;
}

static bool is_dropped(const struct plan *plan, const char *entry, bool present)
{
	size_t length = strcspn(entry, "=");
	const char *name = memory_copy(entry, length);
	char *upper = memory_copy(entry, length);

	for (char *c = upper; *c; c++)
		*c = (char)toupper((unsigned char)*c);
	list_each (rule, plan->policy->variables) {
		if (!rule->drop)
			present = present || has_name(rule->text, name, length);
		else if (rule->origin.source != FROM_BUILTIN)
			present = present && fnmatch(rule->text, name, 0);
		else if (plan->tier != TIER_NONE)
			present = present && !matches_builtin(rule->text, upper, length);
	}
	return !present;
}

void environment_filter(struct plan *plan)
{
	for (char **entry = environ; *entry; entry++)
		if (!is_dropped(plan, *entry, !plan->policy->clear_env))
			list_add(plan->environment, *entry);
	list_each (rule, plan->policy->variables)
		if (!rule->drop && strchr(rule->text, '=') && !is_dropped(plan, rule->text, true))
			put(&plan->environment, rule->text);
}

const char *environment_get(const struct plan *plan, const char *name)
{
	size_t length = strlen(name);

	list_each (entry, plan->environment)
		if (has_name(*entry, name, length) && (*entry)[length] && (*entry)[length + 1])
			return *entry + length + 1;
	return NULL;
}

void environment_offer(struct plan *plan, const char *name, const char *value)
{
	size_t length = strlen(name);

	list_each (rule, plan->policy->variables)
		if (rule->origin.source != FROM_BUILTIN &&
		    (rule->drop ? fnmatch(rule->text, name, 0) == 0
				: has_name(rule->text, name, length) && rule->text[length]))
			return;
	put(&plan->environment, value ? memory_join(name, "=", value) : name);
}

/* Programs fail on a runtime directory that they can't write, unless a socket there is wanted. */
static void replace_runtime_directory(struct plan *plan)
{
	const char *directory = environment_get(plan, "XDG_RUNTIME_DIR");

	if (!directory || plan_lookup(plan, directory)->rights & MAY_WRITE)
		return;
	list_each (place, plan->places)
		if (place->rights & MAY_CONNECT && path_below(place->path, directory))
			return;
	environment_offer(plan, "XDG_RUNTIME_DIR", plan->tmpdir);
}

static void describe_sandbox(struct plan *plan)
{
	static const char *const tmp_aliases[] = { "TMP", "TEMP", "TEMPDIR" };
	static const char *const under_home[] = { "XDG_CONFIG_HOME", "XDG_CACHE_HOME",
						  "XDG_DATA_HOME", "XDG_STATE_HOME" };

	environment_offer(plan, "TMPDIR", plan->tmpdir);
	environment_offer(plan, "SHEEPFOLD_TMPDIR", plan->private_tmpdir);
	environment_offer(plan, "SHEEPFOLD_ENCLOSING", plan->workspace);
	for (size_t i = 0; i < COUNT(tmp_aliases); i++)
		if (environment_get(plan, tmp_aliases[i]))
			environment_offer(plan, tmp_aliases[i], plan->tmpdir);
	/* zsh keeps here-documents in /tmp, whatever TMPDIR says. */
	if (plan->tmpdir && !(plan_lookup(plan, "/tmp")->rights & MAY_WRITE))
		environment_offer(plan, "TMPPREFIX", path_join(plan->tmpdir, "zsh"));
	replace_runtime_directory(plan);
	if (plan->home)
		environment_offer(plan, "HOME", plan->home);
	for (size_t i = 0; plan->home && i < COUNT(under_home); i++)
		environment_offer(plan, under_home[i], NULL);
	if (!plan->policy->clear_env || environment_get(plan, "HOME"))
		toolchains_redirect(plan);
}

void environment_finish(struct plan *plan)
{
	if (plan->tier != TIER_NONE && !plan->policy->manner.bare)
		describe_sandbox(plan);
	list_add(plan->environment, NULL);
}
