/* What the user has told a tool, in its variables and its own files. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "plan/toolchains/toolchains.h"

/* Rows that share a file follow each other. A value must not carry a hidden file's text in. */
static const char *read_file(struct site *site, struct spot file)
{
	const char *path;

	if (site->last_file && text_equal(site->last_file, file.path))
		return site->last_text;
	site->last_file = file.path;
	site->last_text = NULL;
	if (!site_has(site, site->roots[file.root], file.path))
		return NULL;

	const struct place *place = plan_follow(site->plan, site_path(site, file), &path);

	if (place->rights || place->origin.source == FROM_BUILTIN)
		site->last_text = file_read_regular(path);
	return site->last_text;
}

/* The rest of a line in INI, TOML, YAML or XML. */
static const char *read_value(const char *text)
{
	text += strspn(text, " \t");
	if (!*text || !strchr("=:>", *text))
		return NULL;
	text += 1 + strspn(text + 1, " \t\"'");

	size_t length = strcspn(text, "\"'<\r\n");

	while (length && strchr(" \t", text[length - 1]))
		length--;
	return length ? memory_copy(text, length) : NULL;
}

static const char *find_value(const char *text, const char *name)
{
	const char *value = NULL;

	while (text && *(text += strspn(text, " \t\r\n"))) {
		const char *rest = text_after(text, name);
		const char *found = rest ? read_value(rest) : NULL;

		if (found)
			value = found;
		/* Maven's sample file has the key inside a comment. */
		text = text_after(text, "<!--") ? strstr(text, "-->") : strchr(text, '\n');
	}
	return value;
}

static const char *from_files(struct site *site, const struct key *keys)
{
	const char *value = NULL;

	for (; keys && keys->name && !value; keys++)
		if (!keys->rare || site->grants || site->uses_pnpm)
			value = find_value(read_file(site, keys->file), keys->name);
	return value;
}

const char *settings_get(struct site *site, const char *variable, const struct key *keys)
{
	const char *value = site_get(site, variable);

	return value ? value : from_files(site, keys);
}

static const char *from_variable(const struct site *site, const struct cache *cache)
{
	const char *value = site_get(site, cache->variable);
	const char *last = NULL;

	if (!cache->property)
		return value || !cache->alias ? value : site_get(site, cache->alias);
	while (value && (value = strstr(value, cache->property)))
		last = value += strlen(cache->property);
	return last ? memory_copy(last, strcspn(last, " \t\n")) : NULL;
}

/* NULL if it depends on anything but the home directory. */
static const char *expand_home(const struct site *site, const char *value)
{
	static const char *const homes[] = { "~/", "$HOME/", "${HOME}/", "${user.home}/" };

	for (size_t i = 0; i < COUNT(homes); i++)
		if (text_after(value, homes[i]))
			value = site_path(site, (struct spot){ HOME, value + strlen(homes[i]) })
					?: "$";
	return strchr(value, '$') ? NULL : value;
}

const char *settings_location(struct site *site, const struct cache *cache, bool *chosen)
{
	const char *value = from_variable(site, cache);
	const char *parent;

	*chosen = true;
	if (value || (value = from_files(site, cache->keys)))
		return expand_home(site, cache->is_list ? memory_copy(value, strcspn(value, ":"))
							: value);
	if (cache->under.variable && (parent = site_get(site, cache->under.variable)))
		return path_join(parent, cache->under.path);
	/* The modules follow a GOPATH that the user chose. */
	*chosen = cache->usual.root == GO && site->roots[GO] &&
		  plan_lookup(site->plan, site->roots[GO])->rights & MAY_WRITE;
	if (!site->grants && !cache->links && !cache->finish && !cache->if_absent)
		return NULL;
	if (cache->legacy && site_has(site, site->roots[HOME], cache->legacy))
		return site_path(site, (struct spot){ HOME, cache->legacy });
	return site_path(site, cache->usual);
}
