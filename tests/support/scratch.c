/* Each test's scratch tree and environment. */
#include "support/internal.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>

static const char *root;
static const char *host_tmp;

static const char *make_directory_in(const char *parent, const char *prefix)
{
	char *path = (char *)text("%s/%sXXXXXX", parent, prefix);

	cr_assert(mkdtemp(path), "cannot make a directory in %s", parent);
	return path;
}

static void replace_environment(const char *stage)
{
	const char *asan = getenv("ASAN_OPTIONS"), *ubsan = getenv("UBSAN_OPTIONS");
	const char *const variables[][2] = {
		{ "ROOT", root },
		{ "WS", text("%s/ws", root) },
		{ "OUT", text("%s/out", root) },
		{ "HOME", text("%s/home", root) },
		{ "CONFIG", text("%s/home/.config/sheepfold/config.ini", root) },
		{ "STATE", text("%s/state", root) },
		{ "HOST_TMP", host_tmp },
		{ "BIN", text("%s/bin", stage) },
		{ "LINKS", text("%s/links", stage) },
		{ "PATH", text("%s/bin:/usr/local/bin:/usr/bin:/bin", stage) },
		{ "GIT_AUTHOR_NAME", "test" },
		{ "GIT_COMMITTER_NAME", "test" },
		{ "EMAIL", "test@example.invalid" },
		{ "ASAN_OPTIONS", asan ? text("%s", asan) : NULL },
		{ "UBSAN_OPTIONS", ubsan ? text("%s", ubsan) : NULL },
	};

	clearenv();
	for (size_t i = 0; i < COUNT(variables); i++)
		if (variables[i][1])
			setenv(variables[i][0], variables[i][1], 1);
}

void scratch_create(void)
{
	const char *stage = getenv("SHEEPFOLD_TEST_STAGE");

	host_remember();
	cr_assert(stage, "no stage: start the suite with tests/run-suite");
	/* Orphans stay this test's descendants, so that it can find and end them. */
	cr_assert(!prctl(PR_SET_CHILD_SUBREAPER, 1));
	umask(022);
	root = make_directory_in(stage, "");
	host_tmp = make_directory_in("/tmp", "sheepfold-test.");
	replace_environment(stage);

	file_write("$OUT/file", "original\n");
	file_write("$CONFIG", text("[sandbox]\nstate-dir = %s\n", expand("$STATE")));
	if (!strcmp(variant(), tier_name()))
		file_append("$CONFIG", text("tier = %s\n", tier_name()));
	cr_assert(!mkdir(expand("$OUT/dir"), 0755) && !mkdir(expand("$ROOT/log"), 0755));
	cr_assert(!mkdir(expand("$WS"), 0755) && !chdir(expand("$WS")));
}

void scratch_remove(void)
{
	process_end_all();
	if (root && host_tmp && !chdir("/")) {
		tree_remove(root);
		tree_remove(host_tmp);
	}
	text_release();
}
