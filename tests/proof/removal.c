/* Removing a session or a cache never follows a link or a mount out of it. */
#include "proof/proof.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

SUITE(removal);

static const char *const actions[] = { "sheepfold --end-session", "sheepfold --prune" };

/* A stopped session that is due for removal. Its tmp is $T, and its directory $T/.. is $S. */
static void make_session(void)
{
	const char *tmp = session_tmp("");

	setenv("T", tmp, 1);
	setenv("S", text("%.*s", (int)(strrchr(tmp, '/') - tmp), tmp), 1);
	must("sheepfold true");
	sessions_stop();
	stores_age();
}

Test(removal, links_at_any_depth_are_not_followed)
{
	static const char *const plantings[] = {
		"ln -s $OUT $T/a; ln -s $OUT/file $T/b; ln -s ../../../out $T/c; ln -s $OUT $S/d",
		"rmdir $T; ln -s $OUT $T",
		"cd $T; for i in $(seq 100); do ln -s $OUT link; mkdir d; cd d; done",
		"mkdir $T/shut; ln -s $OUT $T/shut/link; chmod 0 $T/shut $T",
		"ln -s $OUT $STATE/command-1; ln -s $OUT $STATE/0123456789abcdef",
		"for d in ~/.cache/sheepfold/*/data; do rm -r $d; ln -s $OUT $d; done",
	};

	must("chmod 500 $OUT/dir; : >$OUT/info; touch -d '40 days ago' $OUT/info");
	outside_watch();
	for (size_t i = 0; i < COUNT(plantings) * COUNT(actions); i++) {
		make_session();
		must(text("rm -f $STATE/command-1 $STATE/0123456789abcdef; %s", plantings[i / 2]));
		expect_ok(host(actions[i % 2]));
		expect_absent("$S");
		expect_outside_unchanged();
		must("sheepfold --prune");
	}
}

Test(removal, mounts_are_not_entered)
{
	static const char *const mounts[] = {
		"mkdir -p $T/a/b; mount --bind $OUT $T/a/b",
		": >$T/f; mount --bind $OUT/file $T/f",
		"mount --bind $OUT $T",
	};

	outside_watch();
	for (size_t i = 0; i < COUNT(mounts) * COUNT(actions); i++) {
		make_session();
		expect_that(host_with_mounts(mounts[i / 2], actions[i % 2]),
			    it.status && contains(it.err, expand("$S")), "a failure that names it");
		expect_outside_unchanged();
		expect_ok(host(actions[i % 2]));
		expect_absent("$S");
	}
}

static pid_t start_swapping(const char *first, const char *second)
{
	pid_t pid = fork();

	if (pid == 0) {
		while (access("stop", F_OK) &&
		       renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE) == 0)
			continue;
		_exit(0);
	}
	cr_assert(pid > 0);
	return pid;
}

Test(removal, a_directory_that_is_swapped_for_a_link_meanwhile)
{
	outside_watch();
	for (int round = 0; round < 20; round++) {
		make_session();
		must("mkdir $T/a; touch $T/a/file; ln -s $OUT $T/b");

		pid_t swapper = start_swapping(expand("$T/a"), expand("$T/b"));

		host(actions[round % 2]);
		file_write("stop", "");
		await(!process_alive(swapper));
		unlink("stop");
		expect_ok(host(actions[0]));
		expect_absent("$S");
	}
	expect_outside_unchanged();
}
