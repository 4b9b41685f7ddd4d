/* One read of a directory answers for the dozens of built-in paths that are absent from it. */
#ifndef PLAN_LISTING_H
#define PLAN_LISTING_H

#include <stdbool.h>
#include <stdint.h>

struct listing {
	const char *directory; /* NULL if it could not be read, or is large */
	uint64_t names[64];    /* a bit for each name's hash */
};

void listing_read(struct listing *listing, const char *directory);

/* True only if the path is certain not to exist. */
bool listing_lacks(const struct listing *listing, const char *path);

#endif
