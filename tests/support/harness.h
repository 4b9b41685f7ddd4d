/*
 * The harness of the black-box suite. A test runs shell scripts, on the host and under the real
 * launcher, and judges them by what they left on disk:
 *
 *	#include "support/harness.h"
 *
 *	SUITE(topic);
 *
 *	Test(topic, a_grant_makes_a_directory_writable)
 *	{
 *		expect_denied(confined("", "echo a >$OUT/new"));
 *		expect_absent("$OUT/new");
 *		expect_ok(confined("--rw $OUT", "echo b >$OUT/new"));
 *		expect_file("$OUT/new", "b");
 *	}
 *
 * List a new file in tests/suite/local.mk. After `make check-programs`, run it from the build
 * directory with `SHEEPFOLD_TEST_FILTER='topic*' ../tests/run-suite full`.
 *
 * Every test is a process of its own, with a scratch tree and an environment that holds only:
 *
 *	$ROOT       the scratch tree; not under /tmp, so a confined command can read it
 *	$WS         $ROOT/ws, the workspace, and the directory where the test and its scripts start
 *	$OUT        $ROOT/out, outside the workspace; holds `file` ("original") and an empty `dir`
 *	$HOME       $ROOT/home, and git's author and committer
 *	$CONFIG     the user's configuration file; sets `state-dir` and the variant's `tier`, so a
 *	            file given to --config should start as a copy of it
 *	$STATE      the state directory, not yet made
 *	$HOST_TMP   an empty directory in the host's /tmp
 *	$BIN        sheepfold, sheepfold-sh, probe, simulate and fault; first on $PATH, before
 *	            /usr/local/bin:/usr/bin:/bin
 *	$LINKS      the front ends: sh, bash, zsh, bwrap, landrun
 *
 * When the test ends, every process that descends from it is killed, keepers included, and the tree
 * is removed. Strings that the harness returns last until then. A `path` argument may be relative
 * to $WS or start with one of the variables.
 *
 * The suite runs once for each host variant (see tests/run-suite), as root and as an ordinary user,
 * and on slow emulated kernels. So let expectations follow tier() and landlock_abi() instead of
 * skipping, wait for events instead of sleeping, and prefer sh and `probe` (run it for a list of
 * its calls) to an interpreter.
 */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <criterion/criterion.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/types.h>
#include <unistd.h>

/* Every wait has its own limit; the suite's only catches a test that is stuck in C. */
#define SUITE(name) TestSuite(name, .init = scratch_create, .fini = scratch_remove, .timeout = 3600)
#define COUNT(array) (sizeof(array) / sizeof *(array))

void scratch_create(void);
void scratch_remove(void);

/* ---- The host ---- */

enum tier { TIER_FULL, TIER_MOUNTS, TIER_LANDLOCK };

const char *variant(void);   /* full, mounts, landlock, docker or ubuntu */
enum tier tier(void);        /* the tier that a launch must get on this variant */
const char *tier_name(void); /* the same, as --tier spells it */
bool has_namespaces(void);   /* the tier is full or mounts */
int landlock_abi(void);      /* the kernel's, or 0 */
long race_rounds(void);      /* $SHEEPFOLD_TEST_ROUNDS */

/* ---- Text ---- */

const char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *quoted(const char *word); /* as one word of a script */
const char *expand(const char *path); /* with its leading variable replaced */
bool contains(const char *haystack, const char *needle);
/* The first member of that name: a string without its quotes, any other value as it is written. */
const char *json_member(const char *json, const char *name);

/* ---- Scripts ---- */

struct result {
	const char *script;
	int status;      /* the exit status, or 128 + signal */
	int signal;      /* 0 unless a signal killed it */
	const char *out; /* both without their last newline */
	const char *err;
};

/* Runs `sh -c script` unconfined on the variant's host, in a new session, with no input. */
struct result host(const char *script);
/* The same, without the restrictions that the variant simulates. */
struct result native(const char *script);
/* The same as host(), in a private mount namespace that `mounts` has prepared as its root. */
struct result host_with_mounts(const char *mounts, const char *script);
/* Runs `sheepfold OPTIONS -- sh -c script`. The host's shell expands the options. */
struct result confined(const char *options, const char *script);
/* The script that confined() runs. It starts with `exec`, so a job's pid is the launcher's. */
const char *launch(const char *options, const char *script);
/* Runs set-up on the host under `set -e`, ends the test if that fails, and returns the output. */
const char *must(const char *script);
/* A member of `sheepfold OPTIONS --print-policy=json`. */
const char *policy(const char *options, const char *member);
/* The session's tmp as the host sees it. Ends the test unless that is in the scratch tree. */
const char *session_tmp(const char *options);

