/*
 * One system call that waits for the supervisor. Another thread can change the caller's memory
 * and descriptors at any moment. So a handler copies each argument once, opens what it names,
 * checks what it opened, and makes the call itself. CONTINUE is only for calls that are judged by
 * their registers, or that the kernel will judge anyway. Handlers allocate nothing.
 */
#ifndef SUPERVISE_CALL_H
#define SUPERVISE_CALL_H

#include <linux/seccomp.h>

#include "plan/plan.h"
#include "run/channel.h"

/* Kept from call to call: walking /proc anew is a third of what a call costs. */
struct shortcuts {
	int own_descriptors; /* /proc/self/fd */
	pid_t thread;        /* the last caller, and a pidfd for it or -1 */
	int pidfd;
};

struct supervisor {
	struct shortcuts *shortcuts;
	const struct plan *plan;
	int listener, channel, info;
	int ruleset; /* the command's */
};

struct call {
	const struct supervisor *supervisor;
	const struct plan *plan;
	uint64_t id;
	pid_t thread;
	int number;
	const __u64 *arguments;
};

/* A handler returns the call's result, a negative errno, or one of these. */
enum { CALL_CONTINUE = -5000, CALL_ANSWERED, CALL_NOT_MINE };

void call_serve(const struct supervisor *supervisor);
void call_answer(const struct call *call, long result);

/* After reading through the thread's number, this proves that the number was still the caller's. */
bool call_is_waiting(const struct call *call);

static inline bool call_enforces(const struct call *call, unsigned parts)
{
	return call->plan->fence.enforced & parts;
}

/* These return a negative errno when they fail. */
int call_read(const struct call *call, uint64_t address, void *buffer, size_t size);
int call_write(const struct call *call, uint64_t address, const void *buffer, size_t size);
int call_read_text(const struct call *call, uint64_t address, char *buffer, size_t size);

/* The caller's very descriptor, not just its file. */
int call_fetch(pid_t thread, int fd);

/* Gives the caller a copy of our descriptor: as `number`, or under a free one if that is -1. */
int call_give(const struct call *call, int fd, int number, bool close_on_exec);

/* A descriptor, perhaps O_PATH, for what the path names for the caller. "" names the descriptor
 * itself. */
int call_open(const struct call *call, int directory, const char *path, bool follow);

/* Where an open file lies in the plan, and its path; NULL if it has no name that the command sees.
 */
const struct place *call_locate(const struct call *call, int fd, char *path);

/* Tells --explain of an attempt, unless the plan plainly allows it. */
void call_observe(const struct call *call, enum attempt attempt, int directory, const char *path);

/* With landrun as root, a caller may have given up ids that we still have. Act within these. */
bool call_adopt_ids(const struct call *call);
void call_restore_ids(const struct call *call);

long metadata_handle(const struct call *call);
long sockets_handle(const struct call *call);
long signals_handle(const struct call *call);
long entries_handle(const struct call *call);

/* Whether the process belongs to the session. */
bool supervisor_owns(const struct supervisor *supervisor, pid_t pid);

/* A system call's own result, as a handler's. */
long call_result(long result);

#endif
