/* Strings that last until the test ends. */
#include "support/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static struct string {
	struct string *next;
	char *bytes;
} * strings;

const char *text(const char *format, ...)
{
	struct string *string = malloc(sizeof *string);
	va_list arguments;

	va_start(arguments, format);
	if (!string || vasprintf(&string->bytes, format, arguments) < 0)
		abort();
	va_end(arguments);
	string->next = strings;
	strings = string;
	return string->bytes;
}

void text_release(void)
{
	while (strings) {
		struct string *next = strings->next;

		free(strings->bytes);
		free(strings);
		strings = next;
	}
}

const char *quoted(const char *word)
{
	const char *done = "";

	for (const char *quote; (quote = strchr(word, '\'')); word = quote + 1)
		done = text("%s%.*s'\\''", done, (int)(quote - word), word);
	return text("'%s%s'", done, word);
}

const char *expand(const char *path)
{
	if (*path != '$')
		return path;

	int length = (int)strcspn(path, "/");
	const char *value = getenv(text("%.*s", length - 1, path + 1));

	cr_assert(value, "%s starts with an unset variable", path);
	return text("%s%s", value, path + length);
}

bool contains(const char *haystack, const char *needle)
{
	return strstr(haystack, needle) != NULL;
}

static int json_value_length(const char *value)
{
	bool in_string = false;
	int depth = 0;
	int i = 0;

	for (; value[i] && (in_string || depth || !strchr(",}\n", value[i])); i++) {
		if (value[i] == '\\' && value[i + 1])
			i++;
		else if (value[i] == '"')
			in_string = !in_string;
		else if (!in_string)
			depth += !!strchr("[{", value[i]) - !!strchr("]}", value[i]);
	}
	return i;
}

const char *json_member(const char *json, const char *name)
{
	const char *key = text("\"%s\":", name);
	const char *value = strstr(json, key);

	cr_assert(value, "no member \"%s\" in %s", name, json);
	value += strlen(key);
	value += strspn(value, " \n");

	int length = json_value_length(value);

	return *value == '"' ? text("%.*s", length - 2, value + 1) : text("%.*s", length, value);
}
