/* Projects on a loopback registry, built by the `projects` script on the host or confined. */
#ifndef TESTS_PROJECT_H
#define TESTS_PROJECT_H

#include "support/harness.h"

#define TOOLS "/media/toolchains"

/*
 * Puts the toolchains on $PATH, starts the registry at $REGISTRY, and writes the tool's settings.
 * A name may end in a version that is installed beside others, as in pnpm10.
 */
void project_prepare(const char *name);

const char *project_script(const char *package);

/* Whether anything has been downloaded or compiled since the last call. */
bool project_worked(void);

/* Names, modes, times and contents of all in $HOME but the private caches. */
const char *home_state(void);

/* The build yields the package's name, and is cold or warm. */
#define expect_build(build, package, cold)                                                      \
	do {                                                                                    \
		const struct result built = (build);                                            \
		const bool worked = project_worked();                                           \
		expect_out(built, package);                                                     \
		expect_that(built, worked == (cold), (cold) ? "a cold build" : "a warm build"); \
	} while (0)
#define expect_cold(options, package) \
	expect_build(confined(options, project_script(package)), package, true)
#define expect_warm(options, package) \
	expect_build(confined(options, project_script(package)), package, false)
#define expect_on_host(package, cold) expect_build(host(project_script(package)), package, cold)

#endif
