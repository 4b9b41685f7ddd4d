#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool text_equal(const char *a, const char *b)
{
	return strcmp(a, b) == 0;
}

const char *text_after(const char *text, const char *prefix)
{
	size_t length = strlen(prefix);

	return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

size_t text_character(const char *text, uint32_t *code)
{
	static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
	const unsigned char *bytes = (const unsigned char *)text;
	size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;

	*code = bytes[0];
	if (bytes[0] < 0x80)
		return 1;
	if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
		return 0;
	*code &= 0x7fU >> length;
	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		*code = *code << 6 | (bytes[i] & 0x3fU);
	}
	if (*code < least[length] || *code > 0x10ffff || (*code >= 0xd800 && *code <= 0xdfff))
		return 0;
	return length;
}

/* The length of a character that can't move the cursor or reorder the line, else 0. */
static size_t printable(const char *text)
{
	uint32_t code;
	size_t length = text_character(text, &code);

	if (code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
	    (code >= 0x2066 && code <= 0x2069))
		return 0;
	return length;
}

void text_escape_into(char *buffer, size_t size, const char *text)
{
	size_t used = 0;

	while (*text && used + sizeof "\\xNN" <= size) {
		size_t length = printable(text);

		if (length) {
			memcpy(buffer + used, text, length);
			used += length;
			text += length;
		} else {
			used += (size_t)sprintf(buffer + used, "\\x%02x", (unsigned char)*text++);
		}
	}
	buffer[used] = '\0';
}

const char *text_escape(const char *text)
{
	size_t size = 4 * strlen(text) + sizeof "\\xNN";
	char *buffer = memory_alloc(size);

	text_escape_into(buffer, size, text);
	return buffer;
}

const char *text_quote(const char *text)
{
	bool plain = *text;
	bool controls = !text_equal(text, text_escape(text));
	char *quoted = memory_alloc(4 * strlen(text) + 1);
	char *end = quoted;

	for (const char *c = text; *c; c++) {
		plain = plain && (isalnum((unsigned char)*c) || strchr("%+,-./:=@_", *c));
		if (*c == '\'')
			end = stpcpy(end, controls ? "\\'" : "'\\''");
		else if (*c == '\\' && controls)
			end = stpcpy(end, "\\\\");
		else
			*end++ = *c;
	}
	return plain ? text : memory_join(controls ? "$'" : "'", text_escape(quoted), "'");
}

size_t text_distance(const char *a, const char *b)
{
	enum { LONGEST = 64 };
	size_t row[LONGEST + 1];
	size_t columns = strnlen(b, LONGEST);

	for (size_t j = 0; j <= columns; j++)
		row[j] = j;
	for (size_t i = 0; i < LONGEST && a[i]; i++) {
		size_t diagonal = row[0]++;

		for (size_t j = 1; j <= columns; j++) {
			size_t swap = diagonal + (strncasecmp(a + i, b + j - 1, 1) != 0);
			size_t gap = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;

			diagonal = row[j];
			row[j] = swap < gap ? swap : gap;
		}
	}
	return row[columns];
}

const char *text_nearest(const char *word, const strings *names)
{
	const char *nearest = "";
	size_t least = SIZE_MAX;

	list_each (name, *names) {
		/* An abbreviation is as near as one slip of the finger. */
		size_t distance = text_after(*name, word) ? 1 : text_distance(word, *name);

		if (distance < least) {
			least = distance;
			nearest = *name;
		}
	}
	return nearest;
}

bool text_listed(const strings *list, const char *text)
{
	list_each (item, *list)
		if (text_equal(*item, text))
			return true;
	return false;
}

strings text_split(const char *text, char separator)
{
	strings parts = { 0 };

	for (;;) {
		const char *end = strchrnul(text, separator);

		list_add(parts, memory_copy(text, (size_t)(end - text)));
		if (!*end)
			return parts;
		text = end + 1;
	}
}

/* FNV-1a. Stored directories are named by it, so it can never change. */
uint64_t text_hash(const char *bytes, size_t length)
{
	uint64_t hash = 0xcbf29ce484222325;

	for (size_t i = 0; i < length; i++)
		hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3;
	return hash;
}

const char *text_variable(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : NULL;
}
