/* Reading, writing, comparing and removing scratch files. */
#include "support/internal.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/xattr.h>

bool exists(const char *path)
{
	struct stat status;

	return !lstat(expand(path), &status);
}

/* NUL bytes become spaces, which suits /proc/PID/cmdline. */
const char *file_read(const char *path)
{
	FILE *file = fopen(expand(path), "re");
	char *bytes = NULL;
	size_t size = 0;

	if (!file)
		return "(unreadable)";

	FILE *copy = open_memstream(&bytes, &size);

	for (int c; (c = getc(file)) != EOF;)
		putc(c ? c : ' ', copy);
	fclose(copy);
	fclose(file);

	const char *content = text("%.*s", (int)size - (size && bytes[size - 1] == '\n'), bytes);

	free(bytes);
	return content;
}

static void file_put(const char *path, const char *content, const char *mode)
{
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
		mkdir(text("%.*s", (int)(slash - path), path), 0755);

	FILE *file = fopen(path, mode);

	cr_assert(file && fputs(content, file) >= 0 && !fclose(file), "cannot write %s", path);
}

void file_write(const char *path, const char *content)
{
	file_put(expand(path), content, "we");
}

void file_append(const char *path, const char *content)
{
	file_put(expand(path), content, "ae");
}

static int is_child(const struct dirent *entry)
{
	return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* The sorted paths of a directory's entries, then NULL. The caller frees the array. */
static const char **children_of(const char *path)
{
	struct dirent **entries = NULL;
	int count = scandir(path, &entries, is_child, alphasort);
	const char **paths = calloc(count > 0 ? (size_t)count + 1 : 1, sizeof *paths);

	for (int i = 0; i < count; i++) {
		paths[i] = text("%s/%s", path, entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
	return paths;
}

/* The change time stands for whatever else an inode has, such as its flags. */
static const char *inode_line(const char *path, const struct stat *status)
{
	return text("%s mode=%o owner=%u:%u links=%lu mtime=%ld.%ld ctime=%ld.%ld xattrs=%zd %s\n",
		    path, status->st_mode, status->st_uid, status->st_gid,
		    (unsigned long)status->st_nlink, status->st_mtim.tv_sec,
		    status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec,
		    llistxattr(path, NULL, 0), S_ISREG(status->st_mode) ? file_read(path) : "");
}

const char *snapshot(const char *path)
{
	struct stat status;

	path = expand(path);
	if (lstat(path, &status))
		return text("%s is absent\n", path);

	const char *lines = inode_line(path, &status);

	if (S_ISDIR(status.st_mode)) {
		const char **children = children_of(path);

		for (const char **child = children; *child; child++)
			lines = text("%s%s", lines, snapshot(*child));
		free(children);
	}
	return lines;
}

void tree_remove(const char *path)
{
	struct stat status;

	if (!lstat(path, &status) && S_ISDIR(status.st_mode)) {
		chmod(path, 0700);

		const char **children = children_of(path);

		for (const char **child = children; *child; child++)
			tree_remove(*child);
		free(children);
	}
	remove(path);
}
