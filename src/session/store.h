/*
 * Directories that last between launches. Each holds an `info` file, whose content is its
 * identity, whose time is that of its last use, and whose bytes serve as locks. A lock ends with
 * its process, so nothing here can go stale.
 */
#ifndef SESSION_STORE_H
#define SESSION_STORE_H

#include <stdbool.h>
#include <sys/types.h>

#include "plan/plan.h"

#define STORE_INFO "info"

enum {
	LOCK_USE,     /* shared while a launch sets up; exclusive to end or remove */
	LOCK_START,   /* held while starting a keeper */
	LOCK_HOLDERS, /* from here on: a supervisor at its pid, a keeper at a hash above those */
};

/* Checks owner and mode, and follows no link. -1 only if it is absent and not to be made. */
int store_open_root(const char *root, bool make);

/* Makes what is missing, and returns the info file with a shared LOCK_USE. */
int store_enter(int root, const struct entry *entry);

bool store_lock(int info, off_t byte, short type, bool wait);

/* Who holds any of these bytes: -1 for nobody, 0 for a process in another PID namespace. */
pid_t store_holder(int info, off_t byte, off_t count);

/* The directory stays locked against --prune until we and our supervisor have ended. */
void store_make_private(const char *path);

/* No guarantee rests on a fixture, and a command can spoil its directory. So this never fails. */
void store_place(const struct fixture *fixture);

#endif
