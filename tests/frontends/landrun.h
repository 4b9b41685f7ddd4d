/* What the tests of the landrun front end share. */
#ifndef TESTS_LANDRUN_H
#define TESTS_LANDRUN_H

#include "support/harness.h"

/* The first Landlock ABI for what the supervisor cannot stand in for. */
enum { ABI_FILES = 2, ABI_TCP = 4, ABI_LOGGING = 7 };

/* The script that runs landrun with these arguments, and --best-effort where it needs that. */
const char *landrun_script(const char *arguments);
/* Runs that script. */
struct result landrun(const char *arguments);
/* Runs a script under landrun with these options, and the right to run programs. */
struct result landrun_sh(const char *options, const char *script);
/* False on a kernel without Landlock, after checking that landrun runs nothing there. */
bool landrun_works(void);

/* landrun's own failure: status 1, a message, and no output of the command's. */
#define expect_landrun_error(result, cause)                                        \
	expect_that(result, it.status == 1 && !*it.out && contains(it.err, cause), \
		    text("status 1: %s", cause))

#endif
