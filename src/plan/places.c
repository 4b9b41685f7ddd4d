#include "plan/places.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"

void places_add(places *list, struct place place)
{
	place.order = list->count;
	list_add(*list, place);
}

/* With '/' as the lowest character, all that lies in a directory follows it directly. */
static int rank(char c)
{
	return c == '/' ? 1 : c ? (unsigned char)c + 1 : 0;
}

static int compare_paths(const char *start, size_t length, const char *other)
{
	size_t i = 0;

	while (i < length && start[i] && start[i] == other[i])
		i++;
	return (i < length ? rank(start[i]) : 0) - rank(other[i]);
}

static int compare_places(const void *first, const void *second)
{
	const struct place *a = first, *b = second;
	int paths = compare_paths(a->path, SIZE_MAX, b->path);

	if (paths)
		return paths;
	if (a->implied != b->implied)
		return a->implied ? -1 : 1;
	if (a->origin.source != b->origin.source)
		return a->origin.source < b->origin.source ? -1 : 1;
	return a->order < b->order ? -1 : 1;
}

/* `unix` adds to what a path allows; every other rule replaces it. */
static bool only_connects(const struct place *place)
{
	return (place->claimed & (MAY_CONNECT | MAY_WRITE)) == MAY_CONNECT;
}

static unsigned inherit(const struct place *place, unsigned rights, bool additive)
{
	if (additive || only_connects(place))
		return place->claimed | rights;
	return place->claimed ? place->claimed | (rights & MAY_CONNECT) : 0;
}

void places_sort(places *list, bool additive)
{
	size_t kept = 0;

	if (list->count)
		qsort(list->items, list->count, sizeof *list->items, compare_places);
	for (size_t i = 0; i < list->count; i++) {
		struct place place = list->items[i];

		if (kept && text_equal(list->items[kept - 1].path, place.path)) {
			const struct place *loser = &list->items[--kept];

			if (loser->fill == FILL_HOST)
				place.claimed = inherit(&place, loser->claimed, additive);
			place.pinned |= loser->pinned;
			place.split |= loser->split;
		}
		place.order = kept;
		list->items[kept++] = place;
	}
	list->count = kept;
}

static bool makes_no_difference(const struct place *place)
{
	if (!place->parent)
		return false;
	if (place->fill == FILL_LINK)
		return place_is_real(place->parent);
	return (place->fill == FILL_EMPTY || place->fill == FILL_TEXT) &&
	       !place_is_real(place->parent) &&
	       (place->parent->fill != FILL_DEV || place->parent->rights);
}

void places_arrange(places *list, bool additive)
{
	const struct place *parent = NULL;
	size_t kept = 0;

	places_sort(list, additive);
	for (size_t i = 0; i < list->count; i++) {
		struct place place = list->items[i];

		while (parent && !path_below(place.path, parent->path))
			parent = parent->parent;
		place.parent = parent;
		place.rights = inherit(
			&place, parent && parent->fill == FILL_HOST ? parent->rights : 0, additive);
		if (makes_no_difference(&place))
			continue;
		list->items[kept] = place;
		parent = &list->items[kept++];
	}
	list->count = kept;
}

struct prefix {
	const char *start;
	size_t length;
};

static int compare_prefix(const void *key, const void *item)
{
	const struct prefix *prefix = key;

	return compare_paths(prefix->start, prefix->length, ((const struct place *)item)->path);
}

const struct place *places_find(const places *list, const char *path)
{
	struct prefix prefix = { path, strlen(path) };

	while (list->count) {
		const struct place *found = bsearch(&prefix, list->items, list->count,
						    sizeof *list->items, compare_prefix);
		const char *slash = memrchr(path, '/', prefix.length);

		if (found || prefix.length <= 1 || !slash)
			return found;
		prefix.length = slash == path ? 1 : (size_t)(slash - path);
	}
	return NULL;
}