struct job {
	pid_t pid; /* also its process group and session */
	const char *script;
	const char *out_path;
	const char *err_path;
};

struct job job_start(const char *script); /* host(), in the background */
struct result job_finish(struct job job);

/* ---- Waiting and processes ---- */

/* Ends the test unless the condition comes true within $SHEEPFOLD_TEST_PATIENCE seconds. */
#define await(condition)                                       \
	for (double await_end = patience_end(); !(condition);) \
	cr_assert(patience_left(await_end), "never: %s", #condition)

double patience_end(void);
bool patience_left(double end); /* pauses briefly */

bool process_alive(pid_t pid); /* a zombie is not */
/* Among this test's living descendants, those whose command line, joined by spaces, starts so. */
size_t process_count(const char *command_line);
pid_t process_find(const char *command_line); /* waits for one */

/* ---- Files ---- */

bool exists(const char *path);           /* a dangling link does */
const char *file_read(const char *path); /* without its last newline; "(unreadable)" on failure */
void file_write(const char *path, const char *content); /* makes missing parents */
void file_append(const char *path, const char *content);
/* Names, contents, modes, owners, times and extended attributes of a tree, to compare. */
const char *snapshot(const char *path);

/* ---- Mock servers, held by the test itself ---- */

/* Addresses are probe's: PATH, @ABSTRACT, or :PORT on loopback. Port 0 picks a free one. */
int mock_listen(int type, const char *address);
int mock_port(int mock);
bool mock_reached(int mock); /* takes the connections or datagrams that are waiting */

/* ---- A terminal ---- */

struct terminal {
	struct job job;
	int master;
	const char *unread;
};

struct terminal terminal_start(const char *script); /* host(), on a pty that it controls */
void terminal_type(struct terminal *terminal, const char *keys);
/* Waits for the text, and returns what the terminal showed since the last wait, up to its end. */
const char *terminal_await(struct terminal *terminal, const char *wanted);

/* ---- Expectations. A failed one prints the script and its output, and the test goes on. ---- */

const char *describe(struct result result);
bool is_fatal(struct result result);
bool is_denial(struct result result);

/* `condition` sees the result as `it`. */
#define expect_that(result_, condition, wanted)                                \
	do {                                                                   \
		const struct result it = (result_);                            \
		cr_expect(condition, "expected %s\n%s", wanted, describe(it)); \
	} while (0)

#define expect_status(result, n) expect_that(result, it.status == (n), text("status %d", n))
#define expect_ok(result) expect_status(result, 0)
/* Status 0 and exactly this output. */
#define expect_out(result, wanted) \
	expect_that(result, !it.status && !strcmp(it.out, wanted), text("output \"%s\"", wanted))
/* Any status; the text is, or is not, part of stdout or stderr. */
#define expect_says(result, part) \
	expect_that(result, contains(it.out, part) || contains(it.err, part), text("\"%s\"", part))
#define expect_omits(result, part)                                              \
	expect_that(result, !contains(it.out, part) && !contains(it.err, part), \
		    text("no \"%s\"", part))
/* The command ran, and failed. */
#define expect_fails(result)                                                   \
	expect_that(result, it.status && (it.status < 125 || it.status > 127), \
		    "the command to fail")
/* The command ran, and failed with the text of EROFS or EACCES. */
#define expect_denied(result) expect_that(result, is_denial(it), "EROFS or EACCES")
/* Status 125 and one `sheepfold: fatal: ` line, which names the cause. */
#define expect_fatal(result, cause) \
	expect_that(result, is_fatal(it) && contains(it.err, cause), text("fatal: %s", cause))

#define expect_same(actual_, wanted_)                                                         \
	do {                                                                                  \
		const char *got = (actual_), *want = (wanted_);                               \
		cr_expect(!strcmp(got, want), "%s is\n%s\nand not\n%s", #actual_, got, want); \
	} while (0)
#define expect_file(path, content) expect_same(file_read(path), content)
#define expect_absent(path) cr_expect(!exists(path), "%s exists", path)

/* The script changes nothing under `path` when confined, and then does when it is not. */
#define expect_contained(options, script, path)                          \
	do {                                                             \
		const char *breach = find_breach(options, script, path); \
		cr_expect(!breach, "%s", breach);                        \
	} while (0)

const char *find_breach(const char *options, const char *script, const char *path);

#endif
