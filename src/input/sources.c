/* Reads each source of settings, and applies them in order. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "input/configuration.h"
#include "input/input.h"

/* Of two for one key, the later wins. */
static const struct {
	const char *name, *key;
} variables[] = {
	{ "AGENT_SESSION_ID", "session" },  { "CLAUDE_CODE_SESSION_ID", "session" },
	{ "DSH_SESSION_ID", "session" },    { "SHEEPFOLD_SESSION", "session" },
	{ "SHEEPFOLD_CONFIG", "config" },   { "SHEEPFOLD_WORKSPACE", "workspace" },
	{ "SHEEPFOLD_MODE", "mode" },       { "SHEEPFOLD_SHELL", "shell" },
	{ "SHEEPFOLD_PROFILE", "profile" },
};

/* getpwuid would load shared objects into a static program. */
static const char *find_home(void)
{
	const char *home = text_variable("HOME");

	if (home && *home == '/')
		return home;
	home = NULL;

	FILE *users = fopen("/etc/passwd", "re");

	for (const struct passwd *user; users && !home && (user = fgetpwent(users));)
		if (user->pw_uid == geteuid() && *user->pw_dir == '/')
			home = memory_text(user->pw_dir);
	if (users)
		fclose(users);
	return home;
}

static settings read_environment(const struct policy *policy)
{
	settings found = { 0 };

	for (size_t i = 0; i < COUNT(variables); i++) {
		const char *value = text_variable(variables[i].name);

		/* Of our own variables only SHEEPFOLD_MODE is harmless in any hands. */
		if (policy->manner.distrusts_environment &&
		    text_after(variables[i].name, "SHEEPFOLD_") &&
		    !text_equal(variables[i].key, "mode"))
			continue;
		if (value)
			list_add(found, (struct setting){ .option = options_find(variables[i].key),
							  .value = value,
							  .origin = { FROM_ENVIRONMENT,
								      variables[i].name, 0 } });
	}
	return found;
}

static failure apply(struct policy *policy, const struct setting *given)
{
	struct setting setting = *given;
	const struct option *option = setting.option;
	bool is_option = setting.origin.source == FROM_OPTION;
	int mode = policy->mode;

	/* No shell expands the ~ in --rw=~/x. */
	if (is_option && (option->type == OPTION_RULE || option->type == OPTION_PATH) &&
	    policy->home_dir && text_after(setting.value, "~/"))
		setting.value = path_join(policy->home_dir, setting.value + 2);
	/* A lasting setting must not depend on a directory that a model can choose. */
	if (!is_option && option->type == OPTION_PATH && !setting.unset && *setting.value != '/' &&
	    (!text_equal(option->name, "shell") || strchr(setting.value, '/')))
		return memory_format(_("%s: '%s' must be an absolute path"),
				     policy_describe(&setting.origin), setting.value);
	TRY(options_apply(policy, &setting));
	if (setting.origin.source == FROM_ENVIRONMENT && policy_is_wider(policy->mode, mode))
		policy->mode = mode;
	return NULL;
}

static bool is_absent(const char *path, const char *home)
{
	char target[PATH_MAX];

	/* Under another user's HOME, as `su` leaves it, there is nothing of ours. */
	if (errno == EACCES)
		return home && path_below(path, home) && access(home, X_OK);
	return (errno == ENOENT || errno == ENOTDIR) && !file_read_link(AT_FDCWD, path, target);
}

static failure read_file(struct config *config, const char *path, bool required)
{
	OWNED int fd = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
	int error = errno;
	size_t length;

	if (fd < 0 && !required && is_absent(path, config->home))
		return NULL;
	errno = error;

	const char *text = fd < 0 ? NULL : file_read_all(fd, MAX_CONFIG_SIZE, &length);

	if (!text && errno == EFBIG)
		return memory_format(_("%s: larger than the limit of %d MiB"), path,
				     MAX_CONFIG_SIZE >> 20);
	if (!text)
		return memory_format(_("cannot read %s: %m"), path);
	return config_parse(config, text, length, (struct origin){ FROM_FILE, path, 0 });
}

