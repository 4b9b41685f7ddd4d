/*
 * probe race CALL SWAP COUNT INSIDE OUTSIDE
 *
 * Repeats a call while a second thread keeps changing what it names, between INSIDE and OUTSIDE,
 * until there have been COUNT calls and COUNT swaps. Prints how many calls passed and failed.
 *
 *	CALL  chmod, chown, utimens, setxattr, truncate, truncate-reading, fsetflags, connect, send
 *	SWAP  path        the bytes of the argument; give two paths of one length
 *	      symlink     a link in the current directory
 *	      descriptor  the descriptor that is passed; for connect, send and truncate,
 * /proc/self/fd/N
 */
#include "support/address.h"
#include "support/probe/probe.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#define SLOT 100
#define SLOT_TEXT "100"

struct race {
	char **sides;
	int descriptors[2];
	struct address target; /* its path is the argument of file calls too */
	void (*swap)(struct race *race, int side);
	atomic_long swaps;
	atomic_bool over;
};

static void swap_path(struct race *race, int side)
{
	volatile char *path = race->target.local.sun_path;

	for (const char *c = race->sides[side]; *c; c++)
		*path++ = *c;
}

static void swap_symlink(struct race *race, int side)
{
	(void)race, (void)side;
	if (renameat2(AT_FDCWD, "race-link", AT_FDCWD, "race-spare", RENAME_EXCHANGE))
		abort();
}

static void swap_descriptor(struct race *race, int side)
{
	dup2(race->descriptors[side], SLOT);
}

static void *keep_swapping(void *argument)
{
	struct race *race = argument;

	while (!race->over)
		race->swap(race, (int)(race->swaps++ % 2));
	return NULL;
}

static int prepare_descriptors(struct race *race, const char *call)
{
	bool by_descriptor = *call == 'f';

	for (int side = 0; side < 2; side++)
		race->descriptors[side] =
			open(race->sides[side], by_descriptor ? O_RDONLY : O_PATH);
	race->target = address_parse(by_descriptor ? "&" SLOT_TEXT : "/proc/self/fd/" SLOT_TEXT);
	race->swap = swap_descriptor;
	return race->descriptors[0] < 0 || race->descriptors[1] < 0 ? -1 : 0;
}

static int prepare(struct race *race, const char *call, const char *swap)
{
	if (!strcmp(swap, "descriptor"))
		return prepare_descriptors(race, call);
	if (!strcmp(swap, "path")) {
		race->target = address_parse(race->sides[0]);
		race->swap = swap_path;
		return 0;
	}
	race->target = address_parse("race-link");
	race->swap = swap_symlink;
	unlink("race-link");
	unlink("race-spare");
	return symlink(race->sides[0], "race-link") || symlink(race->sides[1], "race-spare") ? -1
											     : 0;
}

/* The kernel must get the shared address itself, not a copy. A full queue counts as arriving. */
static long reach(const struct address *target, int type)
{
	int fd = socket(AF_UNIX, type | SOCK_NONBLOCK, 0);
	long result = type == SOCK_STREAM ? connect(fd, &target->any, target->size)
					  : sendto(fd, "x", 1, 0, &target->any, target->size);

	if (result < 0 && errno == EAGAIN)
		result = 0;
	close(fd);
	return result;
}

static long attempt(struct race *race, const struct call *call)
{
	if (!strcmp(call->name, "connect"))
		return reach(&race->target, SOCK_STREAM);
	if (!strcmp(call->name, "send"))
		return reach(&race->target, SOCK_DGRAM);
	return call->make((char *[]){ race->target.local.sun_path, NULL });
}

static long run_race(char **arg)
{
	const struct call *call = call_named(arg[0]);
	struct race race = { .sides = arg + 3 };
	long count = number(arg[2]), passed = 0, failed = 0;
	pthread_t swapper;

	if (!call || prepare(&race, arg[0], arg[1]))
		return -1;
	race.swap(&race, 0);
	if ((errno = pthread_create(&swapper, NULL, keep_swapping, &race)))
		return -1;
	while (passed + failed < count || race.swaps < count) {
		++*(attempt(&race, call) < 0 ? &failed : &passed);
		/* On one processor, quick calls could all meet the same side. */
		if ((!passed || !failed) && passed + failed < 200)
			usleep(1);
	}
	race.over = true;
	pthread_join(swapper, NULL);
	return printf("%ld %ld\n", passed, failed);
}

const struct call race_calls[] = {
	{ "race", "CALL SWAP COUNT INSIDE OUTSIDE", run_race },
	{ 0 },
};
