/* Copying and attaching mounts by descriptor. Each returns -1 or false with errno set. */
#ifndef ENFORCE_TREES_H
#define ENFORCE_TREES_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/mount.h>

/* Sets attributes and propagation on a mount and all beneath it. */
bool trees_set(int fd, const char *path, uint64_t attributes, uint64_t propagation);

/* A detached copy of a mount and all beneath it, with these attributes added. */
int trees_copy(int fd, const char *path, uint64_t attributes);

/* These two follow no link: a running command may have planted one since the plan was made. */
int trees_copy_exact(const char *path, uint64_t attributes);
bool trees_attach(int tree, const char *path);

#endif
