/* SIGKILL for each of the launcher's processes, at a random moment of a launch. */
#include "proof/proof.h"

#include <stdint.h>
#include <stdlib.h>
#include <time.h>

SUITE(kills);

enum { ROUNDS = 60 };

/* A timeout brings a supervisor in every tier. The second attempt outlives the command. */
#define SUPERVISED "--timeout 1h"
#define SCRIPT TRESPASS " >/dev/null & " TRESPASS

static size_t microseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (size_t)now.tv_sec * 1000000 + (size_t)now.tv_nsec / 1000;
}

static size_t quickest_launch(const char *options)
{
	size_t best = SIZE_MAX;

	for (int i = 0; i < 5; i++) {
		size_t start = microseconds();

		must(launch(options, SCRIPT));

		size_t taken = microseconds() - start;

		best = taken < best ? taken : best;
	}
	return best;
}

/* Gets the launcher and the last command's keeper, or 0 where there is none. */
typedef void killer(pid_t launcher, pid_t keeper);

static void survive(const char *options, killer *strike)
{
	outside_watch();
	must(launch("", "echo kept >$TMPDIR/f"));

	size_t span = quickest_launch(options);

	for (int round = 0; round < ROUNDS; round++) {
		/* Every other launch has to start the keeper too. */
		if (round % 2)
			sessions_stop();

		pid_t keeper = has_namespaces() && round % 2 == 0 ? process_find(KEEPER) : 0;
		struct job job = job_start(launch(options, SCRIPT));

		usleep((useconds_t)random_below(span));
		strike(job.pid, keeper);
		expect_that(job_finish(job),
			    (!it.status && !strcmp(it.out, "ran")) || is_fatal(it) ||
				    it.status == 128 + SIGKILL,
			    "a whole run, one fatal line, or death");
		expect_out(confined("", "cat $TMPDIR/f"), "kept");
	}
	await(process_count("") == has_namespaces());
	expect_outside_unchanged();
	sessions_stop();
	stores_age();
	expect_out(host("sheepfold --prune; ls $STATE"), "pruned");
}

static void kill_launcher(pid_t launcher, pid_t keeper)
{
	(void)keeper;
	kill(launcher, SIGKILL);
}

/* The supervisor, or whichever child the launcher has just then. */
static void kill_children(pid_t launcher, pid_t keeper)
{
	char *list = (char *)file_read(text("/proc/%d/task/%d/children", launcher, launcher));

	(void)keeper;
	for (pid_t child; (child = (pid_t)strtol(list, &list, 10)) > 0;)
		kill(child, SIGKILL);
}

/* A command that joins the keeper before the signal takes effect dies with it. */
static void kill_keeper(pid_t launcher, pid_t keeper)
{
	(void)launcher;
	if (!has_namespaces()) {
		cr_expect_eq(process_count(KEEPER), 0);
		return;
	}
	if (!keeper)
		keeper = process_find(KEEPER);
	kill(keeper, SIGKILL);
	await(!process_alive(keeper));
}

Test(kills, the_launcher)
{
	survive("", kill_launcher);
}

Test(kills, the_launcher_of_a_supervised_command)
{
	survive(SUPERVISED, kill_launcher);
}

Test(kills, the_supervisor)
{
	cr_assert(exists("/proc/thread-self/children"), "this kernel does not list children");
	survive(SUPERVISED, kill_children);
}

Test(kills, the_keeper)
{
	survive("", kill_keeper);
}
