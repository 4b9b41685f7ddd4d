/* Files of which the command gets a copy in place of the host's. */
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "plan/draft.h"

static void add_copy(struct draft *draft, const char *path, const char *text, const char *reason)
{
	places_add(&draft->plan->places,
		   (struct place){ path, text, .origin = BUILT_IN(reason), .fill = FILL_TEXT,
				   .type = S_IFREG, .claimed = READ_ONLY });
}

/* A copy must not show what a rule hides, nor stand in for a file that a rule names. */
static bool is_ruled(const struct draft *draft, const char *path)
{
	list_each (claim, draft->claims) {
		const char *below = path_below(path, claim->target.path);

		if (below && (!*below || !claim->rule.rights))
			return true;
	}
	return false;
}

struct include {
	struct draft *draft;
	const char *pattern;
	int depth;
};

static void follow_includes(struct draft *draft, const char *text, int depth);

static void copy_included(int directory, const char *name, unsigned char type, void *context)
{
	const struct include *include = context;

	(void)directory, (void)type;
	if (fnmatch(path_name(include->pattern), name, FNM_PERIOD))
		return;

	struct resolved file = resolve(path_join(path_parent(include->pattern), name));
	const char *text = file.error || file.owner ? NULL : file_read_regular(file.path);

	if (text && !is_ruled(include->draft, file.path)) {
		add_copy(include->draft, file.path, text, N_("a copy that ssh accepts"));
		follow_includes(include->draft, text, include->depth + 1);
	}
}

static void follow_includes(struct draft *draft, const char *text, int depth)
{
	enum { MAX_DEPTH = 4 };

	for (const char *line = text; depth < MAX_DEPTH && *line; line += strcspn(line, "\n")) {
		line += strspn(line, " \t\r\n");
		if (strncasecmp(line, "include", strlen("include")) != 0)
			continue;
		line += strlen("include");
		for (size_t length;
		     (length = strcspn(line += strspn(line, " \t=\""), " \t\"#\r\n"));
		     line += length) {
			struct include include = { draft,
						   path_join("/etc/ssh", memory_copy(line, length)),
						   depth };
			OWNED int directory = open(path_parent(include.pattern),
						   O_RDONLY | O_DIRECTORY | O_CLOEXEC);

			if (directory >= 0)
				file_each(directory, copy_included, &include);
		}
	}
}

/* In a user namespace root's files seem to be nobody's, and ssh refuses to include those. */
static void copy_ssh_includes(struct draft *draft)
{
	const char *text = draft->plan->user_namespace && draft->host->uid
				   ? file_read_regular("/etc/ssh/ssh_config")
				   : NULL;

	if (text)
		follow_includes(draft, text, 0);
}

static bool holds_npm_secret(const char *line)
{
	static const char *const words[] = { "_auth", "_password", "token", "secret" };
	const char *key = memory_copy(line, strcspn(line, "="));
	const char *scheme = strstr(line + strlen(key), "://");

	for (size_t i = 0; i < COUNT(words); i++)
		if (strcasestr(key, words[i]))
			return true;
	key += strspn(key, " \t;#");
	return (text_after(key, "key") && strchr(" [", key[3])) ||
	       (scheme && memchr(scheme + 3, '@', strcspn(scheme + 3, "/")));
}

/* NULL if there is nothing to take out. */
static const char *without_npm_secrets(const char *text)
{
	strings lines = text_split(text, '\n');
	char *clean = memory_alloc(strlen(text) + 2);
	char *end = clean;
	bool changed = false;

	list_each (line, lines) {
		if (holds_npm_secret(*line))
			changed = true;
		else
			end = stpcpy(stpcpy(end, *line), "\n");
	}
	return changed ? clean : NULL;
}

/* Mirrors and scopes share this file with tokens, so hiding it whole would break installs. */
static void copy_npmrc(struct draft *draft)
{
	struct plan *plan = draft->plan;
	const char *home = draft->policy->home_dir;
	const char *path = home ? path_join(home, ".npmrc") : NULL;
	const char *text = path ? file_read_regular(path) : NULL;
	const char *reason = N_("npm's settings without its tokens");

	if (!text || !(text = without_npm_secrets(text)) ||
	    is_ruled(draft, path = resolve(path).path))
		return;
	if (plan_has_namespaces(plan)) {
		add_copy(draft, path, text, reason);
		return;
	}
	claim_path(draft, (struct rule){ path, .origin = BUILT_IN(reason) }, SETS);
	if (draft->policy->home == HOME_HOST && !environment_get(plan, "NPM_CONFIG_USERCONFIG")) {
		list_add(plan->fixtures,
			 (struct fixture){ plan->private_tmpdir, "npmrc", .text = text });
		environment_offer(plan, "NPM_CONFIG_USERCONFIG",
				  path_join(plan->private_tmpdir, "npmrc"));
	}
}

void copies_claim(struct draft *draft)
{
	copy_ssh_includes(draft);
	copy_npmrc(draft);
}
