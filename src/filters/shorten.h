#ifndef FILTERS_SHORTEN_H
#define FILTERS_SHORTEN_H

#include <linux/filter.h>
#include <stddef.h>

/* Removes steps that decide nothing, and returns how many are left. Each costs every launch. */
size_t shorten(struct sock_filter *steps, size_t count);

#endif
