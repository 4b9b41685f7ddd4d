/* Paths as text. Nothing here touches the file system. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>

/* The path itself if it is absolute, else the path under the directory. */
const char *path_join(const char *directory, const char *path);

/* For canonical paths: what lies below the directory, "" for the directory itself, else NULL. */
const char *path_below(const char *path, const char *directory);

const char *path_parent(const char *path);
const char *path_name(const char *path);

/* Removes slashes from the end, in place. */
char *path_trim(char *path);

/* Absolute, with no empty, "." or ".." part. */
bool path_is_tidy(const char *path);

#endif
