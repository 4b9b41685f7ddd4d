/* The host variant under test, and how long to wait for it. */
#include "support/internal.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>

static const struct variant {
	const char *name;
	enum tier tier;
} variants[] = {
	{ "full", TIER_FULL },       { "mounts", TIER_MOUNTS },   { "landlock", TIER_LANDLOCK },
	{ "docker", TIER_LANDLOCK }, { "ubuntu", TIER_LANDLOCK },
};

static const struct variant *current;
static long patience_seconds;
static long rounds;

static long setting(const char *name, long fallback)
{
	const char *value = getenv(name);

	return value && *value ? strtol(value, NULL, 10) : fallback;
}

void host_remember(void)
{
	const char *name = getenv("SHEEPFOLD_TEST_VARIANT");

	for (size_t i = 0; name && i < COUNT(variants); i++)
		if (!strcmp(name, variants[i].name))
			current = &variants[i];
	cr_assert(current, "no host variant: start the suite with tests/run-suite");
	patience_seconds = setting("SHEEPFOLD_TEST_PATIENCE", 300);
	rounds = setting("SHEEPFOLD_TEST_ROUNDS", 20000);
}

long race_rounds(void)
{
	return rounds;
}

const char *variant(void)
{
	return current->name;
}

enum tier tier(void)
{
	return current->tier;
}

const char *tier_name(void)
{
	return variants[tier()].name;
}

bool has_namespaces(void)
{
	return tier() != TIER_LANDLOCK;
}

int landlock_abi(void)
{
	long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, 1);

	return abi < 0 ? 0 : (int)abi;
}

const char *on_variant_host(const char *script)
{
	if (!strcmp(variant(), tier_name()))
		return script;
	return text("exec simulate %s /bin/sh -c %s", variant(), quoted(script));
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double patience_end(void)
{
	return now() + (double)patience_seconds;
}

bool patience_left(double end)
{
	process_reap();
	usleep(5000);
	return now() < end;
}
