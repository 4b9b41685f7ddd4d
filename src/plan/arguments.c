/* `t=$(mktemp); sheepfold sort -o "$t" f` would write to another /tmp, and lose its output. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"

static bool is_temporary(const char *path)
{
	return text_after(path, "/tmp/") || text_after(path, "/var/tmp/");
}

static failure check(const struct plan *plan, const char *word)
{
	const char *directory = plan->host->directory;

	if (!word || !*word || (*word != '/' && !directory))
		return NULL;

	const char *path = path_join(directory, word);

	if ((!is_temporary(path) && !strstr(word, "..")) || resolve_present(path).error)
		return NULL;

	const struct place *place = plan_follow(plan, path, &path);

	if (!is_temporary(path) || text_equal(path, place->path) ||
	    (place->fill != FILL_MOVED && place->fill != FILL_SCRATCH))
		return NULL;
	return memory_format(
		_("%s is in the host's %s, which the command will not see; pass it with --ro or --rw, or use --tmp host"),
		word, place->path);
}

failure arguments_check(const struct plan *plan)
{
	if (!plan->policy->manner.checks_arguments || !plan_has_namespaces(plan))
		return NULL;
	for (char **word = plan->policy->command; *word; word++) {
		const char *equals = strchr(*word, '=');

		TRY(check(plan, *word));
		TRY(check(plan, equals ? equals + 1 : NULL));
	}
	return NULL;
}
