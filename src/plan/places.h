/* The sorted list of places: which rule wins, and what each inherits. */
#ifndef PLAN_PLACES_H
#define PLAN_PLACES_H

#include "plan/plan.h"

/* Leaves the list unsorted until it is next arranged. */
void places_add(places *list, struct place place);

/* Sorts, and keeps the winner for each path. */
void places_sort(places *list, bool additive);

/* Sorts, links parents, works out rights and drops places that make no difference. */
void places_arrange(places *list, bool additive);

/* The deepest place at or above the path in a sorted list, or NULL. */
const struct place *places_find(const places *list, const char *path);

#endif
