#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"

/* Small blocks are cut from larger ones, except where AddressSanitizer should see each. */
#if defined __SANITIZE_ADDRESS__ || defined MEMORY_SEPARATE
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 96 * 1024 };
#endif

static struct block {
	struct block *next;
	size_t size, used;
	max_align_t data[];
} * blocks;

void *memory_alloc(size_t size)
{
	if (!blocks || blocks->size - blocks->used < size + sizeof(void *)) {
		size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
		struct block *block = calloc(1, sizeof *block + room);

		if (!block)
			message_die("out of memory");
		block->next = blocks;
		block->size = room;
		block->used = size;
		blocks = block;
		return block->data;
	}

	size_t start = (blocks->used + sizeof(void *) - 1) & ~(sizeof(void *) - 1);

	blocks->used = start + size;
	return (char *)blocks->data + start;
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
