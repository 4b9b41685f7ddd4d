#include "plan/listing.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"

enum { WORD = 64, BITS = 64 * WORD, MAX_SIZE = 4096 };

/* Up to the first slash. Some file systems ignore letter case, so this does. */
static unsigned bit_of(const char *name)
{
	unsigned hash = 0;

	for (; *name && *name != '/'; name++)
		hash = hash * 31 + ((unsigned char)*name | 0x20);
	return hash % BITS;
}

static void note(int directory, const char *name, unsigned char type, void *listing)
{
	unsigned bit = bit_of(name);

	(void)directory, (void)type;
	((struct listing *)listing)->names[bit / WORD] |= UINT64_C(1) << bit % WORD;
}

void listing_read(struct listing *listing, const char *directory)
{
	OWNED int fd = directory ? open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
	struct stat status;

	*listing = (struct listing){ 0 };
	if (fd >= 0 && fstat(fd, &status) == 0 && status.st_size <= MAX_SIZE &&
	    file_each(fd, note, listing))
		listing->directory = directory;
}

bool listing_lacks(const struct listing *listing, const char *path)
{
	const char *below = listing->directory && path_is_tidy(path)
				    ? path_below(path, listing->directory)
				    : NULL;

	return below && *below &&
	       !(listing->names[bit_of(below) / WORD] >> bit_of(below) % WORD & 1);
}
