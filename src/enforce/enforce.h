/* Applies a plan. Half a sandbox can't be undone, so a failure is fatal, here or in the caller. */
#ifndef ENFORCE_ENFORCE_H
#define ENFORCE_ENFORCE_H

#include "plan/plan.h"

/* For a keeper, in its new namespaces. It makes each kind of call that a launch does. */
bool common_mount(const struct plan *plan);

/*
 * These move the caller into the command's view, in a new mount namespace. Only during the second
 * may another process share its root and directory. `keeper` is a pidfd.
 */
struct view *mounts_begin(const struct plan *plan, int keeper);
void mounts_finish(struct view *view);

/* A directory descriptor is a way back to the old mounts. */
void descriptors_close_directories(const struct host *host);

/* A file in a carve-out could be opened anew, to write, through the mount that it was opened on. */
void descriptors_reopen_carved_out(const struct plan *plan);

/* Lets go of what the caller handed over, so that it sees the end of the command's output. */
void descriptors_release(const struct host *host, bool keep_stderr);

/* A supervisor also keeps the capability to inspect its commands, if it has it. */
bool privileges_drop(const struct plan *plan, bool supervisor);

/* Returns a ruleset, or -1 if there is nothing for Landlock to do. Call it after mounting. */
int landlock_prepare(const struct plan *plan, const struct fence *fence);
void landlock_apply(const struct plan *plan, int ruleset);

/* EBUSY means that an outer sandbox holds the only listener. */
bool filter_apply(const struct fence *fence, int *listener);

#endif
