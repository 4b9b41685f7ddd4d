#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"

struct block {
	struct block *next;
	max_align_t data[];
};

static struct block *blocks;

void *memory_alloc(size_t size)
{
	struct block *block = calloc(1, sizeof *block + size);

	if (!block)
		message_die("out of memory");
	block->next = blocks;
	blocks = block;
	return block->data;
}

void memory_release(void)
{
	while (blocks) {
		struct block *next = blocks->next;

		free(blocks);
		blocks = next;
	}
}

char *memory_copy(const char *text, size_t length)
{
	return memcpy(memory_alloc(length + 1), text, length);
}

char *memory_join(const char *first, const char *second, const char *third)
{
	char *text = memory_alloc(strlen(first) + strlen(second) + strlen(third) + 1);

	stpcpy(stpcpy(stpcpy(text, first), second), third);
	return text;
}

char *memory_vformat(const char *format, va_list arguments)
{
	char *formatted;
	int length = vasprintf(&formatted, format, arguments);

	if (length < 0)
		message_die("out of memory");
	char *text = memory_copy(formatted, (size_t)length);
	free(formatted);
	return text;
}

char *memory_format(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = memory_vformat(format, arguments);
	va_end(arguments);
	return text;
}

/* A list's room is its count rounded up to a power of two, so it needs no field. */
void *memory_grow(void *items, size_t count, size_t size)
{
	enum { FIRST = 8 };

	if (!items)
		return memory_alloc(FIRST * size);
	if (count < FIRST || (count & (count - 1)))
		return items;
	return memcpy(memory_alloc(2 * count * size), items, count * size);
}
