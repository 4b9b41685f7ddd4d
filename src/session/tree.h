/* Walks over trees that commands have written. No link or mount is ever followed. */
#ifndef SESSION_TREE_H
#define SESSION_TREE_H

#include <stdbool.h>
#include <stdint.h>

/* Read-only and very deep trees too. True if nothing is left. */
bool tree_remove(int parent, const char *name);

/* Bytes on disk, of what can be read. */
uint64_t tree_size(int parent, const char *name);

#endif
