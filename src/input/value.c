#include "input/value.h"

#include <string.h>

#include "base/text.h"
#include "input/expand.h"

static size_t blank(const char *text)
{
	static const char *const wide[] = { "\u00a0", "\u200b", "\u202f", "\u3000", "\ufeff" };

	if ((unsigned char)*text < 0x80)
		return *text == ' ' || *text == '\t' || *text == '\f' || *text == '\v';
	for (size_t i = 0; i < COUNT(wide); i++)
		if (text_after(text, wide[i]))
			return strlen(wide[i]);
	return 0;
}

const char *value_skip_blanks(const char *text)
{
	for (size_t length; (length = blank(text));)
		text += length;
	return text;
}

char *value_trim(char *text)
{
	char *start = text + (value_skip_blanks(text) - text);
	char *end = start;

	for (char *c = start; *c;) {
		size_t length = blank(c);

		c += length ? length : 1;
		if (!length)
			end = c;
	}
	*end = '\0';
	return start;
}

/* Leaves the value NULL if the text is not in quotes. */
static failure unquote(const char *text, const char **value)
{
	static const char *const pairs[][2] = {
		{ "\"", "\"" }, { "'", "'" }, { "\u201c", "\u201d" }, { "\u2018", "\u2019" }
	};

	for (size_t i = 0; i < COUNT(pairs); i++) {
		const char *start = text_after(text, pairs[i][0]);
		const char *end = start ? strstr(start, pairs[i][1]) : NULL;

		if (!start)
			continue;
		if (!end)
			return _("a quote is not closed");
		const char *rest = value_skip_blanks(end + strlen(pairs[i][1]));
		if (*rest && *rest != ';' && *rest != '#')
			return _(
				"only a comment may follow a quoted value; give one value on each line");
		*value = memory_copy(start, (size_t)(end - start));
		break;
	}
	return NULL;
}

static failure uncomment(const char *text, const char **value)
{
	const char *end = text;

	*value = text;
	for (bool spaced = true; *end;) {
		size_t length = blank(end);

		if (spaced && *end == '#' && end[1] && end[1] != '#' && !blank(end + 1))
			return _(
				"'#' may start a comment or belong to the value; put a space after it, or quote the value");
		if (spaced && (*end == ';' || *end == '#' || text_after(end, "\uff1b")))
			break;
		spaced = length;
		end += length ? length : 1;
	}
	*value = value_trim(memory_copy(text, (size_t)(end - text)));
	return NULL;
}

/* An absent path is skipped, so a misread `hide` would leak without a word. */
static failure check_bare_path(const char *path)
{
	for (const char *c = path; *c; c++)
		if (blank(c) > 1)
			return _(
				"this holds a no-break or wide space; retype it, or quote a path that has one in its name");
	if (strchr(path, '*'))
		return _(
			"patterns are not expanded; name each path, or quote one that has a '*' in its name");
	if (strpbrk(path, ",;") || strstr(path, " /") || strstr(path, " ~/") ||
	    strstr(path, "\uff0c"))
		return _("this looks like a list; give one path on each line, or quote it");
	if (strchr(path, '\\'))
		return _(
			"a backslash escapes nothing and continues no line; quote a path that has one in its name");
	if (path[0] == '~' && path[1] && path[1] != '/')
		return _("'~' only stands for your own home; write the path in full, or quote it");
	return NULL;
}

static failure check_encoding(const char *text)
{
	uint32_t code;

	for (size_t length; *text; text += length)
		if (!(length = text_character(text, &code)))
			return _("the value is not UTF-8; save the file as UTF-8");
	return NULL;
}

/* In `env = NAME = "a b"` the blanks and the quotes are not part of the variable. */
static failure read_assignment(const char *text, const char **assignment)
{
	const char *equals = strchr(text, '=');
	const char *value = NULL;

	TRY(unquote(value_skip_blanks(equals + 1), &value));
	if (!value) {
		TRY(uncomment(equals, &value));
		value = value_skip_blanks(value + 1);
	}
	*assignment =
		memory_join(value_trim(memory_copy(text, (size_t)(equals - text))), "=", value);
	return NULL;
}

failure value_read(struct setting *setting, const char *text, const char *home)
{
	enum option_type type = setting->option->type;
	bool is_path = type == OPTION_RULE || type == OPTION_PATH;
	const char *value = NULL;
	struct expansion expanded;

	TRY(unquote(text, &value));
	if (!value) {
		TRY(uncomment(text, &value));
		if (is_path)
			TRY(check_bare_path(value));
		if (type == OPTION_ENV && strchr(value, '='))
			TRY(read_assignment(text, &value));
	}
	TRY(check_encoding(value));
	TRY(expand(value, home, &expanded));
	setting->unset = expanded.unset && type != OPTION_ENV;
	setting->value = setting->unset ? value : expanded.text;
	return NULL;
}
