/* Small operations on files. Each returns -1, false or NULL with errno set when it fails. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#define OWNED __attribute__((cleanup(file_close)))

/* Keeps errno. */
void file_close(const int *fd);

/* Fills closed standard descriptors until exec, so that no message lands in a file of ours. */
void file_reserve_stdio(void);

/* An O_PATH descriptor for a canonical path, following no link. The last part may be a link. */
int file_open_exact(const char *path);

/* Opens the directory that holds a relative path, making what is missing and following no link. */
int file_open_parent(int directory, const char *path);

/* mkdir -p, with mode 0700. */
bool file_make_directories(const char *path);

/* Makes a link, in place of any link or empty directory of that name. */
bool file_make_link(int directory, const char *name, const char *target);

/* Everything up to the end, with a NUL after it. EFBIG past the limit. */
char *file_read_all(int fd, size_t limit, size_t *length);

/* The same for a small regular file that a confined command may have made. */
char *file_read_regular(const char *path);

/* The start of a file, with a NUL after it. Allocates nothing. */
bool file_read_start(const char *path, char *buffer, size_t size);

/* A link's target, with a NUL after it. The buffer holds PATH_MAX bytes. */
bool file_read_link(int directory, const char *path, char *buffer);

/* A name by which calls that take a path reach exactly this descriptor's file. */
struct fd_name {
	char text[sizeof "/proc/self/fd/2147483647"];
};
struct fd_name file_name(int fd);

/* Visits each entry but "." and "..". The descriptor must be open for reading. */
typedef void file_visitor(int directory, const char *name, unsigned char type, void *context);
bool file_each(int directory, file_visitor *visit, void *context);

#endif
