#include "input/libraries.h"

#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#define LOADER_CACHE "/etc/ld.so.cache"

enum { MAX_SEGMENTS = 64, MAX_ENTRIES = 512, MAX_LIBRARIES = 1000 };

struct object {
	Elf64_Half machine;
	const char *loader, *run_path;
	strings needed;
};

struct image {
	int fd;
	Elf64_Phdr segments[MAX_SEGMENTS];
	size_t count;
};

static const char *read_text(int fd, uint64_t offset)
{
	char text[PATH_MAX];
	ssize_t length = pread(fd, text, sizeof text, (off_t)offset);

	return memory_copy(text, length > 0 ? strnlen(text, (size_t)length) : 0);
}

static uint64_t offset_of(const struct image *image, uint64_t address)
{
	for (const Elf64_Phdr *segment = image->segments; segment < image->segments + image->count;
	     segment++)
		if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz)
			return address - segment->p_vaddr + segment->p_offset;
	return 0;
}

static void read_dynamic(const struct image *image, uint64_t offset, struct object *object)
{
	Elf64_Dyn entries[MAX_ENTRIES + 1] = { 0 };
	uint64_t names = 0;

	if (pread(image->fd, entries, MAX_ENTRIES * sizeof *entries, (off_t)offset) <= 0)
		return;
	for (const Elf64_Dyn *entry = entries; entry->d_tag != DT_NULL; entry++)
		if (entry->d_tag == DT_STRTAB)
			names = offset_of(image, entry->d_un.d_ptr);
	for (const Elf64_Dyn *entry = entries; entry->d_tag != DT_NULL; entry++) {
		if (entry->d_tag == DT_NEEDED)
			list_add(object->needed, read_text(image->fd, names + entry->d_un.d_val));
		if (entry->d_tag == DT_RUNPATH || (entry->d_tag == DT_RPATH && !object->run_path))
			object->run_path = read_text(image->fd, names + entry->d_un.d_val);
	}
}

static bool read_object(const char *path, struct object *object)
{
	OWNED int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	struct image image = { .fd = fd };
	Elf64_Ehdr header;

	if (pread(fd, &header, sizeof header, 0) != sizeof header ||
	    memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
	    header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_phnum > MAX_SEGMENTS ||
	    pread(fd, image.segments, header.e_phnum * sizeof(Elf64_Phdr), (off_t)header.e_phoff) <=
		    0)
		return false;
	image.count = header.e_phnum;
	*object = (struct object){ .machine = header.e_machine };
	for (const Elf64_Phdr *segment = image.segments; segment < image.segments + image.count;
	     segment++) {
		if (segment->p_type == PT_INTERP)
			object->loader = read_text(fd, segment->p_offset);
		if (segment->p_type == PT_DYNAMIC)
			read_dynamic(&image, segment->p_offset, object);
	}
	return true;
}

struct walk {
	strings found, names;
	Elf64_Half machine;
	const char *cache;
	size_t cache_size;
};

static void add_needs(struct walk *walk, const char *path, const struct object *object);

/* Only a real library counts, so a program can't have just any file granted by naming it. */
static bool try_library(struct walk *walk, const char *path)
{
	struct object object;

	if (walk->found.count >= MAX_LIBRARIES || !read_object(path, &object) ||
	    object.machine != walk->machine)
		return false;
	list_add(walk->found, path);
	add_needs(walk, path, &object);
	return true;
}

static bool try_directories(struct walk *walk, const char *list, const char *name,
			    const char *origin)
{
	strings directories = text_split(list, ':');

	list_each (directory, directories) {
		const char *rest = text_after(*directory, "$ORIGIN");

		rest = rest ? rest : text_after(*directory, "${ORIGIN}");
		if (try_library(walk,
				path_join(rest ? memory_join(origin, rest, "") : *directory, name)))
			return true;
	}
	return false;
}

/* Every format of the cache holds each library's full path as a string. */
static bool try_cache(struct walk *walk, const char *name)
{
	const char *ending = memory_join("/", name, "");

	for (const char *at = walk->cache; at; at++) {
		at = memmem(at, walk->cache_size - (size_t)(at - walk->cache), ending,
			    strlen(ending) + 1);
		if (!at)
			break;

		const char *before = memrchr(walk->cache, '\0', (size_t)(at - walk->cache));

		if (before && try_library(walk, before + 1))
			return true;
	}
	return false;
}

static void add_needs(struct walk *walk, const char *path, const struct object *object)
{
	char real[PATH_MAX];
	const char *origin = object->run_path && realpath(path, real) ? path_parent(real) : NULL;

	list_each (name, object->needed) {
		if (text_listed(&walk->names, *name) || walk->names.count >= MAX_LIBRARIES)
			continue;
		list_add(walk->names, *name);
		if (!(origin && try_directories(walk, object->run_path, *name, origin)) &&
		    !try_cache(walk, *name))
			try_directories(walk, "/lib64:/usr/lib64:/lib:/usr/lib:/usr/local/lib",
					*name, "");
	}
}

strings libraries_of(const char *program)
{
	struct object object;
	struct walk walk = { 0 };

	if (!read_object(program, &object) || !object.loader)
		return walk.found;

	OWNED int cache = open(LOADER_CACHE, O_RDONLY | O_CLOEXEC);

	walk.machine = object.machine;
	if (cache >= 0 && (walk.cache = file_read_all(cache, 64 << 20, &walk.cache_size)))
		list_add(walk.found, LOADER_CACHE);
	try_library(&walk, object.loader);
	add_needs(&walk, program, &object);
	return walk.found;
}