static failure read_files(struct policy *policy, struct config *config, const char *replacement)
{
	const char *base = text_variable("XDG_CONFIG_HOME");

	list_add(policy->config_dirs, SYSCONFDIR "/sheepfold");
	TRY(read_file(config, SYSCONFDIR "/sheepfold/config.ini", false));
	if (!base || *base != '/')
		base = policy->home_dir ? path_join(policy->home_dir, ".config") : NULL;
	if (base)
		list_add(policy->config_dirs, path_join(base, "sheepfold"));
	if (replacement)
		return read_file(config, replacement, true);
	return base ? read_file(config, path_join(base, "sheepfold/config.ini"), false) : NULL;
}

struct merge {
	struct policy *policy;
	struct config builtin, profiles, files;
};

static bool is_in(const struct setting *setting, const char *section)
{
	return section && setting->section ? text_equal(setting->section, section)
					   : section == setting->section;
}

static failure apply_section(struct policy *policy, const struct config *config,
			     const char *section)
{
	list_each (setting, config->settings)
		if (is_in(setting, section))
			TRY(apply(policy, setting));
	return NULL;
}

static failure choose_profiles(struct merge *merge, const settings *from, const char *section);

static failure apply_profile(struct merge *merge, const char *name, const struct origin *origin)
{
	const struct config *configs[] = { &merge->builtin, &merge->profiles, &merge->files };
	strings known = { 0 };

	if (text_listed(&merge->policy->profiles, name))
		return NULL;
	if (merge->policy->profiles.count == MAX_PROFILES)
		return memory_format(_("more than %d profiles are chosen"), MAX_PROFILES);
	list_add(merge->policy->profiles, name);
	/* Most launches choose none, and need not parse them. */
	if (!merge->profiles.profiles.count)
		TRY(config_load(&merge->profiles, policy_profiles,
				(struct origin){ FROM_PROFILE, "profiles.ini", 0 }));
	for (size_t i = 0; i < COUNT(configs); i++) {
		list_each (profile, configs[i]->profiles)
			list_add(known, *profile);
		TRY(choose_profiles(merge, &configs[i]->settings, name));
		TRY(apply_section(merge->policy, configs[i], name));
	}
	if (!text_listed(&known, name))
		return memory_format(_("%s: unknown profile '%s'; did you mean '%s'?"),
				     policy_describe(origin), name, text_nearest(name, &known));
	return NULL;
}

static failure choose_profiles(struct merge *merge, const settings *from, const char *section)
{
	list_each (setting, *from) {
		if (setting->option->type != OPTION_PROFILE || !is_in(setting, section))
			continue;
		strings chosen = text_split(setting->value, ',');
		list_each (name, chosen)
			TRY(apply_profile(merge, config_fold(*name), &setting->origin));
	}
	return NULL;
}

static failure apply_all(struct policy *policy, const settings *list)
{
	list_each (setting, *list)
		TRY(apply(policy, setting));
	return NULL;
}

failure sources_merge(struct policy *policy, const settings *given)
{
	const struct config empty = { .home = policy->home_dir = find_home() };
	struct merge merge = { policy, empty, empty, empty };
	settings environment = read_environment(policy);
	struct policy trial = { .home_dir = policy->home_dir };

	/* The variable only moves the state, and counts only where there really is a filter. */
	if (text_variable("SHEEPFOLD_ENCLOSING") && prctl(PR_GET_SECCOMP) > 0)
		policy->enclosing = text_variable("SHEEPFOLD_ENCLOSING");
	TRY(apply_all(&trial, &environment));
	TRY(apply_all(&trial, given));
	TRY(config_load(&merge.builtin, policy_builtin,
			(struct origin){ FROM_BUILTIN, "builtin.ini", 0 }));
	TRY(read_files(policy, &merge.files, trial.config));
	/* A mistake in a profile that nobody chose is still reported. */
	list_each (setting, merge.files.settings)
		if (setting->section && !setting->unset)
			TRY(apply(&trial, setting));

	TRY(apply_section(policy, &merge.builtin, NULL));
	TRY(apply_section(policy, &merge.files, NULL));
	if (text_variable("OPENCODE_PID") && !policy->manner.distrusts_environment)
		TRY(apply_profile(&merge, "opencode", &(struct origin){ .name = "OPENCODE_PID" }));
	TRY(choose_profiles(&merge, &merge.files.settings, NULL));
	TRY(choose_profiles(&merge, &environment, NULL));
	TRY(choose_profiles(&merge, given, NULL));
	TRY(apply_all(policy, &environment));
	return apply_all(policy, given);
}
