#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"

/* A launch fits in the pool, whose pages cost nothing until used. Sanitizers must see each block.
 */
#if defined __SANITIZE_ADDRESS__ || defined MEMORY_SEPARATE
enum { POOL_WORDS = 1 };
#else
enum { POOL_WORDS = 1 << 17 };
#endif

static void *pool[POOL_WORDS];
static size_t pool_used;

static struct block {
	struct block *next;
	max_align_t data[];
} * blocks;

void *memory_alloc(size_t size)
{
	size_t words = size / sizeof *pool + 1;

	if (words < POOL_WORDS - pool_used)
		return pool + (pool_used += words) - words;

	struct block *block = calloc(1, sizeof *block + size);

	if (!block)
		message_die("out of memory");
	block->next = blocks;
	blocks = block;
	return block->data;
}

void memory_release(void)
{
	memset(pool, 0, pool_used * sizeof *pool);
	pool_used = 0;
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

char *memory_text(const char *text)
{
	return memory_copy(text, strlen(text));
}

char *memory_join(const char *first, const char *second, const char *third)
{
	char *text = memory_alloc(strlen(first) + strlen(second) + strlen(third) + 1);

	stpcpy(stpcpy(stpcpy(text, first), second), third);
	return text;
}

char *memory_vformat(const char *format, va_list arguments)
{
	va_list again;
	char first[256];

	va_copy(again, arguments);

	int length = vsnprintf(first, sizeof first, format, arguments);
	char *text = memory_alloc(length < 0 ? 1 : (size_t)length + 1);

	if (length >= (int)sizeof first)
		vsnprintf(text, (size_t)length + 1, format, again);
	else if (length > 0)
		memcpy(text, first, (size_t)length);
	va_end(again);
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
