/* Memory that lasts as long as the launch, and lists kept in it. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

/* These return zeroed or filled memory, or end the process. Nothing is freed singly. */
void *memory_alloc(size_t size) __attribute__((returns_nonnull));
char *memory_copy(const char *text, size_t length) __attribute__((returns_nonnull));
char *memory_text(const char *text) __attribute__((returns_nonnull));
char *memory_join(const char *first, const char *second, const char *third)
	__attribute__((returns_nonnull));
char *memory_format(const char *format, ...) PRINTF(1) __attribute__((returns_nonnull));
char *memory_vformat(const char *format, va_list arguments)
	__attribute__((format(printf, 1, 0), returns_nonnull));
void *memory_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Frees everything. For programs that parse many inputs in one process. */
void memory_release(void);

#define LIST(type)                       \
	struct {                         \
		__typeof__(type) *items; \
		size_t count;            \
	}

/* Appending may move the items. */
#define list_add(list, ...)                                                                  \
	((list).items =                                                                      \
		 memory_grow((list).items, (list).count, sizeof(__typeof__(*(list).items))), \
	 (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define list_each(item, list)                                  \
	for (__typeof__ (&*(list).items)(item) = (list).items; \
	     (item) && (item) < (list).items + (list).count; (item)++)

typedef LIST(const char *) strings;

#endif
