#include "input/expand.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

enum { MAX_DEPTH = 8, MAX_LENGTH = 128 * 1024 };

static failure expand_at(int depth, const char *text, const char *home, struct expansion *result);

struct output {
	strings parts;
	size_t length;
	bool unset;
};

static void append(struct output *output, const char *part)
{
	if (!part) {
		output->unset = true;
		return;
	}
	list_add(output->parts, part);
	output->length += strlen(part);
}

static const char *closing_brace(const char *text)
{
	for (int open = 1; *text; text++)
		if ((open += (*text == '{') - (*text == '}')) == 0)
			return text;
	return NULL;
}

/* Reads what follows a dollar sign, and moves past it. */
static failure expand_variable(int depth, const char **text, const char *home,
			       struct output *output)
{
	bool braced = **text == '{';
	const char *name = *text + braced;
	const char *end = name;

	while (isalnum((unsigned char)*end) || *end == '_')
		end++;
	const char *close = braced ? closing_brace(end) : end;
	const char *fallback = braced ? text_after(end, ":-") : NULL;

	if (end == name || !close || (close != end && !fallback) || depth > MAX_DEPTH)
		return _(
			"after '$' must come NAME, {NAME} or {NAME:-DEFAULT}; write $$ for a dollar sign");
	*text = close + braced;

	const char *value = text_variable(memory_copy(name, (size_t)(end - name)));
	struct expansion inner = { 0 };

	if (!value && fallback) {
		TRY(expand_at(depth + 1, memory_copy(fallback, (size_t)(close - fallback)), home,
			      &inner));
		value = inner.unset ? NULL : inner.text;
	}
	append(output, value);
	return NULL;
}

static failure expand_at(int depth, const char *text, const char *home, struct expansion *result)
{
	struct output output = { 0 };

	if (!strchr(text, '$') && (*text != '~' || (home && text[1] == '/'))) {
		*result = (struct expansion){ *text == '~' ? memory_join(home, text + 1, "") : text,
					      false };
		return NULL;
	}
	if (text[0] == '~' && (!text[1] || text[1] == '/')) {
		append(&output, home);
		text++;
	}
	for (const char *dollar; (dollar = strchr(text, '$'));) {
		bool doubled = dollar[1] == '$';

		append(&output, memory_copy(text, (size_t)(dollar - text) + doubled));
		text = dollar + 1 + doubled;
		if (!doubled)
			TRY(expand_variable(depth, &text, home, &output));
		if (output.length > MAX_LENGTH)
			return memory_format(_("the value expands to more than %d bytes"),
					     MAX_LENGTH);
	}
	append(&output, text);

	char *end = memory_alloc(output.length + 1);

	*result = (struct expansion){ end, output.unset };
	list_each (part, output.parts)
		end = stpcpy(end, *part);
	return NULL;
}

failure expand(const char *text, const char *home, struct expansion *result)
{
	return expand_at(0, text, home, result);
}
