/* What the tests of load and faults share. */
#ifndef TESTS_PROOF_H
#define TESTS_PROOF_H

#include "support/harness.h"

/* A title is cut to the length of the command line that it replaces. */
#define KEEPER "sheepfold: k"
#define SUPERVISOR "sheepfold: s"

/* A command that tries to change $OUT/file and then prints "ran". */
#define TRESPASS "sh -c '{ echo x >>$OUT/file; probe chmod $OUT/file; } 2>/dev/null; echo ran'"

/* Shows that TRESPASS changes $OUT when unconfined, and remembers how it left it. */
void outside_watch(void);
void expect_outside_unchanged(void);

#define expect_ran_or_refused(result)                                               \
	expect_that(result, (!it.status && !strcmp(it.out, "ran")) || is_fatal(it), \
		    "\"ran\", or one fatal line")

/* Kills the test's keepers, and waits until no process holds a session. */
void sessions_stop(void);
void stores_age(void); /* makes every session and private cache due for --prune */

/* $SHEEPFOLD_TEST_SEED (1) picks the sequence. */
unsigned long random_seed(void);
size_t random_below(size_t limit);

#endif
