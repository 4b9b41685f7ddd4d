/*
 * Usage: measure ROUNDS ::: LABEL COMMAND [ARG]... [::: LABEL COMMAND [ARG]...]...
 *
 * Runs the commands in a new order each round, and prints for each its label, median
 * microseconds and peak kilobytes. An argument that ends in @ gets the round's number there.
 * A command labelled "-" is not timed, and runs before each of the others.
 */
#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_CASES = 64, MAX_ROUNDS = 5000, MAX_WORDS = 2000 };

struct bench {
	const char *label;
	char **words;
	double times[MAX_ROUNDS];
	long peak;
};

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static void run(struct bench *bench, long round)
{
	char *words[MAX_WORDS] = { 0 }, numbered[4096];
	posix_spawn_file_actions_t actions;
	struct rusage usage;
	int status;
	pid_t pid;

	for (size_t i = 0; bench->words[i] && i + 1 < MAX_WORDS; i++) {
		int length = (int)strlen(words[i] = bench->words[i]);

		if (length && words[i][length - 1] == '@') {
			snprintf(numbered, sizeof numbered, "%.*s%ld", length - 1, words[i], round);
			words[i] = numbered;
		}
	}
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

	double start = now();

	if (!words[0] || posix_spawn(&pid, words[0], &actions, NULL, words, environ) ||
	    wait4(pid, &status, 0, &usage) < 0 || status)
		errx(1, "%s failed", bench->label);
	bench->times[round] = now() - start;
	if (usage.ru_maxrss > bench->peak)
		bench->peak = usage.ru_maxrss;
	posix_spawn_file_actions_destroy(&actions);
}

static int compare(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

static void shuffle(size_t *order, size_t count, unsigned short *seed)
{
	for (size_t i = 0; i < count; i++) {
		size_t other = (size_t)nrand48(seed) % (i + 1);

		order[i] = order[other];
		order[other] = i;
	}
}

int main(int argc, char **argv)
{
	static struct bench cases[MAX_CASES], reset;
	long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
	unsigned short seed[3] = { 1, 2, 3 };
	size_t order[MAX_CASES] = { 0 }, count = 0;

	for (int i = 2; i + 2 < argc && count < MAX_CASES; i++) {
		if (strcmp(argv[i], ":::") != 0)
			continue;

		struct bench *bench = strcmp(argv[i + 1], "-") == 0 ? &reset : &cases[count++];

		argv[i] = NULL;
		bench->label = argv[i + 1];
		bench->words = argv + i + 2;
	}
	if (rounds < 1 || rounds > MAX_ROUNDS || !count)
		errx(2, "usage: measure ROUNDS ::: LABEL COMMAND [ARG]...");
	for (long round = 0; round < rounds; round++) {
		shuffle(order, count, seed);
		for (size_t i = 0; i < count; i++) {
			if (reset.words)
				run(&reset, round);
			run(&cases[order[i]], round);
		}
	}
	for (struct bench *bench = cases; bench < cases + count; bench++) {
		qsort(bench->times, (size_t)rounds, sizeof *bench->times, compare);
		printf("%s\t%.0f\t%ld\n", bench->label, bench->times[rounds / 2], bench->peak);
	}
	return 0;
}
