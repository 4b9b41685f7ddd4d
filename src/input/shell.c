/* The drop-in shell: every argument goes untouched to a real one. */
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "input/input.h"
#include "input/search.h"

/* Neither this program under another name, nor a link to another copy of it. */
static bool is_real(const char *path)
{
	struct stat self, other;
	char target[PATH_MAX];

	if (stat("/proc/self/exe", &self) == 0 && stat(path, &other) == 0 &&
	    self.st_dev == other.st_dev && self.st_ino == other.st_ino)
		return false;
	return realpath(path, target) && !text_after(path_name(target), "sheepfold");
}

static const char *find(const char *name)
{
	const char *found = search_program(name, is_real);

	return found ? found : search_program(path_join("/bin", name), is_real);
}

static failure choose_shell(struct policy *policy, const char *name)
{
	bool generic = text_equal(name, "sheepfold-sh");

	if (policy->shell && (generic || text_equal(name, path_name(policy->shell))))
		policy->program = find(name = policy->shell);
	else if (!(policy->program = find(generic ? "bash" : name)) && generic)
		policy->program = find("sh");
	if (!policy->program)
		return memory_format(
			_("no real shell stands behind '%s'; name one with the key 'shell'"), name);
	return NULL;
}

/* Never our own directory: an agent's model chooses that. */
static failure choose_workspace(struct policy *policy)
{
	char directory[PATH_MAX];

	if (policy->workspace || policy->mode == MODE_FULL_ACCESS)
		return NULL;
	/* Inside a sandbox the parent is a command, or can't be seen. */
	if ((policy->workspace = policy->enclosing)) {
		policy->workspace_origin =
			(struct origin){ FROM_ENVIRONMENT, "SHEEPFOLD_ENCLOSING", 0 };
		return NULL;
	}
	if (!file_read_link(AT_FDCWD, memory_format("/proc/%d/cwd", getppid()), directory))
		return memory_format(_(
			"cannot find the calling program's directory: %m; set SHEEPFOLD_WORKSPACE"));
	policy->workspace = memory_text(directory);
	return NULL;
}

failure shell_read(struct policy *policy, char **argv)
{
	bool login = argv[0][0] == '-';
	const char *name = path_name(argv[0] + login);

	TRY(sources_merge(policy, &(settings){ 0 }));
	TRY(choose_shell(policy, name));
	TRY(choose_workspace(policy));

	/* Or make, tmux and editors would start a sandbox in the sandbox for each command. */
	const char *inherited = text_variable("SHELL");

	if (inherited && access(inherited, X_OK) == 0 && !is_real(inherited))
		list_add(policy->variables,
			 (struct variable){ .text = memory_join("SHELL", "=", policy->program) });

	argv[0] = memory_join(login ? "-" : "", path_name(policy->program), "");
	policy->command = argv;
	return NULL;
}
