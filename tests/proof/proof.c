#include "proof/proof.h"

#include <stdlib.h>

static const char *outside;
static unsigned long seed = 1;
static unsigned short state[3];

void outside_watch(void)
{
	const char *before = snapshot("$OUT");

	must(TRESPASS);
	outside = snapshot("$OUT");
	cr_assert(strcmp(before, outside) != 0, "the control changed nothing");
}

void expect_outside_unchanged(void)
{
	expect_same(snapshot("$OUT"), outside);
}

void sessions_stop(void)
{
	while (process_count(KEEPER)) {
		pid_t keeper = process_find(KEEPER);

		kill(keeper, SIGKILL);
		await(!process_alive(keeper));
	}
	await(!process_count(SUPERVISOR));
}

void stores_age(void)
{
	must("find $STATE ~/.cache/sheepfold -maxdepth 2 \\( -name info -o -name 'command-*' \\)"
	     " -exec touch -h -d '40 days ago' {} +");
}

/* Before the harness replaces the environment. */
__attribute__((constructor)) static void read_seed(void)
{
	const char *chosen = getenv("SHEEPFOLD_TEST_SEED");

	if (chosen)
		seed = strtoul(chosen, NULL, 10);
	state[1] = (unsigned short)seed;
	state[2] = (unsigned short)(seed >> 16);
}

unsigned long random_seed(void)
{
	return seed;
}

size_t random_below(size_t limit)
{
	return (size_t)(erand48(state) * (double)limit);
}
